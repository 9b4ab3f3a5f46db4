"""The one scorer: from what a rule has seen to the odds that an editor would correct it.

A *signal* names a kind of evidence, such as `trait/leading-space`. Its log odds are a weighted sum of
its features. A signal has the weights of each of its prefixes, added up, so `trait` speaks for all
traits, and one that was seldom labelled still gets what its relatives have taught.

`priors/` has the weights to start from. `benchmarks/fit_scores.py` fits them to labelled findings,
and writes `fitted/`.
"""

import json
import math
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

# A score is the log odds of a mistake, plus this.
EVEN_ODDS = 5.0
# What is listed by default: odds of two to one, as a false alarm costs more than a miss.
THRESHOLD = 5.7
PRIORS, FITTED = Path(__file__).with_name("priors"), Path(__file__).with_name("fitted")

# By signal, then by feature. The feature `bias` is always 1.
Weights = dict[str, dict[str, float]]


class Evidence:
    """Features are measurements, such as the logarithm of a count: no rule weighs its own."""

    __slots__ = ("features", "score", "signal")

    def __init__(self, signal: str, **features: float) -> None:
        self.signal, self.features = signal, features
        weights = weights_of(signal)
        odds = sum([weights.get(name, 0.0) * value for name, value in features.items()])
        self.score = round(EVEN_ODDS + weights.get("bias", 0.0) + float(odds), 2)

    def plus(self, **features: float) -> "Evidence":
        return Evidence(self.signal, **(self.features | features))


def probability(score: float) -> float:
    return 1 / (1 + math.exp(min(EVEN_ODDS - score, 100)))


def prefixes(signal: str) -> list[str]:
    parts = signal.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]


@cache
def weights_of(signal: str) -> dict[str, float]:
    assert any(prefix in _weights() for prefix in prefixes(signal)), f"{signal} has no prior"
    total: dict[str, float] = Counter()  # type: ignore[assignment]
    for prefix in prefixes(signal):
        total.update(_weights().get(prefix, {}))
    return dict(total)


def read_priors(path: Path) -> Weights:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def _weights() -> Weights:
    weights: Weights = {}
    for path in sorted(PRIORS.glob("*.toml")):
        weights |= read_priors(path)
    for path in sorted(FITTED.glob("*.json")):
        for signal, fitted in json.loads(path.read_bytes()).items():
            weights[signal] = weights.get(signal, {}) | fitted
    return weights
