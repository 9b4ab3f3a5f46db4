"""Odd things in a folder, and interruptions."""

import os
from pathlib import Path

import pytest

from lexlint import limits
from lexlint.dictionary import files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs pipes and links")


def test_a_pipe_in_a_folder_is_passed_over(spawn):
    os.mkfifo("b.xml")
    assert "60 entries in 1 file" in spawn("check .").stdout


def test_an_endless_stream_is_refused_at_the_size_limit(run, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**6)
    assert "limit of 1 MB" in run("check /dev/zero").stderr


def test_the_limit_on_tags_names_one_that_is_in_the_file(run):
    Path("b.tei").write_text(f"<TEI><entry>{''.join(f'<t{n}/>' for n in range(2001))}</entry></TEI>")
    assert "such as those of <entry>" in run("check b.tei").stderr


@pytest.mark.parametrize("target", ["nowhere", "b.xml"])
@pytest.mark.parametrize(
    "line", ["check .", "check b.xml", "check b.xml/c", "examples find b.xml --headword a"]
)
def test_a_link_that_leads_nowhere_is_named(run, target, line):
    Path("b.xml").symlink_to(target)
    result = run(line)
    assert (result.exit_code, "b.xml" in result.stderr) == (2, True)
    Path("lexlint.toml").write_text('exclude = ["b.xml", "nowhere"]')
    assert run("check .").exit_code == 1


def test_a_folder_that_cannot_be_listed_is_not_taken_as_clean(run, monkeypatch):
    def scandir(path, real=os.scandir):
        if Path(path).name == "closed":
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    Path("closed").mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    assert "closed: cannot be read" in run("check .").stderr
    Path("lexlint.toml").write_text('exclude = ["closed"]')
    assert run("check .").exit_code == 1


@pytest.mark.parametrize(("cause", "code"), [(KeyboardInterrupt, 130), (MemoryError, 2)])
def test_a_check_that_is_cut_short_does_not_exit_as_if_it_had_findings(run, monkeypatch, cause, code):
    def read(*arguments):
        raise cause

    monkeypatch.setattr(files, "read_document", read)
    assert run("check a.tei").exit_code == code
