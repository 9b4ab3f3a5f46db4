"""An attribute that shapes an element's meaning is missing, misspelt or out of place.

    <cit type="trnas">

These are the attributes that say what kind of thing an element is, such as `type` and `xml:lang`.
A value that is merely rare is not reported.

Fix: add the attribute, move it to the right element, or change its value.
"""

from collections.abc import Iterator

from lexlint.checks.structure.likelihood import StructureModel, differences, is_misspelt
from lexlint.checks.structure.phrases import in_entries, shown
from lexlint.checks.structure.repair import Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.checks.structure.wrong_element import Retag
from lexlint.findings import Harm
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Splicer
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node


class _Reattribute(Retag):
    check = "wrong-attribute"
    kind = "attribute"
    may_be_pruned = False

    def __init__(self, site: Site, parent: Shape, shape: Shape, token: str, cost: float) -> None:
        super().__init__(site, parent, shape, token, cost)
        model, old = site.model, {key: value.strip() for key, value in attributes_of(shape.token)}
        if tuple(old.items()) == attributes_of(token):
            self.harm = Harm.COSMETIC
        kept = {*old.values()} <= {"", *dict(attributes_of(token)).values()}
        # A tag that many have is no mere remnant of another.
        is_remnant = kept and model.pairs[parent.token, shape.token] * 20 < model.pairs[parent.token, token]
        self.loses_nothing = is_remnant or token in model.misspelling(parent.token, shape.token)

    def bears_out(self, site: Site) -> set[str]:
        is_filled_in = set(attributes_of(self.old.token)) < set(attributes_of(self.token))
        return super().bears_out(site) | ({"bare"} if is_filled_in else set())

    def gain(self) -> float:
        model, whole, found = self.model, super().gain(), self.old.token
        is_bare = len(attributes_of(found)) < len(attributes_of(self.token))
        if not is_bare or model.tokens[found] * 200 > model.tokens[self.token]:
            return whole
        # A few elements that lack the same attribute vouch for each other's children and neighbours.
        before, after = (model.costs[self._row(items)[0]] for items in (self._replaced, self.items))
        return max(whole, before - after)

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        """The right value may stand under a misspelt name, or have changed places with the wrong one."""
        node, edits = element_at(parent, self.first), super().edits(splicer, parent)
        old, new = dict(attributes_of(node.token)), dict(attributes_of(self.token))
        for key in (key for key in new if new[key] != old.get(key)):
            for other in (a for a in node.attributes if a.value == new[key] and a.name not in old):
                if key in old:
                    edits += splicer.set_attribute(node, other.name, old[key])
                elif other.name not in self.model.usual_attributes(node.name):
                    return [Edit(other.start, other.start + len(other.name.encode()), key)]
        return edits


class _Lift(_Reattribute):
    """An attribute goes from the first child to the element itself."""

    def __init__(self, site: Site, parent: Shape, shape: Shape, key: str) -> None:
        child, self._key = shape.items[0], key
        lower = dict(attributes_of(child.token))
        token = make_token(name_of(shape.token), [*attributes_of(shape.token), (key, lower.pop(key))])
        super().__init__(site, parent, shape, token, 0.0)
        bare = Shape(make_token(name_of(child.token), lower.items()), child.items, child.attributes)
        self.items = [self.items[0].holding([bare, *shape.items[1:]])]

    def reason(self) -> str:
        return (
            f"The {self._key} of {shown(self.old.items[0].token)} belongs on the {shown(self.old.token)} "
            f"around it, as in {in_entries(self.model.pairs[self.parent.token, self.token])}. Move it there."
        )

    def title(self) -> str:
        return f"Move {self._key} up to {shown(self.old.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        child = element_at(element_at(parent, self.first), 0)
        return super().edits(splicer, parent) + splicer.set_attribute(child, self._key, None)


def propose(site: Site) -> Iterator[Repair]:
    model = site.model
    for shape in site.neighbours():
        if shape.parent is None:
            continue
        siblings = model.usual_children(shape.parent.token)
        usual = [each for each in siblings if name_of(each) == name_of(shape.token)]
        for token in usual:
            # A kind of element that many entries have here did not get its attribute by a slip.
            is_meant = model.is_established(shape.parent.token, shape.token) and _drops_a_value(
                shape.token, token
            )
            if not is_meant and (cost := _cost(model, shape.token, token)) is not None:
                yield _Reattribute(site, shape.parent, shape, token, cost)
        for key, value in attributes_of(shape.items[0].token) if shape.items else ():
            meant = make_token(name_of(shape.token), [*attributes_of(shape.token), (key, value)])
            if meant in usual and model.tokens[shape.items[0].token] * 20 < model.tokens[meant]:
                yield _Lift(site, shape.parent, shape, key)


def _drops_a_value(found: str, meant: str) -> bool:
    return any(old and old.strip() and new is None for old, new in differences(found, meant).values())


def _cost(model: StructureModel, found: str, meant: str) -> float | None:
    """None unless one slip in one attribute leads from what was meant to what was found."""
    differing = differences(found, meant)
    if len(differing) != 1:
        ours, theirs = (sorted(dict(attributes_of(token)).values()) for token in (found, meant))
        return 1.0 if differing and ours == theirs else None
    ((key, (old, new)),) = differing.items()
    if old is None:
        return 1.0 if model.tokens[found] * 200 <= model.tokens[meant] else 3.0
    if new is None:
        return 5.0 + model.token_rarity(found) / 2 if old.strip() else 3.0
    if old.strip() == new:
        return 8.0  # Most programs strip it, so it seldom does harm.
    if model.tokens[found] * 5 < model.tokens[meant] and is_misspelt(found, meant):
        return -2.0  # A value that is new by design would hardly be this close to an old one.
    return 5.0 + model.value_rarity(key, old)
