"""The repairs of `misplaced_element` that no single start or end tag can make."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.misplaced_element import Move
from lexlint.checks.structure.phrases import in_entries, others_have, shown
from lexlint.checks.structure.repair import REACH, Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import TEXT, TOP
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tree import Node

_MOST_HOSTS, _MOST_PLACES = 60, 3


class _Place(NamedTuple):
    """Before what is now host.items[before]."""

    host: Shape
    before: int
    slip_cost: float
    total_cost: float
    is_wanted: bool


class _Relocate(Move):
    """The element goes into any other of the entry."""

    kind = "relocate"
    may_be_pruned = False

    def __init__(self, site: Site, moved: Shape, place: _Place) -> None:
        host, index = place.host, place.before
        common, origin, goal = _fork(moved, host)
        edges = [edge for shape in origin[:1] + goal[:1] for edge in (shape.index, shape.index + 1)]
        if host is common:
            edges.append(index)
        first, last, changed = min(edges), max(edges), {*origin, *goal} - {moved}

        def rebuilt(parent: Shape, low: int, high: int) -> list[Shape]:
            items = [
                item.holding(rebuilt(item, 0, len(item.items))) if item in changed else item
                for item in parent.items[low:high]
            ]
            if parent is moved.parent:
                del items[moved.index - low]
            elif parent is host:
                items.insert(index - low, moved)
            return items

        super().__init__(site, common, first, last, rebuilt(common, first, last))
        self._moving([moved], moved.parent_token, host.token)
        self._paths, self._index = (origin, goal), index
        self.cost, self.loses_nothing = place.slip_cost, place.is_wanted

    def title(self) -> str:
        origin, goal = self._paths
        if not goal:
            return f"Move up into {shown(self.target)}"
        return (
            f"Move into the {'earlier' if goal[0].index < origin[0].index else 'later'} {shown(self.target)}"
        )

    def culprit(self, parent: Node) -> Item:
        return _follow(parent, self._paths[0])

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        origin, goal = (_follow(parent, path) for path in self._paths)
        return splicer.relocate(origin, goal, self._index)


def _fork(one: Shape, other: Shape) -> tuple[Shape, list[Shape], list[Shape]]:
    """The innermost shape that holds both, and the way down from it to each."""
    ours, theirs = one.lineage(), other.lineage()
    depth = sum(a is b for a, b in zip(ours, theirs, strict=False))
    return ours[depth - 1], ours[depth:], theirs[depth:]


def _follow(node: Node, path: Sequence[Shape]) -> Node:
    for shape in path:
        node = element_at(node, shape.index)
    return node


class _TurnInsideOut(Repair):
    """An element and its only child change places."""

    check, kind, cost = "misplaced-element", "move", 3.0

    def __init__(self, site: Site, parent: Shape, outer: Shape) -> None:
        self._inner = inner = outer.items[0]
        turned = inner.holding([outer.holding(inner.items)])
        super().__init__(site, parent, outer.index, outer.index + 1, [turned])

    def pattern(self) -> str:
        return f"{self._inner.token} in {self.old.token}, not around it"

    def reason(self) -> str:
        model, outer, inner = self.model, self.old.token, self._inner.token
        return (
            f"{shown(inner)} is inside {shown(outer)}, and {others_have(model.pairs[outer, inner])} that. "
            f"In {in_entries(model.pairs[inner, outer])} it is the other way round. Swap the two tags."
        )

    def title(self) -> str:
        return f"Put {shown(self.old.token)} inside {shown(self._inner.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        outer = element_at(parent, self.first)
        return splicer.exchange(outer, element_at(outer, 0))


def propose(site: Site) -> Iterator[Repair]:
    model = site.model
    for parent, shape in site.inner_neighbours():
        if len(shape.items) == 1 and model.holds(shape.items[0].token, shape.token):
            yield _TurnInsideOut(site, parent, shape)
        if shape is not site.parent and _would_be_missed(shape, parent, model) < -3:
            places = sorted(_places(shape, parent, model), key=lambda place: place.total_cost)
            yield from (_Relocate(site, shape, place) for place in places[:_MOST_PLACES])


def _would_be_missed(shape: Shape, parent: Shape, model: StructureModel) -> float:
    """What the row costs more without it."""
    near = parent.items[max(shape.index - 2, 0) : shape.index + 3]
    rows = (
        parent.steps(parent.parent_token, row) for row in (near, [each for each in near if each is not shape])
    )
    with_it, without = (sum(map(model.costs.__getitem__, row)) for row in rows)
    return without - with_it


def _places(moved: Shape, home: Shape, model: StructureModel) -> Iterator[_Place]:
    """The best place in each host that could hold it."""
    token, costs = moved.token, model.costs
    for host, distance in islice(_hosts(moved, home), _MOST_HOSTS):
        if not model.holds(host.token, token) or len(host.items) > REACH or host.has_text:
            continue
        filled = sum(costs[lack] for lack in set(host.lacks(model)) - set(host.lacks(model, items=[moved])))
        options = []
        for index, step in enumerate(host.steps(host.parent_token)):
            crossed = _crossed(moved, host, index)
            # A neighbour's tag can be moved for that.
            if crossed or distance > 1:
                cost = 2.0 + 0.5 * distance + (1.5 + math.log(crossed) if crossed else 0)
                total = model.insertion_cost(step, token) - filled + cost
                options.append(_Place(host, index, cost, total, filled > 0 or not crossed))
        yield from sorted(options, key=lambda place: place.total_cost)[:1]


def _hosts(moved: Shape, home: Shape) -> Iterator[tuple[Shape, int]]:
    """The entry's elements, nearest first, with the number of tags that lie between them and its home."""
    waiting, seen = [(home, 0)], {moved, home}
    for shape, distance in waiting:
        for other in (shape.parent, *shape.items):
            if other and other not in seen and other.token not in (TOP, TEXT):
                seen.add(other)
                waiting.append((other, distance + 1))
                yield waiting[-1]


def _crossed(moved: Shape, host: Shape, index: int) -> int:
    """How many items the element would pass, so that the entry is read in another order."""
    _, origin, goal = _fork(moved, host)
    start, stop = origin[0].index, goal[0].index if goal else index - 0.5
    is_forward = start < stop

    def beyond(shape: Shape, is_later: bool) -> int:
        return len(shape.parent.items) - shape.index - 1 if is_later and shape.parent else shape.index

    crossed = math.ceil(abs(stop - start)) - 1
    crossed += sum(beyond(shape, is_forward) for shape in origin[1:])
    crossed += sum(beyond(shape, not is_forward) for shape in goal[1:])
    return crossed + (0 if not goal else index if is_forward else len(host.items) - index)
