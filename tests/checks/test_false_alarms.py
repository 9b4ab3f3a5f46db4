"""Conventions that once looked like mistakes, each beside the mistake that is still found."""

import re

import pytest
from click.testing import CliRunner

from dictionaries import headword, lift, tei, wordnet
from lexlint import api
from lexlint.cli import lexlint
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Options, check_paths
from lexlint.findings import FLOOD
from lexlint.review import baseline
from lexlint.review.comparison import compare
from lexlint.xml import edits


def everywhere(change, but=None, count=200):
    return dict.fromkeys(range(count), change) | (but or {})


def marked(findings):
    return [each.entry.data[each.start : each.end].decode() for each in findings]


def senses(*labels):
    return "</sense>", "</sense>" + "".join(
        f'<re><sense n="{n}"><def>x {n}</def></sense></re>' for n in labels
    ).replace("</re><re>", "")


def test_letters_that_name_sources_are_no_numbers(check):
    sources = {n: senses("G", "L") for n in range(20)} | {50: senses(1, 2, 4)}
    assert marked(check(tei(changes=everywhere(senses(1, 2, 3), sources)), select=["numbering"])) == ["4"]


def test_a_list_that_is_counted_from_nought_may_begin_again(check):
    text = tei(changes=everywhere(senses(0, 1, 2), {7: senses(0, 1, 0, 1), 9: senses(0, 1, 3)}))
    assert marked(check(text, select=["numbering"])) == ["3"]


def homograph(number, sounds, spelling, morph="stem"):
    def change(text):
        forms = f'<form lang="qaa-fonipa"><text>{sounds}</text></form>'
        forms += f'<form lang="qaa"><text>{spelling}</text></form>'
        text = re.sub(r'<form lang="qaa">.*?</form>', forms, text, count=1)
        return text.replace("<entry ", f'<entry order="{number}" ').replace('"stem"', f'"{morph}"')

    return change


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ([(1, "tɔ", "to"), (2, "tʊ", "to")], []),
        ([(1, "tɔ", "to"), (2, "tɔ", "*to")], []),
        ([(1, "tɔ", "to"), (2, "tʊ", "to"), (1, "tɔ", "toh"), (2, "tʊ", "toh")], []),
        ([(1, "tɔ", "to"), (2, "tɔ", "to"), (1, "tɔ", "to", "clitic"), (2, "tɔ", "to", "clitic")], []),
        ([(1, "tɔ", "to"), (3, "tʊ", "to")], ["3"]),
        ([(1, "tɔ", "to"), (1, "tɔ", "to")], ["1"]),
    ],
)
def test_homographs_are_numbered_in_any_one_writing_system_and_class(check, pair, expected):
    usual = {n: homograph(1 + n % 2, f"ˈ{headword(n // 2)}", headword(n // 2)) for n in range(190)}
    text = lift(changes=usual | {190 + n: homograph(*each) for n, each in enumerate(pair)})
    assert marked(check(text, select=["numbering"])) == expected


def test_what_holds_only_a_pointer_is_not_empty(check):
    def citing(inner):
        return "</sense>", f"<bibl>{inner}</bibl></sense>"

    odd = {3: citing('<ptr target="#e1"/>'), 4: citing("")}
    found = check(tei(400, everywhere(citing("Ode 4"), odd, 400)), select=["empty-element"])
    assert [each.entry.key for each in found] == ["e4"]


def test_a_space_in_an_element_of_running_text_is_kept(check):
    def holding(inner):
        return "<def>", f"<def>or<term>{inner}</term>"

    found = check(
        tei(changes=everywhere(holding("so"), {3: holding(" "), 4: holding("")})), select=["empty-element"]
    )
    assert [each.entry.key for each in found] == ["e4"]


def test_an_empty_ili_is_allowed_and_a_missing_one_is_not(check):
    ilis = {n: ('ili=""', f'ili="i{n}"') for n in range(1, 3000)} | {1: (' ili=""', "")}
    found = check(wordnet(3000, synset_changes=ilis), select=["missing-attribute"])
    assert [each.entry.key for each in found] == ["y1"]


def test_a_part_of_speech_may_be_abbreviated_as_in_its_list(check, tmp_path):
    short = '<abbrev><form lang="en"><text>{}</text></form></abbrev>'
    kinds = {"noun": "N", "verb": "V", "adjective": "A"}
    listed = "".join(f'<range-element id="{a}">{short.format(b)}</range-element>' for a, b in kinds.items())
    (tmp_path / "a.lift-ranges").write_text(
        f'<lift-ranges><range id="grammatical-info">{listed}</range></lift-ranges>'
    )
    changes = {
        n: lambda text, pos=pos: re.sub(r'(?<=info value=")\w+', pos, text) for n, pos in enumerate("NQ")
    }
    assert marked(check(lift(changes=changes), "a.lift", select=["value-outside-range"])) == ["Q"]


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("<lang>Ar.;</lang> also", "<lang>Ar.</lang>; also"),
        ("<lang>Ar.;</lang>; also", "<lang>Ar.</lang>; also"),
    ],
)
def test_a_mark_of_the_sentence_is_moved_and_not_lost(check, written, mended):
    def etymology(inner):
        return "</sense>", f"</sense><etym>from {inner} a fern</etym>"

    text = tei(changes=everywhere(etymology("<lang>Ar.</lang>"), {5: etymology(written)}))
    [finding] = check(text, select=["near-miss-value"])
    assert mended in edits.apply(finding.entry.data, finding.fixes[0].edits).decode()


@pytest.mark.parametrize(
    ("field", "right", "wrong", "name"),
    [
        ("def", "Blitz(schlag)", "a fern(in old use)", "glued-words"),
        ("def", 'a month: "Birth of Re"', 'a fern: "we cut the fern"', "wrong-field"),
        ("def", "树的一种，十分高大", "树的一种,十分高大", "stray-punctuation"),
    ],
)
def test_traits(check, field, right, wrong, name):
    def saying(text):
        return lambda entry: re.sub(f"(?<=<{field}>)[^<]*", text, entry)

    usual = everywhere(
        (f"</{field}>", f" (in old use), or not</{field}>"), {1: saying(right), 2: saying(wrong)}, 2000
    )
    assert [each.entry.key for each in check(tei(2000, usual), select=[name])] == ["e2"]


def compared(tmp_path, before, after):
    versions = []
    for name, text in (("before", before), ("after", after)):
        (tmp_path / name).mkdir()
        (path := tmp_path / name / "marsh.tei").write_text(text)
        versions.append(open_one([path]))
    return compare(*versions, Options())


@pytest.mark.parametrize(
    ("spaced", "mended"),
    [
        (("</def>", " (or not </def>"), ("</def>", " (or not</def>")),
        (("<def>", "<def> or not) "), ("<def>", "<def>or not) ")),
    ],
)
def test_a_finding_is_not_new_because_a_space_beside_it_was_mended(tmp_path, spaced, mended):
    comparison = compared(tmp_path, tei(changes={5: spaced}), tei(changes={5: mended}))
    assert (comparison.new, [each.check for each in comparison.open]) == ([], ["unbalanced-bracket"])


def test_nor_because_one_was_mended_in_the_headword_that_names_its_entry(tmp_path):
    def version(word):
        text = tei(
            changes={5: lambda entry: re.sub("(?<=<orth>)[^<]*", word, entry).replace("</def>", " (or</def>")}
        )
        return re.sub(r' xml:id="\w+"|<xr>.*', "", text)

    comparison = compared(tmp_path, version("bako ,limu"), version("bako, limu"))
    assert (comparison.new, len(comparison.open)) == ([], 1)


def flood(count):
    return tei(
        4000,
        {n * 9: ("</def>", " ; or not</def>") for n in range(count)}
        | {n * 9 + k: ("</def>", "; or not</def>") for n in range(400) for k in range(1, 9)},
    )


def test_the_rest_of_a_flood_is_not_new_once_it_is_listed(tmp_path):
    comparison = compared(tmp_path, flood(FLOOD), flood(FLOOD - 1))
    assert not comparison.new
    assert sum(each.check == "house-style" for each in comparison.open) == FLOOD - 1


def test_nor_does_it_fail_against_a_baseline(tmp_path):
    (path := tmp_path / "marsh.tei").write_text(flood(FLOOD))
    report = check_paths([path], Options(["house-style"]))
    assert baseline.save(report, known := tmp_path / "known.jsonl") == 0
    path.write_text(flood(FLOOD - 1))
    assert len(api.check(path, select="house-style").findings) == FLOOD - 1
    assert not api.check(path, select="house-style", baseline=known).findings


def with_examples(special):
    def example(text):
        return "</sense>", f'<cit type="example"><quote>{text}</quote></cit></sense>'

    return tei(2000, {n: example(special.get(n, f"We saw the {headword(n)} there.")) for n in range(2000)})


@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        ("We tag it #fern.", "We tag#it so.", "uncommon-character"),
        ("It is spelt with <u> here.", "It is a <u>fern here.", "leftover-markup"),
        ("- We saw it.", "We saw it,", "stray-punctuation"),
    ],
)
def test_what_a_sentence_may_have(check, right, wrong, name):
    text = with_examples({1: right.replace("<", "&lt;"), 2: wrong.replace("<", "&lt;")})
    assert [each.entry.key for each in check(text, select=[name])] == ["e2"]


def test_a_click_letter_for_an_exclamation_mark_is_replaced(check):
    [finding] = check(with_examples({1: "We saw it by the old ditchǃ"}), select=["house-style"])
    assert [edit.text for edit in finding.fixes[0].edits] == ["!"]


def test_noughts_do_not_make_other_numbers_a_sequence(check):
    changes = {n: senses(0, 0, 0, 0, 2 + n % 7) for n in range(10)} | dict.fromkeys(
        range(10, 200), senses(0, 0)
    )
    assert not check(tei(changes=changes), select=["numbering"])


@pytest.mark.parametrize(("is_answered", "left"), [(True, 0), (False, 19)])
def test_after_the_answer_one_accepted_correction_is_made_everywhere(tmp_path, is_answered, left):
    text = with_examples({n: f"We saw the {headword(n)}," for n in range(60 if is_answered else 20)})
    (path := tmp_path / "marsh.tei").write_text(text)
    for question in api.check(path, select="stray-punctuation").questions:
        CliRunner().invoke(lexlint, ["decisions", "answer", question.id, "mistake", "-d", str(path)])
    CliRunner().invoke(lexlint, ["fix", str(path), "-i", "--select", "stray-punctuation"], input="a\nq\n")
    assert path.read_text().count(",</quote>") == left


@pytest.mark.parametrize(("name", "count"), [("note", 0), ("term", 1)])
def test_a_note_has_its_own_full_stop(check, name, count):
    def ending(after):
        return "</def>", f" <{name}>Or not.</{name}>{after} so it is</def>"

    assert (
        len(check(tei(changes=everywhere(ending(""), {4: ending(".")})), select=["stray-punctuation"]))
        == count
    )


def test_the_word_that_is_quoted_has_the_letter_that_is_named(check):
    changes = everywhere(
        ("</def>", " in Ta\u0304ra</def>"), {4: ("</def>", f"{' or so' * 12} in T\u0101ra</def>")}
    )
    [finding] = check(tei(changes=changes), select=["mixed-normalisation"])
    assert finding.reason.startswith("In “T\u0101ra”, “\u0101” is stored")


def test_clauses_that_end_in_a_comma_are_one_question_and_a_definition_is_still_listed(tmp_path):
    text = with_examples(dict.fromkeys(range(60), "We saw it,")).replace("</def>", ",</def>", 1)
    (path := tmp_path / "marsh.tei").write_text(text)
    results = api.check(path, select="stray-punctuation")
    assert (len(results.findings), [len(each.places) for each in results.questions]) == (1, [60])


@pytest.mark.parametrize(
    ("said", "is_listed"), [("{0} / {0}ma / wu{0}", False), ("{0} [north]", False), ("wuwuwiwiwa{0}", True)]
)
def test_a_list_of_pronunciations_is_not_one_word(check, said, is_listed):
    def saying(n):
        return (
            "</orth>",
            f"</orth><pron>ˈ{(said if n == 9 else '{}').format(headword(n).replace('e', 'ɛ'))}</pron>",
        )

    assert bool(check(tei(changes={n: saying(n) for n in range(200)}), select=["tied-fields"])) == is_listed


def notes(*texts):
    return "</sense>", "".join(f"<note>{each}</note>" for each in texts) + "</sense>"


def test_the_filler_of_a_template_may_repeat(tmp_path):
    changes = everywhere(notes("origin:"), dict.fromkeys(range(50), notes("origin:", "origin:")))
    (path := tmp_path / "a.tei").write_text(tei(changes=changes | {70: notes("rare", "rare")}))
    report = check_paths([path], Options(select=["repeated-element"]))
    assert ([each.entry.serial for each in report.findings], report.questions) == ([70], [])


def test_many_repeated_notes_are_one_question(tmp_path):
    (path := tmp_path / "a.tei").write_text(tei(changes={n: notes(n, n) for n in range(FLOOD)}))
    report = check_paths([path], Options(select=["repeated-element"]))
    assert (report.findings, len(report.questions)) == ([], 1)


@pytest.mark.parametrize(("grammar", "count"), [("<gen>m</gen>", 0), ("<pos>adjective</pos>", 1)])
def test_a_word_with_a_gender_is_not_the_adjective_again(check, grammar, count):
    entry = (
        "<entry><form><orth>tolu</orth></form><gramGrp>{}</gramGrp><sense><def>blind</def></sense>{}</entry>"
    )
    both = entry.format("<pos>adjective</pos>", "") + entry.format(grammar, "<note>rare</note>")
    assert len(check(tei().replace("</body>", f"{both}</body>"), select=["repeated-entry"])) == count


def test_a_translation_is_held_to_the_stop_of_its_own_example(check):
    def pairs(n, *stops):
        pair = f'<form lang="qaa"><text>ba {headword(n)}{{}}</text></form><translation><form lang="en">'
        pair += f"<text>We cut {n} reeds{{}}</text></form></translation>"
        return "</sense>", f"<example>{''.join(pair.format(*each) for each in stops)}</example></sense>"

    odd = {70: pairs(70, "..", ("", "")), 80: pairs(80, "..", (".", ""))}
    usual = {n: pairs(n, ("", "") if n % 3 else "..") for n in range(600)}
    findings = check(lift(600, usual | odd), "a.lift", select=["house-style"], top=50)
    assert [each.entry.serial for each in findings if "its example has" in each.reason] == [80]


def test_a_latin_abbreviation_keeps_its_stop(check):
    changes = {70: ("</def>", " viz.</def>"), 80: ("</def>", " urn.</def>")}
    assert [each.entry.serial for each in check(tei(changes=changes), select=["house-style"], top=50)] == [80]


@pytest.mark.parametrize(
    ("usual", "odd", "count"),
    [("a {word}", "a reþn", 9), ("{word} कमल नयन सरल", "ऊन कमल", 200), ("{word}-{few}", "bako-7", 200)],
    ids=["a small field", "a letter of the script", "a digit among many"],
)
def test_a_rare_character_may_be_at_home(check, usual, odd, count):
    def text(n):
        word = headword(n) if odd.isascii() or count < 200 else chr(0x915 + n % 20) + chr(0x915 + n // 20)
        return "</sense>", f"<usg>{odd if n == 5 else usual.format(word=word, few=n % 3)}</usg></sense>"

    changes = {n: text(n) for n in range(count)}
    assert check(tei(changes=changes), select=["uncommon-character"], top=50) == []


def test_unresolved_references_of_one_marker_are_one_note(tmp_path):
    def record(n):
        target = headword(n + 1) if n % 3 else f"zz{n}"
        link = f"\\an {target}\n"
        before, after = (link, "") if n % 2 else ("", link)
        return f"\\lx {headword(n)}\n{before}\\ps n\n\\sn 1\n\\ge reed\n{after}"

    (path := tmp_path / "a.sfm").write_text("\n".join(map(record, range(200))))
    report = check_paths([path], Options(select=["dangling-reference"]))
    assert sum("not judged" in each for each in report.notes) == 1
