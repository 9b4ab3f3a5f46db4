import random
import re
from typing import get_args

import pytest

from dictionaries import headword, lift, lmf, tei, wordnet
from lexlint.checks.structure.catalogue import CHECKS
from lexlint.checks.structure.oddities import RepairKind
from lexlint.engine.checking import Options, check_paths
from lexlint.engine.questions import FLOOD
from lexlint.scoring import THRESHOLD, weights_of
from outcomes import fixed, summary


def sub(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, count=1, flags=re.DOTALL)


@pytest.mark.parametrize("make", [tei, lift, wordnet, lmf])
@pytest.mark.parametrize("count", [5, 40, 600])
def test_a_regular_dictionary_gives_nothing(check, make, count):
    assert check(make(count + 1)) == []


SLIPS = {
    "sense closed early": (
        tei,
        sub(r"        (<xr>.*?</xr>)\n      </sense>", r"      </sense>\n      \1"),
        ("misplaced-element", "<xr>"),
    ),
    "form closed late": (
        tei,
        sub(
            r"\n      </form>\n      <gramGrp>\n(.*?)\n      </gramGrp>",
            r"\n        <gramGrp>\n  \1\n        </gramGrp>\n      </form>",
        ),
        ("misplaced-element", "<gramGrp>"),
    ),
    "sense opened late": (
        tei,
        sub(r"<sense>\n        (<cit.*?>)\n  (.*?)\n  (\s*</cit>)", r"\1\n\2\n\3\n      <sense>"),
        ("misplaced-element", '<cit type="trans" xml:lang="en">'),
    ),
    "wrapper forgotten": (tei, sub(r"<gramGrp>\s*(.*?)\s*</gramGrp>", r"\1"), ("misplaced-element", "<pos>")),
    "wrapper twice": (
        tei,
        sub(r"<def>.*?</def>", r"<def>\g<0></def>"),
        ("unexpected-element", "<def>"),
    ),
    "bare text": (tei, sub(r"<orth>(.*?)</orth>", r"\1"), ("stray-text", None)),
    "another name": (tei, sub(r"<pos>(.*?)</pos>", r"<def>\1</def>"), ("wrong-element", "<def>")),
    "misspelt name": (tei, sub(r"<quote>(.*?)</quote>", r"<qoute>\1</qoute>"), ("wrong-element", "<qoute>")),
    "misspelt type": (tei, ('"trans"', '"trnas"'), ("wrong-attribute", '<cit type="trnas" xml:lang="en">')),
    "no type": (tei, ('<form type="lemma">', "<form>"), ("wrong-attribute", "<form>")),
    "swapped": (tei, sub(r"(<def>.*?</def>)(\s*)(<xr>.*?</xr>)", r"\3\2\1"), ("element-order", None)),
    "text without form": (
        lift,
        sub(r'<form lang="qaa">(.*?)</form>', r"\1"),
        ("misplaced-element", "<text>"),
    ),
    "lemma renamed": (wordnet, ("<Lemma ", "<Sense "), ("wrong-element", None)),
    "two levels up": (
        tei,
        sub(r"<xr>(<ref.*?</ref>)</xr>\n      </sense>", r"<xr></xr>\n      </sense>\n      \1"),
        ("misplaced-element", None),
    ),
    "moved far": (
        tei,
        sub(r"\n        (<pos>.*?</pos>)(.*?</def>)", r"\2\n        \1"),
        ("misplaced-element", "<pos>"),
    ),
    "inside out": (
        tei,
        sub(r"<xr>(<ref.*?>)(.*?)</ref></xr>", r"\1<xr>\2</xr></ref>"),
        ("misplaced-element", None),
    ),
    "two wrappers forgotten": (
        lift,
        sub(r'<form lang="en"><text>(a .*?)</text></form>', r"\1"),
        ("stray-text", None),
    ),
    "text left before": (tei, sub(r"<orth>(.*?)</orth>", r"\1<orth/>"), ("stray-text", None)),
    "alien wrapper": (
        tei,
        sub(r"<ref.*?</ref>", r'<font size="2">\g<0></font>'),
        ("unexpected-element", None),
    ),
    "cut in two": (
        lmf,
        sub(r'(\n *)(<feat att="language")', r"\n        </Definition>\n        <Definition>\1\2"),
        ("unexpected-element", "<Definition>"),
    ),
    "values swapped": (tei, ('"trans" xml:lang="en"', '"en" xml:lang="trans"'), ("wrong-attribute", None)),
    "attribute misnamed": (tei, ("<form type=", "<form tpye="), ("wrong-attribute", None)),
    "attribute on the child": (
        tei,
        sub(r'<form type="lemma">(\s*)<orth>', r'<form>\1<orth type="lemma">'),
        ("wrong-attribute", "<form>"),
    ),
    "stray sign": (tei, ("</def>", "</def>>"), ("stray-text", ">")),
    "misspelt att": (lmf, ('"writtenForm"', '"writenForm"'), ("wrong-attribute", None)),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("style", ["lf", "crlf", "single quotes"])
def test_one_slip_gives_one_finding_whose_fix_restores_the_very_bytes(check, slip, style):
    make, change, (name, marked) = SLIPS[slip]
    old, new = {"lf": ("\n", "\n"), "crlf": ("\n", "\r\n"), "single quotes": ('"', "'")}[style]
    (finding,) = check(make(changes={70: change}).replace(old, new))
    assert summary([finding])[0][:2] == (name, 70)
    assert marked is None or summary([finding])[0][2] == marked.replace(old, new)
    if slip in ("text without form", "two levels up"):  # Its one-line layout cannot be known from this entry.
        assert re.sub(r"\s", "", fixed(finding)) == re.sub(r"\s", "", make().replace(old, new))
    else:
        assert fixed(finding) == make().replace(old, new)


def test_the_message_gives_counts_and_a_normal_entry(check):
    (finding,) = check(tei(changes={70: SLIPS["sense closed early"][1]}))
    assert finding.message == (
        "No other entry has <xr> directly in <entry>. In 199 entries it is inside <sense>. Move it there. "
        f"Compare the entry “{finding.normal.headword}”."
    )
    assert finding.normal.serial != 70


def test_a_missing_element_is_inserted_empty_with_its_usual_children(check):
    (finding,) = check(tei(changes={9: sub(r"\n *<gramGrp>.*?</gramGrp>", "")}))
    assert finding.check == "missing-element"
    assert finding.fixes[0].needs_input
    assert fixed(finding) == tei(changes={9: sub(r"<pos>\w+", "<pos>")})


def test_two_slips_in_one_entry_give_two_findings(check):
    def both(text):
        return text.replace('"lemma"', '"lema"').replace("<def>", "<dfe>").replace("</def>", "</dfe>")

    assert sorted(each.check for each in check(tei(changes={3: both}))) == [
        "wrong-attribute",
        "wrong-element",
    ]


@pytest.mark.parametrize(("count", "step"), [(200, 100), (1500, 250)])
def test_the_same_slip_several_times_does_not_hide_itself(check, count, step):
    numbers = range(0, count, step)
    findings = check(tei(count, dict.fromkeys(numbers, SLIPS["sense closed early"][1])))
    assert [finding.entry.serial for finding in findings] == list(numbers)
    assert len({finding.pattern for finding in findings}) == 1


@pytest.mark.parametrize("times", [1, 8])
def test_merged_entries_count_even_when_frequent(check, times):
    text = tei()
    for number in range(11, 11 + 20 * times, 20):
        text = text.replace(f'    </entry>\n    <entry xml:id="e{number}">\n', "")
    findings = check(text, select=["structure"])
    assert [finding.check for finding in findings] == ["merged-entries"] * times
    assert '</sense>\n    </entry>\n    <entry xml:id="e10-2">\n      <form' in fixed(findings[0])


def test_a_split_gives_no_id_that_is_taken(check):
    text = tei().replace('xml:id="e50"', 'xml:id="e10-2"')
    [finding] = check(text.replace('    </entry>\n    <entry xml:id="e11">\n', ""), select=["structure"])
    assert '<entry xml:id="e10-3">' in fixed(finding)


def test_another_mistake_at_the_seam_does_not_hide_merged_entries(check):
    text = tei(1000)
    for number in range(11, 200, 20):
        text = text.replace(f'    </entry>\n    <entry xml:id="e{number}">\n', "      <sense></sense>\n")
    assert len(check(text, select=["merged-entries"])) == 10


def test_a_common_element_in_a_strange_place_is_reported_without_a_fix(check):
    findings = check(tei(2000, {5: ("</pos>", "</pos><quote>old use</quote>")}), select=["structure"])
    assert summary(findings) == [("unexpected-element", 5, "<quote>")]
    assert all("Remove <" not in fix.title for fix in findings[0].fixes)


def test_entries_that_lack_the_same_attribute_do_not_vouch_for_each_other(check):
    def bare(entry):
        return sub(r"\n *<gramGrp>.*?</gramGrp>", "")(entry).replace(' type="lemma"', "")

    findings = check(tei(3000, dict.fromkeys(range(3), bare)), select=["wrong-attribute"])
    assert [finding.entry.serial for finding in findings] == [0, 1, 2]


def test_no_repair_makes_an_order_that_no_entry_has(check):
    ili = ("</Definition>", "</Definition><ILIDefinition>a plant</ILIDefinition>")
    three = (ili[0], "</Definition><Definition>an urn</Definition><Definition>a kiln" + ili[1])
    changes = dict.fromkeys(range(30), ili) | {70: three}
    findings = check(wordnet(2000, synset_changes=changes), select=["structure"])
    assert "wrong-element" not in [finding.check for finding in findings]


def test_a_rare_element_that_is_at_home_is_left_alone(check):
    etymology = ("</gramGrp>", "</gramGrp>\n      <etym>from the hill speech</etym>")
    assert check(tei(1000, dict.fromkeys([5, 6, 7], etymology)), select=["structure"]) == []


@pytest.mark.parametrize("count", [600, 2000])
@pytest.mark.parametrize("element", ["<odd/>", "<odd>words</odd>"])
def test_a_one_off_element_in_a_regular_dictionary_is_reported(check, count, element):
    (finding,) = check(tei(count, {5: ("<def>", f"{element}<def>")}))
    assert (finding.check, finding.entry.serial) == ("unexpected-element", 5)
    assert "words" in element or fixed(finding) == tei(count)


def test_a_one_off_element_of_the_format_is_meant_unless_it_holds_no_word(check):
    def with_citation(text):
        element = f'<citation><form lang="qaa"><text>{text}</text></form></citation>'
        return check(lift(2000, {5: ("<trait", f"{element}<trait")}), select=["structure"])

    assert with_citation("badu") == []
    assert summary(with_citation(";")) == [("unexpected-element", 5, "<citation>")]


def test_where_many_languages_are_named_one_more_is_no_mistake(check):
    codes = [*"de fr nl es it pt ru la ar zh tr".split() * 5, "ko"]
    loans = {7 * n: ("<def>", f'<lang xml:lang="{code}"/><def>') for n, code in enumerate(codes)}
    assert check(tei(2000, loans), select=["structure"], top=10) == []


def test_lift_children_may_come_in_any_order(check):
    sense_first = sub(r"(<lexical-unit>.*?/>\n)(<sense.*</sense>\n)", r"\2\1")
    assert check(lift(changes={5: sense_first})) == []


def test_page_layout_and_comments_are_not_structure(check):
    layout = ("<sense>", '<pb n="4"/><!-- <entry> --><?editor x?><sense><lb/>')
    assert check(tei(changes={5: layout, 6: (" the ", " <lb/>the ")})) == []


def test_no_fix_drops_text(check):
    spoiled = tei(changes={5: ("<orth>", "<orth><!-- keep --><hi>very</hi> "), 9: ("<def>", "loose <def>")})
    findings = check(spoiled, select=["structure"], top=20)
    assert findings
    for finding in findings:
        for choice in range(len(finding.fixes)):
            assert sorted(re.sub(r"<(?!!).*?>|\s", "", fixed(finding, choice))) == sorted(
                re.sub(r"<(?!!).*?>|\s", "", spoiled)
            )


def test_top_lists_what_is_under_the_threshold(check):
    rare = dict.fromkeys(range(4), sub(r"\n *<xr>.*?</xr>", ""))
    assert check(tei(600, rare)) == []
    assert [finding.check for finding in check(tei(600, rare), top=2)] == ["missing-element"] * 2


@pytest.mark.parametrize("page", CHECKS, ids=lambda page: page.name)
def test_the_example_on_each_page_is_found(check, page):
    parts = {
        "<form>…</form>": "<form><orth>{word}</orth></form>",
        "<sense>…</sense>": "<sense><def>a {word}</def></sense>",
        "<gramGrp>…</gramGrp>": "<gramGrp><pos>noun</pos></gramGrp>",
    }
    form, sense, grammar = parts.values()
    cit = f'<cit type="trans"><quote>the {{word}}</quote>{grammar}</cit>'
    plain, translated = f"<entry>{form}{sense}</entry>", f"<entry>{form}<sense>{cit}</sense></entry>"
    usual, spoiled = {
        "misplaced-element": (plain.replace(sense, f"<sense>{cit}<def>a {{word}}</def></sense>"), ""),
        "wrong-element": (translated.replace("</sense>", "<def>a {word}</def></sense>"), grammar),
        "wrong-attribute": (translated, '<cit type="trans">'),
        "missing-element": (translated, cit),
        "unexpected-element": (plain, sense),
        "stray-text": (plain, sense),
    }.get(page.name, (plain, ""))
    example = page.example
    for short, whole in parts.items():
        example = example.replace(
            short, f"<sense>{cit}</sense>" if cit in usual and whole == sense else whole
        )
    entries = [usual.replace(spoiled or usual, example) if n == 9 else usual for n in range(200)]
    text = "".join(entry.format(word=headword(n)) for n, entry in enumerate(entries))
    findings = check(f"<TEI><text><body>{text}</body></text></TEI>", select=["structure"])
    assert [(each.check, each.entry.serial) for each in findings] == [(page.name, 9)]


MANY_TIMES = {
    "misspelt type": ('"trans"', '"trnas"'),
    "wrapper forgotten": sub(r"<gramGrp>\s*(.*?)\s*</gramGrp>", r"\1"),
    "bare text": sub(r"<orth>(.*?)</orth>", r"\1"),
    "no translation": sub(r"<quote>.*?</quote>", ""),
}


@pytest.mark.parametrize("slip", MANY_TIMES)
def test_a_mistake_in_every_twentieth_entry_is_found_by_signs_beyond_its_count(check, slip):
    findings = check(tei(2000, dict.fromkeys(range(0, 2000, 20), MANY_TIMES[slip])), select=["structure"])
    assert sorted(finding.entry.serial for finding in findings) == list(range(0, 2000, 20))
    assert len({finding.pattern for finding in findings}) == 1


@pytest.mark.parametrize(
    "change",
    [
        sub(r"\n *<gramGrp>.*?</gramGrp>", ""),
        sub(r" *<sense>.*</sense>\n", r"\g<0>\g<0>"),
        ('xml:lang="en"', 'xml:lang="fr"'),
    ],
)
def test_another_way_to_write_every_twentieth_entry_is_left_alone(check, change):
    assert check(tei(2000, dict.fromkeys(range(0, 2000, 20), change)), select=["structure"]) == []


def running_text(changes):
    rng, entries = random.Random(1), []
    bits = ["<foreign>ab</foreign>", "<ref>Mt 1</ref>", "<emph>see</emph>", "<gloss>boat</gloss>"]
    for n in range(400):
        form, sense = (", ".join(rng.choices(bits, k=rng.randint(1, 7))) for _ in range(2))
        head = f"{rng.choice(['', '* '])}<orth>{headword(n)}</orth>"
        entry = f"<entry><form>{head}, {form}</form><sense>as {sense}.</sense></entry>"
        entries.append(changes.get(n, str)(entry))
    return f"<TEI><text><body>{''.join(entries)}</body></text></TEI>"


def test_in_running_text_a_form_without_its_headword_is_found_and_a_new_order_is_not(check):
    changes = dict.fromkeys((5, 6, 7), sub(r"<orth>(.*?)</orth>", r"\1"))
    changes[9] = sub(r"</sense>", "<gloss>a</gloss><ref>b</ref><emph>c</emph></sense>")
    findings = check(running_text(changes), select=["structure"])
    assert sorted(finding.entry.serial for finding in findings) == [5, 6, 7]
    assert all("<orth>" in finding.reason for finding in findings)
    assert not any(fix.is_sure for finding in findings for fix in finding.fixes)


@pytest.mark.parametrize(
    ("slip", "is_sure"),
    [
        *dict.fromkeys(["wrapper forgotten", "misspelt name", "misspelt type", "swapped"], True).items(),
        *dict.fromkeys(["another name", "alien wrapper", "stray sign"], False).items(),
    ],
)
def test_a_fix_is_sure_only_if_it_has_no_rival_and_loses_nothing(check, slip, is_sure):
    make, change, _ = SLIPS[slip]
    (finding,) = check(make(changes={70: change}), select=["structure"])
    assert [fix.is_sure for fix in finding.fixes] == [is_sure] + [False] * (len(finding.fixes) - 1)


def test_what_is_listed_does_not_depend_on_how_far_down_the_search_looks(check):
    changes = {7 * n: change for n, (make, change, _) in enumerate(SLIPS.values()) if make is tei}
    listed, deep = (check(tei(400, changes), select=["structure"], top=top) for top in (None, 1000))
    described = [(each.entry.serial, each.pattern, each.score) for each in listed]
    assert len(described) > 12
    assert described == [(each.entry.serial, each.pattern, each.score) for each in deep[: len(listed)]]
    assert all(each.score < THRESHOLD for each in deep[len(listed) :])


def test_no_doubt_raises_a_score():
    doubts = "guess", "rivalry", "residue", "extent", "inline", "replaced"
    for kind in get_args(RepairKind):
        weights = weights_of(f"repair/{kind}")
        assert weights["gain"] > 0 >= max(weights[name] for name in doubts)


def test_a_normal_entry_is_offered_only_where_it_shows_what_to_do(check):
    (finding,) = check(tei(600, {5: ("<def>", "<odd>words</odd><def>")}), select=["structure"])
    assert finding.normal is None
    assert finding.message == (
        "No other entry has <odd>. Unless that is meant, delete it or move what it says to the right field. "
        "It holds “words”."
    )


def test_a_value_with_a_space_is_shown_as_it_is_written(check):
    text = tei(changes={5: ('"trans"', '"Free translatoin"')}).replace('"trans"', '"Free translation"')
    (finding,) = check(text, select=["structure"])
    assert '<cit type="Free translation" xml:lang="en">' in finding.message
    assert "%" not in finding.message + finding.fixes[0].title


@pytest.mark.parametrize(("count", "asked"), [(FLOOD - 1, []), (FLOOD, [FLOOD])])
def test_a_flood_that_only_counts_speak_against_is_asked_about(tmp_path, count, asked):
    (path := tmp_path / "marsh.tei").write_text(tei(7000, dict.fromkeys(range(count), (' type="lemma"', ""))))
    report = check_paths([path], Options(select=["structure"]))
    assert [len(each.places) for each in report.questions] == asked
    assert len(report.findings) + sum(asked) == count


def test_a_dozen_entries_without_a_sense_among_thousands_are_found(check):
    changes = dict.fromkeys(range(12), lambda text: re.sub("(?s)<sense>.*</sense>", "", text))
    assert sorted(each.entry.serial for each in check(tei(4000, changes), select=["structure"])) == [
        *range(12)
    ]


@pytest.mark.parametrize(("count", "listed"), [(2, 2), (15, 0)])
def test_a_definition_in_place_of_a_translation_may_be_a_kind_of_entry(check, count, listed):
    changes = dict.fromkeys(range(count), lambda text: text.replace("quote>", "def>"))
    assert len(check(tei(3000, changes), select=["structure"])) == listed


def in_two_languages(odd):
    def cit(language, text):
        return f'<cit type="trans" xml:lang="{language}"><quote>{text}</quote></cit>'

    english, german = (
        ["the white thing with wheat", "that which is worth"],
        ["Zwischenzeit schlecht", "Schutz zu"],
    )
    usual = [("en", english[0]), ("en", english[1]), ("de", german[0]), ("de", german[1])]
    rows = {
        n: odd if n == 136 else [(tag, f"{text} {headword(n)}") for tag, text in usual] for n in range(300)
    }
    return tei(
        300,
        {
            n: lambda text, row=row: re.sub("(?s)<cit.*</cit>", "".join(cit(*each) for each in row), text)
            for n, row in rows.items()
        },
    )


@pytest.mark.parametrize(
    ("last", "title", "languages"),
    [("zwischen Schutz", "Change the language", "en de de de"), ("worth the wheat", "Move", "en en de de")],
)
def test_the_text_tells_a_wrong_language_from_a_wrong_order(check, last, title, languages):
    row = [("en", "the wheat"), ("de", "Schutz"), ("de", "schlecht"), ("en", last)]
    [finding] = check(in_two_languages(row), select=["structure", "odd-language"])
    assert finding.fixes[0].title.startswith(title)
    assert re.findall(r'lang="(\w+)"', fixed(finding))[4 * 136 : 4 * 137] == languages.split()


def test_a_move_past_another_language_is_not_sure_unless_the_text_was_read(check):
    row = [("en", "the wheat"), ("de", "Schutz"), ("de", "schlecht"), ("en", "zwischen Schutz")]
    [finding] = check(in_two_languages(row), select=["structure"])
    assert not any(each.is_sure for each in finding.fixes)
