"""The review's pages of examples, without a browser."""

import re
from itertools import count

import pytest
from lxml import etree

from flextexts import LEXICON, TEXTS
from lexlint.examples import load_decisions
from review.test_web import Browser, kept  # noqa: F401

FLOWS, GOES = "Suka kome venti dari polu.", "Lemi bano kati nosa pura."


@pytest.fixture
def opened(tmp_path):
    def browser(text=LEXICON, name="a.lift"):
        (tmp_path / name).write_text(text, "utf-8")
        (tmp_path / "a.flextext").write_text(TEXTS, "utf-8")
        return Browser(tmp_path / name)

    return browser


def rows(browser):
    """By entry and sentence."""
    return {
        (row.getparent().findtext("h2/bdi"), row[0].text_content()): row
        for row in browser.page("examples").find_class("offered")
    }


def decide(browser, name, text, verdict, **more):
    row = rows(browser)[name, text]
    sense = row.xpath(".//button[@name='accept']/@value")[0]
    form = {"round": 1, "offer": row.get("data-offer"), "row": row.get("data-row"), "sense": sense}
    return browser.ask("/secret/example", "POST", data=form | {"verdict": verdict} | more).status_code


def write(browser):
    browser.page("corrections")
    assert browser.ask("/secret/write", "POST", data={"state": browser.review.state}).status_code == 303


def examples(path):
    tree = etree.parse(path)
    return [(e.getparent().findtext("gloss/text"), e.findtext("form/text")) for e in tree.iter("example")]


def test_accepted_examples_are_previewed_written_and_undone_with_the_corrections(opened, tmp_path):
    browser, path = opened(), tmp_path / "a.lift"
    for name, text, verdict in [
        ("bano₂", FLOWS, "accept"), ("bano₂", GOES, "accept"), ("suka", FLOWS, "reject"),
        ("lemi", GOES, "accept"), ("lemi", GOES, "withdraw"),
    ]:  # fmt: skip
        assert decide(browser, name, text, verdict) == 204
    assert path.read_text("utf-8") == LEXICON
    assert f"Sense 2 Add this example: {FLOWS} The water flowed <here> & there." in browser.says(
        "corrections"
    )
    write(browser)
    assert examples(path) == [("go", GOES), ("flow", FLOWS)]
    assert [name for name, _ in rows(browser)] == ["bano₁", "-ti", "lemi"]
    assert "There is no correction to write" in browser.says("corrections")
    browser.undo()
    assert path.read_text("utf-8") == LEXICON
    assert "2 corrections are ready" in browser.says("corrections")
    assert [each.good for each in load_decisions(tmp_path / "lexlint-examples.jsonl")].count(True) == 2


def test_an_example_that_is_deleted_afterwards_does_not_come_back(opened):
    decide(browser := opened(), "lemi", GOES, "accept")
    write(browser)
    assert "There is no correction to write" in opened().says("corrections")


def test_an_export_gets_them_in_its_copy_and_the_next_export_not_again(opened, tmp_path):
    export = LEXICON.replace("<lift ", '<lift producer="SIL.FLEx 9" ').replace(
        "<entry ", '<entry dateModified="0" '
    )
    decide(browser := opened(export), "lemi", GOES, "accept")
    write(browser)
    copy = tmp_path / "a-corrected.lift"
    assert (examples(tmp_path / "a.lift"), examples(copy)) == ([], [("child", GOES)])
    assert copy.read_text("utf-8").count('dateModified="0"') == 4
    assert "There is no correction to write" in opened(copy.read_text("utf-8"), "b.lift").says("corrections")


def test_a_later_review_begins_with_what_is_open(opened):
    decide(opened(), "bano₁", "Tika bano mosu rena wali.", "accept")
    *others, last = rows(opened()).items()
    assert (last[0][0], last[1].get("data-state"), len(others)) == ("bano₁", "accept", 5)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(">flow<", ">swim<", "senses have changed"), ('id="go"', 'id="went"', "has changed, or is gone")],
)
def test_an_example_with_no_place_left_is_listed_and_not_guessed(opened, old, new, cause):
    decide(opened(), "bano₂", FLOWS, "accept")
    said = opened(LEXICON.replace(old, new)).says("corrections")
    assert "There is no correction to write" in said and cause in said


def test_a_toolbox_file_gets_fields(opened, tmp_path):
    records = "".join(
        f"\\lx {word}\n\\ps n\n\\ge {gloss}\n\n" for word, gloss in [("lemi", "child"), ("suk", "water")]
    )
    decide(browser := opened(records, "a.sfm"), "lemi", GOES, "accept")
    write(browser)
    assert (tmp_path / "a.sfm").read_text("utf-8") == records.replace(
        "child\n", f"child\n\\rf Fl 3\n\\xv {GOES}\n\\xe Go.\n"
    )


def test_a_page_from_before_a_change_decides_nothing(opened, tmp_path):
    browser = opened()
    assert [decide(browser, "lemi", GOES, "accept", **each) for each in ({"round": 0}, {"sense": 5})] == [
        409,
        400,
    ]
    assert not (tmp_path / "lexlint-examples.jsonl").exists()


def test_missing_or_broken_texts_are_explained_and_can_be_supplied(opened, tmp_path):
    browser, texts = opened(), tmp_path / "a.flextext"
    texts.unlink()
    assert "needs your texts" in browser.says("examples")
    texts.write_text(LEXICON, "utf-8")
    assert "a.flextext: is not a corpus" in browser.says("examples")
    texts.write_text(TEXTS, "utf-8")
    assert len(rows(browser)) == 6


def test_a_hidden_file_is_not_taken_for_texts(opened, tmp_path):
    (tmp_path / "._a.flextext").write_bytes(b"\0\5\26\7")
    assert len(rows(opened())) == 6


def test_decisions_follow_an_export_into_another_folder(opened, tmp_path):
    guids = (f'<entry guid="{number:036}" dateModified="0" ' for number in count())
    export = re.sub("<entry ", lambda _: next(guids), LEXICON)
    export = export.replace("<lift ", '<lift producer="SIL.FLEx 9" ')
    decide(browser := opened(export), "lemi", GOES, "accept")
    decide(browser, "suka", FLOWS, "reject")
    (later := tmp_path / "May").mkdir()
    (later / "b.lift").write_text(export.replace('dateModified="0"', 'dateModified="1"'), "utf-8")
    write(Browser(later / "b.lift"))
    assert examples(later / "b-corrected.lift") == [("child", GOES)]
    assert [each.good for each in load_decisions(later / "lexlint-examples.jsonl")] == [True, False]


@pytest.mark.parametrize("orth", ["l&#233;m&apos;i bano", "lém'i\n  bano", "l<hi>é</hi>m'i bano"])
def test_an_entry_with_no_id_is_found_however_its_headword_is_written(opened, tmp_path, orth):
    (tmp_path / "lexlint.toml").write_text("[examples]\ncorpus = 'a.txt'", "utf-8")
    (tmp_path / "a.txt").write_text(text := "Kati lém'i bano nosa pura.", "utf-8")
    entry = f"<entry><form><orth>{orth}</orth></form><sense><def>child</def></sense></entry>"
    browser = opened(f"<TEI><text><body>{entry}</body></text></TEI>", "a.tei")
    decide(browser, "lém'i bano", text, "accept")
    write(browser)
    assert text in (tmp_path / "a.tei").read_text("utf-8")


def test_undoing_brings_back_no_example_of_another_dictionary(opened, tmp_path):
    decide(first := opened(), "lemi", GOES, "accept")
    write(first)
    decide(second := opened(LEXICON.replace('id="', 'id="b-'), "b.lift"), "bano₂", FLOWS, "accept")
    write(second)
    second.undo()
    assert "There is no correction to write" in opened().says("corrections")
