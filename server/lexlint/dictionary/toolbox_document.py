"""A Toolbox file as a document. Here alone do positions and edits pass between its tree and its text."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from lexlint.dictionary.document import Change, Document
from lexlint.toolbox import view
from lexlint.toolbox.scheme import Scheme
from lexlint.xml import edits
from lexlint.xml.edits import Edit
from lexlint.xml.encoding import Encoding
from lexlint.xml.lines import Lines, Unit, width


class _TreeLines(Lines):
    """Offsets are the tree's, and columns the text's."""

    def _line(self, line: int) -> tuple[int, bytes]:
        start, end = self.span(line)
        return start, bytes(self._data[start:end])

    def position(self, offset: int, unit: Unit = "utf-32") -> tuple[int, int]:
        start, tree = self._line(line := self.line_at(offset))
        return line, width(view.text_of(tree)[: view.text_offset(tree, offset - start)], unit)

    def positions(self, offsets: Sequence[int], unit: Unit) -> list[tuple[int, int]]:
        return [self.position(offset, unit) for offset in offsets]

    def offset(self, line: int, column: int, unit: Unit = "utf-32") -> int:
        start, tree = self._line(line)
        return start + view.tree_offset(tree, Lines(view.text_of(tree)).offset(0, column, unit))


class ToolboxDocument(Document):
    """What was assumed of the markers holds through edits, as the model does."""

    def __init__(self, path: Path, text: bytes, scheme: Scheme, encoding: Encoding) -> None:
        self.scheme, self._presenter = scheme, view.Presenter(scheme)
        self._text: bytes | bytearray | None = text
        self._line_end = found[0] if (found := re.search(rb"\r\n|\r|\n", text)) else b"\n"
        tree = view.OPENING + self._presenter.tree_of(text) + view.CLOSING
        super().__init__(path, tree, scheme.dialect, encoding)
        self.assumptions, self.project = scheme.assumptions(), scheme.typ

    @cached_property
    def lines(self) -> Lines:
        return _TreeLines(self.data)

    @property
    def text(self) -> bytes | bytearray:
        if self._text is None:
            self._text = view.text_of(self.data)
        return self._text

    @cached_property
    def text_lines(self) -> Lines:
        return Lines(self.text)

    def as_written(self, data: bytes, made: Sequence[Edit]) -> Sequence[Edit]:
        written = view.text_edits(data, made, self._presenter.starts, self._line_end)
        return edits.joined(written) if all(self.encoding.can_hold(each.text) for each in written) else ()

    def text_after(self, data: bytes, written: Sequence[Edit]) -> bytes:
        starts, ends = [0, *(each.end for each in written)], [*(each.start for each in written), len(data)]
        texts = [*(each.text.encode() for each in written), b""]
        return b"".join(
            view.text_of(data[a:b]) + text for a, b, text in zip(starts, ends, texts, strict=True)
        )

    def rewritten(self, data: bytes, made: Sequence[Edit]) -> bytes:
        return self._presenter.tree_of(self.text_after(data, self.as_written(data, made)))

    def replace(self, start: int, end: int, text: bytes) -> Change:
        """The records that the edit touches are presented anew, with the one before: they may join it."""
        lines, count = self.text_lines, len(self)

        def line_of(index: int) -> int:
            return self.lines.line_at(int(self.spans[index, 0]))

        first = bisect_left(range(count), lines.line_at(start), key=line_of) - 1
        last = bisect_left(range(count), lines.line_at(end) + 1, key=line_of)
        self._text = new = self.text if isinstance(self.text, bytearray) else bytearray(self.text)
        low, tree_start = 0, len(view.OPENING)
        high, tree_end = len(new), len(self.data) - len(view.CLOSING)
        if first >= 0:
            low, tree_start = lines.span(line_of(first))[0], int(self.spans[first, 0])
        if last < count:
            high, tree_end = lines.span(line_of(last))[0], int(self.spans[last, 0])
        new[start:end] = text
        lines.edited(new, start, end, start + len(text))
        tree = self._presenter.tree_of(bytes(new[low : high + len(text) - (end - start)]))
        a, b, changed = edits.difference(self.data[tree_start:tree_end], tree) or (0, 0, b"")
        return super().replace(tree_start + a, tree_start + b, changed)

    def replace_all(self, splices: Sequence[tuple[int, int, bytes]]) -> Change:
        self._text = None
        vars(self).pop("text_lines", None)
        return super().replace_all(splices)
