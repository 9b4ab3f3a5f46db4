"""A gloss of one word that is in another of the dictionary's languages: it was left untranslated."""

from collections.abc import Iterator

import numpy as np

from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.suspects import suspects
from lexlint.checks.spelling.word_list import SMALL, VETTED
from lexlint.checks.spelling.word_places import Page, ReadsPages
from lexlint.findings import Finding
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_SHORTEST = 3
# The word's Zipf value in the other language, and by how much that must exceed its value in this one.
_COMMON, _LEAD = 3.0, 0.8


class ForeignGlosses(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon, language = page.tokens, page.lexicon, page.speller.language
        # Only a spelling checker's list can say that a language has not borrowed a word.
        if not (lexicon.is_vetted and page.has_glosses and page.speller.others):
            return
        labels = np.flatnonzero(~lexicon.is_listed(tokens.hashes) & (tokens.lengths >= _SHORTEST))
        hashes = tokens.hashes[labels]
        least = np.maximum(lexicon.attestation(hashes) + _LEAD, _COMMON)
        for other in page.speller.others:
            is_foreign = other.lexicon.entries(hashes) & (SMALL | VETTED) == SMALL | VETTED
            is_foreign &= other.lexicon.attestation(hashes) >= least
            for place in page.places(np.isin(tokens.labels, labels[is_foreign]).nonzero()[0]):
                word = place.text
                if word != place.value or not word.islower() or page.speller.accepts(word):
                    continue
                own = suspects(page.block, self.context)
                if any(each.evidence.is_listed and each.place == place for each in own):
                    continue
                asked = f"glosses in {language.name} are words of {other.language.name}"
                reason = f"{quoted(word)} is {other.language.name}, and this field is in {language.name}."
                evidence = Evidence("foreign-gloss").or_ask(asked)
                pattern = f"a gloss in {other.language.tag} ({language.tag})"
                yield place.offer_as_right(finding_of(place, evidence, pattern, reason, []))
