import csv
import io
import json
import re
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from dictionaries import headword, lift
from review.slips import bare_ampersand, bare_pos, misspelt_def, tei

SPOILT = {3: bare_pos, 40: misspelt_def, 90: bare_pos}


def report(run, *arguments):
    data = run("check", *arguments, "--format", "csv", code=1).stdout_bytes
    assert data.startswith(BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def decided(rows, answers, separator=","):
    """`answers` is by entry number."""
    by_headword = {headword(number): answer for number, answer in answers.items()}
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(row | {"decision": by_headword.get(row["headword"], "")} for row in rows)
    return text.getvalue()


@pytest.fixture
def rows(run, write):
    write("a.tei", tei(changes=SPOILT | {3: lambda entry: bare_pos(entry).replace("<pos>", "<pos>ŋé ")}))
    return report(run, "a.tei", "--select", "structure")


@pytest.mark.parametrize("word", ["=1+1", "-ana", "+a", "@sum", " =1", "a;=1"])
def test_no_cell_is_a_formula(run, write, word):
    write("a.tei", tei(changes={3: lambda entry: bare_pos(entry).replace(headword(3), word)}))
    (row,) = report(run, "a.tei", "--select", "structure")
    assert row["headword"] == ("a;'=1" if ";" in word else "'" + word.strip())


@pytest.mark.parametrize(
    ("separator", "saved"),
    [
        (",", lambda text: text.encode("utf-8-sig")),
        (";", lambda text: text.encode("cp1252", "replace")),
        ("\t", lambda text: text.encode("utf-16")),
        (",", lambda text: text.replace("\r\n", "\r").encode()),
        (
            ";",
            lambda text: f"sep=;\nReview\n;;\n{text.title()};;\n\nTotal;3\n".replace(
                "A.Tei", "a.tei"
            ).encode(),
        ),
    ],
)
def test_decisions_come_back_however_the_sheet_was_saved(run, write, rows, headwords, separator, saved):
    write("r.csv", saved(decided(rows, {3: " Intended ", 40: "MISTAKE"}, separator)))
    assert "2 new" in run("decisions", "import", "r.csv").stdout
    assert headwords("a.tei", "--select", "structure") == sorted([headword(40), headword(90)])
    earlier = {
        row["headword"]: row["decided earlier"] for row in report(run, "a.tei", "--select", "structure")
    }
    assert earlier == {headword(40): "mistake", headword(90): ""}


def test_a_decision_can_cover_its_pattern(run, write, rows, headwords):
    run("decisions", "import", write("r.csv", decided(rows, {3: "intended everywhere"})))
    assert headwords("a.tei", "--select", "structure") == [headword(40)]


def test_decisions_hold_for_the_next_export(run, write, headwords):
    write("may/a.tei", tei(changes=SPOILT))
    run("decisions", "import", write("r.csv", decided(report(run, "may/a.tei"), {3: "intended"})))
    write("june/b.tei", tei(changes=SPOILT).replace("\n", "\r\n\t"))
    assert headwords("june/b.tei") == sorted([headword(40), headword(90)])


def test_only_confirmed_mistakes_are_fixed(run, write):
    path = write("a.tei", tei(changes=SPOILT))
    run("decisions", "import", write("r.csv", decided(report(run, "a.tei"), {90: "mistake"})))
    run("fix", "a.tei", "--confirmed", "--write")
    assert path.read_text() == tei(changes={3: bare_pos, 40: misspelt_def})


@pytest.mark.parametrize(
    ("answers", "damage", "message"),
    [
        ({3: "intended", 40: "yes"}, str, "“yes” is not a decision"),
        ({3: "intended?"}, str, "is not a decision"),
        ({3: "intended everywhere", 90: "always a mistake"}, str, "contradicts line"),
        ({3: "intended"}, lambda text: re.sub(r"(LX2\w{20})\w", r"\1", text), "missing or damaged"),
        ({3: "intended", 40: "✓"}, str, "“✓” is not a decision"),
        ({3: "intended"}, lambda text: text.replace("decision", "verdict"), "r.csv:1: no header row"),
        ({3: "intended"}, lambda text: text.replace('"', "").replace("\n,", '\n,"', 1), "quotation marks"),
        ({3: "intended"}, lambda text: text.replace("a.tei", "gone.tei"), "Name it with --dictionary"),
        ({}, lambda text: "PK\3\4", "save it as CSV"),
    ],
)
def test_a_sheet_that_is_unclear_imports_nothing(run, write, rows, tmp_path, answers, damage, message):
    write("r.csv", damage(decided(rows, answers)))
    assert message in run("decisions", "import", "r.csv", code=2).stderr
    assert not (tmp_path / "lexlint-decisions.jsonl").exists()


def test_a_syntax_error_takes_no_decision(run, write):
    write("a.tei", tei(changes={3: bare_ampersand}))
    rows = [row | {"headword": headword(3)} for row in report(run, "a.tei", "--select", "syntax")]
    assert "No decisions" in run("decisions", "import", write("r.csv", decided(rows, {3: "mistake"}))).stdout


def test_a_sheet_is_overwritten_only_while_it_is_empty(run, write, rows):
    run("check", "a.tei", "-o", write("r.csv", decided(rows, {})), code=1)
    sheet = write("r.csv", decided(rows, {3: "intended"}))
    run("decisions", "import", sheet)
    assert "a reviewer's work" in run("check", "a.tei", "-o", sheet, code=2).stderr
    assert "intended" in sheet.read_text()
    assert "not overwritten" in run("check", "a.tei", "-o", "lexlint-decisions.jsonl", code=2).stderr


def test_decisions_are_listed_and_withdrawn(run, write, rows, headwords):
    run("decisions", "import", write("r.csv", decided(rows, dict.fromkeys(SPOILT, "intended"))))
    listed = json.loads(run("decisions", "list", "--format", "json").stdout)["decisions"]
    by_headword = {each["headword"]: each for each in listed}
    first = by_headword[headword(3)]["id"]
    assert f"{first}  intended" in run("decisions", "list").stdout
    assert "Nothing was withdrawn" in run("decisions", "withdraw", first, "nothing", code=2).stderr
    run("decisions", "withdraw", first, "--headword", headword(90))
    assert headwords("a.tei", "--select", "structure") == sorted([headword(3), headword(90)])
    run("decisions", "withdraw", "--pattern", by_headword[headword(40)]["pattern"])
    assert "0 decisions" in run("decisions", "list").stdout


def test_a_row_is_in_the_words_that_flex_uses(run, write):
    form = '<form lang="en"><text>a reed</text></form>'
    example = f'<example>{form}<translation type="Free translation">{form}</translation></example>'
    second = f"<sense>{example.replace(f'{form}</translation>', '</translation>')}</sense></entry>"
    changes = {3: lambda entry: entry.replace("guid=", 'order="2" guid=').replace("</entry>", second)}
    write("a.lift", lift(changes=changes).replace("</definition>", f"</definition>{example}"))
    (row,) = report(run, "a.lift", "--select", "empty-element", "--top", "1")
    assert (row["headword"], row["sense"], row["field"]) == (f"{headword(3)}₂", "sense 2", "Free Translation")
    assert all("Free Translation" in row[name] and "<" not in row[name] for name in ("problem", "kind"))


@pytest.mark.parametrize(
    ("sheet", "file"),
    [("r.csv", "../private/a.tei"), ("../private/r.csv", "a.tei"), ("../r.csv", "private/a.tei")],
)
def test_a_sheet_finds_its_dictionary_without_an_absolute_path(
    run, write, monkeypatch, headwords, sheet, file
):
    path = write("private/a.tei", tei(changes={3: bare_pos}))
    monkeypatch.chdir(write("work/empty", "").parent)
    run("check", path, "-o", sheet, code=1)
    (row,) = csv.DictReader(io.StringIO(Path(sheet).read_text("utf-8-sig")))
    assert row["file"] == file
    Path(sheet).write_text(decided([row], {3: "intended"}), "utf-8")
    run("decisions", "import", sheet)
    assert headwords(path) == []
