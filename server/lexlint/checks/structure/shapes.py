"""An entry without its words, and what the structure model makes of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.needs import LACKS
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.events import END, START, TEXT, TOP, Event, Step
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node, Text


class Shape:
    """An element, or with the token TEXT a run of text. Items match those of the node one for one."""

    # Set for the shapes of a real entry only, not for those that a repair imagines.
    parent: Shape | None = None
    parent_token, index = TOP, 0
    _names: list[str] | None = None

    def __init__(self, token: str, items: Sequence[Shape] = (), attributes: tuple[str, ...] = ()) -> None:
        self.token, self.items, self.attributes = token, tuple(items), attributes
        self._costs: dict[str, float] = {}
        # What the steps around some of its items cost as they stand. Many repairs replace the same ones.
        self.row_costs: dict[tuple[int, int], float] = {}

    @classmethod
    def of(cls, item: Node | Text) -> Shape:
        return cls(item.token, list(map(cls.of, item.items))) if isinstance(item, Node) else cls(TEXT)

    @property
    def is_text(self) -> bool:
        return self.token == TEXT

    @property
    def is_blank(self) -> bool:
        return not self.is_text and not self.attributes and all(item.is_blank for item in self.items)

    @property
    def has_text(self) -> bool:
        return any(item.token == TEXT for item in self.items)

    def holding(self, items: Sequence[Shape]) -> Shape:
        return Shape(self.token, items, self.attributes)

    def lineage(self) -> list[Shape]:
        """From the top down to this shape."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def lacks_one_named(self, name: str, model: StructureModel) -> bool:
        return any(child == name for *_, child, _ in self.lacks(model))

    def node_in(self, entry: Entry) -> Node:
        """The node at this place in any entry of the same shape."""
        if self.parent is None:
            size = len(entry.data)
            return Node("", "", TOP, [], 0, 0, size, size, items=[entry.root])
        node = self.parent.node_in(entry).items[self.index]
        assert isinstance(node, Node)
        return node

    def steps(self, above: str, items: Sequence[Shape] | None = None, previous: str = START) -> list[Step]:
        """One event for each element among the items, and one for the end."""
        steps, token, after_text = [], self.token, False
        for item in self.items if items is None else items:
            if item.token == TEXT:
                after_text = True
            else:
                steps.append((above, token, previous, item.token, after_text))
                previous, after_text = item.token, False
        if token != TOP:
            steps.append((above, token, previous, END, after_text))
        return steps

    def lacks(
        self, model: StructureModel, first: int = 0, last: int = 0, items: Sequence[Shape] = ()
    ) -> list[Step]:
        """The needed children that it would not have with these items in place of items[first:last]."""
        if not (needed := model.needs.of(self.token)):
            return []
        if self._names is None:
            self._names = [name_of(item.token) for item in self.items]
        names = self._names
        if items or last:
            names = names[:first] + [name_of(item.token) for item in items] + names[last:]
        return [("", self.token, LACKS, name, False) for name in needed if name not in names]

    def all_steps(self, above: str) -> Iterator[Step]:
        yield from self.steps(above)
        for item in self.items:
            if not item.is_text:
                yield from item.all_steps(self.token)

    def cost(self, model: StructureModel, above: str) -> float:
        """Of its own row of children, if it stood in an element with the token `above`."""
        if above not in self._costs:
            self._costs[above] = sum(map(model.costs.__getitem__, self.steps(above) + self.lacks(model)))
        return self._costs[above]


class Outline:
    """The shapes of one entry. They come from its block's arrays, and only as far as they are looked at."""

    def __init__(self, block: Block, events: Sequence[Event], first: int, end: int) -> None:
        self._events, self._kinds = events, block.kinds
        self._parents, self._kind = block.parent[first:end] - first, block.kind[first:end].copy()
        self._arrivals, self._ends = block.steps[:, first:end].copy()
        # Its one item is the entry, so that the entry is a child like any other.
        self.top = Shape(TOP)
        self._shapes: dict[int, Shape] = {}
        self.top.items = (self._element(0, self.top, 0),)

    def shape(self, node: int) -> Shape:
        """Nodes count from the entry's own."""
        if node not in self._shapes:
            assert self.shape(int(self._parents[node])).items
        return self._shapes[node]

    def items_of(self, node: int) -> tuple[Shape, ...]:
        parent, items = self._shapes[node], list[Shape]()
        children = (self._parents == node).nonzero()[0]
        numbers = [*self._arrivals[children].tolist(), self._ends[node]]
        for child, number in zip([*children.tolist(), None], numbers, strict=True):
            if self._events[number].after_text:
                items.append(text := Shape(TEXT))
                text.parent, text.parent_token, text.index = parent, parent.token, len(items) - 1
            if child is not None:
                items.append(self._element(child, parent, len(items)))
        return tuple(items)

    def _element(self, node: int, parent: Shape, index: int) -> Shape:
        shape = self._shapes[node] = _Unread(self, node, *self._kinds[self._kind[node]])
        shape.parent, shape.parent_token, shape.index = parent, parent.token, index
        return shape


class _Unread(Shape):
    def __init__(self, outline: Outline, node: int, token: str, attributes: tuple[str, ...]) -> None:
        self._outline, self._node, self.token, self.attributes = outline, node, token, attributes
        self._costs, self.row_costs = {}, {}

    @cached_property
    def items(self) -> tuple[Shape, ...]:  # type: ignore[override]
        return self._outline.items_of(self._node)
