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
from lexlint.engine.verdicts import Decision, Decisions, Place, Verdict
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.wording import counted, quoted

Choice = Literal[
    "intended-here",
    "mistake-here",
    "intended-variant",
    "intended-variant-everywhere",
    "intended-everywhere",
    "mistake",
]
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


def choices(
    workspace: Workspace, file: LoadedFile, finding: Finding, is_of_row: bool = False
) -> dict[Choice, str]:
    """What can be said of a finding, with titles that say how far each reaches. The narrowest is first."""
    if finding.family == "syntax":
        return {}
    titles: dict[Choice, str] = {}
    is_one_variant = bool(finding.variant_title) and finding.variant == finding.pattern
    wide = _reach(_stores(workspace, file, finding))
    if not is_of_row:
        titles |= {"intended-here": "This is intended here", "mistake-here": "This is a mistake here"}
    if is_one_variant or (finding.variant_title and not is_of_row):
        titles["intended-variant"] = f"{finding.variant_title}, in this dictionary"
        titles["intended-variant-everywhere"] = f"{finding.variant_title}, {wide}"
    if not finding.variant_title:
        titles["intended-everywhere"] = f"This is intended {wide}"
    elif not is_one_variant:
        titles["intended-everywhere"] = f"All of this kind is intended {wide}: {quoted(finding.pattern, 80)}"
    return titles | {"mistake": "This is always a mistake"}


def _stores(workspace: Workspace, file: LoadedFile, finding: Finding) -> set[Path]:
    reached = listing.with_pattern(workspace, file.loaded, finding.pattern)
    return {each.dictionary.settings.decisions_path for each in reached}


def _reach(stores: set[Path]) -> str:
    first, *others = sorted(stores)
    folders = f"{len(stores):,} folders" if others else f"the folder {quoted(first.parent.name or '/')}"
    return f"in every dictionary in {folders}"


async def decide(workspace: Workspace, file: LoadedFile, finding: Finding, choice: Choice) -> Step:
    if finding.family == "syntax":
        raise LexlintError("A syntax error cannot be decided on: no XML program will read the file.")
    dictionary = file.loaded.dictionary
    if "variant" not in choice:
        verdict: Verdict = "mistake" if choice.startswith("mistake") else "intended"
        decision = Decision.on(finding, verdict, everywhere=not choice.endswith("-here"))
    elif finding.variant_title:
        decision = Decision.word_is_right(finding, dictionary if choice == "intended-variant" else None)
    else:
        raise LexlintError("This finding can be called intended only here, or for its whole pattern.")
    own, is_wide = dictionary.settings.decisions_path, decision.entry is None and not decision.dictionary
    stores = _stores(workspace, file, finding) if is_wide else {own}
    listed = [(each, each.live.alike(finding.pattern)) for each in workspace.loaded]
    step = await _store(workspace, {(store, decision.place): decision for store in stores})
    hidden = await asyncio.to_thread(lambda: [each for pair in listed for each in _now_hidden(*pair)])
    what, reach = quoted(decision.pattern, 100), _reach(stores) if is_wide else decision.reach(own)
    if decision.verdict == "mistake":
        step.message = f"This stays listed {reach}, however usual it becomes: {what}."
    else:
        hid = f"Hid {counted(len(hidden), 'finding')}. " if hidden else ""
        step.message = f"{hid}It is intended {reach}: {what}."
        if "variant" in choice:
            step.message = f"{hid}{finding.variant_title}, {reach}."
    return step


async def answer(workspace: Workspace, file: LoadedFile, pattern: str, verdict: Verdict) -> Step:
    question = next((each for each in file.live.questions() if each.pattern == pattern), None)
    if question is None:
        raise LexlintError("That question is no longer open.")
    step, count = await store_for(workspace, file, [question.answer(verdict)]), len(question.places)
    if verdict == "mistake":
        step.message = f"{counted(count, 'place is a finding', 'places are findings')} now."
    else:
        step.message = (
            f"That is intended in this dictionary, at {counted(count, 'place')} and any more like them."
        )
    return step


async def store_for(workspace: Workspace, file: LoadedFile, decisions: Iterable[Decision]) -> Step:
    store = file.loaded.dictionary.settings.decisions_path
    return await _store(workspace, {(store, each.place): each for each in decisions})


def part_of(step: Step, file: LoadedFile, decisions: Iterable[Decision]) -> Step:
    """Of a step from `store_for`, so that it can be undone alone."""
    slots = [(file.loaded.dictionary.settings.decisions_path, each.place) for each in decisions]
    return Step({slot: step.before[slot] for slot in slots}, {slot: step.after[slot] for slot in slots})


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


async def undo(workspace: Workspace, *steps: Step) -> Step:
    """They are in the order in which they were made. It leaves alone what has been decided anew since."""
    before = {slot: old for step in reversed(steps) for slot, old in step.before.items()}
    after = {slot: new for step in steps for slot, new in step.after.items()}
    now = await asyncio.to_thread(_held, after)
    unchanged = {slot: old for slot, old in before.items() if now[slot] == after[slot]}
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
    sources = {each.dictionary.settings.decisions_path: each.dictionary.paths for each in workspace.loaded}

    def write() -> Step:
        step = Step(_held(changes), changes)
        for store in {store for store, _ in changes}:
            own = {place: decision for (path, place), decision in changes.items() if path == store}
            verdicts.update(store, filter(None, own.values()), own, sources.get(store, ()))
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
