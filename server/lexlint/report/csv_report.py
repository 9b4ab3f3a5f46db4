"""A report for spreadsheets, with a column in which reviewers write their decisions."""

import csv
import io
import re

from lexlint.engine import decisions
from lexlint.engine.checking import Report
from lexlint.engine.decisions import place_of
from lexlint.review.records import path_text
from lexlint.review.sheets import key_of
from lexlint.wording import printable

_HEADER = "decision,headword,found,problem,fix,decided earlier,check,score,file,line,pattern,key"
# Where a cell begins, also for a spreadsheet that expects another separator, and would be a formula.
_FORMULA = re.compile(r"""(?:^(?=[\s"]*[-+=@－＋＝＠])|(?<=[;,])(?="*[-+=@]))""")


def render(report: Report, separator: str = ",") -> bytes:
    earlier: dict[int, decisions.Decisions] = {}
    for dictionary in report.dictionaries:
        decided = decisions.load(dictionary.settings.decisions_path)
        earlier |= {document.number: decided for document in dictionary.documents}
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(_HEADER.split(","))
    for finding in report.findings:
        document, place = finding.entry.document, place_of(finding)
        cells = [
            "",
            finding.entry.headword,
            place[2],
            finding.message,
            finding.fixes[0].title if finding.fixes else "",
            earlier[document.number].verdict(finding) or "",
            finding.check,
            round(finding.score),  # A decimal point would make a date in some countries.
            path_text(document.path),
            finding.position()[0],
            finding.pattern,
            "" if finding.family == "syntax" else key_of(place, finding.entry.headword),
        ]
        writer.writerow(_FORMULA.sub("'", printable(c)) if isinstance(c, str) else c for c in cells)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes UTF-8 for a local code page.
