"""Headwords with a run of letters that their language, which has no word list, does not otherwise have."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexlint.arrays import ODD, Bools, Hashes
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.mending import finding_of, written
from lexlint.checks.spelling.packed import Packed, fold
from lexlint.checks.spelling.places import Page, Place, pages
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# A pair is missed only if chance alone would put it in so many words.
_EXPECTED = 8


class _Counts(NamedTuple):
    letters: Table
    pairs: Table
    triples: int


def _pairs(words: Packed) -> Hashes:
    pairs: Hashes = (words.letters * np.uint64(1 << 21) + np.roll(words.letters, -1)) * ODD
    return pairs


def _is_tripled(words: Packed) -> Bools:
    letters = words.letters
    is_tripled: Bools = (letters == np.roll(letters, -1)) & (letters == np.roll(letters, -2)) & (letters != 0)
    return is_tripled


class OddLetters(CountsWords):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._counts: dict[Lexicon, _Counts] = {}

    def find(self, block: Block) -> Iterator[Finding]:
        for page in pages(block, self.context):
            if page.column.field.purpose == "headword" and not page.speller.lexicon.main:
                yield from self._find_on(page)

    def _find_on(self, page: Page) -> Iterator[Finding]:
        lexicon, tokens = page.speller.lexicon, page.tokens
        if lexicon not in self._counts:
            known = lexicon.words
            tables = Table.counting(known.letters * ODD), Table.counting(_pairs(known))
            self._counts[lexicon] = _Counts(*tables, int(_is_tripled(known).sum()))
        counts, words = self._counts[lexicon], Packed(tokens.words())
        shares = counts.letters[words.letters * ODD] * (words.letters != 0)
        expected = shares * np.roll(shares, -1).astype(float) / len(lexicon.words.codes)
        seen_elsewhere = counts.pairs[_pairs(words)] > words.spread(lexicon.uses[words.hashes] > 0)
        is_tripled = _is_tripled(words) & (1000 * counts.triples < len(lexicon.words))
        expected = np.where(is_tripled, len(lexicon.words) / 100, expected * ~seen_elsewhere)
        is_odd = (words.most(expected) >= _EXPECTED) & ~page.is_known
        for token, row, start, end in tokens.places(is_odd[tokens.labels].nonzero()[0]):
            label, place = tokens.labels[token], Place(page, token, token, row, start, end)
            if not place.is_whole or place.text[1:] != place.text[1:].lower():
                continue
            inner = int(expected[words.starts[label] : words.ends[label]].argmax())
            at = words.starts[label] + inner
            evidence = Evidence(
                "odd-letters", expected=math.log(expected[at] / _EXPECTED), tripled=float(is_tripled[at])
            ).plus(**place.evidence())
            if evidence.score >= self.context.floor and not page.speller.accepts(word := fold(place.text)):
                run = quoted(word[inner : inner + 2 + is_tripled[at]])
                reason = (
                    f"{quoted(place.text)} has {run}, unlike {'nearly ' * int(is_tripled[at])}all "
                    f"of the {len(lexicon.words):,} other words of its language."
                )
                texts = [written(word[:inner] + word[inner + 1 :], place, self.context)] * int(is_tripled[at])
                pattern = f"{word} ({lexicon.language.tag})"
                yield place.offer_as_right(finding_of(place, evidence, pattern, reason, texts, False))
