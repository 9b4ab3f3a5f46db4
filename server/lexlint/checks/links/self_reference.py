"""A reference points at the sense or entry that it stands in.

    <Synset id="y1"><SynsetRelation relType="also" target="y1"/></Synset>

A kind of reference that often does so, as `<oRef>` may, is left alone, and so is a row in a table of words
with their glosses. In a wordnet none may.

Fix: none. Usually another target was meant.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Bools, Ints, distinct
from lexlint.facts.block import Block
from lexlint.facts.ids import id_rows
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.facts.queries import is_at
from lexlint.facts.scan import NONE
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_FEWEST_ROWS = 3


def _are_in_tables(block: Block, links: Links, numbers: Ints) -> Bools:
    """A table of a paradigm, or of the parts of a thing, lists the headword with the others."""
    notes = (each.nodes for each in block.columns if each.field.purpose in ("note", "translation"))
    glossed = distinct(links.nodes[np.isin(links.nodes + 1, np.concatenate([links.nodes[:0], *notes]))])
    rows, nodes = np.bincount(block.parent[glossed], minlength=len(block.token)), links.nodes[numbers]
    return np.isin(nodes, glossed) & (rows[block.parent[nodes]] >= _FEWEST_ROWS)


class SelfReference(LinkRule):
    key = "points-elsewhere"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        target, is_own = self.network.resolved(block), np.zeros(len(links), bool)
        suspects = ((target.owners == links.owners) | (target.counts > 1)).nonzero()[0]
        for column, rows in id_rows(block) if len(suspects) else ():
            ids = np.zeros(len(block.token) + 1, np.uint64)
            ids[column.nodes[rows]] = column.hashes[rows]
            nodes = links.nodes[suspects]
            while (nodes != NONE).any():
                is_own[suspects] |= ids[nodes] == links.targets[suspects]
                nodes = np.where(nodes == NONE, NONE, block.parent[nodes])
        if len(suspects := (links.is_text & (links.sources == links.targets)).nonzero()[0]):
            is_own[suspects] = self.network.forms.counts(links.targets[suspects]) == 1  # Else a homograph.
            is_own[suspects] &= ~_are_in_tables(block, links, suspects)
        return ~is_own, is_own

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        if any(is_at(kind.field, each.path) for each in self.markup.references):
            return Evidence("demanded/loop")
        return Evidence("loop", rarity=tally.rarity(), prose=self.context.model.prose_share)

    def word(self, case: Case) -> Iterator[Finding]:
        entry = case.block.entry_at(int(links_of(case.block).nodes[case.number]))
        if case.kind.is_text and self.target(case).strip() != entry.headword:
            return  # It names one of the entry's own senses or readings.
        what = "headword of the entry" if case.kind.is_text else "id of the element"
        reason = (
            f"{quoted(self.target(case))} is the {what} that this reference is in. "
            f"{case.tally} {case.kind.links} point elsewhere. Point it at what was meant, or remove it."
        )
        yield self.finding(case, reason, case.kind.field.key)


CHECK = Check("self-reference", "reference", __doc__, (SelfReference,))
