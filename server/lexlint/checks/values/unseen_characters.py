"""Characters that no reader can see or tell apart, and that a search does not match."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.headwords import is_form
from lexlint.facts.letters import NO_ROWS, letters_of, script_of, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding, Harm
from lexlint.kinds.conventions import Case, Cases, FieldHabit, Residue, cases_of
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import Spot, values_in
from lexlint.scoring import Evidence
from lexlint.wording import character, excerpt, how_often, quoted

_DIRECTIONS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_JOINERS = "\u200c\u200d\u2060"
# An accent or a vowel sign that is typed twice is mostly drawn once.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0901-\u0903\u093c\u093e-\u094d"
_INVISIBLE = re.compile(f"[{_DIRECTIONS}]+|[{_JOINERS}]+|(?<=([{_MARKS}]))\\1+")
_FORMS = ("headword", "form", "pronunciation")
# Characters of which a field means only one, each group with the places where that holds.
_BETWEEN_LETTERS = r"(?<=[^\W\d_]){}(?=[^\W\d_])"
_HYPHENS = "-‐‑"
# A meaning may quote a word in which ʼ is a letter.
_APOSTROPHES, _QUOTED_APOSTROPHES = "'’ʼꞌ`´", "'’`´"
_LETTERS = dict.fromkeys(["əǝә", "ɛε", "ɔͻↄ", "ŋη", "ɩι", "şș", "ţț", "يی", "كک"], "{}")
_IN_FORMS = {"⸗=": r"(?<=\w){}", "-–": "{}"}
# The first of each is the sign of the IPA. Before a vowel, ʋ is a consonant.
_IN_IPA = {"ʊʋ": "{}(?![aeiouyæɑɒɔəɛɪʊʌøœɐɨ])"} | dict.fromkeys(
    ["ɡg", "ɟɉ", "ː:", "ˈ'", "ɪı", "θɵ", "ɑα", "ɣγ", "βß", "ʃ∫"], "{}"
)
# They stand in for another character, and so are never asked for, however common.
_MAKESHIFTS = "=–‑`´εη"
# Each of these is a sound or a sign in its own right too.
_ALSO_MEANT = "ɵθʊʋ–=يی"


def _purpose_of(text: str, start: int, end: int) -> str:
    """What an invisible character may be doing there."""
    if text[start] not in _DIRECTIONS + _JOINERS:
        return "doubling a mark"
    if text[start] in _DIRECTIONS:
        is_mixed = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text if char.isalpha())
        return "direction" if is_mixed else "nothing"
    # Many scripts need joiners, and so do emoji. Between Latin letters one may forbid a ligature.
    sides = text[start - 1 : start] + text[end : end + 1]
    if not all(char.isascii() or script_of(char) in ("Latin", "Greek", "Cyrillic") for char in sides):
        return ""
    return "joining" if len(sides) == 2 and sides.isalpha() else "nothing"


class Invisible(Residue):
    key = "uncommon-character/invisible"

    def reads(self, field: Field) -> bool:
        is_text = field.role in (Role.TEXT, Role.PROSE)
        return is_text and self.context.notation(field) is not Notation.BOOKKEEPING

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        letters = letters_of(block, column)
        marks = letters.positions(lambda char: unicodedata.category(char)[0] == "M")
        doubled = letters.rows_at(marks[letters.ids[marks] == letters.ids[marks + 1]])
        rows = np.union1d(letters.rows_with((_DIRECTIONS + _JOINERS).__contains__), doubled)
        yield from cases_of(
            (purpose, row, found.span())
            for row, text in zip(rows.tolist(), column.values_at(rows), strict=True)
            for found in _INVISIBLE.finditer(text)
            if (purpose := _purpose_of(text, *found.span()))
        )

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence(
            f"invisible/{habit.outcome}",
            running_text=habit.field.role is Role.PROSE,
            headword=habit.field.purpose in _FORMS,
        ).or_ask("places hold an invisible character, which a search does not match")

    def word(self, case: Case) -> Finding:
        (start, end), text = case.detail, case.text
        shown = quoted(_INVISIBLE.sub("", text))
        reason = f"{shown} holds {character(text[start])}, which a search does not match."
        if case.habit.outcome == "doubling a mark":
            reason = f"{shown} has {character(text[start])} twice in a row."
        spot = Spot(start, end, reason, "", "Remove it", is_sure=True)
        use = "with no use" if case.habit.outcome == "nothing" else f"for {case.habit.outcome}"
        return case.report(spot, f"an invisible character {use}")


class RivalCharacters(Rule):
    def _is_form(self, field: Field) -> bool:
        return field.purpose == "pronunciation" or is_form(self.dialect, field)

    def _writing(self, field: Field) -> Hashable:
        """The same for all the fields that are written alike."""
        is_shared = field.language or self._is_form(field)
        return (field.language, self.context.notation(field)) if is_shared else field

    def _groups(self, field: Field) -> dict[str, str]:
        notation, is_word = self.context.notation(field), self._is_form(field)
        if notation is Notation.IPA:
            return _IN_IPA | _LETTERS
        if notation is not Notation.WORDS or not (field.purpose or is_word):
            return {}
        apostrophes = _APOSTROPHES if is_word or field.purpose == "example" else _QUOTED_APOSTROPHES
        return (
            {apostrophes: _BETWEEN_LETTERS}
            | {_HYPHENS: _BETWEEN_LETTERS}
            | (_IN_FORMS if is_word else {})
            | (_LETTERS if is_word or field.language else {})
        )

    @cached_property
    def _rivals(self) -> dict[Field, list[tuple[str, str, str, Counter[str]]]]:
        """For each field, the characters that it seldom has, each with its usual twin and its places."""
        rivals = defaultdict[Field, list[tuple[str, str, str, Counter[str]]]](list)
        written = defaultdict[Hashable, Counter[str]](Counter)
        for field in self.context.fields.values():
            written[self._writing(field)].update(self.profile(field).characters)
        for field in self.context.fields.values():
            counts = written[self._writing(field)]
            for group, places in self._groups(field).items():
                usual = max(group, key=counts.__getitem__)
                is_right = usual == group[0] if group in _IN_IPA else usual not in _MAKESHIFTS
                if counts[usual] >= 10 and is_right:
                    rivals[field] += [(char, usual, places, counts) for char in group if char != usual]
        return rivals

    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block, (Role.TEXT,)):
            field = letters.column.field
            kind = "forms" if self._is_form(field) else field.plural
            for char, usual, places, counts in self._rivals.get(field, ()):
                if char not in letters.symbols:
                    continue
                evidence = Evidence(
                    "rival-character",
                    ratio=rarity(counts[usual], counts[char], 2 if char in _ALSO_MEANT else 4),
                    also_meant=char in _ALSO_MEANT,
                )
                if char not in _HYPHENS:  # Editors seldom mind which of them a word has.
                    asked = f"places have {character(char)} where most have its look-alike {character(usual)}"
                    evidence = evidence.or_ask(asked)
                pattern = f"U+{ord(char):04X} for U+{ord(usual):04X} in {field.language or kind}"
                rows = letters.rows_with(char.__eq__) if self.is_wanted(evidence) else NO_ROWS
                for value in values_in(block, letters.column, rows):
                    for found in re.finditer(places.format(re.escape(char)), value.text):
                        reason = (
                            f"{excerpt(value.text, *found.span())} has {character(char)}, which is used "
                            f"{how_often(max(counts[char], 1))}. Its look-alike {character(usual)} "
                            f"is used {counts[usual]:,} times, and a search for one misses the other."
                        )
                        spot = Spot(*found.span(), reason, usual, is_sure=True)
                        finding = value.finding(spot, evidence, pattern)
                        finding.harm = Harm.ORDINARY if self._is_form(field) else Harm.COSMETIC
                        yield finding
