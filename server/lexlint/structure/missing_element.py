"""An element that nearly all other entries have at this place is not there.

    <cit type="trans"><gramGrp>…</gramGrp></cit>

Fix: insert it, with its usual children, for you to fill in. `lexlint fix` leaves this one to you.
"""

from collections.abc import Iterator, Sequence

from lexlint.facts.events import END, START, TEXT, TOP
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import Repair, Site, in_entries, shown
from lexlint.structure.shapes import Shape
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Draft, Item, Splicer
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node


class _Insert(Repair):
    check = "missing-element"
    cost = 1.5

    def __init__(self, site: Site, index: int, token: str) -> None:
        super().__init__(site.parent, index, index, [Shape(token)])
        self._site, self._token = site, token

    @property
    def needs_input(self) -> bool:
        return True

    def inner_cost(self, model: StructureModel, items: Sequence[Shape], above: str) -> float:
        return 0.0  # What is missing might have held anything.

    def culprit(self, parent: Node) -> Item:
        return parent

    def pattern(self) -> str:
        return f"no {self._token} in {self.parent.token}"

    def reason(self, model: StructureModel) -> str:
        above, parent, previous, child, _ = self._site.step
        following = model.following(above, parent, previous)
        place = "at its start" if previous == START else f"after {shown(previous)}"
        others = "no other" if following[child] <= 1 else f"only {following[child] - 1:,} more"
        return (
            f"{shown(parent)} lacks {shown(self._token)} {place}. "
            f"It is there in {in_entries(following[self._token])}, and missing in {others}."
        )

    def title(self) -> str:
        return f"Insert {shown(self._token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return splicer.insert(parent, self.first, self._draft(self.parent.token, self._token, 4))

    def _draft(self, above: str, token: str, depth: int) -> Draft:
        """The element with the children that it most often has."""
        model, children, previous = self._site.model, list[Draft](), START
        taken = set[str]()
        while depth:
            options = [child for child, _ in model.following(above, token, previous).most_common()]
            previous = next((child for child in options if child not in taken), END)
            if previous == END:
                break
            taken.add(previous)
            children.append(self._draft(token, previous, depth - 1))
        return Draft(
            self._site.with_blanks(token), children=children, self_closing=not model.holds(token, TEXT)
        )


def propose(site: Site) -> Iterator[Repair]:
    above, parent, previous, _, after_text = site.step
    if parent == TOP or name_of(parent) in site.dialect.marks:
        return
    for token, count in site.model.following(above, parent, previous).most_common(8):
        if token != END and count >= 3:
            yield from (
                _Insert(site, index, token) for index in range(site.index - after_text, site.index + 1)
            )
