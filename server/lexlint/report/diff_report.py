"""Fixes as a unified diff."""

import io
from array import array
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from click import style
from rapidfuzz.distance import Levenshtein

from lexlint.wording import printable

_CHUNK = 1_000_000
_WINDOW = 4000
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class _Lines:
    """A text's lines, at 12 bytes each: as objects, they would take several times the room of the text."""

    def __init__(self, text: bytes | bytearray) -> None:
        self._text, self._starts, self.hashes = text, array("I", [0]), array("q")
        while (start := self._starts[-1]) < len(text):
            lines = io.BytesIO(text[start : text.find(b"\n", start + _CHUNK) + 1 or len(text)]).readlines()
            self._starts.extend(accumulate(map(len, lines), initial=self._starts.pop()))
            self.hashes.extend(map(hash, lines))

    def between(self, first: int, last: int) -> list[bytes]:
        return io.BytesIO(self._text[self._starts[first] : self._starts[last]]).readlines()


class _Matcher(SequenceMatcher[bytes]):
    """difflib's own matching takes quadratic time on text as repetitive as XML."""

    def __init__(self, old: _Lines, new: _Lines) -> None:
        super().__init__(a=[], b=[])
        self._old, self._new = old.hashes, new.hashes

    def get_opcodes(self) -> list[Any]:
        """A window at a time, of which the first half is believed, so that the room needed stays small."""
        steps: list[Any] = []
        a = c = 0
        while a < len(self._old) or c < len(self._new):
            top, left = a, c
            old, new = self._old[a : a + _WINDOW], self._new[c : c + _WINDOW]
            for step in Levenshtein.opcodes(old, new, score_hint=64):
                if max(step.src_start, step.dest_start) > _WINDOW // 2:
                    break
                if steps and steps[-1][0] == step.tag:
                    _, a, _, c, _ = steps.pop()
                steps.append((step.tag, a, top + step.src_end, c, left + step.dest_end))
                _, _, a, _, c = steps[-1]
        return steps


def hunks(before: bytes | bytearray, after: bytes | bytearray, context: int = 3) -> Iterator[bytes]:
    old, new = _Lines(before), _Lines(after)
    for steps in _Matcher(old, new).get_grouped_opcodes(context):
        (_, a, _, c, _), (_, _, b, _, d) = steps[0], steps[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (a + (b > a), b - a, c + (d > c), d - c)
        added: list[bytes] = []
        for kind, a, b, c, d in steps:
            if kind == "equal":
                yield from _signed(b"+", added)
                added = []
            else:
                added += new.between(c, d)
            yield from _signed(b" " if kind == "equal" else b"-", old.between(a, b))
        yield from _signed(b"+", added)


def _signed(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line if line.endswith(b"\n") else sign + line + b"\n\\ No newline at end of file\n"


def coloured(line: bytes) -> str:
    text = printable(line.decode(errors="replace").rstrip("\r\n").expandtabs(4))
    return style(text, _COLOURS.get(text[:1]))
