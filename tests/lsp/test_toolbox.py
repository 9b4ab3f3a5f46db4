import pytest
from lsprotocol import types

import dictionaries


@pytest.mark.parametrize("unit", ["utf-8", "utf-16"])
async def test_a_toolbox_file_is_followed_and_repaired_in_its_own_positions(connect, unit):
    whole = dictionaries.toolbox(600, {7: ("\\de a", "\\de 𐐨 & a")}).replace("\n", "\r\n")
    async with connect(unit=unit) as editor:
        uri = await editor.open("a.db", whole)
        known = await editor.squiggled(uri)
        editor.replace(uri, "& a ", "& a  ")
        editor.replace(uri, "\\ge ", "\\gee ", after=dictionaries.headword(9))
        editor.replace(uri, "\\ps ", "\\sp ", after=dictionaries.headword(20))
        assert await editor.squiggled(uri) == sorted([*known, "  ", "\\gee ", "\\sp "])
        assert "`\\ge (gloss)`" in await editor.hover(uri, "\\ge ")
        assert not await editor.client.text_document_completion_async(
            types.CompletionParams(**editor.at(uri, "\\nt"))
        )

        await editor.take((await editor.actions(uri, "\\gee "))["Change to \\ge (gloss)"])
        await editor.take((await editor.actions(uri, "\\sp "))["Change to \\ps (part of speech)"])
        await editor.take((await editor.actions(uri, "  ", after="& a"))["Leave one space"])
        assert editor.texts[uri] == whole
        assert await editor.squiggled(uri) == known


async def test_an_accepted_example_is_written_as_fields(editor):
    text, word = dictionaries.toolbox(), dictionaries.headword(3)
    uri = await editor.open("a.sfm", text)
    place = editor.at(uri, word)["position"]
    search = {"uri": uri, "range": {"start": place, "end": place}}
    [entry] = (await editor.command("lexlint.rankExamples", search))["entries"]
    assert [each["text"] for each in entry["examples"]] == [f"Ki {word} lu."]
    verdict = {"uri": uri, "entry": entry["id"], "good": True, "text": f"A {word} & b.", "source": "T 1"}
    await editor.command("lexlint.decideExample", verdict | {"sense": entry["senses"][0]["id"]})
    at = text.index("\\dt", text.index(word))
    assert editor.texts[uri] == f"{text[:at]}\\rf T 1\n\\xv A {word} & b.\n{text[at:]}"
