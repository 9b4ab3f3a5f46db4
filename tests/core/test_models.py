"""What a stored model has learned is used, and what it has not is learned from the dictionary in hand."""

import re
from pathlib import Path

import msgspec
import pytest

from dictionaries import tei
from lexlint.dictionary.opening import open_one
from lexlint.engine import store
from lexlint.engine.migrations import habits_of_version_1, habits_of_version_2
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


@pytest.mark.parametrize(
    ("key", "old", "new_key", "new"),
    [
        ("house-style/spacing", "spaces|def|;|after|space", "", "cases|def|;|after|space"),
        ("house-style/edges", "edges|def|end|letter|kept", "", "cases|def|end|letter"),
        ("house-style/edges", "edges|def|end|letter|broken", "", "cases|def|end|stop-dot"),
        ("house-style/edges", "edges|def|start|-|broken", "", "cases|def|start|letter"),
        ("house-style/edges", "kept|def|end|fern", "", "kept|def|end|fern"),
        ("seam-spaces", "before , hi|plain", "", "cases|before|,|hi|plain"),
        ("missing-attribute", "entry sense ", "", "cases|entry|sense|"),
        ("empty-element", "text def", "", "cases|def|text"),
        ("wrong-script/scripts", "orth (la)|Latin", "", "cases|orth (la)|Latin"),
        ("tied-fields/citations", "labels|ref@r|Ez|Ezek", "", "cases|ref@r|labels|Ez|Ezek"),
        ("odd-format/parts", "names|bibl|S. E.", "odd-format/names", "bibl|SE|S. E."),
        ("placeholder/stand-ins", "own|def|definition", "placeholder/own-names", "cases|def|definition"),
        ("stray-space/leading space", "|def", "", "|def"),
    ],
)
def test_the_habits_of_version_2_keep_their_counts(key, old, new_key, new):
    habits = habits_of_version_2({key: {old.replace("|", "\t"): 7}})
    assert {key: counts for key, counts in habits.items() if counts} == {
        new_key or key: {new.replace("|", "\t"): 7}
    }


def test_a_model_of_version_2_gives_what_learning_afresh_gives(check):
    changes = {
        70: ("<def>[^<]*", "<def>малый папоротник"),
        71: ("<def>.*?</def>", "<def></def>"),
        72: ("<def>", "<def> "),
    }
    text = tei(changes={n: lambda entry, pair=pair: re.sub(*pair, entry) for n, pair in changes.items()})
    model = Path(__file__).with_name("version-2.lexmodel")
    found = [
        {(each.entry.serial, each.pattern) for each in check(text, **lent)} for lent in ({"model": model}, {})
    ]
    assert found[0] == found[1]
    assert {serial for serial, _ in found[0]} == set(changes)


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
