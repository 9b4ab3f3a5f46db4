"""Finds the surprising steps of an entry and, for each mistake, the repair that best explains them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexlint.arrays import distinct
from lexlint.checks import Context, Rule
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.events import Event, Step
from lexlint.findings import Finding, Fix
from lexlint.scoring import Evidence
from lexlint.structure import (
    element_order,
    merged_entries,
    misplaced_element,
    missing_element,
    unexpected_element,
    wrong_attribute,
    wrong_element,
)
from lexlint.structure.model import StructureModel, structure_model
from lexlint.structure.repair import Repair, Site
from lexlint.structure.shapes import Shape
from lexlint.xml.tree import Node

# Other repairs are offered if they come this close to the best.
_RUNNER_UP = 4.0
_MOST_SITES = 40
# Whatever is selected, all repairs compete: else a mistake would be given the wrong name.
_PROPOSERS: tuple[Callable[[Site], Iterator[Repair]], ...] = (
    misplaced_element.propose,
    wrong_element.propose,
    wrong_attribute.propose,
    element_order.propose,
    missing_element.propose,
    unexpected_element.propose,
    merged_entries.propose,
)


@dataclass(frozen=True)
class Diagnosis:
    score: float
    repairs: list[Repair]
    pattern: str
    reason: str
    # A step that the repair brings about, by which to find a normal entry.
    usual: Step | None


class RepairRule(Rule):
    """One search serves all structure checks; each reports the mistakes that its repairs won."""

    def __init__(self, check: str, context: Context) -> None:
        super().__init__(context)
        self._check, self._diagnoses = check, context.shared(_diagnoses_by_shape)

    def find(self, block: Block) -> Iterator[Finding]:
        for entry, diagnosis in block.remember(
            (__name__, id(self.context)), lambda: list(self._diagnosed(block))
        ):
            if diagnosis.repairs[0].check == self._check:
                yield self._finding(entry, diagnosis)

    def _diagnosed(self, block: Block) -> Iterator[tuple[Entry, Diagnosis]]:
        model = self.context.shared(structure_model)
        holders = [entries for event, entries in block.events.items() if model.is_surprising(event)]
        for number in distinct(np.concatenate(holders)).tolist() if holders else ():
            shape = int(block.shapes[number])
            if (diagnoses := self._diagnoses.get(shape)) is None:
                diagnoses = self._diagnoses[shape] = _diagnose(block, number, self.context)
            for diagnosis in diagnoses:
                entry = block.entry(number)
                # An entity may hold the very elements that seem to be missing.
                if not any(hidden in entry.data for hidden in entry.document.surroundings.markup_entities):
                    yield entry, diagnosis

    def _finding(self, entry: Entry, diagnosis: Diagnosis) -> Finding:
        best = diagnosis.repairs[0]
        parent = best.parent.node_in(entry)
        culprit, touched = best.culprit(parent), parent.items[best.first : best.last]
        end = culprit.content_start if isinstance(culprit, Node) else culprit.end
        evidence = Evidence("repair", gain=diagnosis.score)
        finding = Finding(entry, culprit.start, end, evidence, diagnosis.pattern, diagnosis.reason)
        finding.propose = partial(_fixes, entry, diagnosis.repairs)
        finding.normal = diagnosis.usual and self.context.witnesses.of(Event(*diagnosis.usual), entry)
        if touched and best.items:
            finding.reach = range(touched[0].start, touched[-1].end)
        return finding


def _diagnoses_by_shape(context: Context) -> dict[int, list[Diagnosis]]:
    return {}


def _fixes(entry: Entry, repairs: list[Repair]) -> Iterator[Fix]:
    for repair in repairs:
        if edits := repair.edits(entry.splicer, repair.parent.node_in(entry)):
            yield Fix(repair.title(), tuple(edits), needs_input=repair.needs_input)


def _diagnose(block: Block, number: int, context: Context) -> list[Diagnosis]:
    model = context.shared(structure_model)
    sites = sorted(_sites(Shape.above(block.entry(number)), model, block), key=lambda s: -model.costs[s.step])
    ranked = {site: _ranked_repairs(site) for site in sites[:_MOST_SITES]}
    open_sites = sorted((site for site in ranked if ranked[site]), key=lambda site: -ranked[site][0][0])
    diagnoses = []
    while open_sites and (score := ranked[open_sites[0]][0][0]) >= (context.floor - 0.7):
        close = [repair for other, repair in ranked[open_sites[0]] if other >= score - _RUNNER_UP]
        repairs = list({repair.title(): repair for repair in reversed(close)}.values())
        repairs.sort(key=close.index)
        best = repairs[0]
        before, after = Counter(best.steps(is_after=False)), Counter(best.steps(is_after=True))
        usual = max(
            after - before,
            key=lambda step: (model.events.get(Event(*step), 0) > 1, step[3][0] != "#", -model.costs[step]),
            default=None,
        )
        diagnoses.append(Diagnosis(score, repairs[:3], best.pattern(), best.reason(model), usual))
        open_sites = [
            site for site in open_sites[1:] if not _is_settled(site, ranked[site][0][1], best, before - after)
        ]
    return diagnoses


def _sites(top: Shape, model: StructureModel, block: Block) -> Iterator[Site]:
    for shape in top.elements():
        steps = shape.steps(shape.parent_token)
        if any(map(model.is_surprising, steps)) and not (
            block.dialect.free_order and _is_usual_in_another_order(shape, model)
        ):
            indexes = [*(item.index for item in shape.items if not item.is_text), len(shape.items)]
            for index, step in zip(indexes, steps, strict=False):
                if model.is_surprising(step):
                    yield Site(shape, index, step, model, block.dialect)


def _is_usual_in_another_order(shape: Shape, model: StructureModel) -> bool:
    if len(shape.items) < 2 or any(item.is_text for item in shape.items):
        return False
    places = {token: place for place, token in enumerate(model.usual_order(shape.token))}
    ordered = sorted(shape.items, key=lambda item: places.get(item.token, len(places)))
    return not any(model.is_surprising(step) for step in shape.steps(shape.parent_token, ordered))


def _ranked_repairs(site: Site) -> list[tuple[float, Repair]]:
    repairs = (repair for propose in _PROPOSERS for repair in propose(site))
    scored = [
        (repair.gain(site.model) - repair.cost, repair) for repair in repairs if not repair.is_hopeless(site)
    ]
    best = sorted(scored, key=lambda pair: -pair[0])[:12]
    # Beside a second mistake, even the right repair leaves an order that is new.
    return [pair for pair in best if not pair[1].makes_a_new_order(site.model)] or [
        (score - _RUNNER_UP, repair) for score, repair in best
    ]


def _is_settled(site: Site, own: Repair, made: Repair, removed: Counter[Step]) -> bool:
    """Whether the repair that was made has dealt with the site, or with the nodes its own would touch."""
    if (
        own.parent is made.parent
        and own.first < max(made.last, made.first + 1)
        and made.first < max(own.last, own.first + 1)
    ):
        return True
    shape, index = site.parent, site.index
    if shape is made.parent:
        return site.step in removed and made.first <= index <= made.last + 1
    while shape.parent and shape.parent is not made.parent:
        shape = shape.parent
    return site.step in removed and shape.parent is not None and made.first <= shape.index < made.last
