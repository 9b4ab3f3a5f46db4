"""How far a pinned rule reaches, and taking it out again."""

import zipfile

import pytest

import dictionaries
from lexlint.engine.checking import Options, check_paths
from lexlint.report import pins
from stating import rule, run

NAME = "sense-has-gloss-en"


@pytest.fixture
def pair(tmp_path):
    """One exception in the first, and three in the second."""
    paths = tmp_path / "ours [1].lift", tmp_path / "theirs.lift"
    for path, entries in zip(paths, ([5], [1, 2, 3]), strict=True):
        changes = dict.fromkeys(entries, ('<gloss lang="en">', '<gloss lang="fr">'))
        path.write_text(dictionaries.lift(changes=changes), "utf-8")
    return paths


def checked(*paths):
    return check_paths(paths, Options(select=["stated-rule"]))


def counts(pair):
    return [len(checked(path).findings) for path in pair]


def test_a_rule_binds_the_dictionary_that_it_was_learned_from(pair):
    assert "alone, with 1 exception to list" in run("rules", pair[0], "--pin", NAME).stdout
    assert counts(pair) == [1, 0] and not checked(pair[1]).notes
    assert "for theirs.lift alone, with 3 exceptions" in run("rules", pair[1], "--pin", NAME).stdout
    assert counts(pair) == [1, 3]
    run("rules", pair[0], "--unpin", NAME)
    assert counts(pair) == [0, 3]
    assert "no rule called" in run("rules", pair[0], "--unpin", NAME, code=2).stderr


def test_a_rule_for_all_counts_the_exceptions_of_all(pair):
    said = run("rules", pair[0], "--pin", NAME, "--everywhere").stdout
    assert "with 4 exceptions to list. 3 of them are in 1 other dictionary." in said
    assert counts(pair) == [1, 3]
    assert "It held for every LIFT dictionary" in run("rules", pair[1], "--unpin", NAME).stdout


def test_a_rule_for_a_zipped_dictionary_gets_no_note_in_another(pair):
    with zipfile.ZipFile(zipped := pair[0].with_suffix(".zip"), "w") as archive:
        archive.write(pair[0], "inner.lift")
    run("rules", zipped, "--pin", NAME)
    assert counts([zipped, pair[1]]) == [1, 0] and not checked(pair[1]).notes


@pytest.mark.parametrize(
    ("neighbour", "files"), [("", '["parts/*"]'), ("parts", '["parts/a.lift", "parts/b.lift"]')]
)
def test_many_files_are_named_by_their_folder_if_it_is_theirs_alone(tmp_path, monkeypatch, neighbour, files):
    monkeypatch.setattr(pins, "_MOST_FILES", 1)
    (tmp_path / "parts").mkdir()
    parts = [tmp_path / "parts" / name for name in ("a.lift", "b.lift")]
    for path in (*parts, tmp_path / neighbour / "other.lift"):
        path.write_text(dictionaries.lift(40), "utf-8")
    (tmp_path / "lexlint.toml").write_text('[[dictionary]]\nfiles = ["parts/?.lift"]\n')
    run("rules", *parts, "--pin", NAME)
    assert (tmp_path / "lexlint.toml").read_text().endswith(f"files = {files}\n")


def test_a_rule_whose_dictionary_was_renamed_gets_a_note(pair):
    run("rules", pair[0], "--pin", NAME)
    (note,) = checked(pair[0].rename(pair[0].with_name("new.lift"))).notes
    assert f"“{NAME}” tests nothing: no file fits" in note


@pytest.mark.parametrize(
    ("context", "is_idle"), [("gloss/sense", True), ("sense[@no]", True), ("sense", False)]
)
def test_a_rule_that_finds_nothing_gets_a_note(pair, context, is_idle):
    pair[0].with_name("lexlint.toml").write_text(rule(context, "true()"))
    assert (
        any(f"tests nothing: no entry has “{context}”" in each for each in checked(pair[0]).notes) == is_idle
    )


@pytest.mark.parametrize("old", [b"", b"threshold = 6 # ours\n", b"\xef\xbb\xbf# ours\r\n[examples]\r\n"])
def test_unpinning_undoes_pinning(pair, old):
    (settings := pair[0].with_name("lexlint.toml")).write_bytes(old)
    run("rules", pair[0], "--pin", NAME, "--pin", "entry-has-sense")
    run("rules", pair[0], "--unpin", NAME, "--unpin", "entry-has-sense")
    assert settings.read_bytes() == old


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_unpinning_keeps_comments_and_other_tables_even_if_the_rule_is_faulty(pair, line_end):
    faulty = "[[rule]] # a\nname = 'ours'\n# b\ngood = [\n  '''\n[[rule]]\n# no comment''', # c\n]\n"
    rest = f"\n  # d\n{rule('sense', 'gloss', 'kept')}[examples]\nlanguage='en'"
    settings = pair[0].with_name("lexlint.toml")
    settings.write_bytes(f"\ufeff{faulty}{rest}".replace("\n", line_end).encode())
    run("rules", pair[0], "--unpin", "ours")
    assert settings.read_bytes() == f"\ufeff# a\n# b\n# c\n{rest}".replace("\n", line_end).encode()


def test_rules_that_are_written_as_one_list_are_left_alone(pair):
    text = "rule = [{name = 'ours', message = 'm', context = 'sense', assert = 'gloss'}]"
    (settings := pair[0].with_name("lexlint.toml")).write_text(text)
    assert "Nothing was changed" in run("rules", pair[0], "--unpin", "ours", code=2).stderr
    assert settings.read_text() == text
