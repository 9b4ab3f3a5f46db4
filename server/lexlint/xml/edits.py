"""Splices in a text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def moved(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.text)


class Splice(NamedTuple):
    """An edit that has been made in `data`, with what it takes to read the text as it was."""

    data: bytearray
    start: int
    end: int
    removed: bytes
    growth: int

    @classmethod
    def made(cls, data: bytearray, start: int, end: int, text: bytes) -> "Splice":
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
    pieces, position = [], 0
    for edit in joined(edits):
        pieces += [data[position : edit.start], edit.text.encode()]
        position = edit.end
    return b"".join([*pieces, data[position:]])


def splice_all(data: bytearray, splices: Sequence[tuple[int, int, bytes]]) -> None:
    """In place, moving each byte once. The splices are in order."""
    size, shift, moves = len(data), 0, []
    for (start, end, text), following in zip(
        splices, [*(each[0] for each in splices[1:]), size], strict=True
    ):
        shift += len(text) - (end - start)
        moves.append((end, following, shift, text))
    data += bytes(max(shift, 0))
    with memoryview(data) as view:
        # In this order, no stretch lands on one that has yet to move.
        for first, last, by, _ in [m for m in moves if m[2] < 0] + [m for m in reversed(moves) if m[2] > 0]:
            view[first + by : last + by] = view[first:last]
        for first, _, by, text in moves:
            view[first + by - len(text) : first + by] = text
    del data[size + shift :]
