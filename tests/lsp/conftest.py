"""A real `lexlint serve` on stdio, and a client that keeps its texts as an editor does."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import attrs
import pytest
from lsprotocol import converters, types
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

PATIENCE = 120
CONVERTER = converters.get_converter()
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@attrs.define
class PlainResponse:
    id: str
    jsonrpc: str
    result: Any


def code_action(data):
    """lsprotocol takes any action that has a command for a bare command."""
    kind = types.Command if isinstance(data.get("command"), str) else types.CodeAction
    return CONVERTER.structure(data, kind)


class Session:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.texts, self.versions, self.registered, self.changes = {}, {}, [], 0
        self.accepts_edits = True
        # Each is a message with a button, and a future that presses it.
        self.questions = []
        typed = client.protocol.get_result_type
        client.protocol.get_result_type = lambda name: (
            PlainResponse if name.endswith("/codeAction") else typed(name)
        )
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda p: self.registered.extend(p.registrations))
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._apply_edit(params))
        client.feature(types.CLIENT_UNREGISTER_CAPABILITY)(lambda _: None)
        client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)(partial(Session._ask, self))
        client.feature("lexlint/changed")(lambda _: setattr(self, "changes", self.changes + 1))

    def _apply_edit(self, params):
        if self.accepts_edits:
            self.apply(params.edit)
        return types.ApplyWorkspaceEditResult(self.accepts_edits)

    async def _ask(self, params):
        self.questions.append((params.message, pressed := asyncio.Future()))
        return await pressed and params.actions[0]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def tell_of_disk(self, name):
        event = types.FileEvent(self.uri(name), types.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    def send_open(self, name, text):
        self.write(name, text)
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        item = types.TextDocumentItem(uri, "xml", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    async def open(self, name, text):
        uri = self.send_open(name, text)
        await self.until(lambda: uri in self.client.diagnostics)
        await self.idle()
        return uri

    async def idle(self):
        async with asyncio.timeout(PATIENCE):
            while (summary := await self.command("lexlint.summary"))["activity"]:
                await asyncio.sleep(0.02)
        return summary

    async def status(self, uri):
        await self.idle()
        return await self.command("lexlint.status", {"uri": uri})

    def close(self, uri):
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    def position(self, uri, offset):
        codec, width = CODECS[self.unit]
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)

    def offset(self, uri, position):
        codec, width = CODECS[self.unit]
        text = self.texts[uri]
        start = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return start + len(text[start:].encode(codec)[: position.character * width].decode(codec))

    def find(self, uri, needle, after=""):
        return self.texts[uri].index(needle, self.texts[uri].index(after))

    def at(self, uri, needle, shift=0, after=""):
        """The arguments of a request about a position."""
        position = self.position(uri, self.find(uri, needle, after) + shift)
        return {"text_document": types.TextDocumentIdentifier(uri), "position": position}

    def text_in(self, uri, place):
        return self.texts[uri][self.offset(uri, place.start) : self.offset(uri, place.end)]

    def splice(self, uri, start, end, text):
        place = types.Range(self.position(uri, start), self.position(uri, end))
        self.texts[uri] = self.texts[uri][:start] + text + self.texts[uri][end:]
        self._send(uri, types.TextDocumentContentChangePartial(range=place, text=text))

    def replace(self, uri, old, new, after=""):
        start = self.find(uri, old, after)
        self.splice(uri, start, start + len(old), new)

    def set_text(self, uri, text):
        self.texts[uri] = text
        self._send(uri, types.TextDocumentContentChangeWholeDocument(text))

    def _send(self, uri, change):
        self.versions[uri] += 1
        name = types.VersionedTextDocumentIdentifier(uri=uri, version=self.versions[uri])
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))

    def apply(self, edit):
        changes = dict(edit.changes or {})
        for each in edit.document_changes or ():
            assert each.text_document.version == self.versions.get(each.text_document.uri)
            changes[each.text_document.uri] = each.edits
        for uri, edits in changes.items():
            if uri not in self.texts:
                name = Path(to_fs_path(uri)).relative_to(self.folder)
                self.send_open(name, (self.folder / name).read_bytes().decode())
            spans = [
                (self.offset(uri, e.range.start), self.offset(uri, e.range.end), e.new_text) for e in edits
            ]
            for span in sorted(spans, reverse=True):
                self.splice(uri, *span)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.01)

    async def diagnostics(self, uri):
        """A request about a file cuts short the wait for the next keystroke."""
        nowhere = types.DefinitionParams(types.TextDocumentIdentifier(uri), types.Position(0, 0))
        await self.client.text_document_definition_async(nowhere)
        await self.idle()
        return list(self.client.diagnostics.get(uri, ()))

    async def squiggled(self, uri):
        return sorted(self.text_in(uri, each.range) for each in await self.diagnostics(uri))

    async def hover(self, uri, needle, shift=1, after=""):
        for _ in range(PATIENCE):
            found = await self.client.text_document_hover_async(
                types.HoverParams(**self.at(uri, needle, shift, after))
            )
            if not found or "still being worked out" not in found.contents.value:
                break
        return found and found.contents.value

    async def actions(self, uri, needle, after="", only=None):
        place = self.at(uri, needle, 1, after)
        cursor, context = types.Range(place["position"], place["position"]), types.CodeActionContext([], only)
        params = types.CodeActionParams(place["text_document"], cursor, context)
        found = await self.client.protocol.send_request_async("textDocument/codeAction", params)
        return {each["title"]: code_action(each) for each in found}

    async def take(self, action):
        if isinstance(action, types.Command):
            return await self.command(action.command, *action.arguments)
        if action.data:
            action = await self.client.code_action_resolve_async(action)
        if action.edit:
            self.apply(action.edit)
        return action.command and await self.take(action.command)

    async def command(self, name, *arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, arguments))


@pytest.fixture
def connect(tmp_path, tmp_path_factory):
    @asynccontextmanager
    async def connected(editor="neovim", unit="utf-16", options=None, change=None):
        capabilities = client_capabilities(editor) if editor else types.ClientCapabilities()
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[unit])
        if editor:
            capabilities.workspace.workspace_edit.document_changes = True
            capabilities.workspace.did_change_watched_files = types.DidChangeWatchedFilesClientCapabilities(
                True
            )
        if change:
            change(capabilities)
        folder = tmp_path / "my wörk"
        folder.mkdir(exist_ok=True)
        session = Session(make_test_lsp_client(), folder)
        session.unit = unit
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path_factory.getbasetemp() / "cache")}
        await session.client.start_io(sys.executable, "-m", "lexlint", "serve", env=environment)
        params = types.InitializeParams(
            capabilities, root_uri=folder.as_uri(), initialization_options=options
        )
        await session.client.initialize_session(params)
        try:
            yield session
            assert not [each for each in session.client.messages if "fault of its own" in each.message]
        finally:
            for _, pressed in session.questions:
                pressed.done() or pressed.set_result(None)
            await session.client.shutdown_session()
            await session.client.stop()

    return connected


@pytest.fixture
async def editor(connect):
    async with connect(options={"views": True, "examplePanel": True, "asksForText": True}) as session:
        yield session


@pytest.fixture
def unwrapped():
    """A change for `dictionaries.tei`: <pos> stands without its <gramGrp>."""
    return lambda text: re.sub(r"<gramGrp>\s*(.*?)\s*</gramGrp>", r"\1", text)
