"""Probabilities from counts that may themselves hold mistakes."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

# The share of a context below which a repeated event may be one slip made several times.
SLIP_RATE = 0.005
_DAMPING = 0.3


class Backoff(Generic[T]):
    """Witten-Bell interpolation over ever shorter contexts.

    Every count is taken less one, so that no entry vouches for itself. A shorter context gets only
    a root of a longer one's count: it should tell what is varied, not what is frequent. `novelty` is the
    weight that each known outcome of a context sets aside for unknown ones.
    """

    def __init__(
        self, seen: Iterable[tuple[Sequence[Hashable], T, int]], base: float, novelty: float
    ) -> None:
        self._base, self._novelty = base, novelty
        self._counts: dict[Hashable, dict[T, float]] = defaultdict(lambda: defaultdict(float))
        rows: dict[tuple[tuple[Hashable, ...], T], float] = defaultdict(float)
        for contexts, outcome, count in seen:
            rows[tuple(contexts), outcome] += count
        sizes = Counter[Hashable]()
        for (contexts, _), weight in rows.items():
            sizes[contexts] += int(weight)
        rows = {key: _vouched(count - 1, sizes[key[0]]) for key, count in rows.items() if count > 1}
        while rows:
            shorter: dict[tuple[tuple[Hashable, ...], T], float] = defaultdict(float)
            for (contexts, outcome), weight in rows.items():
                self._counts[len(contexts), contexts[0]][outcome] += weight
                if len(contexts) > 1:
                    shorter[contexts[1:], outcome] += weight**_DAMPING
            rows = shorter
        self._totals = {context: sum(counts.values()) for context, counts in self._counts.items()}

    def probability(self, contexts: Sequence[Hashable], outcome: T) -> float:
        probability = self._base
        for context in enumerate(reversed(contexts), 1):
            if context in self._totals:
                counts = self._counts[context]
                escape = self._novelty * len(counts)
                probability = (counts.get(outcome, 0) + escape * probability) / (
                    self._totals[context] + escape
                )
        return probability


def _vouched(others: float, size: int) -> float:
    """A few cases among thousands may all be the same slip, so they count for less than they number."""
    doubt = max(SLIP_RATE * size, min(2 * SLIP_RATE * size, 2))
    return others / (1 + (doubt / others) ** 2)
