"""The numbers of elements that stand side by side, such as senses."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints, group, mix
from lexlint.checks.entries.mining import (
    Miner,
    column_named,
    fields_of,
    habit,
    is_listed,
    kinds_of,
    rarity,
    sample,
)
from lexlint.checks.entries.ordinals import Ordinal, readings, step_between
from lexlint.checks.entries.scopes import named, nearest
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.findings import Finding, Fix
from lexlint.formats.dialect import Dialect
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of

_SAMPLE, _LONGEST_RUN = 100, 300
# Where a number stands: on the first of its elements, straight after another number, or further on.
_FIRST, _NEXT, _LATER = "first", "next", "later"


def may_be_numbers(dialect: Dialect, field: Field) -> bool:
    return field.purpose == "number" or local(field.attribute) in dialect.bookkeeping


def numbered_nodes(block: Block, column: Column) -> Ints:
    """The elements that the values are the numbers of."""
    return (
        nearest(block, column.nodes, block.dialect.senses)
        if column.field.purpose == "number"
        else column.nodes
    )


class _Runs(NamedTuple):
    """A column's rows with siblings together, each with the number before it."""

    rows: Ints
    # How many elements of the same name stand before it, and how many since the last number (0 if none has).
    positions: Ints
    distances: Ints
    # By where a number stands and how it follows, the places in `rows`.
    outcomes: dict[tuple[str, str], list[Ints]]


def _outcome(before: str, number: str, position: int, distance: int) -> tuple[str, str]:
    """A first number's `before` is the last in its entry, since numbers may run on through homographs."""
    own, step = readings(number), step_between(before, number)
    if not own or (position and not distance):
        return "", ""
    if not position:
        is_right = own[0].value <= 1 or (step is not None and step[1] == 1)
        return _FIRST, "right" if is_right else "start"
    where = _NEXT if distance == 1 else _LATER
    if step is None:
        return "", ""
    if step[1] in (1, distance) or (where == _LATER and own[0].value <= 2):
        return where, "right"
    return where, "gap" if step[1] > 1 else "repeat" if not step[1] else "restart" if own[
        0
    ].value == 1 else "back"


def _runs(block: Block, column: Column) -> _Runs:
    nodes, (labels, texts) = numbered_nodes(block, column), kinds_of(block, column)
    names = {name_of(block.tokens[token]) for token in np.bincount(block.token[nodes]).nonzero()[0]}
    alike = named(block, names)[block.token].nonzero()[0]
    alike = alike[block.parent[alike].argsort(kind="stable")]
    position_of = np.zeros(len(block.token), np.int32)
    position_of[alike] = np.arange(len(alike)) - block.parent[alike].searchsorted(block.parent[alike])
    rows = (block.parent[nodes] >= 0).nonzero()[0]
    rows = rows[block.parent[nodes[rows]].argsort(kind="stable")]
    if not len(rows):
        return _Runs(rows, rows, rows, {})
    parents, positions, entries = (
        block.parent[nodes[rows]],
        position_of[nodes[rows]],
        block.entries_at(nodes[rows]),
    )
    distances = np.where(np.diff(parents, prepend=-1) == 0, np.diff(positions, prepend=0), 0)
    before = np.where(np.diff(entries, prepend=-1) == 0, np.roll(labels[rows], 1), -1)
    cases, firsts = group(mix(before, labels[rows], positions > 0, distances))
    texts, outcomes = [*texts, ""], dict[tuple[str, str], list[Ints]]()
    for at, members in zip(
        firsts.tolist(), np.split(cases.argsort(kind="stable"), np.bincount(cases).cumsum()), strict=False
    ):
        outcome = _outcome(texts[before[at]], texts[labels[rows[at]]], positions[at], distances[at])
        outcomes.setdefault(outcome, []).append(members)
    return _Runs(rows, positions, distances, outcomes)


class SenseNumbers(Miner):
    key = "numbering/senses"

    def _runs(self, block: Block, column: Column) -> _Runs:
        return block.remember((_Runs, column.field), partial(_runs, block, column))

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in fields_of(
            blocks, partial(may_be_numbers, self.context.dictionary.dialect)
        ).items():
            values = sample(parts, _SAMPLE)
            for block, column in (
                parts if 2 * sum(bool(readings(value)) for value in values) > len(values) else ()
            ):
                for (where, outcome), places in self._runs(block, column).outcomes.items():
                    if where:
                        counts[habit("steps", field.key, where, outcome)] += sum(map(len, places))
        return counts

    def _evidence(self, key: str, where: str, outcome: str) -> Evidence | None:
        counts = self.row("steps", key, where)
        wrong = counts.total() - counts["right"]
        steps = self.row("steps", key, _NEXT)
        if outcome == "right" or counts["right"] <= wrong or 2 * steps["right"] <= steps.total():
            return None
        return Evidence(
            f"number/sense/{outcome}",
            rarity=min(rarity(counts["right"], wrong), 5),
            later=where == _LATER,
            few=1 / math.sqrt(counts["right"]),
        )

    def find(self, block: Block) -> Iterator[Finding]:
        for key in sorted({key for key, _ in self.table("steps")}):
            if column := column_named(block, key):
                runs = self._runs(block, column)
                block.forget((_Runs, column.field))
                for (where, outcome), places in runs.outcomes.items():
                    evidence = self._evidence(key, where, outcome)
                    for at in (
                        np.concatenate(places).tolist() if evidence and self.is_wanted(evidence) else ()
                    ):
                        assert evidence
                        yield from self._finding(block, column, runs, at, where, evidence)

    def _finding(
        self, block: Block, column: Column, runs: _Runs, at: int, where: str, evidence: Evidence
    ) -> Iterator[Finding]:
        number, right = column.value(runs.rows[at]), self.row("steps", column.field.key, where)["right"]
        if where == _FIRST:
            last = readings(number)[0]._replace(value=0)
            reason = f"The numbers begin with {quoted(number)}. In {right:,} other places none is skipped."
        else:
            before, first = column.value(runs.rows[at - 1]), at
            while runs.distances[first] and at - first < _LONGEST_RUN:
                first -= 1
            from_first = step_between(column.value(runs.rows[first]), number)
            if from_first and from_first[1] == at - first:
                return  # It is the number before this one that is wrong.
            step = step_between(before, number)
            assert step
            last = step[0]
            reason = f"{quoted(number)} follows {quoted(before)}. "
            reason += f"In {right:,} other places {column.field} counts on by one."
        spot = Spot(0, len(number), f"{reason} Check that nothing is lost, and renumber.")
        finding = finding_at(block, column, runs.rows[at], spot, evidence, f"break in {column.field.key}")
        end = at + 1
        while end < min(len(runs.rows), at + _LONGEST_RUN) and runs.distances[end] == 1:
            end += 1
        numbers = [(*column.span(row), column.value(row)) for row in runs.rows[at:end].tolist()]
        finding.propose = partial(_renumbering, last, numbers)
        yield finding

    def guidelines(self) -> Iterator[Guideline]:
        for (key, where), counts in self.table("steps").items():
            field, evidence = self.fields.get(key), self._evidence(key, where, "gap")
            if where == _NEXT and field and evidence and is_listed(evidence):
                name, words = (
                    xpaths.guideline_name(field, "counts-on"),
                    f"{field} counts on by one, with no gap or repeat.",
                )
                context = xpaths.element(field, self.context.dictionary.dialect)
                yield Guideline(
                    name, words, counts["right"], counts.total() - counts["right"], context, _counts_on(field)
                )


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
        edits += [Edit(start, end, new)] * (new != old)
    if edits:
        title = f"Write {last.written(1)}" if len(edits) == 1 else f"Number them from {last.written(1)} on"
        yield Fix(title, tuple(edits))
