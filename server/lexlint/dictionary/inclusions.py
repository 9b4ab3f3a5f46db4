"""The places where a file takes in the text of another, by XInclude or by an entity."""

import html.entities
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from lexlint import storage
from lexlint.dictionary.document import Document
from lexlint.dictionary.layout import STAND_IN
from lexlint.formats import root_start
from lexlint.xml import asides, markup, tree

_INCLUDE = re.compile(rb"<(?:[\w.-]+:)?include\s" + markup.IN_TAG)
_ENTITY = re.compile(rb"&([^\s;&#]+);")
_ADDRESS = re.compile(r"\w{2,}:")


@dataclass
class Inclusion:
    document: Document
    offset: int
    # Of the file, as it is written.
    name: str
    # Why it is never followed, and what to do. Empty if it may be.
    obstacle: str

    @property
    def path(self) -> Path:
        """Without `..`, unless that leads back out of a link."""
        written = self.document.path.parent / self.name
        plain = Path(os.path.normpath(written))
        return plain if storage.resolved(plain) == storage.resolved(written) else written

    @cached_property
    def target(self) -> Path:
        return storage.resolved(self.path)

    @property
    def is_inside_an_entry(self) -> bool:
        return self.document.index_at(self.offset) is not None


def inclusions_in(document: Document) -> list[Inclusion]:
    """Without those in the header, which is not checked."""
    if document.problems and asides.first_unclosed(bytes(document.data)):
        return []  # What is hidden cannot be told, and that is reported.
    found = [*_by_xinclude(document)]
    if document.data.find(b"<!DOCTYPE", 0, root_start(document.data)) >= 0:
        found += [*_by_external_entity(document), *_by_other_entity(document)]
    headers = [document.from_frame([*span]) for span in document.header_spans()] if found else []
    return [each for each in found if not any(start <= each.offset < end for start, end in headers)]


def _search(pattern: re.Pattern[bytes], document: Document) -> Iterator[re.Match[bytes]]:
    """After the prolog, and outside comments."""
    return pattern.finditer(markup.mask(bytes(document.data), frozenset()), root_start(document.data))


def _by_xinclude(document: Document) -> Iterator[Inclusion]:
    data = document.data
    if b"/XInclude" not in data or not (b":include" in data or b"<include" in data):
        return
    for tag in _search(_INCLUDE, document):
        values = {
            key: markup.unescape(data[a:b]) for key, _, a, b in markup.attributes(tag.string, *tag.span())
        }
        name, obstacle = unquote(values.get("href", "")).replace("\0", ""), ""
        if not name:  # It repeats a piece of the same file.
            continue
        if document.index_at(tag.start()) is not None:
            obstacle = "it is included inside an entry. Put its text in the entry"
        elif values.get("parse") == "text":
            continue
        elif _ADDRESS.match(name):
            obstacle = "it is an address. Include a copy by its file name"
        yield Inclusion(document, tag.start(), name, obstacle)


def _by_external_entity(document: Document) -> Iterator[Inclusion]:
    files = document.surroundings.entity_files
    for found in _search(_ENTITY, document) if files else ():
        if name := files.get(found[1].decode(errors="replace")):
            obstacle = "it is an external entity. Take it in by XInclude, or put its text here"
            yield Inclusion(document, found.start(), name, obstacle)


def _by_other_entity(document: Document) -> Iterator[Inclusion]:
    """Those that stand among the entries, and hold markup or come from a DTD that is not read."""
    surroundings, start = document.surroundings, root_start(document.frame)
    if not surroundings.doctype or document.problems or b"&" not in document.frame[start:]:
        return
    frame = markup.mask(b" " * start + document.frame[start:], frozenset())
    root = tree.parse(frame, frozenset(), frozenset(), markup.standard_entity)
    holders = {
        node.parent.name for node in root.walk() if node.parent and frame.startswith(STAND_IN, node.start)
    }
    for found in _ENTITY.finditer(frame):
        name = found[1].decode(errors="replace")
        is_known = name in surroundings.internal_entities or name in surroundings.entity_files
        may_hold_entries = found[0] in surroundings.markup_entities or not (
            is_known or f"{name};" in html.entities.html5
        )
        if may_hold_entries and root.at(found.start()).name in holders:
            obstacle = "it is an entity that may hold entries. Put its text here"
            yield Inclusion(document, document.from_frame([found.start()])[0], f"&{name};", obstacle)
