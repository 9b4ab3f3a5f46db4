"""Elements come in an order that other entries do not have.

    <entry><sense>…</sense><form>…</form></entry>

Not reported in a format whose children may come in any order, such as LIFT.

Fix: move the element past its neighbours. Where two languages are out of order and the text of one is
spelt like the other, change its language instead.
"""

from collections.abc import Iterator

from lexlint.checks.structure.phrases import in_entries, others_have, shown
from lexlint.checks.structure.repair import Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import TEXT
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tree import Node

_FARTHEST = 6


class _Reorder(Repair):
    check = "element-order"
    kind = "order"

    def __init__(self, site: Site, moved: Shape, beside: Shape) -> None:
        parent, (first, last) = site.parent, sorted((moved.index, beside.index))
        others = [item for item in parent.items[first : last + 1] if item is not moved]
        items = [moved, *others] if moved.index == last else [*others, moved]
        super().__init__(site, parent, first, last + 1, items)
        self._moved, self._beside = moved, beside
        self._early, self._late = parent.items[first].token, parent.items[last].token
        self.cost = 4.0 if sum(not item.is_text for item in others) > 1 else 2.5

    def bears_out(self, site: Site) -> set[str]:
        """A headword that does not come first."""
        is_headword = self.model.says(self.parent.token, self.items[0].token) == "headword"
        return super().bears_out(site) | ({"essential"} if is_headword and not self.first else set())

    def culprit(self, parent: Node) -> Item:
        return parent.items[self._moved.index]

    def pattern(self) -> str:
        return f"{self._early} before {self._late} in {self.parent.token}"

    def reason(self) -> str:
        model, above, parent = self.model, self.parent.parent_token, self.parent.token
        here = model.following(above, parent, self._early)[self._late]
        usual = model.following(above, parent, self._late)[self._early]
        if usual > here:
            return (
                f"{others_have(here).capitalize()} {shown(self._early)} before {shown(self._late)} in "
                f"{shown(parent)}. In {in_entries(usual)} it comes after. {self.title()}."
            )
        token = self._moved.token
        having = in_entries(model.pairs[parent, token])
        found = f"{shown(token)} stands at an unusual place in {shown(parent)}, to judge by {having}."
        return f"{found} {self.title()}."

    def title(self) -> str:
        side = "before" if self._beside.index < self._moved.index else "after"
        return f"Move {shown(self._moved.token)} {side} {shown(self._beside.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        node = element_at(parent, self._moved.index)
        return splicer.move(node, parent.items[self._beside.index])


def propose(site: Site) -> Iterator[Repair]:
    usual = site.model.usual_children(site.parent.token).keys() - {TEXT}
    for shape in () if site.model.dialect.free_order else site.neighbours()[:-1]:
        for beside in site.parent.items[max(shape.index - _FARTHEST, 0) : shape.index + _FARTHEST + 1]:
            if beside.token != shape.token and {shape.token, beside.token} <= usual:
                yield _Reorder(site, shape, beside)
