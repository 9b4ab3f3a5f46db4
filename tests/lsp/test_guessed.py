from dictionaries import ADJECTIVES, NOUNS, headword


async def test_a_dictionary_in_its_own_xml_is_followed_and_repaired(editor):
    entries = (
        f"<ar><k>{headword(n)}</k><def><dtrn>{ADJECTIVES[n % 11]} {NOUNS[n % 29]}</dtrn></def></ar>\n"
        for n in range(300)
    )
    whole = f"<xdxf>\n{''.join(entries)}</xdxf>\n"
    uri = await editor.open("a.xdxf", whole)
    assert await editor.squiggled(uri) == []
    editor.replace(uri, "<dtrn>", "<dtnr>", after=headword(9))
    editor.replace(uri, "</dtrn>", "</dtnr>", after=headword(9))
    assert await editor.squiggled(uri) == ["<dtnr>"]
    await editor.take((await editor.actions(uri, "<dtnr>"))["Change to <dtrn>"])
    assert (editor.texts[uri], await editor.squiggled(uri)) == (whole, [])
