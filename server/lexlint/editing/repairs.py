"""The edits that carry out one fix, or many at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from lexlint.dictionary import files
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.round_trip import exporter_of
from lexlint.editing.live import LiveDictionary
from lexlint.editing.loaded import Home
from lexlint.editing.places import politely
from lexlint.editing.workspace import Workspace
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.review.bulk import Batch, Left, Policy, Trust
from lexlint.wording import counted
from lexlint.xml import edits
from lexlint.xml.edits import Edit

Scope = Literal["here", "everywhere"]
# For each file, edits with offsets from its start.
Changes = list[tuple[Home, list[Edit]]]
_SAMPLE = 5


@dataclass
class Repairs:
    changes: Changes
    made: int
    left: Counter[Left]
    exporter: str

    @property
    def note(self) -> str:
        """For the user, if any fixes were left."""
        words = [f"{counted(self.made, 'fix', 'fixes')} made."] if self.left else []
        if count := self.left[Left.TO_LOOK_AT]:
            words.append(f"{count:,} left to be looked at: go to each finding and choose its quick fix.")
        if count := self.left[Left.AT_THE_SOURCE]:
            words.append(f"{count:,} left to be corrected in {self.exporter}, which could not import them.")
        return " ".join(words)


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
    """Whether it is worth offering the fix for the whole pattern."""
    policy = Policy(Trust.PATTERN, live.examination.decisions, (finding, fix))
    others = (each for each in live.alike(finding.pattern) if each is not finding)
    return any(isinstance(policy.choose(each), Fix) for each in islice(others, _SAMPLE))


async def repair(workspace: Workspace, home: Home, finding: Finding, title: str, scope: Scope) -> Repairs:
    """The fix of this title. Everywhere, also the pattern's sure fixes, and those that are the same."""
    fix = titled(finding, title)
    if fix and scope == "everywhere":
        policy = Policy(Trust.PATTERN, home.live.examination.decisions, (finding, fix))
        return await _in_bulk(workspace, home, home.live.alike(finding.pattern), policy)
    batch = Batch()
    batch.offer(finding, fix)
    return await _repairs(workspace, home, batch)


async def in_bulk(workspace: Workspace, home: Home, findings: Iterable[Finding], trust: Trust) -> Repairs:
    """Those fixes of any findings of the dictionary that need not be looked at."""
    return await _in_bulk(workspace, home, findings, Policy(trust, home.live.examination.decisions))


async def safe_repairs(workspace: Workspace, home: Home) -> Repairs:
    return await in_bulk(workspace, home, home.live.findings_in(home.document), Trust.SAFE)


async def _in_bulk(workspace: Workspace, home: Home, findings: Iterable[Finding], policy: Policy) -> Repairs:
    batch = Batch()
    async for finding in politely(findings):
        batch.offer(finding, policy.choose(finding))
    return await _repairs(workspace, home, batch)


async def _repairs(workspace: Workspace, home: Home, batch: Batch) -> Repairs:
    by_document = defaultdict[Document, list[Edit]](list)
    async for pairs in politely(batch.fixes.values()):
        entry = pairs[0][0].entry
        by_document[entry.document] += changing(entry, [edit for _, fix in pairs for edit in fix.edits])
    changes = [(home.loaded.homes[document], sorted(made)) for document, made in by_document.items()]
    for each, _ in changes:
        require_current(workspace, each)
    return Repairs(changes, len(batch), batch.left, exporter_of(home.document))


def require_current(workspace: Workspace, home: Home) -> None:
    """Edits for another text than the editor will find would damage the file."""
    is_open = home.path in workspace.buffers
    if workspace.current(home.path) is not home or not (
        is_open or files.read_text(home.path) == home.document.data
    ):
        workspace.start(workspace.follow_disk(home.path))
        raise LexlintError(f"{home.path} has changed since it was checked. Try again.")
