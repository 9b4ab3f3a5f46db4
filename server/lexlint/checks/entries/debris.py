"""What a converter has left in the text: a sense's number, a label, or the name of a character."""

import html.entities
import re
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import padded
from lexlint.checks.entries.ordinals import readings
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import composed
from lexlint.facts.letters import letters_of
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.conventions import Case, Cases, FieldHabit, Residue, cases_of
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.spots import Spot, Value, values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

# Where a tenth of a sample begins with a number, that is how the field is written.
_SAMPLE = 200
_NUMBER = re.compile(r"\(?([1-9][0-9]?)[.)]\s*(?=[^\W\d]|[(\[]|\Z)")
_LABEL = re.compile(r"[a-z]{1,3}: ?(?=[^\W\d])")
# An interlinear gloss joins its parts with stops or colons, and writes the grammatical ones in capitals.
_JOINT = re.compile(r"[^\W\d]{2}[._][^\W\d]{2}|\b[1-3](?i:sg|pl)\b")
_INTERLINEAR = re.compile(r"\S*[.:][A-Z]{2,}\b")
# In a field of such glosses, this is the number of a person, or a numeral.
_JOINED = re.compile(r"[1-3]\.\S+")
_ACCENTS = {
    "acute": "\u0301", "grave": "\u0300", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304",
    "breve": "\u0306", "uml": "\u0308", "ring": "\u030a", "caron": "\u030c", "cedil": "\u0327",
    "ogon": "\u0328", "udot": "\u0323", "dot": "\u0307", "null": "", "glide": "",
}  # fmt: skip
_ACCENT = "|".join(_ACCENTS)
_ENTITY = re.compile(rf"\[(?:(comb|[A-Za-z]|ae|oe)((?:{_ACCENT})+)|schwa|[A-Za-z]{{2}}lig) ?\]")


def _character(found: re.Match[str]) -> str | None:
    """Only where the name leaves no doubt."""
    name = found[0].strip("[ ]")
    if known := html.entities.html5.get(f"{name};") or {"schwa": "ə"}.get(name):
        return known
    accents = [_ACCENTS[accent] for accent in re.findall(_ACCENT, found[2] or "")]
    if not accents or not all(accents) or len(found[1]) == 2:
        return None
    return composed(found[1].removeprefix("comb") + "".join(accents))


def _sense_numbers(entry: Entry, offset: int) -> set[int]:
    """Those that the sense at the offset has, and would have by its place."""
    node, dialect = entry.root.at(offset), entry.document.dialect
    while node.parent and node.name not in dialect.senses:
        node = node.parent
    senses = [each for each in node.parent.children if each.name == node.name] if node.parent else [node]
    written = (each.value for name in dialect.bookkeeping for each in readings(node.get(name) or ""))
    return {senses.index(node) + 1, *written} if len(senses) > 1 else {*written}


def _is_content(dialect: Dialect, field: Field) -> bool:
    is_sense = name_of(field.path[-1]) in dialect.senses and not field.attribute
    return is_sense or field.purpose in ("translation", "definition", "headword")


def _opens_its_element(value: Value) -> bool:
    entry, _, end = value.block.start_tag(value.node)
    return not entry.data[end : value.column.span(value.row)[0]].strip()


class Debris(Residue):
    key = "placeholder/debris"

    def reads(self, field: Field) -> bool:
        return (
            field.role in (Role.TEXT, Role.PROSE) and self.context.notation(field) is not Notation.BOOKKEEPING
        )

    def learn_field(self, values: FieldValues) -> Counts:
        counts = super().learn_field(values)
        sample = values.sample(_SAMPLE) if _is_content(self.dialect, values.field) else []
        if len([*filter(_NUMBER.match, sample)]) > _SAMPLE / 10:
            counts.add(("numbered",), [values.field.key])
        if sum(bool(_JOINT.search(each)) for each in sample) > len(sample) / 50:
            counts.add(("interlinear",), [values.field.key])
        return counts

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        field = column.field
        bracketed = values_in(block, column, letters_of(block, column).rows_with("[".__eq__))
        found = [("entity", value.row, each) for value in bracketed for each in _ENTITY.finditer(value.text)]
        if _is_content(block.dialect, field):
            heads = padded(column.data)[column.bounds[:-1, None] + np.arange(1, 4)]
            rows = ((heads == ord(":")) | (heads == ord(".")) | (heads == ord(")"))).any(axis=1).nonzero()[0]
            has_labels = field.purpose and self.context.notation(field) in (Notation.WORDS, Notation.VALUE)
            for value in values_in(block, column, rows):
                if _INTERLINEAR.match(value.text):
                    continue
                if field.purpose != "headword" and (number := _NUMBER.match(value.text)):
                    if field.purpose or _opens_its_element(value):
                        found.append(("number", value.row, number))
                elif has_labels and (label := _LABEL.match(value.text)):
                    found.append(("label", value.row, label))
        return cases_of(found)

    def _others(self, habit: FieldHabit) -> int:
        return max(self.profile(habit.field).count - habit.norm[habit.outcome], 0)

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        evidence = Evidence(f"debris/{habit.outcome}", rarity=rarity(self._others(habit), habit.count, 6))
        if habit.outcome == "entity":
            return evidence
        is_usual = habit.field.key in self.norm("numbered")
        return None if is_usual else evidence.plus(glued=True, own=habit.outcome == "number")

    def word(self, case: Case) -> Finding | None:
        found: re.Match[str] = case.detail
        kind, shown = case.habit.outcome, quoted(found[0].strip())
        if kind == "entity":
            reason = f"{shown} is the name of a character that was not converted. Write the character."
            spot = Spot(*found.span(), reason, _character(found), is_sure=True)
            return case.report(spot, f"unconverted character in {case.field.key}")
        is_joined = bool(_JOINED.match(case.text))
        if is_joined and case.field.key in self.norm("interlinear"):
            return None
        reason = (
            f"{shown} looks like {'the number of a sense' if kind == 'number' else 'a label'} that was left "
            f"in the text. {self._others(case.habit):,} other values of {case.field} begin with none."
        )
        spot = Spot(*found.span(), reason, "", f"Remove {shown}", is_sure=kind == "number" and not is_joined)
        return case.report(spot, f"leftover {kind} in {case.field.key}", **_features(case, found))


def _features(case: Case, found: re.Match[str]) -> dict[str, float]:
    rest = case.text[found.end() :]
    is_glued = bool(rest) and not found[0][-1].isspace()
    if case.habit.outcome == "label":
        return {
            "glued": is_glued,
            "in_headword": ":" in case.headword,
            "goes_on": ":" in rest,
            "long": len(found[0].strip()) > 3,
            "name": rest[:1].isupper(),
        }
    number = int(found[1])
    return {
        "own": number in _sense_numbers(*case.block.start_tag(case.node)[:2]),
        "first": number == 1,
        "glued": is_glued,
        # It is an ordinal that the headword has too, or the first of a list that goes on in the value.
        "in_headword": found[1] in case.headword,
        "goes_on": bool(re.search(rf"\b{number + 1}[.)]", rest)),
    }
