import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dictionaries import headword, tei
from lexlint.cli import lexlint


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in a project that has a dictionary, a reviewed sheet and judged sentences."""

    def invoke(line):
        return CliRunner().invoke(lexlint, line.split(), catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    Path("a.tei").write_text(tei(60, {7: ("<def>", "<def> "), 9: ("</def>", " </def>")}))
    header, *rows = csv.reader(invoke("check a.tei --format csv").stdout.splitlines())
    with Path("sheet.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows([header, *(["intended", *row[1:]] for row in rows)])
    texts = [f"We saw the boat near {headword(n)}." for n in range(6)]
    judged = [json.dumps({"headword": "boat", "text": text, "good": text in texts[:3]}) for text in texts]
    Path("judged.jsonl").write_text("\n".join(judged))
    return invoke


@pytest.fixture
def spawn(run):
    """Runs a command in a process of its own, after some statements."""

    def start(line, before="", **streams):
        program = f"import lexlint.cli\n{before}\nlexlint.cli.main()"
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.run(
            [sys.executable, "-B", "-c", program, *line.split()], text=True, timeout=60, **streams
        )

    return start
