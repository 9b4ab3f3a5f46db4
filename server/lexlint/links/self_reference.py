"""A reference points at the sense or entry that it stands in.

    <Synset id="y1"><SynsetRelation relType="also" target="y1"/></Synset>

A kind of reference that often does so, as `<oRef>` may, is left alone. In a wordnet none may.

Fix: none. Usually another target was meant.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks import Check
from lexlint.facts.block import Block
from lexlint.facts.ids import id_rows
from lexlint.facts.scan import NONE
from lexlint.findings import Finding
from lexlint.links.link_rule import Case, LinkRule, Tally, resolved
from lexlint.links.links import LinkKind, Links
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class SelfReference(LinkRule):
    key, custom = "points-elsewhere", "point at something other than their own entry or sense"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        target, is_own = resolved(block, self.context.index), np.zeros(len(links), bool)
        suspects = ((target.owners == links.owners) | (target.counts > 1)).nonzero()[0]
        for column, rows in id_rows(block) if len(suspects) else ():
            ids = np.zeros(len(block.token) + 1, np.uint64)
            ids[column.nodes[rows]] = column.hashes[rows]
            nodes = links.nodes[suspects]
            while (nodes != NONE).any():
                is_own[suspects] |= ids[nodes] == links.targets[suspects]
                nodes = np.where(nodes == NONE, NONE, block.parent[nodes])
        return ~is_own & ~links.is_text, is_own

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        if any(kind.is_at(each.path) for each in self.context.dictionary.dialect.links.references):
            return Evidence("demanded/loop")
        return Evidence("loop", rarity=tally.rarity, prose=self.context.model.prose_share)

    def word(self, case: Case) -> Iterator[Finding]:
        reason = (
            f"{quoted(case.target)} is the id of the element that this reference is in. "
            f"{case.tally} {case.kind.links} point elsewhere."
        )
        yield self.finding(case, reason, case.kind.field.key)


CHECK = Check("self-reference", "reference", __doc__, (SelfReference,))
