"""Fails when detection gets worse: on planted faults, and on the labels that the weights were fitted to."""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

from dictionaries import lift, tei
from lexlint.engine.checking import LOWEST_SCORE, Options, check_paths
from lexlint.scoring import THRESHOLD, Evidence, probability

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "benchmarks"))
import labelled  # noqa: E402

EACH = 5
# What to look for in an entry, and what to put there.
FAULTS = {
    "edge space": (r"</def>", " </def>"),
    "doubled space": (r"(<def>a) ", r"\1  "),
    "comma at the end": (r"</quote>", ",</quote>"),
    "unclosed bracket": (r"(<def>a \w+) ", r"\1 ("),
    "look-alike letter": (r"(<def>[^<]* th)e", "\\1\u0435"),
    "garbled letter": (r"</def>", " cafÃ©</def>"),
    "Toolbox marker": (r"</def>", r" \\xv reed</def>"),
    "doubled word": (r" the ", " the the "),
    "lost space": (r" the ", "the "),
    "misspelt value": (r"<pos>(\w)(\w)", r"<pos>\1\2\2"),
    "placeholder": (r"<def>[^<]*", "<def>TODO"),
    "emptied": (r"<quote>[^<]*", "<quote>"),
    "dangling reference": (r'target="#e', 'target="#x'),
    "repeated translation": (r"(?s)<cit .*</cit>", r"\g<0>\g<0>"),
    "misspelt type": (r'"trans"', '"trnas"'),
    "end tag too early": (r"(?s)(<xr>.*</xr>)(\s*</sense>)", r"\2\1"),
    "lost wrapper": (r"(?s)<gramGrp>(.*)</gramGrp>", r"\1"),
}


@pytest.mark.parametrize("seed", [1, 2])
def test_faults_made_several_times_are_all_found_and_nothing_else(check, seed):
    numbers = random.Random(seed).sample(range(2500), EACH * len(FAULTS))
    planted = dict(zip(numbers, sorted(FAULTS) * EACH, strict=True))
    changes = {
        n: lambda entry, kind=kind: re.sub(*FAULTS[kind], entry, count=1) for n, kind in planted.items()
    }
    flagged = {finding.entry.serial for finding in check(tei(2500, changes, seed))}
    assert Counter(kind for n, kind in planted.items() if n not in flagged) == {}
    assert flagged - planted.keys() == set()


@pytest.mark.parametrize("area", sorted(path.stem for path in labelled.LABELS.glob("*.tsv")))
def test_the_weights_tell_real_findings_from_false(area):
    labels = [label for label in labelled.stored(area) if label.source == "model"]
    scored = [(Evidence(label.signal, **label.features).score, label.is_real) for label in labels]
    listed = [is_real for score, is_real in scored if score >= THRESHOLD]
    real = sum(is_real for _, is_real in scored)
    assert sum(listed) >= 0.85 * len(listed)
    assert sum(listed) >= 0.5 * real
    assert sum(probability(score) for score, _ in scored) == pytest.approx(real, abs=0.1 * len(scored))


def test_looking_under_the_threshold_changes_nothing_above_it(tmp_path):
    orphan = (
        '<example><translation><form lang="en"><text>it sank</text></form></translation></example></sense>'
    )
    whole = orphan.replace("<example>", '<example><form lang="qaa"><text>{}</text></form>')
    changes = {
        n: lambda text: text.replace("</sense>", whole.format(re.search("<text>(.*?)<", text)[1]))
        for n in range(150)
    }
    (tmp_path / "a.lift").write_text(lift(changes=changes | {170: ("</sense>", orphan)}), "utf-8")
    for path in [tmp_path / "a.lift", *sorted((ROOT / "samples").glob("marsh*"))]:
        plain, deep = (check_paths([path], Options(top=top)).findings for top in (None, 10_000))
        assert plain and all(each.score >= LOWEST_SCORE for each in deep)
        assert [(f.position(), f.score) for f in plain] == [
            (f.position(), f.score) for f in deep if f.score >= THRESHOLD
        ]
