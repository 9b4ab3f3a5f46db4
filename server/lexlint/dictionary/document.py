"""One dictionary file: its entries, which of them do not parse, and what an edit does to them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexlint import limits
from lexlint.arrays import Ints
from lexlint.dictionary.layout import Layout
from lexlint.formats import root_start
from lexlint.formats.dialect import Dialect
from lexlint.toolbox.project import DatabaseType
from lexlint.xml import markup, syntax
from lexlint.xml.edits import AppliedEdit, Edit, apply, spliced
from lexlint.xml.encoding import Encoding
from lexlint.xml.lines import Lines
from lexlint.xml.syntax import Problem

# The serial that stands for all that is outside the entries.
FRAME = -1
_TOO_LARGE = f"The entry is larger than {limits.ENTRY_BYTES // 1_000_000} MB."
_numbers = count()


class EntryText(NamedTuple):
    serial: int
    data: bytes
    is_broken: bool


@dataclass
class Change:
    """What an edit did. An entry that is on both sides has the same serial on both."""

    before: list[EntryText]
    after: list[EntryText]
    touched_frame: bool


class Document(Layout):
    """`data` is XML. In a format that is not, it only stands for the file's `text`."""

    # What its Toolbox project says of the file.
    project = DatabaseType()

    def __init__(self, path: Path, data: bytes, dialect: Dialect, encoding: Encoding | None = None) -> None:
        super().__init__(data, dialect)
        self.path, self.encoding, self.number = path, encoding or Encoding(), next(_numbers)
        self.problems: dict[int, Problem] = {}
        # What had to be assumed to read the file, in words.
        self.assumptions = dialect.assumptions
        # The serials of the entries that edits have made or changed, in the order of the edits.
        self.edited: list[int] = []

    @property
    def text(self) -> bytes | bytearray:
        return self.data

    @property
    def text_lines(self) -> Lines:
        return self.lines

    def as_written(self, data: bytes, made: Sequence[Edit]) -> Sequence[Edit]:
        """The edits of an entry, with the texts that the file is to get. None if it cannot hold them."""
        return made

    def text_after(self, data: bytes, written: Sequence[Edit]) -> bytes:
        """The file's text for this data, with edits from `as_written`."""
        return apply(data, written)

    def rewritten(self, data: bytes, made: Sequence[Edit]) -> bytes:
        """An entry's data as it will be read once the edits are in the file."""
        return apply(data, made)

    def entry_text(self, index: int) -> EntryText:
        start, end = self.spans[index].tolist()
        serial = self.serials.item(index)
        return EntryText(serial, bytes(self.data[start:end]), serial in self.problems)

    def index_at(self, offset: int) -> int | None:
        index = self._count_before(offset + 1, 0) - 1
        return index if index >= 0 and offset < self.spans[index, 1] else None

    def is_deleted(self, data: bytes | bytearray) -> bool:
        """Whether the entry with this text is marked as deleted."""
        name = self.dialect.deleted
        tag = markup.TAG.match(data) if name else None
        if tag is None or name.encode() not in tag[3]:
            return False
        return any(key == name for key, *_ in markup.attributes(tag[3], 0, len(tag[3])))

    def deleted(self) -> list[int]:
        """The indexes of the entries that are marked as deleted."""
        mark = self.dialect.deleted.encode()
        if not mark or mark not in self.data:
            return []
        return [
            n for n, (start, end) in enumerate(self.spans.tolist()) if self.is_deleted(self.data[start:end])
        ]

    def usable(self) -> Ints:
        broken = [self._indexes[serial] for serial in self.problems if serial != FRAME]
        unusable = broken + self.deleted()
        return np.delete(np.arange(len(self)), unusable) if unusable else np.arange(len(self))

    def check_syntax(self, is_well_formed: bool) -> None:
        """Finds the problems, given what a parse of the whole text said."""
        self.problems = {}
        if not is_well_formed:
            self._check_frame()
            self._check_entries(0, len(self))
        elif len(self.data) > limits.ENTRY_BYTES:
            for index in (self.spans[:, 1] - self.spans[:, 0] > limits.ENTRY_BYTES).nonzero()[0].tolist():
                self._check_entries(index, index + 1)

    def replace(self, start: int, end: int, text: bytes) -> Change:
        """Edits `text`. The result is what reading the new text afresh would give."""
        self.data = data = self.data if isinstance(self.data, bytearray) else bytearray(self.data)
        surroundings, filled, root = self.surroundings, self._filled, root_start(data)
        splice = AppliedEdit.made(data, start, end, text)
        if "lines" in vars(self):
            self.lines.edited(data, start, end, start + len(text))
        # The prolog decides how everything after it is read.
        is_in_prolog = start <= root or root_start(data) != root
        first, last, spans, loose_ends = self._split_again(splice, is_in_prolog)

        bounds = self._bounds(first, last, splice.old_size)
        pieces = [splice.old(*bounds[n : n + 2]) for n in range(len(bounds) - 1)]
        serials = self.serials[first:last].tolist()
        before = [
            EntryText(serial, data, self.problems.pop(serial, None) is not None)
            for serial, data in zip(serials, pieces[1::2], strict=True)
        ]
        self.spans[last:] += splice.growth
        if len(spans) == len(before):
            self.spans[first:last] = spans
        else:
            self.spans = np.concatenate([self.spans[:first], spans, self.spans[last:]])
            self._renumber(first, last, len(spans))
        had_loose_ends, self._loose_ends = bool(self._loose_ends), loose_ends

        gaps = np.reshape(self._bounds(first, first + len(spans), len(data)), (-1, 2))
        touched_frame = [data[a:b] for a, b in gaps.tolist()] != pieces[::2]
        if touched_frame:
            self._refill(filled, first, last, gaps)
        last = first + len(spans)
        if self.surroundings != surroundings:
            before += map(self.entry_text, [*range(first), *range(last, len(self))])
            first, last, self.problems = 0, len(self), {}
        if touched_frame or FRAME in self.problems or had_loose_ends or loose_ends:
            self._check_frame()
        self._check_entries(first, last)
        self.edited += self.serials[first:last].tolist()
        return Change(before, [self.entry_text(index) for index in range(first, last)], touched_frame)

    def replace_all(self, splices: Sequence[tuple[int, int, bytes]]) -> Change:
        """Makes many edits, given in order, in one pass over `data`. Changed entries get new serials."""
        spans, serials, frame = self.spans, self.serials, self.frame
        starts, ends, sizes = np.array([(a, b, len(text)) for a, b, text in splices], np.int64).T
        passed = ends.searchsorted(spans[:, 0], "right")
        moved = spans + np.append(0, (sizes - ends + starts).cumsum())[passed, None]
        is_touched = passed != starts.searchsorted(spans[:, 1])
        before = list(map(self.entry_text, is_touched.nonzero()[0].tolist()))

        self.data = data = spliced(self.data, splices)
        for name in ("lines", "frame", "surroundings", "_filled"):
            vars(self).pop(name, None)
        self._split_all()

        places = self.spans[:, 0].searchsorted(moved[:, 0])
        is_kept = (np.append(self.spans, [[-1, -1]], axis=0)[places] == moved).all(axis=1) & ~is_touched
        for n in (~is_kept & ~is_touched).nonzero()[0].tolist():  # As when a comment now hides it.
            serial, text = int(serials[n]), bytes(data[moved[n, 0] : moved[n, 1]])
            before.append(EntryText(serial, text, serial in self.problems))
        self.serials = np.full(len(self), -1)
        self.serials[places[is_kept]] = serials[is_kept]
        fresh, total = (self.serials < 0).nonzero()[0], len(self._indexes)
        self.serials[fresh] = np.arange(total, total + len(fresh))
        self._index(total + len(fresh))

        for entry in before:
            self.problems.pop(entry.serial, None)
        self._check_frame()
        for index in fresh.tolist():
            self._check_entries(index, index + 1)
        self.edited += self.serials[fresh].tolist()
        return Change(before, list(map(self.entry_text, fresh.tolist())), self.frame != frame)

    def _check_frame(self) -> None:
        self.problems.pop(FRAME, None)
        problem = syntax.first_problem(self.frame)
        if problem is None:
            return
        # An unclosed last entry has swallowed the file's end tags, and reports that itself.
        ends_in_entry = len(self) and self.spans[-1, 0] in self._loose_ends
        if ends_in_entry and problem.offset >= len(self.frame) - 1:
            return
        self.problems[FRAME] = replace(problem, offset=self.from_frame([problem.offset])[0])

    def _check_entries(self, first: int, last: int) -> None:
        """Divides the range until the problems are cornered: most entries have none."""
        spans = self.spans[first:last].tolist()
        if not spans:
            return
        is_small = spans[-1][1] - spans[0][0] <= limits.ENTRY_BYTES
        problem: Problem | None = Problem(0, _TOO_LARGE, is_limit=True)
        # Parsed together, a loose end in one entry could pair with one in the next.
        has_loose_end = bisect_left(self._loose_ends, spans[0][0]) < bisect_left(
            self._loose_ends, spans[-1][1]
        )
        if is_small and (len(spans) == 1 or not has_loose_end):
            problem = self.surroundings.first_problem(b"".join(self.data[a:b] for a, b in spans))
        if problem and len(spans) == 1:
            self.problems[int(self.serials[first])] = problem
        elif problem:
            step = max(1, len(spans) // 16)
            for part in range(first, last, step):
                self._check_entries(part, min(part + step, last))


# Some entries of a document, by their indexes.
Part = tuple[Document, Ints]
