"""The numbers of the entries that have one headword."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.checks.entries.ordinals import readings
from lexlint.checks.entries.sense_numbers import may_be_numbers, numbered_nodes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.folding import composed
from lexlint.facts.ids import owners_at
from lexlint.facts.samples import by_field
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_HIGHEST = 30
# By the field's key and the headword, each entry's number.
_Groups = dict[tuple[str, str], dict[int, int]]


def _numbers(block: Block, column: Column) -> Iterator[tuple[int, str, int]]:
    """The row, the headword and the number of each entry that has one."""
    is_short = np.diff(column.bounds) <= 5
    rows = (is_short & (block.parent[numbered_nodes(block, column)] < 0)).nonzero()[0]
    for value in values_in(block, column, rows):
        number = next((each.value for each in readings(value.text)), 0)
        if 0 < number <= _HIGHEST and (headword := value.headword):
            yield value.row, composed(headword), number


def _outcome(number: int, numbers: list[int]) -> str:
    if numbers.count(number) > 1:
        return "repeat"
    if len(numbers) == 1:
        return "alone"
    return "right" if number == 1 or number - 1 in numbers else "gap"


class Homographs(FieldConvention):
    key, right = "numbering/homographs", "right"

    def reads(self, field: Field) -> bool:
        is_of_record = field.purpose == "number" or name_of(field.path[-1]) in self.dialect.records
        return is_of_record and may_be_numbers(self.dialect, field)

    def _grouped(self, blocks: Sequence[Block]) -> _Groups:
        groups: _Groups = defaultdict(dict)
        for values in by_field(blocks, self.reads):
            for block, column in values.parts:
                owners = owners_at(block, column.nodes).tolist()
                for row, headword, number in _numbers(block, column):
                    groups[values.field.key, headword][owners[row]] = number
        return groups

    def survey(self, blocks: Sequence[Block]) -> None:
        self._groups = self._grouped(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        before, after, affected = self._grouped(old), self._grouped(new), set[int]()
        for name in before.keys() | after.keys():
            group = self._groups[name]
            for owner in before[name]:
                del group[owner]
            group |= after[name]
            # A finding shows another of the group beside it, so any edit of one concerns all.
            affected.update(group)
        return affected

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        rows = defaultdict(list)
        for row, headword, number in _numbers(block, column):
            rows[_outcome(number, list(self._groups[column.field.key, headword].values()))].append(row)
        return (Cases(outcome, np.array(own)) for outcome, own in rows.items())

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence(f"number/homograph/{habit.outcome}", rarity=rarity(habit.support, habit.count, 5))

    def word(self, case: Case) -> Finding | None:
        headword, number, outcome = composed(case.headword), readings(case.text)[0].value, case.habit.outcome
        group = self._groups[case.field.key, headword]
        before = max((each for each in group.values() if each <= number - (outcome == "gap")), default=0)
        alike = (self.context.index.entry(other) for other in group if group[other] == before)
        twin = min(alike, key=lambda entry: (entry.document.path, entry.start), default=None)
        own = f"{quoted(headword)} has the homograph number {number}"
        reason = {
            "repeat": f"Another {own} too.",
            "alone": f"{own}, but no other such entry has one.",
            "gap": f"{own}, but no such entry has {number - 1}.",
        }[outcome]
        reason += f" {case.habit.support:,} other homographs are numbered in order."
        finding = case.report(reason, f"homographs in {case.field.key}")
        finding.twin = twin if outcome != "alone" else None
        return None if outcome == "repeat" and twin and twin.owner == finding.entry.owner else finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        words = f"Entries with the same headword are numbered from 1 in {habit.field}."
        return habit.guideline("homographs", words) if self.is_held(habit, "gap") else None
