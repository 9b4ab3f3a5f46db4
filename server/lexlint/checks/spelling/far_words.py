"""The common words that are two or three edits from each of many words, and how alike the pairs sound."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cdist, cpdist

from lexlint import workers
from lexlint.arrays import Bools, Floats, Hashes, Ints
from lexlint.checks.spelling.packed import Packed

# Two edits make any shorter word into dozens of others, and three do so with any under `_LONG`.
SHORTEST, _LONG = 5, 9
_FEW, _AT_ONCE = 200, 2_000
_ALIKE = str.maketrans("kqszßyvw", "cccccifu", "h")
_MARKS = re.compile("[\u0300-\u036f]")
_UNHEARD = re.compile(r"(?<=[^\0])[aeiou]+(?=[^\0])|e(?=\0)")
_DOUBLED = re.compile(r"([^\0])(?=\1)")


def without_accents(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", text))


_plain_initial = cache(without_accents)


def by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    """People seldom get the first letter wrong and another too, so only its words need be searched."""
    groups = defaultdict(list)
    for word in words:
        groups[_plain_initial(word[0])].append(word)
    return dict(groups)


def search(words: Sequence[str], pools: Sequence[Mapping[str, list[str]]]) -> tuple[Ints, list[str]]:
    """The numbers of some of the words, each beside a word of the pools that is more than one edit away."""
    number_of, jobs = {word: n for n, word in enumerate(words)}, list[tuple[list[str], list[str]]]()
    for initial, own in by_initial(words).items():
        if pool := [word for each in pools for word in each.get(initial, ())]:
            jobs += [(own[first : first + _AT_ONCE], pool) for first in range(0, len(own), _AT_ONCE)]
    pairs = [*chain(*workers.each(lambda job: _close_pairs(*job), jobs, is_small=len(words) < _FEW))]
    return np.array([number_of[word] for word, _ in pairs], int), [other for _, other in pairs]


def _close_pairs(words: list[str], pool: list[str]) -> list[tuple[str, str]]:
    distances = cdist(words, pool, scorer=OSA.distance, score_cutoff=3, dtype=np.uint8)
    most = np.array([[2 + (len(word) >= _LONG)] for word in words], np.uint8)
    rows, columns = np.divmod(np.flatnonzero(distances <= most), len(pool))
    kept = distances[rows, columns] > 1
    places = zip(rows[kept].tolist(), columns[kept].tolist(), strict=True)
    return [(words[row], pool[column]) for row, column in places]


def _reduced(words: Sequence[str]) -> tuple[list[str], Hashes, Hashes]:
    """Of each word: its plain, single letters; a hash of its sound; and a sum that ignores their order."""
    numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
    each, rows = Packed.of([*numbers]), [*map(numbers.__getitem__, words)]
    plain = _DOUBLED.sub("", without_accents(each.text))
    # What is left of a word without its inner vowels, and with one letter for each sound.
    outlines = Packed(_DOUBLED.sub("", _UNHEARD.sub("", plain.replace("ph", "f").translate(_ALIKE)))).hashes
    sums = np.add.reduceat(each.letters**3, each.starts)
    return [*map(plain.split("\0").__getitem__, rows)], outlines[rows], sums[rows]


def likeness(words: Sequence[str], others: Sequence[str]) -> tuple[dict[str, Floats], Bools]:
    """Of each word and the other beside it, and whether that is more than chance."""
    (plain, outlines, sums), (their_plain, their_outlines, their_sums) = map(_reduced, (words, others))
    distance = cpdist(words, others, scorer=OSA.distance).astype(float)
    ends, lengths = cpdist(words, others, scorer=Postfix.similarity), np.array([*map(len, words)])
    features = {
        "three": distance - 2,
        "mild": distance - cpdist(plain, their_plain, scorer=OSA.distance),
        "by_ear": (outlines == their_outlines) * 1.0,
        "shuffled": (sums == their_sums) * 1.0,
        "last": (ends == 0) * 1.0,
        # Some letters in a row are missing, and nothing else is wrong.
        "shortened": (ends > 0) * (ends + cpdist(words, others, scorer=Prefix.similarity) >= lengths) * 1.0,
    }
    is_long = lengths >= _LONG - 1 + 2 * features["three"]
    is_alike = is_long | (features["by_ear"] + features["shuffled"] + features["mild"] > 0)
    # Whoever took the trouble to type an accent meant a word that has one.
    is_bared = [other.isascii() and not word.isascii() for word, other in zip(words, others, strict=True)]
    return features, is_alike & ~np.array(is_bared, bool)
