"""What is right and once drew a finding or a harmful fix, each beside the mistake that is still shown."""

import re

import pytest

from dictionaries import TOOLBOX_RECORD, headword, tei, toolbox
from lexlint.dictionary.naming import spelling_of
from lexlint.engine.checking import Options, check_paths
from outcomes import fixed
from twins import ODD, added, changed, text_of

OWN = headword(ODD)


@pytest.fixture
def shown(tmp_path):
    """The findings, and the places of the questions."""

    def run(text, *names):
        (path := tmp_path / ("a.tei" if "<TEI" in text else "a.sfm")).write_text(text, "utf-8")
        report = check_paths([path], Options(select=names))
        return report.findings + [place for question in report.questions for place in question.places]

    return run


def marked(findings):
    return [each.entry.data[each.start : each.end].decode() for each in findings]


def records(change, record=TOOLBOX_RECORD):
    return toolbox(600, {ODD: change}, record=record)


def with_form(marker, word):
    record = TOOLBOX_RECORD.replace("\\ps", f"\\{marker} {{word}}ne\n\\ps")
    return records(lambda text: text.replace(f"{OWN}ne", word).replace(OWN, "bakolimu"), record)


@pytest.mark.parametrize("word", ["bakkolimune", "zuppy fex"])
@pytest.mark.parametrize("marker", ["va", "a", "alt", "se"])
def test_a_variant_may_differ_from_its_headword(shown, marker, word):
    assert shown(with_form(marker, word), "spelt-twice", "tied-fields") == []
    assert marked(shown(with_form("pl", word), "spelt-twice", "tied-fields")) == [word]


def test_a_variant_in_tei_may_differ_too(shown):
    def text(kind):
        form = f'<form type="{kind}"><orth>_</orth></form>'
        make = changed("(?=<gramGrp>)", form.replace("_", "{word}ne"))
        return make(form.replace("_", "bakkolimune")).replace(f">{OWN}<", ">bakolimu<")

    assert [marked(shown(text(kind), "spelt-twice")) for kind in ("variant", "inflected")] == [
        [],
        ["bakkolimune"],
    ]


@pytest.mark.parametrize(
    ("field", "expected"),
    [("\\va bakalimu", []), ("\\ph bakolimu ~ bakəlimu", []), ("\\va sare", ["bakalimu"])],
)
def test_an_example_may_use_a_variant(shown, field, expected):
    def change(text):
        return text.replace(f"Ki {OWN}", "Ki bakalimu").replace(OWN, f"bakolimu\n{field}")

    assert marked(shown(records(change), "spelt-twice")) == expected


@pytest.mark.parametrize(("usual", "expected"), [("go.to.{word}", []), ("go to {word}", ["3."])])
def test_the_number_of_a_person_is_no_number_of_a_sense(shown, usual, expected):
    text = records((usual.format(word=OWN), "3.self"), TOOLBOX_RECORD.replace("{gloss}", usual))
    findings = shown(text, "placeholder")
    assert marked(findings) == expected
    assert not any(each.fixes[0].is_sure for each in findings)


def test_a_wrapped_interlinear_sentence_is_one_example(shown):
    def lines(*pieces):
        return "".join(f"\\xv {each}\n\\xm {each.lower()}\n\\xgl go PST\n" for each in pieces)

    record = TOOLBOX_RECORD.replace("\\xv Ki {word} lu.\n", lines("Ki {word} lu."))
    changes = {
        n: (lines(f"Ki {headword(n)} lu."), lines(f"Ki {headword(n)},", "qqq zzz.")) for n in range(60)
    }
    changes[599] = lines(f"Ki {headword(599)} lu."), lines("Ki zzz qqq lu,")
    findings = shown(toolbox(600, changes, record=record))
    assert {each.entry.headword for each in findings} == {headword(599)}


def test_a_translation_that_is_marked_up_as_a_form_is_no_headword(shown):
    def entry(text):
        form = r'<cit type="translationEquivalent"><form><orth xml:lang="en">\1 (B.)</orth></form></cit>'
        text = re.sub(r'(?s)<cit type="trans".*?<quote>(.*?)</quote>.*?</cit>', form, text)
        return text.replace("<orth>", '<orth xml:lang="qaa-x-etic">')

    text = tei(200, dict.fromkeys(range(200), entry)).replace(f">{OWN}<", f">{OWN} (B.)<")
    (finding,) = shown(text, "wrong-field")
    assert spelling_of(finding.entry) == f"{OWN} (B.)"


def test_numbers_may_begin_anew_after_a_part_of_speech(shown):
    record = "\\lx {word}\n\\ps n\n\\sn 1\n\\de {definition}\n\\sn 2\n\\de {gloss}\n\n"
    for between, expected in ("\\ps v\n", []), ("", ["1"]):
        text = records(("\n\n", f"\n{between}\\sn 1\n\\de to weave\n\n"), record)
        assert marked(shown(text, "numbering")) == expected


def labels(*usual):
    make = added([f"<usg>{each}</usg>" for each in usual])
    return lambda text: make(f"<usg>{text}</usg>")


def without(pattern, word):
    return tei(500, {ODD: lambda text: re.sub(f"(?s){pattern}", "", text).replace(OWN, word)})


CYRILLIC = changed("(?<=<quote>)[^<]*", ["папоротник {word} у болота", "{word} у реки"], count=3000)
# The check, a maker of dictionaries, what is right, and what is mistaken.
TWINS = {
    "a list of labels": ("near-miss-value", labels("Obl, pl", "Obl, pl", "Pl obl"), "Pl, obl", "Pl Obl"),
    "a class named by a letter": ("near-miss-value", labels("a-decl"), "m-decl", "a-dcel"),
    "the language of an etymon": (
        "odd-language",
        lambda kind: added(f'<cit type="{kind}"><form><orth xml:lang="en">{{word}}</orth></form></cit>')(
            f'<cit type="{kind}"><form><orth xml:lang="fr">fern</orth></form></cit>'
        ),
        "etymon",
        "translation",
    ),
    "a longer label": ("near-miss-value", text_of("pos", "noun"), "nounPhrase", "nuon"),
    "initials of a source": (
        "near-miss-value",
        added("<bibl>AP</bibl>"),
        "<bibl>Ap.</bibl>",
        "<bibl>AP,</bibl>",
    ),
    "an abbreviation after a hyphen": (
        "house-style",
        CYRILLIC,
        "ждать у самого болота кого-л.",
        "ждать у самого болота.",
    ),
    "a label before a sentence": (
        "house-style",
        text_of("def", "It is a {word} by the ditch."),
        "insult: Go to the ditch and stay there.",
        "go to the ditch and stay there.",
    ),
    "a symbol": (
        "wrong-script",
        changed("(?<=<quote>)[^<]*", "большой папоротник у болота {n}", count=2000),
        "MHz",
        "a small fern",
    ),
    "a letter of the IPA": ("look-alike", text_of("orth"), "kwaβulimo", "kwaοulimo"),
    "a numeral among Chinese characters": (
        "uncommon-character",
        text_of("quote", "第三次世界{word}"),
        "第三２次世界",
        "第三#次世界",
    ),
    "an apostrophe that the spelling has": (
        "uncommon-character",
        lambda usual: text_of("orth", usual)("bako'"),
        "{word}'a",
        "{word}",
    ),
    "a marker that is spoken of": (
        "leftover-markup",
        text_of("def"),
        r"as in \\xv here",
        r"a fern \\xv here",
    ),
    "an uncertain origin": ("working-note", added(), "<etym>Malay?</etym>", "<etym>Malay???</etym>"),
    "a field note": (
        "working-note",
        added(),
        "<note>It is told at night.</note>",
        "<note>Ana told me that.</note>",
    ),
    "a phrase with no part of speech": (
        "incomplete-entry",
        lambda word: without("<gramGrp>.*</gramGrp>", word),
        "bako sare",
        "bakosare",
    ),
    "a sense that only refers": (
        "missing-element",
        lambda rest: re.sub("<def>.*</def>", "", changed("<cit.*</xr>", count=600)(rest)),
        "<xr><ref>sare</ref></xr>",
        "<xr><ref>sare</ref>, <lbl>old</lbl></xr>",
    ),
}


@pytest.mark.parametrize(("name", "make", "right", "mistaken"), TWINS.values(), ids=TWINS)
def test_what_is_right_is_left_and_its_twin_is_shown(shown, name, make, right, mistaken):
    assert [each.message for each in shown(make(right), name)] == []
    assert [each.entry.serial for each in shown(make(mistaken), name)] == [ODD]


@pytest.mark.parametrize(("text", "meant"), [("a fern(", "a fern"), ("a [small fern[", "a [small fern]")])
def test_a_bracket_at_the_end_opens_nothing(shown, text, meant):
    (finding,) = shown(text_of("def")(text), "unbalanced-bracket")
    assert fixed(finding) == text_of("def")(meant)


def test_the_translation_of_a_question_gets_a_question_mark(shown):
    phrases = {n: lambda text: re.sub(r"\.$", "", text, flags=re.MULTILINE) for n in range(300, 500)}
    question = {ODD: lambda text: re.sub(r"lu\.\n\\xe .*", r"lu?\n\\xe Is it", text)}
    (finding,) = shown(toolbox(600, phrases | question), "house-style")
    assert finding.fixes[0].title == "Add “?”"


@pytest.mark.parametrize(
    ("text", "meant"), [("蕨(芦苇）", "蕨（芦苇）"), ("a fern （reed)", "a fern (reed)")]
)
def test_brackets_of_two_widths_are_made_alike(shown, text, meant):
    (finding,) = shown(text_of("def")(text), "unbalanced-bracket")
    assert fixed(finding) == text_of("def")(meant)


def test_a_date_may_stand_anywhere_in_a_record(shown):
    def swapped(first, second):
        return records(lambda text: re.sub(rf"(\\{first} .*\n)(\\{second} .*\n)", r"\2\1", text), record)

    record = (
        TOOLBOX_RECORD.replace("\\ps", "\\ph {word}\n\\dt 01/Feb/2020\n\\ps", 1).rpartition("\\dt")[0] + "\n"
    )
    assert shown(swapped("ph", "dt"), "structure") == []
    assert shown(swapped("ge", "de"), "structure") != []


def test_letters_that_are_written_both_ways_end_up_alike(shown):
    usual = ["é {word}"] * 5 + ["e\u0301 {word}", "à {word}", "a\u0300 {word}", "a\u0300 {word}"]
    findings = shown(text_of("def", usual)("a fern"), "mixed-normalisation")
    assert set(marked(findings)) == {"e\u0301", "a\u0300"}


def test_a_file_that_is_cut_off_is_called_so(shown):
    text = tei()
    messages = [each.message for each in shown(text[: text.rindex("</orth>")], "syntax")]
    assert any("may have been cut off" in each for each in messages)


def test_many_subentries_with_only_an_example_are_one_question(tmp_path):
    subentry = "\\dt", "\\se {0}ne\n\\xv Ki {0}ne.\n\\xe It is so.\n\\dt"
    changes = {n: (subentry[0], subentry[1].format(headword(n))) for n in range(40)}
    (path := tmp_path / "a.sfm").write_text(toolbox(900, changes))
    report = check_paths([path], Options(select=["incomplete-entry"]))
    assert report.findings == []
    assert [each.message for each in report.questions] == [
        "40 subentries have no meaning of their own. Is that intended?"
    ]
