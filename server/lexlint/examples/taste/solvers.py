"""The two fits that training needs. No library for them is small and has a wheel for every platform."""

from itertools import product

import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.examples.taste.classifier import probability
from lexlint.examples.taste.sparse import Sparse

_TOLERANCE = 0.05
_MOST_PASSES = 200


def svm_weights(features: Sparse, good: Bools, among: Bools, cost: float) -> Floats:
    """A linear SVM with squared hinge loss on the rows `among`, in which both classes weigh the same.

    It is solved by coordinate descent on the dual (Hsieh and others, 2008), as liblinear does.
    """
    weights, accepted, total = np.zeros(features.width), good[among].sum(), among.sum()
    if accepted in (0, total):
        return weights
    softness = np.where(good, accepted, total - accepted) / (cost * total)
    curvature, bounds = features.squared_lengths() + softness, features.row_bounds
    rows = [
        (features.columns[cells], features.values[cells], sign, float(softness[row]), float(curvature[row]))
        for row in np.flatnonzero(among)
        for cells, sign in [(slice(bounds[row], bounds[row + 1]), 1.0 if good[row] else -1.0)]
    ]
    duals, shuffler = [0.0] * len(rows), np.random.default_rng(0)
    for _ in range(_MOST_PASSES):
        steepest = 0.0
        for row in shuffler.permutation(len(rows)).tolist():
            columns, values, sign, soft, curve = rows[row]
            current = weights[columns]
            slope = sign * float(current.dot(values)) - 1 + soft * duals[row]
            if step := max(-slope / curve, -duals[row]):
                duals[row] += step
                weights[columns] = current + sign * step * values
                steepest = max(steepest, abs(step) * curve)
        if steepest < _TOLERANCE:
            break
    return weights


def logistic_weights(inputs: Floats, good: Bools, prior: Floats, doubt: Floats, least: Floats) -> Floats:
    """Logistic regression on a few inputs, with a normal prior and a lower bound for each weight."""

    def loss(weights: Floats) -> float:
        log_odds, distance = inputs @ weights, (weights - prior) / doubt
        return float(np.sum(np.logaddexp(0, log_odds) - good * log_odds) + distance @ distance / 2)

    def fitted(free: Bools) -> Floats:
        """Newton's method, with the other weights held at their bounds."""
        weights: Floats = np.where(free, 0.0, least)
        for _ in range(_MOST_PASSES):
            chances, step = probability(inputs @ weights), np.zeros(len(prior))
            slope = inputs.T @ (chances - good) + (weights - prior) / doubt**2
            curve = (inputs.T * chances * (1 - chances)) @ inputs + np.diag(doubt**-2.0)
            step[free] = np.linalg.solve(curve[np.ix_(free, free)], slope[free])
            while loss(weights - step) > loss(weights):
                step /= 2
            weights -= step
            if np.abs(step).max() < 1e-6:
                break
        return weights

    choices = product(*([True, False] if np.isfinite(bound) else [True] for bound in least))
    fits = [fitted(np.array(free)) for free in choices]
    return min((weights for weights in fits if np.all(weights >= least)), key=loss)
