"""A report for spreadsheets, with a column in which reviewers write their decisions."""

import csv
import io
import re
from functools import cache
from pathlib import Path

from lexlint.dictionary.naming import sense_at
from lexlint.engine import verdicts
from lexlint.engine.checking import Report
from lexlint.engine.verdicts import place_of
from lexlint.findings import Finding, described
from lexlint.report.sending import SentPaths
from lexlint.report.words import field_of, pattern_in_words, problem_and_fix
from lexlint.review.records import names_in
from lexlint.review.sheets import key_of
from lexlint.wording import printable

_HEADER = (
    "decision,headword,sense,field,found,problem,fix,decided earlier,kind,check,score,file,line,pattern,key"
)
# Where a cell begins, also for a spreadsheet that expects another separator, and would be a formula.
_FORMULA = re.compile(r"""(?:^(?=[\s"]*[-+=@－＋＝＠])|(?<=[;,])(?="*[-+=@]))""")


def render(report: Report, separator: str = ",", output: Path | None = None) -> bytes:
    earlier: dict[int, verdicts.Decisions] = {}
    for dictionary in report.dictionaries:
        decided = verdicts.held_by(dictionary)
        earlier |= {document.number: decided for document in dictionary.documents}
    names, paths = names_in(report.dictionaries), SentPaths(report, output)
    route, as_text = cache(paths.route), cache(lambda cell: _FORMULA.sub("'", printable(cell)))

    def row_of(finding: Finding) -> list[object]:
        entry, document, place = finding.entry, finding.entry.document, place_of(finding)
        cells = [
            "",
            names[document.number].of(entry),
            # A bare 1.2 would make a date in some countries, and so would a score with its decimals.
            (sense := sense_at(entry, finding.start)) and f"sense {sense}",
            field_of(finding),
            place[2],
            *map(paths.without_folders, problem_and_fix(finding)),
            earlier[document.number].verdict(finding) or "",
            pattern_in_words(document.dialect, finding.pattern, finding.reason),
            finding.check,
            round(finding.score),
            route(document.path),
            finding.position()[0],
            finding.pattern,
            "" if finding.family == "syntax" else key_of(place, entry.headword),
        ]
        return [as_text(cell) if isinstance(cell, str) else cell for cell in cells]

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_HEADER.split(","), *described(row_of, report.findings)])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes UTF-8 for a local code page.
