import json
from pathlib import Path

import pytest
from lxml import etree
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

import dictionaries
import flextexts
from lexlint.examples import load_decisions

GOOD, BAD = "She hung the lantern by the door before it got dark.", "and so that lantern, too"
NEW = "The old tower has a lantern with tall windows & a bell."
TEXT = f"""<TEI><text xml:lang="en"><body>
<entry xml:id="lantern">
  <form><orth>lantern</orth></form>
  <sense>
    <def>a lamp that can be carried</def>
    <cit type="example"><quote>{BAD}</quote></cit>
    <cit type="example"><quote>{GOOD}</quote></cit>
  </sense>
  <sense>
    <def>a small tower with windows</def>
  </sense>
</entry>
</body></text></TEI>
"""


def place(editor, uri, needle, length=0):
    start, end = (editor.at(uri, needle, shift)["position"] for shift in (0, length))
    return {"uri": uri, "range": {"start": start, "end": end}}


async def test_an_entrys_citations_are_ranked_or_only_the_selected_ones(editor):
    uri = await editor.open("a.tei", TEXT)
    [entry] = (await editor.take((await editor.actions(uri, BAD))["Send to example filter"]))["entries"]
    assert [sense["label"] for sense in entry["senses"]] == [
        "a lamp that can be carried",
        "a small tower with windows",
    ]
    assert [(each["text"], each["keep"], each["inEntry"]) for each in entry["examples"]] == [
        (GOOD, True, True),
        (BAD, False, True),
    ]
    assert all(each["reasons"] and each["sense"] == entry["senses"][0]["id"] for each in entry["examples"])

    [entry] = (await editor.command("lexlint.rankExamples", place(editor, uri, BAD, 3)))["entries"]
    assert [each["text"] for each in entry["examples"]] == [BAD]
    with pytest.raises(JsonRpcException, match="Put the cursor in an entry"):
        await editor.command("lexlint.rankExamples", place(editor, uri, "<TEI>"))


async def test_accepting_inserts_once_and_rejecting_deletes_nothing(editor):
    uri = await editor.open("a.tei", TEXT)
    editor.write("corpus.txt", f"{NEW}\n{GOOD}\nNothing here.\n")
    search = place(editor, uri, "<orth>")
    assert await editor.command("lexlint.findExamples", search) == {"needsCorpus": True}
    search["corpus"] = str(editor.folder / "corpus.txt")
    [entry] = (await editor.command("lexlint.findExamples", search))["entries"]
    found = {each["text"]: each for each in entry["examples"]}
    assert (found[NEW]["file"], NEW[slice(*found[NEW]["span"])]) == ("corpus.txt", "lantern")
    assert {text: each["inEntry"] for text, each in found.items()} == {NEW: False, GOOD: True}

    verdict = {
        "uri": uri,
        "entry": entry["id"],
        "good": True,
        "text": NEW,
        "source": found[NEW]["source"],
        "sense": found[NEW]["sense"],
    }
    editor.accepts_edits = False
    with pytest.raises(JsonRpcException, match="did not make the change"):
        await editor.command("lexlint.decideExample", verdict)
    assert not (editor.folder / "lexlint-examples.jsonl").exists()
    editor.accepts_edits = True
    for inserted in (True, False):
        where = {"location": {"uri": uri, "lines": [9, 10]}} if inserted else {}
        assert await editor.command("lexlint.decideExample", verdict) == {"inserted": inserted} | where
    await editor.command("lexlint.decideExample", verdict | {"text": BAD, "good": False})
    written = f'<cit type="example"><quote>{NEW.replace("&", "&amp;")}</quote></cit>'
    assert editor.texts[uri] == TEXT.replace("windows</def>", f"windows</def>\n    {written}")

    [entry] = (await editor.command("lexlint.rankExamples", search))["entries"]
    assert {each["text"]: each["good"] for each in entry["examples"]} == {NEW: True, GOOD: None, BAD: False}
    with pytest.raises(JsonRpcException, match=r"has 2 decisions \(1 accepted, 1 rejected\)"):
        await editor.command("lexlint.retrainExamples")

    editor.replace(uri, "<sense>", "<sense/><sense>")
    with pytest.raises(JsonRpcException, match="senses have changed"):
        await editor.command("lexlint.decideExample", verdict | {"text": "Another lantern."})


async def test_retraining_teaches_the_filter_a_taste(editor):
    uri = await editor.open("a.tei", TEXT.replace(BAD, "Visitors left the lantern near the house."))
    rows = [
        {"headword": word, "text": text.format(word), "good": good}
        for word in dictionaries.NOUNS[:20]
        for text, good in [
            ("Visitors left the {} near the house.", True),
            ("She hung the {} by the door before it got dark.", False),
        ]
    ]
    editor.write("lexlint-examples.jsonl", "\n".join(map(json.dumps, rows)))
    report = await editor.command("lexlint.retrainExamples")
    assert report["message"] == "Retrained the example filter on 40 decisions (20 accepted, 20 rejected)."
    [entry] = (await editor.command("lexlint.rankExamples", place(editor, uri, "<orth>")))["entries"]
    assert [(each["text"][:3], each["keep"]) for each in entry["examples"]] == [("Vis", True), ("She", False)]


async def test_an_editor_without_the_panel_gets_a_page_and_code_actions(connect):
    async with connect() as editor:
        editor.write("lexlint.toml", '[examples]\ncorpus = "corpus.txt"\n')
        editor.write("corpus.txt", NEW)
        uri = await editor.open("a.tei", TEXT)
        await editor.take((await editor.actions(uri, "<orth>"))["Find examples"])
        [shown] = editor.client.shown_documents
        assert NEW in Path(to_fs_path(shown.uri)).read_text("utf-8")

        actions = await editor.actions(uri, "<def>a lamp")
        await editor.take(
            next(action for title, action in actions.items() if title.startswith("Accept example 1"))
        )
        assert editor.texts[uri].index("tall windows &amp;") < editor.texts[uri].index("</sense>")
        assert not [title for title in await editor.actions(uri, "<orth>") if title.startswith("Accept")]


async def found(editor, uri, needle="<orth>"):
    editor.write("corpus.txt", NEW)
    search = place(editor, uri, needle) | {"corpus": str(editor.folder / "corpus.txt")}
    return await editor.command("lexlint.findExamples", search)


async def decide(editor, ranking, good, text=NEW):
    [entry] = ranking["entries"]
    verdict = {"uri": ranking["uri"], "entry": entry["id"], "key": entry["key"], "text": text, "good": good}
    return await editor.command("lexlint.decideExample", verdict)


async def state(editor, ranking):
    fresh = await editor.command("lexlint.refreshExamples", {"ranking": ranking})
    [row] = fresh["entries"][0]["examples"]
    return row["good"], row["inEntry"]


async def test_undo_takes_the_decision_back_and_redo_restores_it(editor):
    uri = await editor.open("a.tei", TEXT)
    ranking, stored = await found(editor, uri), editor.folder / "lexlint-examples.jsonl"
    for _ in range(2):
        await decide(editor, ranking, True)
    accepted = editor.texts[uri]
    assert await state(editor, ranking) == (True, True)
    editor.set_text(uri, TEXT)
    assert await state(editor, ranking) == (None, False)
    assert load_decisions(stored) == []
    editor.set_text(uri, accepted)
    assert await state(editor, ranking) == (True, True)
    editor.replace(uri, " &amp; a bell", "")
    assert await state(editor, ranking) == (True, False), "a shortened example is still accepted"
    editor.set_text(uri, TEXT)
    with pytest.raises(JsonRpcException, match="has 0 decisions"):
        await editor.command("lexlint.retrainExamples")


@pytest.mark.parametrize("ids", [("", ""), (' xml:id="a"', ' xml:id="b"')])
async def test_a_decision_stays_with_its_entry_when_the_file_is_opened_again(editor, ids):
    first, second = (
        f"<entry{name}><form><orth>lantern</orth></form><sense><def>{gloss}</def></sense></entry>"
        for name, gloss in zip(ids, ("a lamp", "a tower"), strict=True)
    )
    uri = await editor.open("a.tei", f"<TEI><text><body>{first}{second}</body></text></TEI>")
    lamp, tower = await found(editor, uri, "a lamp"), await found(editor, uri, "a tower")
    await decide(editor, lamp, False)
    editor.close(uri)
    await editor.open("a.tei", f"<TEI><text><body>{second}{first}</body></text></TEI>")
    assert [await state(editor, each) for each in (lamp, tower)] == [(False, False), (None, False)]
    await decide(editor, tower, True)
    assert "a tower</def><cit" in editor.texts[uri]


async def test_each_language_has_its_own_taste_and_retraining_reorders_the_list(editor):
    liked = "Visitors left the {} near the house."
    rows = [
        {"headword": word, "text": text.format(word), "good": text == liked}
        for word in dictionaries.NOUNS[:20]
        if word != "lantern"
        for text in (liked, "She hung the {} by the door before it got dark.")
    ]
    editor.write("lexlint-examples.jsonl", "\n".join(map(json.dumps, rows)))
    text = TEXT.replace(BAD, liked.format("lantern").lower())
    other = await editor.open("other.tei", text.replace(' xml:lang="en"', ' xml:lang="sw"'))
    uri = await editor.open("a.tei", text.replace("visitors left", "Visitors (all) left"))

    async def ranking_of(uri):
        return await editor.command("lexlint.rankExamples", place(editor, uri, "<orth>"))

    untrained, before = await ranking_of(other), await ranking_of(uri)
    assert (untrained["language"], before["language"]) == ("Swahili (sw)", "English (en)")
    await editor.command("lexlint.retrainExamples")
    after = await editor.command("lexlint.refreshExamples", {"ranking": before, "rerank": True})
    assert [each["entries"][0]["examples"][0]["text"][:3] for each in (before, after)] == ["She", "Vis"]
    assert await ranking_of(other) == untrained
    with pytest.raises(JsonRpcException, match="has 0 decisions"):
        await editor.command("lexlint.retrainExamples")

    english = (editor.folder / "lexlint-examples.model").read_bytes()
    editor.write("lexlint-examples.jsonl", "\n".join(json.dumps(row | {"taste": "sw"}) for row in rows))
    await editor.command("lexlint.retrainExamples")
    assert (editor.folder / "lexlint-examples.sw.model").exists()
    assert (editor.folder / "lexlint-examples.model").read_bytes() == english


async def searched(editor, uri, needle, name, corpus):
    editor.write(name, corpus)
    search = place(editor, uri, needle) | {"corpus": str(editor.folder / name)}
    return await editor.command("lexlint.findExamples", search)


async def test_an_example_from_interlinear_texts_brings_its_translations_source_and_tags(editor):
    uri = await editor.open("a.lift", flextexts.LEXICON)
    ranking = await searched(editor, uri, "<text>flow", "a.flextext", flextexts.TEXTS)
    [entry] = ranking["entries"]
    assert (entry["name"], len(entry["examples"])) == ("bano₂", 2)
    assert ranking["leftOut"] == "Left out: 1 sentence where it seems to be another word or a name."
    row = next(each for each in entry["examples"] if each["source"] == "Fl 1")
    await editor.command("lexlint.decideExample", row | {"uri": uri, "entry": entry["id"], "good": True})
    [example] = etree.fromstring(editor.texts[uri]).xpath(
        "//sense[gloss/text='flow']/example[@source='Fl 1']"
    )
    assert [(form.get("lang"), form.findtext("text")) for form in example.iter("form")] == [
        ("qaa", "Suka kome venti dari polu."),
        ("en", "The water flowed <here> & there."),
        ("pt", "A água correu."),
    ]
    [decision] = load_decisions(editor.folder / "lexlint-examples.jsonl")
    assert decision.sentence.parse.tags[2] == "VERB"


async def test_senses_are_numbered_as_in_reports(editor):
    uri = await editor.open("a.tei", TEXT.replace("</sense>", "<sense><def>a torch</def></sense></sense>", 1))
    [entry] = (await found(editor, uri))["entries"]
    assert [sense["number"] for sense in entry["senses"]] == ["1", "1.1", "2"]


async def test_a_decision_does_not_pass_to_the_entry_with_a_capital(editor):
    entries = flextexts.entry("rain", "dovi", "rain") + flextexts.entry("god", "Dovi", "god")
    uri, text = await editor.open("a.lift", f"<lift>{entries}</lift>"), "Dovi kome dari polu."
    rain, god = [await searched(editor, uri, f"<text>{each}", "a.txt", text) for each in ("rain", "god")]
    await decide(editor, rain, True, text)
    assert [await state(editor, each) for each in (rain, god)] == [(True, True), (None, False)]
    await decide(editor, god, False, text)
    assert [await state(editor, each) for each in (rain, god)] == [(True, True), (False, False)]


@pytest.mark.parametrize("text", ["A lantern\x07 hung by the café.", "A lantern hung by the cafe\u0301.\x1b"])
async def test_a_sentence_is_inserted_once_however_it_is_encoded(editor, text):
    uri = await editor.open("a.tei", TEXT)
    ranking = await searched(editor, uri, "<orth>", "a.txt", text)
    twice = (text, "A lantern hung by the café.", text)
    assert [(await decide(editor, ranking, True, each))["inserted"] for each in twice] == [True, False, False]
    assert await state(editor, ranking) == (True, True)


@pytest.mark.parametrize("is_saved", [True, False])
async def test_after_closing_the_rows_show_what_was_saved(editor, is_saved):
    uri = await editor.open("a.tei", TEXT)
    ranking = await found(editor, uri)
    await decide(editor, ranking, True)
    ranking = await editor.command("lexlint.refreshExamples", {"ranking": ranking})
    editor.write("a.tei", editor.texts[uri] if is_saved else TEXT)
    editor.close(uri)
    assert await state(editor, ranking) == ((True, True) if is_saved else (None, False))


async def test_the_panel_is_told_how_many_sentences_rank_lower(editor):
    uri = await editor.open("a.tei", TEXT)
    ranking = await searched(
        editor, uri, "<orth>", "a.txt", "".join(f"Light lantern {n}.\n" for n in range(57))
    )
    assert (len(ranking["entries"][0]["examples"]), ranking["leftOut"]) == (
        50,
        "Left out: 7 sentences ranked lower.",
    )
