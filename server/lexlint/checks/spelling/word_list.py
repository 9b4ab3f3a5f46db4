"""The words of a language, as hashes, with how common each is and what standing it has."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lexlint import workers
from lexlint.arrays import Hashes, Ints, distinct, mix
from lexlint.checks.spelling.far_words import by_initial, without_accents
from lexlint.checks.spelling.packed import Packed, as_text, fold
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.word_shapes import Shapes

# A word's number in the table holds ten times its Zipf value (the log10 of its uses in a billion words),
# and whether it is listed as right in small letters and with a capital. Counted words need not be right.
ZIPF, SMALL, CAPITAL = 0x7F, 0x80, 0x100
LISTED = SMALL | CAPITAL
# A listed word is one that a spelling checker has, one that only large dictionaries have, or neither.
# The last are gathered from wikis and texts, and so are in part old spellings and common slips.
VETTED, RARE, GATHERED = 0x200, 0x400, 0
# Added to the standing of a source that has all its words in small letters.
CASELESS = 0x800

_WORD = re.compile(r"[^ .-]{2,29}")
_LETTERS_AT_ONCE = 100_000
_MOST_LEARNED = 80_000
COMMON_ZIPF = 2.3


@dataclass
class WordList:
    table: Table
    shapes: Shapes
    # The common words by their first letter, each followed by a NUL.
    common: dict[str, str]
    # Ten times the Zipf value of each of those with an accent, by its spelling without.
    accented: Table
    # The Zipf value under which words were not counted, or 0 if none were.
    rarest: float
    # Whether a spelling checker's list is among its sources.
    is_vetted: bool


def made_of(
    sources: Mapping[int, str],
    counted: Iterable[tuple[float, Sequence[str]]] = (),
    as_counted: Callable[[str], str] = str.casefold,
    progress: Callable[[float], None] = lambda share: None,
) -> WordList:
    """From the right spellings by their standing, each followed by a NUL, and words by their Zipf value.

    `as_counted` rewrites a text as it was before its words were counted.
    """
    bands = {zipf: Packed.of(words).hashes for zipf, words in counted}
    tenths = np.array([round(10 * zipf) for zipf in bands], np.uint16).repeat([*map(len, bands.values())])
    counts = _merged(bands.values(), [tenths])
    learned, common = set[str](), set[str]()
    # The shapes of words are learned from a sample: of those that were counted, if any were.
    size = len(counts.keys) // 2 or sum(text.count("\0") for text in sources.values())
    highest_sampled = (2**64 - 1) // (1 + size // _MOST_LEARNED)

    def read(job: tuple[int, str, slice]) -> tuple[Hashes, Ints]:
        standing, text, part = job
        words = Packed(fold(text[part]))
        zipfs = counts[_hashes_as_counted(words, as_counted)]
        learned.update(words.chosen((mix(words.hashes) <= highest_sampled) & ((zipfs > 0) | (not bands))))
        common.update(words.chosen(zipfs >= 10 * COMMON_ZIPF))
        return words.hashes, zipfs | standing | (0 if standing & CASELESS else _cases(text[part]))

    jobs = [(standing, text, part) for standing, text in sources.items() for part in _in_parts(text)]
    parts = [(counts.keys, counts.values), *workers.each(read, jobs, "", lambda _, share: progress(share))]
    table = _merged(*zip(*parts, strict=True))
    table.values[table.values & (CASELESS | LISTED) == CASELESS] |= LISTED
    accented = Packed.of([word for word in common if not word.isascii()])
    return WordList(
        table,
        Shapes.of(Packed.of([*filter(_WORD.fullmatch, learned)]), lambda parts: table[parts] & LISTED != 0),
        {initial: as_text(each) for initial, each in by_initial(sorted(w for w in common if w[3:])).items()},
        Table.highest(Packed(without_accents(accented.text)).hashes, table[accented.hashes] & ZIPF),
        min(bands, default=0.0),
        any(standing & VETTED for standing in sources),
    )


def _in_parts(text: str) -> Iterator[slice]:
    """The arrays of a few thousand words stay in the processor's cache."""
    start = 0
    while start < len(text):
        end = text.find("\0", start + _LETTERS_AT_ONCE) + 1 or len(text)
        yield slice(start, end)
        start = end


def _hashes_as_counted(words: Packed, as_counted: Callable[[str], str]) -> Hashes:
    """Few words have a letter that is rewritten."""
    letters, hashes = words.letters.view(np.int64), words.hashes.copy()
    is_rewritten = np.bincount(letters) > 0
    for code in is_rewritten.nonzero()[0].tolist():
        is_rewritten[code] = as_counted(chr(code)) != chr(code)
    if is_rewritten.any():
        rows = distinct(words.ends.searchsorted(is_rewritten.take(letters).nonzero()[0]))
        hashes[rows] = Packed(as_counted(as_text(words.chosen(rows)))).hashes
    return hashes


def _cases(text: str) -> Ints:
    letters = np.frombuffer(f"\0{text}".encode("utf-32-le"), np.uint32)
    initials = letters.take((letters[:-1] == 0).nonzero()[0] + 1).view("U1")
    return np.where(np.strings.isupper(initials), CAPITAL, SMALL).astype(np.uint16)


def _merged(hashes: Iterable[Hashes], values: Iterable[Ints]) -> Table:
    """A word that stands more than once has all its flags, and its highest Zipf value."""
    keys = np.concatenate([np.zeros(0, np.uint64), *hashes])
    # A plain sort is many times quicker than `argsort`. Each key takes its row along in its last bits,
    # which leaves only a few out of order.
    row_bits = np.uint64((1 << len(keys).bit_length()) - 1)
    order = (np.sort(keys & ~row_bits | np.arange(len(keys), dtype=np.uint64)) & row_bits).view(np.int64)
    keys = keys.take(order)
    finer = keys.argsort(kind="stable")
    keys, numbers = (
        keys.take(finer),
        np.concatenate([np.zeros(0, np.uint16), *values]).take(order.take(finer)),
    )
    firsts = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
    zipfs = numbers & ZIPF
    return Table(
        keys[firsts], np.maximum.reduceat(zipfs, firsts) | np.bitwise_or.reduceat(numbers ^ zipfs, firsts)
    )
