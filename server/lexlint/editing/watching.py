"""Follows what other programs do to settings, models, decisions and dictionaries."""

import asyncio
from pathlib import Path

from lexlint.dictionary import files
from lexlint.dictionary.settings import SETTINGS_FILE
from lexlint.editing.folders import FolderWatch
from lexlint.editing.loaded import Loaded
from lexlint.editing.stamps import Stamps, project_stamp
from lexlint.editing.workspace import Workspace
from lexlint.engine import decisions
from lexlint.errors import LexlintError

# Not every editor watches files, and none watches outside its workspace.
_POLL_SECONDS = 2.0
# VS Code hands over no file of this size.
_WITHHELD_BYTES = 50_000_000


class Watcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.reader.after_reading = lambda: follow_project_files(workspace)
        self.folders = FolderWatch(workspace)
        # For each file or folder with a problem, its project files when it was last tried.
        self._tried: dict[Path, object] = {}

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            follow_project_files(self._workspace)
            self._try_again()

    def _try_again(self) -> None:
        """Settings or decisions that were in the way may have been mended."""
        workspace, earlier = self._workspace, self._tried
        self._tried = {
            path: project_stamp(path if path in workspace.followed else path.parent)
            for path in workspace.problems.keys() - workspace.homes.keys()
        }
        for path in (each for each, state in self._tried.items() if earlier.get(each, ()) != state):
            if path in workspace.buffers:
                workspace.reader.load_soon(path)
            else:
                self.folders.look_soon()

    def follow_changes(self, paths: set[Path]) -> None:
        """Files or folders have been made, changed or deleted."""
        workspace = self._workspace
        follow_project_files(workspace)
        candidates = {path for path in paths if path.suffix.lower() in files.SUFFIXES}
        others = paths - candidates
        has_new_settings = any(path.name == SETTINGS_FILE for path in others)
        # New settings may also make a dictionary of other XML.
        unread = workspace.buffers.keys() if has_new_settings else workspace.problems.keys() if others else ()
        for path in (workspace.buffers.keys() - workspace.homes.keys()).intersection(unread):
            workspace.reader.load_soon(path)
        gone = {path for path in others if not path.exists()}
        for path in workspace.homes.keys() - workspace.buffers.keys():
            if path in paths or (gone and not gone.isdisjoint(path.parents)):
                workspace.start(workspace.reader.follow_disk(path))
        strangers = candidates - workspace.homes.keys()
        self._take_in({path for path in strangers - workspace.buffers.keys() if path.is_file()})
        if strangers or has_new_settings or any(path.is_dir() and path.name[:1] != "." for path in others):
            self.folders.look_soon()

    def _take_in(self, strangers: set[Path]) -> None:
        workspace = self._workspace
        for loaded in workspace.loaded:
            if any(_may_join(path, loaded) for path in strangers):
                workspace.read_again(loaded)
        for path in strangers:
            if path.stat().st_size >= _WITHHELD_BYTES:
                workspace.reader.load_soon(path, from_disk=True)


def follow_project_files(workspace: Workspace) -> None:
    for loaded in workspace.loaded:
        old = loaded.stamps
        loaded.stamps = new = Stamps.of(loaded.dictionary, loaded.retrained_path)
        if old == new:
            continue
        loaded.is_model_spent |= old.norms != new.norms
        has_failed = not loaded.paths.isdisjoint(workspace.problems)
        if (old.norms, old.ranges) != (new.norms, new.ranges) or has_failed:
            workspace.read_again(loaded)
        else:
            _follow_decisions(workspace, loaded)


def _follow_decisions(workspace: Workspace, loaded: Loaded) -> None:
    try:
        stored = decisions.load(*loaded.stamps.decisions)
    except LexlintError as error:
        return workspace.fail(loaded.paths, str(error))
    workspace.settle()
    if not loaded.live.follow(stored):
        workspace.read_again(loaded)
    loaded.reconsider()
    workspace.listener.changed(loaded.paths)


def _may_join(path: Path, loaded: Loaded) -> bool:
    settings = loaded.dictionary.settings
    takes_more = settings.dictionary or not loaded.dictionary.dialect.one_file
    suffixes = {document.path.suffix for document in loaded.homes}
    return bool(takes_more) and path.suffix in suffixes and path.is_relative_to(settings.folder)
