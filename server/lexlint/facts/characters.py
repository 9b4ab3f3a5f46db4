"""A character bigram model of a field, estimated like those of the tag sentences."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from lexlint.arrays import Floats, Ints, runs
from lexlint.facts.fields import FieldProfile, bigram_symbol
from lexlint.facts.letters import Letters
from lexlint.ngrams import BEGIN, END, UNKNOWN, NgramModel

# Two fields are in different languages if one's model fits the other this much worse, per character.
_DIFFERENT = 0.45


class CharacterModel:
    """Scores are natural logarithms of probabilities. NUL stands for both edges of a value."""

    def __init__(self, profile: FieldProfile) -> None:
        self.profile = profile
        grams: dict[tuple[str, ...], int] = {}
        for pair, count in profile.bigrams.items():
            first, second = pair[0].replace("\0", BEGIN), pair[1].replace("\0", END)
            grams[first, second] = count
            grams[(second,)] = grams.get((second,), 0) + count
        model = NgramModel(grams, 2)
        alphabet = sorted({"\0", *"".join(profile.bigrams)})
        self._numbers = {char: number for number, char in enumerate(alphabet)}
        contexts = [BEGIN, *alphabet[1:], UNKNOWN]
        words = [END, *alphabet[1:], UNKNOWN]
        unigrams = np.array([model.log_probability((), word) for word in words])
        table = np.array([model.backoffs.get((context,), 0.0) for context in contexts])[:, None] + unigrams
        for pair in profile.bigrams:
            row, column = self._numbers[pair[0]], self._numbers[pair[1]]
            table[row, column] = model.probabilities[contexts[row], words[column]]
        self._table = (table * math.log(10)).astype(np.float32)
        self._fits: dict[CharacterModel, float] = {}

    def _number(self, char: str) -> int:
        return self._numbers.get(char, len(self._numbers))

    def fit(self, other: "CharacterModel") -> float:
        """The mean score of a character of the other's field."""
        if other not in self._fits:
            firsts, seconds, counts = other._counts
            numbers = np.array([*map(self._number, other._numbers)])
            self._fits[other] = float(self._table[numbers[firsts], numbers[seconds]] @ counts / counts.sum())
        return self._fits[other]

    @cached_property
    def _counts(self) -> tuple[Ints, Ints, Ints]:
        rows = [
            (self._numbers[pair[0]], self._numbers[pair[1]], n)
            for pair, n in sorted(self.profile.bigrams.items())
        ]
        firsts, seconds, counts = np.array(rows).T
        return firsts, seconds, counts

    @property
    def typical(self) -> float:
        return self.fit(self)

    def differs_from(self, other: "CharacterModel") -> bool:
        if self.profile.language and self.profile.language == other.profile.language:
            return False
        return min(self.typical - other.fit(self), other.typical - self.fit(other)) > _DIFFERENT

    def score_of(self, text: str) -> float:
        numbers = [self._number(bigram_symbol(char)) for char in f"\0{text}\0"]
        return float(self._table[numbers[:-1], numbers[1:]].sum())

    def scores(self, letters: Letters, rows: Ints) -> Floats:
        """Of the values in these rows."""
        if not len(rows):
            return np.zeros(0)
        numbers = np.array([self._number(bigram_symbol(char)) for char in letters.symbols], np.int32)
        counts = letters.lengths[rows] + 1
        at = runs(letters.ends[rows] - counts + 1, counts)
        ids = numbers.take(letters.ids.take(at))
        # Each value ends in NUL, which is also what the next one starts from.
        steps = self._table.reshape(-1).take(np.roll(ids, 1) * len(self._table) + ids)
        scores: Floats = np.add.reduceat(steps, counts.cumsum() - counts, dtype=np.float64)
        return scores


def models_by_language(profiles: Iterable[FieldProfile]) -> dict[str, CharacterModel]:
    """For each language tag that has enough text, a model of all its fields."""
    bigrams: dict[str, Counter[str]] = defaultdict(Counter)
    for profile in profiles:
        if profile.language and profile.bigrams:
            bigrams[profile.language].update(profile.bigrams)
    return {tag: CharacterModel(FieldProfile(tag, tag, 0, bigrams=pairs)) for tag, pairs in bigrams.items()}
