"""Pairs of entries that share a meaning and have the same headword, or nearly.

No two entries are compared unless they have a key in common: a meaning with the headword's first
letter, or all their meanings together. What the few such pairs hold is then read in full.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from lexlint.arrays import Ints, group, hash_joined, mix
from lexlint.checks import Context
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block, partition
from lexlint.facts.columns import Role
from lexlint.facts.ids import columns_for, entry_of
from lexlint.facts.tables import Rows
from lexlint.links.links import is_at
from lexlint.links.words import NO_WORD, folded_word, headword_rows, rough

# A meaning that more entries have says nothing about any two of them.
_COMMONPLACE = 30
_ACCENTS = re.compile("[\u0300-\u036f\u02b9-\u02bf\ua78c]")
_DOUBLED = re.compile(r"(.)\1+")


def skeleton(word: str) -> str:
    """Without accents, glottal marks and doubled letters, which spellers of one word most often differ in."""
    return _DOUBLED.sub(r"\1", _ACCENTS.sub("", unicodedata.normalize("NFD", folded_word(word))))


def _meanings(block: Block) -> Rows:
    return block.remember(_meanings, lambda: _read_meanings(block))


def _read_meanings(block: Block) -> Rows:
    columns = [
        each for each in columns_for(block, "translation", "definition") if each.field.role is Role.TEXT
    ]
    words, initials = np.full(len(block), "", object), np.zeros(len(block), np.uint32)
    for column, rows, entries in headword_rows(block) if columns else ():
        words[entries] = np.array(unicodedata.normalize("NFC", column.data.decode()).split("\0"), object)[
            rows
        ]
        initials[entries] = np.array(rough(column.data).decode().split("\0"), "U1").view(np.uint32)[rows]
    columns = columns if initials.any() else []
    hashes = (
        hash_joined(b"".join(rough(column.data) for column in columns))[1]
        if columns
        else np.zeros(0, np.uint64)
    )
    entries = entry_of(block).take(np.concatenate([np.zeros(0, np.int32), *(each.nodes for each in columns)]))
    chosen = ((hashes != NO_WORD) & (initials[entries] != 0)).nonzero()[0]
    chosen = chosen[group(mix(hashes[chosen], entries[chosen]))[1]] if len(chosen) else chosen
    hashes, entries = hashes[chosen], entries[chosen]
    totals = np.zeros(len(block), np.uint64)
    np.add.at(totals, entries, hashes)
    (meaningful,) = totals.nonzero()
    keys = np.concatenate([mix(hashes, initials[entries]), mix(totals[meaningful])])
    entries = np.concatenate([entries, meaningful])
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    return {"key": keys, "owner": block.owners[entries], "word": words[entries], "length": lengths[entries]}


@dataclass
class Portrait:
    """What an entry holds: by purpose and field, its values."""

    entry: Entry
    word: str
    token: str
    # Equal for entries that are the same word for word.
    content: int
    values: dict[str, dict[str, set[str]]] = field(default_factory=lambda: defaultdict(dict))

    def all(self, *purposes: str) -> set[str]:
        return {value for purpose in purposes for each in self.values[purpose].values() for value in each}

    def contradictions(self, other: "Portrait", *purposes: str) -> list[str]:
        """The fields that both have, and in which each has a value that the other lacks."""
        return [
            key
            for purpose in purposes
            for key, own in self.values[purpose].items()
            if (theirs := other.values[purpose].get(key)) and own - theirs and theirs - own
        ]


class Pair(NamedTuple):
    later: Portrait
    earlier: Portrait
    # The fewest entries that have a key which these two have.
    sharers: int


class Namesakes:
    def __init__(self, context: Context) -> None:
        self._index = context.index

    def survey(self, blocks: Sequence[Block]) -> None:
        self._table = self._index.table(_meanings, blocks)

    def follow(self) -> set[int]:
        keys = self._table.changed["key"]
        return self._table.owners(keys[self._table.counts(keys) <= _COMMONPLACE + len(keys)])

    def pairs(self, block: Block) -> list[Pair]:
        """Those whose later entry is in the block."""
        return block.remember(self, lambda: self._pairs(block))

    def _pairs(self, block: Block) -> list[Pair]:
        own = _meanings(block)
        block.forget(_meanings)
        counts = self._table.repeats.counts(own["key"])
        rows = ((counts > 1) & (counts <= _COMMONPLACE)).nonzero()[0]
        if not len(rows):
            return []
        numbers, others = self._table.repeats.join(own["key"][rows], "word", "length")
        rows = rows[numbers]
        near = (np.abs(own["length"][rows] - others["length"]) <= 2) & (own["owner"][rows] != others["owner"])
        near[near] = self._index.comes_before(others["owner"][near], own["owner"][rows[near]])
        near[near] = _distances(own["word"][rows[near]], others["word"][near]) <= 3
        sharers: dict[tuple[int, int], int] = {}
        words: dict[int, str] = {}
        columns = own["owner"][rows], others["owner"], own["word"][rows], others["word"], counts[rows]
        for later, earlier, word, other, count in zip(
            *(each[near].tolist() for each in columns), strict=True
        ):
            if (later, earlier) in sharers or _are_alike(word, other):
                sharers[later, earlier] = min(count, sharers.get((later, earlier), count))
                words[later], words[earlier] = word, other
        portraits = self._portraits(block, words)
        for later, earlier in sharers:
            self._index.watch(earlier, later)
        return [
            Pair(portraits[later], portraits[earlier], count) for (later, earlier), count in sharers.items()
        ]

    def _portraits(self, block: Block, words: dict[int, str]) -> dict[int, Portrait]:
        elsewhere = self._index.parts(words.keys() - block.owners.tolist())
        blocks = [block, *map(Block, partition(elsewhere))]
        return {each.entry.owner: each for source in blocks for each in _portray(source, words)}


def _distances(these: np.ndarray, those: np.ndarray) -> Ints:
    return np.asarray(cpdist(these.tolist(), those.tolist(), scorer=OSA.distance, score_cutoff=3))


def _are_alike(word: str, other: str) -> bool:
    return word == other or OSA.distance(skeleton(word), skeleton(other)) <= 1


def _portray(block: Block, words: dict[int, str]) -> list[Portrait]:
    is_wanted = np.isin(block.owners, list(words))
    found = {}
    for n in is_wanted.nonzero()[0].tolist():
        token, content = block.token_of(block.roots[n]), int(block.contents.entry_hashes[n])
        found[n] = Portrait(block.entry(n), words[int(block.owners[n])], token, content)
    for column in block.columns if found else ():
        role, entries = column.field.role, entry_of(block).take(column.nodes)
        purpose = role.value if role in (Role.ID, Role.REFERENCE) else column.field.purpose or "other"
        for row in (is_wanted[entries] & column.is_filled).nonzero()[0].tolist():
            values = found[int(entries[row])].values[purpose].setdefault(column.field.key, set())
            values.add(" ".join(column.value(row).split()))
    for column in block.bookkeeping if found else ():
        # Only a homograph's number tells entries apart, and not that of a sense.
        rows = (is_wanted[entry_of(block).take(column.nodes)] & (block.parent[column.nodes] < 0)).nonzero()[0]
        for row in rows.tolist() if is_at(column.field, *block.dialect.homograph) else ():
            found[int(entry_of(block)[column.nodes[row]])].values["number"][column.field.key] = {
                column.value(row)
            }
    return list(found.values())
