"""The ids that a block defines and points at, and what kind of thing each id names."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bools, Hashes, Ints, group, hash_spans, padded
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.scan import NONE
from lexlint.facts.tables import Rows
from lexlint.formats.dialect import Dialect, Purpose
from lexlint.xml.tokens import name_of

Objects = NDArray[Any]
_SPACE = ord(" ")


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
            self.hashes = hash_spans(buffer, self.starts, self.ends)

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
        self.rows = np.concatenate([rows[kept], blank])
        self.starts = np.concatenate([starts[kept] + len(prefix), self.starts[blank]])
        self.ends = np.concatenate([ends[kept], self.ends[blank]])


def targets_of(block: Block) -> list[Targets]:
    references = (column for column in block.columns if column.field.role is Role.REFERENCE)
    return block.remember(Targets, lambda: [Targets(column, block.dialect) for column in references])


def id_columns(block: Block) -> Iterator[Column]:
    return (column for column in block.columns if column.field.role is Role.ID)


def id_rows(block: Block) -> list[tuple[Column, Ints]]:
    """The ids that are not empty. An element whose `id` is also its `guid` defines it once."""
    found, earlier = [], np.zeros(len(block.token), np.uint64)
    for column in sorted(id_columns(block), key=lambda column: column.field.attribute):
        found.append((column, (column.is_filled & (earlier[column.nodes] != column.hashes)).nonzero()[0]))
        earlier[column.nodes] = column.hashes
    return found


def columns_for(block: Block, *purposes: Purpose) -> list[Column]:
    """In an order that does not depend on the block."""
    chosen = (column for column in block.columns if column.field.purpose in purposes)
    return sorted(chosen, key=lambda column: column.field.key)


def hashes_at(column: Column, rows: Ints) -> Hashes:
    return hash_spans(padded(column.data), column.bounds[rows], column.bounds[rows + 1] - 1)


def numbered(column: Column) -> tuple[Ints, list[str]]:
    """For a column of few values: the number of each row's value, and the values."""
    labels, firsts = group(column.hashes)
    return labels, [column.value(row) for row in firsts.tolist()]


def by_token(block: Block, test: Callable[[str], object]) -> Bools:
    """For each node, whether the name of its element passes."""
    return np.array([bool(test(name_of(token))) for token in block.tokens]).take(block.token)


def nearest(block: Block, nodes: Ints, is_wanted: Bools) -> Ints:
    """For each node, itself or its closest ancestor that is wanted; failing that, its entry's root."""
    nodes = nodes.copy()
    climbing = np.arange(len(nodes))
    while len(climbing):
        at = nodes[climbing]
        climbing = climbing[~is_wanted.take(at) & (block.parent.take(at) != NONE)]
        nodes[climbing] = block.parent.take(nodes[climbing])
    return nodes


def entry_of(block: Block) -> Ints:
    """For each node, the number of its entry."""
    return block.remember(entry_of, lambda: np.arange(len(block), dtype=np.int32).repeat(block.sizes))


def owners_at(block: Block, nodes: Ints) -> Ints:
    return block.owners.take(entry_of(block).take(nodes))


def parts_of_speech(block: Block) -> tuple[Ints, Objects]:
    """For each node, the number of the part of speech of its sense or else its entry; and their names.

    Number 0 is "", for none or several.
    """
    return block.remember(parts_of_speech, lambda: _parts_of_speech(block))


def _parts_of_speech(block: Block) -> tuple[Ints, Objects]:
    names, stated, is_mixed = {"": 0}, np.zeros(len(block.token), np.int32), np.zeros(len(block.token), bool)
    is_sense = by_token(block, block.dialect.senses.__contains__)
    for column in columns_for(block, "part-of-speech"):
        labels, values = numbered(column)
        same = [block.dialect.links.counts_as.get(value.strip(), value.strip()) for value in values]
        numbers = np.array([names.setdefault(name, len(names)) for name in same], np.int32)[labels]
        holders = nearest(block, column.nodes, is_sense)
        earlier, stated[holders] = stated[holders], numbers
        is_mixed[holders[(stated[holders] != numbers) | ((earlier != 0) & (earlier != numbers))]] = True
    is_holder = (stated != 0) | is_mixed
    stated[is_mixed] = 0
    parts = stated.take(block.roots).repeat(block.sizes)
    if (is_holder & is_sense).any():
        parts = stated.take(nearest(block, np.arange(len(stated)), is_holder))
    return parts.astype(np.min_scalar_type(len(names))), np.array(list(names), object)


def defined(block: Block) -> Rows:
    """A row for each id: the name and the part of speech of its element."""
    found = id_rows(block)
    nodes = np.concatenate([np.zeros(0, np.int32), *(column.nodes[rows] for column, rows in found)])
    parts, part_names = parts_of_speech(block)
    return {
        "key": np.concatenate([np.zeros(0, np.uint64), *(column.hashes[rows] for column, rows in found)]),
        "owner": owners_at(block, nodes),
        "element": np.array(list(map(name_of, block.tokens)), object).take(block.token.take(nodes)),
        "part": part_names.take(parts.take(nodes)),
    }


def referred(block: Block) -> Rows:
    """A row for each reference to an id."""
    found = targets_of(block)
    nodes = np.concatenate([np.zeros(0, np.int32), *(each.column.nodes[each.rows] for each in found)])
    keys = np.concatenate([np.zeros(0, np.uint64), *(each.hashes for each in found)])
    return {"key": keys, "owner": owners_at(block, nodes)}
