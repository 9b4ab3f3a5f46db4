"""The workspace's status, and checking or retraining it. docs/protocol.md describes them."""

from functools import partial

import msgspec

from lexlint.editing import jobs
from lexlint.lsp.editor import Editor, path_of
from lexlint.lsp.messages import File, Nothing
from lexlint.lsp.progress import report


class Retrain(msgspec.Struct):
    on: jobs.Retraining = "workspace"


class Status(msgspec.Struct):
    activity: str
    problem: str
    format: str = ""
    entries: int = 0
    model: str = ""
    findings: int = 0
    notes: list[str] = []


async def status(editor: Editor, asked: File) -> Status | None:
    path, workspace = path_of(asked.uri), editor.workspace
    if path is None:
        return None
    state = Status(workspace.activity(path), editor.shortened(workspace.problems.get(path, "")))
    if (file := workspace.files.get(path)) is None:
        return state if state.activity or state.problem else None
    loaded = file.loaded
    state.format, state.entries = file.document.dialect.name.upper(), sum(map(len, loaded.files))
    state.model = loaded.origin
    state.findings, state.notes = loaded.live.count_in(file.document), loaded.notes()
    return state


async def summary(editor: Editor, _: Nothing) -> object:
    workspace = editor.workspace
    shown = [file for file in workspace.files.values() if workspace.is_shown(file)]
    problems = [
        problem
        for path, problem in workspace.problems.items()
        if path in workspace.buffers or workspace.is_followed(path)
    ]
    return {
        "dictionaries": len({file.loaded for file in shown}),
        "findings": sum(file.live.count_in(file.document) for file in shown),
        "activity": workspace.activity(),
        "problems": list(map(editor.shortened, dict.fromkeys(problems))),
    }


async def check_workspace(editor: Editor, _: Nothing) -> object:
    job = partial(jobs.check_workspace, editor.workspace, editor.folders)
    return await report(editor, "Checking the workspace", job)


async def retrain(editor: Editor, choice: Retrain) -> object:
    job = partial(jobs.retrain, editor.workspace, editor.folders, choice.on)
    return await report(editor, "Retraining", job)


async def forget_retraining(editor: Editor, _: Nothing) -> object:
    job = partial(jobs.forget_retraining, editor.workspace)
    return await report(editor, "Forgetting the retrained model", job)
