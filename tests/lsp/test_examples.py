import json
from pathlib import Path
from urllib.parse import urlparse

import pytest
from pygls.exceptions import JsonRpcException

import dictionaries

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
        assert await editor.command("lexlint.decideExample", verdict) == {"inserted": inserted}
    await editor.command("lexlint.decideExample", verdict | {"text": BAD, "good": False})
    written = f'<cit type="example"><quote>{NEW.replace("&", "&amp;")}</quote><bibl>corpus.txt</bibl></cit>'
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
        assert NEW in Path(urlparse(shown.uri).path).read_text()

        actions = await editor.actions(uri, "<def>a lamp")
        await editor.take(
            next(action for title, action in actions.items() if title.startswith("Accept example 1"))
        )
        assert editor.texts[uri].index("tall windows &amp;") < editor.texts[uri].index("</sense>")
        assert not [title for title in await editor.actions(uri, "<orth>") if title.startswith("Accept")]
