"""A relation has no partner that points back, though relations of its type do.

    <Synset id="y1"><SynsetRelation relType="antonym" target="y2"/></Synset>
    <Synset id="y2"/>

In a wordnet the format says which types go in pairs, such as hypernym and hyponym. It asks no reverse
that it forbids, such as `involved_agent` between senses. Elsewhere the pairs are learned. A wordnet that
hardly ever writes the reverse of a type is taken to leave it to software: a note then says how many
relations were not judged.

Fix: none. Add the reverse relation to the other entry, or remove this one.
"""

import math
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks.links.reverses import ReverseRule
from lexlint.facts.block import Block
from lexlint.facts.links import LinkKind, Links
from lexlint.facts.queries import is_at
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted


class OneWay(ReverseRule):
    name, custom = "answered", "are answered by one that points back"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        wanted = np.array(list(map(self.reverse, links.kinds)), np.uint64).take(links.kind)
        (numbers, types), is_answered = self.network.links_back(block), np.zeros(len(links), bool)
        is_answered[numbers[types == wanted[numbers]]] = True
        return is_answered, self.network.reversible(block) & ~is_answered

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        if kind.type in self.declared:
            return Evidence("absent/reverse", habit=tally.habit) if self._is_demanded(kind) else None
        count, are_peers = math.log(max(tally.broken, 1)), kind.type.lower() in self.markup.peers
        evidence = Evidence("one-way", rarity=tally.rarity(), count=count, are_peers=are_peers)
        return evidence if tally.kept else None

    def _is_demanded(self, kind: LinkKind) -> bool:
        """Whether it has a reverse, and the format allows both here: a sense may name its agent only."""
        if kind.type not in self.declared:
            return False
        allowed = [each for each in self.markup.references if is_at(kind.field, each.path)]
        pair = kind.type, self.declared[kind.type]
        return not allowed or any(all(map(each.allows, pair)) for each in allowed)

    def word(self, case: Case) -> Iterator[Finding]:
        inverse = quoted(self.declared[case.kind.type]) if case.kind.type in self.declared else "matching"
        reason = (
            f"{quoted(self.target(case))} has no {inverse} relation that points back here. "
            f"{case.tally} {case.kind.links} have one. Add it there, or remove this one."
        )
        yield self.finding(case, reason)

    def notes(self) -> Iterator[str]:
        left = [kind for kind in self.kinds() if self._is_demanded(kind) and not self.is_held(kind)]
        if count := sum(self.tally(kind).broken for kind in left):
            types = ", ".join(sorted({kind.type for kind in left}))
            were = counted(count, "relation was", "relations were")
            yield f"{were} not judged for lack of a reverse, which is hardly ever written for {types}."


CHECK = Check("one-way-relation", "reference", __doc__, (OneWay,))
