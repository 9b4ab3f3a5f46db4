"""One word seems to have two entries: they share a meaning, and their headwords differ only a little.

    <entry id="a"><lexical-unit><form lang="qaa"><text>tombuluy</text></form></lexical-unit>
      <sense><gloss lang="en"><text>guest</text></gloss></sense></entry>
    <entry id="b"><lexical-unit><form lang="qaa"><text>tombuluy'</text></form></lexical-unit>
      <sense><gloss lang="en"><text>guest</text></gloss></sense></entry>

The headwords may differ in accents, apostrophes, spaces and doubled letters, and in one letter more.
The report shows the two entries side by side.

Not reported are entries that refer to each other, short words that are alike by chance, and words that
differ in an ending or in their grammar. A published TEI dictionary often gives each spelling an entry
on purpose, so there it takes more evidence than in a FLEx export, which has variants for that.

Fix: none. Merge the two, and keep one spelling as a variant if it is in use.
"""

import math

from rapidfuzz.distance import Postfix, Prefix

from lexlint.checks import Check
from lexlint.findings import Finding
from lexlint.links.namesakes import Pair, skeleton
from lexlint.links.pair_rule import PairRule, shared_meaning
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of


def _difference(pair: Pair) -> str:
    return "marks" if skeleton(pair.later.word) == skeleton(pair.earlier.word) else "letter"


class TwoSpellings(PairRule):
    def is_concerned(self, pair: Pair) -> bool:
        return pair.later.word != pair.earlier.word

    def weigh(self, pair: Pair, features: dict[str, float]) -> Evidence:
        words = pair.later.word, pair.earlier.word
        bare = [skeleton(word) for word in words]
        length = min(map(len, bare))
        before, after = Prefix.similarity(bare[0], bare[1]), Postfix.similarity(bare[0], bare[1])
        return Evidence(
            f"spellings/{_difference(pair)}",
            **features,
            has_variants=self.context.dictionary.dialect.links.has_variants,
            other_part=bool(pair.later.contradictions(pair.earlier, "part-of-speech")),
            length=math.log(min(max(length, 1), 9) / 6),
            is_short=bare[0] != bare[1] and length < 6,
            # An affix, and not a slip, is the likeliest difference at the edge of a word.
            is_at_edge=bare[0] != bare[1] and (before < 1 or before >= length - 1 or after >= length),
            # A name beside a common word, or a bound form beside a free one.
            is_other_kind=len({(word[:1].isupper(), word[:1] in "-=", word[-1:] in "-=") for word in words})
            > 1,
        )

    def word(self, pair: Pair, evidence: Evidence) -> Finding:
        entry = pair.later.entry
        reason = (
            f"{quoted(pair.later.word)} and the earlier entry {quoted(pair.earlier.word)} both mean "
            f"{quoted(shared_meaning(pair))}. If they are one word, merge them."
        )
        pattern = f"{_difference(pair)} in {name_of(pair.later.token)}"
        return Finding(entry, *entry.tag_span(0), evidence, pattern, reason)


CHECK = Check("two-spellings", "text", __doc__, (TwoSpellings,))
