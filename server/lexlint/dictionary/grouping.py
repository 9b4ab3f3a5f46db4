"""Which files are parts of one dictionary. When in doubt, files stay apart."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import islice

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.formats.dialect import Dialect
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.xml import markup
from lexlint.xml.tokens import language_of

# So many files that are each too small to learn from are a dictionary kept in small files.
_MANY = 5
TITLE_WITHIN = 20_000
_SAMPLE = 60
_ENOUGH = 10
_PART_NAME = re.compile(r"\b(?:\w|\d+|[ivxlc]+|vol|volume|part|letter|band|teil|tome|buchstabe|lettre)\b|\W")


class _FileGroup:
    """Files that are taken to belong together, and a sample of their entries."""

    def __init__(self, documents: list[Document], title: str) -> None:
        self.documents, self.title = documents, title

    @cached_property
    def _sample(self) -> list[Entry]:
        return self._first_entries(_SAMPLE)

    @cached_property
    def _headwords(self) -> set[str]:
        """Of the shorter entries, which are the quicker to read."""
        entries = sorted(self._first_entries(3 * _SAMPLE), key=lambda entry: len(entry.data))
        return {entry.headword for entry in entries[: _SAMPLE // 2]}

    def _first_entries(self, count: int) -> list[Entry]:
        entries = (
            Entry.at(each, index) for each in self.documents for index in each.usable()[:count].tolist()
        )
        return list(islice(entries, count))

    @cached_property
    def _tokens(self) -> Counter[str]:
        return Counter(
            token for entry in self._sample for token in {node.token for node in entry.root.walk()}
        )

    @cached_property
    def _languages(self) -> set[bytes]:
        """Those that are declared around the entries."""
        return set.intersection(*map(_languages_around, self.documents[:_SAMPLE]))

    @cached_property
    def _mentioned_languages(self) -> set[bytes]:
        return set.intersection(*(_languages_in(each.frame) for each in self.documents[:_SAMPLE]))

    def goes_with(self, other: "_FileGroup") -> bool:
        if self.title != other.title or _conflict(self._languages, other._languages):
            return False
        # Two versions of one dictionary have the same headwords; two parts of it do not.
        mine, theirs = self._headwords, other._headwords
        if min(len(mine), len(theirs)) > 1 and len(mine & theirs) * 2 > min(len(mine), len(theirs)):
            return False
        ours, others = self._mentioned_languages, other._mentioned_languages
        if _conflict(ours, others) and ours.isdisjoint(others):
            return False
        if self.title and not _conflict(ours, others):
            return True
        return self._has_the_habits_of(other) and other._has_the_habits_of(self)

    def _has_the_habits_of(self, other: "_FileGroup") -> bool:
        if min(len(self._sample), len(other._sample)) < _ENOUGH:
            return True
        usual = [token for token, count in other._tokens.items() if count > 0.8 * len(other._sample)]
        lacking = [token for token in usual if not self._tokens[token]]
        # A part may have a few tags of its own, but not a language.
        return len(lacking) <= len(usual) / 3 and not any(map(language_of, lacking))


def _languages_around(document: Document) -> set[bytes]:
    start, end = next(iter(document.header_spans()), (0, 0))
    return _languages_in(document.frame[:start] + document.frame[end:])


def _languages_in(text: bytes) -> set[bytes]:
    return {text[start:end] for start, end in markup.values_named(text, frozenset({"lang", "language"}))}


def _conflict(these: set[bytes], those: set[bytes]) -> bool:
    """One part may name a language more than another."""
    return not (these <= those or those <= these)


def title_of(dialect: Dialect, frame: bytes) -> str:
    """Without what tells one volume or letter from the next."""
    pattern = dialect.title
    found = re.compile(pattern.encode(), re.DOTALL).search(frame, 0, TITLE_WITHIN) if pattern else None
    title = markup.unescape(found[found.lastindex or 0]).casefold() if found else ""
    return _PART_NAME.sub("", title)


def group_files(documents: Sequence[Document], links: dict[int, Hashable]) -> list[list[Document]]:
    """`links` has, by document number, a key shared by files that settings or XInclude tie together."""
    titles = {document.number: title_of(document.dialect, document.frame) for document in documents}
    sharing = Counter(titles.values())
    small = Counter(document.dialect for document in documents if len(document) < ENOUGH_ENTRIES)
    in_folder = Counter(document.path.parent for document in documents)
    of_large = {titles[document.number] for document in documents if len(document) >= ENOUGH_ENTRIES}
    piles: dict[Hashable, _FileGroup] = {}
    tied: dict[Hashable, list[Document]] = {}
    for document in documents:
        dialect, title = document.dialect, titles[document.number]
        if document.number in links:
            tied.setdefault((links[document.number], dialect.implied or dialect), []).append(document)
        elif len(document) < ENOUGH_ENTRIES and small[dialect] >= _MANY:
            # A title that few files share is that of an entry, not of the dictionary.
            is_shared = sharing[title] >= max(_MANY, in_folder[document.path.parent] / 10)
            title = title if is_shared or title in of_large else ""
            piles.setdefault((dialect, document.path.parent, title), _FileGroup([], title)).documents.append(
                document
            )
        elif dialect.one_file:
            tied[document.number] = [document]
        else:
            piles[document.number] = _FileGroup([document], title)
    groups: list[list[_FileGroup]] = []
    for pile in piles.values():
        same_kind = (each for each in groups if each[0].documents[0].dialect == pile.documents[0].dialect)
        home = next(
            (each for each in same_kind if all(map(pile.goes_with, each[:20] + each[20:][-5:]))), None
        )
        if home is None:
            groups.append([pile])
        else:
            home.append(pile)
    merged = [
        *tied.values(),
        *([document for pile in each for document in pile.documents] for each in groups),
    ]
    places = {document: place for place, document in enumerate(documents)}
    ordered = [sorted(each, key=places.__getitem__) for each in merged]
    return sorted(ordered, key=lambda each: places[each[0]])
