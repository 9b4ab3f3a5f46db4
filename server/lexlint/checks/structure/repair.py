"""A repair is a guess at the slip that made a surprising place, and the way back."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.needs import LACKS
from lexlint.checks.structure.oddities import Oddity, RepairKind
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import START, TEXT, TOP, Event, Step
from lexlint.findings import Harm
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node

# No repair takes in more siblings than this, which keeps the search linear.
REACH = 40
_SLACK = 2.0


@dataclass(frozen=True, eq=False)
class Site:
    """A surprising step: to parent.items[index], or with the index past them, to the parent's end.

    Where the oddity is that the parent lacks a child, it is the step at which that child would fit best.
    """

    parent: Shape
    index: int
    step: Event
    oddity: Oddity
    model: StructureModel

    @property
    def lacking(self) -> str:
        """The name of the child that is lacking, if that is the oddity."""
        return self.oddity.step.child if self.oddity.step.previous == LACKS else ""

    def neighbours(self) -> list[Shape]:
        """The elements whose token the step depends on: the child, the one before it, the parent."""
        items = self.parent.items
        before = [item for item in items[max(self.index - 2, 0) : self.index] if not item.is_text][-1:]
        return [*items[self.index : self.index + 1], *before, self.parent]

    def inner_neighbours(self) -> list[tuple[Shape, Shape]]:
        """Those that are not the entry itself, each after its parent."""
        return [(each.parent, each) for each in self.neighbours() if each.parent and each.parent.parent]

    def with_blanks(self, token: str) -> str:
        """The token of a new element, with the attributes that someone will have to fill in."""
        needed = self.model.needed_attributes(name_of(token))
        blanks = ((key, "") for key in needed if not self.model.is_clerical(key))
        return make_token(name_of(token), [*attributes_of(token), *blanks])


class Repair(ABC):
    """Puts `items` in place of parent.items[first:last], to mend the site."""

    check: str
    kind: RepairKind
    # How unlikely the slip is, as a negative logarithm.
    cost: float
    # Whether what the old and the new items hold is compared too.
    looks_inside = True
    # Whether all that the entry said is still there, with no meaning guessed.
    loses_nothing = True
    # Whether an entry that looks like the repaired one would show the user what to do.
    has_an_example = True
    # Whether its own row of siblings shows early that it cannot win.
    may_be_pruned = True
    harm = Harm.ORDINARY

    def __init__(self, site: Site, parent: Shape, first: int, last: int, items: Sequence[Shape]) -> None:
        self.parent, self.first, self.last, self.items = parent, first, last, items
        self.site, self.model, self._replaced = site, site.model, parent.items[first:last]
        self._known_row_gain: float | None = None

    @property
    def old(self) -> Shape:
        return self.parent.items[self.first]

    @property
    def needs_input(self) -> bool:
        """Whether it writes something empty, which someone has to fill in."""
        return False

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.first]

    @abstractmethod
    def pattern(self) -> str: ...

    @abstractmethod
    def reason(self) -> str:
        """What is wrong, the counts that say so, and what to do."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]: ...

    def bears_out(self, site: Site) -> set[str]:
        """The signs of the site's oddity that point to this very repair."""
        return {"lack", "essential", "sole_content"} if site.lacking else set()

    def is_hopeless(self) -> bool:
        """Whether the row alone gets worse by more than mending the site could make up for."""
        at_stake = 0.0 if self.site.parent is self.parent else self.model.costs[self.site.oddity.step]
        return self.may_be_pruned and self.cost - self._row_gain() > _SLACK + at_stake

    def makes_a_new_order(self) -> bool:
        """An order that no entry has may well be one that the schema forbids."""
        old = {step[1:4] for step in self._row(self._replaced)}
        return any(step[1:4] not in old and not self.model.has_seen(step) for step in self._row(self.items))

    def _row_gain(self) -> float:
        """Both pruning and scoring ask, for every candidate, and `cached_property` is too slow for that."""
        if self._known_row_gain is None:
            cost_of, known, span = (
                self.model.costs.__getitem__,
                self.parent.row_costs,
                (self.first, self.last),
            )
            if span not in known:
                known[span] = sum(map(cost_of, self._own_steps(self._replaced)))
            self._known_row_gain = known[span] - sum(map(cost_of, self._own_steps(self.items)))
        return self._known_row_gain

    def gain(self) -> float:
        """How much likelier the entry becomes, as a logarithm."""
        old, new = (sum([shape.cost(self.model, above) for shape, above in side]) for side in self._inside)
        return self._row_gain() + old - new

    def changes(self) -> tuple[Counter[Step], Counter[Step]]:
        """The steps that the repair takes away, and those that it brings."""
        before, after = (Counter(self._own_steps(items)) for items in (self._replaced, self.items))
        for steps, side in zip((before, after), self._inside, strict=True):
            for shape, above in side:
                steps.update(shape.steps(above) + shape.lacks(self.model))
        return before - after, after - before

    def touches(self, site: Site) -> bool:
        if site.parent is self.parent:
            return bool(site.lacking) or self.first <= site.index <= self.last + 1
        own, other = self.parent.lineage(), site.parent.lineage()
        return other[: len(own)] == own and self.first <= other[len(own)].index < self.last

    @cached_property
    def _inside(self) -> tuple[list[tuple[Shape, str]], list[tuple[Shape, str]]]:
        """The shapes whose rows of children differ before and after, each with the token above it."""
        before, after, kept = list[tuple[Shape, str]](), list[tuple[Shape, str]](), set[Shape]()
        waiting = [(item, self.parent.token) for item in self.items if self.looks_inside]
        for shape, above in waiting:
            if shape.token == TEXT:
                continue
            if shape.parent is None:
                waiting += [(item, shape.token) for item in shape.items]
                after.append((shape, above))
            else:
                kept.add(shape)
                if shape.parent.token != above:
                    before.append((shape, shape.parent.token))
                    after.append((shape, above))
        gone = list(self._replaced if self.looks_inside else ())
        for shape in gone:
            if shape.token != TEXT and shape not in kept:
                before.append((shape, shape.parent_token))
                gone += shape.items
        return before, after

    def _own_steps(self, items: Sequence[Shape]) -> list[Step]:
        return self._row(items) + self.parent.lacks(self.model, self.first, self.last, items)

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


def element_at(parent: Node, index: int) -> Node:
    node = parent.items[index]
    assert isinstance(node, Node)
    return node
