"""The kind of rule that says: in this context, the outcome is nearly always the same.

A check observes cases, weighs a habit and words a finding. The kind counts the cases, keeps them between
learning and finding, tells what is usual, and passes over what would score under the floor.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Ints, narrowed
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues, by_field
from lexlint.findings import FLOOD, Finding
from lexlint.kinds.counts import Counts, Norm, Tally, rarity
from lexlint.kinds.rule import Guideline, Rule
from lexlint.kinds.spots import Spot, Value
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence

# The table in which the cases are counted. A rule may keep others beside it.
CASES = "cases"


class Cases(NamedTuple):
    """The places in a block that have one outcome in one context."""

    outcome: str
    # Rows of a column, or nodes.
    places: Ints
    context: tuple[str, ...] = ()
    # For each place, what else the check will need to word it.
    details: NDArray[Any] | Sequence[Any] | None = None

    def each(self) -> Iterator[tuple[int, Any]]:
        return zip(self.places.tolist(), repeat(None) if self.details is None else self.details, strict=False)


@dataclass(frozen=True)
class Habit:
    """One outcome in one context, beside the others that the whole dictionary has there."""

    context: tuple[str, ...]
    outcome: str
    norm: Norm
    usual: str

    @property
    def count(self) -> int:
        """A case that was just typed is not counted yet."""
        return max(self.norm[self.outcome], 1)

    @property
    def support(self) -> int:
        return self.norm[self.usual]

    @property
    def tally(self) -> Tally:
        return Tally(self.support, self.norm.total() - self.support)

    def evidence(self, signal: str, **features: float) -> Evidence:
        return counts_evidence(signal, self.count, self.support, self.tally.broken - self.count, **features)


@dataclass(frozen=True)
class FieldHabit(Habit):
    field: Field

    def guideline(self, name: str, words: str, context: str = "", assertion: str = "") -> Guideline:
        return Guideline(guideline_name(self.field, name), words, *self.tally, context, assertion)


@dataclass
class Case(Value):
    """A value that has an unusual habit."""

    habit: FieldHabit
    evidence: Evidence
    detail: Any

    def report(self, spot: Spot | str, pattern: str, **features: float) -> Finding:
        """`features` are those of this very place. They replace the best case that `weigh` has assumed."""
        return self.finding(spot, self.evidence.plus(**features) if features else self.evidence, pattern)


def cases_of(found: Iterable[tuple[str, int, Any]], context: tuple[str, ...] = ()) -> Iterator[Cases]:
    """From single cases, each as its outcome, its place and its detail."""
    by_outcome = defaultdict[str, list[tuple[int, Any]]](list)
    for outcome, place, detail in found:
        by_outcome[outcome].append((place, detail))
    for outcome, own in by_outcome.items():
        yield Cases(outcome, np.array([place for place, _ in own]), context, [detail for _, detail in own])


def counts_evidence(signal: str, count: int, support: int, others: int = 0, **features: float) -> Evidence:
    """Of `count` cases against `support` usual ones, where `others` differ in yet another way."""
    count = max(count, 1)
    others_each = math.log1p(max(others, 0) / count)
    return Evidence(
        signal, rarity=rarity(support, count), count=math.log(count), others=others_each, **features
    )


H = TypeVar("H", bound=Habit)


class Convention(Rule, Generic[H]):
    # The outcome that is known to be right. It is then asked for only where most cases have it.
    right = ""

    def weigh(self, habit: H) -> Evidence | None:
        """The most that a case of it can score. None for what is no mistake, however rare."""
        raise NotImplementedError

    def question(self, habit: H) -> str:
        """What the places of an unusual habit do, in words that follow their count. Many are asked about."""
        return ""

    def describe(self, habit: H) -> Guideline | None:
        """A usual habit as a line of the style guide."""
        return None

    def habits_in(self, block: Block) -> Iterator[tuple[H, Cases]]:
        """Every habit, usual or not, with all its places in the block."""
        raise NotImplementedError

    def is_held(self, habit: H, outcome: str = "") -> bool:
        """Whether a case with this outcome instead would be listed."""
        evidence = self._judge(replace(habit, outcome=outcome))
        return evidence is not None and evidence.is_listed

    def _judge(self, habit: H) -> Evidence | None:
        is_asked_for = habit.support and not (self.right and 2 * habit.support <= habit.norm.total())
        return self.weigh(habit) if is_asked_for and habit.outcome != habit.usual else None

    def _exceptions(self, block: Block) -> Iterator[tuple[H, Cases, Evidence]]:
        for habit, cases in self.habits_in(block):
            if (evidence := self._judge(habit)) and habit.count >= FLOOD:
                evidence = evidence.or_ask(self.question(habit) or evidence.question)
            if evidence and self.is_wanted(evidence):
                yield habit, cases._replace(places=cases.places.astype(np.int64)), evidence


def _compact(observed: Iterable[Cases]) -> list[Cases]:
    return [cases._replace(places=narrowed(cases.places)) for cases in observed if len(cases.places)]


class ElementConvention(Convention[Habit]):
    """Its places are nodes."""

    def observe(self, block: Block) -> Iterable[Cases]:
        raise NotImplementedError

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterable[Finding]:
        raise NotImplementedError

    def learn(self, block: Block) -> Counts:
        counts = Counts()
        for cases in self._observed(block):
            counts.add((CASES, *cases.context), {cases.outcome: len(cases.places)})
        return counts

    def habits_in(self, block: Block) -> Iterator[tuple[Habit, Cases]]:
        for cases in self._observed(block):
            norm = self.norm(CASES, *cases.context)
            yield Habit(cases.context, cases.outcome, norm, self.right or norm.usual), cases

    def find(self, block: Block) -> Iterator[Finding]:
        for exception in self._exceptions(block):
            yield from self.word(block, *exception)

    def guidelines(self) -> Iterator[Guideline]:
        for context, norm in self.norms(CASES).items():
            usual = self.right or norm.usual
            if guideline := self.describe(Habit(context, usual, norm, usual)):
                yield guideline

    def _observed(self, block: Block) -> list[Cases]:
        return block.remember(self, lambda: _compact(self.observe(block)))


class FieldConvention(Convention[FieldHabit]):
    """Its places are values, and each field has habits of its own."""

    notations: tuple[Notation, ...] = (Notation.WORDS,)

    def reads(self, field: Field) -> bool:
        return field.role is Role.TEXT and self.context.notation(field) in self.notations

    def observe(self, block: Block, column: Column) -> Iterable[Cases]:
        raise NotImplementedError

    def word(self, case: Case) -> Finding | None:
        raise NotImplementedError

    def learn_field(self, values: FieldValues) -> Counts:
        """A check may count more, or nothing, if a sample shows that the field is to be left alone."""
        counts = Counts()
        for part in values.parts:
            for cases in self.observed(*part):
                counts.add((CASES, values.field, *cases.context), {cases.outcome: len(cases.places)})
        return counts

    def study(self, blocks: Sequence[Block]) -> dict[str, int]:
        learned = map(self.learn_field, by_field(blocks, self.reads))
        return {key: count for counts in learned for key, count in counts.items()}

    def observed(self, block: Block, column: Column) -> list[Cases]:
        return block.remember((self, column.field), lambda: _compact(self.observe(block, column)))

    def habits_in(self, block: Block) -> Iterator[tuple[FieldHabit, Cases]]:
        for column in block.by_key.values():
            field = column.field
            for cases in self.observed(block, column) if self._judges(field) else ():
                norm = self.norm(CASES, field, *cases.context)
                yield FieldHabit(cases.context, cases.outcome, norm, self.right or norm.usual, field), cases

    def find(self, block: Block) -> Iterator[Finding]:
        for habit, cases, evidence in self._exceptions(block):
            column = block.by_key[habit.field.key]
            for row, detail in cases.each():
                if finding := self.word(Case(block, column, row, habit, evidence, detail)):
                    yield finding

    def guidelines(self) -> Iterator[Guideline]:
        for (key, *context), norm in self.norms(CASES).items():
            field, usual = self.context.fields.get(key), self.right or norm.usual
            if field and (guideline := self.describe(FieldHabit(tuple(context), usual, norm, usual, field))):
                yield guideline

    def _judges(self, field: Field) -> bool:
        return field.key in self._learned_fields and self.reads(field)

    @cached_property
    def _learned_fields(self) -> set[str]:
        return {key for key, *_ in self.norms(CASES)}


class Residue(FieldConvention):
    """For what is suspect however often it occurs. Only the suspects are observed, and none is usual."""

    def _judge(self, habit: FieldHabit) -> Evidence | None:
        return self.weigh(habit)

    def _judges(self, field: Field) -> bool:
        return self.reads(field)
