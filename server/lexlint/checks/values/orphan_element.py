"""An element stands without the one that it nearly always follows.

    <example><translation><form lang="en"><text>the boat sank</text></form></translation></example>

Here is a translation with nothing to translate. Only elements that hold text are counted, so
empty ones left by an export do not make this look normal.

Fix: none.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import by_value
from lexlint.facts.block import Block
from lexlint.facts.ids import by_token
from lexlint.findings import Finding
from lexlint.kinds.conventions import Convention, Norm, Observation, Violation
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import THRESHOLD, Evidence
from lexlint.xml.tokens import name_of


class _Leaders(Convention):
    """The context is a parent and a child, and the outcome is the name of that parent's first child."""

    key, signal = "orphan-element/leaders", "convention/leader"

    def observe(self, block: Block) -> Iterator[Observation]:
        has_text, size = block.contents.has_text, len(block.tokens)
        nodes = (has_text & (block.parent >= 0) & ~block.contents.is_inline).nonzero()[0].astype(np.int32)
        nodes = nodes[has_text[block.parent[nodes] + 1]]
        parents, names = block.parent[nodes], [name_of(token) for token in block.tokens]
        keys = (block.token[parents].astype(np.int64) * size + block.token[nodes]) * size + block.token[
            parents + 1
        ]
        for key, rows in by_value(keys):
            parent, child, first = names[key // size // size], names[key // size % size], names[key % size]
            yield Observation(f"{parent} {child}", first, nodes[rows])

    def weigh(self, seen: Observation, norm: Norm) -> Evidence | None:
        (holder, name), dialect = seen.context.split(" "), self.context.dictionary.dialect
        evidence = super().weigh(seen, norm)
        if name != seen.outcome or not evidence:
            return None
        purpose = dialect.purpose_of([holder, norm.usual])
        inner = self.context.model.usage.usual_children(name)
        return evidence.plus(
            essential=purpose in ("headword", "example", "translation", "definition"),
            # A cross-reference may stand in for anything.
            link=any(dialect.purpose_of([each]) == "link" for each in inner),
            record=holder in dialect.records | dialect.senses,
        )

    def guidelines(self) -> Iterator[Guideline]:
        dialect, usage = self.context.dictionary.dialect, self.context.model.usage
        for norm in self.by_context.values():
            (holder, name), leader = norm.context.split(" "), norm.usual
            # That every holder has the leader is a plainer rule.
            if name == leader or holder in dialect.records or usage.always_holds(holder, leader):
                continue
            evidence = self.weigh(Observation(norm.context, name, np.arange(0)), norm)
            if evidence and evidence.score >= THRESHOLD:
                yield Guideline(
                    guideline_name(holder, name, "needs", leader),
                    f"Every <{holder}> that has <{name}> also has <{leader}>.",
                    norm.support,
                    norm.outcomes[name],
                    f"{holder}[{name}[normalize-space()]]",
                    leader,
                )

    def word(self, block: Block, violation: Violation) -> Iterator[Finding]:
        (holder, name), leader = violation.seen.context.split(" "), violation.norm.usual
        reason = (
            f"This <{holder}> has <{name}> but no <{leader}>. "
            f"They go together {violation.norm.support:,} times. Add the <{leader}>."
        )
        parents, groups = block.parent[violation.seen.cases], by_token(block, holder.__eq__).nonzero()[0]
        lacking = np.setdiff1d(parents, block.parent[by_token(block, leader.__eq__)])
        # The second of two groups may lean on the first, but an example stands alone.
        may_lean = self.context.dictionary.dialect.purpose_of([holder, leader]) != "example"
        firsts = groups[np.unique(block.parent[groups], return_index=True)[1]]
        is_later = may_lean & ~np.isin(lacking, firsts) & (block.parent[lacking] >= 0)
        for parent, later in zip(lacking.tolist(), is_later.tolist(), strict=True):
            evidence, pattern = violation.evidence.plus(later=later), f"{name} without {leader} in {holder}"
            if evidence.score >= self.context.floor:
                yield Finding(*block.start_tag(parent), evidence, pattern, reason, is_absence=True)


CHECK = Check("orphan-element", "text", __doc__, (_Leaders,))
