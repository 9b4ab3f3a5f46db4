"""What doubted words may have been meant as. The evidence is in arrays until a place is worth a finding."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.scoring import EVEN_ODDS, weights_of

# The log odds by which a reading must trail the best, to be no longer plausible.
MARGIN = 3.0


def weighed(signal: str, features: Mapping[str, Floats | Bools]) -> Floats:
    """The log odds of each row."""
    weights = weights_of(signal)
    total = np.full(len(next(iter(features.values()))), weights.get("bias", 0.0))
    for name in sorted(features):
        if weights[name]:
            total += weights[name] * features[name]
    return total.round(6)


@dataclass
class Readings:
    """A row for each reading, in the order of the words."""

    signal: str
    word: Ints
    meant: list[str]
    features: Mapping[str, Floats | Bools]

    @cached_property
    def scores(self) -> Floats:
        """Before anything is known of the place where the word stands."""
        return EVEN_ODDS + weighed(self.signal, self.features)

    @cached_property
    def ranks(self) -> Floats:
        """Says which of a word's readings was meant, if the word is wrong at all."""
        return weighed("reading", self.features)

    def rows_of(self, word: int) -> range:
        return range(bisect_left(self.word.data, word), bisect_left(self.word.data, word + 1))

    def evidence_of(self, row: int) -> dict[str, float]:
        return {name: float(value) for name, values in self._columns if (value := values[row])}

    @cached_property
    def _columns(self) -> list[tuple[str, memoryview]]:
        """A view gives plain numbers, several times quicker than numpy gives its own."""
        return [(name, values.data) for name, values in self.features.items() if values.any()]
