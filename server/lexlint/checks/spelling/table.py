"""Numbers by the hashes of words, looked up many at a time."""

from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bytes, Finder, Hashes, Ints, distinct

_MOST_BITS = 26
_KEYS_AT_ONCE = 50_000
_SETTING = Lock()
# A few hashes need no sieve, and only many a Finder. To make either costs a search for every so many keys.
_FEW, _MANY, _KEYS_A_SEARCH = 10, 1000, 30


def _tops(hashes: Hashes, size: int) -> Ints:
    """The bit of each hash in a sieve of so many bytes."""
    return (hashes >> np.uint64(62 - size.bit_length())).view(np.int64)


def _set_in(sieve: Bytes, keys: Hashes) -> Bytes:
    for first in range(0, len(keys), _KEYS_AT_ONCE):
        tops = _tops(keys[first : first + _KEYS_AT_ONCE], len(sieve))
        with _SETTING:
            np.bitwise_or.at(sieve, tops >> 3, 1 << (tops.astype(np.uint8) & 7))
    return sieve


class Table:
    """A number for each of some hashes, and 0 for all others."""

    def __init__(self, keys: Hashes, values: NDArray[Any]) -> None:
        """The keys are sorted and distinct."""
        self.keys, self.values, self._size = keys, values, len(keys)
        self._sifted = self._searches = 0

    @cached_property
    def sieve(self) -> Bytes:
        """A bit for each beginning of a key. It turns away most hashes without a search."""
        return self._own_sieve()

    def _own_sieve(self) -> Bytes:
        return _set_in(np.zeros(1 << min(self._size.bit_length() + 5, _MOST_BITS) - 3, np.uint8), self.keys)

    @classmethod
    def summing(cls, hashes: Hashes, counts: Ints) -> "Table":
        keys, labels = np.unique(hashes, return_inverse=True)
        return cls(keys, np.bincount(labels, counts, len(keys)).astype(np.int64))

    @classmethod
    def counting(cls, hashes: Hashes) -> "Table":
        keys, counts = np.unique(hashes, return_counts=True)
        return cls(keys, counts.astype(np.int32))

    def sift(self, hashes: Hashes) -> Ints:
        """The flat indexes of the hashes that may be keys. Once it pays, few others are among them."""
        self._sifted += hashes.size
        if self._sifted * _KEYS_A_SEARCH < self._size:
            return np.arange(hashes.size)
        top = _tops(hashes.ravel(), len(self.sieve))
        bit = top.astype(np.uint8) & 7
        top >>= 3
        return np.flatnonzero((self.sieve.take(top) >> bit & 1).view(bool))

    def search(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Which of the hashes are keys, and which keys they are."""
        self._searches += len(hashes)
        pays = len(hashes) > _MANY and self._searches * _KEYS_A_SEARCH > len(self.keys)
        rows = self._finder.slots(hashes) if pays else self.keys.searchsorted(hashes)
        found = (self.keys.take(rows, mode="clip") == hashes).nonzero()[0] if len(self.keys) else rows[:0]
        return found, rows[found]

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.keys)

    def find(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Like `search`, and quicker where few are keys."""
        if hashes.size <= _FEW:
            return self.search(hashes.ravel())
        likely = self.sift(hashes)
        found, rows = self.search(hashes.ravel()[likely])
        return likely[found], rows

    def __getitem__(self, hashes: Hashes) -> NDArray[Any]:
        found, rows = self.find(hashes)
        values = np.zeros(hashes.size, self.values.dtype)
        values[found] = self.values[rows]
        return values.reshape(hashes.shape)


class Union(Table):
    """Has 1 for the keys of several tables. The first should be the largest, since it is not copied."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._first, *others = tables
        extra = distinct(np.concatenate([self._first.keys[:0], *(each.keys for each in others)]))
        extra = np.delete(extra, self._first.search(extra)[0])
        super().__init__(extra, np.ones(1, bool))
        self._size += len(self._first.keys)

    @cached_property
    def sieve(self) -> Bytes:
        if len(self.keys) > len(self._first.keys):
            return _set_in(self._own_sieve(), self._first.keys)
        # A sieve with more bits set still serves its own table.
        return _set_in(self._first.sieve, self.keys)

    def search(self, hashes: Hashes) -> tuple[Ints, Ints]:
        found = np.concatenate([self._first.search(hashes)[0], super().search(hashes)[0]])
        return found, np.zeros(len(found), int)
