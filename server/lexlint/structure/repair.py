"""A repair is a guess at the slip that made a surprising place, and the way back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexlint.facts.events import END, START, TEXT, TOP, Step
from lexlint.formats.dialect import Dialect
from lexlint.structure.model import StructureModel
from lexlint.structure.shapes import Shape
from lexlint.wording import counted
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import attributes_of, make_token, name_of, start_tag
from lexlint.xml.tree import Node

# No repair takes in more siblings than this, which keeps the search linear.
REACH = 40
_SLACK = 2.0


@dataclass(frozen=True)
class Site:
    """A surprising step: to parent.items[index], or with the index past them, to the parent's end."""

    parent: Shape
    index: int
    step: Step
    model: StructureModel
    dialect: Dialect

    def neighbours(self) -> list[Shape]:
        """The elements whose token the step depends on: the child, the one before it, the parent."""
        items = self.parent.items
        before = [item for item in items[max(self.index - 2, 0) : self.index] if not item.is_text][-1:]
        return [*items[self.index : self.index + 1], *before, self.parent]

    def with_blanks(self, token: str) -> str:
        """The token of a new element, with the attributes that someone will have to fill in."""
        unneeded = {*self.dialect.ids, *self.dialect.bookkeeping}
        needed = [key for key in self.model.needed_attributes(name_of(token)) if local(key) not in unneeded]
        return make_token(name_of(token), [*attributes_of(token), *((key, "") for key in needed)])

    def suspects(self) -> list[Shape]:
        """The neighbours, and the text before the child."""
        before = self.parent.items[max(self.index - 1, 0) : self.index]
        return [
            shape
            for shape in [*self.neighbours(), *(item for item in before if item.is_text)]
            if shape.parent
        ]


class Repair(ABC):
    """Puts `items` in place of parent.items[first:last]."""

    check: str
    # How unlikely the slip is, as a negative logarithm.
    cost: float

    def __init__(self, parent: Shape, first: int, last: int, items: Sequence[Shape]) -> None:
        self.parent, self.first, self.last, self.items = parent, first, last, items
        self._replaced = parent.items[first:last]
        self._known_row_costs: tuple[float, float] | None = None

    @property
    def old(self) -> Shape:
        return self.parent.items[self.first]

    @property
    def needs_input(self) -> bool:
        return False

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.first]

    @abstractmethod
    def pattern(self) -> str: ...

    @abstractmethod
    def reason(self, model: StructureModel) -> str: ...

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]: ...

    def is_hopeless(self, site: Site) -> bool:
        """Whether the row alone gets worse by more than mending the site could make up for."""
        before, after = self._row_costs(site.model)
        loss = after - before + self.cost
        return loss > (_SLACK if site.parent is self.parent else _SLACK + site.model.costs[site.step])

    def makes_a_new_order(self, model: StructureModel) -> bool:
        """An order that no entry has may well be one that the schema forbids."""
        old = {step[1:4] for step in self._row(self._replaced)}
        return any(step[1:4] not in old and not model.has_seen(step) for step in self._row(self.items))

    def _row_costs(self, model: StructureModel) -> tuple[float, float]:
        """Before and after the repair. Both pruning and scoring ask, for every candidate."""
        if self._known_row_costs is None:
            cost_of = model.costs.__getitem__
            before, after = self._row(self._replaced), self._row(self.items)
            self._known_row_costs = sum(map(cost_of, before)), sum(map(cost_of, after))
        return self._known_row_costs

    def gain(self, model: StructureModel) -> float:
        """How much likelier the entry becomes, as a logarithm."""
        (before, after), token = self._row_costs(model), self.parent.token
        before += self.inner_cost(model, self._replaced, token)
        after += self.inner_cost(model, self.items, token)
        return before - after

    def inner_cost(self, model: StructureModel, items: Sequence[Shape], above: str) -> float:
        return sum([item.cost(model, above) for item in items])

    def _row(self, items: Sequence[Shape]) -> list[Step]:
        """The steps from the element before the items to the one after them."""
        parent, first, last = self.parent, self.first, self.last
        siblings = parent.items
        first -= first > 0 and siblings[first - 1].token == TEXT
        last += last < len(siblings) and siblings[last].token == TEXT
        previous = siblings[first - 1].token if first else START
        window = [*siblings[first : self.first], *items, *siblings[self.last : last + 1]]
        steps = parent.steps(parent.parent_token, window, previous)
        return steps[:-1] if last < len(siblings) and parent.token != TOP else steps

    def steps(self, is_after: bool) -> Iterator[Step]:
        """All steps in and around the items, before or after the repair."""
        items = self.items if is_after else self._replaced
        yield from self._row(items)
        for item in items:
            if not item.is_text:
                yield from item.all_steps(self.parent.token)


def element_at(parent: Node, index: int) -> Node:
    node = parent.items[index]
    assert isinstance(node, Node)
    return node


def shown(token: str) -> str:
    return {TEXT: "text", END: "the end", START: "the start", TOP: "the dictionary"}.get(token) or start_tag(
        token
    )


def in_entries(count: int) -> str:
    return counted(count, "entry", "entries")


def how_rare(count: int) -> str:
    """For a count that includes the entry at hand."""
    return (
        "in no other entry" if count <= 1 else f"in only {counted(count - 1, 'other entry', 'other entries')}"
    )
