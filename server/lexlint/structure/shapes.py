"""An entry without its words, and what the structure model makes of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lexlint.dictionary.entry import Entry
from lexlint.facts.events import END, START, TEXT, TOP, Step
from lexlint.structure.model import StructureModel
from lexlint.xml.tree import Node


class Shape:
    """An element, or with the token TEXT a run of text. Items match those of the node one for one."""

    __slots__ = ("_costs", "attributes", "index", "items", "parent", "token")

    def __init__(self, token: str, items: Sequence[Shape] = (), attributes: tuple[str, ...] = ()) -> None:
        self.token, self.items, self.attributes = token, tuple(items), attributes
        # Set for the shapes of a real entry only, not for those that a repair imagines.
        self.parent: Shape | None = None
        self.index = 0
        self._costs: dict[str, float] = {}

    @classmethod
    def above(cls, entry: Entry) -> Shape:
        """A shape whose one item is the entry, so that the entry is a child like any other."""
        return cls(TOP, [cls._of(entry.root, entry.document.dialect.in_token)])._adopting()

    @classmethod
    def _of(cls, node: Node, in_token: frozenset[str]) -> Shape:
        items = [cls._of(item, in_token) if isinstance(item, Node) else cls(TEXT) for item in node.items]
        return cls(node.token, items, node.other_attributes(in_token))._adopting()

    def _adopting(self) -> Shape:
        for index, item in enumerate(self.items):
            item.parent, item.index = self, index
        return self

    @property
    def is_text(self) -> bool:
        return self.token == TEXT

    @property
    def is_blank(self) -> bool:
        return not self.is_text and not self.attributes and all(item.is_blank for item in self.items)

    @property
    def parent_token(self) -> str:
        return self.parent.token if self.parent else TOP

    def holding(self, items: Sequence[Shape]) -> Shape:
        return Shape(self.token, items, self.attributes)

    def elements(self) -> Iterator[Shape]:
        yield self
        for item in self.items:
            if not item.is_text:
                yield from item.elements()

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

    def all_steps(self, above: str) -> Iterator[Step]:
        yield from self.steps(above)
        for item in self.items:
            if not item.is_text:
                yield from item.all_steps(self.token)

    def cost(self, model: StructureModel, above: str) -> float:
        """Of everything inside this shape, if it stood in an element with the token `above`."""
        if self.token == TEXT:
            return 0.0
        if above not in self._costs:
            own = sum(map(model.costs.__getitem__, self.steps(above)))
            inner = [item.cost(model, self.token) for item in self.items if item.token != TEXT]
            self._costs[above] = own + sum(inner)
        return self._costs[above]
