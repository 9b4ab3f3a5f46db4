"""A report for spreadsheets, with columns in which reviewers write their decisions and corrections."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lexlint.dictionary.naming import sense_at
from lexlint.engine import verdicts
from lexlint.engine.approvals import context_of
from lexlint.engine.checking import Report
from lexlint.engine.questions import Question
from lexlint.engine.verdicts import Decision
from lexlint.findings import Finding, described
from lexlint.formats.tags_in_words import in_words
from lexlint.report.findings_in_words import field_of, pattern_in_words, problem_and_fixes, question_in_words
from lexlint.report.sending import SentPaths
from lexlint.report.twins import differences
from lexlint.review import sheets
from lexlint.review.records import names_in
from lexlint.review.sheet_keys import MOST_FIXES, Key

_HEADER = (
    "decision,headword,sense,field,context,found,correction,problem,fix,other fixes,decided earlier,"
    "kind,check,score,file,line,pattern,key"
)


def render(report: Report, separator: str = ",", output: Path | None = None) -> bytes:
    decided = ((each, verdicts.held_by(each)) for each in report.dictionaries)
    homes = {document: (each, earlier) for each, earlier in decided for document in each.documents}
    names, paths = names_in(report.dictionaries), SentPaths(report, output)
    route, as_text, twins = cache(paths.route), cache(sheets.as_text), differences(report.findings)

    def row_of(finding: Finding) -> list[object]:
        entry, document = finding.entry, finding.entry.document
        (dictionary, earlier), file = homes[document], route(document.path)
        problem, *fixes = map(paths.without_folders, problem_and_fixes(finding))
        key = Key.of(finding, dictionary, file, fix := "".join(fixes[:1]))
        before, passage, after = key.excerpt or (key.intended.subject or "", None, "")
        found = passage.found if passage else ""
        cells = [
            "",
            names[document.number].of(entry),
            # A bare 1.2 would make a date in some countries, and so would a score with its decimals.
            (sense := sense_at(entry, finding.start)) and f"sense {sense}",
            field_of(finding),
            f"{before}{found}{after}" if (before + after).strip() else "",
            found,
            "",
            problem,
            fix,
            " ".join(f"Fix {number}: {each}." for number, each in enumerate(fixes[1:MOST_FIXES], 2)),
            in_words(document.dialect, _said(earlier.ruling(finding))),
            f"Entries made twice: {twins[finding]}"
            if finding in twins
            else pattern_in_words(document.dialect, finding.pattern, finding.reason),
            finding.check,
            round(finding.score),
            file,
            finding.position()[0],
            finding.pattern,
        ]
        written = "" if finding.family == "syntax" else key.written()
        return [*(as_text(cell) if isinstance(cell, str) else cell for cell in cells), written]

    def row_of_question(question: Question) -> list[object]:
        file, examples = route(question.dictionary.documents[0].path), question.examples
        cells = {
            "headword": ", ".join(names[each.entry.document.number].of(each.entry) for each in examples),
            "field": field_of(examples[0]),
            "context": " | ".join(filter(None, map(context_of, examples))),
            "problem": paths.without_folders(question_in_words(question, report.questions)),
            "kind": "Question",
            "check": question.check,
            "file": file,
            "pattern": question.pattern,
            "key": Key(question.answer("intended"), file).written(),
        }
        return [as_text(cells.get(name, "")) for name in _HEADER.split(",")]

    rows = [*described(row_of, report.findings), *map(row_of_question, report.questions)]
    return as_sheet([_HEADER.split(","), *rows], separator)


def as_sheet(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes UTF-8 for a local code page.


def _said(decision: Decision | None) -> str:
    if decision is None:
        return ""
    return f"{decision.verdict}: {decision.approval.title}" if decision.approval else decision.verdict
