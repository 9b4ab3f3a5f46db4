"""The text still holds markup of the format that it was converted from, or letters in the wrong encoding.

    TRAITS
    “fern &amp; reed”               (an entity)
    “a cafÃ© by the inlet”          (a letter in the wrong encoding)

Fix: an entity that was escaped twice, or a garbled letter, is written as its character. Markers and
tags need an editor.
"""

import html
import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from lexlint.arrays import Bools, Ints, distinct
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.letters import Letters, texts_of
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.kinds.traits import Suspects, TraitRule, page_with_traits, traits_of
from lexlint.wording import quoted

_NAME = "leftover-markup"
_ENTITY = r"&(?:#\d{2,7}|#x[0-9A-Fa-f]{2,6}|[a-zA-Z]{2,8});"
# A word, and what follows a space that may once have been the second byte of its last letter.
_WORD = re.compile(r"(?:[^ \n\t]|(?<=[ÃÂ]) )+")
_PAGES, _FIRST_BYTES = 5, b"\xc3\xc4\xc5\xd0\xd1"


class _Entities(TraitRule):
    check, name, holds_in_any = _NAME, "an entity", True

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block):
            if "&" in letters.symbols:
                yield Suspects(letters.column, letters.rows_matching(re.compile(_ENTITY.encode())))

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        for found in re.finditer(_ENTITY, value):
            reason = f"{quoted(found[0])} looks like an entity that has become text."
            # Half of a surrogate pair, or a number that is no character, would be lost.
            if len(meant := html.unescape(found[0])) == 1 and meant != "\ufffd":
                yield Spot(*found.span(), reason, meant, is_sure=True)
            else:
                yield Spot(*found.span(), f"{reason} Write the character that it stands for.")


@cache
def _bytes_for(char: str) -> bytes:
    """Its byte in the Western code page and in other common ones, or 0."""
    western = char.encode("cp1252", "ignore") or char.encode("latin-1", "ignore")
    others = (char.encode(page, "ignore") for page in ("cp1250", "cp1251", "mac-roman", "cp437"))
    return b"".join(each or b"\0" for each in (western, *others))


@cache
def _is_first_byte(char: str) -> bool:
    """Whether some code page has the character for the first byte of a letter in UTF-8."""
    western, *others = _bytes_for(char)
    return 0xC2 <= western <= 0xF0 or any(byte in _FIRST_BYTES for byte in others)


def _read_as_utf8(letters: Letters, firsts: Ints) -> Bools:
    """Whether one and the same code page makes a letter of the characters from each place on."""
    table = np.frombuffer(b"".join(map(_bytes_for, letters.symbols)), np.uint8).reshape(-1, _PAGES)
    first, second, third = (table[letters.ids.take(firsts + step, mode="clip")] for step in range(3))
    is_first = np.isin(first, [*_FIRST_BYTES])
    is_first[:, 0] = (first[:, 0] >= 0xC2) & (first[:, 0] <= 0xF0)
    # A third byte may have been lost, but has not become a plain letter.
    is_cut_short = (first >= 0xE0) & ((third >= 0xC0) | ((third | 32) - ord("a") < 26))
    are_letters: Bools = (is_first & (second >> 6 == 2) & ~is_cut_short).any(axis=1)
    return are_letters


def _is_control(char: str) -> bool:
    return "\x80" <= char <= "\x9f"


class _Garbled(TraitRule):
    check, name, holds_in_any = _NAME, "a letter in the wrong encoding", True

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block):
            if not letters.column.data.isascii():
                places = letters.positions(_is_control)
                if len(firsts := letters.positions(_is_first_byte)):
                    is_lone = letters.table("ÃÂ".__contains__)[letters.ids[firsts]]
                    places = np.concatenate([firsts[_read_as_utf8(letters, firsts) | is_lone], places])
                yield Suspects(letters.column, distinct(letters.rows_at(places)))

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        import ftfy

        for word in _WORD.finditer(value) if ftfy.badness.is_bad(value) else ():
            if (meant := ftfy.fix_encoding(word[0])) != word[0]:
                reason = f"{quoted(word[0])} looks like {quoted(meant)} read in the wrong encoding."
                is_whole = meant.isprintable() and not set(meant) & set("\ufffdÃÂ")
                # Capitals with accents are what garbled text looks like, and ordinary in a word of capitals.
                features = {"all_letters": float(word[0].isalpha())}
                yield Spot(*word.span(), reason, meant, is_sure=is_whole, features=features)


CHECK = Check(_NAME, "text", page_with_traits(_NAME, __doc__), (*traits_of(_NAME), _Entities, _Garbled))
