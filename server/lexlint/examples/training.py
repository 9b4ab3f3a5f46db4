"""The second stage: an SVM on the editor's decisions, trusted only as far as held-out decisions bear out."""

import math
import warnings
import zlib
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from lexlint.errors import LexlintError
from lexlint.examples import traits
from lexlint.examples.assessment import Assessment
from lexlint.examples.batch import Batch, Bools, Floats, Ints
from lexlint.examples.language import fold, language_code
from lexlint.examples.model import (
    PART,
    VERSION,
    Classifier,
    Kernel,
    KernelWeights,
    Model,
    TraitWeights,
    WorkingPoint,
    probability,
)
from lexlint.examples.progress import Progress, StopCheck, checkpoint
from lexlint.examples.rules import Rules, default_rules
from lexlint.examples.sentences import Decision, Sentence, without_parses

FOLDS = 5
MIN_OF_EACH = 8  # With fewer accepted or rejected sentences, the order is the rules' own.
_COSTS = (0.04, 0.3)
_MIN_KEPT = 10  # A precision measured on fewer sentences is no promise.
_MIN_TRAIT_SPREAD = 0.25


def train(
    decisions: Sequence[Decision],
    lang: str | None = None,
    *,
    rules: Rules | None = None,
    kernels: Sequence[Kernel] = (),
    progress: Progress | None = None,
    should_stop: StopCheck | None = None,
) -> Model:
    """`kernels` limits the SVM to those kernels. By default it has them all, and the traits."""
    reached = checkpoint(progress, should_stop)
    reached(0)
    good = labels(decisions)
    lang = language_code(lang)
    rules = rules or default_rules(lang)
    sentences = [decision.sentence for decision in decisions]
    tagged = is_tagged(sentences)
    if "trees" in kernels and not tagged:
        raise LexlintError("The kernel on trees needs parsed decisions. Give CoNLL-U, or use --spacy.")
    untagged = Assessment(Batch(without_parses(sentences), lang), rules)
    plain = _classifier(untagged, good, kernels, lambda share: reached(share / (1 + tagged)))
    assessment, parsed = untagged, None
    if tagged:
        assessment = Assessment(Batch(sentences, lang), rules)
        parsed = _classifier(assessment, good, kernels, lambda share: reached((1 + share) / 2))
    reached(1)
    accepted = int(good.sum())
    return Model(
        VERSION, lang, accepted, len(good) - accepted, rules, _waived(assessment, good), plain, parsed
    )


def labels(decisions: Sequence[Decision]) -> Bools:
    good = np.array([decision.good for decision in decisions], bool)
    if good.all() or not good.any():
        raise LexlintError(
            "Training needs both accepted and rejected sentences, "
            f"but the decisions hold {good.sum()} accepted and {(~good).sum()} rejected."
        )
    return good


def is_tagged(sentences: Sequence[Sentence]) -> bool:
    return sum(sentence.parse is not None for sentence in sentences) >= 0.9 * len(sentences)


def folds_by_headword(sentences: Sequence[Sentence], count: int) -> Ints:
    """Each sentence's fold. With fewer headwords than folds, the sentences are dealt out instead."""
    groups = [fold(sentence.headword or sentence.text) for sentence in sentences]
    if len(set(groups)) < count:
        groups = [sentence.text for sentence in sentences]
    order = sorted(set(groups), key=lambda group: (zlib.crc32(group.encode(errors="replace")), group))
    numbers = {group: place % count for place, group in enumerate(order)}
    return np.array([numbers[group] for group in groups])


class KernelFeatures:
    """A kernel's vectors, less the parts that no two sentences share.

    With `by_rarity`, which goes beyond the paper, each part is scaled by its inverse document frequency.
    """

    def __init__(self, batch: Batch, name: str, by_rarity: bool = False) -> None:
        from lexlint.examples.kernels import KERNELS

        counts = KERNELS[name](batch)
        uses = np.bincount(counts.matrix.indices, minlength=len(counts.keys))
        scales = 1 + by_rarity * np.log(len(batch.sentences) / uses)
        self.vectors = counts.unit_rows(scales)[:, uses > 1]
        self._keys, self._scales = counts.keys[uses > 1], scales[uses > 1]
        self._unlisted_scale = 1 + by_rarity * math.log(len(batch.sentences))

    def stored(self, weights: Floats) -> KernelWeights:
        parts = np.rec.fromarrays([self._keys, self._scales, weights], dtype=PART)
        return KernelWeights(parts.tobytes(), self._unlisted_scale)


def side_by_side(blocks: Sequence[Any]) -> Any:
    """Adds up kernels, in the form that liblinear takes. The last column is the SVM's intercept."""
    from scipy import sparse

    intercept = np.ones((blocks[0].shape[0], 1))
    matrix = sparse.hstack([sparse.csr_array(block) for block in (*blocks, intercept)], format="csr")
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def svm_weights(features: Any, good: Bools, cost: float) -> Floats:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    if good.all() or not good.any():
        return np.zeros(features.shape[1])
    svm = LinearSVC(C=cost, class_weight="balanced", fit_intercept=False, dual=True, tol=0.02, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights: Floats = svm.fit(features, good).coef_[0]
    return weights


def held_out_margins(features: Any, good: Bools, folds: Ints, cost: float, reached: Progress) -> Floats:
    margins = np.zeros(len(good))
    for number in range(folds.max() + 1):
        reached(number / (folds.max() + 1))
        held = folds == number
        margins[held] = features[held] @ svm_weights(features[~held], good[~held], cost)
    return margins


def _classifier(
    assessment: Assessment, good: Bools, chosen: Sequence[Kernel], reached: Progress
) -> Classifier:
    batch = assessment.batch
    if min(good.sum(), (~good).sum()) < MIN_OF_EACH:
        rule_weight, _, offset = _calibration(assessment.scores, np.zeros(len(good)), good)
        points = _working_points(probability(rule_weight * assessment.scores + offset), good)
        return Classifier({}, None, rule_weight, offset, points)

    names = [name for name in get_args(Kernel) if name in chosen or not chosen]
    kernels: dict[Kernel, KernelFeatures] = {}
    for name in names:
        reached(0.2 * len(kernels) / len(names))
        kernels[name] = KernelFeatures(batch, name, by_rarity=not chosen)
    blocks = [kernel.vectors for kernel in kernels.values()]
    if not chosen:
        values = traits.traits(assessment)
        means, spreads = values.mean(axis=0), np.maximum(values.std(axis=0), _MIN_TRAIT_SPREAD)
        blocks.append(traits.expanded(values, means, spreads))
    features = side_by_side(blocks)
    cost, margins = _best_cost(features, good, folds_by_headword(batch.sentences, FOLDS), reached)
    rule_weight, svm_weight, offset = _calibration(assessment.scores, margins, good)
    reached(0.9)
    weights = svm_weight * svm_weights(features, good, cost)
    *parts, intercept = np.split(weights, np.cumsum([block.shape[1] for block in blocks]))
    return Classifier(
        {name: kernels[name].stored(part) for name, part in zip(names, parts, strict=False)},
        None if chosen else TraitWeights(means.tolist(), spreads.tolist(), parts[-1].tolist()),
        rule_weight,
        offset + float(intercept[0]),
        _working_points(probability(rule_weight * assessment.scores + svm_weight * margins + offset), good),
    )


def _best_cost(features: Any, good: Bools, folds: Ints, reached: Progress) -> tuple[float, Floats]:
    from sklearn.metrics import average_precision_score

    tried: list[tuple[float, Floats]] = []

    def fold_reached(share: float) -> None:
        reached(0.2 + 0.7 * (len(tried) + share) / len(_COSTS))

    for cost in _COSTS:
        tried.append((cost, held_out_margins(features, good, folds, cost, fold_reached)))
    return max(tried, key=lambda trial: average_precision_score(good, trial[1]))


def _calibration(scores: Floats, margins: Floats, good: Bools) -> tuple[float, float, float]:
    """Weights of the rule score and the margin, and an offset, by logistic regression.

    The prior believes the rules and doubts the SVM, so a few decisions move the order only a little.
    """
    from scipy.optimize import minimize

    centre = scores.mean()
    inputs = np.column_stack([scores - centre, margins, np.ones(len(good))])
    prior, doubt = np.array([6.0, 0, 0]), np.array([3.0, 2, 2])

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, distance = inputs @ weights, (weights - prior) / doubt
        value = np.sum(np.logaddexp(0, log_odds) - good * log_odds) + distance @ distance / 2
        return value, inputs.T @ (probability(log_odds) - good) + distance / doubt

    bounds = [(0.1, None), (0, None), (None, None)]
    rule_weight, svm_weight, offset = minimize(loss, prior, jac=True, bounds=bounds).x.tolist()
    return rule_weight, svm_weight, float(offset - rule_weight * centre)


def _working_points(scores: Floats, good: Bools) -> list[WorkingPoint]:
    ranked = np.sort(scores)[::-1][min(_MIN_KEPT, len(scores)) - 1 :]
    return [
        WorkingPoint(cut, float(good[scores >= cut].mean()), float(np.mean(scores[good] >= cut)))
        for cut in np.unique(ranked[np.linspace(0, len(ranked) - 1, 200).astype(int)]).tolist()
    ]


def _waived(assessment: Assessment, good: Bools) -> list[str]:
    waived = []
    for name, outcome in assessment.outcomes.items():
        breakers = good[outcome.excess > 0]
        # A sentence without the headword is no example, whatever a few decisions say.
        negotiable = outcome.rule.hard and outcome.rule.measure != "no-headword"
        if negotiable and breakers.sum() >= 3 and breakers.mean() >= good.mean() / 2:
            waived.append(name)
    return waived
