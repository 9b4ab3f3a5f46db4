"""What stands at an offset: findings, a reference, or one of the entries of an outline."""

import re
import zlib
from collections.abc import AsyncIterator

import numpy as np

from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry, entry_around, owners_of
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.pacing import giving_way
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.xml import markup

OUTLINE_ENTRIES = 20_000
_BATCH = 50


def entries_between(document: Document, start: int, end: int) -> range:
    """The indexes of the entries that the stretch touches."""
    edges = document.spans.reshape(-1)
    return range(int(edges.searchsorted(start)) // 2, (int(edges.searchsorted(end, "right")) + 1) // 2)


def span_of(finding: Finding) -> tuple[int, int]:
    base = finding.entry.start
    return base + finding.start, base + finding.end


def findings_at(file: LoadedFile, start: int, end: int, hidden: bool = False) -> list[Finding]:
    """Those that the stretch touches; failing that, those on its lines. Worst first."""
    lines = file.document.lines
    whole_lines = lines.span(lines.line_at(start))[0], lines.span(lines.line_at(end))[1]
    return findings_touched(file, start, end, hidden) or findings_touched(file, *whole_lines, hidden)


def findings_touched(file: LoadedFile, start: int, end: int, hidden: bool = False) -> list[Finding]:
    """Those that are listed, or else those that decisions hide. Worst first."""
    document, live = file.document, file.live
    indexes = np.array(entries_between(document, start, end)[:1000], np.int64)
    if hidden:
        near = [each for owner in owners_of(document, indexes).tolist() for each in live.hidden(owner)]
    else:
        by_entry, serials = live.by_entry(document), [FRAME, *document.serials[indexes].tolist()]
        near = [each for serial in serials for each in by_entry.get(serial, ())]
    spans = ((each, *span_of(each)) for each in near)
    return sorted(
        (each for each, first, last in spans if first <= end and start <= last), key=lambda f: -f.score
    )


def finding_id(finding: Finding) -> str:
    """It lasts as long as the entry's text does."""
    entry = finding.entry
    return f"{entry.serial}:{finding.start}:{zlib.crc32(finding.pattern.encode(), zlib.crc32(entry.data)):x}"


def finding_named(file: LoadedFile, name: str) -> Finding:
    serial = re.match(r"-?\d{1,10}", name)
    for finding in file.live.by_entry(file.document).get(int(serial[0]), ()) if serial else ():
        if finding_id(finding) == name:
            return finding
    raise LexlintError("That finding is gone: its entry has changed.")


def entry_id(entry: Entry) -> str:
    """It lasts through edits, even in the entry, as long as the entry's key does."""
    return f"{entry.serial}:{entry.key}"


def entry_named(file: LoadedFile, name: str) -> Entry:
    serial = re.match(r"\d{1,10}", name)
    index = file.document.index_of(int(serial[0])) if serial else None
    entry = None if index is None else Entry.at(file.document, index)
    if entry is None or entry.is_broken or entry_id(entry) != name:
        raise LexlintError("That entry is gone, or has a syntax error now.")
    return entry


def target_at(file: LoadedFile, offset: int) -> tuple[Entry, int, int] | None:
    """For an offset in a reference: the entry that defines the id, and where in it the id is."""
    entry, dialect = entry_around(file.document, offset), file.document.dialect
    if entry is None:
        return None
    at = offset - entry.start
    for start, end in markup.values_named(entry.data, dialect.references):
        if start - 1 <= at <= end:
            left = entry.data[start : max(at, start)].rpartition(b" ")[2]
            right = entry.data[max(at, start) : end]
            # An id may hold spaces, and a value may hold several ids.
            for written in (entry.data[start:end], left + right.partition(b" ")[0]):
                name = markup.unescape(written).removeprefix(dialect.reference_prefix)
                if target := file.live.context.index.defining(name):
                    spans = markup.values_named(target.data, frozenset(dialect.ids))
                    return target, *next((span for span in spans if target.text(*span) == name), (0, 0))
    return None


async def outline(file: LoadedFile, around: int) -> AsyncIterator[list[tuple[str, int, int]]]:
    """Each entry's headword, start and end, in batches. Of a very long file, those nearest to an offset."""
    document, headwords = file.document, file.headwords
    middle = entries_between(document, around, around).start
    first = max(min(middle - OUTLINE_ENTRIES // 2, len(document) - OUTLINE_ENTRIES), 0)
    async for start in giving_way(range(first, first + OUTLINE_ENTRIES, _BATCH), [file.live]):
        serials = document.serials[start : start + _BATCH].tolist()
        for index, serial in enumerate(serials, start):
            if serial not in headwords:
                headwords[serial] = file.loaded.names.of(Entry.at(document, index))
        spans = document.spans[start : start + _BATCH].tolist()
        if serials:
            yield [(headwords[n], low, high) for n, (low, high) in zip(serials, spans, strict=True)]
