"""Which value is an entry's headword: the first at the best of the dialect's paths, as `Entry` has it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Field, Role
from lexlint.formats.dialect import OF_OTHER_WORDS, Dialect
from lexlint.formats.paths import OPENING_TEXT, ends_in
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of


@lru_cache(maxsize=1 << 12)
def headword_rank(dialect: Dialect, field: Field) -> int | None:
    """The place among the dialect's paths to the headword of the first that leads to this field."""
    tokens = [token for token in field.path if name_of(token) not in dialect.carriers]
    is_loose = not field.attribute and name_of(field.path[-1]) in dialect.records
    for rank, path in enumerate(() if field.purpose in OF_OTHER_WORDS else dialect.headword):
        steps = "/".join(step for step in path.split("/") if step not in dialect.carriers)
        is_whole = field.role is Role.TEXT and ends_in(tokens, local(field.attribute), steps)
        if is_whole or (is_loose and path == OPENING_TEXT):
            return rank
    return None


def is_form(dialect: Dialect, field: Field) -> bool:
    """Whether the field holds headwords, or their entries' other forms."""
    return field.purpose in ("headword", "form") or headword_rank(dialect, field) is not None


def forms_in(block: Block) -> list[Column]:
    return [column for column in block.columns if is_form(block.dialect, column.field)]


class Headwords(NamedTuple):
    """The rows of one column that are headwords, and the numbers of their entries, in order."""

    column: Column
    rows: Ints
    entries: Ints


@once_per_block
def headwords_of(block: Block) -> list[Headwords]:
    """An entry is in one of them, or in none if it has no headword."""
    best, candidates = np.full(len(block), np.iinfo(np.int64).max), []
    for column in block.columns:
        if (rank := headword_rank(block.dialect, column.field)) is not None:
            # Of the runs of text in one element, only the first can be a headword.
            is_first = np.diff(column.nodes, prepend=-1) != 0
            rows = (column.is_filled & is_first).nonzero()[0].astype(np.int32)
            entries, places = block.entries_at(column.nodes[rows]), column.nodes[rows] + np.int64(rank << 32)
            np.minimum.at(best, entries, places)
            candidates.append((column, rows, entries, places))
    found = []
    for column, rows, entries, places in candidates:
        if (is_best := best[entries] == places).any():
            best[entries[is_best]] = -1
            found.append(Headwords(column, rows[is_best], entries[is_best]))
    return found


def headword_place(block: Block, entry: int) -> tuple[Column, int] | None:
    for column, rows, entries in headwords_of(block):
        at = entries.searchsorted(np.int32(entry))
        if at < len(entries) and entries[at] == entry:
            return column, int(rows[at])
    return None


def headword_of(block: Block, entry: int) -> str:
    """Without parsing the entry."""
    place = headword_place(block, entry)
    return " ".join(place[0].value(place[1]).split()) if place else ""
