"""Turns a repair that was offered into an edit, and tells what it has done."""

from typing import Any

import msgspec
from lsprotocol import types

from lexlint.editing import places, repairs
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.pacing import until
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.lsp import approving
from lexlint.lsp.editor import Editor
from lexlint.lsp.messages import Nothing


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
    if repair.id and repair.scope == "here":
        file = await editor.dictionary_file(repair.uri)
        finding, fix = _chosen(file, repair.id, repair.title)
        await approving.make(editor, file, finding, fix, repairs.approval_of(finding, fix))
    elif changes := await changes_of(editor, repair):
        await editor.apply(repair.title, changes)
    return await tell_outcome(editor, Nothing()) if repair.scope == "everywhere" else None


async def tell_outcome(editor: Editor, _: Nothing) -> object:
    """Editors work an edit out as soon as it is pointed at, so nothing is said until it has been made."""
    plan, editor.planned, workspace = editor.planned, None, editor.workspace
    if plan is None:
        return None
    await until(lambda: plan.is_made(workspace), approving.PATIENCE)
    await workspace.finished()
    return editor.tell(plan.outcome(workspace))


async def changes_of(editor: Editor, repair: Repair) -> repairs.Changes:
    workspace = editor.workspace
    if repair.scope == "everywhere":
        await workspace.finished()
    file = await editor.dictionary_file(repair.uri)
    if repair.id is None:
        return await repairs.safe_repairs(workspace, file)
    finding, fix = _chosen(file, repair.id, repair.title)
    if repair.scope == "here":
        return await repairs.repair(workspace, file, finding, fix)
    changes, editor.planned = await repairs.repair_everywhere(workspace, file, finding, fix)
    return changes


def _chosen(file: LoadedFile, name: str, title: str) -> tuple[Finding, Fix]:
    finding = places.finding_named(file, name)
    for fix in file.live.decisions.fixes_for(finding):
        if fix.title == title:
            return finding, fix
    raise LexlintError("That fix is no longer offered.")
