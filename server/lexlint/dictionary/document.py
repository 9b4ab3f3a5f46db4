"""One dictionary file: its text, where its entries are, and which of them do not parse."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from lexlint import limits
from lexlint.arrays import Bools, Ints
from lexlint.dictionary.entry import FRAME, Entry
from lexlint.formats import root_start
from lexlint.formats.dialect import Dialect
from lexlint.xml import markup, syntax
from lexlint.xml.edits import Splice, splice_all
from lexlint.xml.encoding import Encoding
from lexlint.xml.lines import Lines
from lexlint.xml.split import Split, split
from lexlint.xml.syntax import Problem, Surroundings

STAND_IN = b"<_/>"
_TOO_LARGE = f"The entry is larger than {limits.ENTRY_BYTES // 1_000_000} MB."
_ENDS_AN_ASIDE = re.compile(rb"--|]]>|\?>")
_BLANKS = b" \t\r\n"
_IS_BLANK = np.array([code in _BLANKS for code in range(256)])
_FEW_GAPS = 100
_numbers = count()


@dataclass
class Change:
    """What an edit did. An entry that is on both sides has the same serial on both."""

    before: list[Entry]
    after: list[Entry]
    touched_frame: bool


class Document:
    """An entry's `serial` stays the same through edits; its index is its place in the file now.

    The frame is everything outside the entries, with one empty element for each run of them.
    """

    def __init__(self, path: Path, data: bytes, dialect: Dialect, encoding: Encoding | None = None) -> None:
        self.path, self.dialect, self.encoding = path, dialect, encoding or Encoding()
        self.data: bytes | bytearray = data
        self.number = next(_numbers)
        found = self._split(0, len(data))
        self.spans: Ints = np.array(found.spans, np.int64).reshape(-1, 2)
        self.serials: Ints = np.arange(len(self.spans))
        self._indexes: Ints = self.serials
        self._loose_ends = found.loose_ends
        self.problems: dict[int, Problem] = {}

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.data)

    @cached_property
    def frame(self) -> bytes:
        return STAND_IN.join(self.data[start:end] for start, end in self._frame_gaps().tolist())

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings.of(self.frame)

    @property
    def has_loose_ends(self) -> bool:
        return bool(self._loose_ends)

    def from_frame(self, offsets: list[int]) -> list[int]:
        """Where these offsets of the frame are in the text."""
        starts, ends = self._frame_gaps().T
        in_frame = np.concatenate([[0], (ends - starts + len(STAND_IN)).cumsum()[:-1]])
        gaps = in_frame.searchsorted(offsets, "right") - 1
        in_text: list[int] = (starts[gaps] - in_frame[gaps] + offsets).tolist()
        return in_text

    def entry(self, index: int) -> Entry:
        start, end = self.spans[index].tolist()
        serial = self.serials.item(index)
        return Entry(self, serial, bytes(self.data[start:end]), serial in self.problems)

    def entries(self) -> list[Entry]:
        """The entries that parse and are not marked as deleted."""
        return [self.entry(index) for index in self.usable().tolist()]

    def text_of(self, indexes: Ints) -> bytes:
        """These entries one after another, with nothing but white space between them."""
        is_cut = np.ones(len(indexes) + 1, bool)
        is_cut[1:-1] = (indexes[1:] != indexes[:-1] + 1) | self._filled[indexes[1:]]
        starts, ends = self.spans[indexes[is_cut[:-1]], 0], self.spans[indexes[is_cut[1:]], 1]
        return b"".join(self.data[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True))

    def index_of(self, serial: int) -> int | None:
        index: int = self._indexes.item(serial) if 0 <= serial < len(self._indexes) else -1
        return index if index >= 0 else None

    def entry_at(self, offset: int) -> Entry | None:
        index = self._count_before(offset + 1, 0) - 1
        return self.entry(index) if index >= 0 and offset < self.spans[index, 1] else None

    def is_deleted(self, data: bytes | bytearray, start: int = 0) -> bool:
        """Whether the entry that starts there is marked as deleted."""
        name = self.dialect.deleted
        tag = markup.TAG.match(data, start) if name else None
        if tag is None or name.encode() not in tag[3]:
            return False
        return any(key == name for key, *_ in markup.attributes(tag[3], 0, len(tag[3])))

    def deleted(self) -> list[int]:
        """The indexes of the entries that are marked as deleted."""
        if not self.dialect.deleted or self.dialect.deleted.encode() not in self.data:
            return []
        return [n for n, start in enumerate(self.spans[:, 0].tolist()) if self.is_deleted(self.data, start)]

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
        """Edits the text. The result is what reading the new text afresh would give."""
        if not isinstance(self.data, bytearray):
            self.data = bytearray(self.data)
        surroundings, filled, root = self.surroundings, self._filled, root_start(self.data)
        splice = Splice.made(self.data, start, end, text)
        if "lines" in vars(self):
            self.lines.edited(self.data, start, end, start + len(text))
        # The prolog decides how everything after it is read.
        is_in_prolog = start <= root or root_start(self.data) != root
        first, last, spans, loose_ends = self._split_again(splice, is_in_prolog)

        bounds = self._bounds(first, last, splice.old_size)
        pieces = [splice.old(*bounds[n : n + 2]) for n in range(len(bounds) - 1)]
        serials = self.serials[first:last].tolist()
        before = [
            Entry(self, serial, data, self.problems.pop(serial, None) is not None)
            for serial, data in zip(serials, pieces[1::2], strict=True)
        ]
        self.spans[last:] += splice.growth
        if len(spans) == len(before):
            self.spans[first:last] = spans
        else:
            self.spans = np.concatenate([self.spans[:first], spans, self.spans[last:]])
            self._renumber(first, last, len(spans))
        had_loose_ends, self._loose_ends = bool(self._loose_ends), loose_ends

        gaps = np.reshape(self._bounds(first, first + len(spans), len(self.data)), (-1, 2))
        touched_frame = [self.data[a:b] for a, b in gaps.tolist()] != pieces[::2]
        if touched_frame:
            self._filled = np.concatenate([filled[:first], _are_filled(self.data, gaps), filled[last + 1 :]])
            vars(self).pop("frame", None)
            self.surroundings = Surroundings.of(self.frame)
        last = first + len(spans)
        if self.surroundings != surroundings:
            before += map(self.entry, [*range(first), *range(last, len(self))])
            first, last, self.problems = 0, len(self), {}
        if touched_frame or FRAME in self.problems or had_loose_ends or loose_ends:
            self._check_frame()
        self._check_entries(first, last)
        return Change(before, [self.entry(index) for index in range(first, last)], touched_frame)

    def replace_all(self, splices: Sequence[tuple[int, int, bytes]]) -> Change:
        """Makes many edits, given in order, in one pass over the text. Changed entries get new serials."""
        spans, serials, frame = self.spans, self.serials, self.frame
        starts, ends, sizes = np.array([(a, b, len(text)) for a, b, text in splices], np.int64).T
        passed = ends.searchsorted(spans[:, 0], "right")
        moved = spans + np.append(0, (sizes - ends + starts).cumsum())[passed, None]
        is_touched = passed != starts.searchsorted(spans[:, 1])
        before = list(map(self.entry, is_touched.nonzero()[0].tolist()))

        self.data = data = self.data if isinstance(self.data, bytearray) else bytearray(self.data)
        splice_all(data, splices)
        for name in ("lines", "frame", "surroundings", "_filled"):
            vars(self).pop(name, None)
        found = self._split(0, len(data))
        self.spans, self._loose_ends = np.array(found.spans, np.int64).reshape(-1, 2), found.loose_ends

        places = self.spans[:, 0].searchsorted(moved[:, 0])
        is_kept = (np.append(self.spans, [[-1, -1]], axis=0)[places] == moved).all(axis=1) & ~is_touched
        for n in (~is_kept & ~is_touched).nonzero()[0].tolist():  # As when a comment now hides it.
            serial, text = int(serials[n]), bytes(data[moved[n, 0] : moved[n, 1]])
            before.append(Entry(self, serial, text, serial in self.problems))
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
        return Change(before, list(map(self.entry, fresh.tolist())), self.frame != frame)

    def _split_again(self, splice: Splice, is_in_prolog: bool) -> tuple[int, int, Ints, list[int]]:
        """The old spans that give way, from first to last; those that take their place; all loose ends."""
        near, loose = [splice.start, splice.end], self._loose_ends
        for reach in (
            [[0, splice.old_size]] if is_in_prolog else [near, near + loose, [*near, *loose, splice.old_size]]
        ):
            first, last = self._count_before(min(reach), 1), self._count_before(max(reach) + 1, 0)
            low, high = self._gap(first, splice.old_size)[0], self._gap(last, splice.old_size)[1]
            found = self._split(low, high + splice.growth)
            afar = [at for at in loose if not low <= at < high]
            # A loose end elsewhere may find a partner here, or have its extent decided here.
            concerns_those_afar = afar and (
                found.loose_ends
                or len(afar) < len(loose)
                or (first and self.spans[first - 1, 0] in afar)
                or _ENDS_AN_ASIDE.search(splice.old(low, high))
                or _ENDS_AN_ASIDE.search(self.data, low, high + splice.growth)
            )
            if not found.spilled and not concerns_those_afar:
                break
        old, spans = self.spans[first:last], np.array(found.spans, np.int64).reshape(-1, 2)
        same = _equal_rows(old[old[:, 1] <= splice.start], spans)
        first, old, spans = first + same, old[same:], spans[same:]
        same = _equal_rows((old[old[:, 0] >= splice.end] + splice.growth)[::-1], spans[::-1])
        moved = [at if at < low else at + splice.growth for at in afar]
        return first, last - same, spans[: len(spans) - same], sorted(found.loose_ends + moved)

    def _renumber(self, first: int, last: int, size: int) -> None:
        kept, total = self.serials[first:last][:size], len(self._indexes)
        fresh = np.arange(total, total + size - len(kept))
        self.serials = np.concatenate([self.serials[:first], kept, fresh, self.serials[last:]])
        self._index(total + len(fresh))

    def _index(self, serials: int) -> None:
        self._indexes = np.full(serials, -1)
        self._indexes[self.serials] = np.arange(len(self))

    def _count_before(self, offset: int, side: int) -> int:
        """How many entries start (side 0) or end (side 1) before the offset."""
        return (int(self.spans.reshape(-1).searchsorted(offset)) + 1 - side) // 2

    def _split(self, start: int, end: int) -> Split:
        start = start or root_start(self.data)
        found = split(self.data, self.dialect.records, self.dialect.skipped, start, end)
        found.spilled |= start > end
        return found

    def _gap(self, number: int, size: int) -> tuple[int, int]:
        """What lies before the entry of this index, in a text of this size."""
        start = int(self.spans[number - 1, 1]) if number else 0
        return start, int(self.spans[number, 0]) if number < len(self) else size

    def _bounds(self, first: int, last: int, size: int) -> list[int]:
        """The edges of these entries and of the gaps around them."""
        return [
            self._gap(first, size)[0],
            *self.spans[first:last].reshape(-1).tolist(),
            self._gap(last, size)[1],
        ]

    @cached_property
    def _filled(self) -> Bools:
        """Which gaps hold more than white space. Few do, so the frame is small however large the file."""
        return _are_filled(self.data, self._all_gaps())

    def _all_gaps(self) -> Ints:
        return np.concatenate([[0], self.spans.reshape(-1), [len(self.data)]]).reshape(-1, 2)

    def _frame_gaps(self) -> Ints:
        # The second gap stays so that two entries with no root around them are still two.
        is_kept = self._filled.copy()
        is_kept[[0, min(1, len(self)), len(self)]] = True
        return self._all_gaps().take(is_kept.nonzero()[0], axis=0)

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


def _are_filled(data: bytes | bytearray, gaps: Ints) -> Bools:
    """Reads on in all the gaps at once, for as long as there are many that have been blank so far."""
    buffer, places, ends = np.frombuffer(data, np.uint8), gaps[:, 0].copy(), gaps[:, 1]
    blank = (places < ends).nonzero()[0]
    while len(blank) > _FEW_GAPS:
        blank = blank[_IS_BLANK[buffer[places[blank]]]]
        places[blank] += 1
        blank = blank[places[blank] < ends[blank]]
    for gap in blank.tolist():
        places[gap] = ends[gap] - len(data[places[gap] : ends[gap]].lstrip(_BLANKS))
    is_filled: Bools = places < ends
    return is_filled


def _equal_rows(these: Ints, those: Ints) -> int:
    """How many rows the two have in common at their start."""
    size = min(len(these), len(those))
    differing = (these[:size] != those[:size]).any(axis=1).nonzero()[0]
    return int(differing[0]) if len(differing) else size


# Some entries of a document, by their indexes.
Part = tuple[Document, Ints]
