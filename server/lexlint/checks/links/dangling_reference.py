"""A reference is empty, or points at an id or a headword that the dictionary does not have.

    <xr><ref target="#piga hodi">piga hodi</ref></xr>

A reference to an id is reported however many others are lost too. There are two exceptions, and a
note says how many references they leave unjudged:

- The files are only a part of the dictionary, and many references lead out of it. The signs of a part
  are a header that says so, a wordnet file with the synsets of one subject, or headwords of one letter.
- This kind of reference holds plain words that are not headwords.

A kind of reference that mostly names headwords, as the text of `<xr><ref>` may, is looked up among the
headwords and other forms. If many of those find nothing, a note says so in place of the findings.
A semicolon parts the words of a list, and a sense may be named after a word (`ne1B`). Where such references
nearly always have the number of a homograph, or the headword's case and punctuation, the others are reported.

An absent id that ten or more references name has a row of its own, and from 50 it is a question. So is
a type of reference of which none resolves, though others do: it may point into another work.

Fix: point at the nearest real id or headword, if one is near. Ids that differ only in their numbers are
not offered where there are several, nor is a headword that differs from a short word in a letter.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from rapidfuzz.distance import OSA

from lexlint.arrays import Bools, hash_texts
from lexlint.checks.links.homograph_numbers import NoNumber, WrongNumber
from lexlint.checks.links.inexact_references import Inexact
from lexlint.checks.links.near_targets import NearWords, pointing_at
from lexlint.checks.links.partial_files import count_signs, sign_of_part
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.folding import looked_up, skeleton
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.facts.queries import columns_for, is_at
from lexlint.findings import Finding
from lexlint.formats.tags_in_words import in_words
from lexlint.kinds.counts import Counts, Tally, rarity
from lexlint.kinds.link import Case, LinkRule
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted

_MANY, _LONG_WORD = 10, 7
_LIKE_AN_ID = re.compile(rb"[0-9_][^\0]*")


def _is_plain_words(column: Column) -> Bools:
    """An id mostly has a digit or an underscore."""
    rows = column.rows_at([found.start() for found in _LIKE_AN_ID.finditer(column.data)])
    return ~np.isin(np.arange(len(column)), rows)


class Dangling(LinkRule):
    key, custom = "resolves", "lead to something that the dictionary has"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._headwords = [column.data for block in blocks for column in columns_for(block, "headword")]

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        """Also those that name an absent id which may have got a row of its own, or lost it."""
        index = self.context.index
        names = index.references.changed["key"]
        is_near = abs(index.references.counts(names) - _MANY) <= len(names)
        return super().follow(old, new) | index.references.owners(names[is_near & ~index.resolves(names)])

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        is_found = self.network.resolved(block).counts > 0
        is_found[~is_found] = self.context.index.unread_ids.has(links.targets[~is_found])
        return is_found & ~links.is_empty, ~is_found & ~links.is_empty

    def learn(self, block: Block) -> Counts:
        counts, links = Counts(super().learn(block)), links_of(block)
        if self.kinds():
            count_signs(block, counts)
        if len(links) and not self.markup.references and (is_lost := self.test(block, links)[1]).any():
            counts.add(("word",), links.by_kind(is_lost & self.network.name_a_form(block)))
            counts.add(("plain",), links.by_kind(is_lost & links.gathered(_is_plain_words, bool)))
        return counts

    def _is_by_word(self, kind: LinkKind) -> bool:
        """Whether more of its links name a headword than an id, and more than chance would give."""
        ids, words = super().tally(kind), self.norm("word")[kind.key]
        return kind.is_text or (words > ids.kept and words * 4 > ids.broken)

    def tally(self, kind: LinkKind) -> Tally:
        kept, broken = super().tally(kind)
        words = self.norm("word")[kind.key] if self._is_by_word(kind) else 0
        return Tally(kept + words, broken - words)

    @cached_property
    def _part(self) -> str:
        return sign_of_part(self.context, self.norm)

    def _of_all_ids(self, outcome: str) -> int:
        return sum(count for key, count in self.norm(outcome).items() if "@" in key)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        if self._is_by_word(kind):
            return Evidence(
                "blind", rarity=tally.rarity(), is_part=bool(self._part), is_pointer=not kind.is_text
            )
        if self._part and not is_at(kind.field, self.markup.meaning):
            kept, lost = self._of_all_ids("kept"), max(self._of_all_ids("broken"), 1)
            return Evidence("dangling/part", rarity=rarity(kept, lost, math.inf), count=math.log(lost))
        are_plain = self.norm("plain")[kind.key] * 2 > tally.broken
        if are_plain and not self.dialect.reference_prefix:
            return Evidence("dangling/plain", habit=tally.habit)
        if kind.type and not self.markup.references and not tally.kept and self._leads_elsewhere(tally):
            return Evidence("dangling/elsewhere").or_ask(f"{kind.links} lead to no id of this dictionary")
        return Evidence("dangling/id")

    def _leads_elsewhere(self, tally: Tally) -> bool:
        return tally.broken >= _MANY and self._of_all_ids("kept") + self.norm("word").total() > tally.broken

    def word(self, case: Case) -> Iterator[Finding]:
        name, is_by_word = self.target(case), self._is_by_word(case.kind)
        similar = self._similar_words if is_by_word else self.context.index.similar_ids
        if is_by_word and self.network.name_a_form(case.block)[case.number]:
            return
        lost = f"No entry has the {'headword' if is_by_word else 'id'} {quoted(name)}."
        found = self.finding(case, f"{lost} {case.tally} {case.kind.links} resolve.", case.kind.field.key)
        if found.evidence.signal != "dangling/elsewhere":  # Another work's ids are like ours only by chance.
            found.propose = partial(pointing_at, found.entry, found.start, found.end, name, similar)
        # A list of synonyms may well name words that have no entry.
        found.rests_on_counts, found.of_many = case.kind.is_text, f"{case.kind.links} lead to no entry"
        if self.context.index.references.counts(links_of(case.block).targets[[case.number]])[0] >= _MANY:
            found.variant, found.pattern = found.pattern, f"absent {name}"
            found.evidence = found.evidence.or_ask(f"references name {quoted(name)}, which no entry has")
            found.rests_on_counts = True
        yield found

    @cached_property
    def _near_words(self) -> NearWords:
        return NearWords(b"".join(self._headwords).decode())

    def _similar_words(self, name: str) -> list[str]:
        """Of the headwords that the dictionary had when it was opened, and still has."""
        # A short word is one letter from several others, and may well be right.
        allowed = len(name) // _LONG_WORD
        near = [
            each
            for each in self._near_words.of(name)
            if OSA.distance(skeleton(name), skeleton(each)) <= min(allowed, 1)
        ]
        counts = self.network.forms.counts(hash_texts(list(map(looked_up, near))))
        return [each for each, count in zip(near, counts.tolist(), strict=True) if count]

    def notes(self) -> Iterator[str]:
        left = Counter[str]()
        for kind in self.kinds():
            tally = self.tally(kind)
            if not self.is_held(kind) and (not kind.is_text or tally.kept > tally.broken):
                why = f"too many {kind.links} hold words that are no id and no headword"
                if self._part and not self._is_by_word(kind):
                    why = f"this seems to be a part of a dictionary ({self._part}). Name all its files"
                left[in_words(self.dialect, why)] += tally.broken
        for why, count in sorted((+left).items()):
            were = counted(count, "unresolved reference was", "unresolved references were")
            yield f"{were} not judged: {why}."


class Empty(LinkRule):
    key = "filled-reference"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        return ~links.is_empty, links.is_empty

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("dangling/empty")

    def word(self, case: Case) -> Iterator[Finding]:
        reason = f"This reference is empty. {case.tally} {case.kind.links} name a target."
        yield self.finding(case, f"{reason} Fill it in, or remove it.", f"empty {case.kind.field.key}")


CHECK = Check("dangling-reference", "reference", __doc__, (Dangling, Empty, WrongNumber, NoNumber, Inexact))
