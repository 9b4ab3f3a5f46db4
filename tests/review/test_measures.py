"""`inventory` and `evaluate`, against figures worked out by hand."""

import json
import re

import pytest

from dictionaries import headword, lift, tei, wordnet
from lexlint.evaluation.experiment import precision_at
from review.slips import bare_ampersand, bare_pos, misspelt_def


def test_inventory(run, write):
    second_def = ("</def>", "</def><def>again</def>")
    write("a.tei", tei(changes={3: bare_pos, 5: second_def, 6: second_def, 7: bare_ampersand}))
    (found,) = json.loads(run("inventory", "a.tei", "--format", "json").stdout)["dictionaries"]
    assert (found["entries"], found["unreadable"], found["distinct_shapes"]) == (199, 1, 3)
    elements = {"/".join(each["path"]): (each["count"], each["entries"]) for each in found["elements"]}
    assert (elements["entry/sense/def"], elements["entry/pos"]) == ((201, 199), (1, 1))
    pos = next(field for field in found["fields"] if field["name"] == "<gramGrp><pos>")
    assert (set(pos["values"]), sum(pos["values"].values())) == ({"noun", "verb", "adjective"}, 198)
    assert [shape["entries"] for shape in found["shapes"]] == [196, 2, 1]
    assert "def×2" in found["shapes"][1]["outline"]
    # entry form gramGrp pos sense, 198 times; entry form pos sense, once.
    assert found["tiers"][0] == {"name": "entry", "trees": 199, "tokens": 994, "ngrams": [5, 5, 5, 3, 1, 0]}
    assert re.search(r"entry +199 +994 +5 +5 +5 +3 +1 +0", run("inventory", "a.tei").stdout)


def test_ties_count_by_their_average():
    levels = [(2, 2), (4, 1), (4, 0)]
    assert [precision_at(rank, levels) for rank in (1, 4, 10, 11)] == [1, 2.5 / 4, 0.3, None]


def evaluated(run, write, before, after, *options):
    paths = write("old.xml", before), write("new.xml", after)
    result = json.loads(run("evaluate", *paths, "--format", "json", *options).stdout)
    return result, {tier["name"]: tier for tier in result["tiers"]}


def misspelt_pos(entry):
    return entry.replace("pos>", "pso>")


def changed(tiers):
    return {name: tier["changed"] for name, tier in tiers.items() if tier["changed"]}


def test_corrected_trees_are_the_truth(run, write):
    before = tei(changes={3: bare_pos, 40: misspelt_def, 90: misspelt_pos})
    result, tiers = evaluated(run, write, before, tei(changes={90: misspelt_pos}))
    assert changed(tiers) == {"whole entry": 2, "entry": 1, "sense": 1}
    rows = {(row["ranking"], row["order"]): row["precision"] for row in tiers["sense"]["rows"]}
    assert len(rows) == 4 + 3 * 6
    assert (
        rows["default", None] == rows["logprob", 2] == pytest.approx([1 / 15, 1 / 30, 0.02, 0.01, None, None])
    )
    assert rows["base rate", None][:4] == pytest.approx([1 / 200] * 4)
    assert (result["found"], result["listed"], result["missed"]) == (2, 3, [])
    assert re.search(r"logprob +2 +0\.067 +0\.033", run("evaluate", "old.xml", "new.xml").stdout)


def test_layout_order_and_new_entries_are_no_corrections(run, write):
    entries = re.findall(r"<entry.*?</entry>\n", lift(210), re.DOTALL)
    after = f"<lift>{''.join(reversed(entries))}</lift>".replace("\n", "").replace("2020-", "2021-")
    assert changed(evaluated(run, write, lift(), after, "--truth", "content")[1]) == {}


def test_text_counts_only_when_asked(run, write):
    before, after = (
        re.sub(r' xml:id="\w+"|<xr>.*</xr>', "", tei(changes=each))
        for each in ({}, {8: (headword(8), "zaza")})
    )
    assert changed(evaluated(run, write, before, after)[1]) == {}
    result, tiers = evaluated(run, write, before, after, "--truth", "content")
    assert changed(tiers) == {"whole entry": 1, "form": 1}
    assert [miss["headword"] for miss in result["missed"]] == [headword(8)]


def test_of_like_senses_the_removed_one_has_changed(run, write):
    extra = ("<sense>", "<sense><def>one</def></sense><sense><df>two</df></sense><sense>")
    kept = ("<sense>", "<sense><df>two</df></sense><sense>")
    _, tiers = evaluated(run, write, tei(changes={5: extra}), tei(changes={5: kept}))
    assert changed(tiers) == {"whole entry": 1, "entry": 1, "sense": 1}


def test_synsets_have_a_tier(run, write):
    before = wordnet(synset_changes={4: lambda text: text.replace("Example>", "Exemple>")})
    assert changed(evaluated(run, write, before, wordnet())[1]) == {"whole entry": 1, "synset": 1}


def test_unrelated_dictionaries_are_refused(run, write):
    other = re.sub(r"<entry.*</entry>", "<entry><orth>one</orth></entry>" * 50, tei(), flags=re.DOTALL)
    assert "in common" in run("evaluate", write("a.tei", tei()), write("b.tei", other), code=2).stderr


def test_structure_alone_gets_credit_for_what_another_check_is_surer_of(run, write):
    emptied = dict.fromkeys(
        range(0, 1500, 100), lambda entry: re.sub("<quote>.*?</quote>", "", entry, count=1)
    )
    write("before.tei", tei(1500, emptied))
    write("after.tei", tei(1500))
    result = json.loads(run("evaluate", "before.tei", "after.tei", "--order", "1", "--format", "json").stdout)
    first = {row["ranking"]: row["precision"][0] for row in result["tiers"][0]["rows"]}
    assert (first["default"], first["structure only"]) == (1, 1)
