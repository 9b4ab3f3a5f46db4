"""A model of the reviewed entries learns what they are like, but not that they are marked."""

import pytest

import dictionaries
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Examination, Options
from lexlint.engine.training import train

MARKS = {
    "a.tei": (dictionaries.tei, "<entry ", '<entry status="{}" '),
    "a.lift": (dictionaries.lift, "</lexical-unit>", '</lexical-unit>\n<trait name="status" value="{}"/>'),
    "a.lmf": (dictionaries.lmf, "<Lemma>", '<feat att="status" val="{}"/><Lemma>'),
    "a.xml": (dictionaries.wordnet, "<LexicalEntry ", '<LexicalEntry status="{}" '),
    "own.tei": (dictionaries.tei, "</entry>", '<note type="status">{}</note></entry>'),
}


def findings(folder, name, states):
    make, old, new = MARKS[name]
    if name == "own.tei":
        settings = '[format]\nextends = "tei"\nreviewed = ["note[type=status]=reviewed"]\n'
        (folder / "lexlint.toml").write_text(settings)
    changes = {number: (old, new.format(state)) for number, state in states.items()}
    (folder / name).write_text(make(900, changes), "utf-8")
    dictionary = open_one([folder / name])
    return Examination(dictionary, Options(), model=train(dictionary, reviewed=True).stored.model).findings()


@pytest.mark.parametrize("name", MARKS)
@pytest.mark.parametrize("drafts", [0, 200])
def test_an_entry_is_not_flagged_for_being_unreviewed(tmp_path, name, drafts):
    states = dict.fromkeys(range(500), "reviewed") | dict.fromkeys(range(500, 500 + drafts), "draft")
    assert {each.pattern for each in findings(tmp_path, name, states)} == set()


def test_a_mistyped_mark_is_still_found(tmp_path):
    [found] = findings(tmp_path, "a.lift", dict.fromkeys(range(500), "reviewed") | {600: "reviwed"})
    assert "reviwed" in found.message
