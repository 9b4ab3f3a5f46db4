"""Rows found by a hash, across the whole dictionary and through edits.

A table is the rows of the first reading, sorted once, less those of the entries that have been
edited since, plus a small second set with the rows that those entries have now.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Finder, Hashes, Ints, runs
from lexlint.facts.block import Block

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


class _Sorted:
    """Each distinct key has a slot. The last slot is empty, and stands for any key that is not there."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.order = rows, rows["key"].argsort().astype(np.int32)
        keys = rows["key"][self.order]
        is_new = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=is_new[1:-1])
        self.starts = is_new.nonzero()[0].astype(np.int32)
        self.sizes = np.diff(self.starts, append=len(keys)).astype(np.int32)
        self.slots = Finder(keys[self.starts[:-1]]).slots

    def join(self, keys: Hashes, names: Iterable[str]) -> tuple[Ints, Rows]:
        slots = self.slots(keys)
        sizes = self.sizes.take(slots)
        rows = self.order.take(runs(self.starts.take(slots).astype(np.int64), sizes))
        return np.arange(len(keys)).repeat(sizes), {name: self.rows[name].take(rows) for name in names}


class Table:
    def __init__(self, rows_of: RowsOf, rows: Rows) -> None:
        self._rows_of, self._first = rows_of, rows
        self._recent: _Sorted | None = None
        self._is_live = False
        self._edited: Ints = _NO_ROWS["owner"]
        # The rows that the last edit has added or taken away.
        self.changed: Rows = taken(self._first, self._edited)

    @cached_property
    def _base(self) -> _Sorted:
        return _Sorted(self._first)

    @cached_property
    def _counts(self) -> Ints:
        """By slot, how many of the first rows are left."""
        return self._base.sizes.copy()

    def counts(self, keys: Hashes) -> Ints:
        counts: Ints = self._counts.take(self._base.slots(keys))
        if self._recent:
            counts += self._recent.sizes.take(self._recent.slots(keys))
        return counts

    @property
    def repeats(self) -> "Table":
        """One that may lack the keys that stand only once. Those are most, so it is far quicker to make."""
        return self if self._is_live else self._repeats

    @cached_property
    def _repeats(self) -> "Table":
        keys = np.sort(self._first["key"])
        repeated, is_near = keys[1:][keys[1:] == keys[:-1]], np.zeros(1 << 20, bool)
        is_near[(repeated >> np.uint64(44)).view(np.int64)] = True
        chosen = is_near.take((self._first["key"] >> np.uint64(44)).view(np.int64)).nonzero()[0]
        return Table(self._rows_of, taken(self._first, chosen))

    def single(self, keys: Hashes, *names: str) -> tuple[Ints, Rows]:
        """The count of each key, and a row for it that means something only where that count is 1."""
        if self._recent or not len(self._first["key"]):
            counts = self.counts(keys)
            (numbers,) = (counts == 1).nonzero()
            found, rows = self.join(keys[numbers], *names)
            spread = {name: np.zeros(len(keys), column.dtype) for name, column in rows.items()}
            for name, column in rows.items():
                spread[name][numbers[found]] = column
            return counts, spread
        slots = self._base.slots(keys)
        firsts = self._base.order.take(self._base.starts.take(slots), mode="clip")
        return self._counts.take(slots), {name: self._first[name].take(firsts) for name in ("owner", *names)}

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
        if not self._recent:
            return self._first
        is_left = ~self._is_edited(self._first["owner"])
        return joined([taken(self._first, is_left), self._recent.rows])

    def _is_edited(self, owners: Ints) -> NDArray[np.bool_]:
        return np.asarray(self._edited.take(self._edited.searchsorted(owners), mode="clip") == owners)

    def change(self, old: Sequence[Block], new: Sequence[Block]) -> None:
        before, after = ([self._rows_of(block) for block in blocks] for blocks in (old, new))
        if self._first is _NO_ROWS and after:  # It was read from no block at all, so it has no columns yet.
            self._first = taken(after[0], _NO_ROWS["owner"])
            vars(self).pop("_base", None)
        self._is_live = True
        nothing, counts = taken(self._first, _NO_ROWS["owner"]), self._counts
        lost, won = joined([nothing, *before]), joined([nothing, *after])
        self.changed = _difference(lost, won)
        if not len(self.changed["key"]):
            return
        recent, keys = won, lost["key"]
        owners = np.concatenate([lost["owner"], won["owner"]])
        if self._recent:
            keys = keys[~self._is_edited(lost["owner"])]
            recent = joined([taken(self._recent.rows, ~np.isin(self._recent.rows["owner"], owners)), won])
        np.subtract.at(counts, self._base.slots(keys), 1)
        self._edited, self._recent = np.union1d(self._edited, owners), _Sorted(recent)
        if len(recent["key"]) > _MOST_RECENT:
            self._first, self._recent, self._edited = self.all(), None, _NO_ROWS["owner"]
            self._base = _Sorted(self._first)
            del self._counts


def _difference(these: Rows, those: Rows) -> Rows:
    listed = [
        list(zip(*(column.tolist() for column in rows.values()), strict=True)) for rows in (these, those)
    ]
    net = Counter(listed[0])
    net.subtract(listed[1])
    return taken(joined([these, those]), np.array([net[row] != 0 for row in listed[0] + listed[1]], bool))
