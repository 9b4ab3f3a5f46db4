"""Which entries define an id or refer to it, and other tables: across files, and kept through edits."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from lexlint import workers
from lexlint.arrays import Bools, Hashes, Ints, hash_texts
from lexlint.dictionary.document import FRAME, Document, Part
from lexlint.dictionary.entry import Entry, entry_owned, locate
from lexlint.facts.block import Block, are_small
from lexlint.facts.ids import defined, id_columns, referred
from lexlint.facts.tables import RowsOf, Table, rows_in
from lexlint.xml import markup


class Unread:
    """The values of some attributes outside the entries, and in entries that do not parse."""

    def __init__(self, attributes: Iterable[str], documents: Sequence[Document]) -> None:
        self._attributes = frozenset(attributes)
        self._parts: dict[int, dict[int, tuple[object, list[str]]]] = {}
        self._values: dict[int, list[str]] = {}
        # The hashes of all, and of those that the last edit has added or removed.
        self._hashes = self.changed = hash_texts([])
        self.update(documents)

    def has(self, keys: Hashes) -> Bools:
        return np.isin(keys, self._hashes) if len(keys) and len(self._hashes) else np.zeros(len(keys), bool)

    def update(self, documents: Sequence[Document]) -> None:
        values, before = {document.number: self._read(document) for document in documents}, self._hashes
        self.changed = before[:0]
        if any(self._values.get(number) != each for number, each in values.items()):
            self._values |= values
            self._hashes = hash_texts([value for each in self._values.values() for value in each])
            self.changed = np.setxor1d(before, self._hashes)

    def _read(self, document: Document) -> list[str]:
        # An edit replaces the frame, or the entry's problem, with a new object. All else is known.
        known, now = self._parts.get(document.number, {}), {}
        for serial, sign in {**document.problems, FRAME: document.frame}.items():
            if serial in known and known[serial][0] is sign:
                now[serial] = known[serial]
            else:
                index = document.index_of(serial)
                text = document.frame if index is None else document.entry_text(index).data
                spans = markup.values_named(text, self._attributes)
                now[serial] = sign, [markup.unescape(text[start:end]) for start, end in spans]
        self._parts[document.number] = now
        return [value for _, values in now.values() for value in values]


class Index:
    def __init__(self, documents: Sequence[Document], blocks: Sequence[Block]) -> None:
        self._documents = {document.number: document for document in documents}
        self._places = {document.number: place for place, document in enumerate(documents)}
        self._tables: dict[RowsOf, Table] = {}
        self.ids, self.references = self.table(defined, blocks), self.table(referred, blocks)
        self._id_texts = [column.data for block in blocks for column in id_columns(block)]
        self._watchers: dict[int, set[int]] = defaultdict(set)
        self._typed_ids = Counter[str]()
        # What is written there counts all the same.
        dialect, read = documents[0].dialect, documents if blocks else []
        self.unread_ids = Unread(dialect.ids, read)
        self.unread_references = Unread(dialect.references, read if dialect.links.meaning else [])

    def table(self, rows_of: RowsOf, blocks: Sequence[Block]) -> Table:
        """Made once for each function, from all the blocks, and from then on kept up to date."""
        if rows_of not in self._tables:
            self._tables[rows_of] = Table(rows_of, partial(rows_in, blocks, rows_of))
        return self._tables[rows_of]

    def outlive(self, blocks: Sequence[Block]) -> None:
        """Reads and sorts the tables for good, so that they need the blocks no more."""
        workers.each(lambda table: table.change([], []), [*self._tables.values()], is_small=are_small(blocks))

    def resolves(self, keys: Hashes) -> Bools:
        return (self.ids.counts(keys) > 0) | self.unread_ids.has(keys)

    def entry(self, owner: int) -> Entry:
        return Entry.at(*locate(owner, self._documents))

    def existing(self, owners: Iterable[int]) -> Iterator[Entry]:
        """The entries that no edit has removed."""
        return filter(None, (entry_owned(owner, self._documents) for owner in owners))

    def twin(self, owner: int, of: Entry) -> Entry:
        """An entry that a finding in another speaks of."""
        self.watch(owner, of.owner)
        return self.entry(owner)

    def watch(self, owner: int, watcher: int) -> None:
        """When the one entry is edited, the watcher is examined again."""
        self._watchers[owner].add(watcher)

    def parts(self, owners: Iterable[int]) -> list[Part]:
        indexes = defaultdict(list)
        for document, index in (locate(owner, self._documents) for owner in owners):
            indexes[document].append(index)
        return [(document, np.sort(each)) for document, each in indexes.items()]

    def comes_before(self, these: Ints, those: Ints) -> Bools:
        owners, numbers = np.unique(np.concatenate([these, those]), return_inverse=True)
        places = np.array([file << 32 | index for file, index in map(self.place, owners.tolist())], np.int64)
        return np.asarray(places[numbers[: len(these)]] < places[numbers[len(these) :]])

    def place(self, owner: int) -> tuple[int, int]:
        """The number of the entry's file, and of the entry in it."""
        document, index = locate(owner, self._documents)
        return self._places[document.number], index

    def first(self, owners: Iterable[int]) -> int:
        return min(owners, key=self.place)

    def is_referred_to(self, names: list[str]) -> bool:
        return bool(names) and bool(self.references.counts(hash_texts(names)).any())

    def defining(self, name: str) -> Entry | None:
        owners = self.ids.owners(hash_texts([name]))
        return self.entry(self.first(owners)) if owners else None

    def referring(self, name: str) -> list[Entry]:
        return [self.entry(owner) for owner in sorted(self.references.owners(hash_texts([name])))]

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
        for table in self._tables.values():
            table.change(old, new)
        for blocks, sign in ((old, -1), (new, 1)):
            for name in (
                name for block in blocks for column in id_columns(block) for name in column.values()
            ):
                self._typed_ids[name] += sign
                if not self._typed_ids[name]:
                    del self._typed_ids[name]
        self.unread_ids.update(documents)
        self.unread_references.update([each for each in documents if each.dialect.links.meaning])
        changed = np.append(self.ids.changed["key"], self.unread_ids.changed)
        edited = (owner for block in old for owner in block.owners.tolist())
        watchers = {watcher for owner in edited for watcher in self._watchers.pop(owner, ())}
        readable = {entry.owner for entry in self.existing(watchers) if not entry.is_broken}
        return self.references.owners(changed) | readable
