"""Which words the dictionary has side by side, as one bit for each pair. A few pairs share a bit."""

import base64
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from lexlint.arrays import ODD, Hashes
from lexlint.checks.spelling.column_words import Tokens

# With eight bits or more for each pair, a pair that is not there seems to be about once in twenty times.
_SPARE_BITS, _MOST_BITS = 3, 26
_ODD, _ALL_BITS = int(ODD), (1 << 64) - 1

Hash = TypeVar("Hash", int, Hashes)


def _slots(firsts: Hash, seconds: Hash, bits: int) -> Hash:
    """For arrays and for plain numbers, as numpy is slow with a single pair."""
    # numpy's stubs make the product of an unsigned array and a number signed.
    mixed: Any = firsts * _ODD & _ALL_BITS
    mixed = ((mixed ^ mixed >> 32) * _ODD + seconds) * _ODD & _ALL_BITS
    slots: Hash = ((mixed ^ mixed >> 32) * _ODD & _ALL_BITS) >> 64 - bits
    return slots


def neighbours_as_text(columns: Sequence[Tokens]) -> str:
    spaced = [each.before_a_space() for each in columns]
    bits = min(sum(map(len, spaced)).bit_length() + _SPARE_BITS, _MOST_BITS)
    seen = np.zeros(1 << bits - 3, np.uint8)
    for tokens, firsts in zip(columns, spaced, strict=True):
        slots = _slots(
            tokens.hashes[tokens.labels[firsts]], tokens.hashes[tokens.labels[firsts + 1]], bits
        ).view(np.int64)
        np.bitwise_or.at(seen, slots >> 3, 128 >> (slots.astype(np.uint8) & 7))
    return base64.b64encode(seen.tobytes()).decode()


class Neighbours:
    def __init__(self, text: str) -> None:
        self._bits = base64.b64decode(text) or b"\0"

    def share_seen(self, words: list[int]) -> float:
        """Of the pairs in a row of words, which are given as their hashes."""
        slots = [_slots(*pair, len(self._bits).bit_length() + 2) for pair in pairwise(words)]
        return sum(self._bits[slot >> 3] >> (7 - slot % 8) & 1 for slot in slots) / max(len(slots), 2)
