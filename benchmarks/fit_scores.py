"""Fits the scorer's weights to the labels in benchmarks/labels, and measures them on dictionaries left out.

    fit_scores.py [AREA...] [--write] [--wrong]

It is a logistic regression that starts from the priors: a weight moves as far as the labels push it.
A label counts for less where one dictionary gives many of the same signal, since those are much alike.
Every figure printed is of model-labelled findings, each scored by weights that were fitted without its
dictionary. `--write` stores the weights fitted on all labels.
"""

import argparse
import json
from collections import Counter
from itertools import pairwise

import labelled
import numpy as np
from labelled import Label

from lexlint import scoring

# How far a weight is expected to lie from its prior: of a signal, and of one that only refines another.
_SPREAD, _REFINING_SPREAD = 1.5, 1.0
_BINS = [0.0, 0.1, 0.3, 0.5, 2 / 3, 0.8, 0.9, 0.97, 1.01]


class Problem:
    def __init__(self, area: str) -> None:
        self.labels = labelled.stored(area)
        priors = scoring.priors()[area]
        rows = [
            {
                (prefix, name): value
                for prefix in scoring.prefixes(label.signal)
                for name, value in {"bias": 1.0, **label.features}.items()
                if name == "bias" or prefix in _weighing(label.signal, name, priors)
            }
            for label in self.labels
        ]
        self.names = sorted({name for row in rows for name in row})
        self.x = np.array([[row.get(name, 0.0) for name in self.names] for row in rows])
        self.y = np.array([label.is_real for label in self.labels], float)
        self.prior = np.array([priors.get(signal, {}).get(name, 0.0) for signal, name in self.names])
        alike = Counter((label.place.dictionary, label.signal) for label in self.labels)
        self.counts_for = np.array(
            [alike[each.place.dictionary, each.signal] ** -0.3 for each in self.labels]
        )
        # The weight of a feature with large values needs less room.
        sizes = np.sqrt((self.x**2).sum(axis=0) / np.maximum((self.x != 0).sum(axis=0), 1))
        spreads = np.array([_REFINING_SPREAD if "/" in signal else _SPREAD for signal, _ in self.names])
        self.stiffness = (np.maximum(sizes, 1) / spreads) ** 2

    def fit(self, chosen: np.ndarray) -> np.ndarray:
        from scipy.optimize import minimize

        x, y, counts_for = self.x[chosen], self.y[chosen], self.counts_for[chosen]
        scale = self.stiffness**-0.5

        def loss(moves: np.ndarray) -> tuple[float, np.ndarray]:
            odds = x @ (self.prior + moves * scale)
            value = counts_for @ (np.logaddexp(0, odds) - y * odds) + moves @ moves / 2
            return value, x.T @ (counts_for * (_probability(odds) - y)) * scale + moves

        # Labels are few where a feature is extreme, so it may weaken but never speak for the other side.
        zero = np.where([name == "bias" for _, name in self.names], 0.0, -self.prior / scale)
        bounds = [(at if at < 0 else None, at if at > 0 else None) for at in zero.tolist()]
        fitted = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", bounds=bounds)
        return self.prior + fitted.x * scale

    def left_out(self) -> list[tuple[Label, float]]:
        dictionaries, odds = (
            np.array([label.place.dictionary for label in self.labels]),
            np.zeros(len(self.y)),
        )
        for name in set(dictionaries):
            odds[dictionaries == name] = self.x[dictionaries == name] @ self.fit(dictionaries != name)
        return list(zip(self.labels, _probability(odds).tolist(), strict=True))

    def weights(self) -> scoring.Weights:
        fitted: scoring.Weights = {}
        for (signal, name), weight in zip(self.names, self.fit(self.y >= 0).tolist(), strict=True):
            fitted.setdefault(signal, {})[name] = round(weight, 3)
        return fitted


def _weighing(signal: str, feature: str, priors: scoring.Weights) -> list[str]:
    """The prefixes that have a weight for the feature: those with a prior for it, or else the shortest."""
    prefixes = scoring.prefixes(signal)
    return [prefix for prefix in prefixes if feature in priors.get(prefix, {})] or prefixes[:1]


def _probability(odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -odds))


def print_calibration(scored: list[tuple[float, bool]]) -> None:
    print("\nprobability   findings  mean  share real")
    for low, high in pairwise(_BINS):
        if own := [(p, is_real) for p, is_real in scored if low <= p < high]:
            mean, share = np.mean(own, axis=0)
            print(f"{low:.2f} to {min(high, 1):.2f} {len(own):9} {mean:5.2f} {share:5.2f}")


def report(scored: list[tuple[Label, float]], with_wrong: bool) -> None:
    bar = scoring.probability(scoring.THRESHOLD)
    print(f"{'signal':44} labels  real  listed  real of those")
    for signal in [*sorted({label.signal for label, _ in scored}), ""]:
        own = [(label.is_real, p >= bar) for label, p in scored if signal in (label.signal, "")]
        real, listed, right = sum(a for a, _ in own), sum(b for _, b in own), sum(a and b for a, b in own)
        print(f"{signal or 'all':44} {len(own):6} {real:5} {listed:7} {right:5}")
    print_calibration([(p, label.is_real) for label, p in scored])
    for label, p in scored if with_wrong else ():
        if p >= bar and not label.is_real:
            print(f"false alarm {p:.2f}", *label.row()[1:3], *label.row()[-2:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("areas", nargs="*", metavar="AREA", help="the name of a file of priors")
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--wrong", action="store_true", help="list the false alarms")
    args, everything = parser.parse_args(), []
    for area in args.areas or sorted(path.stem for path in labelled.LABELS.glob("*.tsv")):
        problem = Problem(area)
        everything += [pair for pair in problem.left_out() if pair[0].source == "model"]
        if args.write:
            lines = (f" {json.dumps(name)}: {json.dumps(own)}" for name, own in problem.weights().items())
            (scoring.FITTED / f"{area}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    report(everything, args.wrong)
