"""What the link and unique kinds stand on: all things of a kind have some property, with few exceptions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from lexlint.arrays import Ints
from lexlint.facts.block import Block
from lexlint.kinds.counts import Tally
from lexlint.kinds.rule import Guideline, Rule
from lexlint.scoring import Evidence

# A kind of thing, such as a type of relation or a field. Its `key`, if it has one, names its counts.
K = TypeVar("K")


class Observed(NamedTuple, Generic[K]):
    """How many things of one kind in a block keep the rule, and the numbers of those that break it."""

    kind: K
    kept: int
    broken: Ints


class Breach(NamedTuple, Generic[K]):
    block: Block
    kind: K
    number: int
    tally: Tally
    evidence: Evidence


def rests_on_counts(evidence: Evidence) -> bool:
    """Whether the rule was learned. One that the format demands does not weigh how seldom it is broken."""
    return "rarity" in evidence.features


class Tallied(Rule, Generic[K]):
    """A subclass observes and weighs, and words the `breaches`. Counting, caching and the floor are here."""

    needs_norm = False
    # How a model names the counts.
    stored_as = "{outcome}\t{key}"

    def observe(self, block: Block) -> Iterable[Observed[K]]:
        """`learn` calls it too, before there are any habits."""
        raise NotImplementedError

    def weigh(self, kind: K, tally: Tally) -> Evidence | None:
        """None if the kind is not held to the rule. Else the best that a breach can come to."""
        raise NotImplementedError

    def kinds(self) -> Iterable[K]:
        return ()

    def describe(self, kind: K, tally: Tally) -> tuple[str, str] | None:
        """The name and the words of a line in the style guide."""
        return None

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for kind, kept, broken in self._observed(block):
            counts.update({self._stored("kept", kind): kept, self._stored("broken", kind): len(broken)})
        return +counts

    def tally(self, kind: K) -> Tally:
        return Tally(self.habits[self._stored("kept", kind)], self.habits[self._stored("broken", kind)])

    def is_held(self, kind: K) -> bool:
        """Whether a breach would be listed by default."""
        evidence = self.weigh(kind, self.tally(kind))
        return evidence is not None and evidence.is_listed

    def breaches(self, block: Block) -> Iterator[Breach[K]]:
        for kind, _, broken in self._observed(block):
            evidence = self.weigh(kind, tally := self.tally(kind)) if len(broken) else None
            if evidence and self.is_wanted(evidence):
                yield from (Breach(block, kind, number, tally, evidence) for number in broken.tolist())

    def guidelines(self) -> Iterator[Guideline]:
        for kind in filter(self.is_held, self.kinds()):
            if line := self.describe(kind, tally := self.tally(kind)):
                yield Guideline(*line, *tally)

    def _observed(self, block: Block) -> list[Observed[K]]:
        return block.remember(self, lambda: list(self.observe(block)))

    def _stored(self, outcome: str, kind: K) -> str:
        return self.stored_as.format(outcome=outcome, key=getattr(kind, "key", ""))
