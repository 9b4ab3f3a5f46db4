"""Files that have other names, other owners, or another program holding them."""

import errno
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from dictionaries import tei
from lexlint import storage
from lexlint.engine import verdicts

as_administrator = pytest.mark.skipif(
    os.name != "posix" or os.geteuid(), reason="needs to act as other users"
)
ANNA, BEN, TEAM = 4001, 4002, 4100


@contextmanager
def acting_as(user):
    group, groups = os.getgid(), os.getgroups()
    os.setgroups([TEAM])
    os.setresgid(user, user, group)
    os.setresuid(user, user, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(group, group, group)
        os.setgroups(groups)


@pytest.fixture
def shared():
    """Other users may not enter pytest's own folders."""
    with tempfile.TemporaryDirectory() as name:
        os.chown(name, ANNA, TEAM)
        Path(name).chmod(0o2775)
        storage.write_atomically(Path(name, "a.tei"), b"old")
        with storage.locked(Path(name, "a.tei")):  # What this imports, they may not be able to read.
            pass
        yield Path(name)


@pytest.mark.parametrize("text", [b"", b"new", b"a longer text"])
def test_hard_links_are_kept(tmp_path, text):
    (tmp_path / "a").write_bytes(b"old text")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    storage.write_atomically(tmp_path / "a", text)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": text, "b": text}


@as_administrator
@pytest.mark.parametrize("writer", [0, BEN])
def test_owner_group_and_mode_are_kept(shared, writer):
    path = shared / "a.tei"
    os.chown(path, ANNA, TEAM)
    path.chmod(0o660)
    with acting_as(writer):
        storage.write_atomically(path, b"newer")
    state = path.stat()
    assert (state.st_uid, state.st_gid, state.st_mode & 0o777, path.read_bytes()) == (
        ANNA,
        TEAM,
        0o660,
        b"newer",
    )


@as_administrator
@pytest.mark.parametrize("has_an_old_lock", [False, True])
def test_a_second_user_records_decisions(shared, has_an_old_lock):
    path = shared / "lexlint-decisions.jsonl"
    for user in (ANNA, BEN, ANNA):
        with acting_as(user):
            pattern = f"check: {len(verdicts.load(path))}"
            verdicts.update(path, [verdicts.Decision(pattern=pattern, verdict="intended", version=1)])
        if has_an_old_lock:
            (lock := shared / f".{path.name}.lock").touch()
            os.chown(lock, user, TEAM)
            lock.chmod(0o644)
    assert len(verdicts.load(path)) == 3


def test_a_crash_in_a_linked_file_leaves_the_whole_text_and_is_told(run, spawn):
    Path("twin").hardlink_to("a.tei")
    crash = (
        "import os; write = os.write; os.write = lambda file, data: (write(file, data[:3000]), os._exit(9))"
    )
    assert spawn("fix a.tei --write", crash).returncode == 9
    assert "a.tei.lexlint-new. Copy that" in run("check a.tei").stderr
    assert Path("a.tei.lexlint-new").read_text() == tei(60)


def test_a_full_disk_leaves_a_linked_file_as_it_was(tmp_path, monkeypatch):
    def full(file, data, write=os.write):
        write(file, data[:2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    with monkeypatch.context() as patch, pytest.raises(storage.LexlintError, match="Nothing was changed"):
        patch.setattr(os, "write", full)
        storage.write_atomically(tmp_path / "a", b"a longer text")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


def test_when_one_file_is_held_the_others_that_changed_are_named(run, monkeypatch):
    def replace(source, target, real=Path.replace):
        if target.name == "b.tei":
            raise PermissionError(errno.EACCES, "The file is in use by another process")
        return real(source, target)

    before = Path("a.tei").read_text()
    for name in ("b.tei", "c.tei"):
        Path(name).write_text(before)
    monkeypatch.setattr(Path, "replace", replace)
    message = run("fix . --write").stderr
    assert (
        "b.tei: cannot be written: The file is in use by another process. Already changed: a.tei." in message
    )
    assert [path.read_text() == before for path in sorted(Path().glob("*.tei*"))] == [False, True, True]


@as_administrator
def test_what_is_made_from_a_file_of_a_group_is_for_that_group_alone(shared):
    shared.chmod(0o777)
    os.chown(source := shared / "a.tei", ANNA, TEAM)
    source.chmod(0o640)
    with acting_as(BEN):
        storage.write_atomically(shared / "report", b"", [source])
    state = (shared / "report").stat()
    assert (state.st_gid, state.st_mode & 0o007) == (TEAM, 0)
