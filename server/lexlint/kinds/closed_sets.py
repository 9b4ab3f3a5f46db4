"""The kind of rule that says: this field takes its values from a list."""

from collections.abc import Iterator
from typing import NamedTuple

from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.formats.ranges import ABBREVIATED
from lexlint.kinds.rule import Context, Rule
from lexlint.kinds.spots import Spot, values_in
from lexlint.scoring import Evidence


class Verdict(NamedTuple):
    # Or just a reason, about the whole value.
    spot: Spot | str
    evidence: Evidence
    pattern: str
    variant: str = ""


class ClosedSet(Rule):
    """A subclass judges each distinct value of a field once."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._verdicts: dict[Field, dict[str, Verdict | None]] = {}

    def reads(self, field: Field) -> bool:
        return bool(self.profile(field).values) and self.context.notation(field) is not Notation.BOOKKEEPING

    def is_stated_abbreviation(self, field: Field, value: str) -> bool:
        """FLEx writes the part of speech of an affix as the project abbreviates it."""
        short = self.context.ranges.get("grammatical-info" + ABBREVIATED, ())
        return field.purpose == "part-of-speech" and value in short

    def judge(self, field: Field, value: str) -> Verdict | None:
        raise NotImplementedError

    def find(self, block: Block) -> Iterator[Finding]:
        for column in block.columns:
            field, verdicts = column.field, self._verdicts.setdefault(column.field, {})
            for label, text in enumerate(column.distinct.texts if self.reads(field) else ()):
                if text not in verdicts:
                    verdicts[text] = self.judge(field, text) if text.strip() else None
                if (verdict := verdicts[text]) and self.is_wanted(verdict.evidence):
                    rows = (column.distinct.labels == label).nonzero()[0]
                    yield from (value.finding(*verdict) for value in values_in(block, column, rows))
