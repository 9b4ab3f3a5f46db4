"""Many words as one array of letters, with hashes that can be cut, joined and edited by arithmetic.

A word's hash is the sum of letter × POWERS[place]. So the hash of a part of a word, of two words joined,
or of a word with one letter changed follows from a few sums, with no string made.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexlint import workers
from lexlint.arrays import ODD, Bytes, Finder, Hashes, Ints, distinct, narrowed
from lexlint.spelling.word_string import WordString

T = TypeVar("T")

# Longer words are counted, and never judged.
LONGEST = 60
_PLACES = 256
_MOST_BITS = 26
_A_PHRASE = 4
# The arrays of so many words stay in the processor's cache.
_AT_ONCE, _KEYS_AT_ONCE = 5_000, 50_000
_SETTING = Lock()
# A few hashes need no sieve, and only many a Finder. To make either costs a search for every so many keys.
_FEW, _MANY, _KEYS_A_SEARCH = 10, 1000, 30
INVERSE = np.uint64(pow(int(ODD), -1, 1 << 64))
POWERS: Hashes = np.full(_PLACES, ODD).cumprod()
# Moves the hash of a part that starts at this place to the start of a word.
SHIFTS: Hashes = np.full(_PLACES, INVERSE).cumprod() * ODD


def fold(text: str) -> str:
    """The spelling under which words are counted and looked up."""
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def hash_words(words: Sequence[str]) -> Hashes:
    return np.array([*map(_hash_of, words)], np.uint64) if len(words) <= _A_PHRASE else Packed(words).hashes


@lru_cache(maxsize=1 << 12)
def _hash_of(word: str) -> int:
    """A suspect word is looked up many times."""
    return int(Packed([word]).hashes[0])


class Packed:
    """Each word is followed by a 0. The arrays of places have a row for each letter and each 0.

    Those take eight times the room of the words. So many words are worked on in `parts`, and keep none.
    """

    def __init__(self, words: Sequence[str], known: tuple[Hashes, Ints] | None = None) -> None:
        """What may be `known` are the words' hashes and lengths."""
        self._string, self._is_small = WordString.of(words), len(known[0] if known else words) <= _AT_ONCE
        self.words = words if self._is_small else self._string
        self._kept: dict[str, NDArray[Any]] = {}
        self.hashes: Hashes
        self.lengths: Ints
        if known:
            self.hashes, self.lengths = known
        elif self._is_small:
            self.ends = (self.letters == 0).nonzero()[0]
            self.lengths = self.ends.copy()
            self.lengths[1:] -= self.ends[:-1] + 1
            self.starts = self.ends - self.lengths
            terms = POWERS.take(self.place)
            terms *= self.letters
            self.hashes = np.add.reduceat(terms, self.starts) if len(words) else terms
        else:
            parts = (
                Packed(self._string[first : first + _AT_ONCE]) for first in range(0, len(words), _AT_ONCE)
            )
            pairs = ((part.hashes, part.lengths) for part in parts)
            self.hashes, self.lengths = map(np.concatenate, zip(*pairs, strict=True))

    def parts(self, function: Callable[["Packed", int, int], T]) -> list[T]:
        """What it makes of each few thousand words, given the numbers of their first word and place."""

        def of_part(first: int) -> T:
            rows = slice(first, first + _AT_ONCE)
            part = Packed(self._string[rows], (self.hashes[rows], self.lengths[rows]))
            return function(part, first, int(self.starts[first]))

        return (
            [function(self, 0, 0)] if self._is_small else workers.each(of_part, range(0, len(self), _AT_ONCE))
        )

    def by_parts(self, function: Callable[["Packed"], NDArray[Any]]) -> NDArray[Any]:
        """For a function whose last axis has values for each word, which depend on that word alone."""
        return np.concatenate(self.parts(lambda part, *_: function(part)), axis=-1)

    def only(self, numbers: Ints) -> "Packed":
        return Packed(self._string.only(numbers), (self.hashes[numbers], self.lengths[numbers]))

    def _keeping(self, name: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        if name not in self._kept and self._is_small:
            self._kept[name] = make()
        return self._kept[name] if self._is_small else make()

    @cached_property
    def ends(self) -> Ints:
        ends: Ints = (self.lengths + 1).cumsum() - 1
        return ends

    @cached_property
    def starts(self) -> Ints:
        return self.ends - self.lengths

    @cached_property
    def codes(self) -> Ints:
        """The `letters` in the fewest bytes, to look some up."""
        return self.by_parts(lambda part: narrowed(part._code_points()))

    def _code_points(self) -> Ints:
        return np.frombuffer(self._string.data.decode().encode("utf-32-le"), np.uint32)

    @property
    def letters(self) -> Hashes:
        return self._keeping("letters", lambda: self._code_points().astype(np.uint64))

    @property
    def place(self) -> Ints:
        def make() -> Ints:
            places: Ints = self.spread(-self.starts)
            places += np.arange(len(places))
            places &= _PLACES - 1
            return places

        return self._keeping("place", make)

    @property
    def _sums(self) -> Hashes:
        return self._keeping(
            "sums", lambda: np.append(np.uint64(0), (self.letters * POWERS[self.place]).cumsum())
        )

    def __len__(self) -> int:
        return len(self.lengths)

    def letter_counts(self) -> Ints:
        """By code point."""
        counts = np.zeros(int(self.codes.max(initial=0)) + 1, np.int64)
        np.add.at(counts, self.codes, 1)
        return counts

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each word to one for each place."""
        return values.repeat(self.lengths + 1)

    def most(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each place to the greatest of each word."""
        return np.maximum.reduceat(values, self.starts) if len(self) else values

    @property
    def heads(self) -> Hashes:
        """For each place, the hash of the letters before it."""
        heads: Hashes = self._sums[:-1] - self.spread(self._sums[self.starts])
        return heads

    @property
    def tails(self) -> Hashes:
        """For each place, the hash of the letters from it on."""
        tails: Hashes = (self.spread(self._sums[self.ends]) - self._sums[:-1]) * SHIFTS[self.place]
        return tails

    @property
    def left(self) -> Ints:
        """For each place, how many letters there are from it on."""
        left: Ints = self.spread(self.lengths) - self.place
        return left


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
