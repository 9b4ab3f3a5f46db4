"""An element that other entries do without.

    <sense><sense><def>a small boat</def></sense></sense>

It may wrap what is usually bare, be the second half of an element that was cut in two, or be out of
place. One that the dictionary has only once counts if the dictionary has few such. In a Toolbox
file, so does any marker that is hardly used and that neither MDF nor the project describes, and a
second field where nearly all have one.

Fix: remove its tags and keep its content, or join the halves, where that leaves a normal entry.
An element whose text would be lost is never removed.
"""

from collections.abc import Iterator
from itertools import pairwise

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.phrases import in_entries, odd_step, seldom_in, shown
from lexlint.checks.structure.repair import Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import END, TOP
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import attributes_of, name_of
from lexlint.xml.tree import Node


class _Surplus(Repair):
    check = "unexpected-element"
    has_an_example = False

    def pattern(self) -> str:
        return f"{self.old.token} in {self.parent.token}"

    def _finding(self) -> str:
        model, parent, token = self.model, self.parent.token, self.old.token
        if model.tokens[token] <= 1:
            return f"No other entry has {shown(token)}."
        here, (most, home) = model.pairs[parent, token], model.home_of(token)
        if self.old.is_blank:
            return f"This {shown(token)} holds nothing, unlike those of {in_entries(most)}."
        if here * 5 < most:
            return f"{seldom_in(parent, token, model)} In {in_entries(most)} it is inside {shown(home)}."
        return odd_step(self.site.step, model)


class _Unwrap(_Surplus):
    kind = "unwrap"

    def __init__(self, site: Site, parent: Shape, shape: Shape) -> None:
        super().__init__(site, parent, shape.index, shape.index + 1, () if shape.is_blank else shape.items)
        rarity = site.model.token_rarity(shape.token)
        is_twice = any([each.token for each in outer.items[:2]] == [outer.token] for outer in (parent, shape))
        # A tag around words says something of them; around elements that stand well without it, far less.
        cost = 3.0 + rarity if shape.is_blank else 7.0 + rarity if shape.has_text else 3.0 + rarity / 2
        self.cost = 2.0 if is_twice else cost
        says_nothing = shape.is_blank and not attributes_of(shape.token)
        self.loses_nothing = not shape.attributes and (is_twice or says_nothing)

    def reason(self) -> str:
        advice = "Remove its tags and keep what it holds." if self.items else "Fill it in or remove it."
        return f"{self._finding()} {advice}"

    def title(self) -> str:
        return (
            f"Remove the tags of {shown(self.old.token)}" if self.items else f"Remove {shown(self.old.token)}"
        )

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        node = element_at(parent, self.first)
        return splicer.unwrap(node) if self.items else splicer.remove(node)


class _Doubt(_Surplus):
    """The entry would be normal without the element, but only an editor can say where its text belongs."""

    kind = "surplus"
    looks_inside = False

    def __init__(self, site: Site) -> None:
        super().__init__(site, site.parent, site.index, site.index + 1, ())
        self.cost = 3.5 + site.model.token_rarity(self.old.token)

    def reason(self) -> str:
        is_second = self.site.step.previous == self.old.token
        advice = "make one of the two" if is_second else "delete it or move what it says to the right field"
        return f"{self._finding()} Unless that is meant, {advice}."

    def title(self) -> str:
        return f"Do without {shown(self.old.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return []


class _Join(_Surplus):
    kind = "join"
    cost = 3.0

    def __init__(self, site: Site, parent: Shape, first: Shape, second: Shape) -> None:
        whole = first.holding(first.items + second.items)
        super().__init__(site, parent, first.index, second.index + 1, [whole])
        self.loses_nothing = name_of(first.token) not in site.model.dialect.senses

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.last - 1]

    def reason(self) -> str:
        parent, token = self.parent.token, self.old.token
        return (
            f"This {shown(token)} and the one before it look like the halves of one, "
            f"to judge by {in_entries(self.model.pairs[parent, token])}. Join them."
        )

    def title(self) -> str:
        return f"Join with the {shown(self.old.token)} before it"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        first, second = element_at(parent, self.first), element_at(parent, self.last - 1)
        ours, theirs = ({each[:2] for each in node.attributes} for node in (first, second))
        return splicer.join(first, second) if theirs <= ours else []


def _are_halves(first: Shape, second: Shape, model: StructureModel) -> bool:
    """Two that are each whole are two."""
    if first.token != second.token or any(each.has_text or not each.items for each in (first, second)):
        return False
    seam = first.steps(first.parent_token)[-1], second.steps(first.parent_token)[0]
    is_cut = name_of(first.token) not in model.dialect.senses and any(map(model.is_surprising, seam))
    return is_cut or bool(first.lacks(model) or second.lacks(model))


def propose(site: Site) -> Iterator[Repair]:
    model = site.model
    for holder, shape in site.inner_neighbours():
        if not shape.attributes or (shape.items and not model.usual_children(shape.token)):
            yield _Unwrap(site, holder, shape)
        pairs = pairwise(holder.items[max(shape.index - 1, 0) : shape.index + 2])
        yield from (_Join(site, holder, *pair) for pair in pairs if _are_halves(*pair, model))
    parent, child = site.parent, site.step.child
    is_in_prose = model.is_for_text(parent.token) and model.holds(parent.token, child)
    if parent.token != TOP and child != END and not is_in_prose and not site.lacking:
        yield _Doubt(site)
