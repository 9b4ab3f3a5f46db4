"""A report as SARIF 2.1.0, which code-hosting sites show in pull requests."""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from lexlint.engine.catalogue import check_named
from lexlint.engine.checking import Report
from lexlint.engine.verdicts import place_of
from lexlint.findings import Finding, by_pattern, described
from lexlint.formats.archive import is_archive

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, brackets make a link and braces a placeholder.
_LITERAL = str.maketrans({"[": r"\[", "]": r"\]", "\\": "\\\\", "{": "{{", "}": "}}"})

# GitHub keeps no more, and rejects a file with five times as many.
MOST_RESULTS = 5000

Json = dict[str, Any]


def within_limit(report: Report) -> Report:
    """The best of each pattern come first, so that one mistake made thousands of times hides no other."""
    if len(report.findings) <= MOST_RESULTS:
        return report
    turns = {finding: turn for group in by_pattern(report.findings) for turn, finding in enumerate(group)}
    kept = set(sorted(report.findings, key=turns.__getitem__)[:MOST_RESULTS])
    note = (
        f"The SARIF report has the best {MOST_RESULTS:,} of {len(report.findings):,} findings, as GitHub "
        "keeps no more. --baseline leaves out the old ones, and --format json lists them all."
    )
    findings = [finding for finding in report.findings if finding in kept]
    return replace(report, findings=findings, notes=[*report.notes, note])


def render(report: Report) -> bytes:
    from importlib.metadata import version

    rules = {name: index for index, name in enumerate(sorted({each.check for each in report.findings}))}
    artifact = cache(_artifact)
    seen, results = Counter[str](), []
    parts = described(
        lambda each: (place_of(each), _result(each, artifact(each.entry.document.path))), report.findings
    )
    for finding, (subject, result) in zip(report.findings, parts, strict=True):
        digest = sha256("\0".join(subject).encode()).hexdigest()[:32]
        seen[digest] += 1
        result["ruleIndex"] = rules[finding.check]
        result["partialFingerprints"] = {"lexlintPlace/v1": f"{digest}:{seen[digest]}"}
        if other := finding.twin or finding.normal:
            place = _location(artifact(other.document.path), {"startLine": other.line})
            title = "The other entry" if finding.twin else "A normal entry"
            result["relatedLocations"] = [{"id": 1, "message": _text(title), **place}]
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
    # A program that reads SARIF would make the edits in the zip itself.
    for fix in () if is_archive(finding.entry.document.path) else finding.fixes:
        if fix.edits and not fix.needs_input:
            edits = [
                {"deletedRegion": region(a, b), "insertedContent": {"text": t}}
                for a, b, t in finding.entry.as_written(fix.edits)
            ]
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
