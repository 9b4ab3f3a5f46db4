"""One record of a dictionary. Offsets in it count from its own start."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Self

from lexlint.arrays import Ints
from lexlint.dictionary.document import FRAME, Document
from lexlint.formats.paths import OPENING_TEXT, first_name_in, values_at
from lexlint.xml import markup
from lexlint.xml.edits import Edit, apply
from lexlint.xml.splices import Splicer
from lexlint.xml.tree import Node

_SERIAL_BITS = 32
_SERIAL_MASK = (1 << _SERIAL_BITS) - 1


def owners_of(document: Document, indexes: Ints) -> Ints:
    """`Entry.owner` for the entries at these indexes."""
    owners: Ints = document.serials[indexes] | document.number << _SERIAL_BITS
    return owners


def documents_of(owners: Ints) -> Ints:
    """By their numbers."""
    return owners >> _SERIAL_BITS


def locate(owner: int, documents: Mapping[int, Document]) -> tuple[Document, int]:
    """The document, from among those given by number, and the index at which the entry stands now."""
    document = documents[owner >> _SERIAL_BITS]
    index = document.index_of(owner & _SERIAL_MASK)
    assert index is not None, "no block or index outlives the edit that removes one of its entries"
    return document, index


class Entry:
    def __init__(self, document: Document, serial: int, data: bytes, is_broken: bool = False) -> None:
        self.document, self.serial, self.data, self.is_broken = document, serial, data, is_broken

    @classmethod
    def at(cls, document: Document, index: int) -> Self:
        return cls(document, *document.entry_text(index))

    @classmethod
    def frame_of(cls, document: Document) -> Self:
        """It stands for all that is outside the entries, and has no tree."""
        return cls(document, FRAME, b"", is_broken=True)

    @property
    def owner(self) -> int:
        """Names this entry among all documents."""
        return self.document.number << _SERIAL_BITS | self.serial & _SERIAL_MASK

    @property
    def exists(self) -> bool:
        return self.serial == FRAME or self.document.index_of(self.serial) is not None

    @property
    def start(self) -> int:
        """Where the entry stands in its file now."""
        index = self.document.index_of(self.serial)
        return 0 if index is None else int(self.document.spans[index, 0])

    @property
    def line(self) -> int:
        """From 1."""
        return self.document.lines.line_at(self.start) + 1

    @cached_property
    def root(self) -> Node:
        """The tree. A broken entry has none: ask `is_broken` first."""
        return self.document.parse(self.data)

    def forget_tree(self) -> None:
        """Frees its memory. It is parsed again if it is asked for."""
        for name in ("root", "splicer"):
            vars(self).pop(name, None)

    def tag_span(self, ordinal: int) -> tuple[int, int]:
        """Of the start tag that is so many into the entry. Much cheaper than the tree."""
        tag = markup.TAG.match(self.data, self._tag_starts[ordinal] if ordinal else 0)
        assert tag
        return tag.span()

    @cached_property
    def _tag_starts(self) -> list[int]:
        masked = markup.mask(self.data, self.document.dialect.layout)
        return [found.start() for found in re.finditer(rb"<[^/]", masked)]

    @cached_property
    def splicer(self) -> Splicer:
        before = bytes(self.document.data[max(self.start - 200, 0) : self.start])
        return Splicer(
            self.data, self.root, before[len(before.rstrip()) :].decode(), self.document.dialect.layout
        )

    def text(self, start: int, end: int) -> str:
        return markup.unescape(self.data[start:end], self.document.surroundings.entity)

    def text_of(self, node: Node) -> str:
        """All the text in a node, with its white space evened out."""
        return " ".join(self.text(node.content_start, node.content_end).split())

    def content_values(self, node: Node) -> list[str]:
        """The node's attribute values, sorted, less those that a new export or its token accounts for."""
        dialect, attributes = self.document.dialect, node.attributes
        others = {*dialect.ids, *dialect.bookkeeping, *dialect.in_token} if attributes else ()
        return sorted(each.value for each in attributes if markup.local(each.name) not in others)

    def values_at(self, paths: Sequence[str]) -> Iterator[tuple[Node, str]]:
        for path in () if self.is_broken else paths:
            yield from self._values_in(self.root, path)

    def _values_in(self, root: Node, path: str) -> Iterator[tuple[Node, str]]:
        if path != OPENING_TEXT:
            yield from values_at(root, path, self.text_of)
        elif words := self.text(root.content_start, self.data.find(b"<", root.content_start)).split():
            yield root, " ".join(words)

    def headwords(self) -> Iterator[tuple[Node, str]]:
        """They mostly come early in a long entry, whose rest is not parsed for them."""
        dialect = self.document.dialect
        if self.is_broken or "root" in vars(self):
            yield from self.values_at(dialect.headword)
            return
        names = {first_name_in(path).encode() for path in dialect.headword} - {b""}
        until = max([0, *(self.data.rfind(sign + name) for name in names for sign in (b"<", b"/", b":"))])
        start = self.document.parse(self.data, until)
        for path in dialect.headword:
            yield from self._values_in(start, path)

    @cached_property
    def headword(self) -> str:
        found = next(self.headwords(), None)
        if found or self.is_broken:
            return found[1] if found else ""
        texts = (self.text_of(node) for node in self.root.walk() if node.has_text)
        return next(texts, "")[:60]

    @cached_property
    def key(self) -> str:
        """What names the entry in any file and any export: its id, or else its headword."""
        ids = self.values_at([f"@{name}" for name in self.document.dialect.ids])
        return unicodedata.normalize("NFC", next((value for _, value in ids), None) or self.headword)

    def can_take(self, made: Sequence[Edit]) -> bool:
        """Whether it is still well-formed after these edits, which are in order."""
        # An entry may be huge. A part of it nearly always tells, unless it lacks a namespace.
        for low, high in (self.root.around(made[0].start, made[-1].end), (0, len(self.data))):
            edited = apply(self.data[low:high], [each.moved(-low) for each in made])
            if self.document.surroundings.first_problem(edited) is None:
                return True
        return False

    def as_written(self, made: Sequence[Edit]) -> Sequence[Edit]:
        return self.document.as_written(self.data, made)

    def stamp(self, now: datetime) -> list[Edit]:
        """Updates the date by which the dialect's editor tells that an entry has changed."""
        name = self.document.dialect.modified
        if not name or self.is_broken or self.root.get(name) is None:
            return []
        return self.splicer.set_attribute(self.root, name, f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")


def entry_owned(owner: int, documents: Mapping[int, Document]) -> Entry | None:
    """None if an edit has removed it."""
    document = documents[owner >> _SERIAL_BITS]
    index = document.index_of(owner & _SERIAL_MASK)
    return None if index is None else Entry.at(document, index)


def entry_around(document: Document, offset: int) -> Entry | None:
    index = document.index_at(offset)
    return None if index is None else Entry.at(document, index)
