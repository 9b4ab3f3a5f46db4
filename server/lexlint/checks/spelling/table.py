"""Numbers by the hashes of words, looked up many at a time."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bytes, Finder, Hashes, Ints

_MOST_BITS = 26
# Fewer hashes are found sooner by a plain search than with a sieve and a Finder.
_MANY = 1000
# The arrays of so many keys stay in the processor's cache.
_AT_ONCE = 30_000


class Table:
    """A number for each of some hashes, and 0 for all others."""

    def __init__(self, keys: Hashes, values: NDArray[Any]) -> None:
        """The keys are sorted and distinct."""
        self.keys, self.values = keys, values
        self._bits = min(len(keys).bit_length() + 5, _MOST_BITS)

    @classmethod
    def summing(cls, hashes: Hashes, counts: Ints) -> "Table":
        keys, labels = np.unique(hashes, return_inverse=True)
        return cls(keys, np.bincount(labels, counts, len(keys)).astype(np.int64))

    @classmethod
    def highest(cls, hashes: Hashes, values: Ints) -> "Table":
        keys, labels = np.unique(hashes, return_inverse=True)
        np.maximum.at(highest := np.zeros(len(keys), values.dtype), labels, values)
        return cls(keys, highest)

    @classmethod
    def counting(cls, hashes: Hashes) -> "Table":
        keys, counts = np.unique(hashes, return_counts=True)
        return cls(keys, counts.astype(np.int32))

    def __or__(self, other: "Table") -> "Table":
        """The keys of both. One that they share has the bits of both numbers."""
        found, rows = self._search(other.keys, self.keys.searchsorted(other.keys))
        values = self.values.copy()
        values[rows] |= other.values[found]
        new_keys, new_values = np.delete(other.keys, found), np.delete(other.values, found)
        at = self.keys.searchsorted(new_keys)
        return Table(np.insert(self.keys, at, new_keys), np.insert(values, at, new_values))

    def __getitem__(self, hashes: Hashes) -> NDArray[Any]:
        found, rows = self.find(hashes)
        values = np.zeros(hashes.size, self.values.dtype)
        values[found] = self.values[rows]
        return values.reshape(hashes.shape)

    def find(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """The flat indexes of the hashes that are keys, and which keys they are."""
        hashes = hashes.ravel()
        if len(hashes) < _MANY:
            return self._search(hashes, self.keys.searchsorted(hashes))
        tops = self._tops(hashes)
        bit = tops.astype(np.uint8) & 7
        tops >>= 3
        likely = np.flatnonzero((self._sieve.take(tops) >> bit & 1).view(bool))
        found, rows = self._search(hashes[likely], self._finder.slots(hashes[likely]))
        return likely[found], rows

    def _search(self, hashes: Hashes, rows: Ints) -> tuple[Ints, Ints]:
        found = (self.keys.take(rows, mode="clip") == hashes).nonzero()[0] if len(self.keys) else rows[:0]
        return found, rows[found]

    def _tops(self, hashes: Hashes) -> Ints:
        return (hashes >> np.uint64(64 - self._bits)).view(np.int64)

    @cached_property
    def _sieve(self) -> Bytes:
        """A bit for each beginning of a key. It turns away most hashes without a search."""
        sieve = np.zeros(1 << self._bits - 3, np.uint8)
        for first in range(0, len(self.keys), _AT_ONCE):
            tops = self._tops(self.keys[first : first + _AT_ONCE])
            start, end = tops[0] >> 3, (tops[-1] >> 3) + 1
            flags = np.zeros(8 * (end - start), bool)
            flags[tops - 8 * start] = True
            sieve[start:end] |= np.packbits(flags, bitorder="little")
        return sieve

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.keys)
