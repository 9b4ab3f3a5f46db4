"""Mistakes that are made often, and what looks like them. Each is a finding, a question or left alone."""

import re
import zipfile
from itertools import chain

import pytest

from agreeing import book
from dictionaries import headword, lift, tei
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from outcomes import fixed
from twins import ODD, added, changed, text_of


@pytest.fixture
def judged(tmp_path):
    def run(text, name):
        (path := tmp_path / "a.lift" if "<lift" in text else tmp_path / "a.tei").write_text(text, "utf-8")
        report = check_paths([path], Options(select=[name]))
        return report.findings, [place for question in report.questions for place in question.places]

    return run


def form(text, language="en"):
    return f'<form lang="{language}"><text>{text}</text></form>'


def in_sense(template, usual=None, **options):
    """Of a LIFT file. The argument of the maker fills the template."""
    usual = [usual] if isinstance(usual, str) else usual
    maker = added(usual and [template.replace("_", each) for each in usual], make=lift, **options)
    return lambda text: maker(template.replace("_", text))


def several(element, usual=None, every=10):
    """A maker of dictionaries in which one entry of every few has its argument, so that counts excuse it."""

    def dictionary(text):
        pattern = rf"(?<=<{element}>)[^<]*"
        return changed(pattern, [text] + [usual or r"\g<0>"] * (every - 1))(usual or r"\g<0>")

    return dictionary


def cyrillic(text):
    return text.translate(str.maketrans("bdgklmnrstaeiou", "бдгклмнрстаеиоу"))


def transliterated(slip):
    def pair(n):
        own = headword(n)
        return ("</orth>", f"</orth><pron>{slip(cyrillic(own)) if n == ODD else cyrillic(own)}</pron>")

    return tei(400, {n: pair(n) for n in range(400)})


def with_loans(element):
    """One word in thirty has a letter that its second spelling does not follow."""

    def pair(n):
        second = cyrillic(headword(n)) if n % 30 else "ж" + cyrillic(headword(n))[1:]
        return ("</orth>", f'</orth><{element} xml:lang="qaa-Cyrl">{second}</{element}>')

    return tei(900, {n: pair(n) for n in range(900)}).replace("<orth>", '<orth xml:lang="qaa">')


OWN = headword(ODD)
INNER = r"Timu \2x\3."
NOTE, DEFINITION, HEADWORD = added(), text_of("def"), text_of("orth")
GLOSS = changed(r'(?<=<gloss lang="en"><text>)[^<]*', make=lift)
EXAMPLE = in_sense(f"<example>{form('_', 'qaa')}</example>", "Timu {word} sare.")
TRANSLATED = f"<example>{form('Timu {word}.', 'qaa')}_</example>"
TRANSLATION = f"<translation>{form('_')}</translation>"


def reversed_as(text):
    def entry(gloss, reversal):
        return f'<gloss lang="en"><text>{gloss}</text></gloss><reversal type="en">{form(reversal)}</reversal>'

    maker = changed(r'<gloss lang="en"><text>([^<]*)</text></gloss>', entry(r"\1", r"\1"), make=lift, every=2)
    return maker(entry("kola nut, mending", text))


def note(text):
    return NOTE(f"<note>{text}</note>")


def pronounced(usual):
    return changed("(?=</form>)", f"<pron>{usual}</pron>")


FINDING, QUESTION = "finding", "question"
# A maker of dictionaries, what is meant, what is mistaken, and how that is shown.
TWINS = {
    "working-note": {
        "a reminder": (note, "Used to check the nets.", "Used of nets; check this", FINDING),
        "a labelled question": (note, "A question word.", "Question: class 5", FINDING),
        "a reminder in every note": (
            lambda text: added(f"<note>{text} {{word}}</note>")(""),
            "see also",
            "check the tone of",
            FINDING,
        ),
        "a reminder in a meaning": (DEFINITION, "to check the nets (at dawn)", "a net (à vérifier)", FINDING),
        "a task": (note, "A check-up at the clinic.", "Check bako and baku", QUESTION),
        "a remark to the team": (note, "People think it is holy.", "I think it is holy.", QUESTION),
        "the record of an edit": (note, "It was a reed.", "Was: a reed", QUESTION),
        "a scholar's doubt in a note": (note, "From Malay (?)", "Is this from Malay?", QUESTION),
        "a quoted question": (note, "As in “where to?”", "As in bako?", QUESTION),
        "a gloss that asks": (GLOSS, "how many?", "spleen?", QUESTION),
        "a doubt before the word": (DEFINITION, "a fern, is it not?", "? a fern", QUESTION),
        "a question in both languages": (
            lambda other: GLOSS(f'good?</text></gloss><gloss lang="ms"><text>{other}'),
            "baikkah?",
            "baik",
            QUESTION,
        ),
        "residue": (
            in_sense(f'<field type="_">{form("nb 12")}</field>'),
            "summary",
            "import-residue",
            QUESTION,
        ),
    },
    "wrong-field": {
        "optional letters": (several("orth"), "{word}(n)", "{word} (B)", QUESTION),
        "optional words": (several("orth", "{word} ti", 40), "{word} (ti)", "{word} (old use)", QUESTION),
        "a label": (HEADWORD, "ba:ko", "alt: bako", FINDING),
        "a phrase with a comma": (HEADWORD, "timu, sare", "timu/timo", QUESTION),
        "a headword in the language of the glosses": (
            changed("(?=</lexical-unit>)", make=lift),
            form("bako", "qaa-x-old"),
            form("fern"),
            QUESTION,
        ),
        "a field with little text": (
            lambda text: lift(
                500, {ODD: ("</lexical-unit>", f"</lexical-unit><citation>{form(text, 'qaa')}</citation>")}
            ),
            "bako timu sare",
            "the hollow thatch beside the hearth",
            FINDING,
        ),
        "a name in two languages": (
            lambda text: in_sense(f"<example>{form('_', 'qaa')}</example>", "Timu {word} sare {word}.")(
                text
            ).replace(
                f'<sense id="s{ODD}">', f'<sense id="s{ODD}"><gloss lang="en"><text>{text}</text></gloss>'
            ),
            "Timu",
            "timu sare",
            FINDING,
        ),
    },
    "near-miss-value": {
        "labels that compete": (several("pos", "n", 3), "v", "N.", QUESTION),
        "a label written out": (text_of("pos", "n"), "name", "noun", FINDING),
        "two ways to join labels": (text_of("pos", ["v tr &amp; itr", "n"]), "v tr", "v tr et itr", FINDING),
        "words that differ in an accent": (
            lambda text: added(["<x>dat</x>", "<x>dat</x>", f"<x>{text}</x>"])(""),
            "dát",
            "Dat",
            QUESTION,
        ),
        "an editor's doubt": (text_of("pos", "Subst."), "Subst.?", "Subst", FINDING),
        "a compound label": (text_of("pos", "Adj."), "Adjektivpräfix", "Adjektiv", FINDING),
        "an affix among labels": (
            lambda text: added([f"<usg>{n}a</usg>" for n in range(60)])(f"<usg>{text}</usg>"),
            "7a-",
            "7A",
            FINDING,
        ),
        "the neighbour's label": (
            changed("(?=</gramGrp>)", ["<gen>m</gen>", "<gen>f</gen>"]),
            "<gen>c</gen>",
            "<gen>noun</gen>",
            FINDING,
        ),
        "an abbreviation's stop": (text_of("def", "a {word} etc., or so"), "a fetch", "a fern etc", FINDING),
        "a unit": (text_of("def", "a {word}, mm. a fern"), "of 20 mm wide", "a reed, mm a fern", FINDING),
        "a word like a label": (text_of("def", "(mat.) a {word}"), "a door mat", "(mat) a sum", FINDING),
        "a word like an abbreviation": (
            text_of("def", "a {word} (lit. a fern)"),
            "we lit it",
            "a net (lit a web)",
            FINDING,
        ),
        "a source in small letters": (
            added("<bibl>Hale p{n}; Wordlist</bibl>"),
            "<bibl>Hale 1; texts</bibl>",
            "<bibl>Hale 1; wordlist</bibl>",
            FINDING,
        ),
        "a label with another prefix": (
            text_of("pos", "Intransitive verb"),
            "Ditransitive verb",
            "Intransitve verb",
            FINDING,
        ),
        "a label's brackets": (
            text_of("def", "(bot.) a {word}"),
            "a fern, bot. name",
            "bot. a fern",
            FINDING,
        ),
    },
    "look-alike": {
        "a closing quotation mark": (
            text_of("def", "a {word}'s leaf"),
            "a ‘fern’ leaf",
            "a fern’s leaf",
            FINDING,
        ),
        "a quoted word with a glottal stop": (
            text_of("def", "a {word}'s leaf"),
            "see baʼko",
            "a fern´s leaf",
            FINDING,
        ),
        "two hyphens": (text_of("orth", "{word}-la"), "bako-la", "bako‐la", FINDING),
        "a colon for length": (pronounced("ˈ{word}ː"), "<pron>ˈbaː</pron>", "<pron>ˈba:</pron>", FINDING),
        "the right sign among makeshifts": (
            lambda both: pronounced(f"{both[0]}ə{{n}}")(f"<pron>{both[1]}ə</pron>"),
            "gɡ",
            "ɡg",
            FINDING,
        ),
        "a consonant like a vowel": (pronounced("bʊ{n}"), "<pron>ʋa</pron>", "<pron>əʋn</pron>", QUESTION),
    },
    "uncommon-character": {
        "a joiner in a script that needs it": (
            several("def"),
            "a fern, می\u200cرود",
            "a fern\u200d",
            FINDING,
        ),
        "two accents on a letter": (DEFINITION, "a fe\u0303\u0301rn", "a fe\u0301\u0301rn", FINDING),
        "marks of direction": (several("def"), "a fern", "a fern\u200e", FINDING),
        "a mark of direction in Arabic": (several("def"), "سرخس", "سرخس\u200e", QUESTION),
        "a capital at the end": (HEADWORD, "kiBako", "bakO", FINDING),
    },
    "stray-space": {
        "a word that goes on later": (
            text_of("def", "a tree-{word}"),
            "sun- and moonlight",
            "a tree- fern",
            FINDING,
        ),
        "a clitic": (
            text_of("def", "a {word} = a small fern by the ditch"),
            "used with =teba",
            "a bako =fern",
            FINDING,
        ),
        "a sound between slashes": (DEFINITION, "the /ng/ sound", "a fern /reed", FINDING),
    },
    "glued-words": {
        "an address": (DEFINITION, "see marsh.org", "a small.fern", FINDING),
        "an interlinear gloss": (DEFINITION, "small.fern; reed", "a small.fern", FINDING),
    },
    "stray-punctuation": {"an affix": (HEADWORD, "ba-", "ba--", FINDING)},
    "spelt-twice": {
        "an inflected word in an example": (
            EXAMPLE,
            f"Timu {OWN[:-1]}x.",
            f"Timu {OWN[:3]}x{OWN[3:]}.",
            FINDING,
        ),
        "an accent in an example": (EXAMPLE, f"{OWN.title()} sare.", f"Timu {OWN[:-1]}á.", FINDING),
        "a language whose words change inside": (
            lambda usual: changed(
                r"(<text>(\w\w\w)(\w*)<.*)(?=</sense>)",
                rf"\1<example>{form(usual, 'qaa')}</example>",
                make=lift,
            )(rf"\1<example>{form(INNER, 'qaa')}</example>"),
            r"Timu \2x\3.",
            r"Timu \2\3.",
            FINDING,
        ),
        "the form of a translation": (
            lambda start: changed(
                r"<orth>(\w\w\w)(\w*)</orth>\s*</form>",
                rf'\g<0><form type="infl"><orth>{start}\2s</orth></form>',
            )(rf'\g<0><form type="infl"><orth>\1{OWN[2]}\2s</orth></form>'),
            "zuz",
            r"\1",
            QUESTION,
        ),
        "a reversal with another prefix": (reversed_as, "bending", "cola nut", FINDING),
        "a form with a doubled letter": (
            changed(
                r"<orth>(\w\w\w)(\w*)</orth>\s*</form>", r'\g<0><form type="infl"><orth>\1\2s</orth></form>'
            ),
            r'\g<0><form type="infl"><orth>\1\2\2</orth></form>',
            rf'\g<0><form type="infl"><orth>\1{OWN[2]}\2s</orth></form>',
            QUESTION,
        ),
    },
    "tied-fields": {
        "a regular spelling with loans": (with_loans, "pron", "orth", QUESTION),
        "a transliteration": (transliterated, str, lambda text: "ж" + text[1:], FINDING),
    },
    "incomplete-entry": {
        "a part of speech": (
            changed(r"<grammatical-info.*</grammatical-info>", make=lift),
            r"\g<0>",
            "",
            QUESTION,
        ),
        "an example's translation": (
            in_sense(TRANSLATED, TRANSLATION.replace("_", "A fern.")),
            TRANSLATION.replace("_", "A reed."),
            "",
            QUESTION,
        ),
    },
    "house-style": {
        "an acronym's ending": (
            text_of("def", "a {word}: a fern"),
            "of DNA:n kind",
            "of this:a kind",
            FINDING,
        ),
        "a translated sentence": (
            in_sense(TRANSLATED.replace("_", TRANSLATION), ["A {word}.", "a {word} (or so)"]),
            "A reed!",
            "A reed",
            FINDING,
        ),
    },
    "placeholder": {"an interlinear gloss": (text_of("quote"), "in:GEN", "uc:place", FINDING)},
}


@pytest.mark.parametrize(
    ("name", "twins"),
    [pytest.param(name, row, id=f"{name}: {title}") for name in TWINS for title, row in TWINS[name].items()],
)
def test_only_the_mistake_is_shown(judged, name, twins):
    make, meant, mistaken, way = twins
    assert [each.reason for shown in judged(make(meant), name) for each in shown] == []
    findings, asked = judged(make(mistaken), name)
    assert (bool(findings), bool(asked)) == (way == FINDING, way == QUESTION)


@pytest.mark.parametrize(
    ("name", "make", "mistaken", "mended"),
    [
        ("working-note", GLOSS, "big laugh ?", "big laugh"),
        ("working-note", DEFINITION, "? a fern", "a fern"),
        ("wrong-field", HEADWORD, "alt: bako", "bako"),
        ("near-miss-value", text_of("pos", "n"), "noun", "n"),
        ("near-miss-value", text_of("def", "(bot.) a {word}"), "bot. é fern", "(bot.) é fern"),
        ("near-miss-value", text_of("def", "a {word} etc., or so"), "é fern etc, too", "é fern etc., too"),
        ("look-alike", text_of("def", "a {word}'s leaf"), "a ‘fern’s’ leaf", "a ‘fern's’ leaf"),
        ("uncommon-character", DEFINITION, "a fern\u200e\u200e too", "a fern too"),
        ("spelt-twice", EXAMPLE, f"{OWN.title()[:3]}x{OWN[3:]} sare.", f"{OWN.title()} sare."),
    ],
)
def test_the_fix_changes_only_the_slip(judged, name, make, mistaken, mended):
    (place,) = chain(*judged(make(mistaken), name))
    assert fixed(place) == make(mended)


def test_residue_is_removed_with_its_field(judged):
    residue = f'<field type="import-residue">{form("nb 12")}</field>\n'
    _, (place,) = judged(lift(changes={7: ("</sense>", f"{residue}</sense>")}), "working-note")
    assert fixed(place) == lift()


def test_a_spelling_that_is_not_letter_for_letter_is_left_alone(judged):
    changes = {
        n: lambda entry, n=n: re.sub(rf"(<pron>.{{{n % 5}}}).", r"\1", entry) for n in range(0, 300, 2)
    }
    assert [each for each in chain(*judged(book(changes), "tied-fields")) if "letters" in each.pattern] == []


def test_a_part_of_speech_may_be_abbreviated_as_the_project_says(tmp_path, judged):
    text = changed(r'(?<=<grammatical-info value=")\w+', make=lift)("n")
    assert len(judged(text, "near-miss-value")[0]) == 1
    (tmp_path / "a.lift-ranges").write_text(
        f'<lift-ranges><range id="grammatical-info"><range-element id="noun"><abbrev>{form("n")}</abbrev>'
        "</range-element></range></lift-ranges>"
    )
    assert judged(text, "near-miss-value") == ([], [])


def writing_system(tmp_path, inside):
    (tmp_path / "WritingSystems").mkdir(exist_ok=True)
    (path := tmp_path / "WritingSystems" / "qaa.ldml").write_text(
        f'<ldml xmlns:sil="urn://www.sil.org/ldml/0.1" xmlns:fw="urn:fw">{inside}</ldml>', "utf-8"
    )
    return path


def exemplars(text):
    return f"<characters><exemplarCharacters>{text}</exemplarCharacters></characters>"


def order(letters):
    lines = "\n".join(f"{letter} {letter.upper()}" for letter in letters)
    return (
        f"<collations><collation><special><sil:simple>{lines}</sil:simple></special></collation></collations>"
    )


def with_headword(text):
    return lift(changes={ODD: (f"<text>{OWN}", f"<text>{text}")})


@pytest.mark.parametrize(
    ("inside", "meant", "mistaken"),
    [
        (exemplars(r"[a-u \u014B {e\u0301} \-]"), "Ŋé-ba", "baz"),
        (exemplars("[a-u é]"), "be\u0301", "be\u0300"),
        (
            '<special><fw:validChars value="&lt;WordForming>'
            + "￼".join("abdegiklmnorstuŋ")
            + '"/></special>',
            "ŋa",
            "ca",
        ),
        (order("abdegiklmnorstuŋ"), "ŋá", "ca"),
    ],
)
def test_letters_are_held_to_the_writing_system(tmp_path, judged, inside, meant, mistaken):
    def unlisted(text):
        return [
            each for each in judged(with_headword(text), "uncommon-character")[0] if "project" in each.reason
        ]

    assert unlisted(mistaken) == []
    writing_system(tmp_path, inside)
    assert (len(unlisted(meant)), len(unlisted(mistaken))) == (0, 1)


@pytest.mark.parametrize("inside", ["", exemplars("[]"), exemplars("[[:Latin:]]")])
def test_a_writing_system_that_spells_out_no_letters_allows_all(tmp_path, judged, inside):
    writing_system(tmp_path, inside)
    assert judged(lift(), "uncommon-character") == ([], [])


def test_a_much_used_letter_that_the_list_lacks_is_one_question(tmp_path, judged):
    writing_system(tmp_path, exemplars("[a-t]"))
    findings, asked = judged(lift(), "uncommon-character")
    assert (findings, len(asked)) == ([], sum("u" in headword(n) for n in range(200)))


def test_writing_systems_are_read_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a/a.lift", with_headword("baz"))
        archive.write(writing_system(tmp_path, exemplars("[a-u]")), "a/WritingSystems/qaa.ldml")
    (finding,) = check_paths([tmp_path / "a.zip"], Options(select=["uncommon-character"])).findings
    assert "valid characters for qaa" in finding.reason


def test_a_damaged_writing_system_is_named(tmp_path, judged):
    writing_system(tmp_path, "<characters>")
    with pytest.raises(LexlintError, match=r"qaa\.ldml:1: not well-formed"):
        judged(lift(), "uncommon-character")


def test_the_stated_order_is_the_alphabet(tmp_path, judged):
    head, *entries = re.split("(?=<entry )", lift().removesuffix("</lift>\n"))
    entries.sort(key=lambda entry: entry.partition("<text>")[2])
    text = f"{head}{''.join(entries)}</lift>"
    writing_system(tmp_path, order("abdegiklmnorstu"))
    assert judged(text, "alphabetical-order") == ([], [])
    moved = [each for each in entries if "<text>b" in each.partition("</form>")[0]][:1]
    entries = [each for each in entries if not each.partition("<text>")[2].startswith("b")]
    at = next(n for n, each in enumerate(entries) if each.partition("<text>")[2].startswith("r"))
    text = f"{head}{''.join(entries[:at] + moved + entries[at:])}</lift>"
    assert len([*chain(*judged(text, "alphabetical-order"))]) == 1
    writing_system(tmp_path, order("adegiklmnobrstu"))
    assert judged(text, "alphabetical-order") == ([], [])
