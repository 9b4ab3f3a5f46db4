import re

from lsprotocol import types

import dictionaries


async def completions(editor, uri, needle, shift, after=""):
    params = types.CompletionParams(**editor.at(uri, needle, shift, after))
    return await editor.client.text_document_completion_async(params) or []


async def test_the_hover_gives_the_figures_of_a_node(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    odd, usual = await editor.hover(uri, "<pos>", after='id="e7"'), await editor.hover(uri, "</pos>")
    perplexities = [float(re.search(r"perplexity ([\d.]+)", each)[1]) for each in (odd, usual)]
    assert perplexities[0] > 100 and perplexities[1] < 1.1
    assert "ENTRY tier: `entry form[type=lemma] »pos« sense`" in odd
    assert re.findall(r"(\w+) -?[\d.]+ \(percentile (\d+)", odd) == [
        ("LOGPROB", "99"),
        ("PPW", "99"),
        ("PPWET", "99"),
    ]
    assert "`<gramGrp>` 199 · `<pos>` 1" in odd
    assert "SENSE tier" in await editor.hover(uri, "<sense>")
    assert await editor.hover(uri, "<def>", 7) is None
    assert await editor.hover(uri, "<teiHeader>") is None


async def test_a_users_text_stays_text_in_a_hover(editor):
    uri = await editor.open("a.tei", dictionaries.tei(changes={0: ('"lemma"', '"`![x](y)&#10;&#10;*"')}))
    assert (await editor.hover(uri, "<form")).startswith('`` <form type="`![x](y)&#10;&#10;*"> `` has')


async def test_completion_offers_what_usually_comes_next(editor):
    uri = await editor.open("a.tei", dictionaries.tei())
    editor.replace(uri, "</gramGrp>", "</gramGrp>\n<se")
    [item] = await completions(editor, uri, "<se\n", 3)
    assert (editor.text_in(uri, item.text_edit.range), item.text_edit.new_text) == (
        "<se",
        "<sense>$0</sense>",
    )

    editor.replace(uri, "<sense>", "<sense><>", after='id="e9"')
    [item] = await completions(editor, uri, "<>", 1)
    assert (editor.text_in(uri, item.text_edit.range), item.label) == (
        "<>",
        '<cit type="trans" xml:lang="en">',
    )

    [item] = await completions(editor, uri, '<entry xml:id="e20"', -1)
    assert item.text_edit.new_text == '<entry xml:id="$1">$0</entry>'
    assert await completions(editor, uri, 'type="lemma"', 7) == []


async def test_completion_stays_out_of_running_text_until_a_tag_is_begun(editor):
    noted = ("</def>", ' <note type="num">1</note></def>')
    uri = await editor.open("a.tei", dictionaries.tei(changes=dict.fromkeys(range(50, 150), noted)))
    editor.replace(uri, "<def>", "<def>no by luck or no <no", after='id="e9"')
    for needle, shift in [("no by", 0), ("no by", 2), ("or no", 5), ("or no", 6)]:
        assert await completions(editor, uri, needle, shift, after='id="e9"') == []
    [item] = await completions(editor, uri, "no <no", 6)
    assert item.label == '<note type="num">'
    editor.replace(uri, "<sense>", "<sense>ci", after='id="e20"')
    assert await completions(editor, uri, "<sense>ci", 9) == []


async def test_the_outline_lists_the_headwords_as_they_are_now(editor):
    uri = await editor.open("a.lift", dictionaries.lift(50))
    params = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    words = [dictionaries.headword(n) for n in range(50)]
    assert [each.name for each in await editor.client.text_document_document_symbol_async(params)] == words
    editor.replace(uri, f">{words[1]}<", ">new<")
    editor.replace(uri, f">{words[2]}<", "><<")
    symbols = await editor.client.text_document_document_symbol_async(params)
    assert [each.name for each in symbols[:4]] == [words[0], "new", "(no headword)", words[3]]
    assert re.fullmatch(r"<entry .*>new<.*</entry>", editor.text_in(uri, symbols[1].range), re.DOTALL)


async def test_a_reference_leads_to_its_target(editor):
    uri = await editor.open("a.tei", dictionaries.tei(changes={0: ("#e5", "#e5 #e17")}))
    for needle, name in [("#e5 ", "e5"), ("#e17", "e17")]:
        found = await editor.client.text_document_definition_async(
            types.DefinitionParams(**editor.at(uri, needle, 1))
        )
        assert editor.offset(uri, found.range.start) == editor.find(uri, f'id="{name}"') + 4
    assert (
        await editor.client.text_document_definition_async(types.DefinitionParams(**editor.at(uri, "lemma")))
        is None
    )
