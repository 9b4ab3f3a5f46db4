"""What docs/architecture.md says of the source holds."""

import re
import tomllib
from pathlib import Path

import pytest

from dictionaries import tei
from lexlint import api
from lexlint.engine import catalogue

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")


def test_every_file_that_it_names_is_there():
    names = set(re.findall(r"`([\w/]+\.(?:py|toml|tei))`", PAGE)) - {"lexlint.toml"}
    assert len(names) > 20
    assert not [
        name for name in names if not (ROOT / name).exists() and not any((ROOT / "server").rglob(name))
    ]


def test_its_layers_are_those_that_are_enforced():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ][0]
    table = PAGE.partition("## Layers")[2].partition("##")[0]
    told = [name for cell in re.findall(r"(?m)^\| (`.*?) \|", table) for name in re.findall(r"\w+", cell)]
    assert sorted(told) == sorted(re.findall(r"\w+", " ".join(contract["layers"])))


@pytest.fixture
def with_dots(tmp_path, monkeypatch):
    exec(PAGE.partition("```python\n")[2].partition("```")[0], module := {"__name__": "example"})
    monkeypatch.setitem(catalogue.CHECKS, "mixed-ellipsis", module["CHECK"])

    def check(count):
        changes = {n: ("</def>", " ...</def>" if n < count else " …</def>") for n in range(1500)}
        (path := tmp_path / "marsh.tei").write_text(tei(1500, changes), "utf-8")
        return api.check(path, select="mixed-ellipsis")

    return check


def test_its_check_finds_an_exception(with_dots):
    [finding] = with_dots(1).findings
    assert finding.message == "1,499 values of <sense><def> have “…” instead."
    assert [edit.text for edit in finding.fixes[0].edits] == ["…"]


def test_its_check_asks_about_many(with_dots):
    results = with_dots(40)
    assert not results.findings
    assert [each.message for each in results.questions] == [
        "40 values of <sense><def> have “...” for “…”. Is that intended?"
    ]
