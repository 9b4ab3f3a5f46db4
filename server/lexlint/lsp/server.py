"""Makes a server and says which function answers what."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from lexlint.errors import LexlintError
from lexlint.lsp import (
    actions,
    approving,
    completion,
    decision_commands,
    example_commands,
    guide_commands,
    hover,
    list_commands,
    navigation,
    repair_commands,
    review_commands,
    text_sync,
    word_commands,
    workspace_commands,
)
from lexlint.lsp.diagnostics import Publisher
from lexlint.lsp.editor import Editor
from lexlint.lsp.protocol import Protocol

log = logging.getLogger(__name__)

# The type of each one's second parameter is that of the command's argument.
_COMMANDS: dict[str, Callable[[Editor, Any], Awaitable[object]]] = {
    "lexlint.status": workspace_commands.status,
    "lexlint.summary": workspace_commands.summary,
    "lexlint.findings": list_commands.findings,
    "lexlint.findingsOf": list_commands.findings_of,
    "lexlint.nextFinding": list_commands.next_finding,
    "lexlint.choices": actions.choices,
    "lexlint.checkWorkspace": workspace_commands.check_workspace,
    "lexlint.retrain": workspace_commands.retrain,
    "lexlint.forgetRetraining": workspace_commands.forget_retraining,
    "lexlint.decide": decision_commands.decide,
    "lexlint.decisions": decision_commands.decisions,
    "lexlint.withdraw": decision_commands.withdraw,
    "lexlint.undoDecision": decision_commands.undo_last,
    "lexlint.repair": repair_commands.apply,
    "lexlint.correct": approving.correct,
    "lexlint.approved": approving.store,
    "lexlint.corrections": approving.corrections,
    "lexlint.approve": approving.approve,
    "lexlint.questions": list_commands.questions,
    "lexlint.answer": decision_commands.answer,
    "lexlint.words": word_commands.words,
    "lexlint.decideWord": word_commands.decide_word,
    "lexlint.repaired": repair_commands.tell_outcome,
    "lexlint.writeReport": review_commands.write_report,
    "lexlint.importDecisions": review_commands.import_decisions,
    "lexlint.compare": review_commands.compare_versions,
    "lexlint.rules": guide_commands.rules,
    "lexlint.pinRules": guide_commands.pin,
    "lexlint.pinnedRules": guide_commands.pinned,
    "lexlint.unpinRules": guide_commands.unpin,
    "lexlint.rankExamples": example_commands.rank,
    "lexlint.findExamples": example_commands.find,
    "lexlint.decideExample": example_commands.decide,
    "lexlint.refreshExamples": example_commands.refresh,
    "lexlint.retrainExamples": example_commands.retrain,
}


def _initialize(editor: Editor, params: types.InitializeParams) -> None:
    if isinstance(params.initialization_options, dict):
        editor.options = params.initialization_options
    if not editor.can("text_document.code_action.code_action_literal_support"):
        del editor.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]  # It knows only `true`.
    if not editor.can("workspace.apply_edit"):
        del editor.protocol.fm.commands["lexlint.repair"], editor.protocol.fm.commands["lexlint.correct"]
    if navigation.can_renew_outline(editor):
        del editor.protocol.fm.features[types.TEXT_DOCUMENT_DOCUMENT_SYMBOL]  # Left out of the answer.


def _initialized(editor: Editor, params: types.InitializedParams) -> None:
    if navigation.can_renew_outline(editor):
        editor.server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(partial(navigation.outline, editor))
        navigation.offer_outline(editor)
    text_sync.start_watching(editor)


async def _execute(editor: Editor, params: types.ExecuteCommandParams) -> object:
    if params.command not in _COMMANDS:
        raise LexlintError(f"There is no command {params.command}.")
    command = _COMMANDS[params.command]
    kind = list(get_type_hints(command).values())[1]
    return await command(editor, msgspec.convert(next(iter(params.arguments or ()), None) or {}, kind))


_FEATURES: list[tuple[str, Callable[[Editor, Any], object], object]] = [
    (types.INITIALIZE, _initialize, None),
    (types.INITIALIZED, _initialized, None),
    (types.TEXT_DOCUMENT_DID_OPEN, text_sync.opened, None),
    (types.TEXT_DOCUMENT_DID_CHANGE, text_sync.changed, None),
    (types.TEXT_DOCUMENT_DID_SAVE, text_sync.saved, None),
    (types.TEXT_DOCUMENT_DID_CLOSE, text_sync.closed, None),
    (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, text_sync.changed_on_disk, None),
    (types.TEXT_DOCUMENT_HOVER, hover.hover, None),
    (types.TEXT_DOCUMENT_COMPLETION, completion.complete, types.CompletionOptions(trigger_characters=["<"])),
    (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, navigation.outline, None),
    (types.TEXT_DOCUMENT_DEFINITION, navigation.definition, None),
    (
        types.TEXT_DOCUMENT_CODE_ACTION,
        actions.code_actions,
        types.CodeActionOptions(
            [actions.QUICK_FIX, actions.FIX_ALL, actions.EXAMPLES], resolve_provider=True
        ),
    ),
    (types.CODE_ACTION_RESOLVE, repair_commands.resolve, None),
    (types.WORKSPACE_EXECUTE_COMMAND, _execute, None),
]


class _Server(LanguageServer):
    protocol: Protocol

    def report_server_error(self, error: Exception, source: object) -> None:
        """Only what could not be read as JSON comes here as a bare JsonRpcException."""
        log.error("%s", getattr(error, "data", None) or error)
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, types.ErrorCodes.ParseError, "This is not JSON.")


def create_server() -> _Server:
    server = _Server("lexlint", version("lexlint"), protocol_cls=Protocol)
    editor = Publisher(server).editor
    for method, handler, options in _FEATURES:
        server.feature(method, options)(partial(handler, editor))
    server.protocol.fm.commands.update(_COMMANDS)
    return server
