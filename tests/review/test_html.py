"""What the HTML report holds. tests/browser has the tests of what it shows."""

import json
import zlib
from base64 import b64decode

import pytest
from lxml import html

from dictionaries import entries_of, headword, lift
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Report
from lexlint.engine.questions import Question
from lexlint.findings import Finding
from lexlint.report import html_report
from lexlint.report.entry_view import Piece, Viewer, counterpart, mark_of
from lexlint.report.findings_in_words import question_in_words
from lexlint.scoring import Evidence
from review.slips import bare_pos, misspelt_def, tei

SEEN = Evidence("paper", suspicion=9)


def read(written):
    root = html.fromstring(written)
    data = json.loads(root.get_element_by_id("data").text)
    added = json.loads(zlib.decompress(b64decode(data["details"])))
    return root, data | added | {"texts": data["texts"] + added["texts"]}


def page(run, *arguments, code=1):
    return read(run("check", *arguments, "--format", "html", code=code).stdout_bytes)


@pytest.mark.parametrize("options", [[], ["--top", "1"], ["--method", "ppw", "--top", "5"]])
def test_it_lists_what_json_lists_in_its_order_and_with_its_scores(run, write, options):
    write("lexlint.toml", "threshold = 6")
    labels = dict.fromkeys(range(50, 58), ("<xr>", "<xr><lbl>see</lbl>"))
    write("a.tei", tei(changes={3: bare_pos, 40: misspelt_def} | labels))
    root, data = page(run, "a.tei", *options)
    listed = json.loads(run("check", "a.tei", *options, "--format", "json", code=1).stdout)["findings"]
    shown = [
        (data["entries"][data["details"][str(n)][0]][0], row[1]) for n, row in enumerate(data["findings"])
    ]
    assert shown == [(each["headword"], each["score"]) for each in listed]
    for words in ("threshold 6", "Very likely"):
        assert (words in root.text_content()) == ("--method" not in options)


def test_it_stands_alone_and_text_stays_text(run, write):
    markup = "&lt;/script>&lt;!--&lt;i>"
    write("a&b.tei", tei(changes={3: lambda entry: bare_pos(entry).replace("<orth>", f"<orth>{markup}")}))
    root, data = page(run, "a&b.tei", "--select", "structure")
    assert data["entries"][0][0].startswith("</script><!--<i>")
    assert "</script><!--<i>" in data["views"]["0"]
    assert (len(root.xpath("//script")), root.xpath("//i | //*[@src or @href]")) == (2, [])


def test_a_clean_dictionary_has_a_report(run, write):
    assert "0 probable mistakes" in page(run, write("a.lift", lift()), code=0)[0].text_content()


@pytest.mark.parametrize(
    ("folder", "name"),
    [("", "private/may/a.tei"), ("private/may", "a.tei"), ("other", "a.tei"), ("/", "a.tei")],
)
def test_it_holds_no_absolute_path_and_shows_the_notes(run, write, tmp_path, monkeypatch, folder, name):
    path = write("private/may/a.tei", tei(5, changes={3: ("<def>", "<def>&")}))
    write("other/empty", "")
    monkeypatch.chdir(tmp_path / folder)
    written = run("check", path, "--format", "html", code=1).stdout_bytes
    root, data = read(written)
    assert tmp_path.name.encode() not in written
    assert data["dictionaries"][0]["file"] == name
    assert "Too small to learn from" in root.xpath("string(//*[@class='notes'])")


def test_folders_are_taken_out_of_notes_and_namesakes_stay_apart(write, tmp_path):
    dictionaries = [open_one([write(f"private/{month}/a.tei", tei(5))]) for month in ("may", "june")]
    note = f"{tmp_path / 'private/may/a.lift-ranges'} was not read; 1/2 of <def> are short."
    written = html_report.render(Report(dictionaries, [], [note]), [])
    root, data = read(written)
    assert [each["file"] for each in data["dictionaries"]] == ["may/a.tei", "june/a.tei"]
    assert root.xpath("string(//*[@class='notes']//li)").startswith("a.lift-ranges was not read; 1/2 of")


def opened(write, text):
    dictionary = open_one([write("a.tei", f"<body>{text}</body>")])
    return Viewer(dictionary, EntryNames(dictionary.documents)), entries_of(dictionary.documents[0])


def pieces(part):
    for item in part.items:
        yield from [item] if isinstance(item, Piece) else pieces(item)


@pytest.mark.parametrize("odd", ["ŋ", "  ", "q", "77"])
def test_a_mark_counts_the_characters_that_are_shown(write, odd):
    text = '<entry><usg n="77" rend="é&amp;q">𝔞 &amp; <!-- c -->ŋa<hi>b</hi>c  </usg></entry>'
    viewer, (entry,) = opened(write, text)
    start = entry.data.index(odd.encode())
    offset, first, last = mark_of(Finding(entry, start, start + len(odd.encode()), SEEN, "", ""))
    shown = pieces(viewer.view(entry, {offset}))
    assert next(each for each in shown if each.offset == offset).text[first:last] == odd


def test_default_values_are_left_out_and_others_shown(write):
    entry = '<entry opt="n"><orth extent="{}" TEIform="orth">reed</orth></entry>'
    viewer, entries = opened(write, entry.format("suff") + entry.format("full") * 20)
    shown = [[piece.text for piece in pieces(viewer.view(each))] for each in entries[:2]]
    assert shown == [["suff", "reed"], ["reed"]]


def test_of_a_very_long_entry_the_opening_and_the_marked_part_are_given(write):
    senses = "".join(f"<sense><def>meaning {n}</def></sense>" for n in range(2000))
    viewer, (entry,) = opened(write, f"<entry><orth>reed</orth>{senses}</entry>")
    shown = [piece.text for piece in pieces(viewer.view(entry, {entry.data.index(b"meaning 1500")}))]
    assert {"reed", "meaning 1499", "meaning 1500"} <= set(shown)
    assert "meaning 700" not in shown and shown.count(" […] ") == 2


@pytest.mark.parametrize(
    ("reason", "other", "marked"),
    [
        ("<sense> lacks <def>.", "<sense><usg>b</usg><def>c</def></sense>", b"<def>"),
        ("<sense> lacks <def>.", "<note>b</note>", None),
    ],
)
def test_the_entry_beside_is_marked_where_it_has_the_right_form(write, reason, other, marked):
    _, (odd, normal) = opened(write, f"<entry><sense><usg>a</usg></sense></entry><entry>{other}</entry>")
    start = odd.data.index(b"<sense>")
    found = counterpart(Finding(odd, start, start + 7, SEEN, "", reason), normal)
    assert found == (marked and (normal.data.index(marked),))


def test_a_twin_and_a_variant_are_given_to_the_page(write):
    dictionary = open_one([write("a.tei", tei(5))])
    first, second, *_ = entries_of(dictionary.documents[0])
    finding = Finding(second, 0, 6, SEEN, "repeated-entry: x", "Twice.", twin=first, check="repeated-entry")
    finding.variant, finding.variant_title = "repeated-entry: y", "“y” is right"
    _, data = read(html_report.render(Report([dictionary], [finding]), []))
    variant, (title, _, (twin, _, is_twin)) = data["findings"][0][4], data["details"]["0"][7:10]
    assert (data["texts"][variant], data["texts"][title]) == ("repeated-entry: y", "“y” is right")
    assert (data["entries"][twin][0], is_twin) == (headword(0), True)


def test_questions_that_are_worded_alike_name_their_fields(write):
    dictionary = open_one([write("a.tei", tei(3))])
    entries = entries_of(dictionary.documents[0])

    def question(tag, count, words):
        starts = ((each, each.data.index(tag)) for each in entries[:count])
        places = [Finding(each, at, at + 1, SEEN.or_ask(words), "a: b", "Odd.") for each, at in starts]
        return Question(dictionary, places)

    asked = [
        question(b"<def>", 2, "are odd"),
        question(b"<pos>", 3, "are odd"),
        question(b"<def>", 2, "differ"),
    ]
    assert [question_in_words(each, asked).removesuffix(". Is that intended?") for each in asked] == [
        "Definition: 2 are odd",
        "Part of Speech: 3 are odd",
        "2 differ",
    ]
