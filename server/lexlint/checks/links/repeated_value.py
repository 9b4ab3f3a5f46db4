"""A value that should be unique, such as a key, stands in an earlier entry or synset too.

    <Synset id="y1" ili="i7" partOfSpeech="n"/>
    <Synset id="y2" ili="i7" partOfSpeech="n"/>

In a wordnet of any size, no two synsets of one lexicon may share a definition or a number of the
Interlingual Index (ILI), and no word may be in one synset twice. Elsewhere it is learned which attributes of
entries and senses never repeat. A value that many entries have may mean "none yet", so a definition that
many synsets share is only asked about.

Fix: none, since either may be the wrong one.
"""

import math
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import hash_texts, mix
from lexlint.checks.links.lexicons import Lexicons
from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.links import headword_hashes
from lexlint.facts.queries import columns_at, is_at
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.rule import Check
from lexlint.kinds.unique import Keys, Repeat, UniqueRule
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

# That still more have a value says no more about it.
_MANY_SHARERS = 100


class UniqueValue(UniqueRule):
    key = "unique-value"

    def _is_declared(self, field: Field) -> bool:
        return is_at(field, *self.dialect.links.unique)

    def _may_be_unique(self, field: Field) -> bool:
        dialect, model = self.dialect, self.context.model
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
                rows = (~np.isin(column.hashes, marks)).nonzero()[0]
                # What the format demands, it demands across languages.
                paths = (path for path in block.dialect.links.unique if is_at(column.field, path))
                keys = mix(column.hashes[rows] + hash_texts([next(paths, column.field.key)]))
                yield Keys(
                    self.context.shared(Lexicons).within(block, keys, column.nodes[rows]), rows, column
                )

    def weigh(self, kind: Field, tally: Tally) -> Evidence:
        what = "text" if kind.role is Role.TEXT else "key"
        if self._is_declared(kind):
            return Evidence(f"demanded/unique-{what}").or_ask(f"values of {kind} repeat one that many have")
        return Evidence(f"unique/{what}", rarity=tally.rarity())

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        evidence = repeat.evidence.plus(count=math.log(min(repeat.sharers, _MANY_SHARERS) / 2))
        value = repeat.value
        if value.strip() and self.is_wanted(evidence):
            others = (
                f"{repeat.sharers - 1:,} other entries have" if repeat.sharers > 2 else "An earlier entry has"
            )
            usually = f"{self.tally(repeat.field)} values of {repeat.field} stand only once."
            yield self.finding(repeat._replace(evidence=evidence), f"{others} {quoted(value)} too. {usually}")

    def describe(self, kind: Field, tally: Tally) -> tuple[str, str]:
        return f"{self.key}:{kind.key.replace(' ', '')}", f"No value of {kind} stands twice."


class OnceInASynset(UniqueRule):
    def keys(self, block: Block) -> Iterator[Keys]:
        for column in columns_at(block, block.dialect.links.meaning):
            words = headword_hashes(block, exact=True).take(block.entries_at(column.nodes))
            rows = np.nonzero(column.is_filled & (words != 0))[0]
            yield Keys(mix(words, column.hashes)[rows], rows, column)

    def weigh(self, kind: Field, tally: Tally) -> Evidence:
        return Evidence("demanded/unique-sense")

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        entry = repeat.block.entry_at(repeat.node)
        where = "this entry" if repeat.first == entry.owner else "an earlier entry"
        found = f"{quoted(entry.headword)} already has a sense in {quoted(repeat.value)}, in {where}."
        yield self.finding(repeat, f"{found} Keep one of them.", f"{repeat.field.key} in {where}")


CHECK = Check("repeated-value", "reference", __doc__, (UniqueValue, OnceInASynset))
