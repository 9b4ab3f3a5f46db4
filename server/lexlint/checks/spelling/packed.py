"""Many words as one array of letters, with hashes that can be cut, joined and edited by arithmetic.

A word's hash is the sum of letter × POWERS[place]. So the hash of a part of a word, of two words joined,
or of a word with one letter changed follows from a few sums, with no string made.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexlint import workers
from lexlint.arrays import ODD, Hashes, Ints, narrowed
from lexlint.checks.spelling.word_string import WordString

T = TypeVar("T")

# Longer words are counted, and never judged.
LONGEST = 60
_PLACES = 256
_A_PHRASE = 4
# The arrays of so many words stay in the processor's cache.
_AT_ONCE = 5_000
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
