"""The edits that carry out one fix, or many at once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from lexlint.dictionary import files
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.editing.live import LiveDictionary
from lexlint.editing.loaded import Home
from lexlint.editing.places import politely
from lexlint.editing.workspace import Workspace
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.review.fixing import Batch
from lexlint.xml import edits
from lexlint.xml.edits import Edit

Scope = Literal["here", "everywhere"]
# For each file, edits with offsets from its start.
Changes = list[tuple[Home, list[Edit]]]
_SAMPLE = 5


def changing(entry: Entry, made: Sequence[Edit]) -> list[Edit]:
    """The edits and the entry's new date, with offsets in the file. None that would break the entry."""
    stamp = entry.stamp(datetime.now(UTC))
    is_clear = all(one.end <= other.start or other.end <= one.start for one in stamp for other in made)
    together = edits.joined([*made, *(stamp if is_clear else ())])
    if not entry.is_broken and entry.document.surroundings.first_problem(edits.apply(entry.data, together)):
        return []
    return [edit.moved(entry.start) for edit in together]


def titled(finding: Finding, title: str) -> Fix | None:
    return next((fix for fix in finding.fixes if fix.title == title), None)


def fits_elsewhere(live: LiveDictionary, finding: Finding, fix: Fix) -> bool:
    others = (each for each in live.alike(finding.pattern) if each is not finding)
    return any(titled(each, fix.title) for each in islice(others, _SAMPLE))


async def repair(workspace: Workspace, home: Home, finding: Finding, title: str, scope: Scope) -> Changes:
    findings = [finding] if scope == "here" else home.live.alike(finding.pattern)
    fixes = [(each, fix) async for each in politely(findings) if (fix := titled(each, title))]
    return await _changes(workspace, home, fixes)


async def safe_repairs(workspace: Workspace, home: Home) -> Changes:
    """A structural repair is always a guess from statistics, so those are not even worked out."""
    findings = [each for each in home.live.findings_in(home.document) if each.family != "structure"]
    safe = [
        (each, each.fixes[0]) async for each in politely(findings) if each.fixes and each.fixes[0].is_safe
    ]
    return await _changes(workspace, home, safe)


async def _changes(workspace: Workspace, home: Home, fixes: list[tuple[Finding, Fix]]) -> Changes:
    batch, by_document = Batch(), defaultdict[Document, list[Edit]](list)
    for finding, fix in fixes:
        if batch.admits(finding, fix):
            batch.add(finding, fix)
    async for pairs in politely(batch.fixes.values()):
        entry = pairs[0][0].entry
        by_document[entry.document] += changing(entry, [edit for _, fix in pairs for edit in fix.edits])
    changes = [(home.loaded.homes[document], sorted(made)) for document, made in by_document.items()]
    for each, _ in changes:
        require_current(workspace, each)
    return changes


def require_current(workspace: Workspace, home: Home) -> None:
    """Edits for another text than the editor will find would damage the file."""
    is_open = home.path in workspace.buffers
    if workspace.current(home.path) is not home or not (
        is_open or files.read_text(home.path) == home.document.data
    ):
        workspace.start(workspace.follow_disk(home.path))
        raise LexlintError(f"{home.path} has changed since it was checked. Try again.")
