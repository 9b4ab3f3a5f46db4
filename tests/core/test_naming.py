"""Entries and fields under the names that their users know."""

import pytest

from dictionaries import entries_of, headword, wordnet
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import open_one
from lexlint.errors import LexlintError
from lexlint.formats.names import field_name


def opened(tmp_path, text):
    (tmp_path / "a.xml").write_text(text, "utf-8")
    dictionary = open_one([tmp_path / "a.xml"])
    return EntryNames(dictionary.documents), entries_of(dictionary.documents[0])


def form(language, text):
    return f'<form lang="{language}"><text>{text}</text></form>'


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        (f'<entry order="12"><lexical-unit>{form("qaa", "a-")}</lexical-unit></entry>', "a-₁₂"),
        (f'<entry order="0"><lexical-unit>{form("qaa", "a-")}</lexical-unit></entry>', "a-"),
        (f"<entry><citation>{form('qaa-fonipa', 'ʃip')}{form('qaa', 'ship')}</citation></entry>", "ship"),
        (
            f"<entry><citation>{form('qaa-x-Phonetic', 'ʃip')}</citation>"
            f"<lexical-unit>{form('qaa', 'ship')}</lexical-unit></entry>",
            "ship",
        ),
        (f"<entry><lexical-unit>{form('qaa-fonipa', 'ʃip')}</lexical-unit></entry>", "ʃip"),
        (f"<entry><lexical-unit>{form('fon', 'xo')}{form('fr', 'mot')}</lexical-unit></entry>", "xo"),
    ],
)
def test_an_entry_is_named_by_its_spelling_and_homograph(tmp_path, entry, name):
    names, (only,) = opened(tmp_path, f"<lift>{entry}</lift>")
    assert names.of(only) == name


def test_the_key_of_a_decision_is_still_the_first_form(tmp_path):
    forms = form("qaa-fonipa", "ʃip") + form("qaa", "ship")
    _, (entry,) = opened(tmp_path, f'<lift><entry order="2"><citation>{forms}</citation></entry></lift>')
    assert (entry.key, entry.headword) == ("ʃip", "ʃip")


@pytest.mark.parametrize(
    ("attributes", "senses", "name"),
    [
        ('n="2"', "<sense>here</sense>", "reed₂"),
        ('n="2071"', "<sense>a</sense><sense><sense>b</sense><sense>here</sense></sense>", "reed, sense 2.2"),
        ('key="reed3"', '<sense n="I.">a</sense><sense n="II.">here</sense>', "reed₃, sense II"),
        ("", '<sense n="1"><sense n="1.a">here</sense></sense>', "reed, sense 1.a"),
        ("", "<note>here</note><sense>a</sense><sense>b</sense>", "reed"),
    ],
)
def test_a_place_is_named_by_its_sense(tmp_path, attributes, senses, name):
    names, (entry,) = opened(tmp_path, f"<entry {attributes}><form><orth>reed</orth></form>{senses}</entry>")
    assert names.at(entry, entry.data.index(b"here")) == name


def test_a_synset_is_named_by_its_words(tmp_path):
    names, entries = opened(tmp_path, wordnet(3, {1: ('synset="y1"', "synset = 'y0'")}))
    assert names.of(entries[0]) == f"{headword(0)} (n)"
    assert [names.of(each) for each in entries[3:]] == [f"{headword(0)}, {headword(1)}", "y1", headword(2)]


def test_a_project_adds_names_of_its_own(tmp_path):
    (tmp_path / "lexlint.toml").write_text('[format]\nextends = "lift"\nnames = {gloss = "Glose"}')
    dialect = opened(tmp_path, "<lift><entry/></lift>")[1][0].document.dialect
    assert field_name(dialect, ("sense", "gloss[lang=fr]", "text")) == "Glose (fr)"
    assert field_name(dialect, ("lexical-unit",)) == "Lexeme Form"
    (tmp_path / "lexlint.toml").write_text('[format]\nextends = "lift"\nnames = {"a b" = "Glose"}')
    with pytest.raises(LexlintError, match="is not a path"):
        opened(tmp_path, "<lift><entry/></lift>")


def test_ipa_is_passed_over_whatever_its_tag_and_an_entry_without_a_headword_goes_by_its_gloss(tmp_path):
    words = [("ˈʃipa", "shipa"), ("baːt", "baat"), ("mula", "moola")]
    text = "".join(f"<entry><citation>{form('qaa', a)}{form('qab', b)}</citation></entry>" for a, b in words)
    text += '<entry><note>old</note><sense><gloss lang="en"><text>reed</text></gloss></sense></entry>'
    names, entries = opened(tmp_path, f"<lift>{text}</lift>")
    assert list(map(names.of, entries)) == ["shipa", "baat", "moola", "(no headword) ‘reed’"]
