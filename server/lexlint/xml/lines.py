"""Between byte offsets and lines and columns. A line ends at LF, CRLF or a lone CR."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from lexlint.arrays import Ints
from lexlint.workers import each

# What a column counts, by the names that LSP uses. "utf-32" counts code points.
Unit = Literal["utf-8", "utf-16", "utf-32"]
_CHUNK = 1 << 19
_STRIDE = 1 << 13


def _line_starts(data: bytes | bytearray, start: int, end: int, *before: int) -> Ints:
    """The offsets in (start, end] at which a line starts, after those given."""

    def in_chunk(at: int) -> Ints:
        size = min(_CHUNK, end - at)
        text = data[at : at + size + 1] + b"\0"
        chunk = np.frombuffer(text, np.uint8)
        here, following = chunk[:size], chunk[1 : size + 1]
        breaks = here == 10
        if b"\r" in text:
            breaks |= (here == 13) & (following != 10)
        starts: Ints = (breaks.nonzero()[0] + at + 1).astype(np.int32)
        return starts

    return np.concatenate([np.array(before, np.int32), *each(in_chunk, range(start, end, _CHUNK))])


def width(text: bytes | bytearray, unit: Unit) -> int:
    if unit == "utf-8" or text.isascii():
        return len(text)
    decoded = text.decode(errors="replace")
    return len(decoded) if unit == "utf-32" else len(decoded.encode("utf-16-le")) // 2


class Lines:
    """Lines and columns count from 0."""

    def __init__(self, data: bytes | bytearray) -> None:
        self._data = data
        self._starts = _line_starts(data, 0, len(data), 0)
        self._marks: dict[Unit, list[tuple[int, int]]] = {}

    def _after(self, offset: int) -> int:
        return int(self._starts.searchsorted(np.int32(offset), "right"))

    def _is_inside_a_character(self, offset: int) -> bool:
        return b"\x80" <= self._data[offset : offset + 1] < b"\xc0"

    def line_at(self, offset: int) -> int:
        return self._after(offset) - 1

    def position(self, offset: int, unit: Unit = "utf-32") -> tuple[int, int]:
        line = self.line_at(offset)
        start = int(self._starts[line])
        if offset - start <= 2 * _STRIDE:
            return line, width(self._data[start:offset], unit)
        return line, self._width_up_to(offset, unit) - self._width_up_to(start, unit)

    def _width_up_to(self, offset: int, unit: Unit) -> int:
        """From the start of the text, by way of marks, so that a file that is all one line stays quick."""
        marks = self._marks.setdefault(unit, [(0, 0)])
        while len(marks) <= offset // _STRIDE:
            (start, before), end = marks[-1], len(marks) * _STRIDE
            while end > len(marks) * _STRIDE - 3 and self._is_inside_a_character(end):
                end -= 1
            marks.append((end, before + width(self._data[start:end], unit)))
        start, before = marks[offset // _STRIDE]
        return before + width(self._data[start:offset], unit)

    def positions(self, offsets: Sequence[int], unit: Unit) -> list[tuple[int, int]]:
        """Many times quicker than asking for each."""
        wanted = np.array(offsets, np.int32)
        order = wanted.argsort()
        lines = self._starts.searchsorted(wanted[order], "right") - 1
        rows = zip(order.tolist(), lines.tolist(), self._starts[lines].tolist(), strict=True)
        found, counted, column = [(0, 0)] * len(offsets), -1, 0
        for number, line, start in rows:
            if counted < start:
                counted, column = start, 0
            column += width(self._data[counted : offsets[number]], unit)
            found[number], counted = (line, column), offsets[number]
        return found

    def span(self, line: int) -> tuple[int, int]:
        """The line without its line end."""
        if line >= len(self._starts):
            return len(self._data), len(self._data)
        start = int(self._starts[line])
        end = int(self._starts[line + 1]) if line + 1 < len(self._starts) else len(self._data)
        while end > start and self._data[end - 1 : end] in b"\r\n":
            end -= 1
        return start, end

    def offset(self, line: int, column: int, unit: Unit = "utf-32") -> int:
        """A position past the end of its line, or of the text, means that end."""
        start, end = self.span(line)
        text = self._data[start : min(end, start + 4 * column)]
        if unit == "utf-8" or text.isascii():
            offset = min(start + column, end)
            while start < offset < end and self._is_inside_a_character(offset):
                offset -= 1
            return offset
        decoded = text.decode(errors="surrogateescape")[:column]
        if unit == "utf-16":
            units = decoded.encode("utf-16-le", "surrogatepass")[: 2 * column]
            decoded = units.decode("utf-16-le", "ignore")
        return start + len(decoded.encode(errors="surrogateescape"))

    def edited(self, data: bytes | bytearray, start: int, old_end: int, new_end: int) -> None:
        """Follows a splice that has been made in `data`."""
        start = max(start - 1, 0)  # The splice may have joined or parted a CR and an LF.
        first, last = self._after(start), self._after(old_end)
        fresh = _line_starts(data, start, new_end)
        self._starts[last:] += new_end - old_end
        if len(fresh) == last - first:
            self._starts[first:last] = fresh
        else:
            self._starts = np.concatenate([self._starts[:first], fresh, self._starts[last:]])
        self._data = data
        for marks in self._marks.values():
            del marks[start // _STRIDE + 1 :]
