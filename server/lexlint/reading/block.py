"""A few megabytes of entries as arrays. Every check works on blocks, be it of one entry or thousands."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lexlint.arrays import ODD, Hashes, Ints, distinct, group, hash_texts, mix, sums
from lexlint.document import markup
from lexlint.document.tree import read_tag
from lexlint.reading.columns import Column, Contents, read_columns
from lexlint.reading.document import Document
from lexlint.reading.entry import Entry
from lexlint.reading.scan import NONE, Scan, scan

BLOCK_BYTES = 2_000_000
# Stand-ins for a token: above a record, before the first child, after the last.
TOP, START, END = "#top", "#start", "#end"

Part = tuple[Document, Ints]
T = TypeVar("T")


class Event(NamedTuple):
    """One step along an element's children."""

    grandparent: str
    parent: str
    previous: str
    child: str
    after_text: bool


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
        for piece in (
            np.array_split(indexes, length // BLOCK_BYTES + 1) if length > BLOCK_BYTES else [indexes]
        ):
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
    """Nodes are numbered in document order, and so are entries. Offsets count from the block's start."""

    def __init__(self, entries: Sequence[Part | Entry], with_contents: bool = True) -> None:
        self._entries: dict[int, Entry] = {}
        self._memo: dict[Hashable, Any] = {}
        texts, owners, self._documents = self._gather(entries)
        first = next(iter(self._documents.values()))
        self.dialect = dialect = first.dialect
        self.owners = np.concatenate(owners)
        data = b"".join(texts)
        del texts
        found = scan(markup.mask(data, dialect.layout), lambda name: markup.local(name) in dialect.in_token)

        kind, firsts = group(found.signature)
        spans = zip(found.start[firsts].tolist(), found.content_start[firsts].tolist(), strict=True)
        tags = [read_tag(data, *span, dialect.in_token, first.surroundings.entity) for span in spans]
        self.kinds = [
            Kind(
                tag.token,
                tuple(sorted(a.name for a in tag.attributes if markup.local(a.name) not in dialect.in_token)),
            )
            for tag in tags
        ]
        self.kind_counts: list[int] = np.bincount(kind).tolist()
        self.tokens = [*sorted({tag.token for tag in tags}), START, END, TOP]
        numbers = {token: number for number, token in enumerate(self.tokens)}
        self.token: Ints = np.array([numbers[tag.token] for tag in tags], np.int32)[kind]
        self.parent: Ints = found.parent.astype(np.int32)
        self.roots: Ints = (found.parent == NONE).nonzero()[0].astype(np.int32)
        self._offsets: Ints = found.start[self.roots].astype(np.int32)
        self._read_events(found, hash_texts([repr(kind) for kind in self.kinds])[kind])
        self.columns: list[Column] = []
        self.contents: Contents
        if with_contents:
            self.columns, self.contents = read_columns(
                data, found, self.token, self.tokens, dialect, first.surroundings.entity
            )
        self.token = self.token.astype(np.min_scalar_type(len(self.tokens)))

    def _gather(self, entries: Sequence[Part | Entry]) -> tuple[list[Any], list[Any], dict[int, Document]]:
        texts: list[bytes | bytearray] = []
        owners, documents = [], {}
        for number, item in enumerate(entries):
            if isinstance(item, Entry):
                self._entries[number], document = item, item.document
                texts.append(item.data)
                owners.append(np.array([item.owner]))
            else:
                document, indexes = item
                data = document.data
                texts += [data[start:end] for start, end in document.spans[indexes].tolist()]
                owners.append(document.serials[indexes] | document.number << 32)
            documents[document.number] = document
        return texts, owners, documents

    def _read_events(self, found: Scan, kind_hashes: Hashes) -> None:
        """Each node gives two events: its own place in its parent, and its end."""
        size, start, end, top = len(self.token), *range(len(self.tokens) - 3, len(self.tokens))
        token = self.token
        or_top, or_start = np.append(token, np.int32(top)), np.append(token, np.int32(start))
        parent = or_top[found.parent]
        columns = [
            np.concatenate([np.append(parent, np.int32(top))[found.parent], parent]),
            np.concatenate([parent, token]),
            np.concatenate([or_start[found.previous], or_start[found.last_child]]),
            np.concatenate([token, np.full(size, end, np.int32)]),
            np.concatenate([found.text_before, found.text_at_end]),
        ]
        keys = columns[0].astype(np.uint64)
        for column in columns[1:]:
            keys *= np.uint64(len(self.tokens) | 1)
            keys += column.astype(np.uint64)
        labels, firsts = group(keys * ODD)
        names = self.tokens
        rows = zip(*(column[firsts].tolist() for column in columns), strict=True)
        self.events = [Event(names[a], names[b], names[c], names[d], text) for a, b, c, d, text in rows]

        bounds = np.append(self.roots, size)
        entry = np.arange(len(self.roots)).repeat(np.diff(bounds))
        pairs = distinct(labels * len(self.roots) + np.concatenate([entry, entry]))
        self._event_entries: Ints = (pairs % len(self.roots)).astype(np.min_scalar_type(len(self.roots)))
        self._event_bounds: list[int] = pairs.searchsorted(
            np.arange(len(self.events) + 1) * len(self.roots)
        ).tolist()
        place = (np.arange(size) - self.roots[entry]) << 32 | (found.after_descendants - np.arange(size)) << 2
        steps = mix(kind_hashes, place | found.text_before << 1 | found.text_at_end)
        # Equal for entries whose tags, and places of text, are the same.
        self.shapes: Hashes = sums(steps, bounds[:-1], bounds[1:])

    def __len__(self) -> int:
        return len(self.roots)

    def entries_with(self, event: int) -> Ints:
        return self._event_entries[self._event_bounds[event] : self._event_bounds[event + 1]]

    def entry(self, number: int) -> Entry:
        if number not in self._entries:
            owner = int(self.owners[number])
            document = self._documents[owner >> 32]
            index = document.index_of(owner & 0xFFFFFFFF)
            assert index is not None, "a block is not used after its documents are edited"
            self._entries[number] = document.entry(index)
        return self._entries[number]

    def entry_numbers(self, nodes: Ints) -> Ints:
        return self.roots.searchsorted(nodes, "right") - 1

    def place(self, node: int) -> tuple[Entry, int]:
        """The node's entry, and that entry's offset in the block."""
        number = self._entry_number(node)
        return self.entry(number), int(self._offsets[number])

    def _entry_number(self, node: int) -> int:
        return int(self.roots.searchsorted(np.int32(node), "right")) - 1

    def start_tag(self, node: int) -> tuple[Entry, int, int]:
        number = self._entry_number(node)
        entry, ordinal = self.entry(number), node - int(self.roots[number])
        tag = markup.TAG.match(entry.data, entry.tag_starts[ordinal] if ordinal else 0)
        assert tag
        return entry, *tag.span()

    def token_of(self, node: int) -> str:
        return TOP if node == NONE else self.tokens[self.token[node]]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For what both learning and finding need."""
        if key not in self._memo:
            self._memo[key] = compute()
        result: T = self._memo[key]
        return result

    @property
    def sizes(self) -> Ints:
        """How many nodes each entry has."""
        return np.diff(self.roots, append=len(self.token))
