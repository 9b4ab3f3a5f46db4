"""Writes what the user approves, and keeps each approval for as long as its fix is not undone."""

import zlib
from collections.abc import Sequence
from typing import Self

import msgspec

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.round_trip import exporter_of
from lexlint.editing import deciding, listing, places, repairs
from lexlint.editing.loaded import LoadedFile
from lexlint.engine.approvals import Approval, context_of
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.lsp.commands import File
from lexlint.lsp.editor import Editor, required_path, soon
from lexlint.review.bulk import Batch, Left, if_importable
from lexlint.wording import counted

# How long the editor may take to send the texts that it has changed.
PATIENCE = 3.0
# More would be approved unread.
_SHOWN_AT_ONCE = 200


class Named(File):
    id: str


class Correction(Named):
    text: str


class Pattern(msgspec.Struct):
    pattern: str


class Ticked(msgspec.Struct):
    places: list[Named]


class Approved(File):
    """Decisions that are to be stored once the entry at `index` no longer has this checksum."""

    index: int
    checksum: int
    decisions: list[Decision]

    @classmethod
    def of(cls, editor: Editor, entry: Entry, decisions: list[Decision]) -> Self:
        uri, index = editor.uri_of(entry.document.path.resolve()), entry.document.index_of(entry.serial)
        return cls(uri, index or 0, zlib.crc32(entry.data), decisions)


async def store(editor: Editor, approved: Approved) -> None:
    workspace, path = editor.workspace, required_path(approved.uri)

    def is_unmade() -> bool:
        file = workspace.current(path)
        if file is None or not 0 <= approved.index < len(file.document):
            return False
        return zlib.crc32(Entry.at(file.document, approved.index).data) == approved.checksum

    await soon(lambda: not is_unmade(), PATIENCE)
    if not is_unmade() and (file := workspace.files.get(path)):
        editor.approvals[await deciding.store_for(workspace, file, approved.decisions)] = is_unmade


async def correct(editor: Editor, typed: Correction) -> None:
    finding = places.finding_named(await editor.dictionary_file(typed.uri), typed.id)
    approval = Approval.typed(finding, typed.text)
    if (fix := approval.fix_for(finding)) is None:
        raise LexlintError("That text cannot be written here. Type it in the file.")
    approved = Approved.of(editor, finding.entry, [Decision.on(finding, "mistake", approval=approval)])
    await editor.apply(fix.title, await repairs.repair(editor.workspace, finding, fix))
    await store(editor, approved)


async def corrections(editor: Editor, asked: Pattern) -> object:
    """The first of a pattern's places that have a sure fix and no approval yet."""
    workspace, shown = editor.workspace, list[object]()
    await workspace.finished()
    async for finding in places.giving_way(listing.row(workspace, asked.pattern)):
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
    found = [places.finding_named(await editor.dictionary_file(each.uri), each.id) for each in ticked.places]
    return await write_approved(
        editor, [(each, Approval.of(each, fix)) for each in found if (fix := repairs.sure_fix(each))]
    )


async def write_approved(editor: Editor, approvals: Sequence[tuple[Finding, Approval]]) -> object:
    """As one undo step. What the file's own program could not import is only stored, to be done there."""
    workspace, batch = editor.workspace, Batch()
    by_file: dict[LoadedFile, list[Decision]] = {}
    for finding, approval in approvals:
        if (file := workspace.file_of(finding.entry.document)) is None:
            raise LexlintError("The dictionary has just been checked anew. Try again.")
        fix = approval.fix_for(finding)
        batch.offer(finding, if_importable(finding, fix) if fix else Left.TO_LOOK_AT)
        by_file.setdefault(file, []).append(Decision.on(finding, "mistake", approval=approval))
    edited = {pairs[0][0].entry.document: pairs[0][0].entry for pairs in batch.fixes.values()}
    written = [
        Approved.of(editor, edited[file.document], own)
        for file, own in by_file.items()
        if file.document in edited
    ]
    if batch:
        await editor.apply("Approved corrections", await repairs.changes_in(workspace, [batch]))
    for each in written:
        await store(editor, each)
    for file in (each for each in by_file if each.document not in edited):
        editor.steps.append(await deciding.store_for(workspace, file, by_file[file]))
    words = [f"Made {counted(len(batch), 'correction')}."]
    if count := batch.left[Left.AT_THE_SOURCE]:
        exporter = next(filter(None, (exporter_of(each.document) for each in by_file)))
        words.append(f"Noted {count:,} to be made in {exporter}, which could not import them.")
    if count := batch.left[Left.TO_LOOK_AT]:
        words.append(f"Left {count:,} to be looked at one by one.")
    return editor.tell(" ".join(words))
