import json
import random
import subprocess
import sys

import pytest
from lsprotocol import types

import dictionaries


async def test_a_fault_is_marked_with_a_link_to_a_normal_entry_until_it_is_mended(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    [found] = await editor.diagnostics(uri)
    assert (found.source, found.code, found.severity) == ("lexlint", "misplaced-element", 2)
    assert editor.offset(uri, found.range.start) == editor.find(uri, "<pos>", after='id="e7"')
    normal = found.related_information[0].location
    assert editor.texts[normal.uri].startswith("<entry", editor.offset(uri, normal.range.start))

    editor.replace(uri, "<pos>", "<gramGrp><pos>", after='id="e7"')
    editor.replace(uri, "</pos>", "</pos></gramGrp>", after='id="e7"')
    await editor.until(lambda: not editor.client.diagnostics[uri])
    assert editor.changes >= 2


async def test_the_findings_are_those_of_the_command_line(editor, unwrapped):
    uri = await editor.open(
        "a.tei", dictionaries.tei(changes={7: unwrapped, 9: ("#e14", "#e1x4"), 30: ("<def>", "<def>& ")})
    )
    run = [sys.executable, "-m", "lexlint", "check", editor.folder, "--format", "json"]
    expected = json.loads(subprocess.run(run, capture_output=True).stdout)["findings"]
    assert len(expected) == 3
    assert sorted(
        (each.range.start.line + 1, each.message) for each in await editor.diagnostics(uri)
    ) == sorted((each["range"]["start"]["line"], each["message"]) for each in expected)


async def test_a_half_typed_entry_raises_no_storm(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(900, {3: unwrapped, 150: unwrapped}))
    at = editor.find(uri, '<entry xml:id="e80"')
    for n, char in enumerate(
        '<entry xml:id="new"><!-- x --><form type="lemma"><orth>a &amp; b</orth></form>'
    ):
        editor.splice(uri, at + n, at + n, char)
        found = await editor.diagnostics(uri)
        assert [editor.text_in(uri, each.range) for each in found if each.severity == 2] == ["<pos>", "<pos>"]
        assert len(found) <= 3


@pytest.mark.parametrize("unit", ["utf-8", "utf-16", "utf-32"])
async def test_random_typing_keeps_the_server_in_step(connect, unwrapped, unit):
    rng = random.Random(unit)
    whole = dictionaries.tei(changes={60: unwrapped}).replace("\n", "\r\n")
    whole = "\ufeff" + whole.replace("<pos>", "<!--\U0001d11ee\u0301\u2028--><pos>").replace("\r\n", " ", 900)
    async with connect(unit=unit) as editor:
        uri = editor.send_open("a.tei", whole)  # The first edits come while it is still being read.
        undo = []
        for _ in range(40):
            text = editor.texts[uri]
            start = text.index(rng.choice(["\U0001d11e", "<", "e"]), rng.randrange(300, len(text) - 900))
            end, new = (
                start + rng.choice([0, 1]),
                rng.choice(["<", "\U0001d11e", "<!--", "</entry>", "é", ""]),
            )
            undo.append((start, start + len(new), text[start:end]))
            editor.splice(uri, start, end, new)
        assert len(await editor.diagnostics(uri)) > 1
        for edit in reversed(undo):
            editor.splice(uri, *edit)
        await editor.command("lexlint.retrain")
        assert await editor.squiggled(uri) == ["<pos>"]


async def test_other_xml_is_left_alone_until_it_becomes_a_dictionary(editor, unwrapped):
    uri = editor.send_open("pom.xml", "<project><entry>&</project>")
    assert await editor.hover(uri, "<entry>") is None
    assert await editor.command("lexlint.status", {"uri": uri}) is None
    assert not editor.client.diagnostics and not editor.client.messages

    editor.set_text(uri, dictionaries.tei(changes={7: unwrapped}))
    await editor.until(lambda: editor.client.diagnostics.get(uri))
    editor.set_text(uri, "<project/>")
    await editor.until(lambda: not editor.client.diagnostics[uri])
    assert not editor.client.messages


async def test_a_large_paste_keeps_the_model_and_the_typing_after_it(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei())
    editor.set_text(uri, dictionaries.tei(1500, dict.fromkeys(range(1400, 1500), unwrapped)))
    editor.replace(uri, "<def>", "<def>& ")
    assert await editor.squiggled(uri) == ["&", *["<pos>"] * 100]


async def test_closing_withdraws_the_diagnostics(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    editor.close(uri)
    await editor.until(lambda: not editor.client.diagnostics[uri])
    assert await editor.command("lexlint.findings") == []


async def test_a_dictionary_in_two_files_follows_edits_closing_and_the_disk(editor):
    whole = dictionaries.tei()
    first, middle, last = whole.index("<entry"), whole.index('<entry xml:id="e100"'), whole.index("</body>")
    editor.write("b.tei", second := whole[:first] + whole[middle:])
    uri = await editor.open("a.tei", whole[:middle] + whole[last:])
    status = await editor.status(uri)
    assert (status["format"], status["entries"], status["model"]) == ("TEI", 200, "learned from these files")
    target = await editor.client.text_document_definition_async(
        types.DefinitionParams(**editor.at(uri, "#e102"))
    )
    assert target.uri == editor.uri("b.tei")

    other = await editor.open("b.tei", second)
    editor.replace(other, '"e102"', '"gone"')
    assert [each.code for each in await editor.diagnostics(uri)] == ["dangling-reference"]
    editor.close(other)  # Unsaved, so the id is back.
    await editor.until(lambda: not editor.client.diagnostics[uri])

    editor.write("b.tei", second.replace('"e103"', '"gone"'))
    editor.tell_of_disk("b.tei")
    await editor.until(lambda: editor.client.diagnostics[uri])
    (editor.folder / "b.tei").unlink()
    editor.tell_of_disk("b.tei")
    await editor.until(lambda: len(editor.client.diagnostics[uri]) == 5)
