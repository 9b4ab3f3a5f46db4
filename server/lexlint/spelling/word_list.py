"""The words of a language, as hashes, with how common each is and who vouches for it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Hashes
from lexlint.spelling.packed import Packed, Table, fold, hash_words
from lexlint.spelling.sounds import Sounds
from lexlint.spelling.word_shapes import Shapes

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


@dataclass
class WordList:
    table: Table
    shapes: Shapes
    sounds: Sounds
    # The Zipf value under which words were not counted, or 0 if none were.
    rarest: float
    is_vetted: bool

    @classmethod
    def of(
        cls,
        forms: Mapping[int, Iterable[str]],
        counted: Sequence[tuple[float, Sequence[str]]] = (),
        as_counted: Callable[[str], str] = str.casefold,
    ) -> "WordList":
        """From the right spellings by who vouches for them, and from words by their Zipf value."""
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
        rarest = min((zipf for zipf, _ in counted), default=0.0)
        return cls(table, shapes, Sounds.of(common), rarest, bool((table.values & VETTED).any()))

    def arrays(self) -> dict[str, NDArray[Any]]:
        shapes = self.shapes
        tables = {"words": self.table, "prefixes": shapes.prefixes, "suffixes": shapes.suffixes}
        return {
            **{f"{name} {part}": vars(each)[part] for name, each in tables.items() for part in _PARTS},
            "outlines": self.sounds.outlines,
            "common": self.sounds.text,
            "runs": shapes.runs,
            "alphabet": shapes.alphabet,
            "endings": shapes.endings,
            "figures": np.array([shapes.compounding, self.rarest, self.is_vetted]),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "WordList":
        words, prefixes, suffixes = (
            Table(*(arrays[f"{name} {part}"] for part in _PARTS))
            for name in ("words", "prefixes", "suffixes")
        )
        compounding, rarest, is_vetted = arrays["figures"].tolist()
        shapes = Shapes(
            arrays["runs"], arrays["alphabet"], arrays["endings"], prefixes, suffixes, compounding
        )
        return cls(words, shapes, Sounds(arrays["outlines"], arrays["common"]), rarest, bool(is_vetted))


_PARTS = ("keys", "values", "sieve")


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
