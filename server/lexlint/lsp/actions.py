"""Code actions: repairs, decisions, and the way into the example filter."""

from typing import Any

import msgspec
from lsprotocol import types

from lexlint.editing import places, repairs
from lexlint.editing.loaded import Home
from lexlint.examples.lexemes import lexeme_of
from lexlint.findings import Finding
from lexlint.lsp.diagnostics import diagnostics_of
from lexlint.lsp.editor import Editor
from lexlint.lsp.protocol import ContentModified
from lexlint.wording import quoted

Action = dict[str, Any]
QUICK_FIX, FIX_ALL, EXAMPLES = "quickfix", "source.fixAll.lexlint", "refactor.lexlint.examples"
_MOST_FINDINGS, _MOST_EXAMPLES = 5, 10
_DECISIONS = {
    "intended-here": "This is intended here",
    "intended-everywhere": "This is intended everywhere",
    "mistake": "This is always a mistake",
}


class Repair(msgspec.Struct):
    """Enough to work a repair out again. With no finding, it is all the safe fixes of the file."""

    uri: str
    id: str | None = None
    title: str = "Apply all safe fixes"
    scope: repairs.Scope = "here"


async def code_actions(editor: Editor, params: types.CodeActionParams) -> list[Action] | None:
    uri, only = params.text_document.uri, params.context.only
    home = await editor.home(uri)
    if home is None:
        return None

    def is_wanted(kind: str) -> bool:
        return not only or any(f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in only)

    start, end = editor.span(home, params.range)
    findings = places.findings_at(home, start, end)[:_MOST_FINDINGS]
    actions = []
    if is_wanted(QUICK_FIX):
        actions += [action for finding in findings for action in _for_finding(editor, home, uri, finding)]
    if is_wanted(FIX_ALL) and (only or any(fix.is_safe for each in findings for fix in each.fixes[:1])):
        actions.append({"title": "Apply all safe fixes", "kind": FIX_ALL, "data": Repair(uri)})
    if is_wanted(EXAMPLES):
        actions += [action | {"kind": EXAMPLES} for action in _for_examples(editor, home, params, start, end)]
    if "edit" not in (editor.can("text_document.code_action.resolve_support.properties") or ()):
        actions = [await _unresolved(editor, action) for action in actions]
    if not editor.can("text_document.code_action.code_action_literal_support"):
        return [{**action["command"], "title": action["title"]} for action in actions]
    return actions


def _for_finding(editor: Editor, home: Home, uri: str, finding: Finding) -> list[Action]:
    name, common = (
        places.finding_id(finding),
        {"kind": QUICK_FIX, "diagnostics": diagnostics_of(editor, home, [finding])},
    )
    actions: list[Action] = [
        {
            "title": fix.title,
            "isPreferred": rank == 0 and not fix.needs_input,
            "data": Repair(uri, name, fix.title),
        }
        for rank, fix in enumerate(finding.fixes)
    ]
    actions += [
        {
            "title": f"{fix.title}, wherever this pattern occurs",
            "data": Repair(uri, name, fix.title, "everywhere"),
        }
        for fix in finding.fixes
        if repairs.fits_elsewhere(home.live, finding, fix)
    ]
    for decision, title in _DECISIONS.items() if finding.family != "syntax" else ():
        actions.append(
            _command_action(title, "lexlint.decide", {"uri": uri, "id": name, "decision": decision})
        )
    return [action | common for action in actions]


def _for_examples(
    editor: Editor, home: Home, params: types.CodeActionParams, start: int, end: int
) -> list[Action]:
    indexes, uri = places.entries_between(home.document, start, end), params.text_document.uri
    if not indexes or (entry := home.document.entry(indexes[0])).is_broken:
        return []
    place = {"uri": uri, "range": editor.protocol.plain(params.range)}
    actions = [
        _command_action("Send to example filter", "lexlint.rankExamples", place),
        _command_action("Find examples", "lexlint.findExamples", place),
    ]
    ranking = None if editor.options.get("examplePanel") else editor.ranking
    if ranking and ranking.uri == uri and (ranked := ranking.entry(places.entry_id(entry))):
        # A sentence goes into the sense that the cursor is in, if it is in one.
        nodes = [sense.places[0][1] for sense in lexeme_of(entry, home.live.context.index).senses]
        around = [
            each.id
            for each, n in zip(ranked.senses, nodes, strict=False)
            if n.start <= start - entry.start < n.end
        ]
        undecided = [(n, each) for n, each in enumerate(ranked.examples, 1) if each.good is None]
        for number, each in undecided[:_MOST_EXAMPLES]:
            verdict = {"uri": uri, "entry": ranked.id, "text": each.text, "source": each.source}
            verdict["sense"] = around[-1] if around else each.sense
            for word, good in (("Accept", True), ("Reject", False)):
                title = f"{word} example {number}: {quoted(each.text)}"
                actions.append(_command_action(title, "lexlint.decideExample", {**verdict, "good": good}))
    return actions


def _command_action(title: str, command: str, argument: object) -> Action:
    return {"title": title, "command": {"title": title, "command": command, "arguments": [argument]}}


async def _unresolved(editor: Editor, action: Action) -> Action:
    """For an editor that will not ask for the edit later. What may take long becomes a command."""
    repair = action.pop("data", None)
    if repair is None:
        return action
    if repair.scope == "here" and editor.can("text_document.code_action.code_action_literal_support"):
        return action | {"edit": editor.workspace_edit(await _changes(editor, repair))}
    return action | _command_action(action["title"], "lexlint.repair", repair)


async def resolve(editor: Editor, action: types.CodeAction) -> Action:
    resolved: Action = editor.protocol.plain(action)
    if action.data is not None:
        resolved["edit"] = editor.workspace_edit(await _changes(editor, msgspec.convert(action.data, Repair)))
    return resolved


async def apply_repair(editor: Editor, repair: Repair) -> None:
    await editor.apply(repair.title, await _changes(editor, repair))


async def _changes(editor: Editor, repair: Repair) -> repairs.Changes:
    home = await editor.dictionary_home(repair.uri)
    revision, workspace = home.live.revision, editor.workspace
    if repair.id is None:
        repaired = await repairs.safe_repairs(workspace, home)
    else:
        finding = places.finding_named(home, repair.id)
        repaired = await repairs.repair(workspace, home, finding, repair.title, repair.scope)
    if revision != home.live.revision:
        raise ContentModified
    if repair.scope == "everywhere" and repair.id is not None and repaired.note:
        editor.say(repaired.note)
    return repaired.changes
