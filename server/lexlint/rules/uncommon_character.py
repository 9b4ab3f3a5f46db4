"""A character that its field hardly ever has (Bloodgood and Strauss 2016).

    <quote>to bind#done already</quote>

How much that says depends on the character. A control code or a replacement character is nearly
always a mistake, and a marker such as `#` often. Other signs count in a field that has next to no
punctuation, or in the middle of a word, as digits do. A letter counts if it is all but the only
stray in a well-used alphabet; other rare letters are listed only with `--top`.

Fix: an invisible control code is removed. The rest needs an editor.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.fields import FieldProfile
from lexlint.facts.letters import texts_of
from lexlint.facts.model import Model
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import score_by_rate
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import character, how_often, quoted

# Keys that editors use for notes to themselves, and that converters leave behind.
_MARKERS = "#@|_^\\¬¦"
_JOINERS = "/&<>+=:,;[]–—"
# What any field may have now and then.
_EVERYDAY = "-'’.…?!()/\ufffc"


@cache
def _sort(char: str) -> str:
    category = unicodedata.category(char)
    if char in "\0\t\n\r " or char in _EVERYDAY:
        return ""
    if category in ("Cc", "Co", "Cn") or char in "\ufffd\ufeff\u200b\u00ad":
        return "damage"
    if char in _MARKERS:
        return "marker"
    return {"P": "sign", "S": "sign", "N": "digit", "L": "letter"}.get(category[0], "other")


@cache
def _plain(char: str) -> str:
    """Capitals and accents are rare in themselves."""
    return unicodedata.normalize("NFD", char.lower())[0]


def _letters_of(model: Model, language: str) -> Counter[str]:
    letters = Counter[str]()
    for profile in model.fields.values():
        for char, count in profile.characters.items() if profile.language == language else ():
            letters[_plain(char)] += count * (_sort(char) == "letter")
    return letters


def _own_markup(model: Model) -> set[str]:
    """The markers that the dictionary as a whole uses too often for them to be strays."""
    counts = {char: sum(each.characters.get(char, 0) for each in model.fields.values()) for char in _MARKERS}
    return {char for char, count in counts.items() if count > max(10, model.counts.entries / 100)}


class _Alphabet:
    """How odd each character is in a field."""

    def __init__(self, profile: FieldProfile, letters: Counter[str], own_markup: set[str]) -> None:
        self._profile = profile
        self._signs = sum(count for char, count in profile.characters.items() if _sort(char) == "sign")
        self._letters, self._own_markup = letters, own_markup
        strays = sum(0 < count <= 3 for count in self._letters.values())
        self._is_closed = strays <= 2 and self._letters.total() >= 1000

    def score(self, char: str, is_in_word: bool = True) -> float:
        count, total, sort = self._profile.characters.get(char, 0), self._profile.count, _sort(char)
        if char in self._own_markup:
            return -math.inf
        if sort in ("damage", "marker"):
            return score_by_rate(count, total, *((0.05, 6.0) if sort == "damage" else (0.004, 4.0)))
        if not sort or count > max(2, total / 500):
            return -math.inf
        weak = min(math.log((total + 1) / max(count, 1)) / 2 - 1, THRESHOLD - 1)
        if sort == "letter":
            is_stray = self._is_closed and self._letters[_plain(char)] <= 1
            return score_by_rate(1, total, 0.004, 1.0) if is_stray else weak
        if is_in_word and sort != "other" and char not in _JOINERS:
            return max(score_by_rate(count, total, 0.004, 3.0), weak)
        is_in_sentence = char == "," and self._profile.characters.get(" ", 0) > total
        is_alone = sort == "sign" and count <= 2 and not is_in_sentence
        return max(score_by_rate(self._signs - count + 1, total, 0.004, 3.0), weak) if is_alone else weak


def find(block: Block, context: Context) -> Iterator[Finding]:
    own_markup = context.remember(_own_markup, partial(_own_markup, context.model))
    for letters in texts_of(block):
        column, key = letters.column, letters.column.field.key
        profile = context.model.fields.get(key)
        if profile is None or profile.values:
            continue
        known = context.remember(
            (_letters_of, profile.language), partial(_letters_of, context.model, profile.language)
        )
        alphabet = context.remember((_Alphabet, key), partial(_Alphabet, profile, known, own_markup))
        odd = {char for char in letters.symbols if alphabet.score(char) >= (context.floor - 0.7)}
        for row in letters.rows_with(odd.__contains__).tolist() if odd else ():
            value = column.value(row)
            places = sorted(map(value.index, odd.intersection(value)))
            scores = [
                alphabet.score(
                    value[at], at > 0 and value[at - 1 : at + 2 : 2].isalpha() and at + 1 < len(value)
                )
                for at in places
            ]
            at = places[scores.index(max(scores))]
            char = value[at]
            times = how_often(profile.characters.get(char, 1))
            reason = (
                f"{quoted(value)} holds {character(char)}, found {times} "
                f"in the {profile.count:,} values of {column.field}."
            )
            is_junk = (
                _sort(char) == "damage"
                and unicodedata.category(char) in ("Cc", "Cf")
                and not "\x80" <= char <= "\x9f"
            )
            spot = Spot(at, at + 1, reason, "" if is_junk else None, "Remove it")
            yield finding_at(block, column, row, spot, max(scores), f"U+{ord(char):04X} in {key}", context)
