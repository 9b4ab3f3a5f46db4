"""The common words that sound like each of many words, though more than one letter differs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from lexlint.arrays import Hashes, Ints, runs
from lexlint.checks.spelling.packed import Packed, as_text

# Shorter words have so few consonants that many share them.
SHORTEST = 6
_EDITS = 2
_ALIKE = str.maketrans("kqszßyv", "cccccif", "h")
_MARKS = re.compile("[\u0300-\u036f]")
# The last letter stays, as it tells the forms of a word apart.
_UNHEARD = re.compile(r"(?<=[^\0])[aeiou]+(?=[^\0])")
_DOUBLED = re.compile(r"([^\0])\1+")


def _outlines(words: Sequence[str]) -> Hashes:
    """What is left of each word without its accents, inner vowels and doubled letters."""
    text = _plain(as_text(words)).replace("ph", "f").translate(_ALIKE)
    return Packed(_plain(_UNHEARD.sub("", text))).hashes


def _plain(text: str) -> str:
    return _DOUBLED.sub(r"\1", _MARKS.sub("", unicodedata.normalize("NFD", text)))


def mild_edits(word: str, other: str) -> int:
    """How many of the two edits between them are of an accent or a doubled letter."""
    return max(_EDITS - OSA.distance(_plain(word), _plain(other)), 0)


@dataclass
class Sounds:
    # In order, each with its word.
    outlines: Hashes
    words: list[str]

    @classmethod
    def of(cls, words: Sequence[str]) -> "Sounds":
        outlines = _outlines(words := [word for word in words if len(word) >= SHORTEST])
        order = outlines.argsort(kind="stable")
        return cls(outlines[order], [words[n] for n in order.tolist()])

    def alike(self, words: Packed) -> tuple[Ints, list[str]]:
        """The numbers of some of the words, each beside a common word that is two edits away."""
        numbers = np.flatnonzero(words.lengths >= SHORTEST)
        outlines = _outlines(words.only(numbers).words)
        firsts = self.outlines.searchsorted(outlines)
        counts = self.outlines.searchsorted(outlines, "right") - firsts
        numbers, others = numbers.repeat(counts), [self.words[n] for n in runs(firsts, counts).tolist()]
        own = [words.words[number] for number in numbers.tolist()]
        near = np.flatnonzero(cpdist(own, others, scorer=OSA.distance) == _EDITS)
        return numbers[near], [others[n] for n in near.tolist()]
