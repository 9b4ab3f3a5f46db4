"""Finds entries by their key without parsing the others."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Set
from functools import cache
from weakref import WeakKeyDictionary

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.formats.dialect import Dialect
from lexlint.xml import markup
from lexlint.xml.tokens import name_of

_MOST_NAMESAKES = 100
# With the number of entries at the time. Typing keeps it, so what it gives is checked before use.
_indexes = WeakKeyDictionary[Document, tuple[int, dict[str, list[int]]]]()


def entries_with(keys: Set[str], document: Document) -> list[Entry]:
    data, ids = document.data, frozenset(document.dialect.ids)
    values = (span for span in markup.values_named(data, ids) if _plain(data[span[0] : span[1]]) in keys)
    found = {index for start, _ in values if (index := document.index_at(start)) is not None}
    found.update(index for key in keys for index in _by_headword(document).get(key, ()))
    entries = (Entry.at(document, index) for index in sorted(found))
    return [each for each in entries if not each.is_broken and each.key in keys]


def namesakes(entry: Entry) -> list[Entry]:
    """In order, the entries of its file with its headword, itself included. Empty if they are a crowd."""
    document, own = entry.document, entry.document.index_of(entry.serial)
    indexes = _by_headword(document).get(_headword_in(entry.data, document.dialect), [])
    if own is None or len(indexes) > _MOST_NAMESAKES:
        return []
    entries = (entry if index == own else Entry.at(document, index) for index in sorted({own, *indexes}))
    return [each for each in entries if not each.is_broken and each.key == entry.key]


def _by_headword(document: Document) -> dict[str, list[int]]:
    if document not in _indexes or _indexes[document][0] != len(document):
        found = defaultdict(list)
        for index, (start, end) in enumerate(document.spans.tolist()):
            found[_headword_in(document.data[start:end], document.dialect)].append(index)
        _indexes[document] = len(document), dict(found)
    return _indexes[document][1]


def _headword_in(data: bytes | bytearray, dialect: Dialect) -> str:
    return next((_plain(found[1]) for each in _headwords(dialect) if (found := each.search(data))), "")


@cache
def _headwords(dialect: Dialect) -> list[re.Pattern[bytes]]:
    """By the last step of each path to a headword. Failing those, any text."""
    sources = []
    for path in dialect.headword:
        step, _, attribute = path.rpartition("/")[2].partition("@")
        name = rf"(?:[\w.-]+:)?{re.escape(name_of(step))}"
        in_element = rf"<{name}(?:\s[^<>]*)?(?<!/)>(.*?)</{name}\s*>"
        sources.append(rf"""[\s:]{re.escape(attribute)}\s*=\s*["']([^"']*)""" if attribute else in_element)
    return [re.compile(each.encode(), re.DOTALL) for each in (*sources, r">\s*+([^<]+)")]


def _plain(raw: bytes | bytearray) -> str:
    return unicodedata.normalize("NFC", " ".join(markup.unescape(bytes(raw)).split()))
