"""Reports of more findings than their readers can take."""

import json

from lexlint.report import sarif_report, text_report
from review.slips import tei

TWICE = "<{0}>old</{0}><{0}>old</{0}><xr>"


def test_sarif_keeps_the_best_of_every_pattern_and_says_so(run, write, monkeypatch):
    changes = {n: ("<xr>", TWICE.format("usg")) for n in range(8)} | {9: ("<xr>", TWICE.format("note"))}
    write("a.tei", tei(changes=changes))
    monkeypatch.setattr(sarif_report, "MOST_RESULTS", 3)
    result = run("check", "a.tei", "--select", "repeated-element", "--format", "sarif", code=1)
    (report,) = json.loads(result.stdout)["runs"]
    patterns = [each["properties"]["pattern"] for each in report["results"]]
    assert (len(patterns), len(set(patterns))) == (3, 2)
    assert "best 3 of 9 findings" in result.stderr
    assert "best 3 of 9 findings" in json.dumps(report["invocations"])


def test_text_shows_each_pattern_once_and_counts_every_finding(run, write, monkeypatch):
    names = ["usg", "note", "gen", "etym"]
    write("a.tei", tei(changes={n: ("<xr>", TWICE.format(names[n % 4])) for n in range(8)}))
    monkeypatch.setattr(text_report, "IN_FULL", 1)
    monkeypatch.setattr(text_report, "IN_SHORT", 1)
    text = run("check", "a.tei", "--select", "repeated-element", code=1).stdout
    assert (
        text.count("= entry: ")
        == text.count("1 more like it")
        == text.count("      2  repeated-element")
        == 1
    )
    assert "      4  in 2 more patterns: repeated-element 4" in text
    assert (
        run("check", "a.tei", "--select", "repeated-element", "--all", code=1).stdout.count("= entry: ") == 8
    )
