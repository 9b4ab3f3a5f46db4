"""The kind of rule that says: this field takes its values from a list."""

from collections.abc import Iterator
from typing import NamedTuple

from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.rule import Context, Rule
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence


class Verdict(NamedTuple):
    evidence: Evidence
    spot: Spot
    pattern: str
    variant: str = ""


class ClosedSet(Rule):
    """A subclass judges each distinct value of a field once."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._verdicts: dict[tuple[Field, str], Verdict | None] = {}

    def is_closed(self, field: Field) -> bool:
        profile = self.context.model.fields.get(field.key)
        return bool(profile and profile.values) and self.context.notation(field) is not Notation.BOOKKEEPING

    def judge(self, field: Field, profile: FieldProfile, value: str) -> Verdict | None:
        raise NotImplementedError

    def find(self, block: Block) -> Iterator[Finding]:
        for column in block.columns:
            field = column.field
            if not self.is_closed(field):
                continue
            labels, values = column.numbered()[0], column.distinct_values()
            profile = self.context.model.fields.get(field.key) or FieldProfile(str(field), "", 0)
            for label, value in enumerate(values):
                if (field, value) not in self._verdicts:
                    self._verdicts[field, value] = (
                        self.judge(field, profile, value) if value.strip() else None
                    )
                verdict = self._verdicts[field, value]
                if verdict and verdict.evidence.score >= self.context.floor:
                    for row in (labels == label).nonzero()[0].tolist():
                        finding = finding_at(
                            block, column, row, verdict.spot, verdict.evidence, verdict.pattern
                        )
                        finding.variant = verdict.variant
                        yield finding
