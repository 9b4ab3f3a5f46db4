"""Finds the doubted words of a page, and the speller for each: a note may pass into another language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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


def doubted_on(pages: Iterable[Page]) -> Iterator[Doubted]:
    """By the verdicts on the model's words, and by new ones on any other words."""
    passages = [each for page in pages for each in _passages(page)]
    # Each judging has a price of its own, so a speller gets the new words of all pages at once.
    new = defaultdict[Speller, set[str]](set)
    for page, own in passages:
        labels = page.tokens.labels[own]
        if len(labels := distinct(labels[page.lexicon.uses[page.tokens.hashes[labels]] == 0])):
            new[page.speller].update(map(page.tokens.words().__getitem__, labels.tolist()))
    on_new = {speller: [speller.verdicts_on(sorted(words))] for speller, words in new.items()}
    for page, own in passages:
        hashes = page.tokens.hashes[page.tokens.labels[own]]
        for verdicts in (page.speller.verdicts, *on_new.get(page.speller, ())):
            found, rows = verdicts.numbers.find(hashes)
            if len(found):
                yield Doubted(page, verdicts, own[found], verdicts.numbers.values[rows] - 1)


def _passages(page: Page) -> Iterator[tuple[Page, Ints]]:
    """The doubted tokens, by the speller that is to judge them."""
    tokens, speller = page.tokens, page.speller
    if not speller.can_judge:
        return
    is_doubted = (speller.verdicts.numbers[tokens.hashes] > 0) | (page.lexicon.uses[tokens.hashes] == 0)
    own = is_doubted[tokens.labels].nonzero()[0]
    for other in speller.others if page.lexicon.main and page.column.field.purpose not in HEADWORDS else ():
        if len(own) and (is_other := _is_among(other, page, own)).any():
            yield Page(page.block, tokens, other), own[is_other]
            own = own[~is_other]
    yield page, own


def _is_among(other: Speller, page: Page, own: Ints) -> Bools:
    """For each of the tokens, whether the words around it are of the other's language."""
    tokens = page.tokens
    around, is_there = tokens.around(own)
    # The word itself has a say too.
    around, is_there = np.c_[around, own], np.c_[is_there, np.ones(len(own), bool)]
    hashes = tokens.hashes[tokens.labels[around]]
    leads = np.maximum(other.lexicon.attestation(hashes), 2) - np.maximum(page.lexicon.attestation(hashes), 2)
    is_among: Bools = (np.clip(leads, -_MOST_OF_ONE, _MOST_OF_ONE) * is_there).sum(axis=1) >= _LEAD
    if page.column.field.purpose in ("note", None):
        # A note also cites single words, whose letters alone must tell.
        words = Packed(tokens.text).only(tokens.labels[own])
        is_among |= other.lexicon.likelihood(words) - page.lexicon.likelihood(words) >= _LOOKS
    return is_among
