"""Follows what other programs do to settings, models, decisions and dictionaries."""

import asyncio
from pathlib import Path

from lexlint.dictionary import files
from lexlint.editing.loaded import Loaded, Stamps
from lexlint.editing.workspace import Workspace
from lexlint.engine import decisions
from lexlint.engine.decisions import Decision
from lexlint.errors import LexlintError

# Not every editor watches files, and none watches outside its workspace.
_POLL_SECONDS = 2.0
# VS Code hands over no file of this size.
_WITHHELD_BYTES = 50_000_000


async def poll(workspace: Workspace) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        follow_project_files(workspace)


def follow_project_files(workspace: Workspace) -> None:
    for loaded in workspace.loaded:
        old = loaded.stamps
        loaded.stamps = new = Stamps.of(loaded.dictionary)
        loaded.is_model_spent |= old.norms != new.norms
        if (old.norms, old.ranges) != (new.norms, new.ranges) or (old != new and loaded.staleness):
            workspace.read_again(loaded)
        elif old != new:
            _follow_decisions(workspace, loaded)


def _follow_decisions(workspace: Workspace, loaded: Loaded) -> None:
    try:
        stored = decisions.load(loaded.dictionary.settings.decisions_path)
    except LexlintError as error:
        return workspace.listener.failed(str(error))
    workspace.settle()
    if not loaded.live.follow(stored):
        workspace.read_again(loaded)
    for home in loaded.homes.values():
        home.showing.reconsider()
    workspace.listener.changed({home.path for home in loaded.homes.values()})


async def decide(workspace: Workspace, loaded: Loaded, decision: Decision) -> None:
    await asyncio.to_thread(decisions.update, loaded.dictionary.settings.decisions_path, [decision])
    follow_project_files(workspace)


def follow_changes(workspace: Workspace, paths: set[Path]) -> None:
    """Files have been made, changed or deleted."""
    follow_project_files(workspace)
    candidates = {path for path in paths if path.suffix.lower() in files.SUFFIXES}
    if paths - candidates:  # Settings that were in the way may have been mended.
        for path in workspace.buffers.keys() - workspace.homes.keys():
            workspace.load_soon(path)
    for path in (paths & workspace.homes.keys()) - workspace.buffers.keys():
        workspace.start(workspace.follow_disk(path))
    strangers = {
        path for path in candidates - workspace.homes.keys() - workspace.buffers.keys() if path.is_file()
    }
    for loaded in workspace.loaded:
        if any(_may_join(path, loaded) for path in strangers):
            workspace.read_again(loaded)
    for path in strangers:
        if path.stat().st_size >= _WITHHELD_BYTES:
            workspace.load_soon(path, from_disk=True)


def _may_join(path: Path, loaded: Loaded) -> bool:
    settings = loaded.dictionary.settings
    takes_more = settings.dictionary or not loaded.dictionary.dialect.one_file
    suffixes = {document.path.suffix for document in loaded.homes}
    return bool(takes_more) and path.suffix in suffixes and path.is_relative_to(settings.folder)
