"""The long commands. Each returns a sentence or two on what it did, and stops if `progress` raises."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from lexlint import storage
from lexlint.dictionary.opening import dictionary_around
from lexlint.editing.loaded import LoadedDictionary
from lexlint.editing.loading import Unsaved
from lexlint.editing.stamps import Stamps
from lexlint.editing.watching import candidates
from lexlint.editing.workspace import Workspace
from lexlint.engine import models, store, training
from lexlint.errors import LexlintError, NotADictionary
from lexlint.wording import counted
from lexlint.workers import Progress

Retraining = Literal["workspace", "reviewed"]


async def check_workspace(workspace: Workspace, folders: Sequence[Path], progress: Progress) -> str:
    async def check(path: Path, earlier: LoadedDictionary | None) -> LoadedDictionary:
        # One that is open keeps its model. Any other is read as the command line would read it.
        lender = earlier if earlier and not earlier.paths.isdisjoint(workspace.buffers) else None
        return await workspace.loader.read(partial(_read, path, progress, lender), from_disk=True)

    workspace.followed = list(folders)
    done, failures = await _for_each(workspace, folders, check, progress)
    workspace.problems |= failures
    found = sum(loaded.live.count_in(document) for loaded in done for document in loaded.files)
    entries = _entries(sum(len(document) for loaded in done for document in loaded.files))
    checked = counted(len(done), "dictionary", "dictionaries")
    return f"Checked {checked} with {entries}: {counted(found, 'finding')}.{_left(failures)}"


async def retrain(workspace: Workspace, folders: Sequence[Path], on: Retraining, progress: Progress) -> str:
    """Takes every dictionary, open or not. A model that opening it would not give again is stored."""
    earlier_ones: dict[LoadedDictionary, LoadedDictionary] = {}

    async def retrain_one(path: Path, earlier: LoadedDictionary | None) -> LoadedDictionary:
        loaded = await workspace.loader.read(partial(_retrained, path, progress, on))
        if earlier:
            earlier.live.refresh()
            earlier_ones[loaded] = earlier
        return loaded

    await workspace.finished(progress)
    try:
        done, failures = await _for_each(workspace, folders, retrain_one, progress)
    finally:
        for loaded in [each for each in workspace.loaded if not each.is_checked_from_disk]:
            if loaded not in earlier_ones and loaded.paths.isdisjoint(workspace.buffers):
                workspace.drop(loaded)
    before = sum(map(_places, earlier_ones.values()), Counter())
    after = sum(map(_places, earlier_ones), Counter())
    gone, new = (before - after).total(), (after - before).total()
    entries = _entries(sum(each.live.context.model.counts.entries for each in done), on)
    among = f" in {len(done):,} dictionaries" if len(done) > 1 else ""
    changes = f"{counted(gone, 'finding is', 'findings are')} gone, {counted(new, 'is', 'are')} new"
    outcome = f": {changes if gone or new else 'the findings are the same'}" if earlier_ones else ""
    kept = [each.retrained_path.name for each in done if each.retrained_path.is_file()]
    stored = f" The model is kept in {_first_of(kept)}." if kept else ""
    return f"Retrained on {entries}{among}{outcome}.{stored}{_left(failures)}"


async def forget_retraining(workspace: Workspace, progress: Progress) -> str:
    await workspace.finished(progress)
    paths = [each.retrained_path for each in workspace.loaded if each.retrained_path.is_file()]
    if not paths:
        return "No dictionary that has been opened or checked has a retrained model."
    for path in paths:
        storage.remove(path)
    workspace.loader.follow_project_files()
    await workspace.finished(progress)
    return f"Deleted {_first_of([path.name for path in paths])}."


async def _for_each(
    workspace: Workspace,
    folders: Sequence[Path],
    read: Callable[[Path, LoadedDictionary | None], Awaitable[LoadedDictionary]],
    progress: Progress,
) -> tuple[list[LoadedDictionary], dict[Path, str]]:
    """Reads each dictionary that is open, loaded or in the folders, once. Also gives why some failed."""
    done, failures, seen = list[LoadedDictionary](), dict[Path, str](), set[Path]()
    paths = [*workspace.buffers, *workspace.files, *await asyncio.to_thread(candidates, folders)]
    for path in dict.fromkeys(paths):
        if path in seen:
            continue
        try:
            async with workspace.loader.turn:
                file = workspace.files.get(path)
                loaded = await read(path, file.loaded if file else None)
            # It may have taken in the files of an earlier one.
            done = [each for each in done if each.paths.isdisjoint(loaded.paths)] + [loaded]
            seen |= loaded.paths
        except NotADictionary:
            continue
        except LexlintError as error:
            failures[path] = str(error)
            seen |= file.loaded.paths if file else set()
        await workspace.finished(progress)
    if not done:
        none = "There is no LIFT, TEI, LMF or Toolbox dictionary in the workspace."
        raise LexlintError(next(iter(failures.values()), none))
    return done, failures


def _read(
    path: Path, progress: Progress, earlier: LoadedDictionary | None, texts: Unsaved
) -> LoadedDictionary:
    progress("Opening", 0.0)
    loaded = LoadedDictionary(dictionary_around(path, texts, progress), progress, earlier)
    progress("Checking", 1.0)
    return loaded


def _retrained(path: Path, progress: Progress, on: Retraining, texts: Unsaved) -> LoadedDictionary:
    progress("Opening", 0.0)
    dictionary = dictionary_around(path, texts, progress)
    stored = None
    if on == "reviewed" or models.path_for(dictionary):
        stored = training.train(dictionary, on == "reviewed", progress=progress).stored
    loaded = LoadedDictionary(dictionary, progress, stored=stored)
    progress("Checking", 1.0)  # The last chance to stop.
    if stored and (on == "reviewed" or dictionary.settings.model):
        store.save(stored, loaded.retrained_path, dictionary.paths)
    elif stored:
        storage.remove(loaded.retrained_path)
    loaded.stamps = Stamps.of(dictionary, loaded.retrained_path)
    return loaded


def _places(loaded: LoadedDictionary) -> Counter[tuple[Path, int, str]]:
    return Counter(
        (file.path, finding.entry.start + finding.start, finding.pattern)
        for document, file in loaded.files.items()
        for finding in loaded.live.findings_in(document)
    )


def _entries(count: int, on: Retraining = "workspace") -> str:
    kind = "reviewed " if on == "reviewed" else ""
    return counted(count, f"{kind}entry", f"{kind}entries")


def _first_of(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1:,} more" if len(names) > 1 else names[0]


def _left(failures: dict[Path, str]) -> str:
    reasons = list(dict.fromkeys(failures.values()))
    others = f" And {len(reasons) - 1:,} more." if len(reasons) > 1 else ""
    return f" Left out: {reasons[0]}{others}" if reasons else ""
