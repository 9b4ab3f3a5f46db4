"""Turns a repair that was offered into an edit, and tells what it has done."""

from typing import Any

import msgspec
from lsprotocol import types

from lexlint.editing import places, repairs
from lexlint.lsp import approving
from lexlint.lsp.commands import Nothing
from lexlint.lsp.editor import Editor, soon
from lexlint.lsp.protocol import ContentModified


class Repair(msgspec.Struct):
    """Enough to work a repair out again. With no finding, it is all the safe fixes of the file."""

    uri: str
    id: str | None = None
    title: str = "Apply all safe fixes"
    scope: repairs.Scope = "here"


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
        approved = decision and approving.Approved.of(editor, finding.entry, [decision])
    if changes:
        await editor.apply(repair.title, changes)
    if approved:
        await approving.store(editor, approved)
    return await tell_outcome(editor, Nothing()) if repair.scope == "everywhere" else None


async def tell_outcome(editor: Editor, _: Nothing) -> object:
    """Editors work an edit out as soon as it is pointed at, so nothing is said until it has been made."""
    plan, editor.planned, workspace = editor.planned, None, editor.workspace
    if plan is None:
        return None
    await soon(lambda: plan.is_made(workspace), approving.PATIENCE)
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
