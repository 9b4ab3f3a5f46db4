"""The paper's experiment on an editor's own decisions, with folds split by headword."""

from collections.abc import Sequence
from itertools import compress

import msgspec
import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.errors import LexlintError
from lexlint.examples.matching.batch import Batch
from lexlint.examples.ranking.example import Example
from lexlint.examples.ranking.ranker import Ranker
from lexlint.examples.rules.rule_set import Rules
from lexlint.examples.sentences import Decision, Sentence
from lexlint.examples.taste import learning
from lexlint.examples.text.language import fold, language_code
from lexlint.workers import Progress, part_of, silent

PAPER_RECALL = 0.32
_PAPER_COST = 1.0


class Result(msgspec.Struct, frozen=True):
    method: str
    good_kept: int
    good_dropped: int
    bad_kept: int
    bad_dropped: int
    good_precision: float
    good_recall: float
    bad_precision: float
    bad_recall: float
    accuracy: float
    precision_at_paper_recall: float
    headwords_with_example: int
    headwords_with_good_example: int


class Evaluation(msgspec.Struct, frozen=True):
    decisions: int
    accepted: int
    headwords: int
    tagged: bool
    results: list[Result]


def evaluate(
    decisions: Sequence[Decision],
    lang: str | None = None,
    *,
    rules: Rules | None = None,
    precision: float | None = None,
    folds: int = learning.FOLDS,
    progress: Progress = silent,
) -> Evaluation:
    """A kernel's row is the paper's bare SVM. The last row is `rank` as it runs."""
    good = learning.labels(decisions)
    sentences = [decision.sentence for decision in decisions]
    headwords = len({fold(sentence.headword) for sentence in sentences})
    if headwords < folds:
        raise LexlintError(f"{folds} folds need as many headwords, but the decisions have {headwords}.")
    numbers = learning.folds_by_headword(sentences, folds)
    tagged = learning.is_tagged(sentences)
    scores, _, confident = _columns(Ranker(lang, rules=rules).rank(sentences), sentences)
    results = [_result("rules alone", sentences, good, scores, confident)]

    batch = Batch(sentences, language_code(lang))
    names = ["lemmas", "tags", "trees"] if tagged else ["lemmas", "tags"]
    blocks = {name: learning.KernelFeatures(batch, name).vectors for name in names}
    for combined in (*([name] for name in names), names):
        features = learning.side_by_side([blocks[name] for name in combined])
        margins = learning.held_out_margins(
            features, good, numbers, _PAPER_COST, part_of(progress, len(results) / 25, 1 / 25)
        )
        results.append(_result("+".join(combined), sentences, good, margins, margins > 0))

    ranked: list[Example] = []
    for number in range(folds):
        within = part_of(progress, 0.2 + 0.8 * number / folds, 0.8 / folds)
        seen = list(compress(decisions, numbers != number))
        model = learning.train(seen, lang, rules=rules, progress=within)
        ranked += Ranker(model=model, precision=precision).rank(compress(sentences, numbers == number))
    scores, kept, confident = _columns(ranked, sentences)
    results.append(_result("full filter", sentences, good, scores, confident))
    results.append(_result("full, no headword empty", sentences, good, scores, kept))
    return Evaluation(len(good), int(good.sum()), headwords, tagged, results)


def _columns(ranked: Sequence[Example], sentences: Sequence[Sentence]) -> tuple[Floats, Bools, Bools]:
    """In the order of `sentences`: the score, whether it is offered, and whether it is kept."""
    found = {id(example.sentence): example for example in ranked}
    examples = [found[id(sentence)] for sentence in sentences]
    offered = np.array([example.is_offered for example in examples])
    kept = np.array([example.keep for example in examples])
    return np.array([example.score for example in examples]), offered, kept


def _result(method: str, sentences: Sequence[Sentence], good: Bools, scores: Floats, kept: Bools) -> Result:
    def share(part: Bools, whole: Bools) -> float:
        return float(part[whole].mean()) if whole.any() else 0.0

    def headwords(among: Bools) -> int:
        return len({fold(sentence.headword) for sentence in compress(sentences, among)})

    cut = np.sort(scores[good])[::-1][int(good.sum() * PAPER_RECALL)]
    return Result(
        method,
        good_kept=int(np.sum(good & kept)),
        good_dropped=int(np.sum(good & ~kept)),
        bad_kept=int(np.sum(~good & kept)),
        bad_dropped=int(np.sum(~good & ~kept)),
        good_precision=share(good, kept),
        good_recall=share(kept, good),
        bad_precision=share(~good, ~kept),
        bad_recall=share(~kept, ~good),
        accuracy=float(np.mean(good == kept)),
        precision_at_paper_recall=share(good, scores >= cut),
        headwords_with_example=headwords(kept),
        headwords_with_good_example=headwords(kept & good),
    )
