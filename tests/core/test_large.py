"""A large dictionary is compressed and checked in stages. That must change nothing but the memory."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from lexlint.checks.spelling import packed
from lexlint.checks.spelling.packed import Packed
from lexlint.cli import lexlint
from lexlint.dictionary import layout, opening, saving
from lexlint.engine.checking import Examination, Options
from lexlint.errors import LexlintError
from lexlint.facts import block
from lexlint.review.fixing import Revision
from lexlint.review.records import record_of
from lexlint.xml import compressed
from lexlint.xml.compressed import Compressed

SAMPLES = Path(__file__).parents[2] / "samples"
NAMES = ["marsh.tei", "marsh.lift", "marsh-lmf.xml", "marsh-wordnet.xml"]
FIXED = [
    "--pattern",
    "misplaced-element: def in entry, not in sense",
    "--pattern",
    "doubled-word: doubled in sense/def",
]


@pytest.fixture
def take_for_large(monkeypatch):
    monkeypatch.setattr(block, "BLOCK_BYTES", 5_000)

    def switch():
        monkeypatch.setattr(opening, "LARGE_BYTES", 0)
        monkeypatch.setattr(compressed, "_PIECE", 700)
        monkeypatch.setattr(layout, "_STRETCH", 900)
        monkeypatch.setattr(packed, "_AT_ONCE", 30)

    return switch


@pytest.mark.parametrize("name", NAMES)
def test_every_command_says_the_same(name, take_for_large):
    path = str(SAMPLES / name)
    commands = [["check", path, "--format", form] for form in ("text", "json", "sarif", "csv", "html")]
    commands += [["fix", path, *FIXED], ["rules", path, "--all"]]
    commands += [["compare", path, path], ["evaluate", path, path]]

    def outcomes():
        return [(each.exit_code, each.output) for each in (CliRunner().invoke(lexlint, c) for c in commands)]

    usual = outcomes()
    assert usual[0][0] == 1 and all(code in (0, 1) and output for code, output in usual)
    take_for_large()
    assert outcomes() == usual


def test_a_check_keeps_no_whole_text_and_needs_the_file_no_more(take_for_large, tmp_path):
    path = Path(shutil.copy(SAMPLES / "marsh.tei", tmp_path))
    usual = list(map(record_of, Examination(opening.open_one([path]), Options()).findings()))
    take_for_large()
    examination = Examination(opening.open_one([path]), Options())
    path.write_bytes(b"")
    assert list(map(record_of, examination.findings())) == usual
    assert isinstance(examination.dictionary.documents[0].text, Compressed)


def test_a_fix_is_not_written_over_a_file_that_has_changed(take_for_large, tmp_path):
    take_for_large()
    path = Path(shutil.copy(SAMPLES / "marsh.tei", tmp_path))
    revision = Revision(opening.open_one([path]), Options(), datetime.now(UTC))
    revision.settle(lambda finding: finding.fixes[0] if finding.check == "doubled-word" else None)
    path.write_bytes(changed := path.read_bytes().replace(b"walking", b"talking"))
    with pytest.raises(LexlintError, match="has changed since"):
        saving.write(revision.changes())
    assert path.read_bytes() == changed


def test_a_fix_writes_the_same(take_for_large, tmp_path):
    def fixed():
        path = Path(shutil.copy(SAMPLES / "marsh.tei", tmp_path))
        CliRunner().invoke(lexlint, ["fix", str(path), *FIXED, "--write"])
        return path.read_bytes()

    usual = fixed()
    take_for_large()
    assert fixed() == usual != (SAMPLES / "marsh.tei").read_bytes()


@given(st.binary(max_size=40), st.integers(-50, 50) | st.none(), st.integers(-50, 50) | st.none())
def test_a_compressed_text_is_sliced_as_bytes_are(data, start, end):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compressed, "_PIECE", 7)
        text = Compressed(data)
        assert (len(text), text[start:end], text.expanded()) == (len(data), data[start:end], data)
        assert (
            text == data
            and text != data + b"x"
            and text != data[:-1] + (b"y" if data.endswith(b"x") else b"x")
        )


@given(st.lists(st.text("abé𐐨", max_size=5), max_size=12))
def test_many_words_are_packed_as_a_few_are(words):
    def described(each):
        arrays = each.hashes, each.starts, each.ends, each.letters, each.heads, each.tails, each.left
        last = each.only(np.arange(len(each))[::-2])
        return [array.tolist() for array in arrays], list(each.words), list(last.words)

    few = described(Packed(words))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packed, "_AT_ONCE", 3)
        many = Packed(words)
        assert described(many) == few
        assert many.by_parts(lambda part: part.lengths).tolist() == list(map(len, words))
    assert few[1:] == (words, words[::-2])
