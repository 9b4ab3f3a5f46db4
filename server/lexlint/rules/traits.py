"""Checks of one form: a trait of a value is a mistake, unless it is a habit of its field."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.index import Index
from lexlint.facts.letters import Letters, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import counted
from lexlint.xml.tokens import name_of


def score_by_rate(count: int, total: int, tolerance: float, weight: float) -> float:
    """THRESHOLD where the others' rate equals the tolerance, and up to `weight` more as it falls."""
    if count > max(total / 2, 10):
        return -math.inf
    margin = math.log(tolerance * (total + 1) / max(count - 0.5, 0.5))
    return THRESHOLD + (weight * min(margin / 3, 1) if margin > 0 else 2 * margin)


def how_many(count: int, total: int, what: object) -> str:
    if total <= 1:
        return ""
    others = "No other" if count <= 1 else f"Only {count - 1:,} more"
    return f"{others} of the {counted(total, 'value')} of {what} {'is' if count <= 2 else 'are'} like this."


@dataclass(frozen=True)
class Traits:
    module_name: str
    # The rows that seem to have each trait, by the trait's name. Quick, and may list too many.
    screen: Callable[[Letters], Iterable[tuple[str, Ints]]]
    # Where in a value the named trait is, if it is.
    locate: Callable[[str, str, Column], Spot | None]
    # The share of a field's values past which the trait is a habit.
    tolerance: float
    weight: float
    roles: tuple[Role, ...] = (Role.TEXT, Role.PROSE)
    # Leave out elements that stand among text: their edges are not those of a whole value.
    whole_only: bool = False
    # The trait is wrong until the field shows otherwise, so one case in a rare field counts too.
    is_suspect: bool = True

    def _hits(self, block: Block) -> list[tuple[Column, str, Ints]]:
        hits = []
        for letters in texts_of(block, self.roles):
            is_mark = name_of(letters.column.field.path[-1]) in block.dialect.marks
            for trait, rows in () if is_mark and self.whole_only else self.screen(letters):
                if len(rows) and self.whole_only and not letters.column.field.attribute:
                    rows = rows[~block.contents.is_inline[letters.column.nodes[rows]]]
                if len(rows):
                    hits.append((letters.column, trait, rows))
        return hits

    def learn(self, block: Block, index: Index) -> Counter[str]:
        hits = block.remember(self, lambda: self._hits(block))
        return Counter({f"{trait} in {column.field.key}": len(rows) for column, trait, rows in hits})

    def find(self, block: Block, context: Context) -> Iterator[Finding]:
        habits = context.habits(self.module_name)
        for column, trait, rows in block.remember(self, lambda: self._hits(block)):
            pattern, profile = f"{trait} in {column.field.key}", context.model.fields.get(column.field.key)
            count, total = habits[pattern], profile.count if profile else 0
            # In a small dictionary every field is rare.
            head_start = self.is_suspect * min(1 / self.tolerance, context.model.counts.entries / 10)
            score = score_by_rate(count, total + round(head_start), self.tolerance, self.weight)
            for row in rows.tolist() if score >= (context.floor - 0.7) else ():
                if spot := self.locate(trait, column.value(row), column):
                    finding = finding_at(block, column, row, spot, score, pattern, context)
                    finding.reason = f"{spot.reason} {how_many(count, total, column.field)}".strip()
                    yield finding
