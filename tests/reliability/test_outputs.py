"""An output replaces nothing that is read, and is as private as what it is made from."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexlint import storage

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs permission bits and links")
OUTPUTS = ["check . -o", "check . --write-baseline", "rules . -o", "train . -o"]
SETTINGS = """model = "house.lexmodel"
[spelling.lists]
en = ["words.txt"]
[examples]
corpus = "corpus"
rules = "taste.toml"
"""


@pytest.fixture
def project(run):
    run("train a.tei -o house.lexmodel")
    Path("corpus").mkdir()
    files = {"words.txt": "fosterling\n", "corpus/a.txt": "We saw a boat.\n", "taste.toml": "# ours\n"}
    for name, text in (
        files | {"lexlint.toml": SETTINGS, "pom.xml": "<project/>", "lexlint-examples.model": "{}"}
    ).items():
        Path(name).write_text(text)


def is_spared(run, line, name):
    before = Path(name).read_bytes()
    result = run(f"{line} {name}")
    return result.exit_code == 2 and "not overwritten" in result.stderr and Path(name).read_bytes() == before


@pytest.mark.parametrize("line", OUTPUTS)
def test_no_file_of_the_project_is_replaced(run, project, line):
    names = ["a.tei", "lexlint.toml", "words.txt", "corpus/../words.txt", "corpus/a.txt", "taste.toml"]
    assert [
        name for name in [*names, "pom.xml", "lexlint-examples.model"] if not is_spared(run, line, name)
    ] == []
    assert run(f"{line} lexlint-decisions.jsonl").exit_code == 2
    assert is_spared(run, line, "house.lexmodel") != line.startswith("train")


@posix_only
def test_nor_under_another_name(run, project):
    Path("soft").symlink_to("words.txt")
    Path("hard").hardlink_to("words.txt")
    assert is_spared(run, "check a.tei -o", "soft") and is_spared(run, "check a.tei -o", "hard")


def test_nor_a_file_that_the_command_names(run):
    run("check a.tei --write-baseline known")
    run("train a.tei -o lent")
    Path("taste.toml").touch()
    assert is_spared(run, "check a.tei --baseline known -o", "known")
    assert is_spared(run, "check a.tei --model lent -o", "lent")
    assert is_spared(run, "examples train judged.jsonl --rules taste.toml -o", "taste.toml")


def test_ngram_files_replace_no_word_list(run):
    Path("lexlint.toml").write_text('[spelling.lists]\nen = ["form.txt"]')
    Path("form.txt").write_text("fosterling")
    assert run("train a.tei -o model --arpa .").exit_code == 2
    assert Path("form.txt").read_text() == "fosterling" and not Path("model").exists()


@pytest.mark.parametrize("name", ["r.html", "r.json", "r.csv", "r.sarif", "r.txt"])
def test_an_earlier_report_is_replaced(run, name):
    assert [run(f"check . -o {name}").exit_code for _ in range(2)] == [1, 1]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_what_is_made_from_a_private_file_is_as_private(run, mode):
    Path("older.html").touch(0o644)
    before = {*Path().iterdir()} - {Path("older.html")}
    for name in ("a.tei", "judged.jsonl"):
        Path(name).chmod(mode)
    lines = [
        "check a.tei -o older.html",
        "check a.tei -o r.csv",
        "check a.tei --write-baseline known",
        "rules a.tei -o guide.txt",
        "train a.tei -o model --arpa .",
        "examples train judged.jsonl -o taste",
    ]
    assert all(run(line).exit_code < 2 for line in lines)
    made = {*Path().iterdir()} - before
    assert len(made) > len(lines) and [path for path in made if path.stat().st_mode & 0o777 & ~mode] == []


@posix_only
def test_a_closed_folder_makes_private_only_what_leaves_it(tmp_path):
    (tmp_path / "closed").mkdir(0o700)
    source, usual = tmp_path / "closed/a", tmp_path / "usual"
    source.touch()
    source.chmod(0o644)
    usual.touch()
    for name in ("closed/inside", "outside"):
        storage.write_atomically(tmp_path / name, b"", [source])
    assert (tmp_path / "closed/inside").stat().st_mode == usual.stat().st_mode
    assert (tmp_path / "outside").stat().st_mode & 0o777 == 0o600


def test_writers_take_turns_and_leave_no_lock(tmp_path):
    def count(_):
        with storage.locked(path):
            storage.write_atomically(path, path.read_bytes() + b"x")

    (path := tmp_path / "tally").touch()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count, range(120)))
    assert (len(path.read_bytes()), list(tmp_path.iterdir())) == (120, [path])


def test_a_read_only_file_is_refused_before_any_question(run):
    Path("a.tei").chmod(0o444)
    result = run("fix a.tei -i")
    assert (result.exit_code, result.output) == (
        2,
        "error: a.tei: the file is read-only. Nothing was changed.\n",
    )
