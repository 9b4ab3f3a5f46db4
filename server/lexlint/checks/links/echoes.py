"""The translations that stand in two senses of one entry, and what else the two senses hold."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.checks.links.unique_rule import repeats_within
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.ids import by_token, columns_for, hashes_at, holding, nearest
from lexlint.facts.scan import NONE

# With one of these, a sense is a different one even from a sense that has none.
_MARKING = ("label", "part-of-speech", "grammar")


class Echo(NamedTuple):
    """A translation that an earlier sense has too."""

    node: int
    sense: int
    is_told_apart: bool
    # One of the two has a definition, an example or a note, and the other has nothing in its place.
    has_extra: bool
    # The later sense holds nothing that the earlier does not.
    adds_nothing: bool
    # How many translations they share, and whether those are all that one of them has.
    shared: int
    is_contained: bool


@dataclass
class _Sense:
    # The hashes of its translations, by their tag.
    translations: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    marks: set[object] = field(default_factory=set)
    rest: set[object] = field(default_factory=set)

    @property
    def said(self) -> set[int]:
        return set[int]().union(*self.translations.values())


def senses_of(block: Block) -> Bools:
    return by_token(block, (block.dialect.senses | block.dialect.links.groups).__contains__)


def echoes_of(block: Block) -> list[Echo]:
    return block.remember(Echo, lambda: _echoes(block))


def _echoes(block: Block) -> list[Echo]:
    twins, hashes = block.contents.twins, block.contents.twin_hashes
    if not len(twins) or not (columns := columns_for(block, "translation")):
        return []
    is_sense, is_translation = senses_of(block), holding(block, (each.nodes for each in columns))
    # A unit is a child of a sense that holds a translation, with whatever grammar that has.
    is_unit = is_translation & ~is_sense & is_sense[block.parent] & (block.parent != NONE)
    units, parents = twins[is_unit[twins]], block.parent[twins[is_unit[twins]]]
    later, firsts = repeats_within(block.parent[parents], hashes[is_unit[twins]])
    later, firsts = later[parents[later] != parents[firsts]], firsts[parents[later] != parents[firsts]]
    if not len(later):
        return []
    content = dict(zip(twins.tolist(), hashes.tolist(), strict=True))
    senses = _read(block, np.concatenate([parents[later], parents[firsts]]), is_sense, is_unit, content)
    return [
        _compared(node, int(block.token[node]), own, senses[own], senses[first])
        for node, own, first in zip(
            units[later].tolist(), parents[later].tolist(), parents[firsts].tolist(), strict=True
        )
        # The very same sense is a repeated sibling, and is reported as that.
        if content.get(own, own) != content.get(first, first)
    ]


def _compared(node: int, token: int, sense: int, own: _Sense, other: _Sense) -> Echo:
    said, also_said = own.said, other.said
    # Translations into another language tell senses apart too.
    is_apart = (
        own.marks != other.marks
        or bool(own.rest - other.rest and other.rest - own.rest)
        or any(
            each - also_said and other.translations[tag] - said
            for tag, each in own.translations.items()
            if tag != token
        )
    )
    if is_apart:
        return Echo(node, sense, True, False, False, 1, False)
    adds_nothing, is_contained = (
        said <= also_said and own.rest <= other.rest,
        said <= also_said or also_said <= said,
    )
    return Echo(node, sense, False, own.rest != other.rest, adds_nothing, len(said & also_said), is_contained)


def _read(
    block: Block, nodes: Ints, is_sense: Bools, is_unit: Bools, content: dict[int, int]
) -> dict[int, _Sense]:
    senses = {node: _Sense(marks={block.token_of(node)}) for node in nodes.tolist()}
    is_wanted, is_concerned = np.zeros(len(block.token) + 1, bool), np.zeros(len(block), bool)
    is_wanted[nodes] = is_concerned[block.entries_at(nodes)] = True
    for child in ((is_unit | is_sense) & is_wanted[block.parent]).nonzero()[0].tolist():
        sense = senses[int(block.parent[child])]
        if is_sense[child]:
            sense.marks.add(content.get(child, child))
        else:  # One that is no twin is like no other.
            sense.translations[int(block.token[child])].add(content.get(child, child))
    for column in block.columns:
        key, purpose = column.field.key, column.field.purpose
        rows = is_concerned[block.entries_at(column.nodes)].nonzero()[0]
        if len(rows) and column.field.role is not Role.ID and purpose not in ("number", "bookkeeping"):
            holders = nearest(block, column.nodes[rows], is_sense | is_unit)
            rows, holders = rows[is_wanted[holders]], holders[is_wanted[holders]]
            for holder, value in zip(holders.tolist(), hashes_at(column, rows).tolist(), strict=True):
                (senses[holder].marks if purpose in _MARKING else senses[holder].rest).add((key, value))
    return senses
