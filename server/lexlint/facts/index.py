"""Which entries define an id, refer to it, or have the same content: across files, and kept through edits."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_texts
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import FRAME, Entry, locate
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.formats.dialect import Dialect
from lexlint.xml import markup


class Postings:
    """The owners of each hash: sorted arrays from the first reading, and what edits have changed since."""

    def __init__(self, parts: Sequence[tuple[Hashes, Ints]]) -> None:
        keys = np.concatenate([np.zeros(0, np.uint64), *(keys for keys, _ in parts)])
        order = keys.argsort()
        self._keys = keys[order]
        self._owners = np.concatenate([np.zeros(0, np.int64), *(owners for _, owners in parts)])[order]
        self._changes: dict[int, Counter[int]] = defaultdict(Counter)

    def counts(self, keys: Hashes) -> Ints:
        order = keys.argsort()  # Sorted queries stay in the cache.
        counts = np.empty(len(keys), np.int64)
        counts[order] = self._keys.searchsorted(keys[order], "right") - self._keys.searchsorted(keys[order])
        for row, key in enumerate(keys.tolist()) if self._changes else ():
            if key in self._changes:
                counts[row] += self._changes[key].total()
        return counts

    def owners(self, key: int) -> list[int]:
        first, last = (self._keys.searchsorted(np.uint64(key), side) for side in ("left", "right"))
        owners = Counter(self._owners[first:last].tolist())
        owners.update(self._changes.get(key, ()))
        return list(owners.elements())

    def change(self, old: Sequence[tuple[Hashes, Ints]], new: Sequence[tuple[Hashes, Ints]]) -> set[int]:
        """Returns the hashes whose owners are now different."""
        net = Counter[tuple[int, int]]()
        for parts, sign in ((old, -1), (new, 1)):
            for keys, owners in parts:
                for pair in zip(keys.tolist(), owners.tolist(), strict=True):
                    net[pair] += sign
        for (key, owner), difference in net.items():
            changes = self._changes[key]
            changes[owner] += difference
            if not changes[owner]:
                del changes[owner]
            if not changes:
                del self._changes[key]
        return {key for (key, _), difference in net.items() if difference}


class Targets:
    """The ids that a column of references points at. One value may hold several, as `#a #b` does."""

    def __init__(self, column: Column, dialect: Dialect) -> None:
        self.column, self._prefix = column, dialect.reference_prefix
        self.rows: Ints = np.arange(len(column), dtype=np.int32)
        self.hashes = column.hashes
        self._are_lists = bool(self._prefix) or (
            b" " in column.data and column.field.attribute in dialect.reference_lists
        )
        if self._are_lists:
            lists = [_ids_in(value, self._prefix) for value in column.values()]
            self.rows = self.rows.repeat(list(map(len, lists)))
            self.hashes = hash_texts(list(chain.from_iterable(lists)))
        elif b"\0\0" in b"\0" + column.data:
            self.rows = column.is_filled.nonzero()[0]
            self.hashes = column.hashes[self.rows]

    def name(self, number: int) -> str:
        return self.column.value(self.rows[number])[slice(*self.span(number))]

    def span(self, number: int) -> tuple[int, int]:
        """Where the id stands in its value."""
        row = self.rows[number]
        value, (first, last) = (
            self.column.value(row),
            self.rows.searchsorted(np.array([row, row + 1], self.rows.dtype)),
        )
        words = list(re.finditer(r"\S+", value))
        start, end = (
            words[number - first].span()
            if self._are_lists and last - first == len(words)
            else (0, len(value))
        )
        return start + len(self._prefix), end


def _ids_in(value: str, prefix: str) -> list[str]:
    if not value.startswith(prefix):
        return []  # It points out of the dictionary.
    words = value.split()
    names = words if all(word.startswith(prefix) for word in words) else [value]
    return [name.removeprefix(prefix) for name in names]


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


def _rows(blocks: Sequence[Block]) -> list[list[tuple[Hashes, Ints]]]:
    """What the blocks put in the postings of ids, of references and of contents."""
    ids, references, contents = [], [], []
    for block in blocks:
        owner_of = block.owners.repeat(block.sizes)
        ids += [(column.hashes[rows], owner_of[column.nodes[rows]]) for column, rows in id_rows(block)]
        references += [(each.hashes, owner_of[each.column.nodes[each.rows]]) for each in targets_of(block)]
        contents.append((block.contents.entry_hashes, block.owners))
    return [ids, references, contents]


def _ids_written_in(text: bytes, document: Document) -> list[str]:
    spans = markup.values_named(text, frozenset(document.dialect.ids))
    return [markup.unescape(text[start:end]) for start, end in spans]


class Index:
    def __init__(self, documents: Sequence[Document], blocks: Sequence[Block]) -> None:
        self._documents = {document.number: document for document in documents}
        self._places = {document.number: place for place, document in enumerate(documents)}
        ids, self._reference_rows, contents = _rows(blocks)
        self.ids, self.contents = Postings(ids), Postings(contents)
        self._id_texts = [column.data for block in blocks for column in id_columns(block)]
        self._firsts: dict[int, Entry] = {}
        self._typed_ids = Counter[str]()
        self._unread_parts: dict[int, dict[int, tuple[object, list[str]]]] = {}
        self._unread = {each.number: self._unread_ids(each) for each in documents} if blocks else {}
        self._hash_unread()

    @cached_property
    def references(self) -> Postings:
        """Sorted only when asked for: a plain check does without."""
        rows, self._reference_rows = self._reference_rows, []
        return Postings(rows)

    def _unread_ids(self, document: Document) -> list[str]:
        """Ids outside the entries, and in entries that do not parse: they are targets all the same."""
        # An edit replaces the frame, or the entry's problem, with a new object. All else is known.
        known, now = self._unread_parts.get(document.number, {}), {}
        for serial, sign in {**document.problems, FRAME: document.frame}.items():
            if serial in known and known[serial][0] is sign:
                now[serial] = known[serial]
            else:
                index = document.index_of(serial)
                text = document.frame if index is None else document.entry(index).data
                now[serial] = sign, _ids_written_in(text, document)
        self._unread_parts[document.number] = now
        return [name for _, names in now.values() for name in names]

    def _hash_unread(self) -> None:
        self._unread_hashes = hash_texts([name for names in self._unread.values() for name in names])

    def resolves(self, keys: Hashes) -> Bools:
        found = self.ids.counts(keys) > 0
        if len(self._unread_hashes) and not found.all():
            found[~found] = np.isin(keys[~found], self._unread_hashes)
        return found

    def entry(self, owner: int) -> Entry:
        document, index = locate(owner, self._documents)
        return document.entry(index)

    def first_in(self, postings: Postings, key: int) -> Entry:
        """Of the key's owners, the one that comes first in the dictionary."""
        if key not in self._firsts:
            self._firsts[key] = self.entry(min(postings.owners(key), key=self._place))
        return self._firsts[key]

    def _place(self, owner: int) -> tuple[int, int]:
        document, index = locate(owner, self._documents)
        return self._places[document.number], index

    def is_referred_to(self, names: list[str]) -> bool:
        return bool(names) and bool(self.references.counts(hash_texts(names)).any())

    def defining(self, name: str) -> Entry | None:
        keys = hash_texts([name])
        return self.first_in(self.ids, int(keys[0])) if self.ids.counts(keys)[0] else None

    def referring(self, name: str) -> list[Entry]:
        return [
            self.entry(owner) for owner in sorted(set(self.references.owners(int(hash_texts([name])[0]))))
        ]

    def similar_ids(self, name: str) -> list[str]:
        """Ids that begin or end like the name: one slip leaves at least one half of it whole."""
        forwards, backwards = self._sorted_ids
        ahead, behind = bisect_left(forwards, name), bisect_left(backwards, name[::-1])
        near = {*forwards[max(ahead - 150, 0) : ahead + 150], *(+self._typed_ids)}
        near |= {text[::-1] for text in backwards[max(behind - 150, 0) : behind + 150]}
        names = sorted(near)
        return [
            each for each, is_there in zip(names, self.resolves(hash_texts(names)), strict=True) if is_there
        ]

    @cached_property
    def _sorted_ids(self) -> tuple[list[str], list[str]]:
        names = b"".join(self._id_texts).decode().split("\0")
        return sorted(names), sorted(name[::-1] for name in names)

    def update(self, old: Sequence[Block], new: Sequence[Block], documents: Sequence[Document]) -> set[int]:
        """Follows edits. Returns the other entries whose findings may have changed with them.

        `documents` are those whose frame or broken entries were touched.
        """
        self._firsts.clear()
        postings = self.ids, self.references, self.contents
        ids, _, contents = (
            each.change(*rows) for each, *rows in zip(postings, _rows(old), _rows(new), strict=True)
        )
        for blocks, sign in ((old, -1), (new, 1)):
            for name in (
                name for block in blocks for column in id_columns(block) for name in column.values()
            ):
                self._typed_ids[name] += sign
                if not self._typed_ids[name]:
                    del self._typed_ids[name]
        unread = {document.number: self._unread_ids(document) for document in documents}
        if any(self._unread.get(number) != names for number, names in unread.items()):
            before = set(self._unread_hashes.tolist())
            self._unread |= unread
            self._hash_unread()
            ids |= before ^ set(self._unread_hashes.tolist())
        affected = {
            owner for key in ids for each in (self.ids, self.references) for owner in each.owners(key)
        }
        return affected | {owner for key in contents for owner in self.contents.owners(key)}
