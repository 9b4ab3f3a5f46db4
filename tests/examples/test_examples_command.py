import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from lexlint.cli import lexlint
from lexlint.examples import Decision, Sentence, load_model, record_decisions, tag

CORPUS = Path(__file__).parents[2] / "samples" / "corpus.tsv"


def run(*arguments):
    return CliRunner().invoke(lexlint, ["examples", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def decisions(tmp_path, taste):
    record_decisions(tmp_path / "decisions.jsonl", taste(80))
    return tmp_path / "decisions.jsonl"


def test_train_then_rank(decisions, write, tmp_path):
    assert run("train", decisions, "--output", tmp_path / "model", "--lang", "en").exit_code == 0
    path = write("a.txt", "Visitors left the boat near the house.\nWe carried the boat to the water.")
    output = json.loads(
        run("rank", path, "--headword", "boat", "--model", tmp_path / "model", "--format", "json").stdout
    )
    assert output["version"] == 1
    assert [(e["text"][:2], e["keep"]) for e in output["examples"]] == [("We", True), ("Vi", False)]
    assert "you accepted" in output["examples"][0]["reasons"][-1]


def test_find_in_the_sample_corpus(tmp_path):
    options = ["--lang", "en", "--index-dir", tmp_path, "--headword", "run", "--headword", "zebra"]
    result = run("find", CORPUS, *options)
    assert "  The children ran down the hill to meet the ferry.  [The Long Towpath" in result.stdout
    assert "And then it ran." not in result.stdout
    assert "And then it ran." in run("find", CORPUS, *options, "--all").stdout
    assert result.stderr == "Not in the corpus: zebra.\n"


def test_find_lists_a_last_resort_as_weak(write, tmp_path):
    path = write("a.txt", "And then he left that boat.\n")
    output = run("find", path, "--lang", "en", "--index-dir", tmp_path / "index", "--headword", "boat").stdout
    assert output.splitlines()[1].split()[::2][:2] == ["weak", "And"]


def test_evaluate_prints_the_three_tables(decisions):
    output = run("evaluate", decisions, "--lang", "en", "--folds", "2").stdout
    assert output.count("\nlemmas+tags ") == output.count("\nfull filter ") == 3


def test_text_cannot_steer_the_terminal(write):
    assert "\x1b" not in run("rank", write("a.txt", "A \x1b]0;title\x07 boat.")).stdout


def test_bad_input_gets_one_line_and_loses_nothing(decisions, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    before = decisions.read_bytes()
    one_class = write("one.jsonl", '{"headword": "a", "text": "A.", "good": true}')
    for arguments, cause in [
        (["train", decisions, "--output", decisions], "is not overwritten"),
        (["train", one_class, "--output", decisions.with_name("model")], "both accepted and rejected"),
        (["rank", decisions, "--lang", "klingon"], "Unknown language 'klingon'"),
        (["rank", decisions, "--spacy", "en_core_web_sm"], "spaCy is not installed"),
        (["rank", decisions, "--model", decisions], "not a usable example model"),
        (["rank", "absent.txt"], "absent.txt: cannot be read"),
        (["find", "absent.txt", "--headword", "a"], "absent.txt: cannot be used"),
    ]:
        result = run(*arguments)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert cause in result.stderr
    assert decisions.read_bytes() == before


def test_a_missing_spacy_model_is_named(decisions, monkeypatch):
    def load(name, exclude):
        raise OSError(name)

    monkeypatch.setitem(sys.modules, "spacy", SimpleNamespace(load=load))
    assert "model 'xx_absent' is not installed" in run("rank", decisions, "--spacy", "xx_absent").stderr


def test_spacy_gives_a_parse():
    pytest.importorskip("en_core_web_sm")
    (sentence,) = tag([Sentence("The dogs\nslept.")], "en_core_web_sm")
    assert (sentence.parse.lemmas, sentence.parse.heads) == (("the", "dog", "sleep", "."), (2, 3, 0, 3))


def test_find_for_every_entry_of_a_dictionary_that_has_no_example(write, tmp_path):
    example = '<cit type="example"><quote>The bank is shut.</quote></cit>'
    entries = "".join(
        f"<entry><form><orth>{word}</orth></form><sense><def>…</def>{held}</sense></entry>"
        for word, held in [
            ("run", '<cit type="trans"><quote>laufen</quote></cit>'),
            ("bank", example),
            ("zebra", ""),
        ]
    )
    path = write("a.tei", f'<TEI><text xml:lang="en"><body>{entries}</body></text></TEI>')
    result = run("find", CORPUS, "--dictionary", path, "--index-dir", tmp_path, "--format", "json")
    found = json.loads(result.stdout)["examples"]
    assert {each["headword"] for each in found} == {"run"}
    assert any(" ran " in each["text"] for each in found), "the file's language gives the lemmas"
    assert result.stderr == "Not in the corpus: zebra.\n"


def test_an_undeclared_language_is_worked_out_and_shown(tmp_path):
    result = run("find", CORPUS, "--headword", "run", "--index-dir", tmp_path, "--format", "json")
    assert json.loads(result.stdout)["language"] == "en"
    assert "English (en)" in result.stderr
    assert " ran " in result.stdout


def test_a_dictionary_past_the_limit_on_tags_is_refused(write, tmp_path):
    entries = "".join(f'<entry><form type="t{n}"><orth>a</orth></form></entry>' for n in range(2100))
    path = write("a.tei", f"<TEI><text><body>{entries}</body></text></TEI>")
    result = run("find", CORPUS, "--dictionary", path, "--index-dir", tmp_path)
    assert (result.exit_code, "different tags" in result.stderr) == (2, True)


def test_decisions_in_two_languages_are_not_trained_together(taste, tmp_path):
    path = tmp_path / "d.jsonl"
    record_decisions(
        path, [Decision(d.sentence, d.good, taste=("en", "sw")[n % 4 == 0]) for n, d in enumerate(taste(80))]
    )
    assert "in en and sw" in run("train", path, "-o", tmp_path / "model").stderr
    run("train", path, "-o", tmp_path / "model", "--lang", "en")
    model = load_model(tmp_path / "model")
    assert model.accepted + model.rejected == 60
