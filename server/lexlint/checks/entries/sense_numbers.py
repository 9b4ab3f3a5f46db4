"""The numbers of elements that stand side by side, such as senses."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints, by_value, mix
from lexlint.checks.entries.ordinals import Ordinal, readings, step_between
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.queries import columns_for, nearest
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding, Fix
from lexlint.formats.dialect import Dialect, Purpose
from lexlint.kinds import xpaths
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Guideline
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of

_SAMPLE, _LONGEST_RUN, _A_NAME = 100, 300, 5
# Where a number stands: on the first of its elements, straight after another number, or further on.
_FIRST, _NEXT, _LATER = "first", "next", "later"


def may_be_numbers(dialect: Dialect, field: Field) -> bool:
    return field.purpose == "number" or local(field.attribute) in dialect.bookkeeping


def numbered_nodes(block: Block, column: Column) -> Ints:
    """The elements that the values are the numbers of."""
    is_own_element = column.field.purpose == "number"
    return nearest(block, column.nodes, block.named(block.dialect.senses)) if is_own_element else column.nodes


class _Runs(NamedTuple):
    """A column's rows with siblings together."""

    rows: Ints
    # How many elements of the same name stand before it, and how many since the last number (0 if none has).
    positions: Ints
    distances: Ints


def _outcome(before: str, number: str, position: int, distance: int) -> tuple[str, str] | None:
    """A first number's `before` is the last in its entry, since numbers may run on through homographs."""
    own, step = readings(number), step_between(before, number)
    if own and not position:
        is_right = own[0].value <= 1 or (step is not None and step[1] == 1)
        return _FIRST, "right" if is_right else "start"
    # A list that is counted from 0 may begin again among the same siblings.
    if step is None or not distance or not own[0].value:
        return None
    where = _NEXT if distance == 1 else _LATER
    if step[1] in (1, distance) or (where == _LATER and own[0].value <= 2):
        return where, "right"
    if step[1] < 0:
        return where, "restart" if own[0].value == 1 else "back"
    return where, "gap" if step[1] else "repeat"


def _runs(block: Block, column: Column) -> _Runs:
    nodes = numbered_nodes(block, column)
    alike = block.named([name for name, _ in block.by_name(nodes)]).nonzero()[0]
    alike = alike[block.parent[alike].argsort(kind="stable")]
    position_of = np.zeros(len(block.token), np.int32)
    position_of[alike] = np.arange(len(alike)) - block.parent[alike].searchsorted(block.parent[alike])
    rows = (block.parent[nodes] >= 0).nonzero()[0]
    rows = rows[block.parent[nodes[rows]].argsort(kind="stable")]
    positions, goes_on = position_of[nodes[rows]], np.diff(block.parent[nodes[rows]], prepend=-1) == 0
    return _Runs(rows, positions, np.where(goes_on, np.diff(positions, prepend=0), 0))


def _is_reclassed(case: Case) -> bool:
    """Whether a part of speech follows a meaning of the sense before. The numbers may begin anew there."""
    start = case.column.nodes[max(case.row - 1, 0)]

    def between(*purposes: Purpose) -> list[int]:
        nodes = (each.nodes for each in columns_for(case.block, *purposes))
        return [node for each in nodes for node in each[(start < each) & (each < case.node)].tolist()]

    meanings = between("translation", "definition")
    return max(between("part-of-speech"), default=0) > min(meanings, default=case.node)


class SenseNumbers(FieldConvention):
    key, right = "numbering/senses", "right"

    def reads(self, field: Field) -> bool:
        return may_be_numbers(self.dialect, field)

    def learn_field(self, values: FieldValues) -> Counts:
        """Also the letters that are out of turn more often than not. They are names, as of sources."""
        sample = values.sample(_SAMPLE)
        if 2 * len([*filter(readings, sample)]) <= len(sample):
            return Counts()
        counts, out_of_turn = super().learn_field(values), Counter[str]()
        for block, column in values.parts:
            for outcome, rows, *_ in self.observed(block, column):
                out_of_turn[column.value(rows[0])] += -len(rows) if outcome == "right" else len(rows)
        names = (label for label, lead in out_of_turn.items() if lead >= _A_NAME and not label[0].isdigit())
        counts.add(("names", values.field), names)
        return counts

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        rows, positions, distances = block.remember((_Runs, column.field), partial(_runs, block, column))
        if not len(rows):
            return
        labels, texts = column.distinct.labels[rows], [*column.distinct.texts, ""]
        before = np.where(
            np.diff(block.entries_at(column.nodes[rows]), prepend=-1) == 0, np.roll(labels, 1), -1
        )
        for _, alike in by_value(mix(before, labels, positions > 0, distances)):
            at = alike[0]
            if found := _outcome(texts[before[at]], texts[labels[at]], positions[at], distances[at]):
                yield Cases(found[1], rows[alike], found[:1], alike)

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        steps = self.norm(CASES, habit.field, _NEXT).tally("right")
        if steps.kept <= steps.broken:
            return None
        return Evidence(
            f"number/sense/{habit.outcome}",
            rarity=habit.tally.rarity(5),
            later=habit.context == (_LATER,),
            few=1 / math.sqrt(habit.support),
        )

    def word(self, case: Case) -> Finding | None:
        column, number, right, at = case.column, case.text, case.habit.support, int(case.detail)
        rows, _, distances = case.block.remember((_Runs, column.field), partial(_runs, case.block, column))
        may_restart = case.habit.outcome == "restart" and _is_reclassed(case)
        if may_restart or number in self.norm("names", case.field):
            return None
        if case.habit.context == (_FIRST,):
            last = readings(number)[0]._replace(value=0)
            reason = f"The numbers begin with {quoted(number)}. In {right:,} other places none is skipped."
        else:
            before, first = column.value(rows[at - 1]), at
            while distances[first] and at - first < _LONGEST_RUN:
                first -= 1
            from_first, step = step_between(column.value(rows[first]), number), step_between(before, number)
            if (
                not step
                or (from_first and from_first[1] == at - first)
                or before in self.norm("names", case.field)
            ):
                return None  # It is the number before this one that is wrong.
            last = step[0]
            reason = f"{quoted(number)} follows {quoted(before)}. "
            reason += f"In {right:,} other places {case.field} counts on by one."
        finding = case.report(
            f"{reason} Check that nothing is lost, and renumber.", f"break in {case.field.key}"
        )
        finding.of_many, end = f"values of {case.field} do not count on by one", at + 1
        while end < min(len(rows), at + _LONGEST_RUN) and distances[end] == 1:
            end += 1
        numbers = [(*column.span(row), column.value(row)) for row in rows[at:end].tolist()]
        finding.propose = partial(_renumbering, last, numbers)
        return finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        if habit.context != (_NEXT,) or not self.is_held(habit, "gap"):
            return None
        field, words = habit.field, f"{habit.field} counts on by one, with no gap or repeat."
        return habit.guideline("counts-on", words, xpaths.element(field, self.dialect), _counts_on(field))


def _counts_on(field: Field) -> str:
    """XPath can count only in arabic numbers. Any other is NaN, and passes."""
    name, token = xpaths.attribute(field.attribute) if field.attribute else ".", field.path[-1]
    if field.purpose == "number":
        before = f"../preceding-sibling::{name_of(field.path[0])}[1]/{xpaths.step(token)}/{name}"
    else:
        before = f"preceding-sibling::{name_of(token)}[1][self::{xpaths.step(token)}]/{name}"
    return f"not({name} - {before} > 1 or {name} - {before} <= 0)"


def _renumbering(last: Ordinal, numbers: list[tuple[int, int, str]]) -> Iterator[Fix]:
    """Each number of the same series, up to the first that is not."""
    edits = []
    for step, (start, end, old) in enumerate(numbers, 1):
        new = last.written(step)
        if not new or not step_between(new, old):
            break
        if new != old:
            edits.append(Edit(start, end, new))
    if edits:
        title = f"Write {last.written(1)}" if len(edits) == 1 else f"Number them from {last.written(1)} on"
        yield Fix(title, tuple(edits))
