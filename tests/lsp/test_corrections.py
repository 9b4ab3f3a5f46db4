"""Only what the user has seen is written, and an approval lasts as long as its fix."""

import pytest
from pygls.exceptions import JsonRpcException

import dictionaries
from lexlint.engine import verdicts

MISSPELLED = {3: ("<quote>", "<quote>beautifull "), 40: ("<quote>", "<quote>wonderfull ")}


def approved(editor):
    stored = verdicts.load(editor.folder / "lexlint-decisions.jsonl")
    return [each.approval.text for each in stored if each.approval]


async def place_of(editor, uri, word):
    return (await editor.actions(uri, word))["Type the right text..."].command.arguments[0]


async def test_typed_text_is_written_as_text_and_stored_until_it_is_undone(editor):
    uri = await editor.open("a.tei", text := dictionaries.tei(changes=MISSPELLED))
    place = await place_of(editor, uri, "beautifull")
    assert place["found"] == "beautifull"
    with pytest.raises(JsonRpcException, match="line break"):
        await editor.command("lexlint.correct", place | {"text": "a\nb"})
    await editor.command("lexlint.correct", place | {"text": "big & <fine>"})
    assert editor.texts[uri].replace("big &amp; &lt;fine&gt;", "beautifull") == text != editor.texts[uri]
    assert approved(editor) == ["big & <fine>"]
    await editor.idle()
    assert approved(editor) == ["big & <fine>"]
    editor.set_text(uri, text)
    await editor.until(lambda: not approved(editor))


@pytest.mark.parametrize("is_from_the_list", [False, True])
async def test_a_fix_that_changes_a_word_is_stored(editor, is_from_the_list):
    uri = await editor.open("a.tei", dictionaries.tei(changes=MISSPELLED))
    if is_from_the_list:
        first, *_ = await editor.command("lexlint.choices", await place_of(editor, uri, "beautifull"))
        await editor.command(first["command"], *first["arguments"])
    else:
        await editor.take(next(iter((await editor.actions(uri, "beautifull")).values())))
    assert "beautifull" not in editor.texts[uri] and approved(editor) == ["beautiful"]
    [listed] = await editor.command("lexlint.decisions")
    assert listed["approved"] == "Write “beautiful” for “beautifull”"


async def test_what_was_approved_on_another_day_is_the_first_fix(connect):
    text = dictionaries.tei(changes=MISSPELLED)
    async with connect(options={"asksForText": True}) as editor:
        uri = await editor.open("a.tei", text)
        await editor.command("lexlint.correct", await place_of(editor, uri, "beautifull") | {"text": "fair"})
    async with connect() as editor:
        uri = await editor.open("a.tei", text)
        title, action = next(iter((await editor.actions(uri, "beautifull")).items()))
        assert title == "Write “fair” for “beautifull”, as approved"
        await editor.take(action)
        assert editor.texts[uri] == text.replace("beautifull", "fair")


async def test_a_row_offers_its_own_fix_and_that_changes_no_other_words(editor):
    mixed = {"b\u0435ar": "bear", "w\u0435ll": "well", "t\u0435nt": "tent"}
    changes = {n: ("<quote>", f"<quote>{word} ") for n, word in enumerate(mixed)}
    uri = await editor.open("a.tei", text := dictionaries.tei(changes=changes))
    [row] = await editor.command("lexlint.findings")
    [shown] = [word for word in mixed if word in row["message"]]
    first, *_ = await editor.command("lexlint.choices", row["findings"][0] | {"row": True})
    report = await editor.command(first["command"], *first["arguments"])
    assert editor.texts[uri] == text.replace(shown, mixed[shown])
    assert report["message"].startswith("Made 1 fix. Left 2")


async def test_a_word_is_right_in_its_own_dictionary_unless_the_folder_is_chosen(editor):
    own = await editor.open("a.tei", dictionaries.tei(changes=MISSPELLED))
    other = await editor.open("b.tei", dictionaries.tei(200, MISSPELLED, 1, "Another"))
    for word, choice, reach in [
        ("beautifull", 0, "in the dictionary “a”"),
        ("wonderfull", 1, "in every dictionary in the folder “my wörk”"),
    ]:
        offered = [each for title, each in (await editor.actions(own, word)).items() if "is right" in title]
        assert reach in (await editor.take(offered[choice]))["message"]
    assert (await editor.squiggled(own), await editor.squiggled(other)) == ([], ["beautifull"])


async def test_progress_does_not_repeat_its_title(editor):
    editor.write("a.tei", dictionaries.tei())
    await editor.command("lexlint.checkWorkspace")
    [(begin, *reports)] = editor.client.progress_reports.values()
    messages = [each.message for each in reports if each.message]
    assert begin.title == "Checking the workspace" and messages
    assert not [each for each in messages if "Checking" in each]


async def test_the_table_of_words_decides_every_place_of_a_word(editor):
    def with_words(*words):
        return dictionaries.tei(changes={n: ("<quote>", f"<quote>{each} ") for n, each in enumerate(words)})

    uri = await editor.open("a.tei", with_words("beautifull kwazumbo", "Beautifull", "grlomph"))
    rows = {
        each["word"].lower(): each | {"uri": uri}
        for each in await editor.command("lexlint.words", {"uri": uri})
    }
    assert [(rows[each]["count"], rows[each]["isLikely"]) for each in ("beautifull", "kwazumbo")] == [
        (2, True),
        (1, False),
    ]
    await editor.command(
        "lexlint.decideWord", rows["beautifull"] | {"text": rows["beautifull"]["replacements"][0]}
    )
    await editor.command("lexlint.decideWord", rows["kwazumbo"] | {"text": "k & z"})
    await editor.command("lexlint.decideWord", rows["grlomph"])
    assert editor.texts[uri] == with_words("beautiful k &amp; z", "Beautiful", "grlomph")
    assert sorted(approved(editor)) == ["Beautiful", "beautiful", "k & z"]
    left = {each["word"] for each in await editor.command("lexlint.words", {"uri": uri})}
    assert left.isdisjoint({"grlomph", "kwazumbo", "beautifull"})


async def test_a_question_draws_no_squiggle_and_only_its_ticked_corrections_are_made(editor):
    editor.write("lexlint.toml", 'select = ["house-style"]')
    text = dictionaries.tei(3000, dict.fromkeys(range(0, 490, 7), ("</def>", ".</def>")))
    uri = await editor.open("a.tei", text)
    [question] = await editor.command("lexlint.questions")
    assert question["count"] == len(question["places"]) >= 50 and not await editor.diagnostics(uri)
    await editor.command("lexlint.answer", question | {"verdict": "mistake"})
    shown = await editor.command("lexlint.corrections", question)
    assert len(await editor.diagnostics(uri)) == 70 >= question["count"] and editor.texts[uri] == text
    assert 50 < len(shown) < 70  # After a short word the stop may be an abbreviation's, so no fix is sure.
    assert await editor.command("lexlint.questions") == []
    report = await editor.command("lexlint.approve", {"places": shown[:3]})
    assert report["message"] == "Made 3 corrections."
    assert text.count(".</def>") - editor.texts[uri].count(".</def>") == 3


async def test_each_place_keeps_its_approval_until_it_reads_as_it_did(editor):
    changes = dict.fromkeys([3, 40, 50], MISSPELLED[3])
    uri = await editor.open("a.tei", text := dictionaries.tei(changes=changes))
    editor.replace(uri, "<def>", "<def>very ", after=dictionaries.headword(50))
    row, *_ = await editor.command("lexlint.words", {"uri": uri})
    await editor.command("lexlint.decideWord", row | {"uri": uri, "text": "beautiful"})
    assert len(approved(editor)) == 3
    editor.replace(uri, "beautiful ", "beautifull ")
    await editor.until(lambda: len(approved(editor)) == 2)
    editor.set_text(uri, text)
    await editor.until(lambda: not approved(editor))
