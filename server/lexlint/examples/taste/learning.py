"""The second stage: an SVM on the editor's decisions, trusted only as far as held-out decisions bear out."""

import math
import zlib
from collections.abc import Sequence
from typing import get_args

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.errors import LexlintError
from lexlint.examples.matching.batch import Batch
from lexlint.examples.rules.assessment import Assessment
from lexlint.examples.rules.rule_set import Rules, default_rules
from lexlint.examples.sentences import Decision, Sentence, without_parses
from lexlint.examples.taste import sentence_traits
from lexlint.examples.taste.classifier import (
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
from lexlint.examples.taste.kernels import KERNELS
from lexlint.examples.taste.solvers import logistic_weights, svm_weights
from lexlint.examples.taste.sparse import Sparse
from lexlint.examples.text.language import fold, language_code
from lexlint.workers import Progress, part_of, silent

_STAGE = "Training"
FOLDS = 5
MIN_OF_EACH = 8  # With fewer accepted or rejected sentences, the order is the rules' own.
_COSTS = (0.04, 0.3)
_MIN_KEPT = 10  # A precision measured on fewer sentences is no promise.
_MIN_TRAIT_SPREAD = 0.25
_FEW_DECISIONS = 100


def train(
    decisions: Sequence[Decision],
    lang: str | None = None,
    *,
    rules: Rules | None = None,
    kernels: Sequence[Kernel] = (),
    progress: Progress = silent,
) -> Model:
    """`kernels` limits the SVM to those kernels. By default it has them all, and the traits."""
    progress(_STAGE, 0)
    good = labels(decisions)
    lang = language_code(lang)
    rules = rules or default_rules(lang)
    sentences = [decision.sentence for decision in decisions]
    tagged = is_tagged(sentences)
    if "trees" in kernels and not tagged:
        raise LexlintError("The kernel on trees needs parsed decisions. Give CoNLL-U, or use --spacy.")
    untagged = Assessment(Batch(without_parses(sentences), lang), rules)
    plain = _classifier(untagged, good, kernels, part_of(progress, 0, 0.5 if tagged else 1))
    assessment, parsed = untagged, None
    if tagged:
        assessment = Assessment(Batch(sentences, lang), rules)
        parsed = _classifier(assessment, good, kernels, part_of(progress, 0.5, 0.5))
    progress(_STAGE, 1)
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
        counts = KERNELS[name](batch)
        uses = np.bincount(counts.matrix.columns, minlength=len(counts.keys))
        scales = 1 + by_rarity * np.log(len(batch.sentences) / uses)
        self.vectors = counts.matrix.unit_rows(scales).only_columns(uses > 1)
        self._keys, self._scales = counts.keys[uses > 1], scales[uses > 1]
        self._unlisted_scale = 1 + by_rarity * math.log(len(batch.sentences))

    def stored(self, weights: Floats) -> KernelWeights:
        parts = np.rec.fromarrays([self._keys, self._scales, weights], dtype=PART)
        return KernelWeights(parts.tobytes(), self._unlisted_scale)


def side_by_side(blocks: Sequence[Sparse]) -> Sparse:
    """Adds up kernels. The last column is the SVM's intercept."""
    return Sparse.side_by_side([*blocks, Sparse.of(np.ones((blocks[0].height, 1)))])


def held_out_margins(features: Sparse, good: Bools, folds: Ints, cost: float, progress: Progress) -> Floats:
    margins = np.zeros(len(good))
    for number in range(folds.max() + 1):
        progress(_STAGE, number / (folds.max() + 1))
        held = folds == number
        margins[held] = features.times(svm_weights(features, good, ~held, cost))[held]
    return margins


def _classifier(
    assessment: Assessment, good: Bools, chosen: Sequence[Kernel], progress: Progress
) -> Classifier:
    batch = assessment.batch
    if min(good.sum(), (~good).sum()) < MIN_OF_EACH:
        rule_weight, _, offset = _calibration(assessment.scores, np.zeros(len(good)), good)
        points = _working_points(probability(rule_weight * assessment.scores + offset), good)
        return Classifier({}, None, rule_weight, offset, points)

    names = [name for name in get_args(Kernel) if name in chosen or not chosen]
    kernels: dict[Kernel, KernelFeatures] = {}
    for name in names:
        progress(_STAGE, 0.2 * len(kernels) / len(names))
        kernels[name] = KernelFeatures(batch, name, by_rarity=not chosen)
    blocks = [kernel.vectors for kernel in kernels.values()]
    if not chosen:
        values = sentence_traits.traits(assessment)
        means, spreads = values.mean(axis=0), np.maximum(values.std(axis=0), _MIN_TRAIT_SPREAD)
        # A few decisions teach little but the traits. Given many, those would drown the kernels.
        say = min(max(math.sqrt(_FEW_DECISIONS / len(good)), 0.5), 1)
        blocks.append(Sparse.of(say * sentence_traits.expanded(values, means, spreads)))
    features = side_by_side(blocks)
    cost, margins = _best_cost(features, good, folds_by_headword(batch.sentences, FOLDS), progress)
    rule_weight, svm_weight, offset = _calibration(assessment.scores, margins, good)
    progress(_STAGE, 0.9)
    weights = svm_weight * svm_weights(features, good, np.ones(len(good), bool), cost)
    *parts, intercept = np.split(weights, np.cumsum([block.width for block in blocks]))
    return Classifier(
        {name: kernels[name].stored(part) for name, part in zip(names, parts, strict=False)},
        None if chosen else TraitWeights(means.tolist(), spreads.tolist(), (say * parts[-1]).tolist()),
        rule_weight,
        offset + float(intercept[0]),
        _working_points(probability(rule_weight * assessment.scores + svm_weight * margins + offset), good),
    )


def _best_cost(features: Sparse, good: Bools, folds: Ints, progress: Progress) -> tuple[float, Floats]:
    def average_precision(margins: Floats) -> float:
        ranks = np.flatnonzero(good[np.argsort(-margins, kind="stable")]) + 1
        return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))

    share = 0.7 / len(_COSTS)
    tried = [
        (cost, held_out_margins(features, good, folds, cost, part_of(progress, 0.2 + number * share, share)))
        for number, cost in enumerate(_COSTS)
    ]
    return max(tried, key=lambda trial: average_precision(trial[1]))


def _calibration(scores: Floats, margins: Floats, good: Bools) -> tuple[float, float, float]:
    """Weights of the rule score and the margin, and an offset, by logistic regression.

    The prior believes the rules and doubts the SVM, so a few decisions move the order only a little.
    """
    centre = scores.mean()
    inputs = np.column_stack([scores - centre, margins, np.ones(len(good))])
    prior, doubt, least = np.array([6.0, 0, 0]), np.array([3.0, 2, 2]), np.array([0.1, 0, -np.inf])
    rule_weight, svm_weight, offset = logistic_weights(inputs, good, prior, doubt, least).tolist()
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
