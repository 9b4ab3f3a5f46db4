"""The status is true, and a checked workspace stays checked."""

import os
import sys

import pytest
from lsprotocol import types

import dictionaries


def outlines_registered(editor):
    return sum(each.method == types.TEXT_DOCUMENT_DOCUMENT_SYMBOL for each in editor.registered)


async def listed_files(editor):
    await editor.idle()
    rows = await editor.command("lexlint.findings")
    return sorted(
        each["uri"].removeprefix(editor.folder.as_uri()) for row in rows for each in row["findings"]
    )


async def test_a_typo_in_the_settings_is_the_status_until_it_is_mended_and_the_outline_is_back(connect):
    async with connect("visual-studio-code", options={"views": True}) as editor:
        editor.write("lexlint.toml", "treshold = 3")
        uri = editor.send_open("a.tei", dictionaries.tei())
        outline = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
        assert await editor.client.text_document_document_symbol_async(outline) is None
        status = await editor.status(uri)
        assert "treshold" in status["problem"] and not status["format"]
        assert status["problem"].startswith("lexlint.toml: ")
        assert (await editor.idle())["problems"] == [status["problem"]]

        editor.write("lexlint.toml", "")  # With no word from the editor.
        await editor.until(lambda: outlines_registered(editor) == 2)
        assert len(await editor.client.text_document_document_symbol_async(outline)) == 200
        assert not (await editor.status(uri))["problem"]


@pytest.mark.parametrize("name", ["lexlint.toml", "lexlint-decisions.jsonl"])
async def test_findings_that_stay_after_a_project_file_breaks_are_not_passed_off_as_current(
    editor, unwrapped, name
):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    for text in ("oops", ""):
        editor.write(name, text)
        editor.tell_of_disk(name)
        status = await editor.status(uri)
        assert (name in status["problem"], status["findings"]) == (bool(text), 1)


async def test_the_status_tells_what_was_not_judged(editor):
    uri = await editor.open("a.tei", dictionaries.tei(20))
    assert (await editor.status(uri))["notes"][0].startswith("Too small to learn from (entries: 20")


async def test_a_checked_workspace_follows_new_renamed_and_excluded_files(editor, unwrapped):
    text = dictionaries.tei(changes={7: unwrapped})
    editor.write("one/a.tei", text)
    await editor.command("lexlint.checkWorkspace")
    editor.write("two/b.tei", dictionaries.tei(changes={9: unwrapped}, title="Other", seed=1))
    editor.tell_of_disk("two/b.tei")
    assert await listed_files(editor) == ["/one/a.tei", "/two/b.tei"]

    for old, new, expected in [("one/a.tei", "one/c.tei", "/one/c.tei"), ("one", "moved", "/moved/c.tei")]:
        (editor.folder / old).rename(editor.folder / new)
        editor.tell_of_disk(old)
        editor.tell_of_disk(new)
        assert await listed_files(editor) == [expected, "/two/b.tei"]
    assert [uri for uri, found in editor.client.diagnostics.items() if found and "/one/" in uri] == []

    editor.write("lexlint.toml", 'exclude = ["two"]')
    editor.tell_of_disk("lexlint.toml")
    assert await listed_files(editor) == ["/moved/c.tei"]


async def test_a_client_has_its_workspace_checked_again_at_the_start(connect, unwrapped):
    async with connect() as editor:
        editor.write("a.tei", dictionaries.tei(changes={7: unwrapped}))
        assert await listed_files(editor) == []
    async with connect(options={"checkWorkspace": True}) as editor:
        assert await listed_files(editor) == ["/a.tei"]
        assert not editor.client.messages


async def test_a_checked_workspace_takes_in_a_new_toolbox_file(editor):
    editor.write("a.tei", dictionaries.tei())
    await editor.command("lexlint.checkWorkspace")
    editor.write("b.db", dictionaries.toolbox())
    editor.tell_of_disk("b.db")
    assert (await editor.idle())["dictionaries"] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")
async def test_a_file_whose_name_is_not_unicode_keeps_no_other_from_being_checked(editor, unwrapped):
    editor.write("a.tei", dictionaries.tei(changes={7: unwrapped}))
    editor.write(os.fsdecode(b"caf\xe9/b.tei"), dictionaries.tei(changes={9: unwrapped}, title="B", seed=1))
    editor.write(os.fsdecode(b"caf\xe9/lexlint.toml"), "")
    assert "2 dictionaries" in (await editor.command("lexlint.checkWorkspace"))["message"]
    [row] = await editor.command("lexlint.findings")
    await editor.command("lexlint.decide", row["findings"][0] | {"decision": "intended-everywhere"})
    reaches = {each["reach"] for each in await editor.command("lexlint.decisions")}
    assert "in every dictionary in the folder “caf?”" in reaches
