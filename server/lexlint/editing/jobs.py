"""The long commands. Each returns a sentence or two on what it did, and stops if `progress` raises."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lexlint import storage
from lexlint.dictionary import files
from lexlint.dictionary.files import NotADictionary
from lexlint.dictionary.opening import dictionary_around
from lexlint.dictionary.settings import load_settings
from lexlint.editing.loaded import Loaded, Retraining
from lexlint.editing.workspace import Unsaved, Workspace
from lexlint.errors import LexlintError
from lexlint.wording import counted
from lexlint.workers import Progress


async def check_workspace(workspace: Workspace, folders: Sequence[Path], progress: Progress) -> str:
    def candidates() -> list[Path]:
        return [
            storage.resolved(path) for each in folders for path in files.files_in(each, load_settings(each))
        ]

    done, failures = set[Loaded](), list[str]()
    for path in [*workspace.buffers, *await asyncio.to_thread(candidates)]:
        async with workspace.turn:
            home = workspace.homes.get(path)
            if home and home.loaded in done:
                continue
            # One that is open keeps its model. Any other is read as the command line would read it.
            is_open = home and any(each.path in workspace.buffers for each in home.loaded.homes.values())
            earlier = home.loaded if home and is_open else None
            try:
                done.add(await workspace.read(partial(_read, path, progress, earlier, None), from_disk=True))
            except NotADictionary:
                pass
            except LexlintError as error:
                failures.append(str(error))
    done.intersection_update(workspace.loaded)
    if not done:
        raise LexlintError(
            failures[0] if failures else "There is no LIFT, TEI or LMF dictionary in the workspace."
        )
    found = sum(len(findings) for loaded in done for findings in loaded.live.patterns())
    checked = counted(len(done), "dictionary", "dictionaries")
    entries = _entries(sum(map(_size, done)))
    return f"Checked {checked} with {entries}: {counted(found, 'finding')}.{_left(failures)}"


async def retrain(workspace: Workspace, on: Retraining, progress: Progress) -> str:
    """Never writes: a model file that the settings name may be another dictionary's, lent to this one."""
    async with workspace.turn:
        todo, done, failures = list(workspace.loaded), list[Loaded](), list[str]()
        gone = new = 0
        for earlier in todo:
            paths = [home.path for home in earlier.homes.values()]
            path = next((each for each in paths if each in workspace.buffers), paths[0])
            try:
                earlier.is_training = True
                workspace.listener.changed(set())
                done.append(await workspace.read(partial(_read, path, progress, earlier, on)))
            except LexlintError as error:
                failures.append(str(error))
                continue
            finally:
                earlier.is_training = False
                workspace.listener.changed(set())
            earlier.live.refresh()
            before, after = _places(earlier), _places(done[-1])
            gone, new = gone + (before - after).total(), new + (after - before).total()
    if not done:
        raise LexlintError(failures[0] if failures else "Open a dictionary, or check the workspace, first.")
    entries = _entries(sum(each.live.context.model.counts.entries for each in done), on)
    changes = f"{counted(gone, 'finding is', 'findings are')} gone, {counted(new, 'is', 'are')} new"
    report = f"Retrained on {entries}: {changes if gone or new else 'the findings are the same'}."
    if on == "reviewed" or any(each.dictionary.settings.model for each in done):
        report += " The model holds for this session; `lexlint train` stores one."
    return report + _left(failures)


def _read(
    path: Path, progress: Progress, earlier: Loaded | None, on: Retraining | None, texts: Unsaved
) -> Loaded:
    progress("Opening", 0.0)
    loaded = Loaded(dictionary_around(path, texts, progress), progress, earlier, on)
    progress("Checking", 1.0)
    return loaded


def _places(loaded: Loaded) -> Counter[tuple[Path, int, str]]:
    return Counter(
        (home.path, finding.entry.start + finding.start, finding.pattern)
        for document, home in loaded.homes.items()
        for finding in loaded.live.findings_in(document)
    )


def _size(loaded: Loaded) -> int:
    return sum(map(len, loaded.dictionary.documents))


def _entries(count: int, on: Retraining = "workspace") -> str:
    kind = "reviewed " if on == "reviewed" else ""
    return counted(count, f"{kind}entry", f"{kind}entries")


def _left(failures: list[str]) -> str:
    others = f" And {len(set(failures)) - 1:,} more." if len(set(failures)) > 1 else ""
    return f" Left out: {failures[0]}{others}" if failures else ""
