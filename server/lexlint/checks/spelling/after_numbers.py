"""A common word that follows a number with no space, as in "20inches"."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.word_places import Page, ReadsPages
from lexlint.findings import Finding
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_NUMBER = re.compile(r"(?<![^\s(])(?:\d\d+|[2-9])$")
_ENDS = re.compile(r"$|[\s,;:.!?)]")
# Shorter ones are units and endings, such as "km" and "th".
_SHORTEST = 4
_COMMON_ZIPF = 3.5


class AfterNumbers(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon = page.tokens, page.lexicon
        if not lexicon.rarest or lexicon.language.traits.compounds:
            return
        if not (is_digit := tokens.letters.table(str.isdigit)).any():
            return
        found = is_digit[tokens.letters.ids[tokens.starts - 1]].nonzero()[0]
        labels = tokens.labels[found]
        hashes = tokens.hashes[labels]
        is_word = (tokens.lengths[labels] >= _SHORTEST) & lexicon.is_listed(hashes)
        is_word &= lexicon.attestation(hashes) >= _COMMON_ZIPF
        for count, word in zip(
            lexicon.uses[hashes[is_word]].tolist(), page.places(found[is_word]), strict=True
        ):
            number = _NUMBER.search(word.value, max(word.start - 12, 0), word.start)
            if number and word.text.islower() and _ENDS.match(word.value, word.end):
                evidence = Evidence("after-number", usage=min(math.log(max(count, 1)), 3), **word.evidence())
                if self.is_wanted(evidence):
                    place = replace(word, start=number.start())
                    reason = f"There is no space after the number in {quoted(place.text)}."
                    yield finding_of(
                        place, evidence, "no space after a number", reason, [f"{number[0]} {word.text}"]
                    )
