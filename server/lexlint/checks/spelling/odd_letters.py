"""Headwords with a run of letters that their language, which has no word list, does not otherwise have."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from lexlint.arrays import ODD, Bools, Hashes
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.mending import finding_of, written
from lexlint.checks.spelling.packed import Packed, fold
from lexlint.checks.spelling.places import Page, ReadsPages
from lexlint.checks.spelling.table import Table
from lexlint.findings import Finding
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# A pair is missed only if chance alone would put it in so many words.
_EXPECTED = 8


def _pairs(words: Packed) -> Hashes:
    pairs: Hashes = (words.letters * np.uint64(1 << 21) + np.roll(words.letters, -1)) * ODD
    return pairs


def _is_tripled(words: Packed) -> Bools:
    letters = words.letters
    is_tripled: Bools = (letters == np.roll(letters, -1)) & (letters == np.roll(letters, -2)) & (letters != 0)
    return is_tripled


def _pairs_and_triples(lexicon: Lexicon) -> tuple[Table, int]:
    return Table.counting(_pairs(lexicon.words)), int(_is_tripled(lexicon.words).sum())


class OddLetters(ReadsPages):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._counts = cache(_pairs_and_triples)

    def find_on(self, page: Page) -> Iterator[Finding]:
        lexicon, tokens = page.lexicon, page.tokens
        if lexicon.main or page.column.field.purpose != "headword":
            return
        (pairs, triples), words = self._counts(lexicon), Packed(tokens.text)
        shares = lexicon.letter_counts[words.letters * ODD] * (words.letters != 0)
        expected = shares * np.roll(shares, -1).astype(float) / len(lexicon.words.letters)
        seen_elsewhere = pairs[_pairs(words)] > words.spread(lexicon.uses[words.hashes] > 0)
        is_tripled = _is_tripled(words) & (1000 * triples < len(lexicon.words))
        expected = np.where(is_tripled, len(lexicon.words) / 100, expected * ~seen_elsewhere)
        is_odd = (words.most(expected) >= _EXPECTED) & ~page.is_known
        for place in page.places(is_odd[tokens.labels].nonzero()[0]):
            if not place.is_a_plain_word:
                continue
            label = tokens.labels[place.first]
            inner = int(expected[words.starts[label] : words.ends[label]].argmax())
            at = words.starts[label] + inner
            evidence = Evidence(
                "odd-letters", expected=math.log(expected[at] / _EXPECTED), tripled=float(is_tripled[at])
            ).plus(**place.evidence())
            if self.is_wanted(evidence) and not page.speller.accepts(word := fold(place.text)):
                run = quoted(word[inner : inner + 2 + is_tripled[at]])
                others = f"all of the {len(lexicon.words):,} other words of its language"
                reason, texts = f"{quoted(place.text)} has {run}, unlike {others}.", []
                if is_tripled[at]:
                    reason = f"{quoted(place.text)} has {run}, unlike nearly {others}."
                    texts = [written(word[:inner] + word[inner + 1 :], place, self.context)]
                pattern = f"{word} ({lexicon.language.tag})"
                yield place.offer_as_right(finding_of(place, evidence, pattern, reason, texts))
