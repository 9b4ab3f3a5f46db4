"""The table of words and the questions in a spreadsheet."""

import csv
import io

import pytest
from click.testing import CliRunner

import dictionaries
from lexlint.cli import lexlint
from lexlint.engine import verdicts

SLIPS = ["beautifull", "Beautifull", "wonderfull", "dangerouss", "kwazumbo"]


def with_words(words):
    return dictionaries.tei(changes={n: ("<quote>", f"<quote>{word} ") for n, word in enumerate(words)})


def run(*words):
    return CliRunner().invoke(lexlint, words)


@pytest.fixture
def fill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def filled(text, form, change):
        (tmp_path / "a.tei").write_text(text, "utf-8")
        rows = list(csv.DictReader(io.StringIO(run("check", "a.tei", "--format", form).stdout[1:])))
        with (tmp_path / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(row | change(row) for row in rows)
        return rows, run("decisions", "import", "sheet.csv")

    return filled


def test_a_row_decides_every_place_of_its_word(fill, tmp_path):
    answers = {
        "beautifull": {"decision": "fix"},
        "wonderfull": {"decision": "i"},
        "dangerouss": {"correction": "bad & steep"},
        "kwazumbo": {"correction": "kwazumba"},
    }
    rows, _ = fill(with_words(SLIPS), "words", lambda row: answers.get(row["word"].lower(), {}))
    listed = {row["word"].lower(): (row["count"], row["fix"].lower(), row["kind"]) for row in rows}
    assert listed["beautifull"] == ("2", "beautiful", "Likely slip")
    assert listed["kwazumbo"] == ("1", "", "No list knows it")
    run("fix", "a.tei", "--confirmed", "--write")
    mended = ["beautiful", "Beautiful", "wonderfull", "bad &amp; steep", "kwazumba"]
    assert (tmp_path / "a.tei").read_text("utf-8") == with_words(mended)
    assert "wonderfull" not in run("check", "a.tei", "--format", "words").stdout


@pytest.mark.parametrize("said", ["mistake", "fix"])
def test_a_question_is_answered_in_its_row_and_takes_no_correction(fill, tmp_path, said):
    text = dictionaries.tei(3000, dict.fromkeys(range(0, 420, 7), ("</def>", ".</def>")))
    _, refused = fill(text, "csv", lambda row: {"correction": "x"} if row["kind"] == "Question" else {})
    assert "this row is a question" in refused.stderr
    rows, _ = fill(text, "csv", lambda row: {"decision": said} if row["kind"] == "Question" else {})
    count = int(rows[-1]["problem"].split()[0])
    [answer] = verdicts.load(tmp_path / "lexlint-decisions.jsonl")
    assert (answer.verdict, answer.dictionary, answer.entry) == ("mistake", "a", None)
    assert count >= 50 and f"{count} findings" in run("check", "a.tei").stdout
