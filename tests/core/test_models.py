"""What a stored model has learned is used, and what it has not is learned from the dictionary in hand."""

from pathlib import Path

import msgspec

from dictionaries import tei
from lexlint.dictionary.opening import open_one
from lexlint.engine import store
from lexlint.engine.migrations import habits_of_version_1
from lexlint.engine.training import train

SPACED = dict.fromkeys(range(0, 200, 2), ("</def>", " </def>"))


def trained(tmp_path, text):
    (tmp_path / "source.xml").write_text(text, "utf-8")
    return train(open_one([tmp_path / "source.xml"])).stored


def test_a_model_without_a_rules_counts_does_not_take_everything_for_unseen(check, tmp_path):
    stored = trained(tmp_path, tei(changes=SPACED))
    store.save(
        msgspec.structs.replace(stored, model=msgspec.structs.replace(stored.model, habits={})),
        tmp_path / "m",
    )
    assert check(tei(changes=SPACED), model=tmp_path / "m") == []


def test_a_model_that_has_counted_nothing_has_still_learned(check, tmp_path):
    store.save(trained(tmp_path, tei()), tmp_path / "m")
    assert len(check(tei(changes=SPACED), select=["stray-space"], model=tmp_path / "m")) == 100


def test_a_model_of_version_1_gives_what_learning_afresh_gives(check):
    text = tei(changes={70: ("<def>", "<def> "), 71: ('"trans"', '"trnas"')})
    model = Path(__file__).with_name("version-1.lexmodel")
    assert {each.entry.serial for each in check(text, model=model)} == {70, 71}


def test_the_habits_of_version_1_keep_their_counts():
    habits = habits_of_version_1(
        {
            "stray-space": {"trailing space in form/orth (la)": 2},
            "wrong-script": {"Cjk script in form/orth": 7},
            "orphan-element": {"example form translation": 9},
            "empty-element": {"text def": 5},
        }
    )
    assert habits == {
        "stray-space/leading space": {},
        "stray-space/trailing space": {"form/orth (la)": 2},
        "wrong-script/scripts": {"form/orth\tHan": 7},
        "orphan-element/leaders": {"example translation\tform": 9},
        "empty-element": {"text def": 5},
    }
