"""The words that keep a headword company more often than chance would have it."""

from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.examples.matching.batch import Batch
from lexlint.examples.text.grammar import grammar_of
from lexlint.examples.text.token_arrays import Column

_WINDOW = (-3, -2, -1, 1, 2, 3)
_FEWEST_SENTENCES = 5
_CLEAR_STRENGTH = 0.4
# A word that comes this many times as often as by chance is as typical as can be.
_FULL_RATIO = 50


class Company(NamedTuple):
    strengths: Floats  # For each sentence, that of its most typical neighbour, from 0 to 1.
    collocates: Bools  # The tokens that are clearly typical.
    is_known: Bools  # Whether the sentence's headword has enough sentences to tell.


def company(batch: Batch) -> Company:
    groups, words = Column(sentence.headword for sentence in batch.sentences).ids, batch.folded
    texts = Column(sentence.text for sentence in batch.sentences).ids
    # A sentence that the corpus repeats counts once.
    is_first = np.zeros(len(groups), bool)
    is_first[np.unique(groups * len(groups) + texts, return_index=True)[1]] = True
    found = batch.total(batch.is_headword) > 0
    sizes = np.bincount(groups, found & is_first)

    heads, near = np.flatnonzero(batch.is_headword), np.zeros(len(batch.rows), bool)
    for step in _WINDOW:
        places = np.clip(heads + step, 0, len(near) - 1)
        near[places[batch.rows[places] == batch.rows[heads]]] = True
    near &= batch.is_spelt_word & ~batch.is_headword & (sizes[groups] >= _FEWEST_SENTENCES)[batch.rows]
    if not grammar_of(batch.lang).settings.nouns_have_capitals:
        near &= batch.is_first_word | batch.words.where(str.islower)
    places = np.flatnonzero(near)
    rows, ids = batch.rows[places], words.ids[places]

    pairs = np.unique(groups[rows] * len(words.distinct) + ids, return_inverse=True)[1]
    once = np.unique(rows * len(words.distinct) + ids, return_index=True)[1]
    others = np.bincount(pairs[once], is_first[rows[once]])[pairs] - 1
    if batch.background.fits_list:
        shares = 10 ** (batch.commonness[places] - 9)
    else:
        counts = batch.background.counts
        shares = np.array([counts[words.distinct[each]] + 1 for each in ids]) / (counts.total() + 1)
    ratios = np.maximum(others / (shares * len(_WINDOW) * sizes[groups[rows]]), 1)
    typical = np.minimum(np.log(ratios) / np.log(_FULL_RATIO), 1) * others / (np.abs(others) + 1.5)

    strengths, collocates = np.zeros(len(groups)), np.zeros(len(near), bool)
    np.maximum.at(strengths, rows, typical)
    collocates[places[typical > _CLEAR_STRENGTH]] = True
    return Company(strengths, collocates, sizes[groups] >= _FEWEST_SENTENCES)
