"""Findings as plain data: what the JSON report holds and what the Python API returns."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from lexlint import findings
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.changes import words_changed
from lexlint.engine.checking import Report


class Position(Struct, frozen=True, gc=False):
    """Both count from 1, and the column in Unicode code points."""

    line: int
    column: int


class Range(Struct, frozen=True, gc=False):
    """The end is exclusive."""

    start: Position
    end: Position


class Edit(Struct, frozen=True, gc=False):
    range: Range
    text: str


class Fix(Struct, frozen=True):
    """The edits all refer to the unchanged text, and do not overlap."""

    title: str
    safe: bool
    needs_input: bool
    edits: list[Edit]
    # lexlint makes such a fix only once someone has approved it.
    changes_words: bool = True


class NormalEntry(Struct, frozen=True, gc=False):
    path: str
    line: int
    headword: str


class Finding(Struct, frozen=True):
    path: str
    family: findings.Family
    check: str
    score: float
    message: str
    pattern: str
    headword: str
    tier: str
    range: Range
    fixes: list[Fix]
    normal: NormalEntry | None
    # The entry that this one repeats or contradicts.
    twin: NormalEntry | None = None


class Place(Struct, frozen=True):
    path: str
    range: Range
    headword: str
    message: str


class Question(Struct, frozen=True):
    """A pattern that may be a convention. `lexlint decisions answer` takes its id."""

    id: str
    check: str
    pattern: str
    message: str
    places: list[Place]


class File(Struct, frozen=True):
    path: str
    format: str
    entries: int


class Readiness(Struct, frozen=True):
    """How many of the entries, senses or examples that a demand is made of meet it."""

    dictionary: str
    name: str
    words: str
    met: int
    total: int


class Results(Struct, frozen=True):
    """Findings come most suspicious first."""

    version: Literal[1]
    files: list[File]
    notes: list[str]
    findings: list[Finding]
    readiness: list[Readiness] = []
    questions: list[Question] = []

    def rows(self) -> list[dict[str, str | float]]:
        """One flat row for each finding, as a data frame or `csv.DictWriter` takes them."""
        names = "path", "headword", "family", "check", "pattern", "tier", "score", "message"
        return [
            {name: getattr(finding, name) for name in names} | {"line": finding.range.start.line}
            for finding in self.findings
        ]


def path_text(path: Path) -> str:
    """A file's name may hold bytes that no report can."""
    return os.fsencode(path).decode(errors="replace")


def files_of(report: Report) -> list[File]:
    return [
        File(path_text(document.path), document.dialect.name, len(document) - len(document.deleted()))
        for dictionary in report.dictionaries
        for document in dictionary.documents
    ]


def names_in(dictionaries: Iterable[Dictionary]) -> dict[int, EntryNames]:
    """By the number of each document."""
    shared = ((dictionary, EntryNames(dictionary.documents)) for dictionary in dictionaries)
    return {document.number: names for dictionary, names in shared for document in dictionary.documents}


def _other(entry: Entry | None) -> NormalEntry | None:
    return NormalEntry(path_text(entry.document.path), entry.line, entry.headword) if entry else None


def _span(finding: findings.Finding, start: int, end: int) -> Range:
    return Range(Position(*finding.position(start)), Position(*finding.position(end)))


def _place(finding: findings.Finding) -> Place:
    entry, span = finding.entry, _span(finding, finding.start, finding.end)
    return Place(path_text(entry.document.path), span, entry.headword, finding.message)


def record_of(finding: findings.Finding) -> Finding:
    span = partial(_span, finding)

    def fix_of(fix: findings.Fix) -> Fix:
        edits = [Edit(span(edit.start, edit.end), edit.text) for edit in finding.entry.as_written(fix.edits)]
        changes_words = not fix.is_safe and bool(words_changed(finding.entry, fix.edits))
        return Fix(fix.title, fix.is_safe, fix.needs_input, edits, changes_words)

    return Finding(
        path_text(finding.entry.document.path),
        finding.family,
        finding.check,
        finding.score,
        finding.message,
        finding.pattern,
        finding.entry.headword,
        finding.tier,
        span(finding.start, finding.end),
        list(map(fix_of, finding.fixes)),
        _other(finding.normal),
        _other(finding.twin),
    )


def results_of(report: Report) -> Results:
    readiness = [
        Readiness(path_text(Path(name)), each.name, each.words, each.met, each.total)
        for name, measures in report.readiness.items()
        for each in measures
    ]
    twins: dict[int, Entry] = {}
    for finding in report.findings:
        if finding.twin:  # Many findings may name one entry, which is then parsed once.
            finding.twin = twins.setdefault(finding.twin.owner, finding.twin)
    questions = [
        Question(each.id, each.check, each.pattern, each.message, findings.described(_place, each.places))
        for each in report.questions
    ]
    listed = findings.described(record_of, report.findings)
    return Results(1, files_of(report), report.notes, listed, readiness, questions)
