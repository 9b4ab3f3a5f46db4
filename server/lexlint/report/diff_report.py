"""Fixes as a unified diff."""

import io
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from click import style
from rapidfuzz.distance import Levenshtein

from lexlint.wording import printable

_CHUNK = 100_000
_WINDOW = 4000
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class _Lines:
    """A text's lines, read from the top down: all at once, they would take several times its room."""

    def __init__(self, text: bytes | bytearray) -> None:
        self._text, self._read = text, 0
        # The lines that are held, the number of the first, and the start of the one after them.
        self._lines, self._first, self._rest = list[bytes](), 0, b""

    def between(self, first: int, last: int) -> list[bytes]:
        """No later call may ask for an earlier first."""
        while True:
            passed = min(first - self._first, len(self._lines))
            del self._lines[:passed]
            self._first += passed
            if self._first + len(self._lines) >= last or self._read >= len(self._text):
                return self._lines[: last - first]
            size = max(_CHUNK, len(self._rest))  # So that a file that is all one line stays quick.
            self._lines += io.BytesIO(self._rest + self._text[self._read : self._read + size]).readlines()
            self._read += size
            self._rest = self._lines.pop() if self._read < len(self._text) else b""


class _Matcher(SequenceMatcher[bytes]):
    """difflib's own matching takes quadratic time on text as repetitive as XML."""

    def __init__(self, before: bytes | bytearray, after: bytes | bytearray) -> None:
        super().__init__(a=[], b=[])
        self._old, self._new = _Lines(before), _Lines(after)

    def get_opcodes(self) -> list[Any]:
        """A window at a time, of which the first half is believed, so that the room needed stays small."""
        steps: list[Any] = []
        a = c = 0
        while True:
            top, left = a, c
            old, new = self._old.between(a, a + _WINDOW), self._new.between(c, c + _WINDOW)
            if not old and not new:
                return steps
            for step in Levenshtein.opcodes(old, new, score_hint=64):
                if max(step.src_start, step.dest_start) > _WINDOW // 2:
                    break
                if steps and steps[-1][0] == step.tag:
                    _, a, _, c, _ = steps.pop()
                steps.append((step.tag, a, top + step.src_end, c, left + step.dest_end))
                _, _, a, _, c = steps[-1]


def hunks(before: bytes | bytearray, after: bytes | bytearray, context: int = 3) -> Iterator[bytes]:
    old, new = _Lines(before), _Lines(after)
    for steps in _Matcher(before, after).get_grouped_opcodes(context):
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
