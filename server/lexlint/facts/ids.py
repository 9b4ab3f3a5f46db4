"""The ids that a block defines and points at, and what kind of thing each id names."""

from collections.abc import Iterator
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bools, Hashes, Ints, hash_spans, narrowed, padded
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Role
from lexlint.facts.queries import columns_for, nearest, owners_at
from lexlint.facts.tables import Rows
from lexlint.formats.dialect import Dialect
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of

# The names of elements and parts of speech by number, since arrays of numbers are quick to compare.
_NAMES, _NUMBERS, _NAMING = [""], {"": 0}, Lock()
_SPACE = ord(" ")


def number_of(name: str) -> int:
    """The same in every block. That of "" is 0."""
    with _NAMING:
        if name not in _NUMBERS:
            _NUMBERS[name] = len(_NAMES)
            _NAMES.append(name)
        return _NUMBERS[name]


def name_for(number: int) -> str:
    return _NAMES[number]


class Targets:
    """The ids that a column of references points at. One value may hold several, as `#a #b` does."""

    def __init__(self, column: Column, dialect: Dialect) -> None:
        self.column, prefix = column, dialect.reference_prefix.encode()
        is_list = column.field.attribute in dialect.reference_lists
        self.rows: Ints = np.arange(len(column), dtype=np.int32)
        # Where each id stands in the column's data.
        self.starts, self.ends, self.hashes = column.bounds[:-1], column.bounds[1:] - 1, column.hashes
        if is_list or prefix:
            buffer = padded(column.data + bytes(len(prefix)))
            self._split(buffer, prefix, may_be_empty=is_list)
            self.hashes = hash_spans(buffer, self.starts.astype(np.int64), self.ends)

    def _split(self, buffer: NDArray[np.uint8], prefix: bytes, may_be_empty: bool) -> None:
        is_word = np.concatenate([[False], buffer > _SPACE])
        edges = (is_word[1:] != is_word[:-1]).nonzero()[0]
        starts, ends = edges[::2], edges[1::2]
        rows, is_marked = self.column.rows_at(starts), np.ones(len(starts), bool)
        for offset, code in enumerate(prefix):
            is_marked &= buffer[starts + offset] == code
        # `#two words` is one id, and a value with no prefix points out of the dictionary.
        is_one = np.bincount(rows[~is_marked], minlength=len(self.column)).astype(bool)[rows]
        kept = is_marked & (~is_one | (np.diff(rows, prepend=-1) > 0))
        ends = np.where(is_one, self.ends[rows], ends)
        is_blank = np.bincount(rows, minlength=len(self.column)) == 0
        blank = (is_blank & (not may_be_empty)).nonzero()[0]
        self.rows = np.concatenate([rows[kept], blank], dtype=np.int32)
        self.starts = np.concatenate([starts[kept] + len(prefix), self.starts[blank]], dtype=np.int32)
        self.ends = np.concatenate([ends[kept], self.starts[blank]], dtype=np.int32)


@once_per_block
def targets_of(block: Block) -> list[Targets]:
    return [Targets(column, block.dialect) for column in block.columns if column.field.role is Role.REFERENCE]


def id_columns(block: Block) -> Iterator[Column]:
    return (column for column in block.columns if column.field.role is Role.ID)


@once_per_block
def id_rows(block: Block) -> list[tuple[Column, Ints]]:
    """The ids that are not empty. An element whose `id` is also its `guid` defines it once."""
    found: list[tuple[Column, Ints]] = []
    earlier = np.zeros(len(block.token), np.uint64)
    for column in sorted(id_columns(block), key=lambda column: column.field.attribute):
        is_new = column.is_filled & (earlier[column.nodes] != column.hashes)
        found.append((column, is_new.nonzero()[0].astype(np.int32)))
        earlier[column.nodes] = column.hashes
    return found


def names_of(block: Block) -> Hashes:
    """For each node, the hash of its id, or 0. Of two ids, it is the one that the dialect names last."""
    names, ids = np.zeros(len(block.token), np.uint64), block.dialect.ids
    for column in sorted(id_columns(block), key=lambda each: ids.index(local(each.field.attribute))):
        names[column.nodes[column.is_filled]] = column.hashes[column.is_filled]
    return names


def elements_at(block: Block, nodes: Ints) -> Ints:
    """The numbers of their names."""
    return np.array([number_of(name_of(token)) for token in block.tokens], np.int32).take(
        block.token.take(nodes)
    )


def parts_at(block: Block, nodes: Ints) -> Ints:
    """The number of the part of speech of each node's sense, or else of its entry: 0 for none or several."""
    holders, parts = _parts_of_speech(block)
    places = block.entries_at(nodes) if holders is None else nearest(block, nodes, holders)
    return parts.take(places).astype(np.int32)


@once_per_block
def _parts_of_speech(block: Block) -> tuple[Bools | None, Ints]:
    """Which nodes state one, and each node's; or, if only entries do, each entry's."""
    stated, is_mixed = np.zeros(len(block.token), np.int32), np.zeros(len(block.token), bool)
    is_sense, counts_as = block.named(block.dialect.senses), block.dialect.links.counts_as
    for column in columns_for(block, "part-of-speech"):
        labels, values = column.distinct
        numbers = np.array(
            [number_of(counts_as.get(each, each)) for each in map(str.strip, values)], np.int32
        )[labels]
        holders = nearest(block, column.nodes, is_sense)
        earlier, stated[holders] = stated[holders], numbers
        is_mixed[holders[(stated[holders] != numbers) | ((earlier != 0) & (earlier != numbers))]] = True
    is_holder = (stated != 0) | is_mixed
    stated[is_mixed] = 0
    return (is_holder, narrowed(stated)) if (is_holder & is_sense).any() else (None, stated.take(block.roots))


def keyed_rows(block: Block, parts: list[tuple[Hashes, Ints]]) -> Rows:
    """For a table, from keys and their nodes."""
    nodes = np.concatenate([np.zeros(0, np.int32), *(nodes for _, nodes in parts)])
    keys = np.concatenate([np.zeros(0, np.uint64), *(keys for keys, _ in parts)])
    return {"key": keys, "owner": owners_at(block, nodes)}


def defined(block: Block) -> Rows:
    """A row for each id, with the name and the part of speech of its element."""
    parts = [(column.hashes[rows], column.nodes[rows]) for column, rows in id_rows(block)]
    nodes = np.concatenate([np.zeros(0, np.int32), *(nodes for _, nodes in parts)])
    return keyed_rows(block, parts) | {"element": elements_at(block, nodes), "part": parts_at(block, nodes)}


def referred(block: Block) -> Rows:
    """A row for each reference to an id."""
    return keyed_rows(block, [(each.hashes, each.column.nodes[each.rows]) for each in targets_of(block)])
