"""For each unknown word, the likeliest run of known words that it may be, and the evidence."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.spelling.lexicon import Lexicon
from lexlint.spelling.packed import SHIFTS, Packed
from lexlint.spelling.readings import Readings

_LONGEST_PIECE = 22
_BATCH = 3_000
# Almost any few letters are some rare word. So the shorter a piece, the higher its Zipf value must be.
_LEAST_ZIPF = np.array([6.3, 5.0, 4.0, 2.5, *[0.5] * (_LONGEST_PIECE - 4)])
# Articles, prepositions and the like, which are seldom parts of compounds.
_GRAMMATICAL_ZIPF = 5.7
# The log10 of how much likelier a split is than the next, from which on it is no guess.
_CLEAR_LEAD = 1.5


@dataclass
class Splits(Readings):
    # How many of the words are plainly phrases.
    phrases: int
    family: float
    # For each row, whether no other split comes near.
    is_clear: list[bool]


def splits(words: Packed, about: dict[str, Floats], lexicon: Lexicon, phrases: int | None) -> Splits:
    """`about` is the evidence on the words themselves. `phrases` is that of the whole vocabulary."""
    numbers, pieces, is_clear = list[int](), list[list[str]](), list[bool]()
    unlisted = (about["listed"] == 0).nonzero()[0].tolist()
    for first in range(0, len(unlisted), _BATCH):
        batch = unlisted[first : first + _BATCH]
        for number, found, lead in _likeliest(Packed([words.words[each] for each in batch]), lexicon):
            numbers.append(batch[number])
            pieces.append(found)
            is_clear.append(lead >= _CLEAR_LEAD)
    word, sizes = np.array(numbers, int), np.array([*map(len, pieces)], int)
    parts, firsts = Packed([piece for each in pieces for piece in each]), sizes.cumsum() - sizes
    lasts, zipf = firsts + sizes - 1, lexicon.commonness(parts.hashes)

    def over(function: np.ufunc, values: Floats | Ints | Bools) -> Floats:
        return function.reduceat(values, firsts).astype(float) if pieces else np.zeros(0)

    shapes, commonest = lexicon.shapes, over(np.maximum, zipf)
    # How often the outer pieces are parts of other words.
    bound = np.maximum(shapes.prefixes[parts.hashes[firsts]], shapes.suffixes[parts.hashes[lasts]])
    odds = over(np.add, zipf - 9) * np.log(10) - about["likelihood"][word]
    is_grammatical = commonest >= _GRAMMATICAL_ZIPF
    if phrases is None:
        is_plain = is_grammatical & (odds > 6) & (over(np.minimum, parts.lengths) > 1) & (bound < 20)
        is_plain &= about["prefixed"][word] < 4
        phrases = int((is_plain & (about["attested"][word] < 1) & (about["foreign"][word] == 0)).sum())
    family = math.log1p(1000 * max(phrases - 1, 0) / (len(lexicon.words) + 500))
    features = {name: each[word] for name, each in about.items() if name != "likelihood"} | {
        "odds": np.clip(odds, -10, 15),
        "pieces": np.minimum(sizes - 2, 2.0),
        "commonest": commonest - 5,
        "rarest": over(np.minimum, zipf) - 4,
        "letter": over(np.add, parts.lengths == 1),
        "short": over(np.add, (parts.lengths < 4) & (zipf < _GRAMMATICAL_ZIPF)),
        "bound": np.log(np.maximum(bound, 1)),
        "compounding": 10 * shapes.compounding * ~is_grammatical,
        "family": np.full(len(word), family),
    }
    signal = "run-together" if lexicon.main else "run-together/unlisted"
    return Splits(signal, word, [" ".join(each) for each in pieces], features, phrases, family, is_clear)


def _likeliest(words: Packed, lexicon: Lexicon) -> list[tuple[int, list[str], float]]:
    """The Viterbi search, for all words at once: each word's number, its pieces, and their lead."""
    sizes, heads = np.arange(1, _LONGEST_PIECE + 1), words.heads
    # Each piece but the whole word, by the place where it ends and its size.
    ends, size = (sizes <= (words.place - (words.letters == 0))[:, None]).nonzero()
    starts = ends - size - 1
    hashes = (heads[ends] - heads[starts]) * SHIFTS[words.place[starts]]
    seen = lexicon.ever_seen(hashes)
    ends, size, zipf = ends[seen], size[seen], lexicon.commonness(hashes[seen], here=True)
    chances = np.full((len(heads), _LONGEST_PIECE), -np.inf)
    chances[ends, size] = np.where(zipf >= _LEAST_ZIPF[size], zipf - 9, -np.inf)
    best, steps = np.zeros(len(heads)), np.zeros(len(heads), int)
    second = np.full(len(heads), -np.inf)
    for place in range(1, int(words.lengths.max()) + 1):
        at = words.starts[words.lengths >= place] + place
        totals = best.take(at[:, None] - sizes, mode="clip") + chances[at]
        best[at], steps[at] = totals.max(axis=1), totals.argmax(axis=1) + 1
        totals[np.arange(len(at)), steps[at] - 1] = second[at - steps[at]] + chances[at, steps[at] - 1]
        second[at] = totals.max(axis=1)
    found = []
    for number in np.isfinite(best[words.ends]).nonzero()[0].tolist():
        word, start = words.words[number], int(words.starts[number])
        cuts = [len(word)]
        while cuts[-1]:
            cuts.append(cuts[-1] - int(steps[start + cuts[-1]]))
        lead = float(best[start + len(word)] - second[start + len(word)])
        found.append((number, [word[a:b] for a, b in pairwise(reversed(cuts))], lead))
    return found
