"""An entry as the example filter sees it: a headword, its other forms, and senses with their citations."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import EntryNames, sense_numbers
from lexlint.dictionary.opening import Dictionary
from lexlint.examples.entries.printed_examples import Citation, citations_of, is_own
from lexlint.examples.sentences import Headword, tidied
from lexlint.examples.text.grammar import part_of_speech
from lexlint.facts.entry_lookup import likely_indexes
from lexlint.facts.folding import composed
from lexlint.facts.index import Index
from lexlint.formats.paths import values_at
from lexlint.xml import markup
from lexlint.xml.tree import Node

_LANGUAGE_OF_BODY = re.compile(
    rb"""<(?:\w+:)?(?:text|body|div\d?|Lexicon)\s[^<>]*?\blang(?:uage)?\s*=\s*["']([^"']+)"""
    rb"""|att=["']language["']\s+val=["']([^"']+)"""
)


@dataclass(frozen=True)
class Sense:
    # The sense's element and, in a wordnet, its synset.
    places: list[tuple[Entry, Node]]
    number: str  # As reports give it.
    glosses: tuple[str, ...]
    gloss_languages: set[str]
    citations: list[Citation]

    @property
    def gloss(self) -> str:
        return "; ".join(self.glosses)


@dataclass(frozen=True)
class Lexeme:
    entry: Entry
    headword: str
    variants: tuple[str, ...]
    parts_of_speech: tuple[str, ...]
    senses: list[Sense]
    # Those that are in no sense.
    own_citations: list[Citation]

    @property
    def key(self) -> str:
        """Names the entry in stored decisions. Homographs with no id differ in their first meaning."""
        if any(self.entry.root.get(name) for name in self.entry.document.dialect.ids):
            return self.entry.key
        meaning = [*self.parts_of_speech[:1], *(sense.gloss for sense in self.senses[:1])]
        return f"{self.headword}:{zlib.crc32(' '.join(meaning).encode(errors='replace')):x}"

    @property
    def name(self) -> str:
        """As reports give it."""
        is_synset = self.entry.root.name in self.entry.document.dialect.own_tier
        return self.headword if is_synset else EntryNames(()).of(self.entry)

    @property
    def writing_systems(self) -> list[str]:
        """The language tags that the entry gives to its headword's forms."""
        forms = self.entry.values_at(self.entry.document.dialect.headword)
        return [node.language for node, _ in forms if node.language]

    @property
    def as_headword(self) -> Headword:
        """A sense's examples count as its gloss, which is often in another language than they are."""
        glosses = (" ".join([sense.gloss, *(each.text for each in sense.citations)]) for sense in self.senses)
        parts = set(map(part_of_speech, self.parts_of_speech))
        texts = tuple(each.text for _, each in self.citations)
        part = parts.pop() if len(parts) == 1 else ""
        written = {value for _, value in self.entry.values_at(self.entry.document.dialect.headword)}
        lemmas = (self.headword, *(each for each in self.variants if each in written))
        senses = tuple((sense.number, sense.glosses) for sense in self.senses)
        return Headword(
            self.headword, self.variants, tuple(glosses), part, texts, self.key, self.name, lemmas, senses
        )

    def holders_of(self, text: str) -> list[int | None]:
        """The place of each sense that has this example, or None for the entry itself."""
        return [n for n, each in self.citations if composed(each.text) == composed(tidied(text))]

    @property
    def citations(self) -> list[tuple[int | None, Citation]]:
        """Each with the number of its sense, from 0."""
        in_senses = [(n, each) for n, sense in enumerate(self.senses) for each in sense.citations]
        return [*in_senses, *((None, each) for each in self.own_citations)]


def lexeme_of(entry: Entry, index: Index) -> Lexeme:
    dialect, root = entry.document.dialect, entry.root
    labels = _own_labels(entry)
    if dialect.examples.link and root.name in dialect.own_tier:
        # A synset: its words are those of the entries that name it.
        members = [each for each in index.referring(entry.key) if each.root.name not in dialect.own_tier]
        headword, *variants = [each.headword for each in members] or [""]
        return Lexeme(
            entry, headword, tuple(variants), labels, [_sense([(entry, root)], "1", headword, index)], []
        )
    senses, numbers = [], sense_numbers(entry)
    for node in root.walk():
        if node.name in dialect.senses:
            name = node.get(dialect.examples.link)
            linked = index.defining(name) if name else None
            places = [(entry, node), *([(linked, linked.root)] if linked else [])]
            senses.append(_sense(places, numbers.get(node.start, "1"), entry.headword, index))
    forms = dict.fromkeys(value for _, value in _own_values(entry, root, dialect.examples.variants))
    others = tuple(form for form in forms if form != entry.headword)
    return Lexeme(
        entry, entry.headword, others, labels, senses, citations_of(entry, root, entry.headword, index)
    )


def entries_of(dictionary: Dictionary, most: int | None = None) -> list[Entry]:
    """All, or an even sample of about `most`."""
    step = -(-sum(map(len, dictionary.documents)) // most) if most else 1
    entries = (
        Entry.at(document, at)
        for document, usable in dictionary.parts()
        for at in usable[:: step or 1].tolist()
    )
    return list(entries)


def word_lexemes(entries: Iterable[Entry], index: Index) -> Iterator[Lexeme]:
    for entry in entries:
        if entry.root.name not in entry.document.dialect.own_tier and entry.headword:
            yield lexeme_of(entry, index)


def lexeme_keyed(dictionary: Dictionary, index: Index, key: str) -> Lexeme | None:
    """The entry with this `Lexeme.key`, wherever it stands now."""
    defining, (word, _, _) = index.defining(key), key.rpartition(":")
    headed = (
        Entry.at(each, at) for each in dictionary.documents for at in sorted(likely_indexes(word, each))
    )
    entries = [defining] if defining else headed if word else []
    lexemes = (lexeme_of(entry, index) for entry in entries if not entry.is_broken)
    return next((lexeme for lexeme in lexemes if lexeme.key == key), None)


def _own_labels(entry: Entry) -> tuple[str, ...]:
    """The parts of speech of the entry and its senses, but not those of a translation or an example."""
    dialect = entry.document.dialect
    found = (
        pair
        for path in dialect.purposes.get("part-of-speech", ())
        for start in (entry.root.walk() if path.startswith("@") else [entry.root])
        for pair in values_at(start, path, entry.text_of)
    )
    return tuple(label for node, label in found if is_own(entry, node, entry.root, through=dialect.senses))


def _sense(places: list[tuple[Entry, Node]], number: str, headword: str, index: Index) -> Sense:
    paths = places[0][0].document.dialect.examples.glosses
    found = [pair for entry, node in places for pair in _own_values(entry, node, paths)]
    glosses, languages = dict.fromkeys(value for _, value in found), {node.language for node, _ in found}
    citations = [each for entry, node in places for each in citations_of(entry, node, headword, index)]
    return Sense(places, number, tuple(glosses), languages - {""}, citations)


def _own_values(entry: Entry, owner: Node, paths: Sequence[str]) -> Iterator[tuple[Node, str]]:
    found = (pair for path in paths for pair in values_at(owner, path, entry.text_of))
    return ((node, value) for node, value in found if is_own(entry, node, owner))


def outer_language(document: Document) -> str:
    """That of the text around the entries. In a bilingual dictionary it is often that of the translations."""
    outer = [found[found.lastindex or 1] for found in _LANGUAGE_OF_BODY.finditer(document.frame)]
    return markup.unescape(outer[-1]) if outer else ""
