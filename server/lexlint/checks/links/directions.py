"""A relation that runs the other way than those between like things."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_of, mix
from lexlint.checks.links.hierarchy import UPWARD, Hierarchy
from lexlint.facts.block import Block
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts, Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# The fewest cases that make a way.
_SEVERAL = 5


class Direction(LinkRule):
    """Two things are of one kind if they have the same hypernym."""

    key, needs_norm = "direction", True

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._hierarchy = self.context.shared(Hierarchy).surveyed(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._hierarchy.follow() | self.network.affected_by([*old, *new])

    def _ways(self, links: Links) -> tuple[Ints, Hashes, Hashes]:
        """The links that have a direction, each with the way that it goes and the opposite one."""
        directed = {
            each for pair in self.markup.inverses if len({*pair} - self.markup.upward) == 2 for each in pair
        }
        (numbers,) = links.where(lambda kind: kind.type in directed).nonzero()
        if not len(numbers):
            return numbers, links.targets[:0], links.targets[:0]
        graph = self._hierarchy.graph(hash_of(UPWARD))
        start, end = graph.above(links.sources[numbers]), graph.above(links.targets[numbers])
        has = (start != 0) & (end != 0) & (start != end)
        types = links.labelled(lambda kind: kind.type)[numbers]
        return numbers[has], mix(types, start, end)[has], mix(types, end, start)[has]

    def learn(self, block: Block) -> Counts:
        return Counts()

    def study(self, blocks: Sequence[Block]) -> dict[str, int]:
        ways = np.concatenate([np.zeros(0, np.uint64), *(self._ways(links_of(each))[1] for each in blocks)])
        ways, sizes = np.unique(ways, return_counts=True)
        return {
            str(way): size
            for way, size in zip(ways[sizes > 1].tolist(), sizes[sizes > 1].tolist(), strict=True)
        }

    @cached_property
    def _usual(self) -> Hashes:
        return np.array([int(way) for way, size in self.habits.items() if size >= _SEVERAL], np.uint64)

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        (numbers, _, opposite), is_against = self._ways(links), np.zeros(len(links), bool)
        is_against[numbers] = np.isin(opposite, self._usual)
        return ~is_against, is_against

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("contradiction/direction", opposed=8.0)

    def word(self, case: Case) -> Iterator[Finding]:
        numbers, *ways = self._ways(links_of(case.block))
        along, against = (self.habits[str(each[numbers == case.number][0])] for each in ways)
        evidence = case.evidence.plus(opposed=Tally(against, along).rarity())
        reason = (
            f"Between things of the kinds of this one and {quoted(self.target(case))}, {against:,} "
            f"{case.kind.links} run the other way. See whether this one is the wrong way round."
        )
        evidence = evidence.or_ask("relations run the other way than those between like things")
        if self.is_wanted(evidence):
            yield self.finding(case._replace(evidence=evidence), reason, "direction")
