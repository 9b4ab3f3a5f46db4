"""The decisions that reviewers write into a CSV report.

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

from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision, Verdict
from lexlint.errors import LexlintError
from lexlint.wording import quoted

SEPARATORS = ",;\t|"
# What may stand in the decision column: the verdict, and whether it holds for the whole pattern.
_ANSWERS: dict[str, tuple[Verdict, bool]] = {
    "intended": ("intended", False),
    "mistake": ("mistake", False),
    "intended everywhere": ("intended", True),
    "always a mistake": ("mistake", True),
}
_ANSWERS |= {"i": _ANSWERS["intended"], "intended here": _ANSWERS["intended"], "m": _ANSWERS["mistake"]}
_KEY_VERSION = "LX1"


@dataclass(frozen=True)
class Row:
    # The file and line that it was read from.
    where: str
    # The dictionary, as the report names it.
    file: str
    decision: Decision
    # The reviewer has taken this decision back.
    is_withdrawn: bool = False


def key_of(place: tuple[str, str, str], headword: str) -> str:
    packed = msgspec.msgpack.encode([*place, headword[:80]])
    return _KEY_VERSION + b32encode(packed + crc32(packed).to_bytes(4)).decode().rstrip("=")


def has_keys(raw: bytes) -> bool:
    return _KEY_VERSION.encode() in raw.replace(b"\0", b"")


def read(path: Path, text: str) -> list[Row]:
    """The rows that have a decision. If one of them cannot be understood, none is returned."""
    rows: dict[verdicts.Place, Row] = {}
    for line, cells in _table(path, text):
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
        where = f"{path}:{line}"
        row = Row(where, cells.get("file", "").removeprefix("'"), _decision(key, answer, where))
        other = rows.setdefault(row.decision.place, row)
        if other.decision.verdict != row.decision.verdict:
            raise LexlintError(
                f"{where}: “{answer}” contradicts line {other.where.rpartition(':')[2]}, which is about the "
                f"same {'place' if row.decision.entry is not None else 'pattern'}. Nothing was imported."
            )
    return list(rows.values())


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
    general = Decision(pattern=pattern, verdict=verdict, version=verdicts.VERSION)
    if is_everywhere:
        return general
    return msgspec.structs.replace(general, entry=entry, subject=subject, headword=headword)


def _table(path: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, each with the line at which it starts."""
    lines = io.StringIO(text, newline=None)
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
        "Import a CSV report of lexlint, or the file that Save in its HTML report gives."
    )
