"""An attribute that shapes an element's meaning is missing, misspelt or out of place.

    <cit type="trnas">

These are the attributes that belong to the token, such as `type` and `xml:lang`. A value that is
merely rare is not reported.

Fix: add the attribute, or change its value.
"""

from collections.abc import Iterator

from lexlint.slips import is_slip
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import Repair, Site
from lexlint.structure.wrong_element import Retag
from lexlint.xml.tokens import attributes_of, name_of


class _Reattribute(Retag):
    check = "wrong-attribute"

    def is_hopeless(self, site: Site) -> bool:
        return False

    def gain(self, model: StructureModel) -> float:
        whole, found = super().gain(model), self.old.token
        if (
            len(attributes_of(found)) >= len(attributes_of(self.token))
            or model.tokens[found] * 200 > model.tokens[self.token]
        ):
            return whole
        # A few elements that lack the same attribute vouch for each other's children and neighbours.
        before, after = (model.costs[next(self.steps(is_after))] for is_after in (False, True))
        return max(whole, before - after)


def propose(site: Site) -> Iterator[Repair]:
    for shape in site.neighbours():
        if shape.parent is None:
            continue
        for token in site.model.usual_children(shape.parent.token):
            if (
                name_of(token) == name_of(shape.token)
                and (cost := _cost(site.model, shape.token, token)) is not None
            ):
                yield _Reattribute(shape.parent, shape, token, cost)


def _cost(model: StructureModel, found: str, meant: str) -> float | None:
    """None unless one slip in one attribute leads from what was meant to what was found."""
    old, new = dict(attributes_of(found)), dict(attributes_of(meant))
    differing = [key for key in old | new if old.get(key) != new.get(key)]
    if len(differing) != 1:
        return None
    key = differing[0]
    if key not in old:
        return 1.0 if model.tokens[found] * 200 <= model.tokens[meant] else 3.0
    if key not in new:
        return None if old[key].strip() else 3.0
    if old[key].strip() == new[key]:
        return 8.0  # Most programs strip it, so it seldom does harm.
    if model.tokens[found] * 5 < model.tokens[meant] and is_slip(old[key], new[key]):
        return -2.0  # A value that is new by design would hardly be this close to an old one.
    return 5.0 + model.value_rarity(key, old[key])
