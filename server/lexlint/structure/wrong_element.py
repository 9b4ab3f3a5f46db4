"""An element has the place, content and attributes of another.

    <gramGrp><def>noun</def></gramGrp>

The name may be misspelt, or picked by mistake from those that the dictionary uses elsewhere.
A name that is merely rare is not reported.

Fix: rename it.
"""

from collections.abc import Iterator

from lexlint.facts.events import TEXT, TOP
from lexlint.slips import is_slip
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import Repair, Site, element_at, how_rare, in_entries, shown
from lexlint.structure.shapes import Shape
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Splicer
from lexlint.xml.tokens import attributes_of, name_of
from lexlint.xml.tree import Node


class Retag(Repair):
    check = "wrong-element"

    def __init__(self, parent: Shape, shape: Shape, token: str, cost: float) -> None:
        super().__init__(parent, shape.index, shape.index + 1, [Shape(token, shape.items, shape.attributes)])
        self.token, self.cost = token, cost

    def pattern(self) -> str:
        return f"{self.old.token} for {self.token} in {self.parent.token}"

    def reason(self, model: StructureModel) -> str:
        parent, old = self.parent.token, self.old.token
        here, usual = model.pairs[parent, old], model.pairs[parent, self.token]
        if here * 5 < usual:
            return (
                f"{shown(old)} stands in {shown(parent)} {how_rare(here)}. "
                f"{shown(self.token)} does in {in_entries(usual)}."
            )
        return (
            f"By its place and content, this {shown(old)} looks like {shown(self.token)}, "
            f"which stands in {shown(parent)} in {in_entries(usual)}."
        )

    def title(self) -> str:
        return f"Change to {shown(self.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        node = element_at(parent, self.first)
        return splicer.retoken(node, self.token)


def propose(site: Site) -> Iterator[Repair]:
    model = site.model
    for shape in site.neighbours():
        if shape.parent is None or shape.parent.token == TOP:
            continue
        name, attributes = name_of(shape.token), attributes_of(shape.token)
        misfit = model.attributes_cost(name, shape.attributes)
        for token in model.usual_children(shape.parent.token):
            other = name_of(token)
            if token == TEXT or other == name or not set(attributes) <= set(attributes_of(token)):
                continue
            is_misspelt = model.names[name] * 20 < model.names[other] and is_slip(name, other)
            cost = 2.0 if is_misspelt else 1.0 + model.name_rarity(name)
            cost += 5.0 * (attributes != attributes_of(token))
            yield Retag(
                shape.parent, shape, token, cost + (model.attributes_cost(other, shape.attributes) - misfit)
            )
