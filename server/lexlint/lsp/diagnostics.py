"""Findings as diagnostics."""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from lexlint.dictionary.entry import Entry
from lexlint.editing.loaded import Home
from lexlint.editing.places import span_of
from lexlint.findings import Finding
from lexlint.lsp.editor import Editor, Location, Range

_QUIET_SECONDS = 60


class Related(msgspec.Struct, gc=False):
    location: Location
    message: str


class Diagnostic(msgspec.Struct, rename="camel", omit_defaults=True):
    range: Range
    severity: int
    code: str
    source: str
    message: str
    related_information: list[Related] = []


class Publisher:
    """Listens to the workspace and tells the editor."""

    def __init__(self, server: LanguageServer) -> None:
        self.editor = Editor(server, self)
        # The name under which each file has diagnostics now.
        self._published: dict[Path, str] = {}
        self._last_said: dict[str, float] = {}

    def changed(self, paths: set[Path]) -> None:
        editor, workspace = self.editor, self.editor.workspace
        if editor.protocol.is_shut_down:
            return
        for path in sorted(paths):
            home = workspace.homes.get(path)
            if home is None or not workspace.is_shown(home):
                self._withdraw(path)
            elif workspace.current(path):
                self._publish(home)
        if editor.options.get("views"):
            editor.protocol.tell("lexlint/changed", {})

    def failed(self, message: str) -> None:
        now = time.monotonic()
        self._last_said = {said: at for said, at in self._last_said.items() if now - at < _QUIET_SECONDS}
        if message not in self._last_said:
            self.editor.say(message, types.MessageType.Error)
        self._last_said[message] = now

    def _publish(self, home: Home) -> None:
        editor = self.editor
        uri, file = editor.uri_of(home.path), editor.files.get(home.path)
        findings = home.showing.findings(home.live, home.document)
        if self._published.get(home.path) != uri or not (file or findings):
            self._withdraw(home.path)
        if file or findings:
            self._published[home.path] = uri
            version = {"version": file.version} if file else {}
            params = {"uri": uri, **version, "diagnostics": diagnostics_of(editor, home, findings)}
            editor.protocol.tell(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _withdraw(self, path: Path) -> None:
        if uri := self._published.pop(path, None):
            self.editor.protocol.tell(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": []}
            )


def diagnostics_of(editor: Editor, home: Home, findings: Sequence[Finding]) -> list[Diagnostic]:
    links = _links(editor, home, {each.normal for each in findings if each.normal and each.normal.exists})
    severity = types.DiagnosticSeverity
    return [
        Diagnostic(
            place,
            severity.Error if finding.family == "syntax" else severity.Warning,
            finding.check,
            "lexlint",
            finding.message,
            [links[finding.normal]] if finding.normal in links else [],
        )
        for finding, place in zip(findings, editor.ranges(home, list(map(span_of, findings))), strict=True)
    ]


def _links(editor: Editor, home: Home, entries: set[Entry]) -> dict[Entry, Related]:
    links, by_document = {}, defaultdict(list)
    for entry in entries if editor.can("text_document.publish_diagnostics.related_information") else ():
        by_document[entry.document].append(entry)
    for document, held in by_document.items():
        other = home.loaded.homes[document]
        uri, starts = editor.uri_of(other.path), [entry.start for entry in held]
        for entry, place in zip(
            held, editor.ranges(other, list(zip(starts, starts, strict=True))), strict=True
        ):
            links[entry] = Related(Location(uri, place), f"The entry “{entry.headword}”")
    return links
