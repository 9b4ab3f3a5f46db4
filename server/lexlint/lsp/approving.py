"""Writes what the user approves, and keeps each approval for as long as its fix is not undone."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Self

import msgspec

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.round_trip import exporter_of
from lexlint.editing import deciding, listing, places, repairs
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.pacing import giving_way, until
from lexlint.editing.workspace import Workspace
from lexlint.engine.approvals import Approval, context_of
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.lsp.editor import Editor, required_path
from lexlint.lsp.messages import File, NamedFinding
from lexlint.review.bulk import Left, if_importable
from lexlint.wording import counted

# How long the editor may take to send the texts that it has changed.
PATIENCE = 3.0
# More would be approved unread.
_SHOWN_AT_ONCE = 200
# In bytes: what is kept on either side of a fix, to know its place again.
_AROUND = 12


class Correction(NamedFinding):
    text: str


class Pattern(msgspec.Struct):
    pattern: str


class Ticked(msgspec.Struct):
    places: list[NamedFinding]


class Approved(File):
    """Decisions that hold while the entry at `index` has the `old` text less often than it had."""

    index: int
    old: bytes
    count: int
    decisions: Annotated[list[Decision], msgspec.Meta(min_length=1)]

    @classmethod
    def of(cls, editor: Editor, file: LoadedFile, entry: Entry, fix: Fix, decision: Decision) -> Self:
        old = entry.data[max(fix.edits[0].start - _AROUND, 0) : fix.edits[-1].end + _AROUND]
        index = file.document.index_of(entry.serial) or 0
        return cls(editor.uri_of(file.path), index, old, entry.data.count(old), [decision])

    def is_unmade(self, workspace: Workspace, path: Path) -> bool:
        file = workspace.current(path)
        if file is None or not 0 <= self.index < len(file.document):
            return False
        entry = Entry.at(file.document, self.index)
        return entry.data.count(self.old) >= self.count and entry.key == self.decisions[0].entry


async def store(editor: Editor, approved: Approved) -> None:
    await _store(editor, required_path(approved.uri), [approved])


async def _store(editor: Editor, path: Path, written: list[Approved]) -> None:
    """Those whose fix the editor has made."""
    workspace = editor.workspace
    await until(lambda: not any(each.is_unmade(workspace, path) for each in written), PATIENCE)
    made = [each for each in written if not each.is_unmade(workspace, path)]
    if made and (file := workspace.files.get(path)):
        step = await deciding.store_for(workspace, file, [one for each in made for one in each.decisions])
        for each in made:
            part = deciding.part_of(step, file, each.decisions)
            editor.approvals[part] = partial(each.is_unmade, workspace, path)


async def make(
    editor: Editor, file: LoadedFile, finding: Finding, fix: Fix, decision: Decision | None
) -> None:
    """Makes one fix, and then stores the decision that approves it."""
    approved = decision and Approved.of(editor, file, finding.entry, fix, decision)
    await editor.apply(fix.title, await repairs.repair(editor.workspace, file, finding, fix))
    if approved:
        await _store(editor, file.path, [approved])


async def correct(editor: Editor, typed: Correction) -> None:
    file, finding = await editor.finding(typed.uri, typed.id)
    approval = Approval.typed(finding, typed.text)
    if (fix := approval.fix_for(finding)) is None:
        raise LexlintError("That text cannot be written here. Type it in the file.")
    await make(editor, file, finding, fix, Decision.on(finding, "mistake", approval=approval))


async def corrections(editor: Editor, asked: Pattern) -> object:
    """The first of a pattern's places that have a sure fix and no approval yet."""
    workspace, shown = editor.workspace, list[object]()
    await workspace.finished()
    async for finding in giving_way(listing.row(workspace, asked.pattern)):
        if len(shown) == _SHOWN_AT_ONCE:
            break
        file = workspace.file_of(finding.entry.document)
        fix = repairs.sure_fix(finding)
        if file and fix and not ((ruling := file.live.decisions.ruling(finding)) and ruling.approval):
            title = f"{fix.title} → {text}" if (text := Approval.of(finding, fix).text) else fix.title
            shown.append(
                {"uri": editor.uri_of(file.path), "id": places.finding_id(finding)}
                | {"headword": file.loaded.names.at(finding.entry, finding.start)}
                | {"context": context_of(finding), "title": title}
            )
    return shown


async def approve(editor: Editor, ticked: Ticked) -> object:
    await editor.workspace.finished()  # Then nothing below waits, and no finding goes stale.
    found = [(await editor.finding(each.uri, each.id))[1] for each in ticked.places]
    return await write_approved(
        editor, [(each, Approval.of(each, fix)) for each in found if (fix := repairs.sure_fix(each))]
    )


async def write_approved(editor: Editor, approvals: Sequence[tuple[Finding, Approval | None]]) -> object:
    """As one undo step. What the file's own program could not import is only stored, to be done there."""
    workspace, offers = editor.workspace, list[repairs.Offer]()
    by_file: dict[LoadedFile, dict[Finding, Decision]] = {}
    for finding, approval in approvals:
        fix = approval and approval.fix_for(finding)
        offers.append((finding, if_importable(finding, fix) if fix else Left.TO_LOOK_AT))
        if approval:
            file = repairs.file_with(workspace, finding.entry.document)
            by_file.setdefault(file, {})[finding] = Decision.on(finding, "mistake", approval=approval)
    changes, batch = await repairs.changes_for(workspace, {each.loaded for each in by_file}, offers)
    made = dict(chain.from_iterable(batch.fixes.values()))
    written = {
        file: [Approved.of(editor, file, each.entry, made[each], own[each]) for each in own if each in made]
        for file, own in by_file.items()
    }
    if changes:
        await editor.apply("Approved corrections", changes)
    for file, own in by_file.items():
        unwritten = [decision for finding, decision in own.items() if finding not in made]
        if written[file]:
            written[file][0].decisions += unwritten  # So that one Undo takes them all back.
            await _store(editor, file.path, written[file])
        else:
            editor.steps.append(await deciding.store_for(workspace, file, unwritten))
    words = [f"Made {counted(len(batch), 'correction')}."]
    if count := batch.left[Left.AT_THE_SOURCE]:
        exporter = next(filter(None, (exporter_of(each.entry.document) for each, _ in approvals)))
        words.append(f"Noted {count:,} to be made in {exporter}, which could not import them.")
    if count := batch.left[Left.TO_LOOK_AT]:
        words.append(f"Left {count:,} to be looked at one by one.")
    return editor.tell(" ".join(words))
