"""An entry says what an earlier entry says, in this file or another of the dictionary.

    <entry><form><orth>bonong</orth></form><sense><def>frog</def></sense></entry>
    <entry><form><orth>bonong</orth></form><sense><def>frog</def></sense><note>green</note></entry>

Either the two are the same word for word, but for ids, dates and homograph numbers. Or they have the
same headword and share a meaning, and nothing tells them apart. The report shows them side by side.

Homographs are not reported: entries that share no meaning, or that differ in part of speech, grammar
or labels, or of which one refers to the other. Nor are two of which one has a part of speech and the other
only a gender.

Fix: none, since other entries may refer to either. Merge them.
"""

from collections.abc import Iterator

from lexlint.checks.links.entry_pairs import Candidate, Pair
from lexlint.checks.links.lexicons import Lexicons
from lexlint.checks.links.pair_rule import PairRule, shared_meaning
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.rule import Check
from lexlint.kinds.unique import Keys, Repeat, UniqueRule
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import start_tag


class Copy(UniqueRule):
    def keys(self, block: Block) -> Iterator[Keys]:
        has_text = block.contents.has_text[block.roots]
        keys, roots = block.contents.entry_hashes[has_text], block.roots[has_text]
        yield Keys(self.context.shared(Lexicons).within(block, keys, roots), roots)

    def weigh(self, kind: Field, tally: Tally) -> Evidence:
        return Evidence("repeat/copy")

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        token = repeat.block.token_of(repeat.node)
        reason = f"This {start_tag(token)} repeats an earlier one word for word. Keep one of them."
        yield self.finding(repeat, reason, token)


class EnteredTwice(PairRule):
    are_spelt_alike = True

    def weigh(self, candidate: Candidate) -> Evidence:
        return self.evidence("twice", candidate)

    def compare(self, pair: Pair) -> dict[str, float] | None:
        later, earlier = pair
        if later.contradictions(earlier, "part-of-speech"):
            return None
        # A noun may have only its gender, where the adjective has a part of speech.
        own, theirs = (each.all("part-of-speech", "grammar") for each in pair)
        has_both = all(later.all(each) | earlier.all(each) for each in ("part-of-speech", "grammar"))
        if own and theirs and own.isdisjoint(theirs) and has_both:
            return None
        # FLEx numbers all entries that are spelt alike, so there a number says nothing.
        numbers_count = not self.dialect.links.has_variants
        return {
            "one_part": bool(later.all("part-of-speech")) != bool(earlier.all("part-of-speech")),
            "other_form": bool(later.contradictions(earlier, "pronunciation", "form")),
            "other_reading": bool(later.contradictions(earlier, "headword")),
            "is_numbered": numbers_count and bool(later.contradictions(earlier, "number")),
        }

    def word(self, pair: Pair, evidence: Evidence) -> tuple[str, str]:
        reason = (
            f"An earlier entry has the headword {quoted(pair.later.word)} and the meaning "
            f"{quoted(shared_meaning(pair))} too. If they are one word, merge them."
        )
        return f"headword and meaning of {pair.later.token}", reason


CHECK = Check("repeated-entry", "text", __doc__, (Copy, EnteredTwice))
