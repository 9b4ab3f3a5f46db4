"""The edits that carry out one fix, or many at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Literal

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.files import read_text
from lexlint.dictionary.round_trip import exporter_of, survives_import
from lexlint.editing import listing
from lexlint.editing.loaded import LoadedDictionary, LoadedFile
from lexlint.editing.pacing import giving_way
from lexlint.editing.workspace import Workspace
from lexlint.engine.approvals import Approval
from lexlint.engine.changes import words_changed
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.review.bulk import Batch, Left, Policy, Trust
from lexlint.wording import counted
from lexlint.xml import edits
from lexlint.xml.edits import Edit

Scope = Literal["here", "everywhere"]
# For each file, edits with offsets from its start.
Changes = list[tuple[LoadedFile, list[Edit]]]
Offer = tuple[Finding, Fix | Left | None]
_SAMPLE = 12


@dataclass
class Plan:
    """What a repair of a whole pattern is to do, so that the outcome can be told once it is made."""

    pattern: str
    # The files of the dictionaries that it reaches, and the new texts of those that it changes.
    paths: set[Path]
    texts: dict[Path, bytes]
    found: int
    made: int
    # For each program that has exported a file, and its format, the fixes that it could not import.
    at_the_source: Counter[tuple[str, str]]

    def is_made(self, workspace: Workspace) -> bool:
        held = {path: file.document.text for path, file in workspace.files.items() if path in self.texts}
        return (
            held | {path: each.data for path, each in workspace.buffers.items() if path in self.texts}
            == self.texts
        )

    def outcome(self, workspace: Workspace) -> str:
        """A fix may uncover another finding of its pattern, so what is left is counted afresh."""
        left = self.found - self.made
        if self.is_made(workspace):
            reached = (each for each in workspace.loaded if not each.paths.isdisjoint(self.paths))
            left = sum(len(each.live.alike(self.pattern)) for each in reached)
        where = f" in {len(self.texts):,} files" if len(self.texts) > 1 else ""
        words = [f"Made {counted(self.made, 'fix', 'fixes')}{where}."] if self.made else []
        for (exporter, dialect), count in self.at_the_source.items():
            words.append(
                f"Left {count:,} to be corrected in {exporter}, which could not import the fix. If this file "
                f'never goes back to {exporter}, put extends = "{dialect}" and export = {{}} under [format] '
                "in lexlint.toml."
            )
        if (others := left - self.at_the_source.total()) > 0:
            words.append(f"Left {others:,} to be looked at one by one, where the right fix is less certain.")
        return " ".join(words if left else [*words, "None of this pattern is left."])


def changing(entry: Entry, made: Sequence[Edit]) -> list[Edit]:
    """The edits and the entry's new date, with offsets in the file. None that would break the entry."""
    stamp = entry.stamp(datetime.now(UTC))
    is_clear = all(one.end <= other.start or other.end <= one.start for one in stamp for other in made)
    together = edits.joined([*made, *(stamp if is_clear else ())])
    if not entry.is_broken and entry.document.surroundings.first_problem(edits.apply(entry.data, together)):
        return []
    return [edit.moved(entry.start) for edit in entry.as_written(together)]


def sure_fix(finding: Finding) -> Fix | None:
    """Its first, if that is no guess among several."""
    return next((fix for fix in finding.fixes[:1] if fix.is_best), None)


def approval_of(finding: Finding, fix: Fix) -> Decision | None:
    """To be stored once the fix is made, if it changes a word or has to be made again at the source."""
    if finding.entry.is_broken or finding.family == "syntax" or fix.needs_input or fix.is_approved:
        return None
    if survives_import(finding.entry, fix.edits) and not words_changed(finding.entry, fix.edits):
        return None
    return Decision.on(finding, "mistake", approval=Approval.of(finding, fix))


def title_here(finding: Finding, fix: Fix) -> str:
    title = f"{fix.title}, as approved" if fix.is_approved else fix.title
    if survives_import(finding.entry, fix.edits):
        return title
    return f"{title} (in this file only: {exporter_of(finding.entry.document)} could not import it)"


def title_everywhere(finding: Finding, fix: Fix) -> str:
    is_of_words = bool(words_changed(finding.entry, fix.edits))
    title = f"{fix.title}, wherever this pattern {'has the same words' if is_of_words else 'occurs'}"
    if survives_import(finding.entry, fix.edits):
        return title
    return f"{title} and {exporter_of(finding.entry.document)} could import it"


def fits_elsewhere(workspace: Workspace, file: LoadedFile, finding: Finding, fix: Fix) -> bool:
    """Whether it is worth offering the fix for the whole pattern."""
    for loaded in listing.with_pattern(workspace, file.loaded, finding.pattern):
        policy = Policy(Trust.PATTERN, loaded.live.decisions, (finding, fix))
        others = (each for each in loaded.live.alike(finding.pattern) if each is not finding)
        if any(policy.choose(each) not in (None, Left.TO_LOOK_AT) for each in islice(others, _SAMPLE)):
            return True
    return False


async def repair(workspace: Workspace, file: LoadedFile, finding: Finding, fix: Fix) -> Changes:
    return (await changes_for(workspace, [file.loaded], [(finding, fix)]))[0]


async def safe_repairs(workspace: Workspace, file: LoadedFile) -> Changes:
    policy = Policy(Trust.SAFE, file.live.decisions)
    offers = ((each, policy.choose(each)) for each in file.live.findings_in(file.document))
    return (await changes_for(workspace, [file.loaded], offers))[0]


async def repair_everywhere(
    workspace: Workspace, file: LoadedFile, finding: Finding, fix: Fix
) -> tuple[Changes, Plan]:
    """This fix, the same change elsewhere, and the pattern's sure fixes that change no word."""
    reached = listing.with_pattern(workspace, file.loaded, finding.pattern)
    found = {each: each.live.alike(finding.pattern) for each in reached}
    at_the_source = Counter[tuple[str, str]]()

    def offers() -> Iterator[Offer]:
        for loaded, alike in found.items():
            policy = Policy(Trust.PATTERN, loaded.live.decisions, (finding, fix))
            for each in alike:
                if (choice := policy.choose(each)) is Left.AT_THE_SOURCE:
                    at_the_source[exporter_of(each.entry.document), loaded.dictionary.dialect.name] += 1
                yield each, choice

    changes, batch = await changes_for(workspace, reached, offers())
    paths = {path for loaded in reached for path in loaded.paths}
    texts = {each.path: each.document.text_after(bytes(each.document.data), made) for each, made in changes}
    return changes, Plan(
        finding.pattern, paths, texts, sum(map(len, found.values())), len(batch), at_the_source
    )


async def changes_for(
    workspace: Workspace, among: Iterable[LoadedDictionary], offers: Iterable[Offer]
) -> tuple[Changes, Batch]:
    """The edits of the fixes that go together. Typing in these dictionaries meanwhile stops it."""
    unedited, batch = [each.live for each in among], Batch()
    async for offer in giving_way(offers, unedited):
        batch.offer(*offer)
    by_document = defaultdict[Document, list[Edit]](list)
    async for pairs in giving_way(batch.fixes.values(), unedited):
        entry = pairs[0][0].entry
        by_document[entry.document] += changing(entry, [edit for _, fix in pairs for edit in fix.edits])
    changes = [(file_with(workspace, document), sorted(made)) for document, made in by_document.items()]
    for file, _ in changes:
        require_current(workspace, file)
    return changes, batch


def file_with(workspace: Workspace, document: Document) -> LoadedFile:
    if file := workspace.file_of(document):
        return file
    raise LexlintError(f"{document.path} has just been checked anew. Try again.")


def require_current(workspace: Workspace, file: LoadedFile) -> None:
    """Edits for another text than the editor will find would damage the file."""
    is_open = file.path in workspace.buffers
    if workspace.current(file.path) is not file or not (
        is_open or read_text(file.path, file.loaded.dictionary.settings) == file.document.text
    ):
        workspace.start(workspace.loader.follow_disk(file.path))
        raise LexlintError(f"{file.path} has changed since it was checked. Try again.")
