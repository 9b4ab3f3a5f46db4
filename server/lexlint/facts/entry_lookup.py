"""Finds entries by their key without parsing the others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.facts.folding import composed
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import parsed_path
from lexlint.xml import markup

_MOST_NAMESAKES = 100
_PREFIX = r"(?:[\w.-]+:)?"
# How many of the document's edits have been read, and by headword the serials that have or once had it.
_known = WeakKeyDictionary[Document, tuple[int, dict[str, dict[int, None]]]]()


def entries_with(keys: Set[str], document: Document) -> list[Entry]:
    data, ids = document.data, frozenset(document.dialect.ids)
    values = markup.values_named(data, ids)
    starts = (start for start, end in values if _plain(data[start:end], document) in keys)
    found = {index for start in starts if (index := document.index_at(start)) is not None}
    found.update(index for key in keys for index in likely_indexes(key, document))
    entries = (Entry.at(document, index) for index in sorted(found))
    return [each for each in entries if not each.is_broken and each.key in keys]


def namesakes(entry: Entry) -> list[Entry]:
    """In order, the entries of its file with its headword, itself included. Empty if they are a crowd."""
    document, own = entry.document, entry.document.index_of(entry.serial)
    indexes = [*islice(likely_indexes(_headword_in(entry.data, document), document), _MOST_NAMESAKES + 1)]
    if own is None or len(indexes) > _MOST_NAMESAKES:
        return []
    entries = (entry if index == own else Entry.at(document, index) for index in sorted({own, *indexes}))
    return [each for each in entries if not each.is_broken and each.key == entry.key]


def likely_indexes(headword: str, document: Document) -> Iterator[int]:
    """Those of the entries with this headword, and perhaps of a few others."""
    read, serials = _known.get(document) or (0, defaultdict(dict))
    edited = document.edited[read:]
    if edited or document not in _known:
        unread = np.isin(document.serials, edited) if document in _known else slice(None)
        spans = document.spans[unread].tolist()
        for serial, (start, end) in zip(document.serials[unread].tolist(), spans, strict=True):
            serials[_headword_in(document.data[start:end], document)][serial] = None
        _known[document] = read + len(edited), serials
    indexes = map(document.index_of, serials.get(composed(headword), ()))
    return (index for index in indexes if index is not None)


def _headword_in(data: bytes | bytearray, document: Document) -> str:
    for outer, last in _headword_patterns(document.dialect):
        at = 0
        for step in outer:
            at = found.end() if (found := step.search(data, at)) else len(data)
        for found in last.finditer(data, at):
            if text := _plain(found["value"], document):
                return text
    return ""


@cache
def _headword_patterns(dialect: Dialect) -> list[tuple[list[re.Pattern[bytes]], re.Pattern[bytes]]]:
    """For each path to a headword, the start tags on the way, and its value. Failing those, any text."""
    sources = []
    for steps, attribute, _ in map(parsed_path, dialect.headword):
        *outer, last = [_start_tag(*step) for step in steps] or [r"\A\s*<"]
        if attribute:
            last += rf"""[^<>]*?[\s:]{re.escape(attribute)}\s*=\s*(["'])(?P<value>.*?)\1"""
        elif steps:
            last += rf"[^<>]*(?<!/)>(?P<value>.*?)</{_PREFIX}{re.escape(steps[-1][0])}\s*>"
        else:
            last += r"[^<>]*>(?P<value>.*)"
        sources.append((outer, last))
    sources.append(([], r">\s*+(?P<value>[^<]+)"))
    return [
        ([re.compile(each.encode()) for each in outer], re.compile(last.encode(), re.DOTALL))
        for outer, last in sources
    ]


def _start_tag(name: str, tests: list[tuple[str, str]]) -> str:
    """Up to the end of its name."""
    having = (
        rf"""(?=[^<>]*[\s:]{re.escape(key)}\s*=\s*["']{re.escape(value)}["'])""" for key, value in tests
    )
    return rf"<{_PREFIX}{re.escape(name)}(?=[\s>])" + "".join(having)


def _plain(raw: bytes | bytearray, document: Document) -> str:
    return composed(" ".join(markup.unescape(raw, document.surroundings.entity).split()))
