"""What stands between the entries, and comments that never end."""

import pytest

from dictionaries import lift, lmf, tei, wordnet
from lexlint.dictionary.opening import open_one
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Options, check_paths
from outcomes import fixed

ENTRY = '    <entry xml:id="e50">'
SENSE = "      <sense>\n        <def>a hollow urn</def>\n      </sense>\n"


def marked(findings):
    return [
        (each.check, bytes(each.entry.document.data[each.entry.start :][each.start : each.end]).decode())
        for each in findings
    ]


def before_50(text):
    return tei().replace(ENTRY, text + ENTRY)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_sense_after_its_entry_is_moved_back_in(check, line_end):
    def closed_early(entry):
        return entry.replace("      <sense>", "    </entry>\n      <sense>").removesuffix("    </entry>\n")

    findings = check(tei(changes={50: closed_early}).replace("\n", line_end), select=["misplaced-element"])
    assert marked(findings) == [("misplaced-element", "<sense>")]
    assert findings[0].fixes[0].is_sure
    assert fixed(findings[0]) == tei().replace("\n", line_end)


def test_a_form_before_its_entry_is_moved_into_it(check):
    def opened_late(entry):
        return entry.removeprefix(ENTRY + "\n").replace("      <gramGrp>", ENTRY + "\n      <gramGrp>")

    (finding,) = check(tei(changes={50: opened_late}), select=["misplaced-element"])
    assert fixed(finding).split() == tei().split()


def test_the_content_of_an_entry_without_its_tags_is_wrapped(check):
    bare = tei(changes={50: lambda entry: entry.replace(ENTRY, "").replace("</entry>", "")})
    (finding,) = check(bare, select=["structure"])
    assert fixed(finding).split() == tei().replace(ENTRY, "<entry>").split()


@pytest.mark.parametrize(
    ("make", "right", "wrong"),
    [
        (tei, "entry", "Entry"),
        (tei, "entry", "item"),
        (lift, "entry", "etnry"),
        (wordnet, "LexicalEntry", "lexicalEntry"),
    ],
)
@pytest.mark.parametrize("numbers", [[0], [199], range(0, 200, 4)])
def test_an_entry_under_another_name_is_renamed(check, make, right, wrong, numbers):
    text = make(
        changes=dict.fromkeys(
            numbers, lambda entry: entry.replace(f"{right} ", f"{wrong} ").replace(f"/{right}>", f"/{wrong}>")
        )
    )
    findings = check(text, select=["structure"])
    assert [each.pattern for each in findings] == [f"wrong-element: {wrong} for {right}"] * len(numbers)
    assert fixed(findings[0]) == text.replace(f"<{wrong} ", f"<{right} ", 1).replace(
        f"/{wrong}>", f"/{right}>", 1
    )


def test_loose_text_is_reported_and_only_a_stray_sign_is_deleted(check):
    words, sign = (check(before_50(text))[0] for text in ("to do: otter\nand more\n", ">"))
    assert marked([words, sign]) == [("stray-text", "to do: otter"), ("stray-text", ">")]
    assert words.fixes == []
    assert fixed(sign) == tei()


def test_pages_of_text_that_are_not_marked_up_yet_are_counted_in_the_summary(tmp_path):
    (tmp_path / "d.xml").write_text(
        tei(changes=dict.fromkeys((5, 9), lambda entry: entry + "raw words " * 20_000))
    )
    report = check_paths([tmp_path / "d.xml"], Options(select=["structure"]))
    assert report.findings == []
    assert "2 passages of text outside the entries" in report.notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        before_50(
            '<pb n="4"/><!-- a remark --><?editor x?><milestone unit="letter"/><note>From here on, K.</note>'
        ),
        before_50("<fw>MARSH WORDS</fw><head>K</head><p>See <ref>Q</ref>.</p>"),
        before_50("<superEntry><form><orth>ka</orth></form>").replace("  </body>", "</superEntry></body>"),
        tei()
        .replace(
            "<text><body>",
            "<text><front><div>A <form>word</form> has <def>this</def></div></front><body><div>",
        )
        .replace("</body>", "</div></body>"),
        before_50("&more;").replace("<TEI", '<!DOCTYPE TEI [<!ENTITY more "">]><TEI'),
        lift().replace(
            "<entry",
            '<header><field tag="x"><form lang="en"><text>A</text></form></field></header><entry',
            1,
        ),
        wordnet().replace(
            "  </Lexicon>", '<SyntacticBehaviour id="b" subcategorizationFrame="It ----s"/></Lexicon>'
        ),
        lmf().replace("<Lexicon>", '<Lexicon><feat att="language" val="qaa"/>'),
    ],
    ids=["layout", "headings", "group", "preface", "entity", "header", "wordnet", "lmf"],
)
def test_what_belongs_between_entries_is_left_alone(check, text):
    assert check(text, select=["structure"]) == []


def test_the_findings_follow_an_edit(tmp_path):
    (tmp_path / "d.xml").write_text(tei(), newline="")
    live = LiveDictionary(open_one([tmp_path / "d.xml"]))
    document, at = live.dictionary.documents[0], tei().index(ENTRY)
    for start, end, text, count in [
        (at, at, SENSE, 1),
        (at - 1, at - 1, "  ", 1),
        (at + 2, at + 2 + len(SENSE), "", 0),
    ]:
        live.replace(document, start, end, text.encode())
        live.refresh()
        found = [each for each in live.findings_in(document) if each.family == "structure"]
        assert marked(found) == [("misplaced-element", "<sense>")] * count


@pytest.mark.parametrize(("opener", "closer"), [("<!--", " -->"), ("<?", " ?>")])
@pytest.mark.parametrize("place", [ENTRY, '<ref target="#e50">'])
@pytest.mark.parametrize("later", ["", "<!-- fine -->"])
def test_an_open_comment_is_reported_where_it_begins_and_closed(check, opener, closer, place, later):
    def text(end):
        return tei().replace(place, f"{opener}note to self{end}{place}").replace("</body>", later + "</body>")

    findings = check(text(""), select=["syntax"])
    assert marked(findings) == [("syntax-error", opener)]
    assert findings[0].entry.start + findings[0].start == text("").index(f"{opener}note")
    assert fixed(findings[0]) == text(closer)


def test_an_open_cdata_section_is_reported_where_it_begins_and_closed(check):
    (finding,) = check(tei(changes={5: ("<def>", "<def><![CDATA[")}), select=["syntax"])
    assert marked([finding]) == [("syntax-error", "<![CDATA[")]
    assert "]]></def>" in fixed(finding)


def test_a_mistake_before_an_open_comment_is_reported_first(check):
    (finding,) = check(tei(changes={5: ("<def>", "<def>& <!-- ")}), select=["syntax"])
    assert "&amp;" in finding.reason
