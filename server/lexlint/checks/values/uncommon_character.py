"""A character that its field hardly ever has (Bloodgood and Strauss 2016).

    “a small fern#check”

How much that says depends on the character. A control code or a replacement character is nearly
always a mistake, and a marker such as `#` often. Other signs and digits count in the middle of a word.
A letter counts if it is all but the only stray in a well-used alphabet, and a digit if its field has few.
The letters of a script such as Devanagari are all at home in a field of that script, those of the IPA and
its marks in a pronunciation, and any sign in a transliteration such as Beta Code.

Marks of writing direction and joiners are reported however many there are, where they do nothing, and so is
an accent typed twice. In Arabic or Hebrew text a mark of direction is asked about. If a `WritingSystems`
folder stands beside a LIFT file, the letters of forms and examples are held to its valid characters and to
a simple sort order. Also reported:

    TRAITS

Fix: an invisible character is removed, and a ligature is spelt out. The rest needs an editor.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from lexlint.checks.values.unlisted_letters import UnlistedLetters
from lexlint.checks.values.unseen_characters import Invisible
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.folding import base_of
from lexlint.facts.letters import is_word_character, script_of, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.kinds.spots import Spot, values_in
from lexlint.kinds.traits import page_with_traits, traits_of
from lexlint.scoring import Evidence
from lexlint.wording import character, excerpt, how_often

# Keys that editors use for notes to themselves, and that converters leave behind.
_MARKERS = "#@|_^\\¬¦`¤"
# What any field may have now and then, and what joins words in one script or another.
_EVERYDAY = "\0\t\n\r -'’ʼ.…?!()/\ufffc\u05be\u037e\u0387·・‐\u200c\u200d\u200e\u200f"
_CHINESE_MARKS = "，。、；：！？（）《》‘“”"
# A sign, here NUL, beside a number or a lone letter.
_FORMULA = re.compile(r"(?:\d|\b\w)\0|\0(?:-?\d|\w\b)")
_WORDS = {
    "damage": "an invisible or damaged character",
    "ligature": "a printer's ligature",
    "marker": "a marker",
    "sign": "a stray sign",
    "digit": "a stray digit",
    "letter": "a stray letter",
    "mark": "a stray accent or special space",
}
# Each of these has the letters of many alphabets. In any other script, a rare letter is still at home.
_SHARED_SCRIPTS = ("", "Latin", "Cyrillic", "Greek", "Arabic")
# Fewer letters do not show a field's whole alphabet.
_WELL_USED = 1_000
_FOREIGN_TO = {
    Notation.IPA: {"damage", "marker", "digit", "sign"},
    Notation.TRANSLITERATION: {"damage"},
    Notation.CODE: {"damage"},
    Notation.BOOKKEEPING: set(),
}


@cache
def _sort(char: str) -> str:
    category = unicodedata.category(char)
    # Among Chinese characters a numeral is a word like any other.
    if char in _EVERYDAY or (category[0] == "N" and unicodedata.east_asian_width(char) in ("W", "F")):
        return ""
    if category in ("Cc", "Co", "Cn") or char in "\ufffd\ufeff\u200b\u00ad":
        return "damage"
    if "ﬀ" <= char <= "ﬆ":
        return "ligature"
    if char in _MARKERS:
        return "marker"
    return {"P": "sign", "S": "sign", "N": "digit", "L": "letter"}.get(category[0], "mark")


class _Alphabet:
    """The characters of a field, or of several."""

    def __init__(self, profiles: list[FieldProfile]) -> None:
        # Capitals and accents are rare in themselves, so letters are also counted without them.
        self.characters, self.plain, self.sorts = Counter[str](), Counter[str](), Counter[str]()
        for profile in profiles:
            self.characters.update(profile.characters)
        for char, count in self.characters.items():
            self.plain[base_of(char)] += count
            self.sorts[_sort(char)] += count
        # By Good and Turing, the rare characters of a sort tell how likely another new one is.
        self.strays = Counter(_sort(char) for char, count in self.characters.items() if count <= 3)


class _Characters(Rule):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._alphabets: dict[str, _Alphabet] = {}
        self._weighed: dict[Field, dict[str, Evidence | None]] = defaultdict(dict)

    @cached_property
    def _whole(self) -> _Alphabet:
        return _Alphabet(list(self.context.model.fields.values()))

    @cached_property
    def _headwords(self) -> _Alphabet:
        return _Alphabet([each for each in self.context.model.fields.values() if each.purpose == "headword"])

    def _weigh(self, field: Field, profile: FieldProfile, char: str) -> Evidence | None:
        """With the best case for a mistake: that the character stands inside a word."""
        sort, count, notation = _sort(char), profile.characters.get(char, 1), self.context.notation(field)
        if sort not in _FOREIGN_TO.get(notation, _WORDS) or (
            notation is Notation.IPA and not char.isascii() and sort == "sign"
        ):
            return None
        if profile.script == "Han" and char in _CHINESE_MARKS:
            return None
        # A letter that keeps coming back is part of the alphabet.
        if sort != "damage" and count > (3 if sort == "letter" else profile.count / 100):
            return None
        if sort == "letter" and field.purpose in ("form", "example") and self._headwords.characters[char] > 3:
            return None
        if field.key not in self._alphabets:
            self._alphabets[field.key] = _Alphabet([profile])
        own, whole = self._alphabets[field.key], self._whole
        if sort == "digit" and own.sorts[sort] > max(profile.count / 100, 3):
            return None
        is_alphabet_known = profile.script in _SHARED_SCRIPTS and own.sorts["letter"] >= _WELL_USED
        if sort == "letter" and script_of(char) == profile.script and not is_alphabet_known:
            return None
        evidence = Evidence(
            f"character/{sort}",
            rarity=rarity(max(profile.count - 1, 0), count, 7),
            elsewhere=math.log(max(whole.characters[char], 1)),
            strays=math.log(max(own.strays[sort], 1)),
            note=field.purpose in ("note", "etymology", "source", "name"),
            prose=self.context.model.prose_share,
            in_word=1,
        )
        if sort == "letter":
            is_foreign = script_of(char) not in ("", profile.script)
            return evidence.plus(
                kin=math.log(max(own.plain[base_of(char)], 1)), ascii=char.isascii(), foreign=is_foreign
            )
        return evidence.plus(
            kin=math.log(max(own.sorts[sort] - count, 1)),
            own_markup=whole.characters[char] > max(20, self.context.model.counts.entries / 20),
            private=unicodedata.category(char) == "Co",
        )

    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block):
            column, field = letters.column, letters.column.field
            profile, weighed = self.context.model.fields.get(field.key), self._weighed[field]
            if profile is None or profile.values:
                continue
            for char in set(letters.symbols) - weighed.keys():
                weighed[char] = self._weigh(field, profile, char)
            odd = {char: each for char in letters.symbols if (each := weighed[char]) and self.is_wanted(each)}
            for value in values_in(block, column, letters.rows_with(odd.__contains__)) if odd else ():
                text = value.text
                places = sorted(map(text.index, odd.keys() & set(text)))
                places = [at for at in places if not (_is_garbled(text, at) or _is_hashtag(text, at, field))]
                found = {at: _in_place(odd[text[at]], text, at) for at in places}
                at = max(found, key=lambda at: found[at].score, default=-1)
                if found and self.is_wanted(found[at]):
                    pattern = f"{_WORDS[_sort(text[at])]} in {field.key}"
                    variant = f"U+{ord(text[at]):04X} in {field.key}"
                    yield value.finding(_spot(text, at, field, profile), found[at], pattern, variant)


def _is_garbled(value: str, at: int) -> bool:
    """A byte of a letter, or an escape. `leftover-markup` mends those."""
    is_byte = "\x80" <= value[at] <= "\xbf" and at > 0 and value[at - 1] in "ÂÃÄÅÎÏÐÑâ€"
    return is_byte or value.startswith('\\"', at)


def _is_hashtag(value: str, at: int, field: Field) -> bool:
    """Or a user's name, as one stands in a quoted sentence."""
    is_quoted = field.purpose in ("example", "example-translation")
    return is_quoted and bool(re.match(r" [#@]\w{3}.*[.!?]\Z", value[at - 1 :]))


def _in_place(evidence: Evidence, value: str, at: int) -> Evidence:
    before, after = value[max(at - 2, 0) : at], value[at + 1 : at + 3]
    sides = [bool(side) and all(map(is_word_character, side)) for side in (before, after)]
    if _sort(value[at]) == "letter":
        return evidence.plus(
            in_word=any(sides), name=value[:at].rpartition(" ")[2][:1].isupper() or value[at].isupper()
        )
    is_joining = value[at] in "&<>+=:,;[]–—~*" or unicodedata.category(value[at]) == "Pd"
    return evidence.plus(
        in_word=all(sides) and not is_joining and after == after.lower(),
        in_formula=bool(_FORMULA.search(f"{before}\0{after}")) or "=" in value,
        # The sign itself may be what is spoken of.
        alone=before[-1:] + after[:1] in ("()", "[]", '""', "“”")
        or not (before[-1:] + value[at + 1 :]).strip(),
    )


def _spot(value: str, at: int, field: Field, profile: FieldProfile) -> Spot:
    char, shown = value[at], excerpt(value, at, at + 1)
    times = how_often(profile.characters.get(char, 1))
    reason = f"{shown} holds {character(char)}, found {times} in the {profile.count:,} values of {field}."
    is_invisible = unicodedata.category(char) in ("Cc", "Cf") and _sort(char) == "damage"
    # The upper controls are mostly letters in another encoding.
    if is_invisible and not "\x80" <= char <= "\x9f":
        return Spot(at, at + 1, reason, "", "Remove it")
    if _sort(char) == "ligature":
        return Spot(at, at + 1, reason, unicodedata.normalize("NFKC", char), is_sure=True)
    return Spot(at, at + 1, f"{reason} Replace or remove it if it is a slip.")


_NAME = "uncommon-character"
_RULES = _Characters, Invisible, UnlistedLetters, *traits_of(_NAME)
CHECK = Check(_NAME, "text", page_with_traits(_NAME, __doc__), _RULES)
