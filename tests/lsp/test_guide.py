import dictionaries
from stating import rule


async def test_a_rule_of_the_guide_is_pinned_and_then_holds_as_one_types(editor):
    uri = await editor.open("a.tei", dictionaries.tei())
    guide = await editor.command("lexlint.rules", {"uri": uri})
    (name,) = (each["name"] for each in guide["rules"] if each["words"] == "Every Sense has Cross-reference.")
    assert f"[{name}]" in guide["text"]
    pinned = await editor.command("lexlint.pinRules", {"uri": uri, "names": [name]})
    assert pinned["message"].startswith("Added 1 rule")
    assert await editor.diagnostics(uri) == []
    start = editor.find(uri, "<xr>")
    editor.splice(uri, start, editor.find(uri, "</xr>") + len("</xr>"), "")
    (found,) = (each for each in await editor.diagnostics(uri) if each.code == "stated-rule")
    assert (editor.text_in(uri, found.range), found.message) == (
        "<sense>",
        "Every Sense has Cross-reference. This Sense has no Cross-reference.",
    )


async def test_a_wrong_rule_is_named_with_its_line_and_mending_it_is_enough(editor):
    editor.write("lexlint.toml", rule("sense", "usg["))
    uri = editor.send_open("a.tei", dictionaries.tei(3))
    assert "lexlint.toml:5: rule “ours”" in (await editor.status(uri))["problem"]
    editor.write("lexlint.toml", rule("sense", "usg"))
    editor.tell_of_disk("lexlint.toml")
    await editor.until(lambda: len(editor.client.diagnostics.get(uri, ())) == 3)


async def test_a_pin_binds_one_dictionary_unless_asked_and_is_taken_out_again(editor):
    editor.write("lexlint.toml", "# Ours\n")
    asked = {"uri": await editor.open("a.lift", dictionaries.lift()), "names": ["entry-has-headword"]}
    for options, reach in [({}, "a.lift alone"), ({"everywhere": True}, "every LIFT dictionary")]:
        assert reach in (await editor.command("lexlint.pinRules", asked | options))["message"]
        [pinned] = await editor.command("lexlint.pinnedRules", asked)
        assert pinned["reach"].startswith(reach)
        assert reach in (await editor.command("lexlint.unpinRules", asked))["message"]
        assert (editor.folder / "lexlint.toml").read_text().strip() == "# Ours"


async def test_a_rule_that_keeps_a_dictionary_from_being_checked_can_be_unpinned(editor):
    editor.write("lexlint.toml", rule("sense", "usg["))
    uri = editor.send_open("a.tei", dictionaries.tei(3))
    assert (await editor.status(uri))["problem"]
    await editor.command("lexlint.unpinRules", {"uri": uri, "names": ["ours"]})
    assert (await editor.status(uri))["problem"] == ""
