"""Applies fixes to a dictionary's text in memory, and writes the result."""

import os
import stat
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from lexlint import storage
from lexlint.dictionary import files
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import FRAME, Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import ranking
from lexlint.engine.checking import Examination, Options
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.workers import Progress, silent
from lexlint.xml import edits, markup

_MOST_ROUNDS = 25

# The fix to apply to a finding, if any.
Chooser = Callable[[Finding], Fix | None]


class Batch:
    """Fixes that can be applied together, by the owner of their entry."""

    def __init__(self) -> None:
        self.fixes: dict[int, list[tuple[Finding, Fix]]] = defaultdict(list)

    def admits(self, finding: Finding, fix: Fix) -> bool:
        """Two fixes of one stretch of text were each worked out without the other."""
        if finding.entry.serial == FRAME or not fix.edits:
            return False
        start, end = _reach(finding, fix)
        others = (_reach(*other) for other in self.fixes.get(finding.entry.owner, ()))
        return all(end <= first or last <= start for first, last in others)

    def add(self, finding: Finding, fix: Fix) -> None:
        self.fixes[finding.entry.owner].append((finding, fix))


def _reach(finding: Finding, fix: Fix) -> tuple[int, int]:
    return min(finding.start, fix.edits[0].start), max(finding.end, fix.edits[-1].end) + 1


@dataclass
class _Rewrite:
    """An entry, its new text, and where that stands in the new text of the file."""

    entry: Entry
    data: bytes
    start: int = 0

    @property
    def loses_an_id(self) -> bool:
        names = frozenset(self.entry.document.dialect.ids)
        old, new = (
            {text[a:b] for a, b in markup.values_named(text, names)} for text in (self.entry.data, self.data)
        )
        return not old <= new


@dataclass
class Revision:
    """A dictionary with fixes applied. Its documents match the original's one for one."""

    original: Dictionary
    current: Dictionary
    options: Options
    now: datetime
    progress: Progress = silent
    applied: Counter[str] = field(default_factory=Counter)
    # By pattern, the fixes that were left out because they would cause another mistake.
    withheld: Counter[str] = field(default_factory=Counter)

    @cached_property
    def _checked(self) -> tuple[list[Finding], list[Finding]]:
        examination = Examination(self.current, self.options, self.progress)
        candidates = examination.candidates(self.progress)
        listed = ranking.judge(candidates, examination.decisions, examination.threshold)
        return ranking.rank(listed, examination.decisions), candidates

    @property
    def findings(self) -> list[Finding]:
        return self._checked[0]

    def changes(self) -> list[tuple[Document, Document]]:
        pairs = zip(self.original.documents, self.current.documents, strict=True)
        return [(old, new) for old, new in pairs if old.data != new.data]

    def settled(self, choose: Chooser) -> "Revision":
        """Fixes and checks again until nothing is left to fix, so that a second run changes nothing.

        One mistake can hide another, and a norm grows firmer as its exceptions are fixed.
        """
        revision = self
        for _ in range(_MOST_ROUNDS):
            following = revision._round(choose)
            if following.applied == revision.applied:
                revision.withheld = following.withheld
                return revision
            revision, last = following, following.applied - revision.applied
        raise LexlintError(
            f"{self.original.name}: the fixes of “{next(iter(last))}” keep calling for more. "
            "Nothing was changed. Leave that check out, or go through it with --interactive."
        )

    def with_fixes(self, batch: Batch) -> "Revision":
        return self._applied(batch, set())[0]

    def _round(self, choose: Chooser) -> "Revision":
        batch = Batch()
        for finding in self.findings:
            if (fix := choose(finding)) and batch.admits(finding, fix):
                batch.add(finding, fix)
        barred: set[int] = set()
        while True:
            trial, rewrites = self._applied(batch, barred)
            culprits = set(self._culprits(trial, rewrites, choose)) if rewrites else set()
            if not culprits:
                return trial
            barred |= culprits

    def _culprits(
        self, trial: "Revision", rewrites: dict[int, list[_Rewrite]], choose: Chooser
    ) -> Iterable[int]:
        """The entries whose fixes have made a new mistake that would be fixed in its turn."""
        known = {(finding.entry.owner, finding.pattern) for finding in self._checked[1]}
        references = {(f.entry.key, f.pattern) for f in self._checked[1] if f.family == "reference"}
        sources = {
            entry.owner: rewrite.entry
            for document in trial.current.documents
            for rewrite in rewrites.get(document.number, ())
            for entry in _entries_in(document, rewrite.start, rewrite.start + len(rewrite.data))
        }
        has_cut_a_reference = False
        for finding in filter(choose, trial.findings):
            source = sources.get(finding.entry.owner)
            if source is None:
                is_new = (
                    finding.family == "reference" and (finding.entry.key, finding.pattern) not in references
                )
                has_cut_a_reference |= is_new
            elif not source.is_broken and (source.owner, finding.pattern) not in known:
                yield source.owner
        if has_cut_a_reference:
            yield from (each.entry.owner for part in rewrites.values() for each in part if each.loses_an_id)

    def _applied(self, batch: Batch, barred: set[int]) -> tuple["Revision", dict[int, list[_Rewrite]]]:
        """The rewrites are by the number of their new document."""
        by_document: dict[int, list[_Rewrite]] = defaultdict(list)
        for owner, fixes in batch.fixes.items():
            entry = fixes[0][0].entry
            data = edits.apply(entry.data, [edit for _, fix in fixes for edit in fix.edits])
            if (
                owner not in barred
                and data != entry.data
                and not entry.document.surroundings.first_problem(data)
            ):
                by_document[entry.document.number].append(_Rewrite(entry, _stamped(entry, data, self.now)))
        documents, rewrites = list(self.current.documents), {}
        for index, old in enumerate(documents):
            if old.number in by_document and (new := self._rewritten(old, by_document[old.number])):
                documents[index], rewrites[new.number] = new, by_document[old.number]
        done = {rewrite.entry.owner for part in rewrites.values() for rewrite in part}
        applied, withheld = self.applied.copy(), Counter[str]()
        for owner, fixes in batch.fixes.items():
            (applied if owner in done else withheld).update(finding.pattern for finding, _ in fixes)
        current = replace(self.current, documents=documents)
        return replace(self, current=current, applied=applied, withheld=withheld), rewrites

    def _rewritten(self, document: Document, rewrites: list[_Rewrite]) -> Document | None:
        """None if the file would be the worse for it, as when an entry that is the root is split."""
        data, position = bytearray(), 0
        for rewrite in sorted(rewrites, key=lambda rewrite: rewrite.entry.start):
            data += document.data[position : rewrite.entry.start]
            rewrite.start, position = len(data), rewrite.entry.start + len(rewrite.entry.data)
            data += rewrite.data
        data += document.data[position:]
        try:
            new = files.open_document(document.path, bytes(data), self.current.settings, document.encoding)
        except files.NotADictionary:
            return None
        return new if len(new.problems) <= len(document.problems) else None


def _entries_in(document: Document, start: int, end: int) -> Iterable[Entry]:
    first, last = document.spans[:, 0].searchsorted([start, end]).tolist()
    return map(document.entry, range(first, last))


def _stamped(entry: Entry, data: bytes, now: datetime) -> bytes:
    if not entry.document.dialect.modified or not data.strip():
        return data
    return edits.apply(data, Entry(entry.document, entry.serial, data).stamp(now))


def write(changes: list[tuple[Document, Document]]) -> None:
    """No file is replaced until every new text is on the disk and every old one is as it was read."""
    with ExitStack() as replacements:
        for old, new in changes:
            if old.path.exists() and not old.path.stat().st_mode & stat.S_IWUSR:
                raise LexlintError(f"{old.path}: the file is read-only. Nothing was changed.")
            with replacements.enter_context(storage.replacing(old.path)).open("wb") as scratch:
                scratch.write(old.encoding.from_utf8(bytes(new.data)))
                scratch.flush()
                os.fsync(scratch.fileno())
        for old, _ in changes:
            _require_unchanged(old)


def _require_unchanged(document: Document) -> None:
    path, encoding = document.path, document.encoding
    raw = storage.read_bytes(path)
    if raw == encoding.from_utf8(bytes(document.data)):
        return
    if encoding.to_utf8(raw, path) != document.data:
        raise LexlintError(f"{path}: the file has changed since it was read. Nothing was written. Run again.")
    raise LexlintError(
        f"{path}: writing it as {encoding.name} would alter bytes outside the fixes. "
        "Nothing was changed. Save it as UTF-8 first."
    )
