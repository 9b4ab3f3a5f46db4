"""The kind of rule that says: each link of a kind has this property."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.checks.links.links import LinkKind, Links, links_of
from lexlint.facts.block import Block
from lexlint.facts.index import Index
from lexlint.findings import Finding
from lexlint.kinds.rule import Guideline, Rule
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import THRESHOLD, Evidence

# Fewer links of a kind make no line in the style guide.
_WORTH_TELLING = 10


class Tally(NamedTuple):
    """How many cases in the dictionary keep a rule, and how many break it."""

    kept: int
    broken: int

    @property
    def rarity(self) -> float:
        # A case that was just typed is not counted yet. Past 1 in 3,000, rarer only means larger.
        return min(math.log((self.kept + 1) / max(self.broken, 1)), 8.0)

    @property
    def habit(self) -> float:
        """Nothing, unless the rule is more often broken than kept."""
        return max(-self.rarity, 0.0)

    def __str__(self) -> str:
        return f"{self.kept:,} of {self.kept + max(self.broken, 1):,}"


@dataclass(frozen=True)
class Resolved:
    """What each link points at. Owners, elements and parts of speech are known where the id is unique."""

    counts: Ints
    owners: Ints
    elements: Ints
    parts: Ints

    @property
    def is_unique(self) -> Bools:
        return np.asarray(self.counts == 1)


def resolved(block: Block, index: Index) -> Resolved:
    return block.remember((Resolved, index), lambda: _resolved(links_of(block), index))


def _resolved(links: Links, index: Index) -> Resolved:
    counts, rows = index.ids.single(links.targets, "element", "part")
    counts[links.is_text] = 0
    (unknown,) = (counts != 1).nonzero()
    rows["owner"][unknown], rows["element"][unknown], rows["part"][unknown] = -1, 0, 0
    return Resolved(counts, rows["owner"], rows["element"], rows["part"])


class Case(NamedTuple):
    """A link that breaks a rule."""

    block: Block
    links: Links
    number: int
    kind: LinkKind
    tally: Tally
    evidence: Evidence

    @property
    def target(self) -> str:
        return self.links.name(self.number)


class LinkRule(Rule):
    """A subclass tests, weighs and words. Counting each kind of link is done here."""

    needs_norm = False
    # For the style guide: what the links of a kind do, and a name for that if the key will not serve.
    custom = name = ""

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        """The links that keep the rule, and those that break it. `learn` calls it, before any habits."""
        raise NotImplementedError

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        """If `word` adds evidence of its own, this is the best that it can come to."""
        raise NotImplementedError

    def word(self, case: Case) -> Iterable[Finding]:
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        self.kinds = {kind.key: kind for block in blocks for kind in links_of(block).kinds}

    def tally(self, kind: LinkKind) -> Tally:
        return Tally(self.habits[f"kept\t{kind.key}"], self.habits[f"broken\t{kind.key}"])

    def learn(self, block: Block) -> Counter[str]:
        if not len(links := links_of(block)):
            return Counter()
        kept, broken = self._tested(block)
        return count_kinds(links, kept, "kept") + count_kinds(links, broken, "broken")

    def find(self, block: Block) -> Iterator[Finding]:
        links, broken = links_of(block), self._tested(block)[1].nonzero()[0]
        block.forget(self)
        for label in np.unique(links.kind[broken]).tolist() if len(broken) else ():
            kind = links.kinds[label]
            evidence = self.weigh(kind, tally := self.tally(kind))
            if evidence and evidence.score >= self.context.floor:
                for number in broken[links.kind[broken] == label].tolist():
                    yield from self.word(Case(block, links, number, kind, tally, evidence))

    def _tested(self, block: Block) -> tuple[Bools, Bools]:
        links, none = links_of(block), np.zeros(0, bool)
        return block.remember(self, lambda: self.test(block, links)) if len(links) else (none, none)

    def joins_peers(self, kind: LinkKind) -> bool:
        return kind.type.lower() in self.context.dictionary.dialect.links.peers

    def is_held(self, kind: LinkKind) -> bool:
        """Whether a link of this kind that broke the rule would be listed."""
        evidence = self.weigh(kind, self.tally(kind))
        return evidence is not None and evidence.score >= THRESHOLD

    def finding(self, case: Case, reason: str, pattern: str = "") -> Finding:
        """At the link's target, with the target's entry as its twin."""
        column, row, start, end = case.links.spot(case.number)
        spot = Spot(start, end, reason)
        found = finding_at(case.block, column, row, spot, case.evidence, pattern or case.kind.key)
        owner = int(resolved(case.block, self.context.index).owners[case.number])
        if owner not in (-1, found.entry.owner):
            found.twin, found.normal = self.context.index.twin(owner, found.entry), None
        return found

    def guidelines(self) -> Iterator[Guideline]:
        for key, kind in sorted(self.kinds.items()):
            if self.custom and (tally := self.tally(kind)).kept >= _WORTH_TELLING and self.is_held(kind):
                name = f"{self.name or self.key}:{key.replace(' ', ':')}"
                yield Guideline(name, f"All {kind.links} {self.custom}.", *tally)


def count_kinds(links: Links, chosen: Bools, label: str) -> Counter[str]:
    counts = Counter[str]()
    if np.count_nonzero(chosen) * 2 > len(chosen):  # It is quicker to count the fewer.
        sizes = links.sizes - np.bincount(links.kind[~chosen], minlength=len(links.kinds))
    else:
        sizes = np.bincount(links.kind[chosen])
    for kind, count in zip(links.kinds, sizes.tolist(), strict=False):
        counts[f"{label}\t{kind.key}"] += count
    return +counts
