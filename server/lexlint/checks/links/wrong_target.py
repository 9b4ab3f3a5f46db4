"""A reference leads to something that exists, but is not what it should lead to.

    <LexicalEntry id="w900"><Lemma writtenForm="wade" partOfSpeech="v"/>
      <Sense id="s900" synset="y1"/></LexicalEntry>

- The two ends differ in their part of speech, where relations of this type join like with like. In a
  wordnet that holds for an entry and its synsets, and for hypernyms. Elsewhere it is learned.
- The text of a cross-reference is not a form of the entry that it points at, where nearly all others are.
- In a wordnet, the target is the wrong kind of element, or the format has no such type of relation
  between the two.

Fix: for the text of a cross-reference, the headword of its target.
"""

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA

from lexlint.arrays import Bools, Ints, distinct
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Role
from lexlint.facts.folding import looked_up
from lexlint.facts.ids import name_for, parts_at
from lexlint.facts.links import NO_WORD, LinkKind, Links, links_of, word_hashes
from lexlint.facts.queries import columns_for, is_at
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class LikeParts(LinkRule):
    key, custom = "like-parts-of-speech", "join things of one part of speech"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        theirs, own = self.network.resolved(block).parts, parts_at(block, links.nodes)
        is_known = (own != 0) & (theirs != 0)
        return is_known & (own == theirs), is_known & (own != theirs)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        if kind.type in self.markup.alike or is_at(kind.field, self.markup.meaning):
            return Evidence("demanded/part-of-speech")
        signal = "unlike-peers" if kind.type.lower() in self.markup.peers else "part-of-speech"
        return Evidence(signal, rarity=tally.rarity())

    def word(self, case: Case) -> Iterator[Finding]:
        own = name_for(parts_at(case.block, links_of(case.block).nodes[[case.number]])[0])
        other = name_for(self.network.resolved(case.block).parts[case.number])
        reason = (
            f"The part of speech is {quoted(own)} here, but {quoted(other)} in {quoted(self.target(case))}. "
            f"{case.tally} {case.kind.links} join like with like."
        )
        yield self.finding(case, reason, f"part of speech of {case.kind.key}")


class AllowedTarget(LinkRule):
    def _allowed(self, kind: LinkKind) -> tuple[set[str], set[str]]:
        """The elements that the reference may point at, and those that its type allows."""
        declared = [each for each in self.markup.references if is_at(kind.field, each.path)]
        typed = (each for each in declared if each.allows(kind.type))
        return {name for each in declared for name in each.to}, {name for each in typed for name in each.to}

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        elements, is_broken = self.network.resolved(block).elements, np.zeros(len(links), bool)
        width = int(elements.max()) + 1
        ends = links.kind.astype(np.int64) * width + elements
        for end in distinct(ends).tolist() if self.markup.references else ():
            (any_type, this_type), element = self._allowed(links.kinds[end // width]), name_for(end % width)
            if any_type and not (element in this_type or (this_type and not element)):
                is_broken |= ends == end
        return ~is_broken, is_broken

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("demanded/target")

    def word(self, case: Case) -> Iterator[Finding]:
        element = name_for(self.network.resolved(case.block).elements[case.number])
        any_type = self._allowed(case.kind)[0]
        if element and element not in any_type:
            needed = f"{case.kind.field} must name a <{min(sorted(any_type), key=len)}>"
            reason = f"{quoted(self.target(case))} is the id of a <{element}>, but {needed}."
            yield self.finding(case, reason, f"{element} as {case.kind.field.key}")
        else:
            to = f" to a <{element}>" if element else ""
            reason = (
                f"The format has no relation of the type {quoted(case.kind.type)} as {case.kind.field}{to}."
            )
            yield self.finding(case, reason, f"type of {case.kind.key}")


@once_per_block
def _texts(block: Block) -> list[tuple[Column, Ints, Ints]]:
    """The rows of cross-references' texts, each with the number of the one link at its node."""
    links, found = links_of(block), []
    for column in (each for each in columns_for(block, "link") if each.field.role is Role.TEXT):
        link_at, numbers = np.zeros(len(block.token), np.int64), (~links.is_text).nonzero()[0]
        link_at[links.nodes[numbers]] = numbers
        has_one = np.bincount(links.nodes[numbers], minlength=len(link_at))[column.nodes] == 1
        rows = (has_one & (word_hashes(block, column) != NO_WORD)).nonzero()[0]
        found.append((column, rows, link_at[column.nodes[rows]]))
    return found


class LinkText(LinkRule):
    key, custom, needs_norm = "link-text", "show a form of the entry that they point at", True

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        target, (is_shown, is_same) = self.network.resolved(block), np.zeros((2, len(links)), bool)
        for column, rows, numbers in _texts(block):
            found, spellers = self.network.forms.join(word_hashes(block, column)[rows])
            is_shown[numbers] = True
            is_same[numbers[found[spellers["owner"] == target.owners[numbers[found]]]]] = True
        return is_same, is_shown & ~is_same & (target.counts == 1) & (target.owners != links.owners)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        return Evidence("link-text", rarity=tally.rarity(), is_near=1) if tally.kept else None

    def word(self, case: Case) -> Iterator[Finding]:
        texts = _texts(case.block)
        column, row = next((each, int(row)) for each, rows, of in texts for row in rows[of == case.number])
        index, text = self.context.index, column.value(row)
        owner = int(self.network.resolved(case.block).owners[case.number])
        headword = index.entry(owner).headword
        shown, meant = looked_up(text), looked_up(headword)
        # A phrase or an inflected form is often linked to its headword.
        is_inside = meant in shown or shown in meant
        evidence = case.evidence.plus(
            is_near=not is_inside and OSA.distance(shown, meant) <= 1, is_inside=is_inside
        )
        reason = (
            f"This says {quoted(text.strip())}, but points at the entry {quoted(headword)}. "
            f"{case.tally} {case.kind.links} show a form of their target. Correct the text or the target."
        )
        spot = Spot(0, len(text), reason, headword, f"Change to {quoted(headword)}")
        found = finding_at(case.block, column, row, spot, evidence, f"text of {case.kind.key}")
        found.twin = index.twin(owner, found.entry)
        yield found


CHECK = Check("wrong-target", "reference", __doc__, (LikeParts, AllowedTarget, LinkText))
