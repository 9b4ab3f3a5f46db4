"""Turns a repair that was offered into an edit, and tells what it has done."""

from typing import Any

import msgspec
from lsprotocol import types

from lexlint.editing import deciding, places, repairs
from lexlint.engine.approvals import Approval
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.lsp.commands import File, Nothing
from lexlint.lsp.editor import Editor, required_path, soon
from lexlint.lsp.protocol import ContentModified

# How long the editor may take to send the texts that it has changed.
_PATIENCE = 3.0


class Repair(msgspec.Struct):
    """Enough to work a repair out again. With no finding, it is all the safe fixes of the file."""

    uri: str
    id: str | None = None
    title: str = "Apply all safe fixes"
    scope: repairs.Scope = "here"


class Correction(File):
    id: str
    text: str


class Approved(File):
    """A fix that the editor makes itself, with the decision that is then to be stored."""

    id: str
    decision: Decision


async def resolve(editor: Editor, action: types.CodeAction) -> dict[str, Any]:
    resolved: dict[str, Any] = editor.protocol.plain(action)
    if action.data is not None:
        resolved["edit"] = editor.workspace_edit(
            await changes_of(editor, msgspec.convert(action.data, Repair))
        )
    return resolved


async def apply(editor: Editor, repair: Repair) -> object:
    changes, approved = await changes_of(editor, repair), None
    if repair.id and repair.scope == "here":
        file = await editor.dictionary_file(repair.uri)
        finding = places.finding_named(file, repair.id)
        decision = repairs.approval_of(finding, repairs.titled(repairs.fixes_of(file, finding), repair.title))
        approved = decision and Approved(repair.uri, repair.id, decision)
    if changes:
        await editor.apply(repair.title, changes)
    if approved:
        await store_approval(editor, approved)
    return await tell_outcome(editor, Nothing()) if repair.scope == "everywhere" else None


async def correct(editor: Editor, typed: Correction) -> None:
    finding = places.finding_named(await editor.dictionary_file(typed.uri), typed.id)
    approval = Approval.typed(finding, typed.text)
    if (fix := approval.fix_for(finding)) is None:
        raise LexlintError("That text cannot be written here. Type it in the file.")
    decision = Decision.on(finding, "mistake", approval=approval)
    await editor.apply(fix.title, await repairs.repair(editor.workspace, finding, fix))
    await store_approval(editor, Approved(typed.uri, typed.id, decision))


async def store_approval(editor: Editor, approved: Approved) -> None:
    """Only if the fix has been made, and only until it is undone."""
    workspace, path = editor.workspace, required_path(approved.uri)

    def is_unmade() -> bool:
        file = workspace.current(path)
        return bool(file and places.has_text(file, approved.id, approved.decision.pattern))

    await soon(lambda: not is_unmade(), _PATIENCE)
    if not is_unmade() and (file := workspace.files.get(path)):
        editor.approvals[await deciding.approve(workspace, file, approved.decision)] = is_unmade


async def tell_outcome(editor: Editor, _: Nothing) -> object:
    """Editors work an edit out as soon as it is pointed at, so nothing is said until it has been made."""
    plan, editor.planned, workspace = editor.planned, None, editor.workspace
    if plan is None:
        return None
    await soon(lambda: plan.is_made(workspace), _PATIENCE)
    await workspace.finished()
    editor.say(message := plan.outcome(workspace))
    return {"message": message}


async def changes_of(editor: Editor, repair: Repair) -> repairs.Changes:
    workspace = editor.workspace
    if repair.scope == "everywhere":
        await workspace.finished()
    file = await editor.dictionary_file(repair.uri)
    revisions = {each.live: each.live.revision for each in workspace.loaded}
    if repair.id is None:
        changes = await repairs.safe_repairs(workspace, file)
    elif repair.scope == "here":
        finding = places.finding_named(file, repair.id)
        fix = repairs.titled(repairs.fixes_of(file, finding), repair.title)
        changes = await repairs.repair(workspace, finding, fix)
    else:
        finding = places.finding_named(file, repair.id)
        changes, editor.planned = await repairs.repair_everywhere(workspace, file, finding, repair.title)
    if any(each.live.revision != revisions.get(each.live) for each in [file, *(each for each, _ in changes)]):
        raise ContentModified
    return changes
