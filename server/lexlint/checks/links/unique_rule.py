"""The kind of rule that says: no two things in the dictionary have the same key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Hashes, Ints, group, mix
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.ids import owners_at
from lexlint.facts.tables import Rows, Table
from lexlint.findings import Finding
from lexlint.kinds.rule import Context, Rule


class Keys(NamedTuple):
    """The keys of some nodes. Where they are values, also their column and rows."""

    hashes: Hashes
    nodes: Ints
    column: Column | None = None
    rows: Ints | None = None

    @property
    def field(self) -> Field:
        assert self.column is not None
        return self.column.field


class Repeat(NamedTuple):
    block: Block
    keys: Keys
    number: int
    # The owner of the entry that has the key first, which may be the repeat's own.
    first: int
    # How many have the key.
    sharers: int

    @property
    def node(self) -> int:
        return int(self.keys.nodes[self.number])

    @property
    def value(self) -> tuple[Column, int]:
        assert self.keys.column is not None and self.keys.rows is not None
        return self.keys.column, int(self.keys.rows[self.number])


class UniqueRule(Rule):
    """A subclass gives the keys and words a repeat. Of those with one key, all but the first are repeats."""

    needs_norm = False
    table: Table

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sharers: dict[int, list[int]] = {}
        # Those whose values have been keys, by their own keys.
        self.fields: dict[str, Field] = {}

    def keys(self, block: Block) -> Iterable[Keys]:
        raise NotImplementedError

    def word(self, repeat: Repeat) -> Iterable[Finding]:
        raise NotImplementedError

    def is_judged(self, field: Field) -> bool:
        return True

    def earlier(self, block: Block, node: int, owners: list[int]) -> int:
        """Which of the key's owners, given in the dictionary's order, is the node's original."""
        return owners[0]

    def survey(self, blocks: Sequence[Block]) -> None:
        self.table = self.context.index.table(self._rows, blocks)

    def keys_of(self, block: Block) -> list[Keys]:
        found = block.remember(self, lambda: list(self.keys(block)))
        self.fields |= {keys.field.key: keys.field for keys in found if keys.column is not None}
        return found

    def _rows(self, block: Block) -> Rows:
        found = self.keys_of(block)
        nodes = np.concatenate([np.zeros(0, np.int32), *(keys.nodes for keys in found)])
        hashes = np.concatenate([np.zeros(0, np.uint64), *(keys.hashes for keys in found)])
        return {"key": hashes, "owner": owners_at(block, nodes)}

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        self._sharers.clear()
        is_needed = not self.fields or any(map(self.is_judged, self.fields.values()))
        return self.table.owners(self.table.changed["key"]) if is_needed else set()

    def find(self, block: Block) -> Iterator[Finding]:
        suspects = sorted(
            (int(keys.nodes[number]), part, number, int(keys.hashes[number]))
            for part, keys in enumerate(self.keys_of(block))
            if keys.column is None or self.is_judged(keys.field)
            for number in (self.table.repeats.counts(keys.hashes) > 1).nonzero()[0].tolist()
        )
        found, met = self.keys_of(block), set[tuple[int, int]]()
        block.forget(self)
        sharers = self._sharers_of({key for *_, key in suspects})
        owners = owners_at(block, np.array([node for node, *_ in suspects], np.int64)).tolist()
        for (node, part, number, key), owner in zip(suspects, owners, strict=True):
            first = self.earlier(block, node, sharers[key])
            if first != owner or (key, owner) in met:
                yield from self.word(Repeat(block, found[part], number, first, len(sharers[key])))
            met.add((key, owner))

    def _sharers_of(self, keys: set[int]) -> dict[int, list[int]]:
        known = self._sharers
        if unknown := [key for key in keys if key not in known]:
            numbers, rows = self.table.repeats.join(np.array(unknown, np.uint64))
            owners = defaultdict(list)
            for number, owner in zip(numbers.tolist(), rows["owner"].tolist(), strict=True):
                owners[unknown[number]].append(owner)
            known |= {key: sorted(each, key=self.context.index.place) for key, each in owners.items()}
        return known

    def paired(self, finding: Finding, repeat: Repeat) -> Finding:
        if repeat.first != finding.entry.owner:
            finding.twin, finding.normal = self.context.index.twin(repeat.first, finding.entry), None
        return finding


def repeats_within(scopes: Ints, hashes: Hashes) -> tuple[Ints, Ints]:
    """For a scope inside the entry, which needs no table: the rows that repeat, and the first of each."""
    labels, firsts = group(mix(hashes, scopes))
    later = (firsts[labels] != np.arange(len(hashes))).nonzero()[0]
    return later, firsts[labels[later]]
