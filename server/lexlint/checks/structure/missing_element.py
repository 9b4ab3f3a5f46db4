"""An element that nearly all other entries have at this place is not there.

    <cit type="trans"><gramGrp>…</gramGrp></cit>

Where it holds the words of its parent, as here, it is reported even if one in ten lacks it. If over 1 in 200
entries or senses lack a meaning, they are left to `incomplete-entry`, which can tell a cross-reference.

Fix: insert it, with its usual children, for you to fill in. `lexlint fix` leaves this one to you.
"""

from collections.abc import Iterator

from lexlint.checks.structure.phrases import in_entries, others_have, shown
from lexlint.checks.structure.repair import Repair, Site
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import END, START, TEXT, TOP
from lexlint.formats.dialect import Dialect
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Draft, Item, Splicer
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node


class _Insert(Repair):
    check = "missing-element"
    kind = "insert"
    cost = 1.5
    looks_inside = False  # What is missing might have held anything.
    needs_input = True

    def __init__(self, site: Site, index: int, token: str) -> None:
        super().__init__(site, site.parent, index, index, [Shape(token)])
        self._token = token

    def bears_out(self, site: Site) -> set[str]:
        model, pair = site.model, (self.parent.token, self._token)
        signs = {"essential": model.is_essential(*pair), "constant": model.always_holds(*pair)}
        return super().bears_out(site) | {name for name, holds in signs.items() if holds}

    def culprit(self, parent: Node) -> Item:
        return parent

    def pattern(self) -> str:
        return f"no {self._token} in {self.parent.token}"

    def reason(self) -> str:
        (above, parent, previous, child, _), token, model = self.site.step, self._token, self.model
        if self.parent.lacks_one_named(name_of(token), model):
            having, lacking = model.needs.having(parent, name_of(token))
            total = having + lacking
            # The counts are of the name. Where the parent has it too, the whole tag tells the two apart.
            tag = shown(token if name_of(token) == name_of(parent) else name_of(token))
            found = f"{shown(parent)} has no {tag}, though {having:,} of {total:,} have one."
            return f"{found} Add it{'' if self.parent.items else f', or delete the empty {shown(parent)}'}."
        following = model.following(above, parent, previous)
        place = "at its start" if previous == START else f"after {shown(previous)}"
        return (
            f"{shown(parent)} lacks {shown(token)} {place}. It is there in {in_entries(following[token])}, "
            f"and {others_have(following[child])} this gap. Add it."
        )

    def title(self) -> str:
        return f"Insert {shown(self._token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return splicer.insert(parent, self.first, self._draft(self.parent.token, self._token, 4))

    def _draft(self, above: str, token: str, depth: int) -> Draft:
        """The element with the children that it most often has."""
        model, children, previous = self.model, list[Draft](), START
        taken = set[str]()
        while depth:
            options = [child for child, _ in model.following(above, token, previous).most_common()]
            previous = next((child for child in options if child not in taken), END)
            if previous == END:
                break
            taken.add(previous)
            children.append(self._draft(token, previous, depth - 1))
        return Draft(
            self.site.with_blanks(token), children=children, self_closing=not model.holds(token, TEXT)
        )


def _only_refers(shape: Shape, dialect: Dialect) -> bool:
    """A sense that sends the reader to another entry needs nothing else."""
    inner = [each for each in shape.items if each.token != TEXT]
    is_link = dialect.purpose_of([shape.token]) == "link"
    return is_link or (bool(inner) and all(_only_refers(each, dialect) for each in inner))


def propose(site: Site) -> Iterator[Repair]:
    above, parent, previous, child, after_text = site.step
    if parent == TOP or name_of(parent) in site.model.dialect.marks:
        return
    if name_of(parent) in site.model.dialect.senses and _only_refers(site.parent, site.model.dialect):
        return
    following = site.model.following(above, parent, previous)
    for token, count in following.most_common(8):
        # Where most have text and no more, an element without any does not lack a child.
        if token != END and count >= (3 if site.parent.items or site.lacking else max(following[child], 3)):
            yield from (
                _Insert(site, index, token) for index in range(site.index - after_text, site.index + 1)
            )
