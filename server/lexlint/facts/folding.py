"""Text without what a comparison should ignore. `folded` keeps accents and digits, and `plain` does not."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

import numpy as np

from lexlint.arrays import Ints, runs
from lexlint.facts.letters import CharacterTable, Letters

_NO_LETTERS = bytes(code for code in range(1, 128) if not chr(code).isalpha())
# What follows a comma, a Japanese dot or a number such as `_1.` is an ending, a reading or a sense number.
# A pattern that begins with one set of characters is searched for several times faster.
_AFTERWORD = re.compile("[,・_¹²³⁰-⁹₀-₉·‧’‘ˈˌ–—‐†…\u00a0\u00ad](?:(?:(?<=[,・])|(?<=_)[0-9]+[.])[^\0]*)?")
_MARKS, _DOUBLED = re.compile("[\u0300-\u036f\u02b9-\u02bf\ua78c]"), re.compile(r"(.)\1+")
_JOINING = re.compile(r"[\s._\-,;:]+")
_AT_ONCE = 200
_SOME_VALUES = re.compile(rf"(?s).{{1,{_AT_ONCE}}}[^\0]*")


def composed(text: str) -> str:
    """With one encoding for each accented letter."""
    if len(text) <= _AT_ONCE:
        return unicodedata.normalize("NFC", text)
    # One loose accent makes a whole text ten times slower, so values that end in NUL go a few at a time.
    return "".join([unicodedata.normalize("NFC", part) for part in _SOME_VALUES.findall(text)])


def folded(text: str) -> str:
    """Without case, spaces, accents' encoding, and the punctuation that only joins or abbreviates."""
    return _JOINING.sub("", unicodedata.normalize("NFKC", text).casefold())


def looked_up_values(data: bytes) -> bytes:
    """Words that each end in NUL, as a reader looks them up: with accents, but no numbers or punctuation."""
    return _AFTERWORD.sub("", composed(data.decode()).casefold()).encode().translate(None, _NO_LETTERS)


def looked_up(word: str) -> str:
    return looked_up_values(word.encode()).decode()


def skeleton(word: str) -> str:
    """Without accents, glottal marks and doubled letters, which spellers of one word most often differ in."""
    return _DOUBLED.sub(r"\1", _MARKS.sub("", unicodedata.normalize("NFD", looked_up(word))))


@cache
def base_of(char: str) -> str:
    """The first part of any character, in lower case: the e of É, and the first sound of a syllable."""
    return unicodedata.normalize("NFD", char.lower())[0]


@cache
def plain_letter(char: str) -> str:
    """In lower case and without accents; nothing for what is no letter. A vowel sign is a letter."""
    category = unicodedata.category(char)
    if category[0] not in "LM" or category == "Lm" or unicodedata.combining(char):
        return ""
    has_only_accents = all(map(unicodedata.combining, unicodedata.normalize("NFD", char)[1:]))
    return base_of(char).casefold()[0] if has_only_accents else char


def plain(text: str) -> str:
    return "".join(map(plain_letter, text))


_PLAIN = CharacterTable(lambda char: ord(plain_letter(char) or "\0"))


def plain_codes(letters: Letters, spelt: Mapping[str, str] | None = None) -> Ints:
    """The code points of a column's plain letters, with 0 after each value."""
    table = _PLAIN(letters)
    if spelt:
        table = np.array([ord(spelt.get(chr(code), chr(code))) for code in table.tolist()], np.uint32)
    is_kept = table > 0
    is_kept[0] = True
    codes: Ints = table.take(letters.ids[letters.spread(is_kept)])
    return codes


def plain_values(
    letters: Letters, spelt: Mapping[str, str] | None = None, rows: Ints | None = None
) -> list[str]:
    """Each value, or those in some rows, as its plain letters. `spelt` may put others for them."""
    codes = plain_codes(letters, spelt)
    if rows is not None:
        bounds = np.concatenate([[0], (codes == 0).nonzero()[0] + 1])
        codes = codes[runs(bounds[rows], bounds[rows + 1] - bounds[rows])]
    return codes.tobytes().decode("utf-32-le").split("\0")[:-1]
