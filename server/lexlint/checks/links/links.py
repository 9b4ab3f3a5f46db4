"""The links of a block as arrays: each from an element, of a kind, to an id or a word."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_texts
from lexlint.checks.links.words import NO_WORD, headwords, word_hashes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.ids import (
    columns_for,
    id_columns,
    nearest,
    numbered,
    owners_at,
    targets_of,
)
from lexlint.facts.scan import NONE
from lexlint.facts.tables import Rows
from lexlint.formats.paths import ends_in
from lexlint.wording import quoted
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, name_of


class LinkKind(NamedTuple):
    field: Field
    # The type of relation, if it has one.
    type: str

    @property
    def key(self) -> str:
        return f"{self.field.key} {' '.join(self.type.split())}".strip()

    @property
    def is_text(self) -> bool:
        """It is the text of a cross-reference that has no attribute to point with."""
        return self.field.role is not Role.REFERENCE

    def is_at(self, path: str) -> bool:
        return is_at(self.field, path)

    @property
    def links(self) -> str:
        return f"{quoted(self.type)} relations" if self.type else f"references as {self.field}"


@lru_cache(maxsize=1 << 14)
def is_at(field: Field, *paths: str) -> bool:
    return any(path and ends_in(field.path, local(field.attribute), path) for path in paths)


class Links:
    """One row for each link. `targets` are hashes of ids or, for a link that is only text, of words."""

    def __init__(self, block: Block) -> None:
        self.columns: list[Column] = []
        parts: list[tuple[Ints, Ints, Ints, Hashes]] = []
        for each in targets_of(block):
            self.columns.append(each.column)
            parts.append((each.rows, each.starts, each.ends, each.hashes))
        for column, rows in _bare_texts(block):
            self.columns.append(column)
            parts.append(
                (rows, column.bounds[rows], column.bounds[rows + 1] - 1, word_hashes(block, column)[rows])
            )
        self._firsts = np.cumsum([0, *(len(part[0]) for part in parts)])
        self._parts = parts
        self.targets: Hashes = np.concatenate([np.zeros(0, np.uint64), *(part[3] for part in parts)])
        self.nodes: Ints = self._gathered(lambda column: column.nodes, np.int32)
        self.owners = owners_at(block, self.nodes)
        self.kinds: list[LinkKind] = []
        self.kind = self._classify(block)
        names = names_of(block)
        # The element that each link is from, and its id or, for a link that is only text, its headword.
        self.holders = nearest(block, self.nodes, names != 0)
        self.sources: Hashes = names.take(self.holders)
        self.is_text = self.where(lambda kind: kind.is_text)
        if self.is_text.any():
            self.sources[self.is_text] = headwords(block).take(block.entries_at(self.nodes[self.is_text]))

    def __len__(self) -> int:
        return len(self.nodes)

    def _gathered(self, of: Callable[[Column], np.ndarray], dtype: type) -> np.ndarray:
        pairs = zip(self.columns, self._parts, strict=True)
        return np.concatenate([np.zeros(0, dtype), *(of(column).take(part[0]) for column, part in pairs)])

    def _classify(self, block: Block) -> Ints:
        numbers = np.zeros(len(self), np.int32)
        if not len(self):
            return numbers
        types = _types(block)
        for column, first, last in zip(self.columns, self._firsts, self._firsts[1:], strict=False):
            labels = types[0].take(self.nodes[first:last])
            present = np.bincount(labels).nonzero()[0]
            numbers[first:last] = len(self.kinds) + present.searchsorted(labels)
            self.kinds += [LinkKind(column.field, types[1][label]) for label in present.tolist()]
        return numbers

    def where(self, test: Callable[[LinkKind], object]) -> Bools:
        return np.array([bool(test(kind)) for kind in self.kinds], bool).take(self.kind)

    def labelled(self, label: Callable[[LinkKind], str]) -> Hashes:
        """For each link, the hash of something that follows from its kind."""
        return hash_texts(list(map(label, self.kinds))).take(self.kind)

    def words(self, block: Block) -> Hashes:
        """Each link's whole value, taken for a word."""
        return self._gathered(lambda column: word_hashes(block, column), np.uint64)

    @cached_property
    def sizes(self) -> Ints:
        """How many links each kind has."""
        return np.bincount(self.kind, minlength=len(self.kinds))

    def holding(self, pattern: re.Pattern[bytes]) -> Bools:
        """For each link, whether its value has a match."""

        def matches(column: Column) -> Bools:
            rows = column.rows_at([found.start() for found in pattern.finditer(column.data)])
            return np.bincount(rows, minlength=len(column)) > 0

        return self._gathered(matches, bool)

    @cached_property
    def is_empty(self) -> Bools:
        return np.asarray(self.targets == NO_WORD)

    def kind_of(self, number: int) -> LinkKind:
        return self.kinds[int(self.kind[number])]

    def spot(self, number: int) -> tuple[Column, int, int, int]:
        """The column and row of a link, and the characters of that value that name the target."""
        part = int(self._firsts.searchsorted(number, "right")) - 1
        column = self.columns[part]
        row, start, end = (int(each[number - self._firsts[part]]) for each in self._parts[part][:3])
        first, last = (len(column.data[column.bounds[row] : at].decode()) for at in (start, end))
        return column, row, first, last

    def name(self, number: int) -> str:
        column, row, start, end = self.spot(number)
        return column.value(row)[start:end]


def links_of(block: Block) -> Links:
    return block.remember(Links, lambda: Links(block))


def cited(block: Block) -> Rows:
    """A row for each link that might name a headword."""
    links = links_of(block)
    if block.dialect.links.references:
        return {"key": links.targets[:0], "owner": links.owners[:0]}
    return {"key": links.words(block), "owner": links.owners}


def names_of(block: Block) -> Hashes:
    """For each node, the hash of its id, or 0. Of two ids, it is the one that the dialect names last."""
    names, ids = np.zeros(len(block.token), np.uint64), block.dialect.ids
    for column in sorted(id_columns(block), key=lambda each: ids.index(local(each.field.attribute))):
        names[column.nodes[column.is_filled]] = column.hashes[column.is_filled]
    return names


def _bare_texts(block: Block) -> list[tuple[Column, Ints]]:
    """The texts of cross-references that have no attribute by which to find their target."""
    columns = [column for column in columns_for(block, "link") if column.field.role is Role.TEXT]
    has_pointer = np.zeros(len(block.token) if columns else 0, bool)
    for column in block.columns if columns else ():
        if column.field.attribute and column.field.purpose != "bookkeeping":
            has_pointer[column.nodes] = True
    return [
        (column, (~has_pointer[column.nodes] & (word_hashes(block, column) != NO_WORD)).nonzero()[0])
        for column in columns
    ]


def named_types(block: Block) -> list[tuple[Ints, Ints, list[str]]]:
    """For each field that names types of relation: the nodes, their types by number, and the types."""

    def read(path: str, column: Column) -> tuple[Ints, Ints, list[str]]:
        labels, values = numbered(column)
        nodes = block.parent.take(column.nodes) if "/" in path else column.nodes
        return nodes, labels.astype(np.min_scalar_type(len(values))), values

    found = (
        (path, each) for path in block.dialect.links.type for each in block.columns if is_at(each.field, path)
    )
    return block.remember(named_types, lambda: [read(*each) for each in found])


def _types(block: Block) -> tuple[Ints, list[str]]:
    """For each node, the number of the type that a relation there would have; and the types."""
    dialect, types = block.dialect, {"": 0}

    def number_of(token: str) -> int:
        is_holder = name_of(token) in dialect.senses | dialect.records
        values = [value for name, value in attributes_of(token) if "lang" not in name and not is_holder]
        return types.setdefault(" ".join(values), len(types))

    numbers = np.array(list(map(number_of, block.tokens)), np.int32).take(block.token)
    if len(types) > 1:  # An element that wraps the reference says more than the reference's own tag.
        outer = np.where(block.parent == NONE, 0, numbers.take(block.parent))
        numbers = np.where(outer, outer, numbers)
    for nodes, labels, values in named_types(block):
        numbers[nodes] = np.array([types.setdefault(value, len(types)) for value in values]).take(labels)
    return numbers, list(types)
