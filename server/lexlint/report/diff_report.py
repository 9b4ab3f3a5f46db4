"""Fixes as a unified diff."""

import io
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from click import style
from rapidfuzz.distance import Levenshtein

from lexlint.wording import printable

_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class _Matcher(SequenceMatcher[bytes]):
    """difflib's own matching takes quadratic time on text as repetitive as XML."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(a=[], b=[])
        self._steps = Levenshtein.opcodes(old, new, score_hint=64).as_list()

    def get_opcodes(self) -> list[Any]:
        return [tuple(step) for step in self._steps]


def hunks(before: bytes | bytearray, after: bytes | bytearray, context: int = 3) -> Iterator[bytes]:
    old, new = io.BytesIO(before).readlines(), io.BytesIO(after).readlines()
    for steps in _Matcher(old, new).get_grouped_opcodes(context):
        (_, a, _, c, _), (_, _, b, _, d) = steps[0], steps[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (a + (b > a), b - a, c + (d > c), d - c)
        added: list[bytes] = []
        for kind, a, b, c, d in steps:
            if kind == "equal":
                yield from _signed(b"+", added)
                added = []
            else:
                added += new[c:d]
            yield from _signed(b" " if kind == "equal" else b"-", old[a:b])
        yield from _signed(b"+", added)


def _signed(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line if line.endswith(b"\n") else sign + line + b"\n\\ No newline at end of file\n"


def coloured(line: bytes) -> str:
    text = printable(line.decode(errors="replace").rstrip("\r\n").expandtabs(4))
    return style(text, _COLOURS.get(text[:1]))
