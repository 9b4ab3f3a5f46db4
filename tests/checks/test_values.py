"""The value, text and reference checks: one invented case of each kind, and its look-alike that is right."""

import random
import re

import pytest

from dictionaries import headword, lift, lmf, tei, wordnet
from outcomes import fixed, summary


def put(element, text):
    return lambda entry: re.sub(rf"(<{element}>).*?(</)", lambda m: m[1] + text + m[2], entry, count=1)


# The element, what it holds, the check, the marked text, and what the first fix leaves.
TEXTS = [
    ("pos", "nuon", "near-miss-value", "nuon", "noun"),
    ("pos", "vrb", "near-miss-value", "vrb", "verb"),
    ("pos", "Verb", "near-miss-value", "Verb", "verb"),
    ("pos", "adj.", "near-miss-value", "adj.", "adjective"),
    ("pos", "noun ", "near-miss-value", "noun ", "noun"),
    ("def", " a small fern", "stray-space", " ", "a small fern"),
    ("def", "a small fern\u00a0", "stray-space", "\u00a0", "a small fern"),
    ("orth", "bako,", "stray-punctuation", ",", "bako"),
    ("orth", ";", "stray-punctuation", ";", None),
    ("def", "a fern,, a reed", "stray-punctuation", ",", "a fern, a reed"),
    ("def", "a f&#101;rn (a reed", "unbalanced-bracket", "(a reed", "a f&#101;rn (a reed)"),
    ("def", "old use) a fern", "unbalanced-bracket", "old use)", "(old use) a fern"),
    ("def", "a fern]", "unbalanced-bracket", "a fern]", "a fern"),
    ("def", "a “small fern", "unbalanced-bracket", "“", None),
    ("def", r"a fern \ge reed", "leftover-markup", r"\ge", None),
    ("def", "a &lt;i&gt;fern&lt;/i&gt;", "leftover-markup", "&lt;i&gt;fern&lt;/i&gt;", None),
    ("def", "fern &amp;amp; reed", "leftover-markup", "&amp;amp;", "fern &amp; reed"),
    ("def", "a cafÃ© by the inlet", "leftover-markup", "cafÃ©", "a café by the inlet"),
    ("def", "a small fеrn", "look-alike", "fеrn", "a small fern"),
    ("def", "малый папоротник", "wrong-script", "малый папоротник", None),
    ("def", "a small fern#check", "uncommon-character", "#", None),
    ("def", "a small\u200b fern", "uncommon-character", "\u200b", "a small fern"),
    ("orth", "bak0ma", "uncommon-character", "0", None),
    ("orth", "bako" * 20, "odd-length", "bako" * 20, None),
    ("def", 'a fern; "we cut the fern"', "wrong-field", '"we cut the fern"', None),
    ("quote", "small fern /n/", "wrong-field", "/n/", None),
    ("quote", "bakolimudunatiso", "wrong-field", "bakolimudunatiso", None),
    ("orth", "", "empty-element", '<form type="lemma">', None),
]


@pytest.mark.parametrize(("element", "text", "name", "marked", "mended"), TEXTS)
def test_a_fault_in_a_value(check, element, text, name, marked, mended):
    findings = check(tei(600, {70: put(element, text)}))
    assert summary(findings) == [(name, 70, marked)]
    if mended is None:
        assert findings[0].fixes == []
    else:
        assert fixed(findings[0]) == tei(600, {70: put(element, "\0")}).replace("\0", mended)


@pytest.mark.parametrize(
    ("element", "text"),
    [
        ("pos", "adverb"),
        ("def", "a small fern <!-- check -->"),
        ("def", "a small, pale fern"),
        ("def", "a) a fern b) a reed"),
        ("def", "a small\n          fern\n        "),
        ("def", "a café near the inlet"),
        ("def", "a fern <![CDATA[near]]> the <!-- (sic --> urn"),
    ],
)
def test_what_only_looks_odd_is_left_alone(check, element, text):
    assert check(tei(600, {70: put(element, text)})) == []


@pytest.mark.parametrize(
    ("element", "text"), [("def", "a fern "), ("orth", "pole pole pole,"), ("orth", "βako")]
)
def test_a_habit_is_no_mistake(check, element, text):
    assert check(tei(changes={n: put(element, f"{headword(n)}{text}") for n in range(0, 200, 2)})) == []


def test_an_inch_mark_is_no_quotation_mark(check):
    assert check(tei(changes={70: put("def", 'a reed of 5" (or so)')}), select=["unbalanced-bracket"]) == []


def test_a_comma_needs_its_space_where_others_have_one(check):
    changes = {n: put("quote", f"fern, reed {n}") for n in range(100)} | {150: put("quote", "fern,reed")}
    (finding,) = check(tei(changes=changes))
    assert (finding.check, finding.entry.serial) == ("glued-words", 150)
    assert "fern, reed<" in fixed(finding)


@pytest.mark.parametrize(("usual", "odd"), [("\u00e9", "e\u0301"), ("e\u0301", "\u00e9")])
def test_the_usual_normalisation_is_the_norm(check, usual, odd):
    changes = dict.fromkeys(range(60), ("</orth>", f"t{usual}</orth>"))
    (finding,) = check(tei(changes=changes | {150: ("</orth>", f"t{odd}</orth>")}))
    assert (finding.check, finding.fixes[0].is_safe) == ("mixed-normalisation", True)
    assert fixed(finding) == tei(changes=changes | {150: ("</orth>", f"t{usual}</orth>")})


def test_tied_fields_that_disagree(check):
    rng = random.Random(1)
    words = [headword(n) * rng.randint(1, 3) for n in range(300)]
    sounds = [word.replace("o", "ɔ").replace("e", "ɛ") for word in words]
    words[70], sounds[70] = "ubako", sounds[max(range(300), key=lambda n: len(words[n]))]
    changes = {n: put("orth", f"{words[n]}</orth><pron>{sounds[n]}") for n in range(300)}
    text = re.sub(r"(<pron>[^<]*)</orth>", r"\1</pron>", tei(300, changes))
    assert summary(check(text)) == [("tied-fields", 70, sounds[70])]


def test_a_rare_value_is_only_weak_evidence(check):
    assert summary(check(tei(changes={70: put("pos", "particle")}), select=["value"], top=1)) == [
        ("rare-value", 70, "particle")
    ]


@pytest.mark.parametrize("code", ["qaa", "fr", "eng", "EN"])
def test_a_language_that_is_odd_for_its_field(check, code):
    (finding,) = check(lift(changes={70: ('<gloss lang="en">', f'<gloss lang="{code}">')}))
    assert finding.check in ("odd-language", "wrong-attribute")
    assert fixed(finding) == lift()


def test_a_rare_language_beside_the_usual_one_is_left_alone(check):
    assert (
        check(lift(changes={70: ("</gloss>", '</gloss><gloss lang="fr"><text>roseau</text></gloss>')})) == []
    )


@pytest.mark.parametrize(
    ("written", "is_mended"), [('target=""', False), ("", False), ('traget="y12"', True)]
)
def test_an_attribute_that_all_others_have(check, written, is_mended):
    (finding,) = check(wordnet(synset_changes={7: ('target="y12"', written)}), ignore=["dangling-reference"])
    assert (finding.check, finding.entry.serial) == ("missing-attribute", 207)
    assert fixed(finding) == wordnet() if is_mended else finding.fixes == []


def test_ranges_list_the_allowed_values(check, tmp_path):
    elements = "".join(f'<range-element id="{name}"/>' for name in ("noun", "verb", "adjective", "adverb"))
    (tmp_path / "a.lift-ranges").write_text(
        f'<lift-ranges><range id="grammatical-info">{elements}</range></lift-ranges>'
    )

    def pos(value):
        return lambda entry: re.sub(r'info value="\w+"', f'info value="{value}"', entry)

    findings = check(lift(changes={3: pos("adverb"), 4: pos("adverbb"), 5: pos("clitic")}), "a.lift")
    assert summary(findings) == [("value-outside-range", 4, "adverbb"), ("value-outside-range", 5, "clitic")]
    assert findings[0].fixes[0].title == "Change to “adverb”"


def test_a_sibling_may_give_the_language(check):
    def definition(text, language):
        feats = f'<feat att="text" val="{text}"/><feat att="language" val="{language}"/>'
        return ("</Definition>", f"</Definition><Definition>{feats}</Definition>")

    changes = {n: definition(f"лодка {n}", "rus") for n in range(100)} | {150: definition("лодка", "eng")}
    assert summary(check(lmf(changes=changes))) == [("wrong-script", 150, "лодка")]


def example(content):
    return ("</sense>", f"<example>\n{content}</example>\n</sense>")


SAID = '<form lang="qaa"><text>bako limu</text></form>\n'
TRANSLATED = '<translation><form lang="en"><text>the boat sank</text></form></translation>\n'


def test_empty_elements_count_even_when_frequent(check):
    filled = {n: example(SAID) for n in range(100)}
    findings = check(lift(changes=filled | {n: example("") for n in range(100, 180)}))
    assert [finding.check for finding in findings] == ["empty-element"] * 80
    assert fixed(findings[0]) == lift(changes=filled | {n: example("") for n in range(101, 180)})


def test_a_page_break_outlives_the_empty_element_around_it(check):
    filled = dict.fromkeys(range(50), ("</sense>", "<note>old use</note></sense>"))
    (finding,) = check(tei(changes=filled | {70: ("</sense>", '<note><pb n="4"/></note></sense>')}))
    assert fixed(finding) == tei(changes=filled | {70: ("</sense>", '<pb n="4"/></sense>')})


def test_an_element_that_is_always_empty_is_a_mark(check):
    assert check(tei(changes=dict.fromkeys(range(50), ("</gramGrp>", "<plural/></gramGrp>")))) == []


def test_a_translation_without_its_example(check):
    changes = {n: example(SAID + TRANSLATED) for n in range(150)} | {170: example(TRANSLATED)}
    assert summary(check(lift(changes=changes), select=["text"])) == [("orphan-element", 170, "<example>")]


def test_a_second_example_cannot_lean_on_the_first(check):
    both = SAID + TRANSLATED + "</example><example>" + TRANSLATED
    changes = {n: example(SAID + TRANSLATED) for n in range(150)} | {170: example(both)}
    assert summary(check(lift(changes=changes), select=["text"])) == [("orphan-element", 170, "<example>")]


def test_one_noisy_check_does_not_fill_the_first_screen(check):
    marks = {n: put("def", f"a fern{mark}reed") for n, mark in enumerate("#@|¤^§¬¦")}
    findings = check(tei(3000, marks | {70: ("<def>", "<def> ")}))
    assert len(findings) == 9
    assert [finding.check for finding in findings].index("stray-space") == 1
