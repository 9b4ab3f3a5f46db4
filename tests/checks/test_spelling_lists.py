"""Word lists: the built-in ones and their cache, a team's own, and the arithmetic that searches them."""

import json
import random
from importlib.resources import files

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from dictionaries import headword, lift, tei
from lexlint.checks.spelling import built_in, far_words, hunspell
from lexlint.checks.spelling.cache import cached
from lexlint.checks.spelling.near_words import edits_to_known, spelt_out
from lexlint.checks.spelling.packed import Packed, hash_words
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.team_lists import team_list
from lexlint.cli import lexlint
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from outcomes import summary

SLIP = tei(600, {70: ("</def>", " beside the lanetrn</def>")})
words = st.lists(st.text("abé𐐨", min_size=1, max_size=5), min_size=1, max_size=12, unique=True)


@given(words, words)
def test_the_search_finds_just_the_words_one_edit_or_leap_away(unknown, known):
    packed, alphabet = Packed.of(unknown), np.array([*map(ord, "abé𐐨")], np.uint64)
    table = Table.counting(hash_words(known[:8])) | Table.counting(hash_words(known[4:]))
    edits = edits_to_known(packed, alphabet, table)
    found = [(unknown[word], meant) for word, meant in zip(edits.word, spelt_out(packed, edits), strict=True)]
    leaps = {(a, a[:at] + a[at : at + 3][::-1] + a[at + 3 :]) for a in unknown for at in range(len(a) - 2)}
    pairs = ((a, b) for a in unknown for b in known if a != b)
    assert sorted(found) == sorted(pair for pair in pairs if OSA.distance(*pair) == 1 or pair in leaps)


@pytest.mark.parametrize("count", [0, 5, 5000])
def test_a_table_gives_the_same_for_few_words_and_many(count):
    own = [f"w{n}" for n in range(count)]
    table = Table.summing(hash_words(own), np.arange(count) + 1)
    asked = hash_words([f"w{n}" for n in range(6000)])
    expected = [n + 1 if n < count else 0 for n in range(6000)]
    assert table[asked].tolist() == expected
    assert table[asked[:9]].tolist() == expected[:9]


def test_the_forms_of_a_hunspell_dictionary_are_those_that_it_accepts(tmp_path):
    rules = """SET UTF-8
        NEEDAFFIX n
        FORBIDDENWORD x
        ONLYINCOMPOUND c
        PFX U Y 1
        PFX U 0 un .
        PFX R N 1
        PFX R 0 re [^r]
        SFX S Y 2
        SFX S y ies y
        SFX S 0 s [^y]"""
    stems = (
        "7\r\ntidy/US\r\nlock/RS po:verb\r\nrün/R\r\nscissor/nS\r\nox/S\r\noxs/x\r\nelf/c\r\nAda\tname\r\n"
    )
    settings(tmp_path, "", a_aff=rules, a_dic=stems)
    forms = sorted(hunspell.forms_of(tmp_path / "a.dic").split("\0")[:-1])
    assert forms == "Ada lock locks ox relock rün scissors tidies tidy untidies untidy".split()
    assert all(map(team_list([tmp_path / "a.dic"]).accepts, forms))


def test_each_language_s_sources_are_installed():
    for code, language in built_in.languages().items():
        assert (files("simplemma") / f"strategies/dictionaries/data/{code}.plzma").is_file()
        assert not language.pyspellchecker or (files("spellchecker") / f"resources/{code}.json.gz").is_file()
        assert not language.hunspell or (files("spylls") / "hunspell/data" / language.hunspell).is_file()


def test_the_search_further_off_allows_a_long_word_three_edits():
    pool = far_words.by_initial(["necessary", "tomorrow", "résumés", "parallel", "domestic", "épée"])
    words = ["tommorow", "necesary", "resumes", "parallax", "paradox", "demonstic", "epees", "xylem"]
    numbers, others = far_words.search(words, [pool])
    assert dict(zip((words[n] for n in numbers), others, strict=True)) == {
        "tommorow": "tomorrow",
        "resumes": "résumés",
        "parallax": "parallel",
        "demonstic": "domestic",
    }
    assert far_words.search(words, [])[1] == far_words.search([], [pool])[1] == []


def test_a_first_check_in_a_language_says_what_takes_the_time(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    (path := tmp_path / "a.tei").write_text(SLIP, "utf-8")
    for is_first in (True, False):
        built_in.LOADED.clear()
        told = []
        check_paths([path], Options(), lambda stage, share, told=told: told.append((stage, share)))
        shares = [share for stage, share in told if "word list for English" in stage]
        assert (len(shares) > 10) == is_first
        assert shares == sorted(shares)
        assert max(shares, default=0) <= 1


def test_the_search_undoes_respellings():
    packed, table = (
        Packed.of(["fuehren", "modem", "daß"]),
        Table.counting(hash_words(["führen", "modern", "dass"])),
    )
    edits = edits_to_known(packed, np.zeros(0, np.uint64), table)
    assert spelt_out(packed, edits) == ["führen", "modern", "dass"]


def test_the_cache_changes_nothing_be_it_new_kept_or_unwritable(check, tmp_path, monkeypatch):
    def outcome(folder):
        monkeypatch.setattr("platformdirs.user_cache_path", lambda name: folder)
        built_in.LOADED.clear()
        return [(each.reason, each.score) for each in check(SLIP)]

    first = outcome(tmp_path / "cache")
    assert len(first) == len(list((tmp_path / "cache").glob("words/en-*"))) == 1
    assert outcome(tmp_path / "cache") == first
    assert outcome(tmp_path / "dictionary.xml" / "no folder") == first


def test_a_damaged_cache_is_made_anew_whatever_the_damage(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    table, made = Table.counting(hash_words(["fern", "urn"])), []

    def read(name="a"):
        kept = cached(name, ["wordfreq"], dict[str, Table], lambda: made.append(name) or {name: table})[name]
        return kept.keys.tolist(), kept.values.tolist()

    right = read(), read("b")
    assert (read(), made) == (right[0], ["a", "b"])
    path, other = sorted(tmp_path.glob("words/*"))
    data = path.read_bytes()
    flipped = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in range(len(data))]
    for damaged in [b"", data[:-9], data * 2, random.Random(1).randbytes(99), other.read_bytes(), *flipped]:
        path.write_bytes(damaged)
        assert read() == right[0]
        assert path.read_bytes() == data
    path.unlink()
    path.mkdir()
    assert read() == right[0]


def settings(folder, text, **files):
    (folder / "lexlint.toml").write_text(text, "utf-8")
    for name, data in files.items():
        (folder / name.replace("_", ".")).write_bytes(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize(
    "text", ["lanetrn\n", "\ufeff# Our words\r\n\r\nfoo\r\n Lanetrn \t12\r\n", '"lanetrn";3']
)
def test_a_plain_list_adds_right_words(check, tmp_path, text):
    settings(tmp_path, '[spelling.lists]\neng = ["ours.txt"]', ours_txt=text)
    assert check(SLIP) == []


def test_a_hunspell_dictionary_judges_a_language_with_no_list(check, tmp_path):
    stems = "".join(f"{headword(n)}/A\n" for n in range(300))
    affixes = "SET UTF-8\nSFX A Y 1\nSFX A 0 ŋgu .\n"
    right = headword(72) + "ŋgu"
    slip = right[:2] + right[1:]
    text = lift(
        300,
        {
            71: (f"<text>{headword(71)}<", f"<text>{headword(71)}ŋgu<"),
            72: (f"<text>{headword(72)}<", f"<text>{slip}<"),
        },
    )
    assert check(text, "a.lift", select=["misspelt-word"]) == []
    settings(tmp_path, '[spelling.lists]\nqaa = ["q.dic"]', q_dic=f"300\n{stems}", q_aff=affixes)
    (finding,) = check(text, "a.lift", select=["misspelt-word"])
    assert (finding.entry.serial, finding.fixes[0].title) == (72, f"Change to “{right}”")


def test_a_hunspell_dictionary_says_what_is_standard_where_the_built_in_list_cannot(check, tmp_path):
    words = "rumah jendela kepala gunung pisau pohon hujan daun sepeda kantor mobil burung".split()
    glosses = [", ".join(random.Random(n).sample(words, 3)) for n in range(300)]
    usual = {n: ("<def>", f"<def xml:lang='ms'>{gloss}</def><def>") for n, gloss in enumerate(glosses)}
    text = tei(300, usual | {70: ("<def>", "<def xml:lang='ms'>jendlea, pohon</def><def>")})
    (plain,) = check(text, select=["misspelt-word"])
    settings(tmp_path, '[spelling.lists]\nms = ["e.dic"]', e_aff="SET UTF-8", e_dic="\n".join(["12", *words]))
    (vetted,) = check(text, select=["misspelt-word"])
    assert vetted.score > plain.score


@pytest.mark.parametrize(
    ("name", "files", "message"),
    [
        ("gone.txt", {}, "gone.txt: cannot be read"),
        ("a.txt", {"a_txt": b"one\ncaf\xe9\n"}, "a.txt:2: the word list is not UTF-8"),
        ("a.txt", {"a_txt": "one".encode("utf-16-le")}, "not UTF-8"),
        ("a.dic", {"a_dic": "1\nword\n"}, "needs a.aff beside it"),
        (
            "a.dic",
            {"a_dic": "1\nword\n", "a_aff": "SFX A Y many\n"},
            "cannot be read as a Hunspell dictionary",
        ),
    ],
)
def test_a_bad_list_is_an_error(check, tmp_path, name, files, message):
    settings(tmp_path, f'[spelling.lists]\nen = ["{name}"]', **files)
    with pytest.raises(LexlintError, match=message):
        check(SLIP)


def test_a_setting_gives_a_field_its_language(check, tmp_path):
    rare = tei(600, {70: ("</def>", " beside the cathedrall</def>")})
    assert summary(check(rare)) == [("misspelt-word", 70, "cathedrall")]
    settings(tmp_path, '[spelling.languages]\nsco = ["sense/def"]')
    report = check_paths([tmp_path / "dictionary.xml"], Options(select=["misspelt-word"]))
    assert report.findings == []
    assert report.notes[0].index("with no word list") < report.notes[0].index("Definition")


def test_a_setting_that_fits_no_field_is_noted(tmp_path):
    settings(tmp_path, '[spelling.lists]\nseh = ["a.txt"]\n[spelling.languages]\nfr = ["deff"]', a_txt="word")
    (path := tmp_path / "a.tei").write_text(SLIP, "utf-8")
    notes = " ".join(check_paths([path], Options(select=["misspelt-word"])).notes)
    assert "no field is in “fr” or “seh”" in notes


def test_the_inventory_counts_each_writing_system_s_letters(tmp_path):
    (path := tmp_path / "a.lift").write_text(
        lift(2, {0: (f">{headword(0)}<", ">Ŋaŋa\u0301 1<"), 1: (f">{headword(1)}<", ">ba<")}), "utf-8"
    )
    result = CliRunner().invoke(lexlint, ["inventory", str(path), "--format", "json"])
    systems = json.loads(result.stdout)["dictionaries"][0]["writing_systems"]
    assert systems[1] == {"name": "qaa", "letters": {"a": 3, "ŋ": 2, "b": 1, "\u0301": 1}}
    assert "qaa: a 3, ŋ 2, b 1, ◌\u0301 1" in CliRunner().invoke(lexlint, ["inventory", str(path)]).stdout
