"""The kind of rule that says: no two things in the dictionary have the same key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Hashes, Ints
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.ids import keyed_rows
from lexlint.facts.tables import Rows
from lexlint.findings import Finding
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.tallied import Observed, Tallied, rests_on_counts
from lexlint.scoring import Evidence

_ELEMENTS = Field("", Role.VALUE, (), "", "", None)


class Keys(NamedTuple):
    """The keys of some rows of a column or, with no column, of some nodes."""

    hashes: Hashes
    rows: Ints
    column: Column | None = None

    def nodes(self, rows: Ints) -> Ints:
        return rows if self.column is None else self.column.nodes[rows]


class Repeat(NamedTuple):
    block: Block
    node: int
    column: Column | None
    row: int
    # The owner of the entry that has the key first, which may be the repeat's own.
    first: int
    # How many have the key.
    sharers: int
    evidence: Evidence

    @property
    def field(self) -> Field:
        return _ELEMENTS if self.column is None else self.column.field

    @property
    def value(self) -> str:
        return "" if self.column is None else self.column.value(self.row)


class UniqueRule(Tallied[Field]):
    """A subclass gives the keys, weighs and words. Of those with one key, all but the first are repeats."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._fields = set[Field]()
        self._sharers: dict[int, list[int]] = {}

    def keys(self, block: Block) -> Iterable[Keys]:
        raise NotImplementedError

    def word(self, repeat: Repeat) -> Iterable[Finding]:
        raise NotImplementedError

    def earlier(self, block: Block, node: int, owners: list[int]) -> int:
        """Which of the key's owners, given in the dictionary's order, is the node's original."""
        return owners[0]

    def survey(self, blocks: Sequence[Block]) -> None:
        self.table = self.context.index.table(self._rows, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        self._sharers.clear()
        weighed = (self.weigh(field, self.tally(field)) for field in self._fields)
        is_needed = any(evidence and self.is_wanted(evidence) for evidence in weighed)
        return self.table.owners(self.table.changed["key"]) if is_needed else set()

    def kinds(self) -> list[Field]:
        return sorted(self._fields, key=lambda field: field.key)

    def observe(self, block: Block) -> Iterator[Observed[Field]]:
        for field, keys in self.keys_of(block).items():
            (shared,) = (self.table.counts(keys.hashes) > 1).nonzero()
            yield Observed(field, len(keys.hashes) - len(shared), shared)

    def keys_of(self, block: Block) -> dict[Field, Keys]:
        found = block.remember((Keys, self), lambda: list(self.keys(block)))
        by_field = {_ELEMENTS if keys.column is None else keys.column.field: keys for keys in found}
        self._fields.update(by_field)
        return by_field

    def _rows(self, block: Block) -> Rows:
        found = self.keys_of(block).values()
        return keyed_rows(block, [(keys.hashes, keys.nodes(keys.rows)) for keys in found])

    def find(self, block: Block) -> Iterator[Finding]:
        suspects, by_field, met = [], self.keys_of(block), set[tuple[int, int]]()
        for _, field, number, _, evidence in self.breaches(block):
            hashes, rows, column = by_field[field]
            node = int(rows[number] if column is None else column.nodes[rows[number]])
            suspects.append((node, int(hashes[number]), column, int(rows[number]), evidence))
        self._look_up({key for _, key, *_ in suspects})
        for node, key, column, row, evidence in sorted(suspects, key=lambda each: each[0]):
            owner, sharers = int(block.owners[block.entry_number(node)]), self._sharers[key]
            if (first := self.earlier(block, node, sharers)) != owner or (key, owner) in met:
                yield from self.word(Repeat(block, node, column, row, first, len(sharers), evidence))
            met.add((key, owner))

    def _look_up(self, keys: set[int]) -> None:
        if unknown := [key for key in keys if key not in self._sharers]:
            numbers, rows = self.table.join(np.array(unknown, np.uint64))
            owners = defaultdict(list)
            for number, owner in zip(numbers.tolist(), rows["owner"].tolist(), strict=True):
                owners[unknown[number]].append(owner)
            self._sharers |= {key: sorted(each, key=self.context.index.place) for key, each in owners.items()}

    def finding(self, repeat: Repeat, reason: str, pattern: str = "") -> Finding:
        """At the value or the element, with the entry that has it first as its twin."""
        block, node, column, row, first, _, evidence = repeat
        if column is None:
            found = Finding(*block.start_tag(node), evidence, pattern, reason, is_whole=True)
        else:
            spot = Spot(0, len(repeat.value), reason)
            found = finding_at(block, column, row, spot, evidence, pattern or column.field.key)
        found.rests_on_counts = rests_on_counts(evidence)
        if first != found.entry.owner:
            found.twin = self.context.index.twin(first, found.entry)
        return found
