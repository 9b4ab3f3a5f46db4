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

from lexlint.arrays import distinct
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.letters import texts_of
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.kinds.traits import Suspects, TraitRule, page_with_traits, traits_of
from lexlint.wording import quoted

_NAME = "leftover-markup"
_ENTITY = r"&(?:#\d{2,7}|#x[0-9A-Fa-f]{2,6}|[a-zA-Z]{2,8});"
# A word, and what follows a space that may once have been the second byte of its last letter.
_WORD = re.compile(r"(?:[^ \n\t]|(?<=[ÃÂ]) )+")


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


def _bytes_for(char: str) -> tuple[bytes, bytes]:
    """In the Western code page, and in other common ones."""
    western = char.encode("cp1252", "ignore") or char.encode("latin-1", "ignore")
    return western, b"".join(
        char.encode(page, "ignore") for page in ("cp1250", "cp1251", "mac-roman", "cp437")
    )


@cache
def _is_first_byte(char: str) -> bool:
    """Whether some code page has the character for the first byte of a letter in UTF-8."""
    western, others = _bytes_for(char)
    return b"\xc2" <= western <= b"\xf0" or any(byte in b"\xc3\xc4\xc5\xd0\xd1" for byte in others)


@cache
def _is_later_byte(char: str) -> bool:
    return any(0x80 <= byte < 0xC0 for byte in b"".join(_bytes_for(char)))


def _is_control(char: str) -> bool:
    return "\x80" <= char <= "\x9f"


class _Garbled(TraitRule):
    check, name, holds_in_any = _NAME, "a letter in the wrong encoding", True

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block):
            if not letters.column.data.isascii():
                places = letters.positions(_is_control)
                if len(firsts := letters.positions(_is_first_byte)):
                    is_later = letters.table(_is_later_byte)[letters.ids[firsts + 1]]
                    is_lone = letters.table("ÃÂ".__contains__)[letters.ids[firsts]]
                    places = np.concatenate([firsts[is_later | is_lone], places])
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
