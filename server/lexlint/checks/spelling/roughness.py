"""How rough a dictionary and each of its fields are.

In a proofread dictionary an unknown word is nearly always a rare one, and in a rough one it is a slip. Many
unknown words look like slips in the second, and so the share of those says which of the two we have.
"""

import math

import numpy as np

from lexlint.arrays import Bools, Floats, Ints

# The shares that an ordinary dictionary has: of slips among its unknown words, and among all its words.
_OF_UNKNOWN, _OF_ALL = 0.2, 0.004
# So many imagined words side with the expected share, so that a few words settle nothing.
_UNKNOWN_DOUBT, _ALL_DOUBT = 8, 500


class Roughness:
    def __init__(self, chances: Floats, is_telling: Bools, size: int) -> None:
        """Of the doubted words of a language with `size` words, the chance of each to be a slip."""
        self._chances, self._is_telling = chances, is_telling
        self._expected = _OF_UNKNOWN, _OF_ALL
        self._expected = self._shares(np.arange(len(chances)), size)

    def _shares(self, numbers: Ints, size: int) -> tuple[float, float]:
        (of_unknown, of_all), chances = self._expected, self._chances[numbers[self._is_telling[numbers]]]
        return (
            (chances.sum() + of_unknown * _UNKNOWN_DOUBT) / (len(chances) + _UNKNOWN_DOUBT),
            (chances.sum() + of_all * _ALL_DOUBT) / (size + _ALL_DOUBT),
        )

    def evidence(self, numbers: Ints, size: int) -> dict[str, float]:
        """For a field with `size` words, among them these doubted ones. Ordinary is 0."""
        of_unknown, of_all = self._shares(numbers, size)
        return {
            "sloppy": math.log(of_unknown / (1 - of_unknown) * (1 - _OF_UNKNOWN) / _OF_UNKNOWN),
            "rough": min(max(math.log(of_all / _OF_ALL), -3), 2),
        }
