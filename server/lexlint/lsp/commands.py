"""The commands on findings and models. docs/protocol.md describes them."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Literal

import msgspec

from lexlint.editing import jobs, places, watching
from lexlint.editing.loaded import Home, Retraining
from lexlint.engine.decisions import Decision
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.lsp.editor import Editor, path_of
from lexlint.lsp.progress import Stopped, reporting
from lexlint.workers import Progress

_MOST_PATTERNS, _MOST_OF_A_PATTERN, _MOST_LISTED = 500, 50, 1000


class Nothing(msgspec.Struct):
    pass


class File(msgspec.Struct):
    uri: str


class Retrain(msgspec.Struct):
    on: Retraining = "workspace"


class Decide(File):
    id: str
    decision: Literal["intended-here", "intended-everywhere", "mistake"]


async def status(editor: Editor, file: File) -> object:
    path = path_of(file.uri)
    home = editor.workspace.homes.get(path) if path else None
    if home is None:
        return None
    loaded = home.loaded
    return {
        "format": home.document.dialect.name.upper(),
        "entries": sum(map(len, loaded.dictionary.documents)),
        "model": "training" if loaded.is_training else loaded.origin,
    }


async def findings(editor: Editor, _: Nothing) -> object:
    workspace, patterns = editor.workspace, defaultdict[str, list[tuple[Home, Finding]]](list)
    workspace.settle()
    counts, priorities = defaultdict[str, int](int), dict[str, float]()
    for loaded in workspace.loaded:
        shown = {document for document, home in loaded.homes.items() if workspace.is_shown(home)}
        for alike in loaded.live.patterns()[:_MOST_PATTERNS] if shown else ():
            pattern, priority = alike[0].pattern, alike[0].priority
            if len(shown) < len(loaded.homes):
                alike = [each for each in alike if each.entry.document in shown]
            if alike:
                counts[pattern] += len(alike)
                priorities[pattern] = max(priority, priorities.get(pattern, priority))
                patterns[pattern] += [(loaded.homes[f.entry.document], f) for f in alike[:_MOST_OF_A_PATTERN]]
    rows, share = list[dict[str, object]](), max(_MOST_LISTED // max(len(patterns), 1), 3)
    async for pattern in places.politely(
        sorted(patterns, key=lambda each: -priorities[each])[:_MOST_PATTERNS]
    ):
        listed = sorted(patterns[pattern], key=lambda pair: -pair[1].score)[: min(share, _MOST_OF_A_PATTERN)]
        worst = listed[0][1]
        row = {"pattern": pattern, "check": worst.check, "message": worst.message, "count": counts[pattern]}
        rows.append(row | {"findings": [_listed(editor, *pair) for pair in listed]})
    return rows


def _listed(editor: Editor, home: Home, finding: Finding) -> object:
    return {
        "id": places.finding_id(finding),
        "uri": editor.uri_of(home.path),
        "range": editor.range(home, *places.span_of(finding)),
        "headword": finding.entry.headword,
        "message": finding.message,
        "score": round(finding.score, 2),
    }


async def decide(editor: Editor, choice: Decide) -> None:
    home = await editor.dictionary_home(choice.uri)
    finding = places.finding_named(home, choice.id)
    if finding.family == "syntax":
        raise LexlintError("A syntax error cannot be decided on: no XML program will read the file.")
    verdict: Literal["mistake", "intended"] = "mistake" if choice.decision == "mistake" else "intended"
    decision = Decision.on(finding, verdict, everywhere=choice.decision != "intended-here")
    await watching.decide(editor.workspace, home.loaded, decision)


async def check_workspace(editor: Editor, _: Nothing) -> object:
    return await report(
        editor,
        "Checking the workspace",
        lambda progress: jobs.check_workspace(editor.workspace, editor.folders, progress),
    )


async def retrain(editor: Editor, choice: Retrain) -> object:
    return await report(
        editor, "Retraining", lambda progress: jobs.retrain(editor.workspace, choice.on, progress)
    )


async def report(editor: Editor, title: str, job: Callable[[Progress], Awaitable[str]]) -> object:
    try:
        async with reporting(editor, title) as progress:
            message = await job(progress)
    except Stopped:
        message = f"{title} was stopped."
    editor.say(message)
    return {"message": message}
