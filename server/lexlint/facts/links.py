"""The links of a block as arrays: each from an element, of a kind, to an id or a word."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_joined, hash_of, hash_texts
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import looked_up_values
from lexlint.facts.headwords import headwords_of
from lexlint.facts.ids import names_of, targets_of
from lexlint.facts.queries import columns_at, columns_for, nearest, owners_at
from lexlint.facts.scan import NONE
from lexlint.wording import quoted
from lexlint.xml.tokens import attributes_of, name_of

NO_WORD = hash_of("")
_LISTED = re.compile(rb"\s*+((?:\s*+[^\s;\0]++)*+)\s*+[;\0]")
# A capital at the end of a word names one of its senses: `neB`, `ne1B2`.
_SENSE = re.compile(rb"[A-F](?<=[a-z0-9\x80-\xff].)(?=[0-9]*+ *+[;\0])")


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

    @property
    def links(self) -> str:
        # A type such as `_component-lexeme` is a program's own, which its users know by the field's name.
        return f"{quoted(self.type)} relations" if self.type[:1].isalnum() else f"references as {self.field}"


def _as_words(data: bytes) -> Hashes:
    return hash_joined(looked_up_values(_SENSE.sub(b"", data)))[1]


def word_hashes(block: Block, column: Column) -> Hashes:
    """Of each value, as it is looked up."""
    return block.remember((word_hashes, column.field), lambda: _as_words(column.data))


def headword_hashes(block: Block, exact: bool = False) -> Hashes:
    """For each entry; 0 if it has no headword."""
    hashes = np.zeros(len(block), np.uint64)
    for column, rows, entries in headwords_of(block):
        hashes[entries] = (column.hashes if exact else word_hashes(block, column))[rows]
    return hashes


class _Part(NamedTuple):
    """The links of one column: their rows, where in its data their targets are named, and those."""

    column: Column
    rows: Ints
    starts: Ints
    ends: Ints
    targets: Hashes


class Links:
    """One row for each link. `targets` are hashes of ids or, for a link that is only text, of words."""

    def __init__(self, block: Block) -> None:
        self._parts = [_Part(t.column, t.rows, t.starts, t.ends, t.hashes) for t in targets_of(block)]
        self._parts += _bare_texts(block)
        self._firsts = np.cumsum([0, *(len(part.rows) for part in self._parts)])
        self.targets: Hashes = np.concatenate([np.zeros(0, np.uint64), *(p.targets for p in self._parts)])
        self.is_empty: Bools = self.targets == NO_WORD
        self.nodes: Ints = self.gathered(lambda column: column.nodes, np.int32)
        self.owners = owners_at(block, self.nodes)
        self.kinds: list[LinkKind] = []
        self.kind = self._classify(block)
        names = names_of(block)
        # The element that each link is from, and its id or, for a link that is only text, its headword.
        self.holders = nearest(block, self.nodes, names != 0)
        self.sources: Hashes = names.take(self.holders)
        self.is_text = self.where(lambda kind: kind.is_text)
        if self.is_text.any():
            self.sources[self.is_text] = headword_hashes(block)[block.entries_at(self.nodes[self.is_text])]
        self.lead_away: Bools = ~self.is_empty & (self.sources != 0) & (self.sources != self.targets)

    def __len__(self) -> int:
        return len(self.nodes)

    def gathered(self, of: Callable[[Column], np.ndarray], dtype: type) -> np.ndarray:
        """For each link, what is known of its row."""
        return np.concatenate([np.zeros(0, dtype), *(of(p.column).take(p.rows) for p in self._parts)])

    def _classify(self, block: Block) -> Ints:
        numbers = np.zeros(len(self), np.int32)
        type_of, types = _types(block) if len(self) else (numbers, [])
        for part, first, last in zip(self._parts, self._firsts, self._firsts[1:], strict=False):
            labels = type_of.take(self.nodes[first:last])
            present = np.bincount(labels).nonzero()[0]
            numbers[first:last] = len(self.kinds) + present.searchsorted(labels)
            self.kinds += [LinkKind(part.column.field, types[label]) for label in present.tolist()]
        return numbers

    def where(self, test: Callable[[LinkKind], object]) -> Bools:
        return np.array([bool(test(kind)) for kind in self.kinds], bool).take(self.kind)

    def labelled(self, label: Callable[[LinkKind], str]) -> Hashes:
        """For each link, the hash of something that follows from its kind."""
        return hash_texts(list(map(label, self.kinds))).take(self.kind)

    def words(self, block: Block) -> Hashes:
        """Each link taken for a word: of an attribute, its whole value."""
        whole = self.gathered(lambda column: word_hashes(block, column), np.uint64)
        return np.where(self.is_text, self.targets, whole)

    def counted(self, chosen: Bools) -> list[int]:
        """How many of each kind."""
        counts: list[int] = np.bincount(self.kind[chosen], minlength=len(self.kinds)).tolist()
        return counts

    def by_kind(self, chosen: Bools) -> dict[str, int]:
        return {kind.key: n for kind, n in zip(self.kinds, self.counted(chosen), strict=True) if n}

    def spot(self, number: int) -> tuple[Column, int, int, int]:
        """The column and row of a link, and the characters of that value that name the target."""
        part = int(self._firsts.searchsorted(number, "right")) - 1
        column, *spans, _ = self._parts[part]
        row, start, end = (int(each[number - self._firsts[part]]) for each in spans)
        first, last = (len(column.data[column.bounds[row] : at].decode()) for at in (start, end))
        return column, row, first, last

    def name(self, number: int) -> str:
        """Of a link's target, as the link has it."""
        column, row, start, end = self.spot(number)
        return column.value(row)[start:end]


@once_per_block
def links_of(block: Block) -> Links:
    return Links(block)


def _bare_texts(block: Block) -> Iterator[_Part]:
    """The texts of cross-references that have no attribute by which to find their target."""
    columns = [column for column in columns_for(block, "link") if column.field.role is Role.TEXT]
    has_pointer = np.zeros(len(block.token) if columns else 0, bool)
    for column in block.columns if columns else ():
        if column.field.attribute and column.field.purpose != "bookkeeping":
            has_pointer[column.nodes] = True
    for column in columns:
        # A semicolon parts the words of a list.
        starts, ends = np.array([found.span(1) for found in _LISTED.finditer(column.data)]).T
        rows = column.rows_at(starts.tolist())
        words = _as_words(column.data.replace(b";", b"\0"))
        is_link = ~has_pointer[column.nodes[rows]] & (words != NO_WORD)
        yield _Part(column, rows[is_link], starts[is_link], ends[is_link], words[is_link])


@once_per_block
def named_types(block: Block) -> list[tuple[Ints, Ints, list[str]]]:
    """For each field that names types of relation: the nodes, their types by number, and the types."""
    found = []
    for path in block.dialect.links.type:
        for column in columns_at(block, path):
            labels, values = column.distinct
            found.append((block.parent.take(column.nodes) if "/" in path else column.nodes, labels, values))
    return found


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
