import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dictionaries import lift, tei
from lexlint.checks.paper import kenlm_scorer
from lexlint.cli import lexlint
from lexlint.engine import catalogue

PROJECT = Path(__file__).parents[2]
SLIP = ('"trans"', '"trnas"')


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("big.tei").write_text(tei(changes={70: SLIP}))
    Path("small.tei").write_text(tei(8, {2: SLIP}, seed=1))
    return lambda line: CliRunner().invoke(lexlint, line.split(), catch_exceptions=False)


def test_json_follows_the_contract(run):
    result = run("check big.tei --format json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["version"]) == (1, 1)
    assert report["files"] == [{"path": "big.tei", "format": "tei", "entries": 200}]
    (finding,) = report["findings"]
    assert (finding["family"], finding["check"], finding["tier"]) == ("structure", "wrong-attribute", "sense")
    assert finding["range"] == {"start": {"line": 1063, "column": 9}, "end": {"line": 1063, "column": 41}}
    assert finding["fixes"][0]["edits"] == [
        {
            "range": {"start": {"line": 1063, "column": 20}, "end": {"line": 1063, "column": 25}},
            "text": "trans",
        }
    ]


def test_text_shows_the_place_the_line_and_the_fix(run):
    lines = run("check big.tei").stdout.splitlines()[2:]
    assert lines[0].startswith("big.tei:1063:9: wrong-attribute ")
    assert lines[1] == '1063 | <cit type="trnas" xml:lang="en">'
    assert '     = fix: Change to <cit type="trans" xml:lang="en">' in lines


def test_exit_codes_and_nothing_is_written(run):
    before = sorted(Path().iterdir())
    assert run("check big.tei --ignore structure").exit_code == 0
    missing = run("check nowhere.tei")
    assert (missing.exit_code, missing.stderr.count("\n")) == (2, 1)
    assert run("check big.tei --select nonsense").exit_code == 2
    assert sorted(Path().iterdir()) == before


def test_a_small_dictionary_says_so_and_can_borrow_a_model(run):
    alone = run("check small.tei")
    assert alone.exit_code == 0
    assert "too small to learn from" in alone.stderr
    assert run("train small.tei -o small.lexmodel").exit_code == 2
    assert run("train big.tei -o big.lexmodel").exit_code == 0
    assert "small.tei:43:9: wrong-attribute" in run("check small.tei --model big.lexmodel").stdout
    Path("lexlint.toml").write_text('model = "big.lexmodel"')
    assert "small.tei:43:9: wrong-attribute" in run("check small.tei").stdout


def test_a_stored_model_gives_the_findings_of_a_fresh_one(run):
    sample = PROJECT / "samples/marsh.tei"
    Path("a.tei").write_bytes(sample.read_bytes())
    run("train a.tei -o a.lexmodel")
    for options in ("--top 30", "--method ppw --order 3 --top 30"):
        fresh = run(f"check a.tei --format json {options}").stdout
        assert run(f"check a.tei --format json {options} --model a.lexmodel").stdout == fresh


def test_a_model_of_version_1_still_opens(run):
    model = Path(__file__).with_name("version-1.lexmodel")
    Path("old.lexmodel").write_bytes(model.read_bytes())
    assert "small.tei:43:9: wrong-attribute" in run("check small.tei --model old.lexmodel").stdout


def test_rounds_leave_out_the_suspects(run):
    assert "199 entries, without 1 suspect" in run("train big.tei -o m.lexmodel --rounds 5").stdout
    assert b"trnas" not in Path("m.lexmodel").read_bytes()


def test_training_on_reviewed_entries_only(run):
    assert "0 entries are marked as reviewed" in run("train big.tei -o m.lexmodel --reviewed").stderr
    reviewed = dict.fromkeys(range(80), ("<entry ", '<entry status="Reviewed" '))
    Path("big.tei").write_text(tei(changes=reviewed | dict.fromkeys(range(80, 200), SLIP)))
    assert "80 reviewed entries" in run("train big.tei -o m.lexmodel --reviewed").stdout
    assert "120 findings in 1 pattern" in run("check big.tei --model m.lexmodel").stdout


def test_a_damaged_model_is_refused(run):
    run("train big.tei -o m.lexmodel")
    sound, rng = Path("m.lexmodel").read_bytes(), random.Random(1)
    for _ in range(25):
        at = rng.randrange(len(sound) - 2)
        Path("m.lexmodel").write_bytes(
            rng.choice([sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]])
        )
        result = run("check big.tei --model m.lexmodel")
        assert (result.exit_code, "m.lexmodel" in result.stderr) == (2, True)


def test_a_model_of_another_format_is_refused(run):
    Path("a.lift").write_text(lift())
    run("train a.lift -o m.lexmodel")
    assert "is of a lift dictionary" in run("check big.tei --model m.lexmodel").stderr


def test_a_dictionary_is_never_overwritten_by_a_model(run):
    assert run("train big.tei -o small.tei").exit_code == 2
    assert Path("small.tei").read_text() == tei(8, {2: SLIP}, seed=1)


def test_arpa_files_load_through_kenlm(run, monkeypatch):
    pytest.importorskip("kenlm")
    run("train big.tei -o m.lexmodel --arpa ngrams --order 3")
    ranking = "check small.tei --select structure --method logprob --order 3 --top 3 --model"
    assert run(f"{ranking} ngrams").stdout == run(f"{ranking} m.lexmodel").stdout
    assert run(f"{ranking} ngrams/sense.arpa").exit_code == 1
    assert "needs --method" in run("check small.tei --model ngrams").stderr
    assert "KenLM can read" in run(f"{ranking} big.tei").stderr
    monkeypatch.setattr(kenlm_scorer, "find_spec", lambda name: None)
    assert "Install the extra" in run(f"{ranking} ngrams").stderr


def test_the_tag_sentences_are_written_for_other_tools(run):
    run("train big.tei -o m.lexmodel --arpa ngrams")
    assert (
        Path("ngrams/entry.txt").read_text().splitlines()
        == ["entry form[type=lemma] gramGrp pos sense"] * 200
    )
    assert Path("ngrams/sense.txt").read_text().count("cit[type=trnas][xml:lang=en]") == 1


def test_explain_and_the_manual_come_from_the_docstrings(run):
    pages = runpy.run_path(str(PROJECT / "docs/write_check_pages.py"))["pages"]()
    assert {path.name: path.read_text("utf-8") for path in (PROJECT / "docs/checks").iterdir()} == pages
    for check in catalogue.selected():
        assert "Fix:" in check.page
        assert check.page in run(f"explain {check.name}").stdout


def test_the_readme_command_finds_the_mistakes_in_every_sample():
    command = [sys.executable, "-m", "lexlint", "check", "samples", "--format", "json"]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True)
    found = [Path(finding["path"]).name for finding in json.loads(done.stdout)["findings"]]
    assert {name: found.count(name) for name in found} == {
        "marsh.tei": 5, "marsh.lift": 4, "marsh-wordnet.xml": 4, "marsh-lmf.xml": 3
    }  # fmt: skip
