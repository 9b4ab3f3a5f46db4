"""A common word that follows a number with no space, as in "20inches"."""

import math
import re
from collections.abc import Iterator

from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.places import Page, Place, pages
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_NUMBER = re.compile(r"(?<![^\s(])(?:\d\d+|[2-9])$")
_ENDS = re.compile(r"$|[\s,;:.!?)]")
# Shorter ones are units and endings, such as "km" and "th".
_SHORTEST = 4
_COMMON_ZIPF = 3.5


class AfterNumbers(CountsWords):
    def find(self, block: Block) -> Iterator[Finding]:
        for page in pages(block, self.context):
            if page.speller.lexicon.rarest and not page.speller.language.joins_compounds:
                yield from self._find_on(page)

    def _find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon = page.tokens, page.speller.lexicon
        if not (is_digit := tokens.letters.table(str.isdigit)).any():
            return
        found = is_digit[tokens.letters.ids[tokens.starts - 1]].nonzero()[0]
        labels = tokens.labels[found]
        hashes = tokens.hashes[labels]
        is_word = (tokens.lengths[labels] >= _SHORTEST) & lexicon.is_listed(hashes)
        is_word &= lexicon.attestation(hashes) >= _COMMON_ZIPF
        uses = lexicon.uses[hashes[is_word]].tolist()
        for count, (token, row, start, end) in zip(uses, tokens.places(found[is_word]), strict=True):
            word = Place(page, token, token, row, start, end)
            number = _NUMBER.search(word.value, max(start - 12, 0), start)
            if number and word.text.islower() and _ENDS.match(word.value, end):
                evidence = Evidence("after-number", usage=min(math.log(max(count, 1)), 3), **word.evidence())
                if evidence.score >= self.context.floor:
                    place = Place(page, token, token, row, number.start(), end)
                    reason = f"There is no space after the number in {quoted(place.text)}."
                    texts = [f"{number[0]} {word.text}"]
                    yield finding_of(place, evidence, "no space after a number", reason, texts, False)
