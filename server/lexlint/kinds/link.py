"""The kind of rule that says: each link of a kind has this property."""

from collections.abc import Iterable, Iterator, Sequence

from lexlint.arrays import Bools
from lexlint.facts.block import Block
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.facts.network import Network
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.tallied import Breach, Observed, Tallied, rests_on_counts

# Fewer links of a kind make no line in the style guide.
_WORTH_TELLING = 10
# Its number is that of a link of the block.
Case = Breach[LinkKind]


class LinkRule(Tallied[LinkKind]):
    """A subclass tests, weighs and words. What it asks of the `network` follows edits."""

    # For the style guide: what the links of a kind do, and a name for that if the key will not serve.
    custom = name = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.markup = context.dictionary.dialect.links

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        """The links that keep the rule, and those that break it."""
        raise NotImplementedError

    def word(self, case: Case) -> Iterable[Finding]:
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        self.network = Network(self.context.index, blocks)
        self._kinds = {kind.key: kind for block in blocks for kind in links_of(block).kinds}

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self.network.affected_by([*old, *new])

    def kinds(self) -> list[LinkKind]:
        return [self._kinds[key] for key in sorted(self._kinds)]

    def observe(self, block: Block) -> Iterator[Observed[LinkKind]]:
        if len(links := links_of(block)):
            kept, broken = self.test(block, links)
            (numbers,) = broken.nonzero()
            for label, count in enumerate(links.counted(kept)):
                yield Observed(links.kinds[label], count, numbers[links.kind[numbers] == label])

    def find(self, block: Block) -> Iterator[Finding]:
        return (found for case in self.breaches(block) for found in self.word(case))

    def describe(self, kind: LinkKind, tally: Tally) -> tuple[str, str] | None:
        name = f"{self.name or self.key}:{kind.key.replace(' ', ':')}"
        is_told = self.custom and tally.kept >= _WORTH_TELLING
        return (name, f"All {kind.links} {self.custom}.") if is_told else None

    def target(self, case: Case) -> str:
        return links_of(case.block).name(case.number)

    def finding(self, case: Case, reason: str, pattern: str = "") -> Finding:
        """At the name of the link's target, with the target's entry as its twin."""
        column, row, start, end = links_of(case.block).spot(case.number)
        spot = Spot(start, end, reason)
        found = finding_at(case.block, column, row, spot, case.evidence, pattern or case.kind.key)
        found.rests_on_counts = rests_on_counts(case.evidence)
        owner = int(self.network.resolved(case.block).owners[case.number])
        if owner not in (-1, found.entry.owner):
            found.twin = self.context.index.twin(owner, found.entry)
        return found
