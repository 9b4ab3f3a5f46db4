"""Two entries, or two senses or translations, have run together.

    <entry><form>…</form><sense>…</sense><form>…</form><sense>…</sense></entry>

The element starts over in its middle, and both halves would be normal on their own.

Fix: end the first and begin the second. Where all entries have an id, the second gets the
first's with `-2` added, or the next number that is free.
"""

from collections.abc import Iterator
from itertools import count

from lexlint.checks.structure.phrases import in_entries, others_have, shown
from lexlint.checks.structure.repair import Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import START, TEXT, TOP
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node


class _Split(Repair):
    """The second half has the token `second`, which may differ from the first's in a type or language."""

    check = "merged-entries"
    kind = "split"
    has_an_example = may_be_pruned = False

    def __init__(self, above: Shape, site: Site, second: str) -> None:
        whole = site.parent
        halves = whole.holding(whole.items[: site.index]), Shape(second, whole.items[site.index :])
        super().__init__(site, above, whole.index, whole.index + 1, halves)
        # Where it has happened often, it has become likely enough; it is a mistake all the same.
        self.cost = -4.0 if self._repeats_itself(site) else 0.0 if site.model.starts_over(site.step) else 4.0
        self.cost += second != whole.token
        self.loses_nothing = second == whole.token

    def bears_out(self, site: Site) -> set[str]:
        return {"restart"} if self._repeats_itself(site) else set()

    def _repeats_itself(self, site: Site) -> bool:
        first, second = ({name_of(item.token) for item in half.items} for half in self.items)
        shared = (first & second) - {TEXT}
        senses = {name for name in self.model.dialect.senses if self.model.holds(self.old.token, name)}
        return self.model.starts_over(site.step) and len(shared) > 1 and (not senses or bool(shared & senses))

    def culprit(self, parent: Node) -> Item:
        return element_at(parent, self.first).items[self.site.index]

    def pattern(self) -> str:
        return f"{self.old.token} starts over at {self.site.step.child}"

    def reason(self) -> str:
        above, parent, previous, child, _ = self.site.step
        here, usual = (self.model.following(above, parent, before)[child] for before in (previous, START))
        return (
            f"A second {shown(parent)} seems to begin here: {shown(child)} comes first in "
            f"{in_entries(usual)}, and {others_have(here)} it after {shown(previous)}. Split the two."
        )

    def title(self) -> str:
        first, second = (shown(half.token) for half in self.items)
        return f"Split into two {first}" if first == second else f"Split into {first} and {second}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        whole, dialect = element_at(parent, self.first), self.model.dialect
        # A schema may demand what all others have. Only the last kind of id can be made up: not a guid.
        needed = set(self.model.needed_attributes(whole.name))
        attributes = [
            (found.name, self._new_id(found.value) if local(found.name) in dialect.ids else found.value)
            for found in whole.attributes
            if found.name in needed and local(found.name) not in {*dialect.ids[:-1], *dialect.bookkeeping}
        ]
        token = make_token(whole.name, [*attributes_of(self.items[1].token), *attributes])
        return splicer.split_before(whole, self.culprit(parent), token)

    def _new_id(self, old: str) -> str:
        """The text is searched, as the ids are not indexed where only structure is checked."""
        numbered = (f"{old}-{number}" for number in count(2))
        return next(new for new in numbered if all(new.encode() not in d.data for d in self.model.documents))


def propose(site: Site) -> Iterator[Repair]:
    whole, name = site.parent, name_of(site.step.child)
    if whole.parent and any(name_of(item.token) == name for item in whole.items[: site.index]):
        others = site.model.usual_children(whole.parent_token) if whole.parent_token != TOP else ()
        for token in dict.fromkeys([whole.token, *others]):
            if name_of(token) == name_of(whole.token):
                yield _Split(whole.parent, site, token)
