import json

import pytest
from click.testing import CliRunner

from lexlint.cli import lexlint


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, code=0, keys=None):
        result = CliRunner().invoke(lexlint, list(map(str, arguments)), input=keys, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_file


@pytest.fixture
def headwords(run):
    """The headwords of the findings of a check."""

    def check(*arguments):
        result = CliRunner().invoke(lexlint, ["check", *map(str, arguments), "--format", "json"])
        return sorted(finding["headword"] for finding in json.loads(result.stdout)["findings"])

    return check
