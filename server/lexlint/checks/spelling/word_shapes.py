"""What the words of a language look like: their runs of letters, and the parts that they are built of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexlint.arrays import ODD, Bools, Floats, Hashes, Ints
from lexlint.checks.spelling.packed import INVERSE, POWERS, Packed
from lexlint.checks.spelling.table import Table

_ORDER = 4
# How many sightings of a run of letters weigh as much as what the shorter run says.
_SMOOTHING = 6.0
# Shorter words turn up inside others by chance.
SHORTEST_STEM = 4
_USUAL_SUFFIXES, _LONGEST_ENDING = 40, 4

IsWord = Callable[[Hashes], Bools]


@dataclass
class Shapes:
    # How many words have each run of letters, by the top bits of its hash.
    runs: Ints
    # The letters that words are written with, commonest first.
    alphabet: Hashes
    # The commonest last letters, which a stem may lose before a suffix.
    endings: Hashes
    # How many words are a beginning before another word, and an ending after another word.
    prefixes: Table
    suffixes: Table

    @classmethod
    def of(cls, words: Packed, is_word: IsWord) -> "Shapes":
        size = 1 << min(len(words.letters).bit_length() + 2, 20)
        runs = np.zeros(size, np.int32)
        for pair in _runs(words, size):
            np.add.at(runs, np.concatenate(pair), np.int32(1))
        alphabet = _commonest(words.letters[words.letters != 0], 64, 1 / 20_000)
        endings = _commonest(words.letters[words.ends - 1], 4, 1 / 20)
        before, after = _stems(words, is_word, endings)
        prefixes, suffixes = Table.counting(words.heads[after]), Table.counting(words.tails[before])
        return cls(runs, alphabet, endings, prefixes, suffixes)

    def likelihood(self, words: Packed, was_learned: Bools | None = None) -> Floats:
        """The log probability of each word, letter by letter. A word that was learned is left out."""
        own = 0 if was_learned is None else words.spread(was_learned)
        chance = np.full(len(words.letters), 1 / 40)
        for context, run in _runs(words, len(self.runs)):
            tried = np.maximum(self.runs[context] - own, 0)
            seen = np.clip(self.runs[run] - own, 0, tried)
            chance = (seen + _SMOOTHING * chance) / (tried + _SMOOTHING)
        return np.add.reduceat(np.log(chance), words.starts)

    def derivations(self, words: Packed, is_word: IsWord) -> dict[str, Floats]:
        """How well each word reads as a known word with a prefix, with a suffix, or with another word."""
        before, after = _stems(words, is_word, self.endings)
        # With the word itself among the learned, one sighting says nothing.
        prefix, suffix = (
            np.log(np.maximum(table[parts], 1))
            for table, parts in ((self.prefixes, words.heads), (self.suffixes, words.tails))
        )
        is_element = (words.place >= 3) & (words.left >= 3)
        return {
            "prefixed": words.most(prefix * (after & (words.place >= 2))),
            "suffixed": words.most(suffix * before),
            "compound": words.most(np.minimum(prefix, suffix) * is_element),
        }

    @cached_property
    def _usual_suffixes(self) -> Hashes:
        """With none at all."""
        commonest = (-self.suffixes.values).argsort(kind="stable")[:_USUAL_SUFFIXES]
        return np.append(self.suffixes.keys[commonest], np.uint64(0))

    def relatives(self, words: Packed, table: Table) -> tuple[Ints, Hashes]:
        """The words of the table that differ in their ending alone, each with the place where that starts."""
        at = ((words.place >= SHORTEST_STEM) & (words.left <= _LONGEST_ENDING)).nonzero()[0]
        tried = words.heads[at] + self._usual_suffixes[:, None] * (POWERS[words.place[at]] * INVERSE)
        found = table.find(tried)[0]
        return at[found % max(len(at), 1)], tried.ravel()[found]


def _commonest(letters: Hashes, most: int, least_share: float) -> Hashes:
    counts = np.bincount(letters.view(np.int64))
    order = (-counts).argsort(kind="stable")[:most]
    return np.compress(counts[order] > least_share * len(letters), order).astype(np.uint64)


def _runs(words: Packed, size: int) -> Iterator[tuple[Ints, Ints]]:
    """For ever longer contexts: the slot of the letters before each place, and of those with its own."""
    shift, context = np.uint64(65 - size.bit_length()), np.zeros(len(words.letters), np.uint64)
    for order in range(1, _ORDER + 1):
        salted = (context + np.uint64(order << 32)) * ODD
        context = (salted ^ salted >> np.uint64(29)) + words.letters + np.uint64(1)
        yield (salted >> shift).view(np.int64), (context * ODD >> shift).view(np.int64)
        context = np.roll(context, 1)
        context[words.starts] = 0


def _stems(words: Packed, is_word: IsWord, endings: Hashes) -> tuple[Bools, Bools]:
    """For each place inside a word, whether a word stands before it, and whether one stands after it."""
    before, after = np.zeros((2, len(words.letters)), bool)
    left = words.left
    at = ((words.place >= SHORTEST_STEM) & (left > 0)).nonzero()[0]
    heads = words.heads[at]
    before[at] = is_word(heads)
    for ending in endings:
        # A word with another last letter is no evidence of a suffix.
        is_cut = (left[at] > 1) & (words.letters[at] != ending)
        before[at] |= is_cut & is_word(heads + ending * POWERS[words.place[at]])
    at = ((words.place > 0) & (left >= SHORTEST_STEM)).nonzero()[0]
    after[at] = is_word(words.tails[at])
    return before, after
