"""Findings as diagnostics."""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from lexlint.dictionary.entry import Entry
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.places import span_of
from lexlint.findings import Finding
from lexlint.lsp import navigation
from lexlint.lsp.editor import Editor
from lexlint.lsp.messages import Location, Range
from lexlint.wording import quoted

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
            file = workspace.files.get(path)
            if file is None or not workspace.is_shown(file):
                self._withdraw(path)
            elif workspace.current(path):
                self._publish(file)
        editor.withdraw_undone_approvals()
        if regained := {path for path in paths & editor.lacking_outline if workspace.current(path)}:
            editor.lacking_outline -= regained
            navigation.renew_outline(editor)
        if editor.options.get("views"):
            editor.protocol.tell("lexlint/changed", {"findings": bool(paths)})

    def failed(self, message: str) -> None:
        now = time.monotonic()
        self._last_said = {said: at for said, at in self._last_said.items() if now - at < _QUIET_SECONDS}
        if message not in self._last_said:
            self.editor.say(message, types.MessageType.Error)
        self._last_said[message] = now

    def _publish(self, file: LoadedFile) -> None:
        editor = self.editor
        uri, opened = editor.uri_of(file.path), editor.open_files.get(file.path)
        findings = file.underlines.choose(file.live, file.document)
        if self._published.get(file.path) != uri or not (opened or findings):
            self._withdraw(file.path)
        if opened or findings:
            self._published[file.path] = uri
            version = {"version": opened.version} if opened else {}
            diagnostics = diagnostics_of(editor, file, findings)
            if (total := file.live.count_in(file.document)) > len(findings):
                diagnostics.append(_notice(editor, file, len(findings), total))
            params = {"uri": uri, **version, "diagnostics": diagnostics}
            editor.protocol.tell(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _withdraw(self, path: Path) -> None:
        if uri := self._published.pop(path, None):
            self.editor.protocol.tell(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": []}
            )


def _notice(editor: Editor, file: LoadedFile, shown: int, total: int) -> Diagnostic:
    way = (
        "The lexlint side view lists"
        if editor.options.get("views")
        else "The command lexlint.nextFinding visits"
    )
    message = (
        f"Only {shown:,} of this file's {total:,} findings are underlined and listed here. {way} them all."
    )
    severity = types.DiagnosticSeverity.Information
    return Diagnostic(editor.range(file, 0, 0), severity, "more-findings", "lexlint", message)


def diagnostics_of(editor: Editor, file: LoadedFile, findings: Sequence[Finding]) -> list[Diagnostic]:
    others = {entry for each in findings for entry in (each.twin, each.normal) if entry and entry.exists}
    places, names = _places_of(editor, file, others), {entry: _name(file, entry) for entry in others}
    severity = types.DiagnosticSeverity
    return [
        Diagnostic(
            place,
            severity.Error if finding.family == "syntax" else severity.Warning,
            finding.check,
            "lexlint",
            finding.message,
            [
                Related(places[entry], f"{role} {names[entry]}")
                for role, entry in (("The other entry,", finding.twin), ("The entry", finding.normal))
                if entry in places
            ],
        )
        for finding, place in zip(findings, editor.ranges(file, list(map(span_of, findings))), strict=True)
    ]


def _name(file: LoadedFile, entry: Entry) -> str:
    """Kept, since every keystroke publishes the links again."""
    if entry not in file.linked_names:
        file.linked_names[entry] = quoted(file.loaded.names.of(entry))
    return file.linked_names[entry]


def _places_of(editor: Editor, file: LoadedFile, entries: set[Entry]) -> dict[Entry, Location]:
    places, by_document = dict[Entry, Location](), defaultdict(list)
    for entry in entries if editor.can("text_document.publish_diagnostics.related_information") else ():
        by_document[entry.document].append(entry)
    for document, held in by_document.items():
        other = file.loaded.files[document]
        uri, starts = editor.uri_of(other.path), [(entry.start,) * 2 for entry in held]
        places |= {
            entry: Location(uri, at) for entry, at in zip(held, editor.ranges(other, starts), strict=True)
        }
    return places
