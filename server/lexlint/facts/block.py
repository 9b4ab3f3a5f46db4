"""A few megabytes of entries as arrays. Every check works on blocks, be it of one entry or thousands."""

from bisect import bisect
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import partial, wraps
from typing import NamedTuple, TypeVar

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, group, hash_texts, mix, narrowed, sums
from lexlint.dictionary.document import Document, Part
from lexlint.dictionary.entry import Entry, locate, owners_of
from lexlint.facts.columns import Column, Contents, read_columns
from lexlint.facts.events import END, START, TOP, read_events
from lexlint.facts.scan import NONE, Scan, scan
from lexlint.workers import Memo, Progress, each, silent
from lexlint.xml import markup
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import read_tag

BLOCK_BYTES = 2_000_000
_EDITED_ENTRIES = 2000
_FEW_ENTRIES = 30_000

T = TypeVar("T")


class Kind(NamedTuple):
    """A start tag: its token and the names of its other attributes."""

    token: str
    attributes: tuple[str, ...]


def partition(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """Cuts large files, and gathers small ones, into the parts of one block each."""
    batch: list[Part] = []
    size = 0
    for document, indexes in parts:
        length = len(document.data)
        pieces = np.array_split(indexes, length // BLOCK_BYTES + 1) if length > BLOCK_BYTES else [indexes]
        for piece in pieces:
            if not len(piece):
                continue
            share = length * len(piece) // len(document)
            if batch and (size + share > BLOCK_BYTES or document.surroundings != batch[0][0].surroundings):
                yield batch
                batch, size = [], 0
            batch.append((document, piece))
            size += share
    if batch:
        yield batch


class Block:
    """Nodes are numbered in document order, and so are entries."""

    def __init__(self, entries: Sequence[Part | Entry], with_contents: bool = True) -> None:
        self._entries: dict[int, Entry] = {}
        self._memo = Memo()
        self._documents: dict[int, Document] = {}
        # Copies of the documents, by number, for a block that is still used once they are being edited.
        self.as_read: dict[int, Document] = {}
        data, self.owners = self._gather(entries)
        first = next(iter(self._documents.values()))
        self.dialect = dialect = first.dialect
        found = scan(markup.mask(data, dialect.layout), lambda name: markup.local(name) in dialect.in_token)

        kind, firsts = group(found.signature)
        spans = zip(found.start[firsts].tolist(), found.content_start[firsts].tolist(), strict=True)
        tags = [read_tag(data, *span, dialect.in_token, first.surroundings.entity) for span in spans]
        self.kinds = [Kind(tag.token, tag.other_attributes(dialect.in_token)) for tag in tags]
        self.kind_counts: list[int] = np.bincount(kind).tolist()
        self.tokens = [*sorted({tag.token for tag in tags}), START, END, TOP]
        numbers = {token: number for number, token in enumerate(self.tokens)}
        self.token: Ints = np.array([numbers[tag.token] for tag in tags], np.int32)[kind]
        names, by_token = np.unique([*map(name_of, self.tokens)], return_inverse=True)
        # The elements' names, sorted, and for each token the place of its own.
        self.names: tuple[list[str], Ints] = names.tolist(), by_token.astype(np.int32)
        self.parent: Ints = found.parent.astype(np.int32)
        self.roots: Ints = (found.parent == NONE).nonzero()[0].astype(np.int32)
        entry = np.arange(len(self.roots)).repeat(self.sizes)
        # For each event, the entries that have it; for each node, its place in `kinds` and its two events.
        self.kind: Ints = kind.astype(np.min_scalar_type(len(tags)))
        self.events, self.steps = read_events(found, self.token, self.tokens, entry)
        # Equal for entries whose tags, and places of text, are the same.
        self.shapes = self._shapes(found, hash_texts([repr(kind) for kind in self.kinds])[kind], entry)
        self.columns: list[Column] = []
        # Numbers, keys and dates. They are no part of what an entry says.
        self.bookkeeping: list[Column] = []
        self.contents: Contents
        if with_contents:
            self.columns, self.bookkeeping, self.contents = read_columns(
                data, found, self.token, self.tokens, dialect, first.surroundings.entity
            )
        self.by_key = {column.field.key: column for column in self.columns + self.bookkeeping}
        self.token = self.token.astype(np.min_scalar_type(len(self.tokens)))

    def _gather(self, entries: Sequence[Part | Entry]) -> tuple[bytes, Ints]:
        texts, owners = [], []
        for number, item in enumerate(entries):
            if isinstance(item, Entry):
                self._entries[number], document = item, item.document
                texts.append(item.data)
                owners.append(np.array([item.owner]))
            else:
                document, indexes = item
                texts.append(document.text_of(indexes))
                owners.append(owners_of(document, indexes))
            self._documents[document.number] = document
        return b"".join(texts), np.concatenate(owners)

    def _shapes(self, found: Scan, kinds: Hashes, entry: Ints) -> Hashes:
        nodes = np.arange(len(kinds))
        place = (nodes - self.roots[entry]) << 32 | (found.after_descendants - nodes) << 2
        hashes = mix(kinds, place | found.text_before << 1 | found.text_at_end)
        return sums(hashes, self.roots, self.roots + self.sizes)

    def __len__(self) -> int:
        return len(self.roots)

    def entry(self, number: int) -> Entry:
        if number not in self._entries:
            self._entries[number] = self._read(number)
        return self._entries[number]

    def texts(self) -> list[bytes]:
        """Of all its entries, which it does not keep for that."""
        return [(self._entries.get(number) or self._read(number)).data for number in range(len(self))]

    def _read(self, number: int) -> Entry:
        document, index = locate(int(self.owners[number]), self.as_read or self._documents)
        entry = Entry.at(document, index)
        entry.document = self._documents[document.number]
        return entry

    def entries_at(self, nodes: Ints) -> Ints:
        """The number of each node's entry. For many nodes, a table is quicker than a search."""
        if len(nodes) * 50 < len(self.token):
            return self.roots.searchsorted(nodes.astype(np.int32), "right").astype(np.int32) - 1
        table = self.remember(Block.entries_at, lambda: narrowed(np.arange(len(self))).repeat(self.sizes))
        return table.take(nodes).astype(np.int32)

    def entry_at(self, node: int) -> Entry:
        return self.entry(self.entry_number(node))

    def entry_number(self, node: int) -> int:
        return bisect(self.roots.data, node) - 1

    def start_tag(self, node: int) -> tuple[Entry, int, int]:
        number = self.entry_number(node)
        entry = self.entry(number)
        return entry, *entry.tag_span(node - int(self.roots[number]))

    def places(self) -> Ints:
        """For each node, its parent's token and its own as one number, to the base of `len(tokens)`."""
        size = len(self.tokens)
        or_top: Ints = np.concatenate([self.token, [size - 1]])
        return or_top.take(self.parent) * size + self.token

    def named(self, names: Container[str]) -> Bools:
        """For each node, whether its element has one of the names."""
        known, numbers = self.names
        return np.array([name in names for name in known]).take(numbers).take(self.token)

    def by_name(self, nodes: Ints) -> Iterator[tuple[str, Bools]]:
        """Each name that these elements have, and which of them have it."""
        names, numbers = self.names[0], self.names[1].take(self.token[nodes])
        for number in np.bincount(numbers).nonzero()[0].tolist():
            yield names[number], numbers == number

    def token_of(self, node: int) -> str:
        return TOP if node == NONE else self.tokens[self.token[node]]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For what both learning and finding need."""
        return self._memo.get(key, compute)

    def forget_all(self) -> None:
        """Frees the memory. What is asked for again is worked out again."""
        self._memo.clear()

    @property
    def sizes(self) -> Ints:
        """How many nodes each entry has."""
        return np.diff(self.roots, append=len(self.token))


def once_per_block(compute: Callable[[Block], T]) -> Callable[[Block], T]:
    return wraps(compute)(lambda block: block.remember(compute, lambda: compute(block)))


def are_small(blocks: Sequence[Block]) -> bool:
    """Then the work on them is more in Python than in numpy, and threads only get in each other's way."""
    return sum(map(len, blocks)) < _FEW_ENTRIES


def read_blocks(parts: Iterable[Part], with_contents: bool, progress: Progress = silent) -> list[Block]:
    return each(partial(Block, with_contents=with_contents), list(partition(parts)), "Reading", progress)


def blocks_of_entries(entries: Iterable[Entry], with_contents: bool) -> list[Block]:
    """For entries that have been edited. Those that do not parse, or are marked as deleted, are left out."""
    by_document: dict[Document, list[Entry]] = {}
    for entry in entries:
        if not entry.is_broken and not entry.document.is_deleted(entry.data):
            by_document.setdefault(entry.document, []).append(entry)
    return [
        Block(each[first : first + _EDITED_ENTRIES], with_contents)
        for each in by_document.values()
        for first in range(0, len(each), _EDITED_ENTRIES)
    ]
