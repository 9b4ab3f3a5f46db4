"""What a wordnet's validators find, and the order of its concepts."""

import random

import numpy as np
import pytest

from lexlint.checks.links.catalogue import CHECKS
from lexlint.checks.links.graph import Graph
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Examination, Options, check_paths
from outcomes import fixed
from wordnets import FAULTS, both, change, link, tree

OURS = [each.name for each in CHECKS]


def found(check, text):
    return [(each.check, each.entry.key) for each in check(text, select=OURS)]


@pytest.mark.parametrize("size", [9, 200])
def test_a_valid_wordnet_has_no_findings(check, size):
    assert found(check, tree(size)) == []


@pytest.mark.parametrize("size", [9, 200])
@pytest.mark.parametrize(("name", "fault"), [each[2:] for each in FAULTS], ids=[each[0] for each in FAULTS])
def test_each_fault_is_found_at_any_size(check, name, fault, size):
    assert {each for each, _ in found(check, fault(tree(size)))} == {name}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("format-demand", "(?<=<Example>)[^<]*", "\u00a0"),
        ("format-demand", 'Speech="n"', 'Speech=" "'),
        ("repeated-value", "<Definition(>.*</Definition>)", r'\g<0><Definition language="qaa"\1'),
        ("repeated-element", "(<SynsetRelation[^>]*)/>", r'\g<0>\1 dc:language="qaa"/>'),
    ],
)
def test_a_fault_is_found_however_it_is_written(check, name, old, new):
    assert found(check, change("y7", old, new)(tree(9))) == [(name, "y7")]


def test_the_added_link_of_a_long_cycle_is_the_one_reported(check):
    cycle = both(link(2, "hypernym", 130), link(130, "hyponym", 2))
    (finding,) = check(cycle(tree(200)), select=["relation-cycle"])
    assert (finding.entry.key, finding.twin.key) == ("y2", "y130")
    assert "circle of 7" in finding.reason


def test_a_second_hypernym_is_redundant_only_if_the_first_leads_there(check):
    assert found(check, both(link(130, "hypernym", 3), link(3, "hyponym", 130))(tree(200))) == []
    reverse = link(2, "hyponym", 130)
    (finding,) = check(both(link(130, "hypernym", 2), reverse)(tree(200)), select=OURS)
    assert fixed(finding) == reverse(tree(200))


def test_a_noun_needs_a_hypernym_unless_it_is_the_top(check):
    loose = both(change("y130", "<SynsetRelation[^>]*>", ""), change("y65", '<[^<]*"y130"/>', ""))
    assert found(check, loose(tree(200))) == [("missing-relation", "y130")]


def test_a_synset_may_say_that_it_has_no_word(check):
    gap = both(change("w7", '"y7"', '"y6"'), change("y7", " ili", ' lexicalized="false" ili'))
    assert found(check, gap(tree(9))) == []


def test_a_word_in_a_broken_entry_still_belongs_to_its_synset(check):
    assert found(check, change("w7", "<Lemma", "<Lemma <")(tree(9))) == []


def test_a_satellite_is_an_adjective(check):
    assert found(check, change("y9", '="a"', '="s"')(tree(9).replace('="n"', '="a"'))) == []


def test_a_wordnet_that_writes_no_reverses_gets_a_note(tmp_path):
    (tmp_path / "a.xml").write_text(tree(200).replace('"hyponym"', '"also"'), "utf-8")
    report = check_paths([tmp_path], Options(select=["one-way-relation"]))
    assert not report.findings
    assert "199 relations were not judged" in report.notes[0]


def reachable(edges, start):
    seen, waiting = set(), [start]
    while waiting:
        node = waiting.pop()
        fresh = {target for source, target in edges if source == node} - seen
        seen |= fresh
        waiting += fresh
    return seen


@pytest.mark.parametrize("seed", range(40))
def test_circles_and_short_cuts_are_those_that_a_plain_search_finds(seed):
    rng = random.Random(seed)
    edges = {tuple(sorted(rng.sample(range(1, 15), 2), reverse=rng.random() < 0.08)) for _ in range(22)}
    graph = Graph(*np.array(sorted(edges), np.uint64).T)

    in_circles = {(source, target) for source, target in edges if source in reachable(edges, target)}
    knots = {frozenset(n for n in reachable(edges, a) if a in reachable(edges, n)) for a, _ in in_circles}
    assert graph.circles.keys() <= in_circles
    assert sorted(graph.circles.values()) == sorted(map(len, knots))
    implied = {edge for edge in edges if edge[1] in reachable(edges - {edge}, edge[0])}
    assert graph.short_cuts.keys() <= implied
    assert in_circles or graph.short_cuts.keys() == implied


def test_the_conventions_of_links_are_in_the_style_guide(tmp_path):
    (tmp_path / "a.xml").write_text(change("y3", '<[^<]*"y7"/>', "")(tree(200)), "utf-8")
    examination = Examination(open_one([tmp_path]), Options(select=OURS))
    guide = {each.name: each for _, rule in examination.analysis.rules for each in rule.guidelines()}
    answered = guide["answered:SynsetRelation@target:hypernym"]
    assert (answered.support, answered.exceptions) == (198, 1)
    assert {"no-cycle:SynsetRelation@target:hypernym", "has-relation:Synset:n:upward"} <= guide.keys()
