"""What only Windows has: drives, names in any case, and files that an open program holds on to."""

import json
import os
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from dictionaries import tei
from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.examples.corpus.searching import open_corpus
from lexlint.examples.sentences import Headword
from review.slips import bare_pos

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")
SPACED = tei(changes={7: ("</def>", " </def>")}).encode()


@pytest.fixture
def other_drive(tmp_path):
    if Path(__file__).drive == tmp_path.drive:
        pytest.skip("needs the checkout and the temporary folder on two drives")
    with tempfile.TemporaryDirectory(prefix=".", dir=Path(__file__).parent) as name:
        yield Path(name)


def test_files_on_two_drives(lexlint, folder, other_drive):
    (folder / "lexlint.toml").write_text('exclude = ["old"]')
    for place in (folder, other_drive):
        (place / "a.tei").write_bytes(SPACED)
    report = json.loads(lexlint("check", "a.tei", other_drive, "--format", "json", code=1))
    assert len(report["files"]) == 2
    lexlint("check", other_drive, "--output", "sheet.csv", code=1)
    assert "a.tei" in (folder / "sheet.csv").read_text("utf-8")


def test_a_file_that_another_program_holds_is_left_whole(lexlint, folder):
    path = folder / "exports" / "a.tei"
    path.write_bytes(SPACED)
    with path.open("rb"):
        assert "Close it in any program" in lexlint("fix", r"exports\*.TEI", "--write", code=2)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (SPACED, [path])


def test_a_file_that_is_held_for_a_moment_is_waited_for(folder, monkeypatch):
    with (path := folder / "a.txt").open("wb") as held:
        monkeypatch.setattr(time, "sleep", lambda _: held.close())
        storage.write_atomically(path, b"ours")
    assert path.read_bytes() == b"ours"


def test_what_is_saved_during_the_wait_is_kept(folder, monkeypatch):
    with (path := folder / "a.txt").open("wb") as held:
        monkeypatch.setattr(time, "sleep", lambda _: (held.write(b"theirs"), held.close()))
        with pytest.raises(LexlintError, match="Nothing was changed"):
            storage.write_atomically(path, b"ours")
    assert path.read_bytes() == b"theirs"


def test_an_index_whose_path_starts_as_a_network_drives_does(folder):
    (folder / "corpus.txt").write_bytes(b"We saw the boat.")
    corpus = open_corpus([folder / "corpus.txt"], "en", index_dir=Path(rf"\\?\{folder}"))
    assert [each.text for each in corpus.lookup(Headword("boat"))] == ["We saw the boat."]


async def test_a_uri_as_vs_code_writes_it(editor):
    def uri(name):
        path = (editor.folder / name).as_posix()
        return f"file:///{quote(path[0].lower() + path[1:])}"

    editor.uri = uri
    opened = await editor.open("a.tei", tei(changes={3: bare_pos}))
    assert "%3A" in opened
    assert await editor.diagnostics(opened)
    assert list(editor.client.diagnostics) == [opened]
