"""Making decisions, listing them, and taking them back."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from lexlint.dictionary.settings import DECISIONS_FILE, project_folder
from lexlint.editing import listing
from lexlint.editing.loaded import LoadedDictionary, LoadedFile
from lexlint.editing.stamps import stamp
from lexlint.editing.workspace import Workspace
from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision, Decisions, Place
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.wording import counted, quoted

Choice = Literal["intended-here", "intended-variant", "intended-everywhere", "mistake"]
# A file of decisions, and a place in it.
Slot = tuple[Path, Place]


@dataclass(eq=False)
class Step:
    """A change to the stored decisions, and what it took the place of. None stands for no decision."""

    before: dict[Slot, Decision | None]
    after: dict[Slot, Decision | None]
    message: str = ""


@dataclass
class Stored:
    slot: Slot
    decision: Decision
    # Among the dictionaries that have been read.
    hidden: list[Finding]


async def decide(workspace: Workspace, file: LoadedFile, finding: Finding, choice: Choice) -> Step:
    if finding.family == "syntax":
        raise LexlintError("A syntax error cannot be decided on: no XML program will read the file.")
    is_local = choice == "intended-here"
    decision = Decision.on(finding, "mistake" if choice == "mistake" else "intended", everywhere=not is_local)
    if choice == "intended-variant":
        if not finding.variant_title:
            raise LexlintError("This finding can be called intended only here, or for its whole pattern.")
        decision = Decision(pattern=finding.variant, verdict="intended", version=decision.version)
    reached = [file.loaded] if is_local else listing.with_pattern(workspace, file.loaded, finding.pattern)
    stores = {each.dictionary.settings.decisions_path for each in reached}
    listed = [(each, each.live.alike(finding.pattern)) for each in workspace.loaded]
    step = await _store(workspace, {(store, decision.place): decision for store in stores})
    hidden = await asyncio.to_thread(lambda: [each for pair in listed for each in _now_hidden(*pair)])
    what = quoted(decision.pattern, 100)
    if choice == "mistake":
        step.message = f"From now on this is listed however often it occurs: {what}."
    elif is_local:
        step.message = f"Hid {counted(len(hidden), 'finding')} in {quoted(decision.headword)}: {what}."
    else:
        files = counted(len({each.entry.document for each in hidden}), "file")
        step.message = f"Hid {counted(len(hidden), 'finding')} in {files}, and any more like them: {what}."
    return step


def _now_hidden(loaded: LoadedDictionary, findings: list[Finding]) -> list[Finding]:
    """By the files: a dictionary that was read again meanwhile is not told of the decision."""
    now = verdicts.held_by(loaded.dictionary) if findings else Decisions()
    return [each for each in findings if now.verdict(each) == "intended"]


def stored(workspace: Workspace, folders: Sequence[Path]) -> list[Stored]:
    """Those that hold everywhere come first, and of them those that hide most."""
    workspace.refresh()
    stores = {store for loaded in workspace.loaded for store in loaded.stamps.decisions}
    stores |= {folder / DECISIONS_FILE for folder in map(project_folder, folders) if folder}
    found = {
        (store, place): Stored((store, place), decision, [])
        for store in sorted(stores)
        for place, decision in _in(store).items()
    }
    for loaded in workspace.loaded:
        for finding in loaded.live.hidden():
            for slot in slots_hiding(loaded, finding):
                if slot in found:
                    found[slot].hidden.append(finding)
    return sorted(
        found.values(),
        key=lambda each: (each.decision.entry is not None, -len(each.hidden), each.decision.headword),
    )


def slots_hiding(loaded: LoadedDictionary, finding: Finding) -> list[Slot]:
    """Where it has been called intended: here, as a variant, or with its whole pattern."""
    places = [each.place for each in loaded.live.decisions.holding(finding)]
    return [
        (store, place)
        for store, state in loaded.stamps.decisions.items()
        for place in places
        if (decision := _as_of(store, state).get(place)) and decision.verdict == "intended"
    ]


async def withdraw(workspace: Workspace, slots: Iterable[Slot]) -> Step:
    changes: dict[Slot, Decision | None] = dict.fromkeys(slots)
    return await _telling_what_is_back(workspace, changes, f"Took back {counted(len(changes), 'decision')}")


async def undo(workspace: Workspace, step: Step) -> Step:
    """It leaves alone what has been decided anew since."""
    now = await asyncio.to_thread(_held, step.after)
    unchanged = {slot: old for slot, old in step.before.items() if now[slot] == step.after[slot]}
    if not unchanged:
        raise LexlintError("That decision has been changed since, so there is nothing to undo.")
    return await _telling_what_is_back(workspace, unchanged, "Undone")


async def _telling_what_is_back(
    workspace: Workspace, changes: dict[Slot, Decision | None], done: str
) -> Step:
    def total() -> int:
        return sum(loaded.live.count_in(document) for loaded in workspace.loaded for document in loaded.files)

    before, step = total(), await _store(workspace, changes)
    back = total() - before
    outcome = f"{counted(abs(back), 'finding is', 'findings are')} {'back' if back > 0 else 'hidden'}"
    step.message = f"{done}: {outcome if back else 'the findings are the same'}."
    return step


async def _store(workspace: Workspace, changes: dict[Slot, Decision | None]) -> Step:
    def write() -> Step:
        step = Step(_held(changes), changes)
        for store in {store for store, _ in changes}:
            own = {place: decision for (path, place), decision in changes.items() if path == store}
            verdicts.update(store, add=filter(None, own.values()), withdraw=own)
        return step

    step = await asyncio.to_thread(write)
    workspace.loader.follow_project_files()
    workspace.listener.changed({store for store, _ in changes})
    return step


def _held(slots: Iterable[Slot]) -> dict[Slot, Decision | None]:
    return {(store, place): _in(store).get(place) for store, place in slots}


def _in(store: Path) -> dict[Place, Decision]:
    return _as_of(store, stamp(store))


@lru_cache(64)
def _as_of(store: Path, state: object) -> dict[Place, Decision]:
    return {decision.place: decision for decision in verdicts.load(store)}
