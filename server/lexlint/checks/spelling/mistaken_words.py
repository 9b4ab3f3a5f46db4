"""A real word that stands for another, where the words beside it leave no doubt. languages.toml has them."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import hash_words
from lexlint.checks.spelling.word_places import Page, ReadsPages
from lexlint.findings import Finding
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_AROUND = 30


class MistakenWords(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, language = page.tokens, page.speller.language
        for each in language.traits.mistaken if page.lexicon.main else ():
            if not (is_one := np.isin(tokens.hashes, hash_words([*each.words]))).any():
                continue
            for place in page.places(is_one[tokens.labels].nonzero()[0]):
                before, word = place.value[max(place.start - _AROUND, 0) : place.start], place.text.lower()
                meant = each.words[word].capitalize() if place.text.istitle() else each.words[word]
                if "'" in meant and (apostrophe := place.own_apostrophe):  # It is only misplaced.
                    place, meant = replace(place, end=place.end + 1), meant.replace("'", apostrophe)
                if (
                    re.search(f"(?i)(?:{each.after})$", before)
                    and re.match(each.before, place.value[place.end : place.end + _AROUND])
                    and place.is_a_plain_word
                    and self.is_wanted(evidence := Evidence("mistaken", **place.evidence()))
                ):
                    reason = f"Here {quoted(place.text)} looks like a slip for {quoted(meant)}."
                    yield finding_of(place, evidence, f"{word} for {meant.lower()}", reason, [meant])
