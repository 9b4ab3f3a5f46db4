"""An element has the place, content and attributes of another.

    <gramGrp><def>noun</def></gramGrp>

The name may be misspelt, or picked by mistake from those that the dictionary uses elsewhere.
A name that is merely rare is not reported. An entry whose own tag is misspelt is.

Fix: rename it.
"""

from collections.abc import Iterator
from heapq import nsmallest

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.oddities import RepairKind
from lexlint.checks.structure.phrases import in_entries, seldom_in, shown
from lexlint.checks.structure.repair import Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import END, START, TEXT
from lexlint.facts.slips import is_slip
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Splicer
from lexlint.xml.tokens import attributes_of, name_of
from lexlint.xml.tree import Node

_MOST_NAMES = 8


class Retag(Repair):
    check = "wrong-element"
    kind: RepairKind = "rename"

    def __init__(self, site: Site, parent: Shape, shape: Shape, token: str, cost: float) -> None:
        retagged = Shape(token, shape.items, shape.attributes)
        super().__init__(site, parent, shape.index, shape.index + 1, [retagged])
        self.token, self.cost = token, cost

    def bears_out(self, site: Site) -> set[str]:
        model, parent, old = site.model, self.parent.token, self.old.token
        if self.token in model.misspelling(parent, old):
            return super().bears_out(site) | {"misspelt"}
        return set() if model.stands_in_for(parent, old, self.token) else super().bears_out(site)

    def pattern(self) -> str:
        return f"{self.old.token} for {self.token} in {self.parent.token}"

    def reason(self) -> str:
        model, parent, old = self.model, self.parent.token, self.old.token
        here, usual = model.pairs[parent, old], model.pairs[parent, self.token]
        if self.token in model.misspelling(parent, old):
            found = f"{shown(old)} looks like a slip for {shown(self.token)}, as in {in_entries(usual)}."
        elif here * 5 < usual:
            found = f"{seldom_in(parent, old, model)} In {in_entries(usual)} it is {shown(self.token)}."
        else:
            found = (
                f"By its place and content, this {shown(old)} looks like {shown(self.token)}, "
                f"which {in_entries(usual)} have in {shown(parent)}."
            )
        return f"{found} Change it to that."

    def title(self) -> str:
        return f"Change to {shown(self.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return splicer.retoken(element_at(parent, self.first), self.token)


def _fitting(shape: Shape, parent: Shape, model: StructureModel) -> list[str]:
    """Of the other names that would keep its attributes: those that fit its place best, and near misses."""
    name, attributes = name_of(shape.token), set(attributes_of(shape.token))
    tokens = [
        token
        for token in model.usual_children(parent.token)
        if token != TEXT and name_of(token) != name and attributes.issubset(attributes_of(token))
    ]
    near = parent.items[max(shape.index - 2, 0) : shape.index]
    previous = next((item.token for item in reversed(near) if not item.is_text), START)
    first = shape.items[0].token if shape.items else END

    def misfit(token: str) -> float:
        arrival = parent.parent_token, parent.token, previous, token, bool(near) and near[-1].is_text
        return model.costs[arrival] + 5 * (first != END and not model.holds(token, first))

    near_misses = (each for each in model.misspelling(parent.token, shape.token) if each in tokens)
    return list(dict.fromkeys([*nsmallest(_MOST_NAMES, tokens, misfit), *near_misses]))


def propose(site: Site) -> Iterator[Repair]:
    model = site.model
    for parent, shape in site.inner_neighbours():
        name, attributes = name_of(shape.token), attributes_of(shape.token)
        misfit = model.attributes_cost(name, shape.attributes)
        for token in _fitting(shape, parent, model):
            other = name_of(token)
            is_misspelt = model.names[name] * 20 < model.names[other] and is_slip(name, other)
            cost = 2.0 if is_misspelt else 1.0 + model.name_rarity(name)
            if model.dialect.implied:  # Any marker has the content of any other: only its name tells.
                cost += 0.0 if token in model.misspelling(parent.token, shape.token) else 4.0
            cost += 5.0 * (attributes != attributes_of(token))
            cost += model.attributes_cost(other, shape.attributes)
            repair = Retag(site, parent, shape, token, cost - misfit)
            repair.loses_nothing = is_misspelt
            yield repair
