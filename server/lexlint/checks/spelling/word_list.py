"""The words of a language, as hashes, with how common each is and who vouches for it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Hashes
from lexlint.checks.spelling.packed import Packed, fold, hash_words
from lexlint.checks.spelling.sounds import Sounds
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.word_shapes import Shapes

# A word's number in the table holds ten times its Zipf value (the log10 of its uses in a billion words),
# and whether it is listed as right in small letters and with a capital. Counted words need not be right.
ZIPF, SMALL, CAPITAL = 0x7F, 0x80, 0x100
LISTED = SMALL | CAPITAL
# A listed word is one that a spelling checker has, one that only large dictionaries have, or neither.
# The last are gathered from wikis and texts, and so are in part old spellings and common slips.
VETTED, RARE, GATHERED = 0x200, 0x400, 0
_NO_WORD = re.compile("[ .-]")
_BATCH = 100_000
_MOST_LEARNED = 80_000
_COMMON_ZIPF = 2.3


Arrays = Mapping[str, NDArray[Any]]


class WordList:
    """Its parts are read when they are first needed. To tell a field's language takes just the table."""

    def __init__(self, read: Callable[[str], NDArray[Any]]) -> None:
        self._read = read
        self._compounding, rarest, is_vetted = read("figures").tolist()
        # The Zipf value under which words were not counted, or 0 if none were.
        self.rarest: float = rarest
        self.is_vetted = bool(is_vetted)

    @cached_property
    def table(self) -> Table:
        return self._table("words")

    @cached_property
    def shapes(self) -> Shapes:
        runs, alphabet, endings = map(self._read, ("runs", "alphabet", "endings"))
        return Shapes(
            runs, alphabet, endings, self._table("prefixes"), self._table("suffixes"), self._compounding
        )

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self._read("outlines"), self._read("common"))

    def _table(self, name: str) -> Table:
        return Table(self._read(f"{name} keys"), self._read(f"{name} values"))


def arrays_of(
    forms: Mapping[int, Iterable[str]],
    counted: Sequence[tuple[float, Sequence[str]]] = (),
    as_counted: Callable[[str], str] = str.casefold,
) -> Arrays:
    """A list's parts, from the right spellings by who vouches for them and from words by their Zipf value."""
    tenths = [np.full(len(words), round(10 * zipf), np.uint16) for zipf, words in counted]
    counts = _merged([hash_words(words) for _, words in counted], tenths)
    hashes, values, learned, common = [counts.keys], [counts.values], list[str](), list[str]()
    for standing, own in forms.items():
        own = iter(own)
        while batch := list(islice(own, _BATCH)):
            text = fold("\n".join(batch))
            words, caseless = text.split("\n"), as_counted(text) if counted else text
            hashes.append(hash_words(words))
            zipfs = counts[hashes[-1] if caseless == text else hash_words(caseless.split("\n"))]
            is_capital = np.array([form[:1].isupper() for form in batch])
            values.append(zipfs | np.where(is_capital, CAPITAL, SMALL).astype(np.uint16) | standing)
            # Without counts, a long list is sampled evenly.
            chosen = zipfs.nonzero()[0] if counted else np.arange(0, len(batch), 1 + len(batch) // 10_000)
            learned += [words[number] for number in chosen.tolist()]
            common += compress(words, (zipfs >= 10 * _COMMON_ZIPF))
    table = _merged(hashes, values)
    learned = sorted({word for word in learned if 1 < len(word) < 30 and not _NO_WORD.search(word)})
    sample = Packed(learned[:: 1 + len(learned) // _MOST_LEARNED])
    shapes = Shapes.of(sample, lambda parts: table[parts] & LISTED != 0)
    rarest, sounds = min((zipf for zipf, _ in counted), default=0.0), Sounds.of(common)
    tables = {"words": table, "prefixes": shapes.prefixes, "suffixes": shapes.suffixes}
    return {
        **{f"{name} keys": each.keys for name, each in tables.items()},
        **{f"{name} values": each.values for name, each in tables.items()},
        "outlines": sounds.outlines,
        "common": sounds.text,
        "runs": shapes.runs,
        "alphabet": shapes.alphabet,
        "endings": shapes.endings,
        "figures": np.array([shapes.compounding, rarest, (table.values & VETTED).any()]),
    }


def _merged(hashes: list[Hashes], values: list[NDArray[np.uint16]]) -> Table:
    """A word that stands more than once has all its flags, and its highest Zipf value."""
    keys = np.concatenate([np.zeros(0, np.uint64), *hashes])
    order = keys.argsort()
    keys, numbers = keys[order], np.concatenate([np.zeros(0, np.uint16), *values])[order]
    if not len(keys):
        return Table(keys, numbers)
    firsts = np.concatenate([[True], keys[1:] != keys[:-1]]).nonzero()[0]
    zipfs = numbers & ZIPF
    return Table(
        keys[firsts], np.maximum.reduceat(zipfs, firsts) | np.bitwise_or.reduceat(numbers ^ zipfs, firsts)
    )
