"""English "a" before a vowel, and "an" before a consonant."""

import math
import re
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.spelling.column_words import Tokens, spelt_columns
from lexlint.checks.spelling.lexicon import PARTICLE_ZIPF
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import hash_words
from lexlint.checks.spelling.word_list import SMALL, VETTED
from lexlint.checks.spelling.word_places import Page, Place, pages
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# The letters that settle it. Those that may sound either way, as in "hour" and "unit", are left out.
_WRONG_BEFORE = {
    "a": re.compile(r"(?!eu|ew|one|once|oui)(?:[aeio]|un[^aei]|u[lmp]|u[gst][^aeiou])[a-z]{2}"),
    "an": re.compile(r"[bcdfgjklmnpqrstvwyz][a-z]*[aeiouy]"),
}
_RIGHT = {"a": "an", "an": "a"}
_AMPLE = 2.0


def _against_the_next_letter(tokens: Tokens, article: str) -> Ints:
    """The tokens of the article that are wrong, if the next letter sounds as it mostly does."""
    if not len(labels := (tokens.hashes == hash_words([article])[0]).nonzero()[0]):
        return np.zeros(0, int)
    firsts = tokens.before_a_space((tokens.labels[:-1] == labels[0]).nonzero()[0])
    is_vowel = tokens.letters.table("aeiou".__contains__)[tokens.letters.ids[tokens.starts[firsts + 1]]]
    doubted: Ints = firsts[is_vowel == (article == "a")]
    return doubted


class Articles(Rule):
    key, is_slow = "articles", True

    def learn(self, block: Block) -> dict[str, int]:
        return {
            f"{article}\t{tokens.column.field.key}": count
            for tokens in spelt_columns(block, self.context)
            for article in _RIGHT
            if (count := len(_against_the_next_letter(tokens, article)))
        }

    def find(self, block: Block) -> Iterator[Finding]:
        for page in pages(block, self.context):
            if page.speller.language.tag == "en" and page.lexicon.main:
                for article in _RIGHT:
                    yield from self._find_on(page, article)

    def _find_on(self, page: Page, article: str) -> Iterator[Finding]:
        tokens, lexicon, key = page.tokens, page.lexicon, page.column.field.key
        if not len(firsts := _against_the_next_letter(tokens, article)):
            return
        following = tokens.hashes[tokens.labels[firsts + 1]]
        is_plain = lexicon.entries(following) & (SMALL | VETTED) == SMALL | VETTED
        # Before a particle, "a" is the name of a letter or of a part.
        is_particle = lexicon.attestation(following) >= PARTICLE_ZIPF
        is_plain &= ~is_particle | (article == "an")
        are_grammatical = is_particle[is_plain].tolist()
        # A dictionary that seldom has the other article may not make the difference.
        right, wrong = lexicon.uses[hash_words([_RIGHT[article]])][0], self.habits[f"{article}\t{key}"]
        rarity = min(math.log((right + 0.1) / (wrong + 1)), _AMPLE)
        for is_grammatical, place in zip(are_grammatical, page.places(firsts[is_plain]), strict=True):
            word = next(page.places(np.array([place.first + 1]))).text
            is_cased = place.text.islower() or (place.text.istitle() and place.opens_a_sentence)
            if is_cased and place.is_whole and _WRONG_BEFORE[article].match(word):
                evidence = Evidence("article", grammatical=is_grammatical, rarity=rarity, **place.evidence())
                if self.is_wanted(evidence):
                    yield _finding(place, word, evidence)


def _finding(place: Place, word: str, evidence: Evidence) -> Finding:
    article = place.text.lower()
    # "an" may also be a slip for "and", and before "the" it is none for "a".
    texts = [] if evidence.features["grammatical"] else [place.text[0] + _RIGHT[article][1:]]
    if article == "an":
        texts.append(f"{place.text}d")
    reason = f"{quoted(place.text)} before {quoted(word)} looks like a slip for {quoted(texts[0])}."
    return finding_of(place, evidence, f"{article} for {_RIGHT[article]}", reason, texts)
