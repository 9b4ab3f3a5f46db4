"""Traits and notations. Each trait's documented example is put in a regular dictionary."""

import re
from xml.sax.saxutils import escape

import pytest

from dictionaries import headword, lift, tei
from lexlint.engine.catalogue import CHECKS
from lexlint.errors import LexlintError
from lexlint.kinds.traits import TRAITS
from outcomes import fixed, summary


def put(element, text):
    return lambda entry: re.sub(
        rf"(<{element}>).*?(</)", lambda m: m[1] + escape(text) + m[2], entry, count=1
    )


def with_punctuation(changes):
    """Commas and brackets must be used rightly somewhere before a wrong one can be told."""
    return tei(
        600,
        {
            n: put("def", f"a tree-fern, or {n} reeds (in old use) by it — see 1:2 = 3. Or not")
            for n in range(100, 300)
        }
        | changes,
    )


@pytest.mark.parametrize(
    ("name", "trait"),
    [(name, trait) for name in TRAITS for trait in TRAITS[name]],
    ids=lambda x: getattr(x, "name", x),
)
def test_the_example_of_a_trait_is_found_and_mended(check, name, trait):
    element = "def" if "definition" in (trait.only_for or ["definition"]) else "orth"
    (finding,) = check(with_punctuation({70: put(element, trait.example[0])}), select=[name])
    assert (finding.pattern, finding.entry.serial) == (f"{name}: {trait.name}", 70)
    assert trait.example[0].replace("\n", "↵") in CHECKS[name].page
    if trait.fix is None:
        assert finding.fixes == []
    else:
        assert fixed(finding) == with_punctuation({70: put(element, trait.example[1])})


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("unbalanced-bracket", "def"),
        ("look-alike", "def"),
        ("wrong-script", "def"),
        ("uncommon-character", "def"),
        ("odd-length", "orth"),
        ("near-miss-value", "pos"),
        ("rare-value", "pos"),
    ],
)
def test_the_example_on_a_checks_page_is_found(check, name, element):
    value = re.search("“(.*?)”", CHECKS[name].example)[1]
    (finding,) = check(tei(600, {70: put(element, value)}), select=[name], top=1)
    assert finding.entry.serial == 70


@pytest.mark.parametrize("meant", ["café", "привет", "it’s", "αβγ", "Čeština", "Zurück", "“fern”", "à la"])
def test_garbled_letters_are_mended(check, meant):
    garbled = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in meant.encode())
    (finding,) = check(tei(changes={70: put("def", f"a {garbled} fern")}), select=["leftover-markup"])
    assert fixed(finding) == tei(changes={70: put("def", f"a {meant} fern")})


def test_a_slip_made_many_times_in_several_fields_is_one_pattern(check):
    changes = {n: put("def" if n % 2 else "quote", f"a  fern {n}") for n in range(40)}
    findings = check(tei(600, changes), select=["stray-space"])
    assert [each.pattern for each in findings] == ["stray-space: doubled space"] * 40


def test_a_space_beside_a_page_break_is_layout(check):
    assert check(tei(changes={70: ("<def>a ", "<def>a <lb/> "), 71: ("</def>", " <pb/></def>")})) == []


def test_a_wrong_headword_comes_before_surer_stray_spaces(check):
    changes = dict.fromkeys(range(20), ("<def>", "<def> ")) | {70: ("</orth>", ",</orth>")}
    assert summary(check(tei(2000, changes)))[0] == ("stray-punctuation", 70, ",")


def test_beta_code_has_brackets_and_signs_of_its_own(check):
    words = {n: put("orth", f"{headword(n)[:2]}/{headword(n)[2:]}") for n in range(400)}
    assert check(tei(400, words | {70: put("orth", "r(a/|wn"), 71: put("orth", "e)/a^r")})) == []


def test_the_ipa_has_greek_letters(check):
    def spoken(sound):
        return ("</orth>", f"</orth><pron>{sound}</pron>")

    changes = {n: spoken(headword(n).replace("e", "ə")) for n in range(600)} | {70: spoken("baθə˞")}
    assert check(tei(600, changes), select=["look-alike", "uncommon-character"]) == []


def test_a_notation_may_be_declared(check, tmp_path):
    text = tei(changes={70: put("orth", "r(awn")})
    assert "unbalanced-bracket" in {each.check for each in check(text)}
    (tmp_path / "lexlint.toml").write_text('[notation]\ntransliteration = ["form/orth"]\n')
    assert check(text, select=["unbalanced-bracket", "uncommon-character"]) == []
    (tmp_path / "lexlint.toml").write_text('[notation]\nrunes = ["orth"]\n')
    with pytest.raises(LexlintError, match="runes"):
        check(text)


def test_names_are_an_open_set(check):
    def cited(author):
        return ("</sense>", f"<bibl><author>{author}</author></bibl></sense>")

    changes = {n: cited(["Ar.", "Hom.", "Plato"][n % 3]) for n in range(200)}
    assert (
        check(tei(changes=changes | {7: cited("A.R."), 8: cited("Plate")}), select=["near-miss-value"]) == []
    )


def test_a_list_of_known_values_is_no_slip(check):
    changes = {n: put("pos", ["a", "adv", "n"][n % 3]) for n in range(200)}
    assert check(tei(changes=changes | {7: put("pos", "a adv")}), select=["value"]) == []


def test_a_label_that_speaks_by_its_attributes_is_not_empty(check):
    changes = dict.fromkeys(range(50), ("</sense>", '<lang xml:lang="fr">French</lang></sense>'))
    assert (
        check(tei(changes=changes | {70: ("</sense>", '<lang xml:lang="fr"/></sense>')}), select=["text"])
        == []
    )


def test_ideographs_and_file_names_are_not_normalised(check):
    changes = dict.fromkeys(range(60), ("</def>", " caf\u00e9</def>")) | {
        70: ("</def>", " \u8279 \ufa5d</def>")
    }
    assert check(tei(changes=changes), select=["mixed-normalisation"]) == []


def test_the_language_offered_is_the_one_that_the_text_is_like(check):
    def note(language, text):
        return ("</sense>", f'<note><form lang="{language}"><text>{text}</text></form></note></sense>')

    changes = {n: note("qaa", headword(n + 900)) for n in range(600)} | {
        70: note("pt", "the small fern near the urn")
    }
    (finding,) = check(lift(600, changes), select=["odd-language"])
    assert finding.fixes[0].title == "Change the language to en"
    assert not finding.fixes[0].is_sure
