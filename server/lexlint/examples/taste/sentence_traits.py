"""Evidence beside the kernels: a sentence's size and difficulty, and what each rule measured."""

import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.examples.rules.assessment import Assessment
from lexlint.examples.rules.measures import Outcome
from lexlint.examples.rules.rule_set import CORPUS_MEASURES

_OWN_TRAITS = 24
_BUMPS = (-2, -1, 0, 1, 2)
_SCALE = 0.125  # Gives the traits together about the say of one kernel.
EXPANSION = len(_BUMPS) + 1


def trait_count(rule_count: int) -> int:
    return _OWN_TRAITS + rule_count


def traits(assessment: Assessment) -> Floats:
    """A row for each sentence. Counts go in as roots, since the tenth comma tells less than the first."""
    batch = assessment.batch
    words, commonness, letters = batch.is_spelt_word, batch.commonness, batch.words.numbers(len)
    capitals = batch.words.where(lambda word: word[0].isupper())
    plain = words & ~capitals

    def mean(values: Floats, among: Bools) -> Floats:
        return batch.total(values * among) / np.maximum(batch.total(among), 1)

    def greatest(values: Floats, among: Bools) -> Floats:
        found = np.zeros(len(batch.sentences))
        np.maximum.at(found, batch.rows[among], values[among])
        return found

    rarity = 8 - commonness
    counted = [words, words & (letters > 6), words & (letters > 9), capitals & ~batch.is_first_word]
    counted += [batch.word_shares == 0]
    counted += [words & (commonness < level) for level in (2, 3, 4, 4.5, 5)]
    counted += [plain & (commonness < level) for level in (3, 4, 4.5, 5)]
    columns = [np.sqrt(batch.total(tokens)) for tokens in counted]
    columns += [np.log1p(size) for size in (batch.sizes, batch.total(letters), batch.total(rarity * words))]
    for values, among in ((letters, words), (rarity, words), (rarity, plain)):
        columns += [mean(values, among), greatest(values, among)]
    columns += [assessment.quality, *map(_own_values, assessment.outcomes.values())]
    return np.column_stack(columns)


def _own_values(outcome: Outcome) -> Floats:
    """Decisions come without their corpus, so what was measured against one teaches nothing."""
    return np.sqrt(outcome.values) * (outcome.rule.measure not in CORPUS_MEASURES)


def expanded(values: Floats, means: Floats, spreads: Floats) -> Floats:
    """Standard scores, and bumps along each, so that a linear model can learn "neither short nor long"."""
    standard = np.clip((values - means) / spreads, -4, 4)
    columns: Floats = np.hstack([standard, *(np.exp(-((standard - centre) ** 2)) for centre in _BUMPS)])
    return columns * _SCALE
