import codecs
import re

import pytest

from dictionaries import lift, lmf, tei, wordnet
from lexlint import limits
from lexlint.dictionary.opening import open_dictionaries
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from lexlint.xml import edits
from outcomes import fixed, summary

SPOILED = tei(changes={3: ("<orth>", "<orth>é"), 70: ('"trans"', '"trnas"')})
EXPECTED = [("wrong-attribute", 70, '<cit type="trnas" xml:lang="en">')]


def prefixed(text):
    return re.sub(r"<(/?)(?=\w)", r"<\1t:", text).replace("xmlns=", "xmlns:t=")


def with_doctype(text, doctype):
    return text.replace("?>\n", f"?>\n{doctype}\n", 1)


@pytest.mark.parametrize(
    "saved",
    [
        SPOILED.replace("\n", "\r\n").encode(),
        SPOILED.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + SPOILED.encode(),
        SPOILED.replace("UTF-8", "UTF-16").encode("utf-16"),
        SPOILED.replace("UTF-8", "UTF-16").encode("utf-16-be"),
        SPOILED.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        SPOILED.replace("UTF-8", "windows-1252").encode("cp1252"),
        SPOILED.replace(' xmlns="http://www.tei-c.org/ns/1.0"', "").replace("TEI>", "TEI.2>").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "utf-16-be", "latin-1", "cp1252", "p4"],
)
def test_however_a_file_is_saved_the_findings_are_the_same(check, saved):
    (clean,), findings = check(SPOILED), check(saved)
    assert summary(findings) == EXPECTED
    assert findings[0].position() == clean.position()
    document = findings[0].entry.document
    assert document.encoding.from_utf8(document.data) == saved


def test_a_namespace_prefix_is_kept_by_fixes(check):
    (finding,) = check(prefixed(tei(changes={7: lambda e: re.sub(r"</?def>", "", e)})))
    assert fixed(finding) == prefixed(tei())


def test_columns_count_code_points(check):
    (finding,) = check(tei(changes={0: ("<def>a", "<def>𐐀é\u2028 (a")}), select=["unbalanced-bracket"])
    assert finding.position() == (16, 18)


@pytest.mark.parametrize(("make", "name"), [(tei, "tei"), (lift, "lift"), (wordnet, "wn-lmf"), (lmf, "lmf")])
def test_the_root_tells_the_format(tmp_path, make, name):
    (tmp_path / "a.txt").write_text(make(3))
    assert open_dictionaries([tmp_path / "a.txt"])[0].dialect.name == name


def test_internal_entities_are_read_as_their_text(check):
    text = with_doctype(
        tei(changes={70: ("<def>", "<def>&open;")}), '<!DOCTYPE TEI [<!ENTITY open "(&x; "><!ENTITY x "]>">]>'
    )
    assert "(]> a" in check(text, select=["unbalanced-bracket"])[0].reason


def test_an_entity_that_holds_elements_raises_no_alarm(check):
    hidden = {70: lambda entry: re.sub("<pos>.*</pos>", "&noun;", entry)}
    assert check(with_doctype(tei(changes=hidden), '<!DOCTYPE TEI [<!ENTITY noun "<pos>noun</pos>">]>')) == []


def test_no_dtd_or_external_entity_is_read(check, tmp_path):
    (tmp_path / "secret.txt").write_text("(secret")
    (tmp_path / "lexlint.toml").write_text('exclude = ["secret.txt"]')
    (tmp_path / "broken.dtd").write_text("<<< not a DTD")
    doctype = f'<!DOCTYPE TEI SYSTEM "{tmp_path}/broken.dtd" [<!ENTITY s SYSTEM "{tmp_path}/secret.txt">]>'
    assert (
        check(
            with_doctype(tei(changes={70: ("<def>", "<def>&s;&mdash;")}), doctype),
            select=["syntax", "unbalanced-bracket"],
        )
        == []
    )


def test_deleted_entries_are_skipped(check):
    deleted = {7: lambda entry: '<entry dateDeleted="2020-01-01" guid="x"></entry>\n'}
    assert check(lift(changes=deleted)) == []


@pytest.mark.parametrize(
    ("change", "marked", "is_mended"),
    [
        ((" the ", " & the "), "&", False),
        (("</def>", "</dfe>"), "</dfe>", True),
        (("    </entry>\n", ""), None, False),
        (("<def>", "<def"), None, False),
        (("<def>", "<!-- <def>"), None, False),
        (("<def>", "<![CDATA[<def>"), None, False),
        (('"e9"', '"e9'), None, False),
    ],
)
def test_a_syntax_error_is_one_finding_and_the_rest_is_still_checked(check, change, marked, is_mended):
    broken, other = check(tei(changes={9: change, 70: ('"trans"', '"trnas"')}), ignore=["reference"])
    assert summary([other]) == EXPECTED
    assert (broken.check, broken.entry.serial) == ("syntax-error", 9)
    assert marked in (None, summary([broken])[0][2])
    assert not is_mended or fixed(broken) == tei(changes={70: ('"trans"', '"trnas"')})


def test_a_merge_marker_is_called_by_its_name(check):
    (finding,) = check(
        tei(changes={9: ("      <sense>", "<<<<<<< HEAD\n=======\n>>>>>>> other\n      <sense>")})
    )
    assert (finding.reason.startswith("A git merge marker"), finding.fixes) == (True, [])


def test_a_broken_entry_is_still_a_target(check):
    (finding,) = check(tei(changes={9: (" the ", " & the ")}))
    assert finding.fixes[0].is_safe
    assert " &amp; the " in fixed(finding)


def test_bad_bytes_spoil_only_their_entry(check):
    (finding,) = check(tei(changes={9: ("<orth>", "<orth>é")}).encode("latin-1"))
    assert (finding.entry.serial, finding.reason) == (9, "These bytes are not UTF-8.")


def test_a_file_cut_short_is_reported_at_its_end(check):
    text = tei().removesuffix("  </body></text>\n</TEI>\n")
    (finding,) = check(text)
    assert finding.position()[0] == text.count("\n")


def test_text_typed_before_the_root_is_a_syntax_error_at_its_line(check):
    (finding,) = check(tei().replace("?>\n", "?>\nmist\n", 1))
    assert (finding.check, finding.position()[0]) == ("syntax-error", 1)


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"bako, n. mist\n", "not XML"),
        (b"<html><body/></html>", "<html> is not the root"),
        (tei(0).encode(), "no entries"),
        (tei(3).replace("UTF-8", "martian").encode(), "encoding martian is unknown"),
        (tei(3).replace("UTF-8", "ascii").replace("Marsh", "é").encode(), ":3: the file says it is ascii"),
        (tei(3, {1: ("<def>", "<def>" + "<hi>" * 300 + "</hi>" * 300)}).encode(), "nested more than 256"),
        (tei(3, {1: ("<def>", "<def>" + "x" * limits.ENTRY_BYTES)}).encode(), "larger than 5 MB"),
        (
            with_doctype(
                tei(3, {1: ("<def>", "<def>&e9;")}), f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{BOMB}]>'
            ).encode(),
            "Entities expand",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_checked_is_refused_in_one_line(check, content, words):
    with pytest.raises(LexlintError) as refusal:
        check(content)
    assert words in str(refusal.value)
    assert "dictionary.xml" in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_nesting_just_under_the_limit_is_checked(check):
    deep = {1: ("<def>", "<def>" + "<hi>" * 240 + "x" + "</hi>" * 240)}
    assert {finding.entry.serial for finding in check(tei(changes=deep | {70: ('"trans"', '"trnas"')}))} - {
        1
    } == {70}


def test_many_missing_end_tags_are_syntax_errors_not_nesting(check):
    assert [each.check for each in check(tei(300).replace("</entry>", ""))] == ["syntax-error"] * 300


def test_too_many_different_tags_are_refused(check):
    with pytest.raises(LexlintError, match="2,000 different tags, such as those of <def>"):
        check(tei(2000, {n: ("<def>", f'<def type="{n}">') for n in range(2000)}))


def test_columns_are_right_in_a_file_that_is_all_one_line(check):
    changes = dict.fromkeys(range(600), ("</def>", " é𐐀é𐐀é𐐀é</def>"))
    changes |= dict.fromkeys((9, 300, 599), ("<def>", "<def>("))
    text = tei(600, changes).replace("\n", "")
    columns = [each.position()[1] for each in check(text, select=["unbalanced-bracket"])]
    assert columns == [found.end() for found in re.finditer(r"<def>\(", text)]


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.tei").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(LexlintError, match="larger than the limit"):
        check_paths([tmp_path / "huge.tei"], Options())


def test_any_xml_can_be_named_in_the_settings(check, tmp_path):
    (tmp_path / "lexlint.toml").write_text(
        '[format]\nrecords = ["Eintrag"]\nsenses = ["Sinn"]\nheadword = ["orth"]\n'
    )
    text = tei(changes={70: ('"trans"', '"trnas"')})
    (finding,) = check(text.replace("TEI", "Buch").replace("entry", "Eintrag").replace("sense", "Sinn"))
    assert (finding.check, finding.tier, finding.entry.document.dialect.name) == (
        "wrong-attribute",
        "sense",
        "custom",
    )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("selekt = []", "selekt"),
        ("select = [", "lexlint.toml"),
        ("version = 2", "Upgrade"),
        ('select = ["stray-spaces"]', "Did you mean stray-space"),
        ("[format]\nsenses = []", "records"),
        ('[format]\nextends = "tei"\nheadword = ["a[b"]', "not a path"),
    ],
)
def test_bad_settings_name_their_cause(check, tmp_path, settings, words):
    (tmp_path / "lexlint.toml").write_text(settings)
    with pytest.raises(LexlintError, match=words):
        check(tei(5))


@pytest.mark.parametrize(
    ("text", "is_safe"),
    [
        ("salt & pepper; from < Latin", True),
        ("< hi>big< /hi>", False),
        ("a < lb/> b", False),
        ('a < lb n="1" b', False),
        ("a < !-- to do", False),
        ("a & nbsp;b", False),
        ("a & #233;b", False),
    ],
)
def test_what_may_be_mistyped_markup_is_not_escaped_unasked(check, text, is_safe):
    (finding,) = check(tei(5, {3: ("<def>", f"<def>{text}")}), select=["syntax"])
    assert finding.fixes and any(fix.is_safe for fix in finding.fixes) == is_safe


def test_a_space_in_a_tag_is_offered_for_removal(check):
    (finding,) = check(tei(5, {3: ("<def>", "<def>< hi>big< / hi>")}), select=["syntax"])
    assert finding.reason.startswith("A space follows this <")
    assert b"<def><hi>big</hi>" in edits.apply(finding.entry.data, finding.fixes[0].edits)


@pytest.mark.parametrize("ending", ["", "\n"])
def test_utf8_that_says_it_is_utf16_is_refused_for_that(check, ending):
    with pytest.raises(LexlintError, match="says it is utf-16, but its bytes are not"):
        check(f'<?xml version="1.0" encoding="utf-16"?><lift><entry id="a"/></lift>{ending}')
