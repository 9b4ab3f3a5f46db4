"""The editor at the other end: what it can do, what it calls its files, and how it counts columns."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from lexlint.editing.deciding import Step, undo
from lexlint.editing.listing import Tour
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.pacing import TextChanged, until
from lexlint.editing.places import finding_named
from lexlint.editing.repairs import Changes, Plan
from lexlint.editing.state import Listener
from lexlint.editing.watching import Watcher
from lexlint.editing.workspace import Workspace
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.lsp.messages import Position, Range
from lexlint.lsp.protocol import Protocol
from lexlint.lsp.rankings import Ranking
from lexlint.xml.lines import Lines, Unit


@dataclass
class OpenFile:
    uri: str
    version: int
    # Few editors send a byte order mark. If one does, it is a column of the first line only to that editor.
    mark_width: int = 0


class Editor:
    def __init__(self, server: LanguageServer, listener: Listener) -> None:
        self.server = server
        self.protocol = cast(Protocol, server.protocol)
        self.workspace = Workspace(listener)
        self.watcher = Watcher(self.workspace)
        self.tour = Tour(self.workspace)
        # The changes to decisions that can still be undone.
        self.steps: list[Step] = []
        # The approvals of fixes that were made here, each with a test of whether the fix has been undone.
        self.approvals: dict[Step, Callable[[], bool]] = {}
        # What the last repair of many places, once it is made, will have done.
        self.planned: Plan | None = None
        # The files whose outline was asked for when there was none to give.
        self.lacking_outline: set[Path] = set()
        self.open_files: dict[Path, OpenFile] = {}
        self.options: dict[str, object] = {}
        # The one that was asked for last.
        self.ranking: Ranking | None = None
        # Each insertion is worked out on the text that the last one left.
        self.inserting = asyncio.Lock()

    def can(self, capability: str) -> Any:
        found: Any = self.server.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def unit(self) -> Unit:
        return types.PositionEncodingKind(self.server.workspace.position_encoding).value

    @property
    def folders(self) -> list[Path]:
        return [path for path in map(path_of, self._folder_uris) if path]

    @property
    def _folder_uris(self) -> list[str]:
        return list(self.server.workspace.folders) or [self.server.workspace.root_uri or ""]

    def uri_of(self, path: Path) -> str:
        """To an editor, a file behind a mapped drive or a link is another file under its real name."""
        if path in self.open_files:
            return self.open_files[path].uri
        for uri in self._folder_uris:
            if (real := _real_folder(uri)) and path.is_relative_to(real):
                return uri.removesuffix("/") + "/" + quote(os.fsencode(path.relative_to(real).as_posix()))
        return path.as_uri()

    async def file(
        self, uri: str, wait: Callable[[LoadedFile], Awaitable[None]] | None = None
    ) -> LoadedFile | None:
        """Once the file is read. A request's positions are in the text as it was when the request came."""
        path = path_of(uri)
        version = self._version(path)
        file = await self.workspace.ready(path) if path else None
        if file and wait:
            await wait(file)
        if file and self._version(path) != version:
            raise TextChanged
        return file

    async def dictionary_file(self, uri: str) -> LoadedFile:
        if file := await self.file(uri):
            return file
        raise LexlintError("This file is not a dictionary that lexlint has read.")

    async def finding(self, uri: str, name: str) -> tuple[LoadedFile, Finding]:
        file = await self.dictionary_file(uri)
        return file, finding_named(file, name)

    def _version(self, path: Path | None) -> int | None:
        return self.open_files[path].version if path in self.open_files else None

    def _mark_width(self, path: Path) -> int:
        return self.open_files[path].mark_width if path in self.open_files else 0

    def offset_in(self, path: Path, lines: Lines, position: Position | types.Position) -> int:
        column = position.character - (0 if position.line else self._mark_width(path))
        return lines.offset(position.line, max(column, 0), self.unit)

    def offset(self, file: LoadedFile, position: Position | types.Position) -> int:
        return self.offset_in(file.path, file.document.lines, position)

    def span(self, file: LoadedFile, place: Range | types.Range) -> tuple[int, int]:
        start, end = sorted([self.offset(file, place.start), self.offset(file, place.end)])
        return start, end

    def ranges(self, file: LoadedFile, spans: Sequence[tuple[int, int]]) -> list[Range]:
        found = file.document.lines.positions([offset for span in spans for offset in span], self.unit)
        mark = self._mark_width(file.path)
        positions = [Position(line, column if line else column + mark) for line, column in found]
        return list(map(Range, positions[::2], positions[1::2]))

    def range(self, file: LoadedFile, start: int, end: int) -> Range:
        return self.ranges(file, [(start, end)])[0]

    def workspace_edit(self, changes: Changes) -> dict[str, object]:
        """One edit, and so one undo step. Where it can, it names the version that it is for."""
        edits = {}
        for file, made in changes:
            ranges = self.ranges(file, [(edit.start, edit.end) for edit in made])
            edits[file.path] = [
                {"range": at, "newText": edit.text} for at, edit in zip(ranges, made, strict=True)
            ]
        if not self.can("workspace.workspace_edit.document_changes"):
            return {"changes": {self.uri_of(path): made for path, made in edits.items()}}
        return {
            "documentChanges": [
                {"textDocument": {"uri": self.uri_of(path), "version": self._version(path)}, "edits": made}
                for path, made in edits.items()
            ]
        }

    async def apply(self, label: str, changes: Changes) -> None:
        if not self.can("workspace.apply_edit"):
            raise LexlintError("This editor does not let a language server change a file.")
        revisions = [(file.live, file.live.revision) for file, made in changes if made]
        if not revisions:
            raise LexlintError("That change cannot be made here. Type it in the file.")
        params = {"label": label, "edit": self.workspace_edit(changes)}
        answer = await self.protocol.ask(types.WORKSPACE_APPLY_EDIT, params, types.ApplyWorkspaceEditParams)
        if not answer.applied:
            raise LexlintError(f"The editor did not make the change. {answer.failure_reason or ''}".strip())
        # Some editors answer before they send the new text, and the next change must be worked out on that.
        await until(lambda: all(live.revision != revision for live, revision in revisions), 1.0)

    def withdraw_undone_approvals(self) -> None:
        """Or `fix --confirmed` would write what the user has thought better of."""

        async def withdraw() -> None:
            with suppress(LexlintError):  # They have been taken back already.
                await undo(self.workspace, *undone)

        if undone := [step for step, is_undone in self.approvals.items() if is_undone()]:
            for step in undone:
                del self.approvals[step]
            self.workspace.start(withdraw())

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, self.shortened(message)))

    def tell(self, message: str) -> dict[str, str]:
        """Shows what a command has done, and gives that as its result."""
        self.say(message)
        return {"message": message}

    def shortened(self, message: str) -> str:
        """A message has one line on the screen, which the workspace's own path would fill."""
        if len(folders := self.folders) == 1 and folders[0].name:
            message = re.sub(rf"(?<!\S){re.escape(f'{folders[0]}{os.sep}')}", "", message)
        return message


@cache
def _real_folder(uri: str) -> Path | None:
    return path_of(uri)


def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as an older version from git."""
    try:
        path = to_fs_path(uri)
        return Path(path).resolve() if path else None
    except (ValueError, OSError, RuntimeError):
        return None


def required_path(uri: str) -> Path:
    if path := path_of(uri):
        return path
    raise LexlintError(f"{uri} is not a file on this computer.")
