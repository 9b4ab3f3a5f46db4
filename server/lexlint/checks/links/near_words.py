"""The headwords that a word may be a slip for, without comparing it to each of them."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexlint.arrays import ODD, Hashes
from lexlint.facts.folding import folded

_MOST_EDITS = 2


def slips_allowed(word: str) -> int:
    return min(len(word) // 4, 3)


def _letter_sets(text: str) -> Hashes:
    """For words that each end in NUL, a bit for each of their letters. Several letters share a bit."""
    codes = np.frombuffer(folded(text).encode("utf-32-le"), np.uint32)
    starts = np.append(0, (codes == 0).nonzero()[0] + 1)[:-1]
    return np.bitwise_or.reduceat(np.uint64(1) << (codes * ODD >> np.uint64(58)), starts)


class NearWords:
    def __init__(self, text: str) -> None:
        """Each word ends in NUL."""
        self._words, self._sets = np.array(text.split("\0")[:-1], object), _letter_sets(text)

    def of(self, word: str) -> list[str]:
        """The nearest few. One that differs only in case or punctuation counts however short it is."""
        # One edit takes at most one letter away and adds one.
        differences = np.bitwise_count(self._sets ^ _letter_sets(f"{word}\0")[0])
        likely = sorted(set(self._words[differences <= 2 * min(slips_allowed(word), _MOST_EDITS)]))
        return [
            each
            for each, _, _ in process.extract(word, likely, scorer=OSA.distance, score_cutoff=_MOST_EDITS)
        ]
