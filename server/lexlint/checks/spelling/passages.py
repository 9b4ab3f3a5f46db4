"""Finds the doubted words of a page, and the speller for each: a note may pass into another language."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints, distinct
from lexlint.checks.spelling.lexicon import HEADWORDS
from lexlint.checks.spelling.packed import Packed
from lexlint.checks.spelling.speller import Speller, Verdicts
from lexlint.checks.spelling.word_places import Page

# In powers of ten, by how much the words around must be commoner in the other language; and one at most.
_LEAD, _MOST_OF_ONE = 3.0, 2.5
# The log odds by which its letters must fit the other language better.
_LOOKS = 4.0


class Doubted(NamedTuple):
    page: Page
    verdicts: Verdicts
    tokens: Ints
    # For each of the tokens, its word's number in the verdicts.
    words: Ints


def doubted_on(page: Page) -> Iterator[Doubted]:
    tokens, speller = page.tokens, page.speller
    if not speller.can_judge:
        return
    is_doubted = (speller.verdicts.numbers[tokens.hashes] > 0) | (page.lexicon.uses[tokens.hashes] == 0)
    own = is_doubted[tokens.labels].nonzero()[0]
    for other in speller.others if page.lexicon.main and page.column.field.purpose not in HEADWORDS else ():
        if (is_other := _is_among(other, page, own)).any():
            yield from _judged(Page(page.block, tokens, other), own[is_other])
            own = own[~is_other]
    yield from _judged(page, own)


def _is_among(other: Speller, page: Page, own: Ints) -> Bools:
    """For each of the tokens, whether the words around it are of the other's language."""
    tokens = page.tokens
    around, is_there = tokens.around(own)
    hashes = tokens.hashes[tokens.labels[around]]
    leads = np.maximum(other.lexicon.attestation(hashes), 2) - np.maximum(page.lexicon.attestation(hashes), 2)
    is_among: Bools = (np.clip(leads, -_MOST_OF_ONE, _MOST_OF_ONE) * is_there).sum(axis=1) >= _LEAD
    if page.column.field.purpose in ("note", None) and len(own):
        # A note also cites single words, whose letters alone must tell.
        words = Packed(tokens.text).only(tokens.labels[own])
        is_among |= other.lexicon.likelihood(words) - page.lexicon.likelihood(words) >= _LOOKS
    return is_among


def _judged(page: Page, own: Ints) -> Iterator[Doubted]:
    """By the verdicts on the model's words, and by new ones on any other words."""
    speller, labels = page.speller, page.tokens.labels[own]
    hashes, all_verdicts = page.tokens.hashes[labels], [speller.verdicts]
    if len(new := distinct(labels[page.lexicon.uses[hashes] == 0])):
        words = page.tokens.words()
        all_verdicts.append(speller.verdicts_on(sorted(words[label] for label in new.tolist())))
    for verdicts in all_verdicts:
        found, rows = verdicts.numbers.find(hashes)
        if len(found):
            yield Doubted(page, verdicts, own[found], verdicts.numbers.values[rows] - 1)
