"""The commands on decisions. docs/protocol.md describes them."""

from contextlib import suppress

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lexlint.editing import deciding
from lexlint.editing.deciding import Slot, Step
from lexlint.editing.pacing import giving_way
from lexlint.engine.changes import digest
from lexlint.engine.verdicts import Verdict
from lexlint.errors import LexlintError
from lexlint.lsp.editor import Editor
from lexlint.lsp.list_commands import listed_as
from lexlint.lsp.messages import File, NamedFinding, Nothing

_UNDO = "Undo"


class Decide(NamedFinding):
    decision: deciding.Choice


class Answer(File):
    pattern: str
    verdict: Verdict


class Withdraw(msgspec.Struct):
    ids: list[str]


async def decide(editor: Editor, choice: Decide) -> object:
    file, finding = await editor.finding(choice.uri, choice.id)
    step = await deciding.decide(editor.workspace, file, finding, choice.decision)
    return announce(editor, step, is_far_reaching=not choice.decision.endswith("-here"))


async def answer(editor: Editor, given: Answer) -> object:
    file = await editor.dictionary_file(given.uri)
    step = await deciding.answer(editor.workspace, file, given.pattern, given.verdict)
    return announce(editor, step, is_far_reaching=True)


async def decisions(editor: Editor, _: Nothing) -> object:
    def row_of(stored: deciding.Stored) -> object:
        decision, store = stored.decision, stored.slot[0]
        return {
            "id": id_of(stored.slot),
            "verdict": decision.verdict,
            "pattern": decision.pattern,
            "headword": None if decision.entry is None else decision.headword or decision.entry,
            "reach": decision.reach(store),
            "approved": decision.approval.title if decision.approval else "",
            "subject": decision.subject or "",
            "store": store.as_uri(),
            "hides": len(stored.hidden),
            "first": listed_as(editor, stored.hidden[0]) if stored.hidden else None,
        }

    return [row_of(each) async for each in giving_way(deciding.stored(editor.workspace, editor.folders))]


async def withdraw(editor: Editor, asked: Withdraw) -> object:
    stored = deciding.stored(editor.workspace, editor.folders)
    slots = [each.slot for each in stored if id_of(each.slot) in asked.ids]
    if not slots:
        raise LexlintError("That decision has been taken back already.")
    return announce(editor, await deciding.withdraw(editor.workspace, slots), is_far_reaching=False)


async def undo_last(editor: Editor, _: Nothing) -> object:
    if not editor.steps:
        raise LexlintError("No decision has been made since lexlint started. Older ones can be taken back.")
    return await _undo(editor, editor.steps[-1])


async def _undo(editor: Editor, step: Step) -> object:
    with suppress(ValueError):
        editor.steps.remove(step)
    return editor.tell((await deciding.undo(editor.workspace, step)).message)


def announce(editor: Editor, step: Step, is_far_reaching: bool) -> object:
    """Outside VS Code a question holds the user up, so it is not put for every small decision."""

    async def offer_undo() -> None:
        question = types.ShowMessageRequestParams(
            types.MessageType.Info, step.message, [types.MessageActionItem(_UNDO)]
        )
        with suppress(JsonRpcException):
            if await editor.server.window_show_message_request_async(question):
                await _undo(editor, step)

    editor.steps.append(step)
    if editor.can("window.show_message") and (is_far_reaching or editor.options.get("views")):
        editor.workspace.start(offer_undo())
    else:
        editor.say(step.message)
    return {"message": step.message}


def id_of(slot: Slot) -> str:
    return digest(repr(slot), size=16)
