"""The known words that are one edit away from each of many words."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix
from rapidfuzz.process import cpdist

from lexlint import workers
from lexlint.arrays import Bools, Hashes, Ints
from lexlint.checks.spelling.packed import INVERSE, POWERS, Packed, hash_words
from lexlint.checks.spelling.table import Table
from lexlint.facts.folding import base_of

# Small batches stay in the processor's cache.
_BATCH, _WORDS_AT_ONCE = 2_000, 5_000
_VOWELS = "aeiouyæøœəɛɔıаеиоуыэюяієαεηιουω"
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")
# One sound that is written in two ways.
_SOUND_ALIKE = "ck cs cz sz kq cq ij iy jy eä vw bv fv dt gj mn sß sç sx fp".split()
# Letters that "ti" sounds like.
_HISSED = [ord(letter) for letter in "cst"]
# Before these, a c or an s adds no sound.
_AFTER_A_SILENT = [ord(letter) for letter in "ckq"]

# Accents written out, old spellings, and what scanners misread.
_RESPELLINGS = [
    pair.split(">")
    for kind in (
        "ae>ä oe>ö ue>ü aa>å ä>ae ö>oe",
        "ß>ss ss>ß ph>f f>ph ks>x x>ks g>ch ch>k k>ch k>qu qu>k",
        "rn>m m>rn ri>n n>ri rı>n n>rı cl>d ii>u ii>n li>h vv>w lc>k",
    )
    for pair in kind.split()
]
_OLD_FIRST = np.array([ord(old[0]) for old, _ in _RESPELLINGS])
_OLD_SECOND = np.array([ord(old[1:] or "\0") for old, _ in _RESPELLINGS], np.uint64)
_NEW = Packed.of([new for _, new in _RESPELLINGS])
# A swap's number says how far apart its letters are.
_TWO, _SWAP, _LEAP, _RESPELT = -1, 1, 2, 3


class Edits(NamedTuple):
    """A row for each edit. `old` and `new` are letters, or 0 for none."""

    word: Ints
    # A place of the packed words.
    at: Ints
    old: Hashes
    new: Hashes
    # 0 for a change of one letter, `_TWO`, `_SWAP`, `_LEAP`, or from `_RESPELT` on a place in `_RESPELLINGS`.
    sort: Ints
    meant: Hashes

    def places(self, words: Packed) -> Ints:
        """Each within its word."""
        return self.at - words.starts[self.word]

    def only(self, rows: Ints | Bools) -> "Edits":
        return Edits._make(column[rows] for column in self)


def far_edits(words: Packed, numbers: Ints, others: list[str]) -> Edits:
    """From the numbered words to others that are more than one edit away."""
    at = words.starts[numbers] + cpdist(words.chosen(numbers), others, scorer=Prefix.similarity)
    zeros = np.zeros(len(numbers), np.uint64)
    return Edits(numbers, at, zeros, zeros, np.full(len(numbers), _TWO), hash_words(others))


def edits_to_known(words: Packed, alphabet: Hashes, table: Table) -> Edits:
    """One edit for each word and each other word of the table that it leads to."""

    def from_word(first: int) -> Edits:
        start, end = words.starts[first], words.ends[first : first + _WORDS_AT_ONCE][-1] + 1
        edits = _edits_of(Packed(words.text[start:end]), alphabet, table)
        return edits._replace(word=edits.word + first, at=edits.at + start)

    if len(words) <= _WORDS_AT_ONCE:
        return _edits_of(words, alphabet, table)
    parts = workers.each(from_word, range(0, len(words), _WORDS_AT_ONCE))
    return Edits._make(map(np.concatenate, zip(*parts, strict=True)))


def _edits_of(words: Packed, alphabet: Hashes, table: Table) -> Edits:
    letters, power = words.letters, POWERS[words.place]
    heads, whole = words.heads, words.spread(words.hashes)
    following, zeros, is_letter = np.roll(letters, -1), np.zeros_like(letters), letters != 0
    blanks, gaps = whole - letters * power, heads + (whole - heads) * POWERS[0]
    swapped = whole + (following - letters) * (power - power * POWERS[0])
    third = np.roll(letters, -2) * (following != 0)
    leapt = whole + (third - letters) * (power - power * POWERS[1])
    parts: list[tuple[Ints, Hashes, Hashes, Ints, Hashes]] = []
    at: Ints
    for hashes, old, new, is_tried, sort in (
        (swapped, letters, following, is_letter & (following != 0), _SWAP),
        (leapt, letters, third, is_letter & (third != 0), _LEAP),
        (heads + (blanks - heads) * INVERSE, letters, zeros, is_letter, 0),
        # A letter is doubled whatever the alphabet.
        (gaps + letters * power, zeros, letters, is_letter, 0),
    ):
        at = np.flatnonzero(is_tried)
        at = at[table.find(hashes[at])[0]]
        parts.append((at, old[at], new[at], np.full(len(at), sort), hashes[at]))
    for bases, old, places in (
        (gaps, zeros, np.arange(len(letters))),
        (blanks, letters, np.flatnonzero(is_letter)),
    ):
        for at, new, meant in _fillings(bases, power, alphabet, places, table):
            parts.append((at, old[at], new, np.zeros(len(at), int), meant))
    parts.append(_respellings(words, table))
    at, *others = map(np.concatenate, zip(*parts, strict=True))
    edits = Edits(words.ends.searchsorted(at), at, *others)
    edits = edits.only(np.lexsort((edits.at, edits.meant, edits.word)))
    is_first = np.ones(len(at), bool)
    is_first[1:] = (edits.word[1:] != edits.word[:-1]) | (edits.meant[1:] != edits.meant[:-1])
    return edits.only(is_first & (edits.meant != words.hashes[edits.word]))


def _respellings(words: Packed, table: Table) -> tuple[Ints, Hashes, Hashes, Ints, Hashes]:
    letters, heads, tails, following = words.letters, words.heads, words.tails, np.roll(words.letters, -1)
    at = np.flatnonzero(np.isin(letters.view(np.int64), _OLD_FIRST, kind="table"))
    is_there = (_OLD_FIRST[:, None] == letters[at].view(np.int64)) & (
        (_OLD_SECOND[:, None] == following[at]) | (_OLD_SECOND == 0)[:, None]
    )
    sort, rows = is_there.nonzero()
    at = at[rows]
    rest = _NEW.hashes[sort] + tails[at + 1 + (_OLD_SECOND[sort] != 0)] * POWERS[_NEW.lengths[sort] - 1]
    meant = heads[at] + rest * POWERS[words.place[at]] * INVERSE
    found = table.find(meant)[0]
    at = at[found]
    return at, letters[at], letters[at], sort[found] + _RESPELT, meant[found]


def _fillings(
    bases: Hashes, power: Hashes, alphabet: Hashes, places: Ints, table: Table
) -> Iterator[tuple[Ints, Hashes, Hashes]]:
    """Tries each letter at each place. Gives the places, letters and hashes that make words."""
    for first in range(0, len(places) if len(alphabet) else 0, _BATCH):
        at = places[first : first + _BATCH]
        tried = alphabet[:, None] * power[at]
        tried += bases[at]
        letter, place = np.divmod(table.find(tried)[0], len(at))
        yield at[place], alphabet[letter], tried[letter, place]


def spelt_out(words: Packed, edits: Edits) -> list[str]:
    """The word that each edit leads to."""
    meant = []
    columns = (edits.word, edits.places(words), edits.old, edits.new, edits.sort)
    for word, at, old, new, sort in zip(*(column.tolist() for column in columns), strict=True):
        text, gone, come = words.words[word], chr(old).strip("\0"), chr(new).strip("\0")
        if sort >= _RESPELT:
            gone, come = _RESPELLINGS[sort - _RESPELT]
        elif sort:
            gone = text[at : at + sort + 1]
            come = gone[::-1]
        meant.append(text[:at] + come + text[at + len(gone) :])
    return meant


def kinds_of(words: Packed, edits: Edits) -> dict[str, Bools]:
    """What sort of slip each edit would undo, and where in the word."""
    pairs, labels = np.unique(edits.old << np.uint64(32) | edits.new, return_inverse=True)
    described = [_kind(*map(chr, divmod(pair, 1 << 32))) for pair in pairs.tolist()]
    kind = np.array([_KINDS.index(each) for each in described], int)[labels]
    letters, changed = words.letters, edits.old | edits.new
    is_gap = (edits.old == 0) | (edits.new == 0)
    # Of equal edits the first is kept, so the twin of a letter comes after it.
    twin = letters[np.minimum(edits.at + (edits.old != 0), len(letters) - 1)]
    kind[is_gap & (twin == changed)] = _KINDS.index("doubling")
    is_hissed = np.isin(edits.old, _HISSED) & np.isin(edits.new, _HISSED) & (twin == ord("i"))
    kind[is_hissed] = _KINDS.index("sound")
    kind[edits.sort == _SWAP] = _KINDS.index("swap")
    kind[edits.sort == _LEAP] = _KINDS.index("leap")
    kind[edits.sort >= _RESPELT] = _KINDS.index("respelt")
    kind[edits.sort == _TWO] = _KINDS.index("two")
    after = (
        words.ends[edits.word]
        - edits.at
        - (edits.old != 0)
        - np.isin(edits.sort, (_SWAP, _LEAP)) * edits.sort
    )
    flags = {name: kind == number for number, name in enumerate(_KINDS) if name}
    flags |= {"first": edits.places(words) == 0, "last": after == 0, "late": after == 1}
    # It would make another form of the word, such as its plural.
    flags["ending"] = flags["last"] & flags["dropped"] & (edits.new == ord("s"))
    flags["silent"] = is_gap & ((changed == ord("h")) | (flags["last"] & (changed == ord("e"))))
    flags["silent"] |= flags["dropped"] & np.isin(changed, _HISSED[:2]) & np.isin(twin, _AFTER_A_SILENT)
    vowels = [*map(ord, _VOWELS)]
    flags["unstressed"] = is_gap & np.isin(changed, vowels) & ~flags["doubling"]
    # "Swet" is as likely "sweat" as "sweet".
    flags["vowel_pair"] = flags["unstressed"] & flags["dropped"] & np.isin(letters[edits.at - 1], vowels)
    # A conversion that knew no such letter has left it out.
    flags["lost"] = flags["dropped"] & (edits.new > 127) & (letters[words.starts[edits.word]] < 128)
    return flags


_KINDS = ["", *"two swap leap respelt doubling dropped added accent accented vowel sound key".split()]


@cache
def _kind(old: str, new: str) -> str:
    if "\0" in (old, new):
        if unicodedata.category(max(old, new))[0] == "M":
            return "accent" if old == "\0" else "accented"
        return "dropped" if old == "\0" else "added"
    plain_old, plain_new = base_of(old), base_of(new)
    if plain_old == plain_new:
        # An accent where the word has none is often meant: a stress mark, or a loanword's own spelling.
        return "accented" if plain_new == new else "accent"
    if old + new in _SOUND_ALIKE or new + old in _SOUND_ALIKE:
        return "sound"
    if plain_old in _VOWELS and plain_new in _VOWELS:
        return "vowel"
    return "key" if any(old + new in row or new + old in row for row in _KEYBOARD) else ""
