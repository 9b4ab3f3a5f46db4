"""A relation has no partner that points back, though relations of its type do.

    <Synset id="y1"><SynsetRelation relType="antonym" target="y2"/></Synset>
    <Synset id="y2"/>

In a wordnet the format says which types go in pairs, such as hypernym and hyponym. Elsewhere the pairs
are learned. A wordnet that hardly ever writes the reverse of a type is taken to leave it to software:
a note then says how many relations were not judged.

Fix: none. Add the reverse relation to the other entry, or remove this one.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, hash_texts
from lexlint.checks.links.answers import (
    ANSWERS,
    answerable,
    answering,
    answers,
    learn_answers,
    pairs,
    usual_answers,
)
from lexlint.checks.links.link_rule import Case, LinkRule, Tally
from lexlint.checks.links.links import LinkKind, Links, cited, links_of
from lexlint.checks.links.words import spelt
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted


class Answering(LinkRule):
    """Learns by which type each kind of link is answered."""

    key = ANSWERS

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self.pairs, self.words = (self.context.index.table(rows, blocks) for rows in (pairs, spelt))

    def learn(self, block: Block) -> Counter[str]:
        if not len(links := links_of(block)):
            return Counter()
        return learn_answers(block, links, answerable(block, self.context.index, self.words), self.pairs)


class OneWay(Answering):
    name, custom = "answered", "are answered by one that points back"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._citing = self.context.index.table(cited, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        affected = self._citing.owners(self.words.changed["key"])
        return affected | answering([*old, *new], self.pairs) if len(self.pairs.changed["key"]) else affected

    @cached_property
    def _declared(self) -> dict[str, str]:
        inverses = self.context.dictionary.dialect.links.inverses
        return dict(inverses) | {second: first for first, second in inverses}

    @cached_property
    def _learned(self) -> dict[str, int]:
        return usual_answers(self.habits)

    def _answer(self, kind: LinkKind) -> int:
        if kind.type in self._declared:
            return int(hash_texts([self._declared[kind.type]])[0])
        return self._learned.get(kind.key, 0)

    def tally(self, kind: LinkKind) -> Tally:
        kept = self.habits[f"{kind.key}\t{self._answer(kind)}"]
        return Tally(kept, self.habits[f"all\t{kind.key}"] - kept)

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        wanted = np.array(list(map(self._answer, links.kinds)), np.uint64).take(links.kind)
        (numbers, types), is_answered = answers(block, self.pairs), np.zeros(len(links), bool)
        is_answered[numbers[types == wanted[numbers]]] = True
        return is_answered, answerable(block, self.context.index, self.words) & ~is_answered

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        if kind.type in self._declared:
            return Evidence("absent/reverse", habit=tally.habit)
        count = math.log(max(tally.broken, 1))
        return (
            Evidence("one-way", rarity=tally.rarity, count=count, are_peers=self.joins_peers(kind))
            if tally.kept
            else None
        )

    def word(self, case: Case) -> Iterator[Finding]:
        inverse = quoted(self._declared[case.kind.type]) if case.kind.type in self._declared else "matching"
        reason = (
            f"{quoted(case.target)} has no {inverse} relation that points back here. "
            f"{case.tally} {case.kind.links} have one. Add it there, or remove this one."
        )
        yield self.finding(case, reason)

    def notes(self) -> Iterator[str]:
        left = [
            kind for kind in self.kinds.values() if kind.type in self._declared and not self.is_held(kind)
        ]
        if count := sum(self.tally(kind).broken for kind in left):
            types = ", ".join(sorted({kind.type for kind in left}))
            were = counted(count, "relation was", "relations were")
            yield f"{were} not judged for lack of a reverse, which is hardly ever written for {types}."


CHECK = Check("one-way-relation", "reference", __doc__, (OneWay,))
