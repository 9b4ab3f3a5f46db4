import asyncio
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

import dictionaries
from lexlint import api
from lexlint.dictionary.opening import open_one
from lexlint.engine import store, training

REVIEWED = ("<entry ", '<entry status="reviewed" ')


async def test_typing_never_changes_the_model_and_retraining_does(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei())
    editor.set_text(uri, dictionaries.tei(changes=dict.fromkeys(range(100), unwrapped)))
    assert len(await editor.diagnostics(uri)) == 100
    message = "Retrained on 200 entries: 100 findings are gone, 0 are new."
    assert await editor.command("lexlint.retrain", {}) == {"message": message}
    assert [each.message for each in editor.client.messages] == [message]
    assert await editor.diagnostics(uri) == []
    [reports] = editor.client.progress_reports.values()
    assert reports[0].cancellable and isinstance(reports[-1], types.WorkDoneProgressEnd)


async def test_retraining_on_reviewed_entries(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes=dict.fromkeys(range(100), unwrapped)))
    with pytest.raises(JsonRpcException, match="0 entries are marked as reviewed"):
        await editor.command("lexlint.retrain", {"on": "reviewed"})
    text = editor.texts[uri]
    middle = text.index('<entry xml:id="e100"')
    editor.set_text(uri, text[:middle] + text[middle:].replace("<entry ", '<entry status="reviewed" '))
    report = await editor.command("lexlint.retrain", {"on": "reviewed"})
    assert report["message"].startswith("Retrained on 100 reviewed entries: 0 findings are gone")
    assert (await editor.squiggled(uri)).count("<pos>") == 100
    assert (await editor.command("lexlint.status", {"uri": uri}))[
        "model"
    ] == "learned from 100 reviewed entries"


async def test_a_model_from_reviewed_entries_lasts_until_the_next_retraining(connect, unwrapped):
    changes = dict.fromkeys(range(100), unwrapped) | dict.fromkeys(range(100, 200), REVIEWED)
    text = dictionaries.tei(changes=changes)
    async with connect() as editor:
        uri = await editor.open("a.tei", text)
        report = await editor.command("lexlint.retrain", {"on": "reviewed"})
        assert report["message"].endswith("The model is kept in a.tei.retrained.lexmodel.")
    checked = api.check(editor.folder / "a.tei")
    async with connect() as editor:
        await editor.open("a.tei", text)
        assert (await editor.status(uri))["model"] == "learned from 100 reviewed entries"
        assert len(await editor.diagnostics(uri)) == len(checked.findings) >= 100
        await editor.command("lexlint.retrain")
        assert await editor.diagnostics(uri) == []
    assert [each.name for each in editor.folder.iterdir()] == ["a.tei"]


async def test_retraining_lasts_beside_a_lent_model_and_leaves_that_as_it_is(editor, unwrapped):
    mature, lent = editor.folder.parent / "mature.tei", editor.folder / "lent.lexmodel"
    mature.write_text(dictionaries.tei())
    store.save(training.train(open_one([mature])).stored, lent)
    editor.write("lexlint.toml", 'model = "lent.lexmodel"')
    text, original = dictionaries.tei(changes=dict.fromkeys(range(100), unwrapped)), lent.read_bytes()
    uri = await editor.open("a.tei", text)
    await editor.command("lexlint.retrain")
    editor.close(uri)
    editor.send_open("a.tei", text)
    assert await editor.diagnostics(uri) == []
    assert (await editor.status(uri))["model"] == "learned from 200 entries"

    assert (await editor.command("lexlint.forgetRetraining"))[
        "message"
    ] == "Deleted a.tei.retrained.lexmodel."
    assert len(await editor.diagnostics(uri)) == 100
    assert (await editor.status(uri))["model"] == "model lent.lexmodel" and lent.read_bytes() == original


async def test_retraining_takes_the_dictionaries_that_were_never_opened(editor):
    editor.write("other/b.tei", dictionaries.tei(changes=dict.fromkeys(range(50), REVIEWED)))
    await editor.open("a.lift", dictionaries.lift())
    report = await editor.command("lexlint.retrain")
    assert report["message"] == "Retrained on 400 entries in 2 dictionaries: the findings are the same."
    report = await editor.command("lexlint.retrain", {"on": "reviewed"})
    assert "kept in b.tei.retrained.lexmodel. Left out: " in report["message"]
    assert (await editor.idle())["dictionaries"] == 1


async def test_cancelling_leaves_the_old_model(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(20_000))
    editor.set_text(uri, dictionaries.tei(20_000, dict.fromkeys(range(300), unwrapped)))
    before = await editor.diagnostics(uri)
    retraining = asyncio.ensure_future(editor.command("lexlint.retrain"))
    await editor.client.wait_for_notification(types.PROGRESS)
    [token] = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert await retraining == {"message": "Retraining was stopped."}
    assert await editor.diagnostics(uri) == before != []


async def test_checking_the_workspace_publishes_files_that_are_not_open(editor, unwrapped):
    editor.write("a.tei", dictionaries.tei(changes={7: unwrapped}))
    editor.write("b.lift", dictionaries.lift())
    editor.write("pom.xml", "<project/>")
    report = await editor.command("lexlint.checkWorkspace")
    assert report["message"] == "Checked 2 dictionaries with 400 entries: 1 finding."
    assert {uri: len(found) for uri, found in editor.client.diagnostics.items()} == {editor.uri("a.tei"): 1}

    editor.write("a.tei", dictionaries.tei())
    editor.tell_of_disk("a.tei")
    await editor.until(lambda: not editor.client.diagnostics[editor.uri("a.tei")])


async def test_settings_and_models_on_disk_are_picked_up(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(20, {7: unwrapped}))
    assert (await editor.command("lexlint.status", {"uri": uri}))["model"] == "too small to learn from"
    assert "**/lexlint.toml" in [
        each["globPattern"] for each in editor.registered[0].register_options["watchers"]
    ]
    mature, model = editor.folder.parent / "mature.tei", editor.folder / "mature.lexmodel"
    mature.write_text(dictionaries.tei())
    subprocess.run(
        [sys.executable, "-m", "lexlint", "train", mature, "-o", model], check=True, capture_output=True
    )

    editor.write("lexlint.toml", 'model = "mature.lexmodel"\n')  # With no word from the editor.
    await editor.until(lambda: editor.client.diagnostics[uri])
    assert (await editor.command("lexlint.status", {"uri": uri}))["model"] == "model mature.lexmodel"

    model.write_text("{")
    editor.tell_of_disk(model.name)
    await editor.until(lambda: editor.client.messages)
    assert "a damaged one" in editor.client.messages[0].message
    editor.replace(uri, "<def>", "<def>& ")
    assert await editor.squiggled(uri) == ["&", "<pos>"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("lexlint.toml", "treshold = 3", "treshold"),
        ("lexlint-decisions.jsonl", "<<<<<<< HEAD", "merge marker"),
    ],
)
async def test_a_broken_project_file_is_named_once_and_mending_it_is_enough(
    editor, unwrapped, name, text, said
):
    editor.write(name, text)
    uri = editor.send_open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    await editor.diagnostics(uri)
    editor.tell_of_disk(name)
    await editor.diagnostics(uri)
    [message] = editor.client.messages
    assert name in message.message and said in message.message
    editor.write(name, "")
    editor.tell_of_disk(name)
    assert await editor.squiggled(uri) == ["<pos>"]


async def test_a_file_too_large_for_the_editor_to_hand_over_is_checked_from_disk(editor, unwrapped):
    text = dictionaries.tei(changes={7: unwrapped})
    editor.write("small.tei", dictionaries.tei(changes={7: unwrapped}, title="Other", seed=1))
    editor.write("large.tei", text.replace("</entry>", "</entry>" + " " * 250_000))
    for name in ("small.tei", "large.tei"):
        editor.tell_of_disk(name)
    await editor.until(lambda: editor.client.diagnostics)
    assert {uri: len(found) for uri, found in editor.client.diagnostics.items()} == {
        editor.uri("large.tei"): 1
    }
