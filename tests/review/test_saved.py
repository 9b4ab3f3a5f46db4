"""Importing the file that Save in the HTML report gives. tests/browser saves real ones."""

import json
import zipfile

import pytest

from dictionaries import lift
from lexlint.engine import verdicts
from lexlint.errors import LexlintError
from lexlint.review.importing import import_decisions
from review.slips import tei

HERE = {"file": "a.tei", "pattern": "p: x", "entry": "e3", "subject": "ŋ", "headword": "reed"}
EVERYWHERE = {"file": "a.tei", "pattern": "p: y"}


def saved(decided=(), withdrawn=(), **changes):
    parts = {"decisions": decided, "withdrawn": withdrawn}
    items = {name: [place | {"verdict": verdict} for place, verdict in part] for name, part in parts.items()}
    return json.dumps(
        {"format": "lexlint-review", "version": 1} | items | changes, indent=1, ensure_ascii=False
    )


@pytest.fixture
def stored(write, tmp_path):
    write("a.tei", tei(5))
    return lambda: {
        each.pattern: each.verdict for each in verdicts.load(tmp_path / "lexlint-decisions.jsonl")
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decisions_on_a_place_and_on_a_pattern_are_stored(run, write, stored, encoding):
    text = saved([(HERE, "intended"), (EVERYWHERE, "mistake")]).replace("\n", "\r\n")
    assert "2 new" in run("decisions", "import", write("s.json", text.encode(encoding))).stdout
    assert stored() == {"p: x": "intended", "p: y": "mistake"}
    assert "0 new, 0 changed" in run("decisions", "import", "s.json").stdout


def test_taking_back_withdraws_only_the_same_verdict(run, write, stored):
    run("decisions", "import", write("s.json", saved([(HERE, "intended"), (EVERYWHERE, "mistake")])))
    write("t.json", saved(withdrawn=[(HERE, "intended"), (EVERYWHERE, "intended")]))
    assert "Withdrew 1 " in run("decisions", "import", "t.json").stdout
    assert stored() == {"p: y": "mistake"}
    run("decisions", "import", "s.json", "t.json")
    assert stored() == {"p: y": "mistake"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved(version=3), "version 3 is not known here"),
        (saved([(HERE, "intended")])[:-20], "not a whole file"),
        (saved([(HERE, "intended")]).replace('"e3",', '"e3"'), "s.json:9: not a whole file"),
        (saved([(HERE, "intended"), (EVERYWHERE, "fine")]), "decisions[1].verdict"),
        (saved([(EVERYWHERE | {"entry": "e3"}, "intended")]), "go together"),
        (saved([(HERE, "intended"), (EVERYWHERE | {"file": "b.tei"}, "mistake")]), "“b.tei” is not found"),
        (saved([(HERE | {"subject": "é"}, "intended")]).encode("cp1252"), "no longer UTF-8"),
        ('{"version": 1, "findings": []}', "not the file that Save"),
        ("<!doctype html>\n<html>", "this is the report itself"),
    ],
)
def test_an_unclear_file_imports_nothing(run, write, stored, content, message):
    assert message in run("decisions", "import", write("s.json", content), code=2).stderr
    assert stored() == {}


def test_a_dictionary_is_found_by_name_unless_that_is_ambiguous(write, tmp_path):
    known = [write(f"{name}/a.tei", tei(5)) for name in ("one", "two")]
    for each in known:
        write(each.with_name("lexlint.toml"), "")
    file = write("downloads/s.json", saved([(HERE, "intended")]))
    with pytest.raises(LexlintError, match="any of several"):
        import_decisions([file], tmp_path, known=known)
    (imported,) = import_decisions([file], tmp_path, known=known[1:])
    assert (imported.store.parent.name, imported.new) == ("two", 1)


def test_a_report_is_not_written_over_saved_decisions(run, write, stored):
    write("s.json", saved([(HERE, "intended")]))
    assert "not overwritten" in run("check", "a.tei", "-o", "s.json", code=2).stderr


def test_decisions_on_a_zipped_export_find_it(run, write, tmp_path):
    with zipfile.ZipFile(tmp_path / "marsh.zip", "w") as archive:
        archive.writestr("marsh/marsh.lift", lift())
    assert '"file":"marsh.zip"' in run("check", "marsh.zip", "--format", "html").stdout
    write("s.json", saved([(HERE | {"file": "marsh.zip"}, "intended")]))
    assert "1 new" in run("decisions", "import", "s.json").stdout


def test_a_decision_that_a_subfolder_holds_can_be_taken_back(run, write, tmp_path):
    write("may/a.tei", tei(5))
    place = HERE | {"file": "may/a.tei"}
    (inner,) = import_decisions([write("s.json", saved([(place, "mistake")]))], tmp_path / "may")
    write("lexlint.toml", "")
    run("decisions", "import", write("t.json", saved(withdrawn=[(place, "mistake")])))
    assert (inner.store.parent.name, len(verdicts.load(inner.store))) == ("may", 0)
