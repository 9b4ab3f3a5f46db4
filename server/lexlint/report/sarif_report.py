"""A report as SARIF 2.1.0, which code-hosting sites show in pull requests."""

import os
from collections import Counter
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from lexlint.engine.catalogue import check_named
from lexlint.engine.checking import Report
from lexlint.engine.decisions import place_of
from lexlint.findings import Finding

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, brackets make a link and braces a placeholder.
_LITERAL = str.maketrans({"[": r"\[", "]": r"\]", "\\": "\\\\", "{": "{{", "}": "}}"})

Json = dict[str, Any]


def render(report: Report) -> bytes:
    rules = {name: index for index, name in enumerate(sorted({each.check for each in report.findings}))}
    artifact = cache(_artifact)
    seen, results = Counter[str](), []
    for finding in report.findings:
        digest = sha256("\0".join(place_of(finding)).encode()).hexdigest()[:32]
        seen[digest] += 1
        result = _result(finding, artifact(finding.entry.document.path))
        result["ruleIndex"] = rules[finding.check]
        result["partialFingerprints"] = {"lexlintPlace/v1": f"{digest}:{seen[digest]}"}
        if normal := finding.normal:
            place = _location(artifact(normal.document.path), {"startLine": normal.line})
            result["relatedLocations"] = [{"id": 1, "message": _text("A normal entry"), **place}]
        results.append(result)
    notes = [{"level": "note", "message": _text(note)} for note in report.notes]
    run = {
        "tool": {"driver": {"name": "lexlint", "version": version("lexlint"), "rules": [*map(_rule, rules)]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    return msgspec.json.encode({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + b"\n"


def _rule(name: str) -> Json:
    check = check_named(name)
    return {
        "id": name,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": check.summary},
        "help": {"text": check.page, "markdown": check.page},
        "properties": {"tags": [check.family]},
    }


def _result(finding: Finding, artifact: Json) -> Json:
    def region(start: int, end: int) -> Json:
        names = "startLine", "startColumn", "endLine", "endColumn"
        return dict(zip(names, (*finding.position(start), *finding.position(end)), strict=True))

    fixes = []
    for fix in finding.fixes:
        if fix.edits and not fix.needs_input:
            edits = [{"deletedRegion": region(a, b), "insertedContent": {"text": t}} for a, b, t in fix.edits]
            changes = [{"artifactLocation": artifact, "replacements": edits}]
            fixes.append({"description": _text(fix.title), "artifactChanges": changes})
    return {
        "ruleId": finding.check,
        "level": "error" if finding.family == "syntax" else "warning",
        "message": _text(finding.message),
        "locations": [_location(artifact, region(finding.start, finding.end))],
        "fixes": fixes,
        "properties": {
            "pattern": finding.pattern,
            "headword": finding.entry.headword,
            "score": finding.score,
        },
    }


def _text(message: str) -> Json:
    return {"text": message.translate(_LITERAL)}


def _location(artifact: Json, region: Json) -> Json:
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _artifact(path: Path) -> Json:
    """Relative to the current folder, which in CI is the root of the repository."""
    whole, here = path.parent.resolve() / path.name, Path.cwd()
    if whole.is_relative_to(here):
        return {"uri": quote(os.fsencode(whole.relative_to(here).as_posix()))}
    return {"uri": whole.as_uri()}
