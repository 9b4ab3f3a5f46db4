"""Keeps the workspace in step with the editor's texts and with the disk."""

import re

from lsprotocol import types

from lexlint.dictionary import toolbox_files
from lexlint.dictionary.files import SUFFIXES
from lexlint.dictionary.settings import DECISIONS_FILE, SETTINGS_FILE
from lexlint.engine.store import SUFFIX
from lexlint.lsp.editor import Editor, OpenFile, path_of
from lexlint.xml.edits import difference

_MARK = "\ufeff"
_WATCHED = [
    SETTINGS_FILE,
    DECISIONS_FILE,
    *(f"*{each}" for each in [SUFFIX, ".lift-ranges", ".ldml", *sorted(SUFFIXES | toolbox_files.SUFFIXES)]),
]


def start_watching(editor: Editor) -> None:
    editor.workspace.start(editor.watcher.poll())
    if editor.can("workspace.did_change_watched_files.dynamic_registration"):
        # Of a folder that is renamed or deleted, editors report only the folder.
        folders = {"globPattern": "**", "kind": types.WatchKind.Create | types.WatchKind.Delete}
        options = {"watchers": [*({"globPattern": f"**/{name}"} for name in _WATCHED), folders]}
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        editor.server.client_register_capability(types.RegistrationParams([registration]))
    if editor.options.get("checkWorkspace"):
        editor.workspace.followed = editor.folders
        editor.watcher.look_through_folders()


def opened(editor: Editor, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if path := path_of(item.uri):
        editor.open_files[path] = OpenFile(item.uri, item.version)
        editor.workspace.open(path, _whole_text(editor, editor.open_files[path], item.text))


def changed(editor: Editor, params: types.DidChangeTextDocumentParams) -> None:
    path, workspace = path_of(params.text_document.uri), editor.workspace
    # Of two names for one file, the one opened last is followed.
    if path not in editor.open_files or editor.open_files[path].uri != params.text_document.uri:
        return
    buffer, editor.open_files[path].version = workspace.buffers[path], params.text_document.version
    workspace.will_edit(buffer, len(params.content_changes))
    for change in params.content_changes:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(
                editor.offset_in(path, buffer.lines, at) for at in (change.range.start, change.range.end)
            )
            workspace.edit(buffer, start, end, _utf8(change.text))
        elif edit := difference(buffer.data, _whole_text(editor, editor.open_files[path], change.text)):
            workspace.edit(buffer, *edit)


def saved(editor: Editor, params: types.DidSaveTextDocumentParams) -> None:
    path, workspace = path_of(params.text_document.uri), editor.workspace
    workspace.loader.follow_project_files()
    if path in editor.open_files and path not in workspace.files:
        workspace.loader.load_soon(path)


def closed(editor: Editor, params: types.DidCloseTextDocumentParams) -> None:
    path = path_of(params.text_document.uri)
    if path in editor.open_files and editor.open_files[path].uri == params.text_document.uri:
        del editor.open_files[path]
        editor.workspace.close(path)


def changed_on_disk(editor: Editor, params: types.DidChangeWatchedFilesParams) -> None:
    paths = (path_of(change.uri) for change in params.changes)
    editor.watcher.follow_changes({path for path in paths if path})


def _whole_text(editor: Editor, opened: OpenFile, text: str) -> bytes:
    opened.mark_width = (3 if editor.unit == "utf-8" else 1) if text.startswith(_MARK) else 0
    return _utf8(text.removeprefix(_MARK))


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # Half a surrogate pair. Its stand-in is as wide, in every unit.
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()
