"""The circles, short cuts and tops of a graph in which each edge should lead upward."""

from collections import defaultdict

import numpy as np

from lexlint.arrays import Bools, Finder, Hashes, Ints, distinct, group, runs

_IN_A_CIRCLE = -1
# By the names of their source and target, each with a size.
Edges = dict[tuple[int, int], int]


class Graph:
    def __init__(self, sources: Hashes, targets: Hashes) -> None:
        ends = np.concatenate([sources, targets])
        # Numbered in the order of their hashes, so that no result depends on the order of the edges.
        numbers, firsts = group(ends)
        self.names: Hashes = ends[firsts]
        edges = distinct(numbers[: len(sources)] << 32 | numbers[len(sources) :])
        self.sources, self.targets = edges >> 32, edges & 0xFFFFFFFF
        self._ups, self._downs = (
            np.bincount(each, minlength=len(firsts)) for each in (self.sources, self.targets)
        )
        self._starts = self._ups.cumsum() - self._ups
        self._sizes = np.ones(len(firsts), np.int64)
        self.heights = self._climb()
        self.circles, self.short_cuts = self._named(self._circles()), self._named(self._short_cuts())
        self.tops = self._tops()

    def above(self, names: Hashes) -> Hashes:
        """For each, the name of the one node that is right above it, or else 0."""
        slots = Finder(self.names).slots(names)
        above = np.zeros(len(self.names) + 1, np.uint64)
        above[self.sources] = np.where(self._ups[self.sources] == 1, self.names[self.targets], 0)
        return above[slots]

    def _named(self, sizes: dict[int, int]) -> Edges:
        ends = (self.names[each[list(sizes)]].tolist() for each in (self.sources, self.targets))
        return dict(zip(zip(*ends, strict=True), sizes.values(), strict=True))

    def _edges_from(self, nodes: Ints) -> Ints:
        return runs(self._starts[nodes], self._ups[nodes])

    def _climb(self) -> Ints:
        """The longest way down from each node. It has no end for those in a circle, or above one."""
        heights, waiting = np.full(len(self.names), _IN_A_CIRCLE), self._downs.copy()
        level, height = (waiting == 0).nonzero()[0], 0
        while len(level):
            heights[level], height = height, height + 1
            above = self.targets[self._edges_from(level)]
            sizes = np.minimum(self._sizes[level], len(waiting))
            np.add.at(self._sizes, above, sizes.repeat(self._ups[level]))
            np.subtract.at(waiting, above, 1)
            level = distinct(above[waiting[above] == 0])
        return heights

    def _circles(self) -> dict[int, int]:
        """For each knot of circles, the edge that is likeliest to be wrong, and the knot's size."""
        edges = (self.heights[self.sources] == _IN_A_CIRCLE).nonzero()[0]
        ends = list(zip(self.sources[edges].tolist(), self.targets[edges].tolist(), strict=True))
        knot_of, inner = _knots(ends), defaultdict(list)
        for edge, (source, target) in zip(edges.tolist(), ends, strict=True):
            if knot_of[source] == knot_of[target]:
                inner[knot_of[source]].append(edge)

        def blame(edge: int) -> tuple[bool, int]:
            """An added edge gives its source a second way up, to a node with little below it."""
            source, target = self.sources[edge], self.targets[edge]
            return bool(self._ups[source] > 1), int(self._downs[source] - self._downs[target])

        return {max(each, key=blame): len(set(self.sources[each].tolist())) for each in inner.values()}

    def _short_cuts(self) -> dict[int, int]:
        """The edges whose target another way leads to as well, each with the length of that way."""
        is_sound = self.heights != _IN_A_CIRCLE
        edges = ((self._ups[self.sources] > 1) & is_sound[self.sources]).nonzero()[0]
        nodes, found, length = self.sources[edges], dict[int, int](), 0
        while len(edges):
            length += 1
            edges, nodes = edges.repeat(self._ups[nodes]), self.targets[self._edges_from(nodes)]
            goals = self.targets[edges]
            for edge in edges[(nodes == goals) & (length > 1)].tolist():
                found.setdefault(edge, length)
            may_lead_there: Bools = is_sound[nodes] & (
                (self.heights[nodes] < self.heights[goals]) | ~is_sound[goals]
            )
            walks = distinct(edges[may_lead_there] << 32 | nodes[may_lead_there])
            edges, nodes = walks >> 32, walks & 0xFFFFFFFF
        return found

    def _tops(self) -> dict[int, float]:
        """By the name of each node with no way up, the logarithm of how many ways lead up to it."""
        tops = (self._ups == 0).nonzero()[0]
        # What is wrong above a circle is the circle.
        sizes = np.where(self.heights[tops] == _IN_A_CIRCLE, len(self.names), self._sizes[tops])
        return dict(zip(self.names[tops].tolist(), np.log(sizes).round(1).tolist(), strict=True))


def _knots(edges: list[tuple[int, int]]) -> dict[int, int]:
    """Kosaraju's strongly connected components: for each node, one node of its component."""
    up, down = defaultdict(list), defaultdict(list)
    for source, target in edges:
        up[source].append(target)
        down[target].append(source)
    finished, seen = [], set[int]()
    waiting = [(node, False) for node in up]
    while waiting:
        node, is_done = waiting.pop()
        if is_done:
            finished.append(node)
        elif node not in seen:
            seen.add(node)
            waiting += [(node, True), *((above, False) for above in up[node])]
    knot_of: dict[int, int] = {}
    for first in reversed(finished):
        reached = [first]
        while reached:
            if (node := reached.pop()) not in knot_of:
                knot_of[node] = first
                reached += down[node]
    return knot_of
