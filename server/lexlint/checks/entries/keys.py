"""An entry's key, where that repeats its headword."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from lexlint.checks.entries.mining import (
    Miner,
    column_named,
    commonest,
    fields_of,
    habit,
    rarity,
    spaced_evenly,
)
from lexlint.checks.entries.scopes import entries_of, headword_at, headwords_of, plain, plain_values
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import letters_of
from lexlint.findings import Finding
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_SAMPLE = 40
_BREAK = re.compile(r"[\s,;|_:\d]+")


def _words(text: str) -> list[str]:
    return [word for word in map(plain, _BREAK.split(text)) if word]


def _agree(headword: str, key: str) -> bool:
    """Either may go on after the word that they share, and a key may join its words with hyphens."""
    words, parts = _words(headword), _words(key)
    if not words or not parts or "".join(words) in parts or not set(words).isdisjoint(parts):
        return True
    return words[0] in _words(key.replace("-", " ")) or (
        parts[0].startswith("".join(words[:2])) and len(words) > 1
    )


def _differing(block: Block, column: Column) -> list[int]:
    def compare() -> list[int]:
        headwords, entries = headwords_of(block), entries_of(block, column).tolist()
        plains, keys = headwords.texts(block, are_plain=True), plain_values(letters_of(block, column))
        return [
            row
            for row, (entry, key) in enumerate(zip(entries, keys, strict=True))
            if plains[entry] != key and not _agree(headwords.text(entry), column.value(row))
        ]

    return block.remember((_differing, column.field), compare)


class Keys(Miner):
    key = "tied-fields/keys"

    def _may_be_key(self, field: Field) -> bool:
        """An id is not: it has to stay the same when the headword is corrected."""
        is_of_record = name_of(field.path[-1]) in self.context.dictionary.dialect.records
        return field.role is Role.VALUE and is_of_record

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in fields_of(blocks, self._may_be_key).items():
            lengths, outcomes = [len(column) for _, column in parts], Counter[str]()
            for (block, column), rows in zip(parts, spaced_evenly(lengths, _SAMPLE), strict=True):
                for row, entry in zip(rows, block.entries_at(column.nodes[np.array(rows, int)]), strict=True):
                    headword, key = headwords_of(block).text(entry), column.value(row)
                    outcomes[str(bool(plain(headword) and plain(key) and _agree(headword, key)))] += 1
            if commonest(outcomes) == "True":
                differing = sum(len(_differing(*part)) for part in parts)
                counts[habit("keys", field.key, "same")] = sum(lengths) - differing
                counts[habit("keys", field.key, "other")] = differing
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for (name,), counts in self.table("keys").items():
            column = column_named(block, name)
            for row in _differing(block, column) if column else ():
                assert column
                key = column.value(row)
                headword = headword_at(block, column.nodes[row])
                word = _words(headword)[0]
                nearest = min(_words(key), key=lambda part: OSA.distance(part, word))
                evidence = Evidence(
                    "tied/key",
                    rarity=rarity(counts["same"], counts["other"]),
                    slip=OSA.distance(nearest, word) == 1,
                    # A key may be another form of the word.
                    ending=Prefix.similarity(word, nearest) >= max(min(len(word), len(nearest)) - 3, 4),
                )
                reason = (
                    f"The key {quoted(key)} does not fit the headword {quoted(headword)}. "
                    f"In {counts['same']:,} entries {column.field} repeats the headword. Check both."
                )
                spot = Spot(0, len(key), reason)
                yield finding_at(block, column, row, spot, evidence, f"{name} and the headword")

    def guidelines(self) -> Iterator[Guideline]:
        for (name,), counts in self.table("keys").items():
            if field := self.fields.get(name):
                words = f"{field} repeats the headword, apart from accents and punctuation."
                yield Guideline(guideline_name(field, "is-headword"), words, counts["same"], counts["other"])
