"""A value that should be unique, such as a key, stands in an earlier entry or synset too.

    <Synset id="y1" ili="i7" partOfSpeech="n"/>
    <Synset id="y2" ili="i7" partOfSpeech="n"/>

In a wordnet of any size, no two synsets may share a definition or a number of the Interlingual Index
(ILI), and no word may be in one synset twice. Elsewhere it is learned which attributes of entries and
senses never repeat. A value that many entries have is taken to mean something like "none yet".

Fix: none, since either may be the wrong one.
"""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import hash_texts, mix
from lexlint.checks.links.link_rule import Tally
from lexlint.checks.links.links import is_at
from lexlint.checks.links.unique_rule import Keys, Repeat, UniqueRule
from lexlint.checks.links.words import headwords
from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.ids import among, hashes_of
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import THRESHOLD, Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of


class UniqueValue(UniqueRule):
    key = "unique-value"

    def _is_declared(self, field: Field) -> bool:
        return is_at(field, *self.context.dictionary.dialect.links.unique)

    def _may_be_unique(self, field: Field) -> bool:
        dialect, model = self.context.dictionary.dialect, self.context.model
        profile = model.fields.get(field.key)
        if profile is None or profile.values or model.is_too_small:
            return False
        if field.role is Role.VALUE and not field.purpose:
            is_varied = sum(profile.common_values.values()) < 2 * len(profile.common_values)
            return is_varied and name_of(field.path[-1]) in dialect.records | dialect.senses
        return field.role is Role.TEXT and field.purpose == "definition"

    def keys(self, block: Block) -> Iterator[Keys]:
        marks = hash_texts(["", *block.dialect.links.shared])
        for column in block.columns:
            if self._is_declared(column.field) or self._may_be_unique(column.field):
                hashes = column.hashes if column.field.role is Role.TEXT else hashes_of(block, column)
                rows = (~among(hashes, marks)).nonzero()[0]
                yield Keys(
                    mix(hashes[rows] + hash_texts([column.field.key])), column.nodes[rows], column, rows
                )

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for keys in self.keys_of(block):
            single = int((self.table.repeats.counts(keys.hashes) < 2).sum())
            counts[f"kept\t{keys.field.key}"] += single
            counts[f"broken\t{keys.field.key}"] += len(keys.hashes) - single
        return +counts

    def _tally(self, key: str) -> Tally:
        return Tally(self.habits[f"kept\t{key}"], self.habits[f"broken\t{key}"])

    def _weigh(self, field: Field, count: int = 2) -> Evidence:
        kind = "text" if field.role is Role.TEXT else "key"
        if self._is_declared(field):
            return Evidence(f"demanded/unique-{kind}", count=math.log(count / 2))
        return Evidence(f"unique/{kind}", count=math.log(count / 2), rarity=self._tally(field.key).rarity)

    def is_judged(self, field: Field) -> bool:
        return self._weigh(field).score >= self.context.floor

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        column, row = repeat.value
        value, field = column.value(row), column.field
        evidence = self._weigh(field, repeat.sharers)
        if value.strip() and evidence.score >= self.context.floor:
            others = (
                "An earlier entry has"
                if repeat.sharers == 2
                else f"{repeat.sharers - 1:,} other entries have"
            )
            reason = (
                f"{others} {quoted(value)} too. {self._tally(field.key)} values of {field} stand only once."
            )
            spot = Spot(0, len(value), reason)
            yield self.paired(finding_at(repeat.block, column, row, spot, evidence, field.key), repeat)

    def guidelines(self) -> Iterator[Guideline]:
        for key, field in sorted(self.fields.items()):
            if self._weigh(field).score >= THRESHOLD:
                yield Guideline(
                    f"{self.key}:{key.replace(' ', '')}",
                    f"No value of {field} stands twice.",
                    *self._tally(key),
                )


class OnceInASynset(UniqueRule):
    def keys(self, block: Block) -> Iterator[Keys]:
        for column in (each for each in block.columns if is_at(each.field, block.dialect.links.meaning)):
            words = headwords(block, exact=True).take(block.entries_at(column.nodes))
            rows = np.nonzero(column.is_filled & (words != 0))[0]
            yield Keys(mix(words, column.hashes)[rows], column.nodes[rows], column, rows)

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        column, row = repeat.value
        entry, value = repeat.block.entry_at(repeat.node), column.value(row)
        where = "this entry" if repeat.first == entry.owner else "an earlier entry"
        reason = (
            f"{quoted(entry.headword)} already has a sense in {quoted(value)}, in {where}. Keep one of them."
        )
        spot, pattern = Spot(0, len(value), reason), f"{column.field.key} in {where}"
        found = finding_at(repeat.block, column, row, spot, Evidence("demanded/unique-sense"), pattern)
        yield self.paired(found, repeat)


CHECK = Check("repeated-value", "reference", __doc__, (UniqueValue, OnceInASynset))
