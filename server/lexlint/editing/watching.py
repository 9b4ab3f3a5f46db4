"""Follows what other programs do to dictionaries and project files, as they change, come and go."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from lexlint import storage
from lexlint.dictionary import toolbox_files
from lexlint.dictionary.files import SUFFIXES, files_in
from lexlint.dictionary.settings import SETTINGS_FILE, load_settings
from lexlint.editing.loaded import LoadedDictionary
from lexlint.editing.stamps import project_stamp, stamp
from lexlint.editing.workspace import Workspace

# Not every editor watches files, and none watches outside its workspace.
_POLL_SECONDS = 2.0
# VS Code hands over no file of this size.
_WITHHELD_BYTES = 50_000_000


def candidates(folders: Sequence[Path]) -> list[Path]:
    return [storage.resolved(path) for each in folders for path in files_in(each, load_settings(each))]


class Watcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._loader = workspace, workspace.loader
        self._is_look_due = False
        # For each file or folder with a problem, its project files when it was last tried.
        self._tried: dict[Path, object] = {}
        # The files of followed folders that could not be taken in, as they and their settings then were.
        self._passed_over: dict[Path, object] = {}

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.follow_project_files()

    def follow_project_files(self) -> None:
        """Settings or decisions that were in the way may also have been mended."""
        workspace, earlier = self._workspace, self._tried
        self._loader.follow_project_files()
        self._tried = {
            path: project_stamp(path if path in workspace.followed else path.parent)
            for path in workspace.problems.keys() - workspace.files.keys()
        }
        for path in (each for each, state in self._tried.items() if earlier.get(each, ()) != state):
            if path in workspace.buffers:
                self._loader.load_soon(path)
            else:
                self.look_through_folders()

    def follow_changes(self, paths: set[Path]) -> None:
        """Files or folders have been made, changed or deleted."""
        workspace, loader = self._workspace, self._loader
        loader.follow_project_files()
        others = {path for path in paths if path.suffix.lower() not in SUFFIXES}
        has_new_settings = any(path.name == SETTINGS_FILE for path in others)
        for path in workspace.buffers.keys() - workspace.files.keys():
            # New settings may also make a dictionary of other XML.
            if has_new_settings or (others and path in workspace.problems):
                loader.load_soon(path)
        gone = {path for path in others if not path.exists()}
        for path in workspace.files.keys() - workspace.buffers.keys():
            if path in paths or (gone and not gone.isdisjoint(path.parents)):
                workspace.start(loader.follow_disk(path))
        unknown = paths - others - workspace.files.keys()
        new = [path for path in unknown - workspace.buffers.keys() if path.is_file()]
        for loaded in workspace.loaded:
            if any(_may_join(path, loaded) for path in new):
                loader.read_again(loaded)
        for path in new:
            if path.stat().st_size >= _WITHHELD_BYTES:
                loader.load_soon(path, from_disk=True)
        if unknown or has_new_settings or any(map(_may_bring_one, others - workspace.files.keys())):
            self.look_through_folders()

    def look_through_folders(self) -> None:
        workspace, self._is_look_due = self._workspace, True
        if workspace.followed and not workspace.is_looking_through:
            workspace.is_looking_through = True
            workspace.start(self._keep_looking())

    async def _keep_looking(self) -> None:
        workspace = self._workspace
        while self._is_look_due:
            self._is_look_due = False
            try:
                await self._look()
            except Exception as error:
                workspace.fail(workspace.followed, error)
        workspace.is_looking_through = False
        workspace.listener.changed(set())

    async def _look(self) -> None:
        workspace = self._workspace
        paths = dict.fromkeys(await asyncio.to_thread(candidates, workspace.followed))
        for path in workspace.problems.keys() - paths - workspace.buffers.keys() - workspace.files.keys():
            del workspace.problems[path]
        for loaded in [each for each in workspace.loaded if any(map(workspace.is_followed, each.paths))]:
            loaded.is_checked_from_disk = not loaded.paths.isdisjoint(paths)
            if not loaded.is_checked_from_disk and loaded.paths.isdisjoint(workspace.buffers):
                workspace.remove(loaded)
            workspace.listener.changed(loaded.paths)
        for path in (each for each in paths if each not in workspace.files):
            state = stamp(path), project_stamp(path.parent)
            if self._passed_over.get(path) != state:
                self._loader.load_soon(path, from_disk=True)
                await workspace.finished()
                self._passed_over[path] = None if path in workspace.files else state


def _may_bring_one(path: Path) -> bool:
    """A folder may hold a dictionary, and a Toolbox file is known only by its text."""
    return path.name[:1] != "." and (path.is_dir() or path.suffix.lower() in toolbox_files.SUFFIXES)


def _may_join(path: Path, loaded: LoadedDictionary) -> bool:
    settings = loaded.dictionary.settings
    takes_more = settings.dictionary or not loaded.dictionary.dialect.one_file
    suffixes = {document.path.suffix for document in loaded.files}
    return bool(takes_more) and path.suffix in suffixes and path.is_relative_to(settings.folder)
