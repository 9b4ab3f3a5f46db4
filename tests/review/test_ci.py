import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from dictionaries import headword, lift
from lexlint.review.comparison import same_places
from review.slips import bare_ampersand, bare_pos, misspelt_def, tei

KNOWN = {3: bare_pos, 40: misspelt_def}


def sarif(run, name):
    log = json.loads(run("check", name, "--select", "structure", "--format", "sarif", code=1).stdout)
    assert log["version"] == "2.1.0"
    return log["runs"][0]


def test_sarif_names_the_place_and_its_fix_restores_the_file(run, write):
    text = tei(changes={40: misspelt_def}).replace("<dfe>", "<!--𝔞--><dfe>")
    write("my words/a.tei", text)
    log = sarif(run, "my words")
    (result,) = log["results"]
    assert log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "wrong-element"
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"] == {"uri": "my%20words/a.tei"}
    lines, region = text.split("\n"), place["region"]
    assert lines[region["startLine"] - 1][region["startColumn"] - 1 : region["endColumn"] - 1] == "<dfe>"
    for edit in reversed(result["fixes"][0]["artifactChanges"][0]["replacements"]):
        region, line = edit["deletedRegion"], lines[edit["deletedRegion"]["startLine"] - 1]
        kept = line[: region["startColumn"] - 1], line[region["endColumn"] - 1 :]
        lines[region["startLine"] - 1] = edit["insertedContent"]["text"].join(kept)
    assert "\n".join(lines).replace("<!--𝔞-->", "") == tei()


def test_sarif_fingerprints_are_distinct_and_survive_reformatting(run, write):
    text, prints = tei(changes=KNOWN | {90: bare_pos}), []
    for version in (text, re.sub(r"\n +", "\r\n\r\n", text)):
        write("a.tei", version)
        prints.append(
            {each["partialFingerprints"]["lexlintPlace/v1"] for each in sarif(run, "a.tei")["results"]}
        )
    assert prints[0] == prints[1]
    assert len(prints[0]) == 3


def test_only_new_findings_fail_against_a_baseline(run, write, headwords):
    write("a.tei", tei(changes=KNOWN))
    run("check", "a.tei", "--write-baseline", "known.jsonl")
    reworded = {40: lambda entry: misspelt_def(entry).replace("<dfe>a ", "<dfe>the ")}
    write("b.tei", tei(changes=KNOWN | reworded).replace("\n", "\r\n "))
    run("check", "b.tei", "--baseline", "known.jsonl")
    write("b.tei", tei(changes={40: misspelt_def, 90: bare_pos}))
    assert headwords("b.tei", "--baseline", "known.jsonl") == [headword(90)]
    assert "1 more in it no longer found" in run("check", "b.tei", "--baseline", "known.jsonl", code=1).stderr


def test_each_known_finding_excuses_one_finding():
    known = [("c: p", "e1", "one"), ("c: q", "e2", "two")]
    found = [("c: p", "e1", "new"), ("c: p", "e1", "one"), ("d: r", "e2", "two"), ("c: r", "e2", "two")]
    assert same_places(known, found) == {0: 1, 1: 3}


def test_a_syntax_error_is_never_known(run, write):
    write("a.tei", tei(changes={3: bare_ampersand}))
    assert "are not stored" in run("check", "a.tei", "--write-baseline", "known.jsonl", code=1).stdout
    run("check", "a.tei", "--baseline", "known.jsonl", code=1)


def test_a_bad_baseline_is_an_error(run, write):
    write("a.tei", tei())
    assert "--write-baseline" in run("check", "a.tei", "--baseline", "known.jsonl", code=2).stderr
    write("known.jsonl", "\n<<<<<<< HEAD\n")
    assert (
        "known.jsonl:2: a merge marker" in run("check", "a.tei", "--baseline", "known.jsonl", code=2).stderr
    )
    assert "is a dictionary" in run("check", ".", "--write-baseline", "a.tei", code=2).stderr


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_hook_checks_all_that_the_commit_holds_and_no_drafts(run, write):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    # With a pattern of files, pre-commit would skip a commit that only deletes.
    assert hook["always_run"] and not hook["pass_filenames"]
    command = [*shlex.split(hook["entry"])[1:], *hook["args"]]
    write("d/ä b.tei", tei(changes=KNOWN))
    assert "inside a git repository" in run(*command, code=2).stderr
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "."], check=True)
    write("d/draft.tei", "to do")
    assert "2 findings" in run(*command, code=1).stdout


def compared(run, code):
    result = json.loads(run("compare", "old.tei", "new.tei", "--format", "json", code=code).stdout)
    return {part: [each["headword"] for each in result[part]] for part in ("fixed", "lapsed", "open", "new")}


def test_two_exports_are_compared_by_content(run, write):
    write("old.tei", tei(changes=KNOWN))
    write("new.tei", tei(changes={40: misspelt_def, 90: bare_pos}).replace("\n", "\r\n"))
    expected = {"fixed": [headword(3)], "lapsed": [], "open": [headword(40)], "new": [headword(90)]}
    assert compared(run, 1) == expected
    assert "1 fixed, 1 open, 1 new." in run("compare", "old.tei", "new.tei", code=1).stdout


def test_a_mistake_that_has_become_the_norm_is_not_called_fixed(run, write):
    write("old.tei", tei(changes={3: bare_pos}))
    write("new.tei", tei(changes=dict.fromkeys(range(1, 1000, 2), bare_pos)))
    assert compared(run, 0) == {"fixed": [], "lapsed": [headword(3)], "open": [], "new": []}


def test_a_mistake_hidden_by_a_syntax_error_is_not_called_fixed(run, write):
    write("old.tei", tei(changes={3: bare_pos}))
    write("new.tei", tei(changes={3: lambda entry: bare_pos(bare_ampersand(entry))}))
    assert compared(run, 1)["lapsed"] == [headword(3)]


def test_two_formats_are_not_compared(run, write):
    assert (
        "two versions of one" in run("compare", write("a.tei", tei()), write("a.lift", lift()), code=2).stderr
    )
