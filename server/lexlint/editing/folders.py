"""Keeps the list of a checked workspace whole, as files come, go and are renamed."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from lexlint import storage
from lexlint.dictionary import files
from lexlint.dictionary.settings import load_settings
from lexlint.editing.stamps import project_stamp, stamp
from lexlint.editing.workspace import Workspace
from lexlint.errors import LexlintError


def candidates(folders: Sequence[Path]) -> list[Path]:
    return [storage.resolved(path) for each in folders for path in files.files_in(each, load_settings(each))]


class FolderWatch:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._is_due = False
        # The files that could not be taken in, as they and their settings then were.
        self._passed_over: dict[Path, object] = {}

    def look_soon(self) -> None:
        workspace, self._is_due = self._workspace, True
        if workspace.followed and not workspace.is_looking_through:
            workspace.is_looking_through = True
            workspace.start(self._keep_looking())

    async def _keep_looking(self) -> None:
        workspace = self._workspace
        try:
            while self._is_due:
                self._is_due = False
                try:
                    await self._look()
                except LexlintError as error:
                    workspace.fail(workspace.followed, str(error))
        finally:
            workspace.is_looking_through = False
            workspace.listener.changed(set())

    async def _look(self) -> None:
        workspace = self._workspace
        paths = dict.fromkeys(await asyncio.to_thread(candidates, workspace.followed))
        for path in workspace.problems.keys() - paths - workspace.buffers.keys() - workspace.homes.keys():
            del workspace.problems[path]
        for loaded in [each for each in workspace.loaded if _is_within(each.paths, workspace.followed)]:
            loaded.is_checked_from_disk = not loaded.paths.isdisjoint(paths)
            if not loaded.is_checked_from_disk and loaded.paths.isdisjoint(workspace.buffers):
                workspace.drop(loaded)
            workspace.listener.changed(loaded.paths)
        for path in (each for each in paths if each not in workspace.homes):
            state = stamp(path), project_stamp(path.parent)
            if self._passed_over.get(path) != state:
                workspace.reader.load_soon(path, from_disk=True)
                await workspace.finished()
                self._passed_over[path] = None if path in workspace.homes else state


def _is_within(paths: set[Path], folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths for folder in folders)
