"""Messages and patterns as the HTML and CSV reports word them."""

import pytest

from lexlint import formats
from lexlint.report.words import in_words, pattern_in_words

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
            "Empty element: Free Translation in Example",
        ),
        ("empty-element: sense without text in entry", "Empty element: Sense without text in Entry"),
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


def test_a_users_word_in_a_pattern_is_not_taken_for_an_element():
    said = pattern_in_words(DIALECTS["tei"], "misspelt-word: pron (en)", "“pron” looks like a slip.")
    assert said == "Misspelt word: “pron” (en)"
