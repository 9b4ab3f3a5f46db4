"""Messages and patterns as the HTML and CSV reports word them."""

import pytest

from lexlint import formats
from lexlint.formats.tags_in_words import in_words
from lexlint.report.findings_in_words import pattern_in_words
from lexlint.wording import excerpt

DIALECTS = {dialect.name: dialect for dialect in formats.built_in()}


@pytest.mark.parametrize(
    ("dialect", "message", "said"),
    [
        ("lift", "<lexical-unit> is odd in <entry>.", "Lexeme Form is odd in Entry."),
        ("lift", 'Of <definition><form lang="en">, 3 < 4.', "Of Definition (en), 3 < 4."),
        ("lift", 'Set <grammatical-info value="…">', "Set Grammatical Info."),
        ("lift", '<translation type="Free translation"><form lang="pt">', "Free Translation (pt)"),
        ("lift", '<field type="Bird &amp; fish"> or <note type="odd">', "Bird & fish or Note (odd)"),
        ("lift", '<trait name="morph-type" value="stme">', "Morph Type (stme)"),
        ("lift", "It lacks <grammatical-info>. Add it.", "It lacks Grammatical Info. Add it."),
        ("lift", "Change <glos> to <gloss>", "Change glos to Gloss"),
        (
            "lift",
            "“<gloss>” and “a ”b” <gloss>” are in <note>.",
            "“<gloss>” and “a ”b” <gloss>” are in Note.",
        ),
        ("lift", "“a “b” is in <note>, as is “c”.", "“a “b” is in Note, as is “c”."),
        ("tei", '<cit type="trans" xml:lang="de"><quote>', "Translation (de)"),
        ("lift", '<reversal type="ms"><form lang="ms">', "Reversal Entry (ms)"),
        ("tei", '<sense level="2">', "Sense (level 2)"),
        ("tei", '<form type="infl"><orth>', "Written Form in Form (infl)"),
        ("tei", '<ref target="…">', "target of Link"),
        (
            "tei",
            'Change <pos> to <gram type="pos">',
            'Change Part of Speech <pos> to Part of Speech <gram type="pos">',
        ),
        ("lmf", '<Definition><feat att="definition" val="…"> (fra)', "Definition (fra)"),
        ("wn-lmf", '<Lemma partOfSpeech="…">', "Part of Speech of Lemma"),
    ],
)
def test_tags_become_names_and_users_text_stays(dialect, message, said):
    assert in_words(DIALECTS[dialect], message) == said


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        (
            "empty-element: translation[type=Free%20translation] in example",
            "Empty field: Free Translation in Example",
        ),
        ("empty-element: sense without text in entry", "Empty field: Sense without text in Entry"),
        ("stray-space: leading space in note/form[lang=en]", "Stray space: leading space in Note (en)"),
        (
            "near-miss-value: 'note' for 'a/b' in trait[name=x]@value",
            "Near miss value: “note” for “a/b” in x",
        ),
        (
            "uncommon-character: U+009D in sense/#prose",
            "Uncommon character: an invisible character (U+009D) in Sense",
        ),
        ("uncommon-character: U+0023 in gloss", "Uncommon character: “#” (U+0023 number sign) in Gloss"),
    ],
)
def test_a_pattern_is_said_in_words(pattern, said):
    assert pattern_in_words(DIALECTS["lift"], pattern) == said


def test_a_preposition_of_a_pattern_is_not_taken_for_the_users_word():
    said = pattern_in_words(DIALECTS["tei"], "doubled-word: doubled in def", "“in” is doubled in <def>.")
    assert said == "Doubled word: doubled in Definition"


def test_a_users_word_in_a_pattern_is_not_taken_for_an_element():
    said = pattern_in_words(DIALECTS["tei"], "misspelt-word: pron (en)", "“pron” looks like a slip.")
    assert said == "Misspelt word: “pron” (en)"


@pytest.mark.parametrize(
    ("dialect", "message", "place", "said"),
    [
        (
            "lift",
            "This <text> is empty.",
            "sense/definition/form[lang=en]/text",
            "This Definition (en) is empty.",
        ),
        ("lift", "This <text> in <gloss> is odd.", "gloss/text", "This Text in Gloss is odd."),
        ("lift", "This <span> is empty.", "gloss/text/span", "This Styled Text in Gloss is empty."),
        ("lift", "This <relation> has no @ref.", "entry/relation", "This Lexical Relation has no target."),
        ("tei", "This <quote> is empty.", "sense/cit[type=example]/quote", "This Example is empty."),
        ("wn-lmf", "This <Synset> has no @ili.", "Synset", "This Synset has no Interlingual Index."),
    ],
)
def test_a_message_names_the_field_that_it_is_about(dialect, message, place, said):
    assert in_words(DIALECTS[dialect], message, tuple(place.split("/"))) == said


def test_a_pattern_shows_no_inner_name_and_takes_no_english_word_for_a_field():
    said = pattern_in_words(DIALECTS["wn-lmf"], "missing-relation: #upward in Synset n", "<Synset> “n”")
    assert said == "Missing relation: no link to a broader meaning in Synset “n”"
    said = pattern_in_words(DIALECTS["lift"], "placeholder: leftover label in gloss")
    assert said == "Placeholder: leftover label in Gloss"
    said = pattern_in_words(DIALECTS["lift"], "missing-attribute: ref of relation", "<relation> has no @ref.")
    assert said == "Missing value: target of Lexical Relation"


def test_an_excerpt_has_whole_words_and_shows_where_it_is_cut():
    text = "a sort of pickle that is made mostly of radish ) and is eaten with rice in the winter"
    assert excerpt(text, 46, 48) == "“…mostly of radish ) and is eaten with…”"
    assert excerpt(text, 0, 1) == "“a sort of pickle that…”"
    assert excerpt(text[:48], 0, 1) == f"“{text[:48]}”"
