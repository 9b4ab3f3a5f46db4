"""The folder and the extension that carry their Python. `.ci/windows` builds them and runs this from one."""

import json
import os
import re
import subprocess
import sys
import time
from itertools import takewhile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from dictionaries import tei

HOME = Path(sys.executable).parent.parent
REVIEW = HOME / "Review a dictionary.exe"
pytestmark = pytest.mark.skipif(not REVIEW.is_file(), reason="needs the folder for Windows")
MISSPELT = tei(changes={7: ("</def>", " beside the cathedrall</def>")})


@pytest.fixture
def dropped(folder):
    """A shell would take its name for a command and a variable."""
    path = folder / "a&b %PATH% [1].tei"
    path.write_text(MISSPELT, "utf-8")
    return path


def start(*command):
    stranger = os.environ | {"PYTHONHOME": "C:\\nowhere", "PYTHONPATH": "C:\\nowhere"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(command, env=stranger, encoding="utf-8", **pipes)


def test_a_dropped_dictionary_is_reviewed(dropped):
    with start(REVIEW, dropped, "--no-browser") as program:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", program.stdout.readline())[0]
            get = build_opener(ProxyHandler({})).open
            for _ in range(600):
                if "cathedral" in (page := get(address).read().decode()):
                    break
                time.sleep(0.2)
            assert "cathedral" in page
        finally:
            program.kill()


def test_an_error_is_in_words_and_waits_to_be_read(folder):
    (path := folder / "notes.lift").write_text("Ask about the tones.")
    with start(REVIEW, path) as program:
        said = "".join(takewhile(lambda line: "Press Enter" not in line, program.stderr))
        assert (said.startswith("error: "), path.name in said, program.poll()) == (True, True, None)
        program.communicate("\n")
    assert program.returncode == 2


@pytest.mark.parametrize(
    "command",
    [[HOME / "lexlint.exe"], [HOME.parent / "vsix/extension/python/python.exe", "-I", "-m", "lexlint"]],
)
def test_the_command_and_the_extension_need_no_other_python(command, dropped):
    said, _ = start(*command, "check", dropped.parent, "--format", "json").communicate()
    assert [each["check"] for each in json.loads(said)["findings"]] == ["misspelt-word"]
