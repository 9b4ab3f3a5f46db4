"""The findings that a project already knows of, so that only new ones fail a build."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec

from lexlint import json_lines, storage
from lexlint.engine.checking import Report
from lexlint.engine.verdicts import place_of
from lexlint.errors import LexlintError
from lexlint.review.comparison import Place, same_places
from lexlint.wording import counted


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    pattern: str
    entry: str
    subject: str
    version: Literal[1]


def save(report: Report, path: Path) -> int:
    """Returns how many findings were stored. A syntax error hides its whole entry, so it never is."""
    listed = [finding for finding in report.findings if finding.family != "syntax"]
    # What is held back would be new as soon as a mistake beside it, or a part of its flood, was mended.
    places = sorted(map(place_of, listed + report.held_back))
    storage.write_atomically(
        path, b"".join(json_lines.line_of(_Line(*place, 1)) for place in places), report.paths
    )
    return len(listed)


def load(path: Path) -> list[Place]:
    if not path.exists():
        raise LexlintError(f"{path}: there is no such baseline. Make one with --write-baseline.")
    places = []
    for where, text in json_lines.read(path):
        try:
            line = msgspec.json.decode(text, type=_Line)
            places.append((line.pattern, line.entry, line.subject))
        except json_lines.DECODE_ERRORS as error:
            raise LexlintError(
                f"{where}: not a baseline line ({error}). Mend it, or use --write-baseline again."
            ) from None
    return places


def only_new(report: Report, known: list[Place]) -> Report:
    found = same_places(known, list(map(place_of, report.findings + report.held_back))).values()
    old = {index for index in found if index < len(report.findings)}
    note = f"{counted(len(old), 'finding')} of the baseline left out."
    if gone := len(known) - len(found):
        note += f" {gone:,} more in it no longer found; --write-baseline drops them."
    new = [finding for index, finding in enumerate(report.findings) if index not in old]
    return replace(report, findings=new, notes=[*report.notes, note])
