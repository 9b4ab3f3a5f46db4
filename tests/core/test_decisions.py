import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from dictionaries import tei
from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError

SLIP = ('"trans"', '"trnas"')


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lexlint-decisions.jsonl"


def test_intended_here_survives_reordering_reformatting_and_renaming(check, path):
    text = tei(2000, {70: SLIP, 90: SLIP})
    verdicts.update(path, [Decision.on(check(text)[0], "intended")])
    entries = re.findall(r"<entry.*?</entry>", text, re.DOTALL)
    random.Random(1).shuffle(entries)
    export = "<TEI>" + re.sub(r">\s+<", "><", "".join(entries)).replace('"', "'") + "</TEI>"
    assert [finding.entry.key for finding in check(export, "renamed.tei")] == ["e90"]


def test_a_decision_on_a_place_goes_before_one_on_its_pattern(check, path):
    text = tei(2000, {70: SLIP, 90: SLIP})
    first, _ = check(text)
    verdicts.update(path, [Decision.on(first, "intended", everywhere=True)])
    assert check(text) == []
    verdicts.update(path, [Decision.on(first, "mistake")])
    assert [finding.entry.key for finding in check(text)] == ["e70"]


def test_always_a_mistake_lifts_a_pattern_over_the_threshold(check, path):
    text = tei(changes={70: lambda entry: re.sub(r"<pos>\w+", "<pos>particle", entry)})
    (rare,) = check(text, select=["rare-value"], top=1)
    verdicts.update(path, [Decision.on(rare, "mistake", everywhere=True)])
    assert [finding.check for finding in check(text)] == ["rare-value"]


def test_enough_decisions_reorder_the_list(check, path):
    text = tei(changes={70: ("</orth>", ",</orth>"), 90: ("<def>", "<def> ")})
    assert [finding.check for finding in check(text)] == ["stray-punctuation", "stray-space"]
    confirmed = [Decision(pattern=f"stray-space: {n}", verdict="mistake", version=1) for n in range(10)]
    verdicts.update(path, confirmed[:9])
    assert check(text)[0].check == "stray-punctuation"
    verdicts.update(path, confirmed)
    assert check(text)[0].check == "stray-space"


def test_writers_at_once_lose_nothing(path):
    wanted = [Decision(pattern=f"stray-space: {n}", verdict="intended", version=1) for n in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda decision: verdicts.update(path, [decision]), wanted))
    assert set(verdicts.load(path)) == set(wanted)
    assert path.read_text().splitlines() == sorted(path.read_text().splitlines())


VERSION_1 = (
    '{"pattern": "a: b", "entry": "e1", "subject": "é", "headword": "w", "verdict": "intended", "version": 1}'
)


def test_version_1_opens_however_it_was_saved(path):
    path.write_bytes(f"\ufeff{VERSION_1}\r\n\r\n".encode())
    assert [decision.place[:3] for decision in verdicts.load(path)] == [("a: b", "e1", "é")]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("<<<<<<< HEAD", "merge marker"),
        ('{"pattern"', "not a decision"),
        ("[]", "not a decision"),
        ('{"version": 3}', "Upgrade"),
    ],
)
def test_a_damaged_file_is_named_by_line_and_left_as_it_is(path, line, words):
    path.write_text(f"{VERSION_1}\n{line}\n", "utf-8")
    with pytest.raises(LexlintError, match=f"jsonl:2: .*{words}"):
        verdicts.update(path, [Decision(pattern="c: d", verdict="mistake", version=1)])
    assert path.read_text("utf-8") == f"{VERSION_1}\n{line}\n"


def test_a_decision_of_the_first_release_names_a_variant_and_hides_no_more(check, path):
    text = tei(changes={70: ("</def>", " </def>"), 90: ("</quote>", " </quote>")})
    old = Decision(pattern="stray-space: trailing space in sense/def", verdict="intended", version=1)
    verdicts.update(path, [old])
    assert [(each.pattern, each.entry.serial) for each in check(text)] == [
        ("stray-space: trailing space", 90)
    ]
