"""What a check passes over, it says."""

import json
import re

import pytest

from dictionaries import tei, wordnet


@pytest.mark.parametrize("sharers", [45, 390])
def test_a_definition_that_many_synsets_share_is_asked_about(run, write, sharers):
    write("a.xml", re.sub("<Definition>[^<]*", "<Definition>to be written", wordnet(400), count=sharers))
    report = json.loads(run("check", "a.xml", "--select", "repeated-value", "--format", "json").stdout)
    assert [len(each["places"]) for each in report["questions"]] == [sharers - 1]


@pytest.mark.parametrize(("held", "notes"), [("<hi>a</hi>", 1), ("a", 0)])
def test_an_entity_that_hides_elements_is_named(run, write, held, notes):
    text = tei(changes={7: ("<def>a ", "<def>&one; ")})
    write("a.tei", text.replace("<TEI ", f'<!DOCTYPE TEI [<!ENTITY one "{held}">]>\n<TEI '))
    assert run("check", "a.tei").stderr.count("such as &one;, went unchecked") == notes


@pytest.mark.parametrize(("word", "notes"), [("กขคงจฉชซญดตถ", 1), ("абвгдежзиклм", 0)])
def test_a_script_without_spaces_is_said_to_be_unchecked_beside_findings_too(run, write, word, notes):
    write("a.tei", tei(changes={7: ("</def>", " </def>")}).replace("<quote>", f"<quote>{word} "))
    assert run("check", "a.tei", code=1).stderr.count("spelling was not checked in scripts") == notes


def test_a_retrained_model_is_not_lost_in_silence_when_its_dictionary_is_renamed(run, write, tmp_path):
    write("old.tei", tei())
    write("new.tei", tei())
    run("train", "old.tei", "-o", "old.tei.retrained.lexmodel")
    assert "retrained" not in run("check", "new.tei").stderr
    (tmp_path / "old.tei").unlink()
    assert "call it new.tei.retrained.lexmodel" in run("check", "new.tei").stderr
