"""Values, and words in them, that stand for what has yet to be written."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import plain
from lexlint.facts.headwords import is_form
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding, Harm
from lexlint.kinds.conventions import CASES, Case, Cases, FieldHabit, Residue
from lexlint.kinds.counts import Counts
from lexlint.kinds.spots import Spot, values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

# Whole values, by how surely they mean nothing else. In small letters, "null" is a word too.
_VALUES = {
    "note": "TODO|ToDo|TO DO|TBD|tbd|TBA|FIXME|fixme|XXX|xxx|XXXX|xxxx|Lorem ipsum",
    "program": "NULL|NaN|#N/A|#NAME?|#REF!|#VALUE!|[object Object]|(null)|<null>|\\N",
    "word": "None|null|undefined|N/A|n/a|xx|XX|(none)|-|--|---",
    "query": "?|(?)",
}
_KINDS = {value: kind for kind, values in _VALUES.items() for value in values.split("|")}
_LONGEST = max(map(len, _KINDS))
_INSIDE = {"??": re.compile(r"\?{2,}"), "TODO": re.compile(r"\bTODO\b"), "FIXME": re.compile(r"\bFIXME\b")}
_SAMPLE, _FEWEST = 200, 5
_MEANINGS = ("translation", "definition", "example", "example-translation", "pronunciation")


def _outlines(values: list[str]) -> np.ndarray:
    """By a value's length and its first and last bytes, whether it may be one of these."""
    table = np.zeros((2, _LONGEST + 2, 256), bool)
    for value in values:
        table[0, len(value), ord(value[0])] = table[1, len(value), ord(value[-1])] = True
    return table


_OUTLINES = _outlines(list(_KINDS))


def _likely_rows(column: Column) -> Ints:
    data, lengths = np.frombuffer(column.data, np.uint8), np.minimum(np.diff(column.bounds) - 1, _LONGEST + 1)
    rows = _OUTLINES[0, lengths, data[column.bounds[:-1]]].nonzero()[0]
    likely: Ints = rows[_OUTLINES[1, lengths[rows], data[column.bounds[rows + 1] - 2]]]
    return likely


def _names_itself(value: str, field: Field) -> bool:
    """As `<def>definition</def>` does, and "Arabic" where Arabic text should be."""
    if value.lower() in (field.purpose, *map(name_of, field.path)):
        return True
    if not (field.language and value.isascii() and value.isalpha() and value.istitle() and len(value) > 4):
        return False
    import regex

    try:
        return not regex.match(rf"\p{{Script={value}}}", value)
    except regex.error:
        return False


class StandIns(Residue):
    """A habit's outcome is the placeholder. One that is only a part of its value has its kind as context."""

    key = "placeholder/stand-ins"

    def reads(self, field: Field) -> bool:
        is_read = field.role in (Role.TEXT, Role.PROSE) or field.purpose in ("part-of-speech", "grammar")
        return is_read and self.context.notation(field) is not Notation.BOOKKEEPING

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        is_whole = column.field.role is not Role.PROSE
        for value in values_in(block, column, _likely_rows(column)) if is_whole else ():
            if value.text in _KINDS:
                yield Cases(value.text, np.array([value.row]))
        for mark, pattern in _INSIDE.items():
            for row in column.rows_with(mark.encode()):
                text = column.value(row)
                if text not in _KINDS and (found := pattern.search(text)):
                    kind = "note" if is_whole and not plain(text) else "queries" if mark == "??" else "inside"
                    yield Cases(mark, np.array([row]), (kind,), [found.span()])

    def weigh(self, habit: FieldHabit) -> Evidence:
        kind = habit.context[0] if habit.context else _KINDS.get(habit.outcome, "name")
        is_meaning, total = habit.field.purpose in _MEANINGS, self.profile(habit.field).count
        # Few words are translated as "null". A program writes it wherever it has nothing.
        share = max(habit.count - 2, 0) / total if total and is_meaning and kind == "word" else 0
        return Evidence(f"placeholder/{kind}", meaning=is_meaning, often=min(math.log1p(1000 * share), 4))

    def word(self, case: Case) -> Finding | None:
        field, value, kind = case.field, case.text, case.evidence.signal.removeprefix("placeholder/")
        start, end = case.detail or (0, len(value))
        text, headword = value[start:end], unicodedata.normalize("NFKC", case.headword)
        if plain(text) and (is_form(self.dialect, field) or plain(text) == plain(headword)):
            return None
        reason = f"{quoted(text)} in {field} looks like a placeholder."
        if kind == "name":
            reason = f"{quoted(text)} only says what should stand here, "
            reason += f"as in {case.habit.count:,} values of {field}."
        finding = case.report(
            Spot(start, end, f"{reason} Write what is missing, or remove it."),
            f"{text[:2] if text[0] == '?' else text} in {field.key}",
            # A value that a closed set has often is the dictionary's way to say that there is none.
            member=math.log(self.profile(field).values.get(value, 1)) if kind != "name" else 0,
            ends_sentence=kind == "queries"
            and value[:start][-1:].isalpha()
            and not value[end:][:1].isalpha(),
        )
        if field.purpose in ("translation", "definition") and text == value:
            finding.harm = Harm.GRAVE
        return finding


class OwnNames(StandIns):
    """Values that only name their field. They are looked for where a sample has several."""

    key = "placeholder/own-names"

    def reads(self, field: Field) -> bool:
        has_content = field.purpose in _MEANINGS or bool(field.language and not field.purpose)
        return has_content and field.role is Role.TEXT and super().reads(field)

    def learn_field(self, values: FieldValues) -> Counts:
        counts = Counts()
        for text, count in Counter(values.sample(_SAMPLE)).items():
            if count >= _FEWEST and _names_itself(text, values.field):
                counts.add(
                    (CASES, values.field), {text: sum(each.values().count(text) for _, each in values.parts)}
                )
        return counts

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        for text in self.norm(CASES, column.field):
            yield Cases(text, np.flatnonzero([value == text for value in column.values()]))
