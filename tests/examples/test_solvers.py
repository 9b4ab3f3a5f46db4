"""The solvers against scikit-learn's and SciPy's."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import LinearSVC

from lexlint.examples.taste.solvers import logistic_weights, svm_weights
from lexlint.examples.taste.sparse import Sparse


@pytest.mark.parametrize("cost", [0.04, 1])
def test_the_svm_is_liblinears(cost):
    rng = np.random.default_rng(1)
    dense = rng.normal(size=(300, 40)) * (rng.random((300, 40)) < 0.2)
    good, among = dense[:, :10].sum(axis=1) + rng.normal(size=300) > 0.8, rng.random(300) < 0.8
    svm = LinearSVC(C=cost, class_weight="balanced", fit_intercept=False).fit(dense[among], good[among])
    assert svm_weights(Sparse.of(dense), good, among, cost) == pytest.approx(svm.coef_[0], abs=0.03)


@pytest.mark.parametrize("truth", [(2, 1, 0), (-3, 1, 1), (-3, -2, 0), (90, 0, 0)])
def test_the_logistic_fit_keeps_its_bounds(truth):
    rng = np.random.default_rng(2)
    inputs = np.column_stack([rng.normal(size=(200, 2)), np.ones(200)])
    good = inputs @ truth + rng.logistic(size=200) > 0
    prior, doubt, least = np.array([6.0, 0, 0]), np.array([3.0, 2, 2]), np.array([0.1, 0, -np.inf])

    def loss(weights):
        odds = inputs @ weights
        return np.sum(np.logaddexp(0, odds) - good * odds) + np.sum(((weights - prior) / doubt) ** 2) / 2

    expected = minimize(loss, prior, bounds=[(bound, None) for bound in least]).x
    assert logistic_weights(inputs, good, prior, doubt, least) == pytest.approx(expected, abs=0.01)
