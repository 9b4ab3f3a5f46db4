"""Finds a block's columns by path or purpose, and the nodes above others."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.scan import NONE
from lexlint.formats.dialect import Purpose
from lexlint.formats.paths import ends_in
from lexlint.xml.markup import local


@lru_cache(maxsize=1 << 14)
def is_at(field: Field, *paths: str) -> bool:
    return any(path and ends_in(field.path, local(field.attribute), path) for path in paths)


def columns_at(block: Block, *paths: str) -> list[Column]:
    return [column for column in block.columns if is_at(column.field, *paths)]


def columns_for(block: Block, *purposes: Purpose) -> list[Column]:
    """In an order that does not depend on the block."""
    chosen = (column for column in block.columns if column.field.purpose in purposes)
    return sorted(chosen, key=lambda column: column.field.key)


def nearest(block: Block, nodes: Ints, is_wanted: Bools) -> Ints:
    """For each node, itself or its closest ancestor that is wanted; failing that, its entry's root."""
    while True:
        parents = block.parent.take(nodes)
        is_there = is_wanted.take(nodes) | (parents == NONE)
        if is_there.all():
            return nodes
        nodes = np.where(is_there, nodes, parents)


def holding(block: Block, found: Iterable[Ints]) -> Bools:
    """For each node, whether it is one of those found, or above one."""
    holds = np.zeros(len(block.token) + 1, bool)
    nodes = np.concatenate([np.zeros(0, np.int32), *found])
    while len(nodes := nodes[~holds[nodes] & (nodes != NONE)]):
        holds[nodes] = True
        nodes = block.parent[nodes]
    return holds[:-1]


def owners_at(block: Block, nodes: Ints) -> Ints:
    return block.owners.take(block.entries_at(nodes))
