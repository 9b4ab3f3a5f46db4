"""The table of words: likely slips by word, and under them every other word that no list knows."""

import pytest

from dictionaries import tei
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Examination, Options
from lexlint.engine.verdicts import Decision, Decisions
from lexlint.engine.word_table import likely_slips, other_words

ADDED = {70: "lanetrn", 80: "lanetrn", 90: "zqumbrakt", 95: "zqumbrakt", 99: "est uary"}


@pytest.fixture
def examination(tmp_path):
    text = tei(600, {n: ("</def>", f" near the {word}</def>") for n, word in ADDED.items()})
    (path := tmp_path / "a.tei").write_text(text, "utf-8")
    return Examination(open_one([path]), Options())


def others(examination, *decisions):
    return other_words(examination.findings(), examination.blocks, examination.context, Decisions(decisions))


def test_a_slip_stands_once_with_its_places_and_its_best_replacement(examination):
    rows = {
        word.text: (len(word.places), word.replacements[0], word.has_best)
        for word in likely_slips(examination.findings())
    }
    assert rows == {"lanetrn": (2, "lantern", True), "est uary": (1, "estuary", True)}


def test_the_other_unknown_words_are_no_findings_and_can_be_called_right(examination):
    (word,) = others(examination)
    assert (word.text, word.replacements, word.has_best) == ("zqumbrakt", [], False)
    assert [place.entry.serial for place in word.places] == [90, 95]
    assert others(examination, Decision.word_is_right(word.places[0], None)) == []
