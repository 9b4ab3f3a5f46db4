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
from lexlint.findings import Finding
from lexlint.kinds.conventions import Cases, ElementConvention, Habit
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.xml.tokens import name_of


class _Leaders(ElementConvention):
    """The context is a parent and a child, and the outcome is the name of that parent's first child."""

    key = "orphan-element/leaders"

    def observe(self, block: Block) -> Iterator[Cases]:
        has_text, size = block.contents.has_text, len(block.tokens)
        nodes = (has_text & (block.parent >= 0) & ~block.contents.is_inline).nonzero()[0].astype(np.int32)
        nodes = nodes[has_text[block.parent[nodes] + 1]]
        parents, names = block.parent[nodes], [name_of(token) for token in block.tokens]
        for key, rows in by_value(block.places()[nodes].astype(np.int64) * size + block.token[parents + 1]):
            parent, child, first = names[key // size // size], names[key // size % size], names[key % size]
            yield Cases(first, nodes[rows], (parent, child))

    def weigh(self, habit: Habit) -> Evidence | None:
        (holder, name), dialect = habit.context, self.dialect
        if habit.outcome != name:
            return None
        purpose = dialect.purpose_of([holder, habit.usual])
        inner = self.context.model.usage.usual_children(name)
        return habit.evidence(
            "convention/leader",
            essential=purpose in ("headword", "example", "translation", "definition"),
            # A cross-reference may stand in for anything.
            link=any(dialect.purpose_of([each]) == "link" for each in inner),
            record=holder in dialect.records | dialect.senses,
        )

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        (holder, name), leader = habit.context, habit.usual
        reason = (
            f"This <{holder}> has <{name}> but no <{leader}>. "
            f"They go together {habit.support:,} times. Add the <{leader}>."
        )
        lacking = np.setdiff1d(block.parent[cases.places], block.parent[block.named([leader])])
        # The second of two groups may lean on the first, but an example stands alone.
        may_lean = self.dialect.purpose_of([holder, leader]) != "example"
        groups = block.named([holder]).nonzero()[0]
        firsts = groups[np.unique(block.parent[groups], return_index=True)[1]]
        is_later = may_lean & ~np.isin(lacking, firsts) & (block.parent[lacking] >= 0)
        pattern = f"{name} without {leader} in {holder}"
        many = f"times <{holder}> has <{name}> but no <{leader}>"
        for parent, later in zip(lacking.tolist(), is_later.tolist(), strict=True):
            if self.is_wanted(own := evidence.plus(later=later)):
                yield Finding(*block.start_tag(parent), own, pattern, reason, is_absence=True, of_many=many)

    def describe(self, habit: Habit) -> Guideline | None:
        (holder, name), leader = habit.context, habit.usual
        # That every holder has the leader is a plainer rule.
        is_said = holder in self.dialect.records or self.context.model.usage.always_holds(holder, leader)
        if is_said or not self.is_held(habit, name):
            return None
        return Guideline(
            guideline_name(holder, name, "needs", leader),
            f"Every <{holder}> that has <{name}> also has <{leader}>.",
            habit.support,
            habit.norm[name],
            f"{holder}[{name}[normalize-space()]]",
            leader,
        )


CHECK = Check("orphan-element", "text", __doc__, (_Leaders,), rests_on_counts=True)
