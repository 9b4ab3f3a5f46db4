"""A report for spreadsheets, and the decisions that reviewers write into it.

A spreadsheet turns headwords into dates and letters into question marks. So each row ends in a key
of plain letters and digits that holds all that a decision needs, and no other cell has to survive.
"""

import csv
import io
import re
from base64 import b32decode, b32encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

import msgspec

from lexlint import storage
from lexlint.engine import decisions
from lexlint.engine.checking import Report
from lexlint.engine.decisions import Decision, Verdict, place_of
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.review.records import path_text
from lexlint.wording import printable, quoted
from lexlint.xml.encoding import Encoding

SEPARATORS = ",;\t|"
MOST_BYTES = 500_000_000
_HEADER = "decision,headword,found,problem,fix,decided earlier,check,score,file,line,pattern,key"
# What may stand in the decision column: the verdict, and whether it holds for the whole pattern.
_ANSWERS: dict[str, tuple[Verdict, bool]] = {
    "intended": ("intended", False),
    "mistake": ("mistake", False),
    "intended everywhere": ("intended", True),
    "always a mistake": ("mistake", True),
}
_ANSWERS |= {"i": _ANSWERS["intended"], "intended here": _ANSWERS["intended"], "m": _ANSWERS["mistake"]}
_KEY_VERSION = "LX1"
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
            _key(finding, place),
        ]
        writer.writerow(_FORMULA.sub("'", printable(c)) if isinstance(c, str) else c for c in cells)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes UTF-8 for a local code page.


def _key(finding: Finding, place: tuple[str, str, str]) -> str:
    if finding.family == "syntax":
        return ""
    packed = msgspec.msgpack.encode([*place, finding.entry.headword[:80]])
    return _KEY_VERSION + b32encode(packed + crc32(packed).to_bytes(4)).decode().rstrip("=")


@dataclass(frozen=True)
class Row:
    line: int
    file: str
    decision: Decision


def read_decisions(path: Path) -> list[Row]:
    """The rows that have a decision. If one of them cannot be understood, none is returned."""
    rows: dict[decisions.Place, Row] = {}
    for line, cells in _table(path):
        answer = " ".join(re.findall(r"[^\W_]+|\?", normalize("NFKC", cells["decision"]).casefold()))
        key = cells["key"].strip(" '\xa0").upper()
        # A row with neither a key nor a verdict is a title, a total, a note or the header again.
        if not answer or (answer not in _ANSWERS and not key.startswith(_KEY_VERSION[:2])):
            continue
        if cells.get("check") == "syntax-error":
            continue  # It has to be mended, whatever is said of it.
        if answer not in _ANSWERS:
            raise LexlintError(
                f"{path}:{line}: {quoted(cells['decision'])} is not a decision. Write intended, mistake, "
                "intended everywhere or always a mistake, or leave the cell empty. Nothing was imported."
            )
        row = Row(line, cells.get("file", "").removeprefix("'"), _decision(key, answer, f"{path}:{line}"))
        other = rows.setdefault(row.decision.place, row)
        if other.decision.verdict != row.decision.verdict:
            raise LexlintError(
                f"{path}:{line}: “{answer}” contradicts line {other.line}, which is about the same "
                f"{'place' if row.decision.entry is not None else 'pattern'}. Nothing was imported."
            )
    return list(rows.values())


def require_imported(path: Path, report: Report) -> None:
    """Writing a report over an old one must not cost a reviewer's work."""
    raw = storage.read_bytes(path, 100_000) if path.is_file() else b""
    if _KEY_VERSION.encode() not in raw.replace(b"\0", b""):
        return
    stores = {dictionary.settings.decisions_path for dictionary in report.dictionaries}
    stored = {(each.place, each.verdict) for store in stores for each in decisions.load(store)}
    rows = (row for row in read_decisions(path) if (row.decision.place, row.decision.verdict) not in stored)
    if row := next(rows, None):
        raise LexlintError(
            f"{path}:{row.line}: this decision has not been imported, so the file is not overwritten. "
            "Run `lexlint decisions import` on it, or name another file."
        )


def _decision(key: str, answer: str, where: str) -> Decision:
    letters = key.removeprefix(_KEY_VERSION)
    try:
        data = b32decode(letters + "=" * (-len(letters) % 8))
        if letters == key or crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise ValueError(key)
        pattern, entry, subject, headword = msgspec.msgpack.decode(data[:-4], type=tuple[str, str, str, str])
    except (ValueError, msgspec.MsgspecError):
        raise LexlintError(
            f"{where}: the key of this row is missing or damaged. Copy it from the original report. "
            "Nothing was imported."
        ) from None
    verdict, is_everywhere = _ANSWERS[answer]
    general = Decision(pattern=pattern, verdict=verdict, version=decisions.VERSION)
    if is_everywhere:
        return general
    return msgspec.structs.replace(general, entry=entry, subject=subject, headword=headword)


def _table(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, each with the line at which it starts."""
    raw = storage.read_bytes(path, MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise LexlintError(f"{path}: the file is larger than the limit of {MOST_BYTES // 10**6} MB.")
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise LexlintError(f"{path}: this is a workbook. In the spreadsheet program, save it as CSV.")
    encoding = Encoding.of(raw)
    lines = io.StringIO(raw.removeprefix(encoding.mark).decode(encoding.name, "replace"), newline=None)
    above, separator, names = _header(path, lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), above + 1
    try:
        for cells in reader:
            row = dict.fromkeys(("decision", "key"), "") | dict(
                zip(names, map(str.strip, cells), strict=False)
            )
            # A quotation mark that is never closed swallows the rows below it, decisions and all.
            if any("\n" in cell and _KEY_VERSION in cell for cell in cells):
                raise csv.Error("a cell runs on into the next row")
            yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise LexlintError(
            f"{path}:{line}: the row is broken; check its quotation marks ({error})."
        ) from None


def _header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    for number, line in zip(range(1, 101), lines, strict=False):
        for separator in SEPARATORS:
            names = [re.sub(r"^\W+|\W+$", "", name).casefold() for name in line.split(separator)]
            if {"decision", "key"} <= set(names):
                if names.count("decision") > 1:
                    raise LexlintError(f"{path}:{number}: two columns are called decision. Rename one.")
                return number, separator, names
    raise LexlintError(
        f"{path}:1: no header row names the columns “decision” and “key”. "
        "Import a report that `lexlint check --format csv` has written."
    )
