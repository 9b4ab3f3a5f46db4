"""Rows found by a hash, across the whole dictionary and through edits.

A table is the rows of the first reading, sorted once, less those of the entries that have been
edited since, plus a small second set with the rows that those entries have now. It is read when it is
first asked, as some serve only edits and fixes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Finder, Hashes, Ints, runs
from lexlint.facts.block import Block, are_small
from lexlint.workers import Memo, each

# Columns of one length. All tables have `key`, a hash, and `owner`, the entry that the row is from.
Rows = dict[str, NDArray[Any]]
RowsOf = Callable[[Block], Rows]
_NO_ROWS: Rows = {"key": np.zeros(0, np.uint64), "owner": np.zeros(0, np.int64)}
_MOST_RECENT = 20_000


def joined(parts: Sequence[Rows]) -> Rows:
    first = parts[0] if parts else _NO_ROWS
    return first if len(parts) < 2 else {name: np.concatenate([p[name] for p in parts]) for name in first}


def taken(rows: Rows, chosen: NDArray[Any] | slice) -> Rows:
    return {name: column[chosen] for name, column in rows.items()}


def rows_in(blocks: Sequence[Block], rows_of: RowsOf) -> Rows:
    return joined(each(rows_of, blocks, is_small=are_small(blocks)))


class _Sorted:
    """A key's slot is its first row. The slot after the last stands for any key that is not there."""

    def __init__(self, rows: Rows) -> None:
        self.rows, order = dict(rows), rows["key"].argsort()
        del rows  # Each column can now go as soon as it has been sorted.
        for name in self.rows:
            self.rows[name] = self.rows[name].take(order)
        keys = self.rows["key"]
        is_new = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=is_new[1:-1])
        starts = is_new.nonzero()[0]
        self.sizes = np.zeros(len(keys) + 1, np.int32)
        self.sizes[starts[:-1]] = np.diff(starts)
        self.slots = Finder(keys).slots

    def join(self, keys: Hashes, names: Iterable[str]) -> tuple[Ints, Rows]:
        slots = self.slots(keys)
        sizes = self.sizes.take(slots)
        rows = runs(slots.astype(np.int64), sizes)
        return np.arange(len(keys)).repeat(sizes), {name: self.rows[name].take(rows) for name in names}


class Table:
    def __init__(self, rows_of: RowsOf, read: Callable[[], Rows]) -> None:
        self._rows_of, self._read, self._memo = rows_of, read, Memo()
        self._recent: _Sorted | None = None
        # Once it follows edits: by slot, how many of the first rows are left.
        self._left: Ints | None = None
        self._edited: Ints = _NO_ROWS["owner"]
        # The rows that the last edit has added or taken away.
        self.changed = _NO_ROWS

    @property
    def _base(self) -> _Sorted:
        return self._memo.get(_Sorted, lambda: _Sorted(self._read()))

    @property
    def _counts(self) -> Ints:
        return self._base.sizes if self._left is None else self._left

    def counts(self, keys: Hashes) -> Ints:
        counts: Ints = self._counts.take(self._base.slots(keys))
        if self._recent:
            counts += self._recent.sizes.take(self._recent.slots(keys))
        return counts

    def single(self, keys: Hashes, *names: str) -> tuple[Ints, Rows]:
        """The count of each key, and a row for it that means something only where that count is 1."""
        if self._recent or not len(self._base.rows["key"]):
            counts = self.counts(keys)
            (numbers,) = (counts == 1).nonzero()
            found, rows = self.join(keys[numbers], *names)
            spread = {name: np.zeros(len(keys), column.dtype) for name, column in rows.items()}
            for name, column in rows.items():
                spread[name][numbers[found]] = column
            return counts, spread
        slots, rows = self._base.slots(keys), self._base.rows
        return self._counts.take(slots), {
            name: rows[name].take(slots, mode="clip") for name in ("owner", *names)
        }

    def join(self, keys: Hashes, *names: str) -> tuple[Ints, Rows]:
        """Each row that has one of the keys, with the number of that key. The order is arbitrary."""
        names = ("owner", *names)
        numbers, rows = self._base.join(keys, names)
        if not self._recent:
            return numbers, rows
        is_left = ~self._is_edited(rows["owner"])
        more_numbers, more = self._recent.join(keys, names)
        return np.concatenate([numbers[is_left], more_numbers]), joined([taken(rows, is_left), more])

    def owners(self, keys: Hashes) -> set[int]:
        return set(self.join(np.unique(keys))[1]["owner"].tolist()) if len(keys) else set()

    def all(self) -> Rows:
        """In no order."""
        if self._left is None:
            return self._memo.get(Table.all, self._read)
        first = self._base.rows
        return (
            joined([taken(first, ~self._is_edited(first["owner"])), self._recent.rows])
            if self._recent
            else first
        )

    def _is_edited(self, owners: Ints) -> NDArray[np.bool_]:
        return np.asarray(self._edited.take(self._edited.searchsorted(owners), mode="clip") == owners)

    def change(self, old: Sequence[Block], new: Sequence[Block]) -> None:
        before, after = ([self._rows_of(block) for block in blocks] for blocks in (old, new))
        if after and self._base.rows.keys() != after[0].keys():  # It was read from no block at all.
            self._start_from(_Sorted(taken(after[0], _NO_ROWS["owner"])))
        elif self._left is None:
            self._start_from(self._base)
        nothing = taken(self._base.rows, _NO_ROWS["owner"])
        lost, won = joined([nothing, *before]), joined([nothing, *after])
        self.changed = _difference(lost, won)
        if not len(self.changed["key"]):
            return
        recent, keys = won, lost["key"]
        owners = np.concatenate([lost["owner"], won["owner"]])
        if self._recent:
            keys = keys[~self._is_edited(lost["owner"])]
            recent = joined([taken(self._recent.rows, ~np.isin(self._recent.rows["owner"], owners)), won])
        np.subtract.at(self._counts, self._base.slots(keys), 1)
        self._edited, self._recent = np.union1d(self._edited, owners), _Sorted(recent)
        if len(recent["key"]) > _MOST_RECENT:
            self._start_from(_Sorted(self.all()))

    def _start_from(self, base: _Sorted) -> None:
        """It lets go of the blocks."""
        self._read, self._left = dict, base.sizes.copy()
        self._recent, self._edited = None, _NO_ROWS["owner"]
        self._memo.clear()
        self._memo.get(_Sorted, lambda: base)


def _difference(these: Rows, those: Rows) -> Rows:
    listed = [
        list(zip(*(column.tolist() for column in rows.values()), strict=True)) for rows in (these, those)
    ]
    net = Counter(listed[0])
    net.subtract(listed[1])
    return taken(joined([these, those]), np.array([net[row] != 0 for row in listed[0] + listed[1]], bool))
