"""An element that other entries do without.

    <sense><sense><def>a small boat</def></sense></sense>

It may wrap what is usually bare, or be out of place. One that the dictionary has only once counts
if the dictionary has few such. An element whose text would be lost
is never removed.

Fix: remove its tags and keep its content, where that leaves a normal entry.
"""

from collections.abc import Iterator, Sequence

from lexlint.facts.events import END, TEXT, TOP
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import Repair, Site, element_at, how_rare, shown
from lexlint.structure.shapes import Shape
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Splicer
from lexlint.xml.tree import Node


class _Unwrap(Repair):
    check = "unexpected-element"

    def __init__(self, parent: Shape, shape: Shape, model: StructureModel) -> None:
        super().__init__(parent, shape.index, shape.index + 1, () if shape.is_blank else shape.items)
        is_doubled = shape.token == parent.token and len(parent.items) == 1
        self.cost = 2.0 if is_doubled else (3.0 if shape.is_blank else 7.0) + model.token_rarity(shape.token)

    def pattern(self) -> str:
        return f"{self.old.token} in {self.parent.token}"

    def reason(self, model: StructureModel) -> str:
        parent, token = self.parent.token, self.old.token
        if model.pairs[parent, token] * 20 < model.entries:
            return f"{shown(token)} stands in {shown(parent)} {how_rare(model.pairs[parent, token])}."
        return (
            f"This {shown(token)} is unlike those in {model.pairs[parent, token]:,} entries, "
            f"and {shown(parent)} would be normal without it."
        )

    def title(self) -> str:
        return (
            f"Remove the tags of {shown(self.old.token)}" if self.items else f"Remove {shown(self.old.token)}"
        )

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        node = element_at(parent, self.first)
        return splicer.unwrap(node) if self.items else splicer.remove(node)


class _Doubt(_Unwrap):
    """The entry would be normal without the element, but only an editor can say where its text belongs."""

    def __init__(self, parent: Shape, shape: Shape, model: StructureModel) -> None:
        super().__init__(parent, shape, model)
        self.items, self.cost = (), 3.5 + model.token_rarity(shape.token)

    def inner_cost(self, model: StructureModel, items: Sequence[Shape], above: str) -> float:
        return 0.0

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return []


def propose(site: Site) -> Iterator[Repair]:
    for shape in site.neighbours():
        if shape.parent and shape.parent.token != TOP and not shape.attributes:
            yield _Unwrap(shape.parent, shape, site.model)
    parent, child = site.parent, site.step[3]
    is_in_prose = site.model.holds(parent.token, TEXT) and site.model.holds(parent.token, child)
    if parent.token != TOP and child != END and not is_in_prose:
        yield _Doubt(parent, parent.items[site.index], site.model)
