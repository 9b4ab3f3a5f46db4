"""The examples that an entry has: written in it, or held by reference."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from lexlint.dictionary.document import FRAME
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import is_phonetic
from lexlint.facts.index import Index
from lexlint.formats.dialect import ExampleMarkup
from lexlint.formats.paths import values_at
from lexlint.xml import markup, tree
from lexlint.xml.tree import Node


@dataclass(frozen=True)
class Citation:
    text: str
    source: str
    # The example, or the element that refers to it.
    entry: Entry
    node: Node
    # The language tag of each way in which it is written, with that text.
    writings: tuple[tuple[str, str], ...]


def template_tree(template: str) -> Node:
    return tree.parse(template.encode(), frozenset(), frozenset(), markup.standard_entity)


def kind_of(node: Node) -> tuple[str, str | None]:
    """What tells an example from a translation that is written with the same element."""
    return node.name, node.get("type")


@cache
def _example_kinds(examples: ExampleMarkup) -> set[tuple[str, str | None]]:
    return {kind_of(template_tree(template)) for template in examples.templates}


def is_own(entry: Entry, node: Node, owner: Node, through: Collection[str] = ()) -> bool:
    """Whether no other sense, nested entry, example or translation stands between the two."""
    dialect, above = entry.document.dialect, node.parent
    while above and above is not owner:
        is_unit = above.name in dialect.senses | dialect.records | dialect.examples.nested
        kinds = _example_kinds(dialect.examples)
        is_quoted = kind_of(above) in kinds or (bool(through) and above.name in dict(kinds))
        if (is_unit and above.name not in through) or is_quoted:
            return False
        above = above.parent
    return True


def citations_of(entry: Entry, owner: Node, headword: str, index: Index) -> list[Citation]:
    kinds, citations = _example_kinds(entry.document.dialect.examples), list[Citation]()
    for node in owner.walk():
        is_example = kind_of(node) in kinds
        if (is_example or _targets(entry, node)) and is_own(entry, node, owner):
            found = _read(entry, node, headword) if is_example else []
            if not found and (is_example or _may_stand_for_example(node, kinds)):
                pointers = node.walk() if is_example else [node]
                targets = (each for pointer in pointers for each in _referred(entry, pointer, index))
                found = [
                    each for holder, target in targets for each in _read(holder, target, holder.headword)
                ]
            citations += [Citation(text, source, entry, node, writings) for text, source, writings in found]
    return citations


def _may_stand_for_example(node: Node, kinds: set[tuple[str, str | None]]) -> bool:
    """An empty pointer may, and so may any reference that has an example's type."""
    return not node.items or any(kind and kind == node.get("type") for _, kind in kinds)


def _targets(entry: Entry, node: Node) -> list[str]:
    dialect = entry.document.dialect
    values = (each.value for each in node.attributes if markup.local(each.name) in dialect.references)
    names = (name for value in values for name in value.split() if name.startswith(dialect.reference_prefix))
    return [name.removeprefix(dialect.reference_prefix) for name in names]


def _referred(entry: Entry, pointer: Node, index: Index) -> Iterator[tuple[Entry, Node]]:
    """The examples that it points at, or at whose sentence it points."""
    dialect = entry.document.dialect
    if pointer.get(dialect.examples.link):
        return
    for name in _targets(entry, pointer):
        holder = index.defining(name) or _outside_entries(entry, name)
        for node in holder.root.walk() if holder and not holder.is_broken else ():
            if name in map(node.get, dialect.ids):
                around = (each for each in (node, node.parent) if each)
                example = next((e for e in around if kind_of(e) in _example_kinds(dialect.examples)), None)
                if holder and example:
                    yield holder, example


def _outside_entries(entry: Entry, name: str) -> Entry | None:
    """An example that stands before or after the entries, read as if it were an entry."""
    frame = entry.document.frame
    names = {name.encode() for name, _ in _example_kinds(entry.document.dialect.examples)}
    starts: list[int] = []
    quoted = re.compile(rb"""id\s*=\s*["']%b["']""" % re.escape(name.encode()))
    for tag in markup.TAG.finditer(frame) if quoted.search(frame) else ():
        if tag[2].rpartition(b":")[2] in names and not tag[3].endswith(b"/"):
            if not tag[1]:
                starts.append(tag.start())
            elif starts and quoted.search(data := frame[starts.pop() : tag.end()]):
                return Entry(entry.document, FRAME, data)
    return None


def _read(entry: Entry, example: Node, headword: str) -> list[tuple[str, str, tuple[tuple[str, str], ...]]]:
    examples = entry.document.dialect.examples
    mark = re.compile(rb"<(?:\w+:)?%b\b[^<>]*/>" % re.escape(examples.headword_mark.encode() or b"<"))

    def text_of(node: Node) -> str:
        raw = mark.sub(
            lambda _: markup.escape(headword).encode(), entry.data[node.content_start : node.content_end]
        )
        return " ".join(markup.unescape(raw, entry.document.surroundings.entity).split())

    def children_at(paths: Sequence[str]) -> list[tuple[Node, str]]:
        for path in paths:
            depth = len([step for step in path.partition("@")[0].split("/") if step])
            if found := [p for p in values_at(example, path, text_of) if _above(p[0], depth) is example]:
                return found
        return []

    def first_of(found: list[tuple[Node, str]]) -> list[str]:
        """Those under another parent are the same sentence in another script or language."""
        found = sorted(found, key=lambda pair: bool(is_phonetic(pair[0].language)))
        return [value for node, value in found if node.parent is found[0][0].parent]

    texts, source = children_at(examples.text), "; ".join(first_of(children_at(examples.source)))
    writings = tuple((node.language or _sibling_tag(entry, node), text) for node, text in texts)
    return [(text, source, writings) for text in first_of(texts)]


def _sibling_tag(entry: Entry, node: Node) -> str:
    sibling = entry.document.dialect.language_sibling
    paths = [f"{sibling}@{name}" for name in entry.document.dialect.texts] if sibling else []
    found = (pair for path in paths for pair in values_at(node.parent or node, path, entry.text_of))
    return next((tag for _, tag in found), "")


def _above(node: Node | None, steps: int) -> Node | None:
    return _above(node.parent, steps - 1) if node and steps else node
