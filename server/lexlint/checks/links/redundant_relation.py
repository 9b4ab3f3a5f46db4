"""A relation skips a level: it names what other relations of its type already lead to.

    <Synset id="y1"><SynsetRelation relType="hypernym" target="y2"/>
      <SynsetRelation relType="hypernym" target="y3"/></Synset>
    <Synset id="y2"><SynsetRelation relType="hypernym" target="y3"/></Synset>

This holds for hypernyms, and for any type of relation that the dictionary answers with another type.

Fix: remove the relation. Its reverse, if there is one, is then reported as a `one-way-relation`.
"""

from collections.abc import Iterator
from functools import partial

from lexlint.checks.links.graph import Edges, Graph
from lexlint.checks.links.hierarchy import OrderRule
from lexlint.facts.links import LinkKind
from lexlint.findings import Finding, Harm
from lexlint.kinds.link import Case
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import removal
from lexlint.wording import quoted


class ShortCut(OrderRule):
    signal = "short-cut"
    name, custom = "no-short-cut", "name only the next level"

    def is_declared(self, kind: LinkKind) -> bool:
        return kind.type in self.markup.upward

    def faults(self, graph: Graph) -> Edges:
        return graph.short_cuts

    def word(self, case: Case) -> Iterator[Finding]:
        reason = (
            f"Other {case.kind.links} already lead from here to {quoted(self.target(case))}, "
            f"in {self.size(case):,} steps. Remove this one."
        )
        found = self.finding(case, reason)
        found.propose = partial(removal, found.entry, found.start, "redundant", self.context)
        yield found


CHECK = Check("redundant-relation", "reference", __doc__, (ShortCut,), Harm.COSMETIC)
