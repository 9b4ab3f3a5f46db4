"""A reference is empty, or points at an id or a headword that the dictionary does not have.

    <xr><ref target="#piga hodi">piga hodi</ref></xr>

A reference to an id is reported however many others are lost too. There are two exceptions, and a
note says how many references they leave unjudged:

- The files are only a part of the dictionary, and many references lead out of it. The signs of a part
  are a header that says so, a wordnet file with the synsets of one subject, or headwords of one letter.
- This kind of reference holds plain words that are not headwords.

A kind of reference that mostly names headwords, as the text of `<xr><ref>` may, is looked up among the
headwords and other forms. If many of those find nothing, a note says so in place of the findings.
Case, spaces, punctuation and homograph numbers do not count.

Fix: point at the nearest real id or headword, if one is near.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexlint.arrays import Bools, hash_texts
from lexlint.checks.links.link_rule import Case, LinkRule, Tally, count_kinds, resolved
from lexlint.checks.links.links import LinkKind, Links, cited, links_of
from lexlint.checks.links.near_words import NearWords, slips_allowed
from lexlint.checks.links.parts import learn_signs, sign_of_part
from lexlint.checks.links.words import folded_word, spelt
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.folding import folded
from lexlint.facts.ids import columns_for
from lexlint.findings import Finding, Fix
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import replacement
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted

_LIKE_AN_ID = re.compile(rb"[0-9_][^\0]*")


class Dangling(LinkRule):
    key, custom = "resolves", "lead to something that the dictionary has"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._words, self._citing = (self.context.index.table(rows, blocks) for rows in (spelt, cited))
        self._headwords = [column.data for block in blocks for column in columns_for(block, "headword")]

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        is_needed = any(key.startswith("word\t") for key in self.habits)
        return self._citing.owners(self._words.changed["key"]) if is_needed else set()

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        is_found = resolved(block, self.context.index).counts > 0
        is_found[~is_found] = self.context.index.unread_ids.has(links.targets[~is_found])
        return is_found & ~links.is_empty, ~is_found & ~links.is_empty

    def _is_headword(self, block: Block) -> Bools:
        return block.remember(spelt, lambda: self._words.counts(links_of(block).words(block)) > 0)

    def learn(self, block: Block) -> Counter[str]:
        if not self.kinds:
            return Counter()
        counts, links = super().learn(block) + learn_signs(block), links_of(block)
        if not block.dialect.links.references and (is_lost := self._tested(block)[1]).any():
            is_word = is_lost & self._is_headword(block)
            is_plain = ~links.holding(_LIKE_AN_ID)
            counts += count_kinds(links, is_word, "word") + count_kinds(links, is_lost & is_plain, "plain")
        return counts

    def _is_by_word(self, kind: LinkKind) -> bool:
        """Whether more of its links name a headword than an id, and more than chance would give."""
        ids, words = super().tally(kind), self.habits[f"word\t{kind.key}"]
        return kind.is_text or (words > ids.kept and words * 4 > ids.broken)

    def tally(self, kind: LinkKind) -> Tally:
        kept, broken = super().tally(kind)
        words = self.habits[f"word\t{kind.key}"] * self._is_by_word(kind)
        return Tally(kept + words, broken - words)

    @cached_property
    def _part(self) -> str:
        return sign_of_part(self.context, self.habits)

    @cached_property
    def _overall(self) -> Tally:
        kept, broken = (
            sum(count for key, count in self.habits.items() if key.startswith(label) and "@" in key)
            for label in ("kept\t", "broken\t")
        )
        return Tally(kept, broken)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        dialect = self.context.dictionary.dialect
        if self._is_by_word(kind):
            return Evidence(
                "blind", rarity=tally.rarity, is_part=bool(self._part), is_pointer=not kind.is_text
            )
        if self._part and not kind.is_at(dialect.links.meaning):
            kept, lost = self._overall.kept + 1, max(self._overall.broken, 1)
            return Evidence("dangling/part", rarity=math.log(kept / lost), count=math.log(lost))
        plain = self.habits[f"plain\t{kind.key}"]
        if not dialect.reference_prefix and plain * 2 > tally.broken:
            return Evidence("dangling/plain", habit=tally.habit)
        return Evidence("dangling/id")

    def word(self, case: Case) -> Iterator[Finding]:
        name, is_by_word = case.target, self._is_by_word(case.kind)
        similar = self._similar_words if is_by_word else self.context.index.similar_ids
        if is_by_word and self._is_headword(case.block)[case.number]:
            return
        lost = f"No entry has the {'headword' if is_by_word else 'id'} {quoted(name)}."
        found = self.finding(case, f"{lost} {case.tally} {case.kind.links} resolve.", case.kind.field.key)
        found.propose = partial(_fixes, found.entry, found.start, found.end, name, similar)
        yield found

    @cached_property
    def _near_words(self) -> NearWords:
        return NearWords(b"".join(self._headwords).decode())

    def _similar_words(self, name: str) -> list[str]:
        """Of the headwords that the dictionary had when it was opened, and still has."""
        near = self._near_words.of(name)
        counts = self._words.counts(hash_texts(list(map(folded_word, near))))
        return [each for each, count in zip(near, counts.tolist(), strict=True) if count]

    def notes(self) -> Iterator[str]:
        left = Counter[str]()
        for kind in self.kinds.values():
            tally = self.tally(kind)
            if not self.is_held(kind) and (not kind.is_text or tally.kept > tally.broken):
                why = f"too many {kind.links} hold words that are no id and no headword"
                if self._part and not self._is_by_word(kind):
                    why = f"this seems to be a part of a dictionary ({self._part}). Name all its files"
                left[why] += tally.broken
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


def _fixes(
    entry: Entry, start: int, end: int, name: str, similar: Callable[[str], list[str]]
) -> Iterator[Fix]:
    if entry.text(start, end) != name:
        return
    ids = similar(name)
    same = [each for each in ids if folded(each) == folded(name)]
    near = process.extract(name, ids, scorer=OSA.distance, score_cutoff=slips_allowed(name), limit=3)
    for meant in dict.fromkeys([*same, *(each for each, _, _ in near)]):
        yield from replacement(start, end, meant, '"', f"Point at {quoted(meant)}", is_sure=same == [meant])


CHECK = Check("dangling-reference", "reference", __doc__, (Dangling, Empty))
