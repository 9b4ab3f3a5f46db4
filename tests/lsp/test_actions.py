import asyncio
import re

import pytest
from pygls.exceptions import JsonRpcException

import dictionaries

WRAP = "Wrap in <gramGrp>"
EVERYWHERE = f"{WRAP}, wherever this pattern occurs"


@pytest.mark.parametrize("name", ["neovim", "emacs", "visual-studio-code"])
async def test_a_repair_is_made_here_and_then_everywhere(connect, unwrapped, name):
    async with connect(name) as editor:
        whole = dictionaries.tei(900).replace("\n", "\r\n")
        uri = await editor.open(
            "a.tei", dictionaries.tei(900, dict.fromkeys([7, 8, 90], unwrapped)).replace("\n", "\r\n")
        )
        await editor.take((await editor.actions(uri, "<pos>", after='id="e7"'))[WRAP])
        assert len(await editor.diagnostics(uri)) == 2
        await editor.take((await editor.actions(uri, "<pos>", after='id="e8"'))[EVERYWHERE])
        assert editor.texts[uri] == whole
        assert await editor.diagnostics(uri) == []


async def test_an_editor_with_no_capabilities_gets_plain_answers(connect, unwrapped):
    async with connect(editor=None) as editor:
        uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
        assert (await editor.hover(uri, "<pos>")).startswith("<pos> has perplexity")
        actions = await editor.actions(uri, "<pos>", after='id="e7"')
        assert not {each.command for each in actions.values()} & {"lexlint.repair", "lexlint.repaired"}
        await editor.take(actions["This is intended here"])
        assert await editor.diagnostics(uri) == []
        assert (await editor.command("lexlint.retrain"))["message"].startswith("Retrained")
        assert not editor.registered and not editor.changes and not editor.client.progress_reports


async def test_a_repair_follows_edits_elsewhere_and_is_refused_after_one_in_its_entry(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(900, {7: unwrapped, 9: unwrapped}))
    first, second = [(await editor.actions(uri, "<pos>", after=f'id="e{n}"'))[WRAP] for n in (7, 9)]
    editor.replace(uri, "<body>", "<body>\n\n")
    editor.replace(uri, "<orth>", "<orth>ba", after='id="e9"')
    await editor.take(first)
    assert await editor.squiggled(uri) == ["<pos>"]
    with pytest.raises(JsonRpcException, match="That finding is gone"):
        await editor.take(second)


async def test_a_repair_updates_the_date_of_a_lift_entry(editor):
    uri = await editor.open(
        "a.lift", dictionaries.lift(changes={5: lambda text: re.sub("</?definition>\n", "", text)})
    )
    actions = await editor.actions(uri, '<form lang="en">', after='id="s5"')
    await editor.take(actions["Wrap in <definition> (in this file only: FLEx could not import it)"])
    dates = re.findall(r'dateModified="(.*?)"', editor.texts[uri])
    assert [n for n, date in enumerate(dates) if date != dates[0]] == [5]


async def test_fix_all_makes_only_the_safe_fixes(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped, 9: ("<def>", "<def>salt & ")}))
    [action] = (await editor.actions(uri, "<TEI", only=["source.fixAll"])).values()
    await editor.take(action)
    assert editor.texts[uri] == dictionaries.tei(changes={7: unwrapped, 9: ("<def>", "<def>salt &amp; ")})


async def test_a_closed_file_that_has_changed_is_not_repaired_blindly(editor, unwrapped):
    whole = dictionaries.tei(900, {7: unwrapped, 800: unwrapped})
    first, middle, last = whole.index("<entry"), whole.index('<entry xml:id="e450"'), whole.index("</body>")
    editor.write("b.tei", whole[:first] + whole[middle:])
    uri = await editor.open("a.tei", whole[:middle] + whole[last:])
    action = (await editor.actions(uri, "<pos>", after='id="e7"'))[EVERYWHERE]
    assert len((await editor.client.code_action_resolve_async(action)).edit.document_changes) == 2
    editor.write("b.tei", whole[:first] + "\n" + whole[middle:])
    with pytest.raises(JsonRpcException, match=r"b\.tei has changed"):
        await editor.take(action)


async def test_decisions_hide_findings_and_survive_a_new_name_and_format(editor, unwrapped):
    text = dictionaries.tei(900, dict.fromkeys([7, 8, 90], unwrapped))
    uri = await editor.open("a.tei", text)
    await editor.take((await editor.actions(uri, "<pos>", after='id="e7"'))["This is intended here"])
    assert len(await editor.diagnostics(uri)) == 2
    editor.close(uri)
    (editor.folder / "a.tei").unlink()

    uri = await editor.open("new.tei", re.sub(r">\s+<", ">\n<", text))
    [pattern] = await editor.command("lexlint.findings")
    assert [each["headword"] for each in pattern["findings"]] == [dictionaries.headword(n) for n in (8, 90)]
    await editor.command(
        "lexlint.decide", {"uri": uri, "id": pattern["findings"][0]["id"], "decision": "intended-everywhere"}
    )
    assert await editor.diagnostics(uri) == []


async def test_a_pattern_called_a_mistake_is_still_found_once_it_is_frequent(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    await editor.take((await editor.actions(uri, "<pos>", after='id="e7"'))["This is always a mistake"])
    assert '"verdict": "mistake"' in (editor.folder / "lexlint-decisions.jsonl").read_text()
    editor.write("lexlint.toml", "threshold = 99\n")
    editor.tell_of_disk("lexlint.toml")
    await editor.command("lexlint.retrain")
    assert await editor.squiggled(uri) == ["<pos>"]


async def test_two_editors_deciding_at_once_lose_nothing(connect):
    text = dictionaries.tei(900, {n: (f'"#e{n + 5}"', f'"#x{n}"') for n in range(10)})
    async with connect() as one, connect() as other:
        uri = await one.open("a.tei", text)
        await other.open("a.tei", text)
        found = [each for pattern in await one.command("lexlint.findings") for each in pattern["findings"]]
        assert len(found) == 10
        choices = [{"uri": uri, "id": each["id"], "decision": "intended-here"} for each in found]
        await asyncio.gather(
            *([one, other][n % 2].command("lexlint.decide", each) for n, each in enumerate(choices))
        )
        await one.until(lambda: not one.client.diagnostics[uri] and not other.client.diagnostics[uri])
