"""What to call an entry so that a person can find it: `a-₂, sense 1.2`, or a synset's words.

These names are for showing. Stored decisions go by `Entry.key`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from weakref import WeakKeyDictionary

import numpy as np

from lexlint.arrays import Hashes, Ints, hash_joined, hash_of
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.formats.dialect import OF_OTHER_WORDS, Dialect, Purpose
from lexlint.formats.paths import values_at
from lexlint.formats.tags_in_words import tokens_to
from lexlint.xml import markup
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node

_MOST_WORDS = 3
_LONGEST = 80
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The parts of a language tag that say that it is no orthography.
is_phonetic = re.compile(r"(?i)[-_](?:fon\w+|ipa|phon[ei]\w*|etic|emic|audio|zxxx)(?![a-z])").search
# Signs of length, stress, tone and secondary sounds, and letters that few orthographies have taken up.
_IPA = re.compile("[ːˈˌʰʷʲˠⁿ˥-˩¹²³⁴⁵ɾɹɐʃʒʔɲʂʐɕʑɯɤʊɪʧʤ̩̯̚͡]")
_SAMPLE = 150
_MEANINGS: tuple[Purpose, ...] = ("translation", "definition")
_unfit: WeakKeyDictionary[Document, dict[str, int]] = WeakKeyDictionary()


class EntryNames:
    """Names the entries of one dictionary. It may be kept through edits, but then misses new synonyms."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents

    def of(self, entry: Entry) -> str:
        """Empty for an entry that does not parse or has no text."""
        if entry.is_broken:
            return ""
        dialect = entry.document.dialect
        if entry.root.name in dialect.own_tier and (words := self.words_of(entry.key)):
            return words
        is_wordless = entry.root.name not in dialect.own_tier and not any(entry.values_at(dialect.headword))
        if is_wordless and dialect.headword and (meaning := next(meanings_of(entry), "")):
            return f"(no headword) ‘{_shortened(meaning)}’"
        word = spelling_of(entry)
        return word + _homograph(entry, word)

    def at(self, entry: Entry, offset: int) -> str:
        """With the sense that holds the offset, if the entry has several."""
        sense = sense_at(entry, offset)
        return f"{self.of(entry)}, sense {sense}" if sense else self.of(entry)

    def words_of(self, identifier: str) -> str:
        """The first few words whose senses name this record as their meaning."""
        key = np.uint64(hash_of(identifier))
        members = [
            (document, serial)
            for document, keys, serials in self._members
            for serial in serials[keys.searchsorted(key) : keys.searchsorted(key, "right")].tolist()
        ]
        words = [
            spelling_of(Entry.at(document, index))
            for document, serial in members[:_MOST_WORDS]
            if (index := document.index_of(serial)) is not None
        ]
        if len(members) > _MOST_WORDS:
            words.append("…")
        return ", ".join(dict.fromkeys(filter(None, words)))

    @cached_property
    def _members(self) -> list[tuple[Document, Hashes, Ints]]:
        """For each file, the sorted hashes of the meanings that it names, and the entry that names each."""
        members = []
        for document in self._documents:
            if not (link := document.dialect.examples.link) or not len(document):
                continue
            written = re.compile(re.escape(link.encode()) + rb"""\s*=\s*["']([^"']*)""")
            found = list(written.finditer(document.data))
            keys = hash_joined(b"".join(each[1].replace(b"\0", b"") + b"\0" for each in found))[1]
            starts = [each.start() for each in found]
            serials = document.serials[np.maximum(document.spans[:, 0].searchsorted(starts) - 1, 0)]
            order = keys.argsort(kind="stable")
            members.append((document, keys[order], serials[order]))
        return members


def spelling_of(entry: Entry) -> str:
    """The headword, in the working orthography if the entry has it in that."""
    purpose_of = entry.document.dialect.purpose_of
    own = (each for each in entry.headwords() if purpose_of(tokens_to(each[0])) not in OF_OTHER_WORDS)
    forms = [(node.language, text) for node, text in own]
    if len({language for language, _ in forms}) > 1:
        unfit = _unfitness(entry.document)
        forms.sort(key=lambda form: 3 if is_phonetic(form[0]) else unfit.get(form[0], 1))
    return _shortened(forms[0][1] if forms else entry.headword)


def _unfitness(document: Document) -> dict[str, int]:
    """Of each language of headwords: 2 if it reads as IPA whatever its tag, 1 if few entries have it."""
    if document not in _unfit:
        having, phonetic = Counter[str](), Counter[str]()
        for index in range(0, len(document), len(document) // _SAMPLE + 1):
            forms = Entry.at(document, index).headwords()
            for language, text in {node.language: text for node, text in forms}.items():
                having[language] += 1
                phonetic[language] += bool(_IPA.search(text))
        _unfit[document] = {
            language: 1 if 2 * count <= max(having.values()) else 2 if 5 * phonetic[language] > count else 0
            for language, count in having.items()
        }
        if 0 not in _unfit[document].values():  # The orthography itself has such letters.
            _unfit[document] = {language: rank % 2 for language, rank in _unfit[document].items()}
    return _unfit[document]


def meanings_of(entry: Entry) -> Iterator[str]:
    """Its glosses, translations and definitions."""
    dialect = entry.document.dialect
    attributes = _meaningful(dialect)
    for node in () if entry.is_broken else entry.root.walk():
        for attribute in attributes.get(node.name, ()):
            if dialect.purpose_of(tokens_to(node), attribute) in _MEANINGS:
                yield from filter(None, [node.get(attribute) if attribute else entry.text_of(node)])


@cache
def _meaningful(dialect: Dialect) -> dict[str, set[str]]:
    """The elements that may hold a meaning, each with the attributes that may. Its text goes by ""."""
    found = defaultdict[str, set[str]](set)
    for path in (path for purpose in _MEANINGS for path in dialect.purposes.get(purpose, ())):
        steps, _, attribute = path.partition("@")
        found[name_of(steps.rpartition("/")[2])].add(attribute)
    return found


def _shortened(text: str) -> str:
    text = text.strip()
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _homograph(entry: Entry, word: str) -> str:
    for _, value in entry.values_at(entry.document.dialect.homograph):
        # A key may be the headword with its number. A long number counts entries, not homographs.
        mark = value.strip().removeprefix(word)
        if re.fullmatch("[1-9][0-9]?", mark):
            return mark.translate(_SUBSCRIPTS)
        if re.fullmatch("[a-z]|[IVX]+", mark):
            return f" ({mark})"
    return ""


def sense_at(entry: Entry, offset: int) -> str:
    """Such as `2.1`. Empty outside the senses, and in an entry's only one."""
    if entry.is_broken:
        return ""
    senses = [each for each in entry.root.at(offset).upward() if each.name in entry.document.dialect.senses]
    numbers = sense_numbers(entry) if senses else {}
    return numbers.get(senses[0].start, "") if len(numbers) > 1 else ""


def sense_numbers(entry: Entry) -> dict[int, str]:
    """By where each sense starts: the number that is written in it, or else its place among its like."""
    dialect, numbers = entry.document.dialect, dict[int, str]()
    opens_a_sense = re.compile(markup.any_of(dialect.senses))

    def senses_in(node: Node) -> Iterator[Node]:
        for child in node.children:
            if child.name in dialect.senses:
                yield child
            elif opens_a_sense.search(entry.data, child.content_start, child.content_end):
                yield from senses_in(child)

    def number(node: Node, above: str) -> None:
        for place, sense in enumerate(senses_in(node), 1):
            written = (
                value for path in dialect.sense_number for _, value in values_at(sense, path, entry.text_of)
            )
            own = next(written, "").strip(" .") or str(place)
            numbers[sense.start] = own if own.startswith(above) else above + own
            number(sense, numbers[sense.start] + ".")

    number(entry.root, "")
    return numbers
