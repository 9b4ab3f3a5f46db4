"""An element stands without the one that it nearly always follows.

    <example><translation><form lang="en"><text>the boat sank</text></form></translation></example>

Here is a translation with nothing to translate. Only elements that hold text are counted, so
empty ones left by an export do not make this look normal.

Fix: none.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import by_value
from lexlint.checks import Check
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.rules.conventions import Convention, Norm, Observation, Violation
from lexlint.scoring import Evidence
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
        return super().weigh(seen, norm) if seen.context.endswith(f" {seen.outcome}") else None

    def word(self, block: Block, violation: Violation) -> Iterator[Finding]:
        (holder, name), leader = violation.seen.context.split(" "), violation.norm.usual
        purposes = [
            block.dialect.purpose_of([holder, each]) or block.dialect.purpose_of([holder])
            for each in (leader, name)
        ]
        evidence = violation.evidence.plus(
            essential=purposes[0] in ("headword", "example", "translation", "definition"),
            record=holder in block.dialect.records | block.dialect.senses,
        )
        reason = (
            f"This <{holder}> has <{name}> but no <{leader}>. "
            f"They go together {violation.norm.support:,} times. Add the <{leader}>."
        )
        for parent in sorted(set(block.parent[violation.seen.cases].tolist())):
            entry, start, end = block.start_tag(parent)
            if all(other.name != leader for other in entry.root.at(start).children):
                pattern = f"{name} without {leader} in {holder}"
                yield Finding(entry, start, end, evidence, pattern, reason, is_absence=True)


CHECK = Check("orphan-element", "text", __doc__, (_Leaders,))
