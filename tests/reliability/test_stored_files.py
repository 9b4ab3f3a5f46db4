"""However a stored file is damaged, the command works or says in one line what is wrong."""

import random
from pathlib import Path

import pytest

SETTINGS = """version = 1
select = ["text"]
threshold = 5.5
exclude = ["old/*"]
[[dictionary]]
files = ["*.tei"]
[format]
extends = "tei"
headword = ["form[type=lemma]/orth"]
title = "<title>(.*?)<"
"""
# The command that makes each, and one that reads it. Those of the example filter are tried beside it.
STORED = {
    "lexlint.toml": ("explain", "check a.tei"),
    "lexlint-decisions.jsonl": ("decisions import sheet.csv", "decisions import sheet.csv"),
    "known": ("check a.tei --write-baseline known", "check a.tei --select syntax --baseline known"),
    "m.lexmodel": ("train a.tei -o m.lexmodel", "check a.tei --select structure --model m.lexmodel"),
    "sheet.csv": ("explain", "decisions import sheet.csv"),
}
PIECES = [
    b"",
    b"\0",
    b"\xff",
    b'"',
    b"\\ud800",
    b"\r",
    b"\n",
    b"-",
    b"9" * 30,
    b"(",
    b"[" * 5000,
    b"\n<<<<<<< HEAD\n",
]


@pytest.mark.parametrize("name", STORED)
def test_a_damaged_file_is_read_or_refused(run, name):
    make, read = STORED[name]
    Path("lexlint.toml").write_text(SETTINGS)
    run(make)
    whole, rng, refused = Path(name).read_bytes(), random.Random(name), 0
    for _ in range(80):
        cut = rng.randrange(len(whole))
        damaged = whole[:cut] + rng.choice(PIECES) + whole[cut + rng.choice([0, 1, 5, len(whole)]) :]
        Path(name).write_bytes(damaged)
        result = run(read)
        if result.exit_code == 2:
            refused += 1
            assert result.stderr.count("\n") == 1, result.stderr
            assert Path(name).read_bytes() == damaged
    assert refused > 10
