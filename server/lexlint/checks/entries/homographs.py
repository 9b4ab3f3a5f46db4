"""The numbers of the entries that have one headword."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import Ints, hash_texts
from lexlint.checks.entries.ordinals import readings
from lexlint.checks.entries.sense_numbers import may_be_numbers, numbered_nodes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.folding import composed
from lexlint.facts.ids import owners_at
from lexlint.facts.tables import Rows, joined
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_HIGHEST, _LONGEST = 30, 4
_NO_NUMBERS: Rows = {"key": np.zeros(0, np.uint64), "owner": np.zeros(0, int), "number": np.zeros(0, int)}


def _holds_numbers(dialect: Dialect, field: Field) -> bool:
    is_of_record = field.purpose == "number" or name_of(field.path[-1]) in dialect.records
    return is_of_record and may_be_numbers(dialect, field)


def _numbers_in(block: Block, column: Column) -> tuple[Ints, Rows]:
    """The rows that number an entry. The key of each is a hash of the field and the headword."""

    def read() -> tuple[Ints, Rows]:
        labels, texts = column.distinct
        ordinals = (readings(text) if len(text.encode()) <= _LONGEST else () for text in texts)
        numbers = np.array([each[0].value if each else 0 for each in ordinals])[labels]
        is_of_entry = block.parent[numbered_nodes(block, column)] < 0
        values = values_in(block, column, (is_of_entry & (numbers > 0) & (numbers <= _HIGHEST)).nonzero()[0])
        groups = {
            each.row: f"{each.field.key} {composed(word)}" for each in values if (word := each.headword)
        }
        rows = np.array(list(groups), int)
        keys, owners = hash_texts(list(groups.values())), owners_at(block, column.nodes[rows])
        return rows, {"key": keys, "owner": owners, "number": numbers[rows]}

    return block.remember((_numbers_in, column.field), read)


def _numbered_entries(block: Block) -> Rows:
    columns = (column for column in block.by_key.values() if _holds_numbers(block.dialect, column.field))
    return joined([_NO_NUMBERS, *(_numbers_in(block, column)[1] for column in columns)])


def _outcome(number: int, group: dict[int, int]) -> str:
    numbers = list(group.values())
    if numbers.count(number) > 1:
        return "repeat"
    if len(numbers) == 1:
        return "alone"
    return "right" if number == 1 or number - 1 in numbers else "gap"


class Homographs(FieldConvention):
    key, right = "numbering/homographs", "right"

    def reads(self, field: Field) -> bool:
        return _holds_numbers(self.dialect, field)

    def survey(self, blocks: Sequence[Block]) -> None:
        self._table = self.context.index.table(_numbered_entries, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._table.owners(self._table.changed["key"])

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        """A detail is the number of each entry that has the headword, by its owner."""
        rows, own = _numbers_in(block, column)
        groups: list[dict[int, int]] = [{} for _ in rows]
        places, others = self._table.join(own["key"], "number")
        for at, owner, number in zip(
            places.tolist(), others["owner"].tolist(), others["number"].tolist(), strict=True
        ):
            groups[at][owner] = number
        outcomes = np.array([*map(_outcome, own["number"].tolist(), groups)])
        for outcome in sorted(set(outcomes.tolist())):
            chosen = (outcomes == outcome).nonzero()[0]
            yield Cases(outcome, rows[chosen], details=[groups[at] for at in chosen])

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence(f"number/homograph/{habit.outcome}", rarity=rarity(habit.support, habit.count, 5))

    def word(self, case: Case) -> Finding | None:
        headword, number, outcome = composed(case.headword), readings(case.text)[0].value, case.habit.outcome
        group: dict[int, int] = case.detail
        before = max((each for each in group.values() if each <= number - (outcome == "gap")), default=0)
        twin = min(
            (owner for owner in group if group[owner] == before), key=self.context.index.place, default=None
        )
        own = f"{quoted(headword)} has the homograph number {number}"
        reason = {
            "repeat": f"Another {own} too.",
            "alone": f"{own}, but no other such entry has one.",
            "gap": f"{own}, but no such entry has {number - 1}.",
        }[outcome]
        reason += f" {case.habit.support:,} other homographs are numbered in order."
        finding = case.report(reason, f"homographs in {case.field.key}")
        if twin is not None and outcome != "alone":
            finding.twin = self.context.index.twin(twin, finding.entry)
        return None if outcome == "repeat" and twin == finding.entry.owner else finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        words = f"Entries with the same headword are numbered from 1 in {habit.field}."
        return habit.guideline("homographs", words) if self.is_held(habit, "gap") else None
