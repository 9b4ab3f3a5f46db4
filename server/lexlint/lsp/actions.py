"""Code actions: repairs, decisions, and the way into the example filter."""

from typing import Any

from lsprotocol import types

from lexlint.dictionary.entry import Entry
from lexlint.editing import deciding, listing, places, repairs
from lexlint.editing.loaded import LoadedFile
from lexlint.engine.approvals import excerpt_of
from lexlint.engine.word_table import is_of_a_word
from lexlint.examples.entries.lexemes import lexeme_of
from lexlint.findings import Finding
from lexlint.lsp.approving import Approved
from lexlint.lsp.decision_commands import id_of
from lexlint.lsp.diagnostics import diagnostics_of
from lexlint.lsp.editor import Editor
from lexlint.lsp.messages import NamedFinding
from lexlint.lsp.repair_commands import Repair, changes_of
from lexlint.wording import quoted

Action = dict[str, Any]
QUICK_FIX, FIX_ALL, EXAMPLES = "quickfix", "source.fixAll.lexlint", "refactor.lexlint.examples"
_MOST_FINDINGS, _MOST_EXAMPLES = 5, 10
_LITERALS = "text_document.code_action.code_action_literal_support"


class Chosen(NamedFinding):
    # Whether it stands for its pattern's whole row.
    row: bool = False


async def code_actions(editor: Editor, params: types.CodeActionParams) -> list[Action] | None:
    uri, only = params.text_document.uri, params.context.only
    file = await editor.file(uri)
    if file is None:
        return None

    def is_wanted(kind: str) -> bool:
        return not only or any(f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in only)

    start, end = editor.span(file, params.range)
    findings = places.findings_at(file, start, end)[:_MOST_FINDINGS]
    editor.workspace.reveal(file, findings)
    actions: list[Action] = []
    if is_wanted(QUICK_FIX):
        for finding in findings:
            common = {"kind": QUICK_FIX, "diagnostics": diagnostics_of(editor, file, [finding])}
            actions += [action | common for action in _offered(editor, file, finding)]
        hidden = places.findings_at(file, start, end, hidden=True)[:_MOST_FINDINGS]
        actions += [_take_back(file, each) for each in hidden]
    if is_wanted(FIX_ALL) and (only or any(fix.is_safe for each in findings for fix in each.fixes[:1])):
        actions.append({"title": "Apply all safe fixes", "kind": FIX_ALL, "data": Repair(uri)})
    if is_wanted(EXAMPLES):
        actions += [action | {"kind": EXAMPLES} for action in _for_examples(editor, file, params, start, end)]
    if "edit" not in (editor.can("text_document.code_action.resolve_support.properties") or ()):
        actions = [found for action in actions if (found := await _unresolved(editor, action, bool(only)))]
    if not editor.can(_LITERALS):
        return [{**action["command"], "title": action["title"]} for action in actions]
    return actions


async def choices(editor: Editor, chosen: Chosen) -> list[Action]:
    """What can be done with a finding, or with the row of a list that shows it, as commands."""
    file, finding = await editor.finding(chosen.uri, chosen.id)
    is_of_row = chosen.row and len(listing.row(editor.workspace, finding.pattern)) > 1
    return [
        (_as_command(each["title"], each["data"]) if "data" in each else each)["command"]
        for each in _offered(editor, file, finding, is_of_row)
        if "data" not in each or editor.can("workspace.apply_edit")
    ]


def _offered(editor: Editor, file: LoadedFile, finding: Finding, is_of_row: bool = False) -> list[Action]:
    uri, name = editor.uri_of(file.path), places.finding_id(finding)
    actions: list[Action] = []
    for fix in () if is_of_row else file.live.decisions.fixes_for(finding):
        title, decision = repairs.title_here(finding, fix), repairs.approval_of(finding, fix)
        approved = decision and Approved.of(editor, file, finding.entry, fix, decision)
        action = _command_action(title, "lexlint.approved", approved) if approved else {}
        is_a_guess = is_of_a_word(finding) and not (fix.is_sure or fix.is_approved)
        is_preferred = not (actions or fix.needs_input or fix.needs_a_look or is_a_guess)
        actions.append(
            action | {"title": title, "isPreferred": is_preferred, "data": Repair(uri, name, fix.title)}
        )
    if editor.options.get("asksForText") and not is_of_row and (excerpt := excerpt_of(finding)):
        place = {"uri": uri, "id": name, "found": excerpt.passage.found}
        actions.append(_command_action("Type the right text...", "lexlint.correct", place))
    actions += [
        _command_action(repairs.title_everywhere(finding, fix), "lexlint.repaired", {})
        | {"data": Repair(uri, name, fix.title, "everywhere")}
        for fix in finding.fixes
        if is_of_row or repairs.fits_elsewhere(editor.workspace, file, finding, fix)
    ]
    if editor.options.get("views") and is_of_row and repairs.sure_fix(finding):
        title = "Show the corrections of all, to tick them..."
        actions.append(_command_action(title, "lexlint.corrections", {"pattern": finding.pattern}))
    return actions + [
        _command_action(title, "lexlint.decide", {"uri": uri, "id": name, "decision": choice})
        for choice, title in deciding.choices(editor.workspace, file, finding, is_of_row).items()
    ]


def _take_back(file: LoadedFile, finding: Finding) -> Action:
    slots = deciding.slots_hiding(file.loaded, finding)
    widest = file.live.decisions.holding(finding)[-1]
    reach = widest.reach(slots[-1][0]) if slots and widest.entry is None else "here"
    title = f"Take back that this is intended {reach}: {quoted(finding.pattern, 80)}"
    return _command_action(title, "lexlint.withdraw", {"ids": list(map(id_of, slots))}) | {"kind": QUICK_FIX}


def _for_examples(
    editor: Editor, file: LoadedFile, params: types.CodeActionParams, start: int, end: int
) -> list[Action]:
    indexes, uri = places.entries_between(file.document, start, end), params.text_document.uri
    if not indexes or (entry := Entry.at(file.document, indexes[0])).is_broken:
        return []
    place = {"uri": uri, "range": editor.protocol.plain(params.range)}
    actions = [
        _command_action("Send to example filter", "lexlint.rankExamples", place),
        _command_action("Find examples", "lexlint.findExamples", place),
    ]
    ranking = None if editor.options.get("examplePanel") else editor.ranking
    if ranking and ranking.uri == uri and (ranked := ranking.entry(places.entry_id(entry))):
        # A sentence goes into the sense that the cursor is in, if it is in one.
        nodes = [sense.places[0][1] for sense in lexeme_of(entry, file.live.context.index).senses]
        around = [
            each.id
            for each, n in zip(ranked.senses, nodes, strict=False)
            if n.start <= start - entry.start < n.end
        ]
        undecided = [(n, each) for n, each in enumerate(ranked.examples, 1) if each.good is None]
        for number, each in undecided[:_MOST_EXAMPLES]:
            verdict: dict[str, object] = {
                "uri": uri,
                "entry": ranked.id,
                "text": each.text,
                "source": each.source,
            }
            verdict |= {"translations": each.translations, "writingSystem": each.writing_system}
            verdict["sense"] = around[-1] if around else each.sense
            can_accept = each.in_entry or editor.can("workspace.apply_edit")
            for good in (True, False) if can_accept else (False,):
                title = f"{'Accept' if good else 'Reject'} example {number}: {quoted(each.text)}"
                actions.append(_command_action(title, "lexlint.decideExample", {**verdict, "good": good}))
    return actions


def _command_action(title: str, command: str, argument: object) -> Action:
    return {"title": title, "command": {"title": title, "command": command, "arguments": [argument]}}


def _as_command(title: str, repair: Repair) -> Action:
    return _command_action(title, "lexlint.repair", repair)


async def _unresolved(editor: Editor, action: Action, is_asked_for: bool) -> Action | None:
    """For an editor that will not ask for the edit later. What may take long becomes a command, if it can."""
    repair = action.pop("data", None)
    if repair is None:
        return action
    is_quick = repair.scope == "here" and (repair.id is not None or is_asked_for)
    if is_quick and editor.can(_LITERALS):
        return action | {"edit": editor.workspace_edit(await changes_of(editor, repair))}
    return action | _as_command(action["title"], repair) if editor.can("workspace.apply_edit") else None
