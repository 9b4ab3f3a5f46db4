"""Splices in a text."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def moved(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.text)


class AppliedEdit(NamedTuple):
    """An edit that has been made in `data`, with what it takes to read the text as it was."""

    data: bytearray
    start: int
    end: int
    removed: bytes
    growth: int

    @classmethod
    def made(cls, data: bytearray, start: int, end: int, text: bytes) -> "AppliedEdit":
        removed = bytes(data[start:end])
        data[start:end] = text
        return cls(data, start, end, removed, len(text) - len(removed))

    @property
    def old_size(self) -> int:
        return len(self.data) - self.growth

    def old(self, low: int, high: int) -> bytes:
        head = self.data[low : min(high, self.start)]
        middle = self.removed[max(low - self.start, 0) : max(high - self.start, 0)]
        tail = self.data[max(low, self.end) + self.growth : max(high, self.end) + self.growth]
        return b"".join([head, middle, tail])


def joined(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """In order, with edits that touch made one, so that no reader has to choose which goes first."""
    result: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        if result and edit.start < result[-1].end:
            raise ValueError("edits overlap")
        if result and edit.start == result[-1].end:
            result[-1] = Edit(result[-1].start, edit.end, result[-1].text + edit.text)
        else:
            result.append(edit)
    return tuple(result)


def apply(data: bytes, edits: Iterable[Edit]) -> bytes:
    return spliced(data, [(edit.start, edit.end, edit.text.encode()) for edit in joined(edits)])


def spliced(data: bytes | bytearray, splices: Iterable[tuple[int, int, bytes]]) -> bytes:
    """The splices are in order."""
    pieces, position = [], 0
    for start, end, text in splices:
        pieces += [data[position:start], text]
        position = end
    return b"".join([*pieces, data[position:]])


def difference(old: bytes | bytearray, new: bytes | bytearray) -> tuple[int, int, bytes] | None:
    """One edit, from the first byte that differs to the last."""
    if old == new:
        return None
    these, those = np.frombuffer(old, np.uint8), np.frombuffer(new, np.uint8)
    head = common_start(these, those)
    tail = common_start(these[head:][::-1], those[head:][::-1])
    return head, len(old) - tail, bytes(new[head : len(new) - tail])


def common_start(one: np.ndarray, other: np.ndarray) -> int:
    """How many items, or whole rows, the two have in common at their start."""
    size = min(len(one), len(other))
    differs = one[:size] != other[:size]
    return int(np.unravel_index(differs.argmax(), differs.shape)[0]) if differs.any() else size
