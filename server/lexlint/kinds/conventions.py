"""The kind of rule that says: in this context, the outcome is nearly always the same."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints, narrowed
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.scoring import Evidence


class Observation(NamedTuple):
    """The cases of a block that have one outcome in one context. Neither name holds a tab."""

    context: str
    outcome: str
    # Rows of the column; without a column, nodes of the block.
    cases: Ints
    column: Column | None = None


@dataclass(frozen=True)
class Norm:
    """The outcomes of a context in the whole dictionary."""

    context: str
    outcomes: Counter[str]

    @cached_property
    def usual(self) -> str:
        return max(sorted(self.outcomes), key=self.outcomes.__getitem__)

    @property
    def support(self) -> int:
        return self.outcomes[self.usual]

    @cached_property
    def exceptions(self) -> int:
        return self.outcomes.total() - self.support


@dataclass(frozen=True)
class Violation:
    seen: Observation
    norm: Norm
    evidence: Evidence

    @property
    def count(self) -> int:
        """How many cases in the dictionary have this outcome. One that was just typed is not counted yet."""
        return max(self.norm.outcomes[self.seen.outcome], 1)


def counts_evidence(signal: str, count: int, support: int, others: int = 0, **features: float) -> Evidence:
    """Of `count` cases against `support` usual ones, where `others` differ in yet another way."""
    return Evidence(
        signal,
        # Past 1 in 3,000, to be rarer still only says that the dictionary is large.
        rarity=min(math.log((support + 1) / max(count, 1)), 8.0),
        count=math.log(max(count, 1)),
        others=math.log1p(others / max(count, 1)),
        **features,
    )


class Convention(Rule):
    """A subclass observes and words. Counting, and finding what is usual, are done here."""

    signal = ""

    def observe(self, block: Block) -> Iterable[Observation]:
        raise NotImplementedError

    def word(self, block: Block, violation: Violation) -> Iterable[Finding]:
        raise NotImplementedError

    def weigh(self, seen: Observation, norm: Norm) -> Evidence | None:
        """None for an outcome that is no mistake, however rare."""
        count = max(norm.outcomes[seen.outcome], 1)
        return counts_evidence(self.signal, count, norm.support, max(norm.exceptions - count, 0))

    @cached_property
    def by_context(self) -> dict[str, Norm]:
        outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        for key, count in self.habits.items():
            context, _, outcome = key.rpartition("\t")
            outcomes[context][outcome] = count
        return {context: Norm(context, counts) for context, counts in sorted(outcomes.items())}

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for seen in self._observed(block):
            counts[f"{seen.context}\t{seen.outcome}"] += len(seen.cases)
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        observed = self._observed(block)
        block.forget(self)
        for seen in observed:
            norm = self.by_context.get(seen.context)
            if norm and seen.outcome != norm.usual:
                evidence = self.weigh(seen, norm)
                if evidence and evidence.score >= self.context.floor:
                    seen = seen._replace(cases=seen.cases.astype(np.int64))
                    yield from self.word(block, Violation(seen, norm, evidence))

    def _observed(self, block: Block) -> list[Observation]:
        def observe() -> list[Observation]:
            return [
                seen._replace(cases=narrowed(seen.cases)) for seen in self.observe(block) if len(seen.cases)
            ]

        return block.remember(self, observe)
