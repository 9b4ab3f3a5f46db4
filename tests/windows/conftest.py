"""The everyday jobs, by the real program in a process of its own. `.ci/windows` runs them on Windows."""

import subprocess
import sys

import pytest

from lsp.conftest import connect, editor  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    """No Windows code page has all these letters."""
    path = tmp_path / "Kamus ŋé (словарь) #1"
    (path / "exports").mkdir(parents=True)
    return path


@pytest.fixture
def lexlint(folder):
    def run(*arguments, code=0):
        command = [sys.executable, "-m", "lexlint", *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=300)
        assert done.returncode == code, done.stderr.decode()
        return (done.stdout if code < 2 else done.stderr).decode()

    return run
