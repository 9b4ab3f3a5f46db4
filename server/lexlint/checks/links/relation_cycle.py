"""Relations that should lead ever upward, such as hypernyms, lead back to where they began.

    <Synset id="y1"><SynsetRelation relType="hypernym" target="y2"/></Synset>
    <Synset id="y2"><SynsetRelation relType="hypernym" target="y1"/></Synset>

This holds for hypernyms, for wholes and their parts, for the components of a complex form, and for any
type of relation that the dictionary answers with another type. One relation of each circle is
reported: the one that looks most like an addition.

Fix: none, since any relation of the circle may be the wrong one.
"""

from collections.abc import Iterator

from lexlint.checks.links.hierarchy import Faults
from lexlint.checks.links.link_rule import Case, Tally
from lexlint.checks.links.links import LinkKind
from lexlint.checks.links.order_rule import OrderRule
from lexlint.findings import Finding, Harm
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class Cycle(OrderRule):
    name, custom = "no-cycle", "lead away from their start, never back to it"

    def is_declared(self, kind: LinkKind) -> bool:
        markup = self.context.dictionary.dialect.links
        return kind.type in markup.upward or kind.type in markup.acyclic

    def faulty(self, faults: Faults) -> dict[tuple[int, int], int]:
        return faults.circles

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        signal = "demanded/cycle" if self.is_declared(kind) else "cycle"
        return Evidence(signal) if self.is_ordering(kind) else None

    def word(self, case: Case) -> Iterator[Finding]:
        reason = (
            f"From {quoted(case.target)}, {case.kind.links} lead back here, "
            f"in a circle of {self.size(case):,}. Remove the one that is wrong."
        )
        yield self.finding(case, reason)


CHECK = Check("relation-cycle", "reference", __doc__, (Cycle,), Harm.GRAVE)
