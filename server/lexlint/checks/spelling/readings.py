"""What unknown words may have been meant as. The evidence is in arrays until a place is worth a finding."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.scoring import EVEN_ODDS, weights_of

# The log odds by which a reading must trail the best, to be no longer plausible.
MARGIN = 3.0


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
        return EVEN_ODDS + self._weighed(self.signal)

    @cached_property
    def ranks(self) -> Floats:
        """Says which of a word's readings was meant, if the word is wrong at all."""
        return self._weighed("reading").round(6)

    def _weighed(self, signal: str) -> Floats:
        weights = weights_of(signal)
        total = np.full(len(self.word), weights.get("bias", 0.0))
        for name in sorted(weights.keys() & self.features.keys()):
            total += weights[name] * self.features[name]
        return total

    def all_rows(self, word: int) -> range:
        return range(*self.word.searchsorted([word, word + 1]).tolist())

    def rows_of(self, word: int, fit_of: Callable[[str], float]) -> list[int]:
        """Those of the readings that are plausible at a place, best first."""
        own = self.all_rows(word)
        weight = weights_of("reading")["fit"] * (len(own) > 1)
        ranks = {row: self.ranks[row] + (weight and weight * fit_of(self.meant[row])) for row in own}
        rows = sorted(ranks, key=lambda row: (-ranks[row], self.meant[row]))
        return [row for row in rows if ranks[row] > ranks[rows[0]] - MARGIN]

    def evidence_of(self, row: int) -> Iterator[tuple[str, float]]:
        return ((name, float(value)) for name, values in self._columns if (value := values[row]))

    @cached_property
    def _columns(self) -> list[tuple[str, memoryview]]:
        """A view gives plain numbers, several times quicker than numpy gives its own."""
        return [(name, values.data) for name, values in self.features.items() if values.any()]
