import re
from pathlib import Path

import pytest

from dictionaries import headword
from lexlint import api
from review.slips import bare_pos, misspelt_def, tei

SPOILT = {3: bare_pos, 40: misspelt_def}


def test_check_gives_what_the_command_reports(run, write):
    write("a.tei", tei(changes=SPOILT))
    run("check", "a.tei", "-o", "report.json", code=1)
    results = api.check("a.tei")
    assert results == api.read_report("report.json")
    assert results.files == [api.File("a.tei", "tei", 1000)]
    assert {row["headword"] for row in results.rows()} == {headword(3), headword(40)}


def test_options(run, write):
    path = write("a.tei", tei(changes=SPOILT))
    (finding,) = api.check(path, select="wrong-element").findings
    assert path.read_text().splitlines()[finding.range.start.line - 1].lstrip().startswith("<dfe>")
    assert [edit.text for edit in finding.fixes[0].edits] == ["def", "def"]
    run("check", path, "--write-baseline", "known.jsonl")
    assert api.check(path, baseline="known.jsonl").findings == []


@pytest.mark.parametrize("options", [{"method": "best"}, {"order": 0}, {"top": 0}, {"select": "nothing"}])
def test_bad_options_raise_the_one_error(write, options):
    with pytest.raises(api.LexlintError):
        api.check(write("a.tei", tei()), **options)


def test_another_json_file_is_not_a_report(write):
    with pytest.raises(api.LexlintError, match="not a JSON report"):
        api.read_report(write("a.json", '{"version": 2}'))


def test_examples_are_ranked_from_a_list_or_a_file(write):
    sentences = ["and it heron 12 %%", "A grey heron stood quietly in the shallow water."]
    good, bad = ranked = api.rank_examples(sentences, "heron", lang="en")
    assert (good.text[slice(*good.span)], good.keep, bad.keep) == ("heron", True, False)
    assert api.rank_examples(write("s.txt", "\n".join(sentences)), "heron", lang="en") == ranked


def test_the_manual_runs(run, write, capsys):
    write("dictionary.tei", tei(changes=SPOILT))
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert headword(40) in capsys.readouterr().out
