"""Finds the places of a block that are worth a search for repairs, on its arrays alone."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from lexlint.arrays import distinct
from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.oddities import Oddities
from lexlint.checks.structure.repair import Site
from lexlint.checks.structure.shapes import Outline, Shape
from lexlint.facts.block import Block
from lexlint.facts.events import TEXT, Event, Step
from lexlint.scoring import THRESHOLD


class Sites:
    """A step that cannot score as much as the floor, however well it is repaired, is not a site."""

    def __init__(self, block: Block, oddities: Oddities, floor: float) -> None:
        self._block, self._oddities, self._events = block, oddities, list(block.events)
        floor = min(floor, THRESHOLD)
        self._is_odd = np.array([oddities.of(event)[1] >= floor for event in self._events])
        holders = [block.events[self._events[number]] for number in self._is_odd.nonzero()[0].tolist()]
        self._lacks: dict[int, list[tuple[int, Step]]] = defaultdict(list)
        for step, nodes in oddities.model.needs.lacking(block, lambda step: oddities.of(step)[1] >= floor):
            holders.append(block.entries_at(nodes))
            for number, node in zip(holders[-1].tolist(), nodes.tolist(), strict=True):
                self._lacks[number].append((node, step))
        self.entries: list[int] = distinct(np.concatenate(holders)).tolist() if holders else []

    def of(self, number: int) -> list[list[Site]]:
        """The entry's sites: those that could be listed by default, and the rest."""
        tiers: list[list[Site]] = [[], []]
        for parent, index, step, odd in self._places(number):
            oddity, ceiling = self._oddities.of(odd)
            assert oddity
            site = Site(parent, index, Event(*step), oddity, self._oddities.model)
            tiers[ceiling < THRESHOLD].append(site)
        return tiers

    def _places(self, number: int) -> Iterator[tuple[Shape, int, Step, Step]]:
        block, model = self._block, self._oddities.model
        first, end = [*block.roots[number : number + 2].tolist(), len(block.token)][:2]
        outline, steps = Outline(block, self._events, first, end), block.steps[:, first:end]
        is_only_reordered = cache(partial(_is_usual_in_another_order, model=model))
        for node, is_end in np.argwhere(self._is_odd[steps].T).tolist():
            shape, step = outline.shape(node), self._events[steps[is_end, node]]
            parent = shape if is_end else shape.parent or outline.top
            index = len(shape.items) if is_end else shape.index
            if not (block.dialect.free_order and is_only_reordered(parent)):
                yield parent, index, step, step
        for node, lack in self._lacks.get(number, ()):
            parent = outline.shape(node - first)
            yield parent, *_best_place(parent, lack[3], model), lack


def _is_usual_in_another_order(shape: Shape, model: StructureModel) -> bool:
    if len(shape.items) < 2 or shape.has_text:
        return False
    places = {token: place for place, token in enumerate(model.usual_order(shape.token))}
    ordered = sorted(shape.items, key=lambda item: places.get(item.token, len(places)))
    return not any(model.is_surprising(step) for step in shape.steps(shape.parent_token, ordered))


def _best_place(parent: Shape, name: str, model: StructureModel) -> tuple[int, Step]:
    """The index and the step before which a child of this name would be least surprising."""
    token = model.token_named(parent.token, name)
    indexes = [*(item.index for item in parent.items if item.token != TEXT), len(parent.items)]
    places = zip(indexes, parent.steps(parent.parent_token), strict=True)
    return min(places, key=lambda place: model.insertion_cost(place[1], token))
