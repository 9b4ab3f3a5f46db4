"""Toolbox files, as a user of the command line meets them."""

import csv
import io
import json
import re

import pytest
from click.testing import CliRunner

from dictionaries import TOOLBOX_RECORD, entries_of, headword, toolbox
from lexlint.cli import lexlint
from lexlint.dictionary.opening import open_one

TAG = re.compile(r"</?[A-Za-z_]+[ >]|\btags?\b|\belements?\b")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, files={}, code=None):  # noqa: B006
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = CliRunner().invoke(lexlint, arguments, catch_exceptions=False)
        assert result.exit_code in ((0, 1) if code is None else (code,)), result.output
        return result

    return invoke


@pytest.fixture
def report(run):
    def check(text, others={}, name="a.sfm"):  # noqa: B006
        return json.loads(run("check", name, "--format", "json", files={name: text, **others}).stdout)

    return check


def offset(text, position):
    return sum(map(len, text.splitlines(True)[: position["line"] - 1])) + position["column"] - 1


def fixed(text, fix):
    for edit in reversed(fix["edits"]):
        start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["text"] + text[end:]
    return text


def line_of(text, finding):
    return text.splitlines()[finding["range"]["start"]["line"] - 1]


def swapped(first, second):
    return lambda record: re.sub(rf"(\\{first} .*\n)(\\{second} .*\n)", r"\2\1", record)


def outline(tmp_path, text):
    def of(node):
        return f"{node.name}({' '.join(map(of, node.children))})" if node.children else node.name

    (tmp_path / "a.sfm").write_text(text)
    return of(entries_of(open_one([tmp_path / "a.sfm"]).documents[0])[-1].root)


def test_a_regular_file_with_empty_fields_has_no_findings(report):
    result = report(toolbox(changes={3: ("\\nt", "\\nt A note."), 9: ("\\dt", "\\xv\n\\xe\n\\dt")}))
    assert result["files"] == [{"path": "a.sfm", "format": "toolbox", "entries": 200}]
    assert result["findings"] == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("change", "check", "line"),
    [
        (("\\ge ", "\\gee "), "wrong-element", "\\gee "),
        (("\\ge ", "\\gw "), "wrong-element", "\\gw "),
        (("\\xe ", "\\ex "), "wrong-element", "\\ex "),
        (("\\lx ", "\\lz "), "wrong-element", "\\lz "),
        (("\\ps ", "\\PS "), "wrong-element", "\\PS "),
        (swapped("ps", "ge"), "element-order", ("\\ps ", "\\ge ")),
        (swapped("xv", "xe"), "element-order", ("\\xv ", "\\xe ")),
        (("It is", "It  is"), "stray-space", "\\xe "),
        (("\\xe ", "\\xe\xa0"), "stray-space", "\\xe\xa0"),
        (lambda record: re.sub(r"\\ge .*\n", r"\g<0>\g<0>", record), "repeated-element", "\\ge "),
    ],
)
def test_a_slip_is_found_at_its_line_and_its_fix_restores_the_file(report, change, check, line, line_end):
    whole, text = (toolbox(600, each).replace("\n", line_end) for each in ({}, {7: change}))
    (finding,) = report(text)["findings"]
    assert (finding["check"], line_of(text, finding).startswith(line)) == (check, True)
    assert not TAG.search(finding["message"] + finding["fixes"][0]["title"])
    assert fixed(text, finding["fixes"][0]) == whole


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        (lambda record: re.sub(r"\\xe .*", r"\\xe", record), "\\xv ", "\\xe"),
        (lambda record: re.sub(r"\\xv .*\n", "", record), "\\xe ", "\\xv"),
        (("\\dt", "\\qq one\n\\zz two\n\\dt"), ("\\qq ", "\\zz "), "No other entry has"),
        (("\\ge ", "ge "), ("ge ", "\\ps "), "ge"),
    ],
)
def test_what_is_missing_or_unknown_is_named_by_its_marker(report, change, line, words):
    text = toolbox(600, {7: change})
    findings = report(text)["findings"]
    assert 1 <= len(findings) <= 2
    assert all(line_of(text, each).startswith(line) and words in each["message"] for each in findings)
    assert not any(TAG.search(each["message"]) for each in findings)


def test_styled_words_are_no_markup_left_over_and_no_misspellings(report):
    styled = {
        5: ("\\de a", "\\de fv:kuma_lo or a"),
        8: ("\\ge ", "\\ge |fv{the herron|hm{2}} "),
        9: ("Ki", "K|u{i}"),
    }
    assert report(toolbox(600, styled))["findings"] == []


def test_references_may_be_lists_with_homograph_numbers(report):
    def referring(targets):
        return ("\\dt", f"\\cf {targets}\n\\dt")

    changes = {n: referring(f"{headword(n + 1)}; baba{n % 2 + 1}") for n in range(150)}
    changes |= {150: referring("baba 2"), 151: referring("baba_1.B")}
    changes |= {152: referring("baba2B1"), 153: referring("baba21"), 154: referring(f"{headword(3)}B")}
    changes |= {
        160: referring(f"{headword(2)}; baba3"),
        161: referring("zuzu; baba1"),
        162: referring("baba"),
    }
    text = toolbox(changes=changes) + "".join(f"\\lx baba\n\\hm {n}\n\\ge g{n}\n" for n in (1, 2))
    findings = [each for each in report(text)["findings"] if each["family"] == "reference"]
    marked = [
        text[slice(*(offset(text, each["range"][side]) for side in ("start", "end")))] for each in findings
    ]
    assert sorted(marked) == ["baba", "baba3", "zuzu"]


@pytest.mark.parametrize(
    ("headed", "cited"), [("-ko", "ko"), ("ko", "Ko"), ("k’o", "k'o"), ("kó", "ko\u0301")]
)
@pytest.mark.parametrize("many", [False, True])
def test_a_reference_is_spelt_as_its_headword_where_nearly_all_are(report, headed, cited, many):
    targets = {n: headword(n + 1).upper() if many and n % 3 else headword(n + 1) for n in range(150)}
    changes = {n: ("\\dt", f"\\cf {target}\n\\dt") for n, target in targets.items()}
    text = toolbox(changes=changes | {160: ("\\dt", f"\\cf {cited}1\n\\dt")}) + f"\\lx {headed}\n\\ge rush\n"
    findings = [each for each in report(text)["findings"] if each["check"] == "dangling-reference"]
    wanted = [] if many else [text.replace(f"cf {cited}1", f"cf {headed}1")]
    assert [fixed(text, each["fixes"][0]) for each in findings] == wanted


def test_a_table_of_words_may_list_its_own_headword(report):
    def listing(*numbers):
        return ("\\dt", "".join(f"\\cf {headword(n)}\n\\ce the {n}th\n" for n in numbers) + "\\dt")

    changes = {n: listing(n + 1) for n in range(150)} | {160: listing(160, 1, 2), 170: listing(1, 170)}
    findings = report(toolbox(changes=changes))["findings"]
    assert [each["headword"] for each in findings if each["check"] == "self-reference"] == [headword(170)]


def test_tags_of_the_projects_own_are_no_markup_left_over(report):
    text = toolbox(600, {5: ("\\de a", "\\de <part>a</part>"), 8: ("\\de a", "\\de <i>a</i>")})
    findings = [each for each in report(text)["findings"] if each["check"] == "leftover-markup"]
    assert [each["headword"] for each in findings] == [headword(8)]


@pytest.mark.parametrize(("entity", "fixes"), [("&#233;", 1), ("&#55357;&#56832;", 0), ("&#9999999;", 0)])
def test_an_entity_that_is_no_character_is_not_replaced(report, entity, fixes):
    findings = report(toolbox(600, {5: ("\\de a", f"\\de {entity} a")}))["findings"]
    assert {len(each["fixes"]) for each in findings if each["check"] == "leftover-markup"} == {fixes}


def test_the_translation_of_a_phrase_needs_no_stop(report):
    def translated(words):
        return lambda record: re.sub(r"\\xe .*", rf"\\xe {words}", record)

    text = toolbox(600, {5: translated("cut the long reeds"), 8: translated("We cut the long reeds")})
    assert [each["headword"] for each in report(text)["findings"] if "stop" in each["message"]] == [
        headword(8)
    ]


@pytest.mark.parametrize(
    ("source", "count"),
    [("T1-O2a", 1), ("Tale.O14", 1), ("19O5", 1), ("H2O", 0), ("1S-3O", 0), ("see-O3", 0)],
)
def test_a_letter_among_digits_is_taken_for_a_zero(report, source, count):
    changes = {n: ("\\dt", f"\\so {source if n == 7 else f'T{n}-{n % 9}'}\n\\dt") for n in range(200)}
    assert sum("zero" in each["message"] for each in report(toolbox(changes=changes))["findings"]) == count


STANDARD = "\\lx a\n\\ps n\n\\sn 1\n\\ge b\n\\sn 2\n\\ge c\n\\rf d\n\\xv e\n\\xe f\n"
STANDARD += "\\se g\n\\ps v\n\\sn 1\n\\ge h\n\\dt i\n"
ALTERNATE = "\\lx a\n\\sn 1\n\\ps n\n\\ge b\n\\se c\n\\ps v\n\\ge d\n\\sn 2\n\\ps n\n\\ge e\n\\dt f\n"


@pytest.mark.parametrize(
    ("usual", "record", "wanted"),
    [
        (STANDARD, "", "lx ps Sense(sn ge) Sense(sn ge Example(rf xv xe)) Subentry(se ps Sense(sn ge)) dt"),
        (ALTERNATE, "", "lx Sense(sn ps ge) Subentry(se Sense(ps ge)) Sense(sn ps ge) dt"),
        (STANDARD, "\\lx a\n\\ps n\n\\sn\n\\ge b\n\\ps v\n\\sn\n\\ge c\n", "lx ps Sense(ge) ps Sense(ge)"),
        (STANDARD, "\\lx a\n\\ge b\n\\sn\n\\de c\n\\rf d\n", "lx Sense(ge) Sense(de rf)"),
        (
            STANDARD,
            "\\lx a\n\\ge b\n\\xv c\n\\dt d\n\\xe e\n\\xv\n\\xe f\n",
            "lx Sense(ge Example(xv dt xe) Example(xe))",
        ),
        ("\\id 1\n\\lx a\n\\g_Eng b\n\\ex c\n\\x_Eng d\n\n", "", "id lx Sense(g_Eng Example(ex x_Eng))"),
    ],
)
def test_fields_are_grouped_as_the_file_has_them(tmp_path, usual, record, wanted):
    assert outline(tmp_path, usual * 30 + record) == f"Record({wanted})"


OWN = (
    TOOLBOX_RECORD.replace("\\lx", "\\w")
    .replace("\\ge", "\\m1")
    .replace("\\de", "\\m2")
    .replace("\\ps", "\\k")
)
TYP = """\\+DatabaseType MDF 4.0
\\+mkrset
\\mkrRecord w
\\+mkr k
\\nam Part of speech
\\rngset noun verb adjective
\\-mkr
\\+mkr m1
\\nam Gloss (E)
\\lng English
\\-mkr
\\-mkrset
"""


def test_the_typ_file_that_the_header_names_gives_names_and_range_sets(report):
    text = toolbox(
        changes={n: lambda record: re.sub(r"\\k .*", r"\\k particle", record) for n in range(9)}, record=OWN
    )
    result = report(
        text, {"Settings/Text.typ": "\\+DatabaseType Text\n", "Settings/MDF.TYP": TYP}, "words.db"
    )
    assert (
        "begin with \\w; markers are as MDF.TYP describes them; in MDF's terms, \\k is \\ps, \\m1 is \\ge"
        in result["notes"][0]
    )
    assert [each["check"] for each in result["findings"]] == ["value-outside-range"] * 9
    assert "\\k (Part of speech)" in result["findings"][0]["message"]


def test_a_typ_file_is_read_with_its_fonts_templates_and_wrapped_lines(report):
    more = "\\+mkr sh\n\\nam Subentry head\n\\desc Of two\nlines.\n\n \\mkrsOverThis w\n"
    more += "\\+fnt \n\\Name Gloss\n\\-fnt\n\\mkrOverThis dummy\n\\-mkr\n"
    more += "\\+mkr dummy\n\\nam *\n\\mkrOverThis sh\n\\+mkr k\n\\nam \xc9tat\n\\-mkr\n"
    typ = TYP.replace("\\-mkrset\n", more + "\\-mkrset\n\\+template \n\\fld \\k\n\\-template\n")
    typ = typ.replace("verb ", "\nverb ").replace("\n", "\r\n").encode("cp1252")
    result = report(toolbox(record=OWN.replace("\\dt", "\\sh {word}\n\\dt")), {"MDF.typ": typ})
    assert "\\k is \\ps, \\m1 is \\ge; no job is known for \\m2, \\sh." in result["notes"][0]
    assert result["findings"] == []


@pytest.mark.parametrize("lines", [1, 200_000])
def test_a_typ_file_of_another_program_is_passed_over(report, lines):
    result = report(toolbox().partition("\n")[2], {"a.typ": "#set page(a5)\n" * lines})
    assert "a.typ" not in result["notes"][0]


def test_settings_say_what_markers_are_and_init_writes_them(run, report, tmp_path):
    text = toolbox(record=OWN)
    assert "`record` under [toolbox]" in run("check", "a.sfm", files={"a.sfm": text}, code=2).output
    run("init", "a.sfm", files={"lexlint.toml": '[toolbox]\nrecord = "w"\n'})
    written = (tmp_path / "lexlint.toml").read_text()
    result = report(text, {"lexlint.toml": written.replace('"m1" = ""', '"m1" = "ge"')})
    assert {each["name"]: each["met"] for each in result["readiness"]}["meaning"] == 200
    assert "already names markers" in run("init", "a.sfm", code=2).output
    mistaken = {"lexlint.toml": written.replace('"m2" = ""', '"m2" = "definition"')}
    assert "must be an MDF marker, such as de" in run("check", "a.sfm", files=mistaken, code=2).output


def test_another_encoding_must_be_named_and_is_kept(run, tmp_path):
    whole = toolbox(changes={3: ("Ki", "Kí")})
    text = whole.replace("Kí ", "Kí  ").encode("cp1252")
    refusal = run("check", "a.sfm", files={"a.sfm": text}, code=2).output
    assert "a.sfm:35: this line is not UTF-8" in refusal and "encoding = " in refusal
    run("fix", "a.sfm", "--write", files={"lexlint.toml": '[toolbox]\nencoding = "windows-1252"'})
    assert (tmp_path / "a.sfm").read_bytes() == whole.encode("cp1252")
    assert (
        "unknown" in run("check", "a.sfm", files={"lexlint.toml": '[toolbox]\nencoding = "x"'}, code=2).output
    )


def test_a_folder_gives_its_dictionaries_and_not_its_texts(run):
    interlinear = (
        "\\id Story\n\n" + "\\ref 1\n\\tx a b\n\\mb a b\n\\lx a b\n\\ge c d\n\\ps n v\n\\ft E f.\n\n" * 50
    )
    others = {
        "story.sfm": interlinear,
        "story.txt": interlinear,
        "notes.txt": "\\lx is the headword.\n",
        "x.db": b"\0\1",
    }
    others |= {
        "mark.sfm": "\\id MRK\n\\c 1\n\\v 1 In\n\\v 2 the\n",
        "a.txt": toolbox(),
        "b.db": "My title\n" + toolbox(),
    }
    result = json.loads(run("check", ".", "--format", "json", files=others).stdout)
    assert [each["path"] for each in result["files"]] == ["a.txt", "b.db"]
    assert "it may be a text" in run("check", "story.txt", code=2).output
    assert "not overwritten" in run("check", "a.txt", "-o", "story.txt", code=2).output


def test_listed_files_are_one_dictionary(run):
    small = toolbox(3, {1: ("\\ge ", "\\gee ")}, seed=1)
    files = {"a.sfm": toolbox(600), "b.sfm": small, "lexlint.toml": '[[dictionary]]\nfiles = ["*.sfm"]'}
    findings = json.loads(run("check", ".", "--format", "json", files=files).stdout)["findings"]
    assert [(each["path"], each["check"]) for each in findings] == [("b.sfm", "wrong-element")]


def test_a_sheet_is_carried_out_in_wrapped_text_and_compare_sees_it(run, tmp_path):
    def text(word, marker):
        wrapped = ("\\de a", f"\\de a <big> & {word} \nthing, or a")
        return "\ufeff" + toolbox(600, {4: wrapped, 7: ("\\xv K", f"\\{marker} Ka k")}).replace("\n", "\r\n")

    files = {"a.sfm": text("beautifull", "xvv"), "old.sfm": text("beautifull", "xvv")}
    rows = list(
        csv.DictReader(
            io.StringIO(run("check", "a.sfm", "--format", "csv", files=files).stdout.lstrip("\ufeff"))
        )
    )
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list(rows[0]))
    writer.writeheader()
    for row in rows:
        if "beautifull" in row["found"]:
            writer.writerow(row | {"correction": row["found"].replace("beautifull", "fine")})
        elif row["headword"] == headword(7):
            writer.writerow(row | {"decision": "fix"})
    run("decisions", "import", "sheet.csv", files={"sheet.csv": sheet.getvalue()})
    run("fix", "a.sfm", "--confirmed", "--write")
    assert (tmp_path / "a.sfm").read_bytes() == text("fine", "xv").encode()
    assert "2 fixed" in run("compare", "old.sfm", "a.sfm").output


@pytest.mark.parametrize("command", ["check", "rules", "inventory", "fix"])
def test_no_command_shows_a_tag(run, command):
    text = toolbox(600, {4: ("\\ge ", "\\gee "), 5: ("It is", "it  is"), 6: swapped("xv", "xe")})
    result = run(command, "a.sfm", files={"a.sfm": text})
    output = result.stdout + result.stderr
    assert "\\xe" in output and not re.search("<[A-Za-z/?]", output)


def test_the_spaces_that_align_an_interlinear_example_stay(run, tmp_path):
    aligned = {4: ("\\dt", "\\xv Ki   lumé ta.\n\\xg 1SG  go   now\n\\dt")}
    run("fix", "a.sfm", "--write", files={"a.sfm": toolbox(600, aligned | {9: ("It is", "It  is")})})
    assert (tmp_path / "a.sfm").read_text("utf-8") == toolbox(600, aligned)


def test_a_word_that_is_glued_to_its_marker_is_not_dropped(report):
    (finding,) = report(toolbox(600, {7: ("\\ge ", "\\ge")}))["findings"]
    assert "\\ge (gloss)" in finding["message"] and finding["fixes"] == []


def test_a_record_that_has_lost_its_headword_is_seen(run):
    text = toolbox(600, {7: (f"\\lx {headword(7)}\n", "")})
    result = run("check", "a.sfm", "--select", "structure", "--format", "json", files={"a.sfm": text})
    findings = json.loads(result.stdout)["findings"]
    assert {each["headword"] for each in findings} == {headword(6)}
    assert any("has a second \\dt" in each["message"] for each in findings)


def test_a_field_far_from_its_place_is_found(report):
    record = TOOLBOX_RECORD.replace("\\ps", "\\ph {target}\n\\mr {word}\n\\so Ana\n\\ps")
    text = toolbox(
        600, {7: lambda each: re.sub(r"(?s)(\\ph .*?\n)(.*)(\\de )", r"\2\1\3", each)}, record=record
    )
    (finding,) = (each for each in report(text)["findings"] if each["check"] == "misplaced-element")
    assert line_of(text, finding).startswith("\\ph ") and finding["headword"] == headword(7)


def test_too_many_markers_are_refused(run):
    text = "".join(f"\\lx a\n\\m{n} b\n" for n in range(1000))
    assert "more than 999 different markers" in run("check", "a.sfm", files={"a.sfm": text}, code=2).output
