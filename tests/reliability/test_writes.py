"""A write that is cut off after its first bytes leaves every file as it was."""

import os
import signal
from pathlib import Path

import pytest

pytest.importorskip("resource")

LIMIT = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))"
KILL = "from signal import *; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); signal(SIGXFSZ, SIG_DFL)"
FIND = "examples find judged.jsonl --headword boat --index-dir ."
# A command that writes, and one that makes what it replaces.
WRITES = {
    "decisions import sheet.csv": "decisions import sheet.csv",
    "check a.tei --write-baseline known": "check a.tei --top 1 --write-baseline known",
    "check a.tei -o report.html": "check a.tei --top 1 -o report.html",
    "train a.tei -o m.lexmodel": "train a.tei -o m.lexmodel",
    "fix a.tei --write": "explain",
    "examples train judged.jsonl -o taste": "examples train judged.jsonl -o taste",
    FIND: FIND,
}


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("line", WRITES)
def test_a_full_disk_or_a_kill_loses_nothing(run, spawn, line):
    assert run(WRITES[line]).exit_code < 2
    os.utime("judged.jsonl", (0, 0))  # Its index is now out of date.
    before = contents()
    full = spawn(line, LIMIT)
    assert (full.returncode, contents()) == (2, before)
    assert "Nothing was changed. Check" in full.stderr and full.stderr.count("\n") == 1
    assert spawn(line, f"{LIMIT}; {KILL}").returncode == -signal.SIGXFSZ
    assert contents().items() > before.items()
    assert run(line).exit_code < 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("form", ["text", "json"])
def test_output_that_cannot_be_written_is_an_error(spawn, form):
    with Path("/dev/full").open("w") as full:
        result = spawn(f"check a.tei --format {form}", stdout=full)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "No space left" in result.stderr


@pytest.mark.parametrize("line", ["check a.tei -o", "check a.tei --write-baseline", "train a.tei -o"])
def test_a_slip_in_the_output_name_costs_no_decisions(run, line):
    run("decisions import sheet.csv")
    Path("lexlint-decisions.jsonl").rename("backup.jsonl")
    before = contents()
    for name in ("backup.jsonl", "judged.jsonl"):
        assert "not overwritten" in run(f"{line} {name}").stderr
    assert contents() == before


def test_a_closed_pipe_ends_quietly(spawn):
    reader, writer = os.pipe()
    os.close(reader)
    assert spawn("check a.tei", stdout=writer).stderr == ""
    os.close(writer)


def test_a_pipe_or_device_is_never_replaced(run):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    run("check a.tei -o pipe")
    assert os.read(reader, 6) == b"a.tei:"
    os.close(reader)
    assert "Name a file" in run("train a.tei -o pipe").stderr
    assert Path("pipe").is_fifo()
