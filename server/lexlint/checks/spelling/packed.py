"""Many words as one array of letters, with hashes that can be cut, joined and edited by arithmetic.

A word's hash is the sum of letter × POWERS[place]. So the hash of a part of a word, of two words joined,
or of a word with one letter changed follows from a few sums, with no string made.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import ODD, Bools, Hashes, Ints
from lexlint.facts.folding import composed

# Longer words are counted, and never judged.
LONGEST = 60
_PLACES = 256
_A_PHRASE = 10
INVERSE = np.uint64(pow(int(ODD), -1, 1 << 64))
POWERS: Hashes = np.full(_PLACES, ODD).cumprod()
_PLAIN_POWERS: list[int] = POWERS.tolist()
# Moves the hash of a part that starts at this place to the start of a word.
SHIFTS: Hashes = np.full(_PLACES, INVERSE).cumprod() * ODD


def fold(text: str) -> str:
    """The spelling under which words are counted and looked up."""
    return composed(text.replace("İ", "i").lower())


def as_text(words: Sequence[str]) -> str:
    """With a NUL after each word, so that one call can fold, rewrite or hash them all."""
    return "\0".join([*words, ""])


def code_points(text: str) -> Hashes:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)


def hash_words(words: Sequence[str]) -> Hashes:
    is_phrase = len(words) <= _A_PHRASE
    return np.array([*map(hash_of, words)], np.uint64) if is_phrase else Packed.of(words).hashes


def hash_of(word: str) -> int:
    return sum(map(mul, map(ord, word), cycle(_PLAIN_POWERS))) & (1 << 64) - 1


class Packed:
    """The arrays of places have a row for each letter, and for the NUL after each word."""

    def __init__(self, text: str) -> None:
        self.text, self.letters = text, code_points(text)
        self.ends: Ints = (self.letters == 0).nonzero()[0]
        self.lengths: Ints = np.diff(self.ends, prepend=-1) - 1
        self.starts: Ints = self.ends - self.lengths
        self.place: Ints = self.spread(-self.starts)
        self.place += np.arange(len(self.place))
        self.place &= _PLACES - 1
        self.hashes: Hashes = np.add.reduceat(self._terms(), self.starts)

    @classmethod
    def of(cls, words: Sequence[str]) -> "Packed":
        return cls(as_text(words))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def words(self) -> list[str]:
        return self.text.split("\0")[:-1]

    def chosen(self, rows: Ints | Bools) -> list[str]:
        spans = zip(self.starts[rows].tolist(), self.ends[rows].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]

    def only(self, rows: Ints | Bools) -> "Packed":
        return Packed.of(self.chosen(rows))

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each word to one for each place."""
        return values.repeat(self.lengths + 1)

    def most(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each place to the greatest of each word."""
        return np.maximum.reduceat(values, self.starts)

    def _terms(self) -> Hashes:
        terms = POWERS.take(self.place)
        terms *= self.letters
        return terms

    @cached_property
    def heads(self) -> Hashes:
        """For each place, the hash of the letters before it."""
        sums = np.append(np.uint64(0), self._terms().cumsum())
        heads: Hashes = sums[:-1] - self.spread(sums[self.starts])
        return heads

    @cached_property
    def tails(self) -> Hashes:
        """For each place, the hash of the letters from it on."""
        tails: Hashes = (self.spread(self.hashes) - self.heads) * SHIFTS[self.place]
        return tails

    @cached_property
    def left(self) -> Ints:
        """For each place, how many letters there are from it on."""
        left: Ints = self.spread(self.lengths) - self.place
        return left
