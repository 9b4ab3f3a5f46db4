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
from collections.abc import Iterator
from itertools import product, starmap

from rapidfuzz.distance import OSA, Postfix, Prefix

from lexlint.checks.links.entry_pairs import Candidate, Pair
from lexlint.checks.links.pair_rule import PairRule, shared_meaning
from lexlint.facts.block import Block
from lexlint.facts.folding import skeleton
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of


def _differ_at_an_edge(one: str, other: str) -> bool:
    """An affix, and not a slip, is the likeliest difference there."""
    length = min(len(one), len(other))
    before, after = Prefix.similarity(one, other), Postfix.similarity(one, other)
    return OSA.distance(one, other) == 1 and (before < 1 or before >= length - 1 or after >= length)


class TwoSpellings(PairRule):
    are_spelt_alike = False

    def find(self, block: Block) -> Iterator[Finding]:
        # Searching is slow where many words are alike, so it is first asked whether any pair could be listed.
        surest = (
            self.weigh(Candidate(0, 0, ("abcdefghi", other), 2)) for other in ("abcd efghi", "abcdxfghi")
        )
        if any(each and self.is_wanted(each) for each in surest):
            yield from super().find(block)

    def weigh(self, candidate: Candidate) -> Evidence | None:
        one, other = map(skeleton, candidate.words)
        if OSA.distance(one, other) > 1:
            return None
        length = min(len(one), len(other))
        kinds = {(word[:1].isupper(), word[:1] in "-=", word[-1:] in "-=") for word in candidate.words}
        return self.evidence(
            "spellings/marks" if one == other else "spellings/letter",
            candidate,
            length=math.log(min(max(length, 1), 9) / 6),
            is_short=one != other and length < 6,
            is_at_edge=_differ_at_an_edge(one, other),
            # A name beside a common word, or a bound form beside a free one.
            is_other_kind=len(kinds) > 1,
        )

    def compare(self, pair: Pair) -> dict[str, float]:
        features = {"other_part": float(bool(pair.later.contradictions(pair.earlier, "part-of-speech")))}
        # A citation form may have an ending after the place where two stems differ.
        stems = product(*(map(skeleton, each.all("headword") - {each.word}) for each in pair))
        return features | ({"is_at_edge": 1.0} if any(starmap(_differ_at_an_edge, stems)) else {})

    def word(self, pair: Pair, evidence: Evidence) -> tuple[str, str]:
        reason = (
            f"{quoted(pair.later.word)} and the earlier entry {quoted(pair.earlier.word)} both mean "
            f"{quoted(shared_meaning(pair))}. If they are one word, merge them."
        )
        return f"{evidence.signal.partition('/')[2]} in {name_of(pair.later.token)}", reason


CHECK = Check("two-spellings", "text", __doc__, (TwoSpellings,))
