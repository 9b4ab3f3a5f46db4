"""Two entries, or two senses or translations, have run together.

    <entry><form>…</form><sense>…</sense><form>…</form><sense>…</sense></entry>

The element starts over in its middle, and both halves would be normal on their own.

Fix: end the first and begin the second. Where all entries have an id, the second gets the
first's with `-2` added.
"""

from collections.abc import Iterator

from lexlint.facts.events import START
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import Repair, Site, element_at, how_rare, in_entries, shown
from lexlint.structure.shapes import Shape
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node


class _Split(Repair):
    check = "merged-entries"

    def __init__(self, above: Shape, site: Site) -> None:
        whole, self._site = site.parent, site
        halves = [whole.holding(whole.items[: site.index]), whole.holding(whole.items[site.index :])]
        super().__init__(above, whole.index, whole.index + 1, halves)
        self.cost = 0.0 if site.model.starts_over(site.step) else 4.0

    def gain(self, model: StructureModel) -> float:
        whole = super().gain(model)
        # Where it has happened often, it has become likely enough; it is a mistake all the same.
        return max(whole, 10.5) if self._repeats_itself(model) else whole

    def is_hopeless(self, site: Site) -> bool:
        return False

    def _repeats_itself(self, model: StructureModel) -> bool:
        first, second = (
            {name_of(item.token) for item in half.items if not item.is_text} for half in self.items
        )
        senses = {name for name in self._site.dialect.senses if model.holds(self.old.token, name)}
        return (
            model.starts_over(self._site.step)
            and len(first & second) > 1
            and (not senses or bool(first & second & senses))
        )

    def culprit(self, parent: Node) -> Item:
        return element_at(parent, self.first).items[self._site.index]

    def pattern(self) -> str:
        return f"{self.old.token} starts over at {self._site.step[3]}"

    def reason(self, model: StructureModel) -> str:
        above, parent, previous, child, _ = self._site.step
        here, usual = (model.following(above, parent, before)[child] for before in (previous, START))
        return (
            f"A second {shown(parent)} seems to begin here. {shown(child)} follows {shown(previous)} "
            f"{how_rare(here)}; in {in_entries(usual)} it comes first."
        )

    def title(self) -> str:
        return f"Split into two {shown(self.old.token)}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        whole, dialect = element_at(parent, self.first), self._site.dialect
        # A schema may demand what all others have. Only the last kind of id can be made up: not a guid.
        needed = set(self._site.model.needed_attributes(whole.name))
        attributes = [
            (found.name, found.value + "-2" * (local(found.name) in dialect.ids))
            for found in whole.attributes
            if found.name in needed and local(found.name) not in {*dialect.ids[:-1], *dialect.bookkeeping}
        ]
        token = make_token(whole.name, [*attributes_of(whole.token), *attributes])
        return splicer.split_before(whole, self.culprit(parent), token)


def propose(site: Site) -> Iterator[Repair]:
    whole = site.parent
    if whole.parent and any(item.token == site.step[3] for item in whole.items[: site.index]):
        yield _Split(whole.parent, site)
