"""Pairs of entries that share a meaning and have the same headword, or nearly.

No two entries are compared unless they have a key in common: a meaning with the headword's first
letter, or all their first meanings together. What the few such pairs hold is then read in full.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from lexlint.arrays import Hashes, Ints, gather, group, hash_joined, mix
from lexlint.checks.links.glosses import COMMONPLACE
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block, once_per_block, partition
from lexlint.facts.columns import Column, Role
from lexlint.facts.folding import composed, looked_up_values
from lexlint.facts.headwords import headwords_of
from lexlint.facts.links import NO_WORD
from lexlint.facts.queries import columns_for, is_at
from lexlint.facts.scan import NONE
from lexlint.facts.tables import Rows
from lexlint.kinds.rule import Context

_FEW = 4


def beginnings(data: bytes) -> Ints:
    """For values that each end in NUL, the code points of the first two letters; 0 where there is none."""
    codes = np.frombuffer((looked_up_values(data).decode() + "\0").encode("utf-32-le"), np.uint32)
    starts = np.concatenate([[0], (codes == 0).nonzero()[0] + 1])[:-2]
    return np.stack([codes[starts], np.where(codes[starts], codes[starts + 1], 0)], axis=1)


def _first_few(block: Block, column: Column) -> tuple[Ints, Hashes]:
    """The entries and hashes of the first few values that each entry has in the column."""
    entries = block.entries_at(column.nodes)
    rows = np.arange(len(entries))
    rows = rows[(rows < _FEW) | (entries != entries.take(rows - _FEW, mode="wrap"))]
    starts = column.bounds[rows].astype(np.int64)
    data = gather(np.frombuffer(column.data, np.uint8), starts, column.bounds[rows + 1] - starts)
    return entries[rows], hash_joined(looked_up_values(data.tobytes()))[1]


@once_per_block
def _meanings(block: Block) -> Rows:
    columns = [c for c in columns_for(block, "translation", "definition") if c.field.role is Role.TEXT]
    words, initials = np.full(len(block), "", object), np.zeros(len(block), np.uint32)
    spellings = np.zeros(len(block), np.uint64)
    for column, rows, entries in headwords_of(block) if columns else ():
        text = composed(column.data.decode())
        words[entries] = np.array(text.split("\0"), object)[rows]
        spellings[entries] = hash_joined(text.encode())[1][rows]
        initials[entries] = beginnings(text.encode())[rows, 0]
    found = [_first_few(block, column) for column in columns] if initials.any() else []
    entries = np.concatenate([np.zeros(0, np.int32), *(entries for entries, _ in found)])
    hashes = np.concatenate([np.zeros(0, np.uint64), *(hashes for _, hashes in found)])
    chosen = ((hashes != NO_WORD) & (initials[entries] != 0)).nonzero()[0]
    chosen = chosen[group(mix(hashes[chosen], entries[chosen]))[1]]
    hashes, entries = hashes[chosen], entries[chosen]
    totals = np.zeros(len(block), np.uint64)
    np.add.at(totals, entries, hashes)
    (meaningful,) = totals.nonzero()
    keys = np.concatenate([mix(hashes, initials[entries]), mix(totals[meaningful])])
    entries = np.concatenate([entries, meaningful])
    return {
        "key": keys,
        "owner": block.owners[entries],
        "word": words[entries],
        "spelling": spellings[entries],
        "content": block.contents.entry_hashes[entries],
    }


@dataclass
class Portrait:
    """What an entry holds: by purpose and field, its values."""

    entry: Entry
    word: str
    token: str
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


class Candidate(NamedTuple):
    """Two entries, by their owners and headwords."""

    later: int
    earlier: int
    words: tuple[str, str]
    # The fewest entries that have a key which these two have.
    sharers: int


class Pair(NamedTuple):
    later: Portrait
    earlier: Portrait


class EntryPairs:
    def __init__(self, context: Context, blocks: Sequence[Block]) -> None:
        self._index, self._table = context.index, context.index.table(_meanings, blocks)

    def follow(self) -> set[int]:
        keys = self._table.changed["key"]
        return self._table.owners(keys[self._table.counts(keys) <= COMMONPLACE + len(keys)])

    def candidates(self, block: Block, are_spelt_alike: bool) -> list[Candidate]:
        """Those whose later entry is in the block. Two that are the same word for word are left out."""
        own, table = _meanings(block), self._table
        counts = table.counts(own["key"])
        rows = ((counts > 1) & (counts <= COMMONPLACE)).nonzero()[0]
        if not len(rows):
            return []
        numbers, others = table.join(own["key"][rows], "spelling", "content", "word")
        rows = rows[numbers]
        is_chosen = (own["spelling"][rows] == others["spelling"]) == are_spelt_alike
        chosen = (is_chosen & (own["content"][rows] != others["content"])).nonzero()[0]
        if not are_spelt_alike:
            ours, theirs = own["word"][rows[chosen]].tolist(), others["word"][chosen].tolist()
            chosen = chosen[cpdist(ours, theirs, scorer=OSA.distance, score_cutoff=3) <= 3]
        chosen = chosen[self._index.comes_before(others["owner"][chosen], own["owner"][rows[chosen]])]
        chosen = chosen[(-counts[rows[chosen]]).argsort()]
        rows = rows[chosen]
        owners = zip(own["owner"][rows].tolist(), others["owner"][chosen].tolist(), strict=True)
        words = zip(own["word"][rows], others["word"][chosen], strict=True)
        found = {
            pair: Candidate(*pair, spelt, count)
            for pair, spelt, count in zip(owners, words, counts[rows].tolist(), strict=True)
        }
        return sorted(found.values(), key=lambda each: self._index.place(each.earlier))

    def read(self, block: Block, candidates: list[Candidate]) -> list[Pair]:
        words = {owner: word for each in candidates for owner, word in zip(each[:2], each.words, strict=True)}
        elsewhere = self._index.parts(words.keys() - block.owners.tolist())
        blocks = [block, *map(Block, partition(elsewhere))] if words else []
        portraits = {each.entry.owner: each for source in blocks for each in _portray(source, words)}
        for each in candidates:
            self._index.watch(each.earlier, each.later)
        return [Pair(portraits[each.later], portraits[each.earlier]) for each in candidates]


def _portray(block: Block, words: dict[int, str]) -> list[Portrait]:
    is_wanted = np.isin(block.owners, list(words))
    found = {}
    for n in is_wanted.nonzero()[0].tolist():
        found[n] = Portrait(block.entry(n), words[int(block.owners[n])], block.token_of(block.roots[n]))
    # Only a homograph's number tells entries apart, and not that of a sense.
    numbers = [each for each in block.bookkeeping if is_at(each.field, *block.dialect.homograph)]
    for column in [*block.columns, *numbers] if found else ():
        role, entries = column.field.role, block.entries_at(column.nodes)
        purpose = role.value if role in (Role.ID, Role.REFERENCE) else column.field.purpose or "other"
        is_read = is_wanted[entries] & column.is_filled
        if any(column is each for each in numbers):
            purpose, is_read = "number", is_read & (block.parent[column.nodes] == NONE)
        for row in is_read.nonzero()[0].tolist():
            values = found[int(entries[row])].values[purpose].setdefault(column.field.key, set())
            values.add(" ".join(column.value(row).split()))
    return list(found.values())
