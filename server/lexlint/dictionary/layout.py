"""The text of a dictionary file, and where its entries stand in it."""

import re
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.formats import root_start
from lexlint.formats.dialect import Dialect
from lexlint.xml import markup, tree
from lexlint.xml.edits import AppliedEdit, common_start
from lexlint.xml.lines import Lines
from lexlint.xml.split import Split, split
from lexlint.xml.syntax import Surroundings

STAND_IN = b"<_/>"
_ENDS_AN_ASIDE = re.compile(rb"--|]]>|\?>")
_BLANKS = b" \t\r\n"
_IS_BLANK = np.array([code in _BLANKS for code in range(256)])
_FEW_GAPS = 100


class Layout:
    """An entry's `serial` stays the same through edits; its index is its place in the file now.

    The frame is everything outside the entries, with one empty element for each run of them.
    """

    def __init__(self, data: bytes, dialect: Dialect) -> None:
        self.data: bytes | bytearray = data
        self.dialect = dialect
        self._split_all()
        self.serials: Ints = np.arange(len(self.spans))
        self._indexes: Ints = self.serials

    def __len__(self) -> int:
        return len(self.spans)

    @property
    def serial_count(self) -> int:
        """With those of the entries that are gone."""
        return len(self._indexes)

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

    def parse(self, data: bytes, until: int = -1) -> tree.Node:
        """One well-formed element, as it would be read in this file."""
        return tree.parse(data, self.dialect.in_token, self.dialect.layout, self.surroundings.entity, until)

    def from_frame(self, offsets: list[int]) -> list[int]:
        """Where these offsets of the frame are in the text."""
        starts, ends = self._frame_gaps().T
        in_frame = np.concatenate([[0], (ends - starts + len(STAND_IN)).cumsum()[:-1]])
        gaps = in_frame.searchsorted(offsets, "right") - 1
        in_text: list[int] = (starts[gaps] - in_frame[gaps] + offsets).tolist()
        return in_text

    def header_spans(self) -> list[tuple[int, int]]:
        """Where in the frame the elements stand whose records do not count."""
        pattern = rb"(?s)<((?:[\w.-]+:)?%b)[\s>].*?</\1\s*>" % markup.any_of(self.dialect.skipped)
        return [found.span() for found in re.finditer(pattern, self.frame)] if self.dialect.skipped else []

    def text_of(self, indexes: Ints) -> bytes:
        """These entries one after another, with nothing but white space between them."""
        is_cut = np.ones(len(indexes) + 1, bool)
        is_cut[1:-1] = (indexes[1:] != indexes[:-1] + 1) | self._filled[indexes[1:]]
        starts, ends = self.spans[indexes[is_cut[:-1]], 0], self.spans[indexes[is_cut[1:]], 1]
        return b"".join(self.data[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True))

    def index_of(self, serial: int) -> int | None:
        index: int = self._indexes.item(serial) if 0 <= serial < len(self._indexes) else -1
        return index if index >= 0 else None

    def _split_all(self) -> None:
        found = self._split(0, len(self.data))
        self.spans: Ints = np.array(found.spans, np.int64).reshape(-1, 2)
        self._loose_ends = found.loose_ends

    def _split_again(self, splice: AppliedEdit, is_in_prolog: bool) -> tuple[int, int, Ints, list[int]]:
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
        same = common_start(old[old[:, 1] <= splice.start], spans)
        first, old, spans = first + same, old[same:], spans[same:]
        same = common_start((old[old[:, 0] >= splice.end] + splice.growth)[::-1], spans[::-1])
        moved = [at if at < low else at + splice.growth for at in afar]
        return first, last - same, spans[: len(spans) - same], sorted(found.loose_ends + moved)

    def _refill(self, filled: Bools, first: int, last: int, gaps: Ints) -> None:
        """The gaps around the entries from first to last have given way to these."""
        self._filled = np.concatenate([filled[:first], _are_filled(self.data, gaps), filled[last + 1 :]])
        vars(self).pop("frame", None)
        self.surroundings = Surroundings.of(self.frame)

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
        edges = np.empty(self.spans.size + 2, np.int64)
        edges[0], edges[1:-1], edges[-1] = 0, self.spans.reshape(-1), len(self.data)
        return edges.reshape(-1, 2)

    def _frame_gaps(self) -> Ints:
        # The second gap stays so that two entries with no root around them are still two.
        is_kept = self._filled.copy()
        is_kept[:2] = is_kept[-1] = True
        return self._all_gaps().compress(is_kept, axis=0)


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
