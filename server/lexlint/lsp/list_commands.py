"""The list of findings, and the tour through it. docs/protocol.md describes the commands."""

from typing import Annotated, Literal

import msgspec
from lsprotocol import types

from lexlint.editing import listing, places
from lexlint.editing.pacing import giving_way
from lexlint.findings import Finding
from lexlint.formats.tags_in_words import without_tags
from lexlint.lsp.editor import Editor
from lexlint.lsp.messages import Range

# With each row come a few findings, fewer if there are many rows. `findings_of` gives the others.
_MOST_OF_A_PATTERN, _MOST_LISTED = 50, 300
_Limit = Annotated[int, msgspec.Meta(ge=1)]


class Rows(msgspec.Struct):
    limit: _Limit = 500


class OneRow(msgspec.Struct):
    pattern: str
    limit: _Limit = 500


class Move(msgspec.Struct):
    to: Literal["next", "previous", "next-pattern"] = "next"


class Listed(msgspec.Struct):
    id: str
    uri: str
    range: Range
    headword: str
    message: str
    score: float
    check: str
    pattern: str


async def findings(editor: Editor, asked: Rows) -> object:
    rows = listing.rows(editor.workspace)[: asked.limit]
    share = min(max(_MOST_LISTED // max(len(rows), 1), 1), _MOST_OF_A_PATTERN)
    return [
        {"pattern": row[0].pattern, "check": row[0].check, "message": row[0].message}
        | {"count": len(row), "findings": listed}
        async for row in giving_way(rows)
        if (listed := [each for finding in row[:share] if (each := listed_as(editor, finding))])
    ]


async def findings_of(editor: Editor, asked: OneRow) -> list[Listed]:
    row = listing.row(editor.workspace, asked.pattern)[: asked.limit]
    return [each async for finding in giving_way(row) if (each := listed_as(editor, finding))]


async def questions(editor: Editor, asked: Rows) -> object:
    """The limit is on the places of each."""
    workspace = editor.workspace
    workspace.refresh()
    return [
        {"uri": editor.uri_of(shown[0].path), "pattern": question.pattern, "count": len(question.places)}
        | {"message": without_tags(loaded.dictionary.dialect, question.message)}
        | {"places": [each for place in question.places[: asked.limit] if (each := listed_as(editor, place))]}
        for loaded in workspace.loaded
        if (shown := list(filter(workspace.is_shown, loaded.files.values())))
        for question in loaded.live.questions()
    ]


async def next_finding(editor: Editor, move: Move) -> object:
    tour, workspace = editor.tour, editor.workspace
    stop = tour.back() if move.to == "previous" else tour.forward(skips_pattern=move.to == "next-pattern")
    listed = stop and listed_as(editor, stop.finding)
    if not stop or not listed:
        reason = "Still checking." if workspace.activity() else "No findings in the dictionaries read so far."
        editor.say("There is no earlier stop." if move.to == "previous" else reason)
        return None
    if stop.starts_again:
        editor.say("You have seen every finding. Starting again from the top.")
    if file := workspace.file_of(stop.finding.entry.document):
        workspace.reveal(file, [stop.finding])
    if not editor.options.get("views") and editor.can("window.show_document.support"):
        place = {"uri": listed.uri, "selection": listed.range, "takeFocus": True}
        await editor.protocol.ask(types.WINDOW_SHOW_DOCUMENT, place, types.ShowDocumentParams)
    return {"finding": listed, "number": stop.number, "total": stop.total}


def listed_as(editor: Editor, finding: Finding) -> Listed | None:
    """None if an edit has taken its entry away while the list was being made."""
    file = editor.workspace.file_of(finding.entry.document)
    if file is None or not finding.entry.exists:
        return None
    return Listed(
        places.finding_id(finding),
        editor.uri_of(file.path),
        editor.range(file, *places.span_of(finding)),
        file.loaded.names.at(finding.entry, finding.start) if finding.entry.data else "",
        finding.message,
        round(finding.score, 2),
        finding.check,
        finding.pattern,
    )
