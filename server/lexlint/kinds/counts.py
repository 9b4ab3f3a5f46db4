"""What is usual against its exceptions, and how such counts are stored in a model."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from lexlint.facts.columns import Field

# What a count is about: the name of its table, then those of its row. A field stands for its key.
Names = tuple[str | Field, ...]


def rarity(support: float, count: float, most: float = 8.0) -> float:
    """The log of the usual cases for each odd one. A case that was just typed is not counted yet.

    Past a point, 1 in 3,000 by default, to be rarer still only says that the dictionary is large.
    """
    return min(math.log((support + 1) / max(count, 1)), most)


class Tally(NamedTuple):
    """How many cases in the dictionary keep a rule, and how many break it."""

    kept: int
    broken: int

    def rarity(self, most: float = 8.0) -> float:
        return rarity(self.kept, self.broken, most)

    @property
    def habit(self) -> float:
        """Nothing, unless the rule is more often broken than kept."""
        return max(-self.rarity(), 0.0)

    def __str__(self) -> str:
        return f"{self.kept:,} of {self.kept + max(self.broken, 1):,}"


class Norm(Counter[str]):
    """How often each outcome occurs in one context. It is not changed once it has been asked."""

    @cached_property
    def ranked(self) -> list[str]:
        return sorted(self, key=lambda outcome: (-self[outcome], outcome))

    @property
    def usual(self) -> str:
        return self.ranked[0] if self else ""

    @property
    def support(self) -> int:
        return self[self.usual]

    def tally(self, right: str = "") -> Tally:
        """Of one outcome, by default the usual one, against all others."""
        kept = self[right or self.usual]
        return Tally(kept, self.total() - kept)


NO_CASES = Norm()


def stored_names(names: Names) -> tuple[str, ...]:
    return tuple([(name if isinstance(name, str) else name.key).replace("\t", " ") for name in names])


class Counts(Counter[str]):
    """Counts as a model stores them, each under its names and its outcome joined by tabs."""

    def add(self, names: Names, outcomes: Mapping[str, int] | Iterable[str]) -> None:
        start = "\t".join([*stored_names(names), ""])
        for outcome, count in (outcomes if isinstance(outcomes, Mapping) else Counter(outcomes)).items():
            self[start + outcome.replace("\t", " ")] += count

    def norm(self, *names: str | Field) -> Norm:
        """As counted so far."""
        return norms_in(self).get(stored_names(names), NO_CASES)


def norms_in(counts: Mapping[str, int]) -> dict[tuple[str, ...], Norm]:
    norms: dict[tuple[str, ...], Norm] = defaultdict(Norm)
    for key, count in sorted(counts.items()):
        *names, outcome = key.split("\t")
        norms[tuple(names)][outcome] = count
    return dict(norms)
