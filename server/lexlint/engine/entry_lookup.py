"""Finds entries by their key without parsing the others."""

import re
from collections import defaultdict
from collections.abc import Set
from functools import cache
from weakref import WeakKeyDictionary

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.facts.folding import composed
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import parsed_path
from lexlint.xml import markup

_MOST_NAMESAKES = 100
_PREFIX = r"(?:[\w.-]+:)?"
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
    for outer, last in _headword_patterns(dialect):
        at = 0
        for step in outer:
            at = found.end() if (found := step.search(data, at)) else len(data)
        for found in last.finditer(data, at):
            if text := _plain(found["value"]):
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


def _plain(raw: bytes | bytearray) -> str:
    return composed(" ".join(markup.unescape(bytes(raw)).split()))
