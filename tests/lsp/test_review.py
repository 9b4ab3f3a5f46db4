"""A review from the first finding to the last: lists, the tour, decisions, and fixes of whole rows."""

import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

import dictionaries

AMPERSAND = ("<def>", "<def>& ")
INTENDED_IN_FOLDER = "This is intended in every dictionary in the folder “my wörk”"
EVERYWHERE = "Wrap in <gramGrp>, wherever this pattern occurs"


async def first_of_row(editor, number=0):
    finding = (await editor.command("lexlint.findings"))[number]["findings"][0]
    return {"uri": finding["uri"], "id": finding["id"]}


async def choose(editor, chosen, title):
    [command] = [each for each in await editor.command("lexlint.choices", chosen) if each["title"] == title]
    return (await editor.command(command["command"], *command["arguments"]) or {}).get("message")


@pytest.fixture
async def crowded(editor, unwrapped):
    return await editor.open(
        "a.tei", dictionaries.tei(1500, dict.fromkeys(range(600), AMPERSAND) | {700: unwrapped})
    )


@pytest.fixture
async def two_dictionaries(editor, unwrapped):
    for seed, name in enumerate(["one/a.tei", "two/b.tei"]):
        editor.write(name, dictionaries.tei(900, dict.fromkeys([7, 90], unwrapped), seed, f"The {name[:3]}"))
    await editor.command("lexlint.checkWorkspace")


async def test_a_file_with_too_many_findings_says_so_and_shows_each_pattern(editor, crowded):
    *found, notice = await editor.diagnostics(crowded)
    assert len(found) == 300 and "misplaced-element" in {each.code for each in found}
    assert notice.message.startswith("Only 300 of this file's 601 findings") and notice.severity == 3
    editor.replace(crowded, "<def>", "<def>x", after='id="e590"')
    assert len(await editor.diagnostics(crowded)) == 302


async def test_a_finding_without_a_squiggle_has_a_hover_and_gets_one_at_the_cursor(editor, crowded):
    message = (await editor.diagnostics(crowded))[0].message
    hover = await editor.hover(crowded, "& ", 0, after='id="e590"')
    assert re.sub(r"\\(.)", r"\1", hover).startswith(f"{message} Score ")
    assert (await editor.hover(crowded, "& ", 0)).startswith("Score ")
    await editor.actions(crowded, "& ", after='id="e590"')
    offsets = [editor.offset(crowded, each.range.start) for each in await editor.diagnostics(crowded)]
    assert editor.find(crowded, "& ", after='id="e590"') in offsets


async def test_a_row_opens_to_all_its_findings(editor, crowded):
    rows = await editor.command("lexlint.findings")
    assert [(each["check"], each["count"]) for each in rows] == [
        ("syntax-error", 600),
        ("misplaced-element", 1),
    ]
    found = await editor.command("lexlint.findingsOf", {"pattern": rows[0]["pattern"], "limit": 1000})
    assert len({each["id"] for each in found}) == 600
    assert await editor.command("lexlint.findings", {"limit": 1}) == rows[:1]


async def test_the_tour_visits_every_finding_once_and_then_says_so(editor, crowded):
    stops = [await editor.command("lexlint.nextFinding") for _ in range(601)]
    assert [(each["number"], each["total"]) for each in stops] == [(n, 601) for n in range(1, 602)]
    assert len({each["finding"]["id"] for each in stops}) == 601 and not editor.client.messages
    assert await editor.command("lexlint.nextFinding") == stops[0]
    assert "seen every finding" in editor.client.messages[0].message


async def test_the_tour_goes_on_after_a_repair_goes_back_and_skips_a_pattern(editor, unwrapped):
    uri = await editor.open(
        "a.tei", dictionaries.tei(changes=dict.fromkeys(range(5), AMPERSAND) | {70: unwrapped})
    )

    async def go(to="next"):
        stop = await editor.command("lexlint.nextFinding", {"to": to})
        return stop and int(stop["finding"]["id"].partition(":")[0])

    assert [await go("previous"), await go(), await go()] == [None, 0, 1]
    editor.replace(uri, "& ", "", after='id="e1"')
    assert [await go(), await go("previous"), await go(), await go("next-pattern")] == [2, 0, 2, 70]


async def test_a_decision_says_what_it_hid_and_its_button_undoes_it(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(900, dict.fromkeys([7, 8, 90], unwrapped)))
    await editor.take((await editor.actions(uri, "<pos>", after='id="e7"'))["This is always a mistake"])
    stored = (editor.folder / "lexlint-decisions.jsonl").read_text()
    await editor.take((await editor.actions(uri, "<pos>", after='id="e7"'))[INTENDED_IN_FOLDER])
    assert await editor.diagnostics(uri) == []
    await editor.until(lambda: len(editor.questions) == 2)
    message, undo = editor.questions[1]
    assert message.startswith("Hid 3 findings. It is intended in every dictionary in the folder “my wörk”")

    undo.set_result(True)
    await editor.until(lambda: editor.client.messages)
    assert editor.client.messages[0].message == "Undone: 3 findings are back."
    assert (editor.folder / "lexlint-decisions.jsonl").read_text() == stored
    assert len(await editor.diagnostics(uri)) == 3


async def test_decisions_of_an_earlier_day_are_listed_and_taken_back(connect, unwrapped):
    text = dictionaries.tei(900, dict.fromkeys([7, 8], unwrapped))
    async with connect() as editor:
        uri = await editor.open("a.tei", text)
        for name in ('id="e7"', 'id="e8"'):
            await editor.take((await editor.actions(uri, "<pos>", after=name))["This is intended here"])
        assert editor.client.messages[0].message.startswith(
            f"Hid 1 finding. It is intended in the entry “{dictionaries.headword(7)}”"
        )
    async with connect() as editor:
        assert [each["hides"] for each in await editor.command("lexlint.decisions")] == [0, 0]
        with pytest.raises(JsonRpcException, match="No decision has been made"):
            await editor.command("lexlint.undoDecision")
        await editor.open("a.tei", text)
        listed = {each["headword"]: each for each in await editor.command("lexlint.decisions")}
        seventh = listed[dictionaries.headword(7)]
        assert seventh["hides"] == 1 and seventh["first"]["uri"] == uri
        report = await editor.command("lexlint.withdraw", {"ids": [seventh["id"]]})
        assert report["message"] == "Took back 1 decision: 1 finding is back."

        assert (await editor.hover(uri, "<pos>", after='id="e8"')).startswith("Called intended: ")
        actions = await editor.actions(uri, "<pos>", after='id="e8"', only=["quickfix"])
        await editor.take(*actions.values())
        assert len(await editor.diagnostics(uri)) == 2
        await editor.command("lexlint.undoDecision")
        assert len(await editor.diagnostics(uri)) == 1


async def test_a_row_that_spans_dictionaries_is_intended_in_all_of_them(editor, two_dictionaries):
    message = await choose(
        editor,
        await first_of_row(editor) | {"row": True},
        "This is intended in every dictionary in 2 folders",
    )
    assert message.startswith("Hid 4 findings. It is intended in every dictionary in 2 folders")
    assert await editor.command("lexlint.findings") == []
    assert len(list(editor.folder.glob("*/lexlint-decisions.jsonl"))) == 2
    assert (await editor.command("lexlint.undoDecision"))["message"] == "Undone: 4 findings are back."


async def test_a_row_that_spans_dictionaries_is_fixed_in_all_of_them(editor, two_dictionaries):
    message = await choose(editor, await first_of_row(editor) | {"row": True}, EVERYWHERE)
    assert message == "Made 4 fixes in 2 files. None of this pattern is left."
    assert editor.texts[editor.uri("two/b.tei")] == dictionaries.tei(900, None, 1, "The two")
    assert await editor.command("lexlint.findings") == []


async def test_a_fix_of_a_pattern_says_what_it_left_and_only_once_it_is_made(editor):
    twice = ("<def>", "<def>& & ")
    uri = await editor.open("a.tei", dictionaries.tei(changes={3: AMPERSAND, 5: AMPERSAND, 7: twice}))
    [action] = [each for title, each in (await editor.actions(uri, "& ")).items() if "wherever" in title]
    await editor.client.code_action_resolve_async(action)
    assert not editor.client.messages
    await editor.take(action)
    left = len(await editor.diagnostics(uri))
    ending = f"Left {left} to be looked at" if left else "None of this pattern is left."
    assert editor.client.messages[0].message.startswith(f"Made 3 fixes. {ending}")


async def test_a_client_without_apply_edit_is_offered_only_what_it_can_do(connect, unwrapped):
    def limit(capabilities):
        capabilities.workspace.apply_edit = False
        capabilities.text_document.code_action.resolve_support = None

    async with connect(change=limit) as editor:
        uri = await editor.open("a.tei", dictionaries.tei(900, dict.fromkeys([7, 8], unwrapped)))
        actions = await editor.actions(uri, "<pos>", after='id="e7"', only=["quickfix"])
        assert {each.command.command for each in actions.values() if not each.edit} == {"lexlint.decide"}
        await editor.take(actions["Wrap in <gramGrp>"])
        offered = await editor.command("lexlint.choices", await first_of_row(editor))
        assert {each["command"] for each in offered} == {"lexlint.decide"}


async def test_other_editors_are_taken_to_the_next_finding(connect, unwrapped):
    async with connect() as editor:
        uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
        await editor.command("lexlint.nextFinding")
        [shown] = editor.client.shown_documents
        assert isinstance(shown.selection, types.Range) and editor.text_in(uri, shown.selection) == "<pos>"


async def test_a_word_is_called_right_by_a_decision_or_in_the_teams_word_list(editor):
    editor.write("lexlint.toml", '[spelling.lists]\nen = ["words.txt"]\n')
    editor.write("words.txt", "")
    slips = {
        3: ("<quote>", "<quote>beautifull "),
        9: ("<quote>", "<quote>beautifull "),
        40: ("<quote>", "<quote>wonderfull "),
    }
    uri = await editor.open("a.tei", dictionaries.tei(changes=slips))
    assert await editor.squiggled(uri) == ["beautifull", "beautifull", "wonderfull"]
    await editor.take(
        (await editor.actions(uri, "beautifull"))["“beautifull” is right in English, in this dictionary"]
    )
    assert await editor.squiggled(uri) == ["wonderfull"]
    [decision] = await editor.command("lexlint.decisions")
    assert (decision["headword"], decision["hides"]) == (None, 2)

    editor.write("words.txt", "wonderfull\n")  # With no word from the editor.
    await editor.until(lambda: not editor.client.diagnostics[uri])
    assert await editor.diagnostics(uri) == []


async def test_a_repeated_entry_links_to_its_twin(editor):
    text = dictionaries.tei().replace(' xml:id="e199"', "").replace('"#e199"', '"#e0"')
    last = text[text.rindex("<entry>") : text.index("</body>")]
    uri = await editor.open("a.tei", text.replace(last, last * 2))
    [found] = [each for each in await editor.diagnostics(uri) if each.code == "repeated-entry"]
    twin = found.related_information[0]
    assert twin.message == f"The other entry, “{dictionaries.headword(199)}”"
    assert editor.offset(uri, twin.location.range.start) == text.rindex("<entry>")


async def test_a_fix_of_a_pattern_in_an_export_leaves_what_an_import_would_not_take(editor):
    example = '<example><form lang="qaa"><text>{} bala</text></form></example></sense>'
    changes = {n: ("</sense>", example.format(dictionaries.headword(n))) for n in range(200)}
    third = changes[3][1]
    changes[3] = lambda text: text.replace("<text>a ", "<text>a  ").replace("</sense>", third)
    changes[5] = ("</sense>", example.format(dictionaries.headword(5) + " "))
    uri = await editor.open("a.lift", dictionaries.lift(changes=changes))
    actions = await editor.actions(uri, "  bala")
    [title] = [each for each in actions if "wherever" in each]
    assert title.endswith("and FLEx could import it")
    await editor.take(actions[title])
    assert editor.client.messages[0].message.startswith("Made 1 fix. Left 1 to be corrected in FLEx")
    assert [each.code for each in await editor.diagnostics(uri)] == ["stray-space"]
    assert "  bala" in editor.texts[uri] and "<text>a  " not in editor.texts[uri]
