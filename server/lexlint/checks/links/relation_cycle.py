"""Relations that should lead ever upward, such as hypernyms, lead back to where they began.

    <Synset id="y1"><SynsetRelation relType="hypernym" target="y2"/></Synset>
    <Synset id="y2"><SynsetRelation relType="hypernym" target="y1"/></Synset>

This holds for hypernyms, for wholes and their parts, for the components of a complex form, and for any
type of relation that the dictionary answers with another type. One relation of each circle is
reported: the one that looks most like an addition.

Fix: none, since any relation of the circle may be the wrong one.
"""

from collections.abc import Iterator

from lexlint.checks.links.graph import Edges, Graph
from lexlint.checks.links.hierarchy import OrderRule
from lexlint.facts.links import LinkKind
from lexlint.findings import Finding, Harm
from lexlint.kinds.link import Case
from lexlint.kinds.rule import Check
from lexlint.wording import quoted


class Cycle(OrderRule):
    signal = "cycle"
    name, custom = "no-cycle", "lead away from their start, never back to it"

    def is_declared(self, kind: LinkKind) -> bool:
        return kind.type in self.markup.upward | self.markup.acyclic

    def faults(self, graph: Graph) -> Edges:
        return graph.circles

    def word(self, case: Case) -> Iterator[Finding]:
        reason = (
            f"From {quoted(self.target(case))}, {case.kind.links} lead back here, "
            f"in a circle of {self.size(case):,}. Remove the one that is wrong."
        )
        yield self.finding(case, reason)


CHECK = Check("relation-cycle", "reference", __doc__, (Cycle,), Harm.GRAVE)
