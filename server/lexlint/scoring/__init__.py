"""The one scorer: from what a rule has seen to the odds that an editor would correct it.

A *signal* names a kind of evidence, such as `trait/leading-space`. Its log odds are a weighted sum of
its features. A signal has the weights of each of its prefixes, added up, so `trait` speaks for all
traits, and one that was seldom labelled still gets what its relatives have taught.

`priors/` has the weights to start from. `benchmarks/fit_scores.py` fits them to labelled findings,
and writes `fitted/`. A signal may have any feature that its file of priors names, if only with a weight
of 0. Any other is refused, as a misspelt name would be worth nothing without a word.
"""

import json
import math
import tomllib
from functools import cache
from pathlib import Path

# A score is the log odds of a mistake, plus this.
EVEN_ODDS = 5.0
# What is listed by default: odds of two to one, as a false alarm costs more than a miss.
THRESHOLD = 5.7
# From here up to the threshold, a place may be worth a question.
DOUBTFUL = 4.5
PRIORS, FITTED = Path(__file__).with_name("priors"), Path(__file__).with_name("fitted")

# By signal, then by feature. The feature `bias` is always 1.
Weights = dict[str, dict[str, float]]


class Evidence:
    """Features are measurements, such as the logarithm of a count: no rule weighs its own."""

    __slots__ = ("features", "question", "score", "signal")

    def __init__(self, signal: str, **features: float) -> None:
        self.signal, self.features, self.question = signal, features, ""
        weights = weights_of(signal)
        try:
            odds = sum([weights[name] * value for name, value in features.items()])
        except KeyError as error:
            raise ValueError(f"the priors of {signal} name no feature {error}") from None
        self.score = round(EVEN_ODDS + weights["bias"] + float(odds), 2)

    @property
    def is_listed(self) -> bool:
        """By default, whatever the threshold of this run."""
        return self.score >= THRESHOLD

    @property
    def is_doubtful(self) -> bool:
        """Whether it is asked about where it is under the threshold."""
        return bool(self.question) and self.score >= DOUBTFUL

    def reaches(self, floor: float) -> bool:
        return self.score >= floor or self.is_doubtful

    def plus(self, **features: float) -> "Evidence":
        more = Evidence(self.signal, **(self.features | features))
        more.question = self.question
        return more

    def or_ask(self, words: str) -> "Evidence":
        """Too weak for a finding, it is asked about. The words follow a count: `headwords end in a tag`."""
        asking = object.__new__(Evidence)  # `copy` takes ten times as long.
        asking.signal, asking.features, asking.score = self.signal, self.features, self.score
        asking.question = words
        return asking


def probability(score: float) -> float:
    return 1 / (1 + math.exp(min(EVEN_ODDS - score, 100)))


def prefixes(signal: str) -> list[str]:
    parts = signal.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]


def area_of(signal: str) -> str:
    """The name of the file of priors that has the signal, or one of its prefixes."""
    for area, signals in priors().items():
        if not signals.keys().isdisjoint(prefixes(signal)):
            return area
    raise ValueError(f"{signal} has no prior")


@cache
def weights_of(signal: str) -> dict[str, float]:
    """For every feature that the signal may have."""
    area = area_of(signal)
    own, fitted = priors()[area], _fitted(area)
    total = {name: 0.0 for weights in own.values() for name in weights}
    for prefix in prefixes(signal):
        for name, weight in (own.get(prefix, {}) | fitted.get(prefix, {})).items():
            total[name] = total.get(name, 0.0) + weight
    return total


@cache
def priors() -> dict[str, Weights]:
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(PRIORS.glob("*.toml"))}


@cache
def _fitted(area: str) -> Weights:
    path = FITTED / f"{area}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}
