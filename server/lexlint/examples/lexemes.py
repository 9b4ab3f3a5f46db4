"""An entry as the example filter sees it: a headword, its other forms, and senses with their citations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.facts.block import read_blocks
from lexlint.facts.index import Index
from lexlint.formats.dialect import ExampleMarkup
from lexlint.formats.paths import values_at
from lexlint.xml import markup, tree
from lexlint.xml.tree import Node

_LANGUAGE_OF_BODY = re.compile(
    rb"""<(?:\w+:)?(?:text|body|div\d?|Lexicon)\s[^<>]*?\blang(?:uage)?\s*=\s*["']([^"']+)"""
    rb"""|att=["']language["']\s+val=["']([^"']+)"""
)


@dataclass(frozen=True)
class Citation:
    text: str
    source: str
    entry: Entry
    node: Node


@dataclass(frozen=True)
class Sense:
    # The sense's element and, in a wordnet, its synset.
    places: list[tuple[Entry, Node]]
    gloss: str
    citations: list[Citation]


@dataclass(frozen=True)
class Lexeme:
    entry: Entry
    headword: str
    variants: tuple[str, ...]
    # The tag that the file gives to the headword's language, if any.
    language: str
    senses: list[Sense]
    # Those that are in no sense.
    own_citations: list[Citation]

    @property
    def citations(self) -> list[tuple[int | None, Citation]]:
        """Each with the number of its sense, from 0."""
        in_senses = [(n, each) for n, sense in enumerate(self.senses) for each in sense.citations]
        return [*in_senses, *((None, each) for each in self.own_citations)]


def lexeme_of(entry: Entry, index: Index) -> Lexeme:
    dialect, root = entry.document.dialect, entry.root
    if dialect.examples.link and root.name in dialect.own_tier:
        # A synset: its words are those of the entries that name it.
        members = [each for each in index.referring(entry.key) if each.root.name not in dialect.own_tier]
        headword, *variants = [each.headword for each in members] or [""]
        senses = [_sense([(entry, root)], headword)]
        return Lexeme(entry, headword, tuple(variants), _language(entry), senses, [])
    senses = []
    for node in root.walk():
        if node.name in dialect.senses:
            name = node.get(dialect.examples.link)
            linked = index.defining(name) if name else None
            senses.append(
                _sense([(entry, node), *([(linked, linked.root)] if linked else [])], entry.headword)
            )
    forms = dict.fromkeys(value for _, value in _own_values(entry, root, dialect.examples.variants))
    others = tuple(form for form in forms if form != entry.headword)
    return Lexeme(
        entry, entry.headword, others, _language(entry), senses, _citations(entry, root, entry.headword)
    )


def lexemes_without_examples(dictionary: Dictionary) -> Iterator[Lexeme]:
    dialect = dictionary.dialect
    blocks = read_blocks(dictionary.parts(), with_contents=True) if dialect.examples.link else []
    index = Index(dictionary.documents, blocks)
    for entry in (entry for document in dictionary.documents for entry in document.entries()):
        if entry.root.name not in dialect.own_tier:
            lexeme = lexeme_of(entry, index)
            if lexeme.headword and not lexeme.citations:
                yield lexeme


def template_tree(template: str) -> Node:
    return tree.parse(template.encode(), frozenset(), frozenset(), markup.standard_entity)


def kind_of(node: Node) -> tuple[str, str | None]:
    """What tells an example from a translation that is written with the same element."""
    return node.name, node.get("type")


@cache
def _example_kinds(examples: ExampleMarkup) -> set[tuple[str, str | None]]:
    return {kind_of(template_tree(template)) for template in examples.templates}


def _sense(places: list[tuple[Entry, Node]], headword: str) -> Sense:
    paths = places[0][0].document.dialect.examples.glosses
    glosses = dict.fromkeys(value for entry, node in places for _, value in _own_values(entry, node, paths))
    citations = [each for entry, node in places for each in _citations(entry, node, headword)]
    return Sense(places, "; ".join(glosses), citations)


def _is_own(entry: Entry, node: Node, owner: Node) -> bool:
    """Whether no other sense, nested entry or example stands between the two."""
    dialect, above = entry.document.dialect, node.parent
    while above and above is not owner:
        is_unit = above.name in dialect.senses | dialect.records | dialect.examples.nested
        if is_unit or kind_of(above) in _example_kinds(dialect.examples):
            return False
        above = above.parent
    return True


def _own_values(entry: Entry, owner: Node, paths: Sequence[str]) -> Iterator[tuple[Node, str]]:
    found = (pair for path in paths for pair in values_at(owner, path, entry.text_of))
    return ((node, value) for node, value in found if _is_own(entry, node, owner))


def _citations(entry: Entry, owner: Node, headword: str) -> list[Citation]:
    examples, citations = entry.document.dialect.examples, []
    mark = re.compile(rb"<(?:\w+:)?%b\b[^<>]*/>" % re.escape(examples.headword_mark.encode() or b"<"))

    def text_of(node: Node) -> str:
        raw = mark.sub(
            lambda _: markup.escape(headword).encode(), entry.data[node.content_start : node.content_end]
        )
        return " ".join(markup.unescape(raw, entry.document.surroundings.entity).split())

    def children_at(example: Node, paths: Sequence[str]) -> list[str]:
        for path in paths:
            depth = len([step for step in path.partition("@")[0].split("/") if step])
            found = [pair for pair in values_at(example, path, text_of) if _above(pair[0], depth) is example]
            if found:  # Those under another parent are the same sentence in another script or language.
                return [value for node, value in found if node.parent is found[0][0].parent]
        return []

    for node in owner.walk():
        if kind_of(node) in _example_kinds(examples) and _is_own(entry, node, owner):
            source = "; ".join(children_at(node, examples.source))
            citations += [Citation(text, source, entry, node) for text in children_at(node, examples.text)]
    return citations


def _above(node: Node | None, steps: int) -> Node | None:
    return _above(node.parent, steps - 1) if node and steps else node


def _language(entry: Entry) -> str:
    node: Node | None = next((node for node, _ in entry.values_at(entry.document.dialect.headword)), None)
    while node and not node.get("lang"):
        node = node.parent
    if node:
        return node.get("lang") or ""
    outer = [found[found.lastindex or 1] for found in _LANGUAGE_OF_BODY.finditer(entry.document.frame)]
    return markup.unescape(outer[-1]) if outer else ""
