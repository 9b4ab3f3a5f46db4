"""Learns from pairs of words which letter of one spelling stands for which of the other."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Floats, Ints, runs

_ROUNDS = 4
# Two letters that are seen together less often, or in a smaller share of either's cases, are not linked.
_FEWEST, _SHARE = 2, 0.03


class Respelling(NamedTuple):
    # For each spelling, the letters to put for its own so that the two come out alike.
    for_ones: dict[str, str]
    for_others: dict[str, str]
    # Each letter of the one, followed by a letter of the other that it may stand for.
    links: set[str]


def _numbered(words: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """The letters, the number of each letter in the words, and the words' lengths."""
    codes, numbers = np.unique(
        np.frombuffer("".join(words).encode("utf-32-le"), np.uint32), return_inverse=True
    )
    return list(map(chr, codes.tolist())), numbers, np.array(list(map(len, words)))


def respelling_of(ones: Sequence[str], others: Sequence[str]) -> Respelling:
    """This is IBM Model 1 on letters, with a liking for those that stand equally far into their words.

    Letters that stand for the same sound, as c and k may, come out as one.
    """
    (a_letters, a_numbers, a_lengths), (b_letters, b_numbers, b_lengths) = _numbered(ones), _numbered(others)
    word = np.arange(len(others)).repeat(b_lengths)
    a_starts, b_starts = a_lengths.cumsum() - a_lengths, b_lengths.cumsum() - b_lengths
    # One link from each letter of the other word to each letter of the one.
    b_at = np.arange(len(word)).repeat(a_lengths[word])
    a_at = runs(a_starts[word], a_lengths[word])
    word = word[b_at]
    apart = (a_at - a_starts[word] + 0.5) / a_lengths[word] - (b_at - b_starts[word] + 0.5) / b_lengths[word]
    nearness = np.exp(-np.abs(apart) * a_lengths[word])
    pairs, link = np.unique(a_numbers[a_at] * len(b_letters) + b_numbers[b_at], return_inverse=True)
    a_of, b_of = np.divmod(pairs, len(b_letters))
    chances: Floats = np.ones(len(pairs))
    counts: np.ndarray = chances
    for _ in range(_ROUNDS):
        shares = chances[link] * nearness
        counts = np.bincount(link, shares / np.bincount(b_at, shares)[b_at])
        chances = counts / np.bincount(a_of, counts)[a_of] + 1e-9
    rarer = np.minimum(np.bincount(a_of, counts)[a_of], np.bincount(b_of, counts)[b_of])
    order = counts.argsort(kind="stable")
    order = order[(counts >= np.maximum(_FEWEST, _SHARE * rarer))[order]]
    links = [(a_letters[a], b_letters[b]) for a, b in zip(a_of[order], b_of[order], strict=True)]
    sound_of, letter_of = dict(links), {b: a for a, b in links}
    for_ones = {a: letter_of[b] for a, b in sound_of.items()}
    return Respelling(for_ones, {b: for_ones[a] for b, a in letter_of.items()}, {a + b for a, b in links})


def unexplained(one: str, other: str, links: Container[str], is_reversed: bool = False) -> int:
    """How many letters of the other word no letter of the one can stand for, taking them in order.

    A letter may stand for two. This is the longest common subsequence, with a bit for each letter.
    """
    row = everything = (1 << 2 * len(one)) - 1
    for b in other:
        matches = row & sum(
            3 << 2 * at for at, a in enumerate(one) if a == b or (b + a if is_reversed else a + b) in links
        )
        row = ((row + matches) | (row - matches)) & everything
    return len(other) - (everything ^ row).bit_count()
