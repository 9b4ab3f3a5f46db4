"""References and ids, and what is said twice."""

import re

import pytest

from dictionaries import headword, lift, lmf, tei, wordnet
from lexlint.checks.links.catalogue import CHECKS
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from outcomes import fixed, summary


def twice(pattern):
    return lambda entry: re.sub(rf" *{pattern}\n", lambda m: m[0] * 2, entry, count=1, flags=re.DOTALL)


def test_a_comment_keeps_its_line_when_its_element_goes(check):
    remark = ("/>", "/> <!-- reed -->")
    repeated = {7: lambda text: twice("<SynsetRelation[^\n]*")(text.replace(*remark))}
    assert "<!-- reed -->\n      <!-- reed -->\n" in fixed(check(wordnet(synset_changes=repeated))[0])


def test_the_later_of_two_equal_senses_is_reported_once(check):
    (finding,) = check(tei(changes={70: twice("<sense>.*</sense>")}))
    assert summary([finding]) == [("repeated-element", 70, "<sense>")]
    assert finding.start == finding.entry.data.rindex(b"<sense>")
    assert fixed(finding) == tei()


def test_relations_that_differ_in_a_type_are_not_repeats(check):
    repeated = twice("<SynsetRelation[^>]*>")
    assert [each.check for each in check(wordnet(synset_changes={7: repeated}))] == ["repeated-element"]
    assert (
        check(wordnet(synset_changes={7: lambda text: repeated(text).replace("/>", ' dc:type="x"/>', 1)}))
        == []
    )


def test_a_repeat_that_is_referred_to_is_not_removed(check):
    def second_sense(entry):
        return twice("<sense .*</sense>")(entry).replace('id="s7"', 'id="first"', 1)

    (finding,) = check(
        lift(changes={7: second_sense, 9: ("</sense>", '<relation type="x" ref="s7"/></sense>')})
    )
    assert (finding.check, finding.fixes) == ("repeated-element", [])


def test_a_repeated_entry_differs_only_in_its_ids(check):
    (finding,) = check(tei(changes={70: lambda entry: entry + entry.replace('"e70"', '"copy"')}))
    assert (finding.check, finding.entry.serial, finding.twin.serial) == ("repeated-entry", 71, 70)


def test_a_dangling_reference_is_mended_with_the_nearest_id(check):
    (finding,) = check(tei(changes={70: ('"#e75"', '"#e1 #E75"')}))
    assert summary([finding]) == [("dangling-reference", 70, "E75")]
    assert fixed(finding) == tei(changes={70: ('"#e75"', '"#e1 #e75"')})


def test_the_dangling_id_of_a_list_is_the_one_marked(check):
    (finding,) = check(tei(changes={70: ('"#e75"', '"#e #e75"')}))
    assert finding.entry.data[finding.start - 2 : finding.end + 1] == b'"#e '


def test_references_may_point_out_of_the_entries(check):
    text = tei(changes={1: ("#e6", "#source"), 2: ("#e7", "other.xml#x"), 3: ("#e8", "https://example.org/")})
    assert check(text.replace("<title>", '<title xml:id="source">')) == []


def test_the_later_of_two_equal_ids_is_reported(check):
    assert summary(check(lift(changes={70: ("000000000070", "000000000069")}))) == [
        ("repeated-id", 70, "00000000-0000-4000-8000-000000000069")
    ]
    assert [each.check for each in check(tei(changes={70: ("<sense>", '<sense xml:id="e70">')}))] == [
        "repeated-id"
    ]


def test_ids_that_repeat_by_design_are_left_alone(check):
    assert check(re.sub(r'id="[^"]*" guid=("[^"]*")', r"id=\1 guid=\1", lift())) == []
    assert check(re.sub(r'Sense id="s\d+"', 'Sense id="1"', lmf())) == []


def test_a_self_reference(check):
    assert summary(check(wordnet(synset_changes={7: ('"y12"', '"y7"')}))) == [("self-reference", 207, "y7")]


OURS = [each.name for each in CHECKS]


def places(findings):
    return sorted((each.check, each.entry.serial) for each in findings)


def notes(tmp_path, *texts):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.xml").write_text(text, "utf-8")
    report = check_paths([tmp_path], Options(select=OURS))
    return places(report.findings), " ".join(report.notes)


def related(targets, kind="synonym"):
    return {n: ("</sense>", f'<relation type="{kind}" ref="{to}"/></sense>') for n, to in targets.items()}


@pytest.mark.parametrize("name", [name for name in OURS if name != "contradiction"])  # It has its own test.
def test_the_example_of_each_page_is_found(check, name):
    example = next(each for each in CHECKS if each.name == name).example
    if "Synset" in example or "LexicalEntry" in example:
        unused = re.sub(r'(id|target|synset)="([ysw])(?!1")', r'\1="other-\2', wordnet())
        if 'id="y1"' in example:
            unused = unused.replace('"y1"', '"other-y1"')
        text = unused.replace("</Lexicon>", f"{example}</Lexicon>")
    elif "lexical-unit" in example:
        text = lift().replace("</lift>", f"{example}</lift>")
    elif example.startswith("<entry"):
        text = tei().replace("</body>", f"{example}</body>")
    else:
        text = tei(changes={199: ("</entry>", f"{example}</entry>")})
    found = check(text, select=[name])
    assert found and all(
        each.entry.data.decode() in example or example in each.entry.data.decode() for each in found
    )


@pytest.mark.parametrize("count", [1, 4, 40, 100])
@pytest.mark.parametrize("lost", ["gone{}", "s9{:03}"])
def test_lost_references_are_found_however_many(check, count, lost):
    targets = {n: lost.format(n) if n < count else f"s{(n + 1) % 100}" for n in range(100)}
    assert places(check(lift(100, related(targets)), select=OURS)) == [
        ("dangling-reference", n) for n in range(count)
    ]


def test_many_lost_references_do_not_make_a_wordnet_a_part(tmp_path):
    found, said = notes(
        tmp_path, wordnet(synset_changes=dict.fromkeys(range(60), ('target="y', 'target="v-y')))
    )
    assert (len(found), said) == (60, "")


@pytest.mark.parametrize(
    "sign",
    [
        ("<Synset ", '<Synset lexfile="noun.plant" '),
        ('version="1">', 'version="1"><Requires id="v" version="1"/>'),
    ],
)
@pytest.mark.parametrize(("count", "listed"), [(60, 0), (2, 2)])
def test_a_part_says_how_many_references_it_leaves(tmp_path, sign, count, listed):
    text = wordnet(synset_changes=dict.fromkeys(range(count), ('target="y', 'target="v-y'))).replace(*sign)
    found, said = notes(tmp_path, text)
    assert len(found) == listed
    assert ("60 unresolved references were not judged" in said) == (not listed)


def test_a_file_of_one_letter_is_a_part(tmp_path):
    text = tei(changes=dict.fromkeys(range(60), ('"#e', '"#k')))
    assert len(notes(tmp_path, text)[0]) == 60
    found, said = notes(tmp_path, text.replace("<orth>", "<orth>a"))
    assert not found and "60 unresolved references" in said


def test_plain_words_are_left_with_a_note(tmp_path):
    found, said = notes(tmp_path, lift(changes=related({n: headword(5000 + n) for n in range(90)})))
    assert not found and "90 unresolved references were not judged" in said


@pytest.mark.parametrize("target", ["", "#", " "])
def test_an_empty_reference(check, target):
    changes = {n: (f'"#e{n + 5}"', f'"{target}"') for n in range(80)}
    assert places(check(tei(changes=changes), select=OURS)) == [("dangling-reference", n) for n in range(80)]


def by_headword(changes):
    words = {n: headword((n + 5) % 200) for n in range(200)} | changes
    return tei(
        changes={n: lambda text, n=n: re.sub("<ref.*</ref>", f"<ref>{words[n]}</ref>", text) for n in words}
    )


def test_a_reference_by_headword(check):
    assert check(by_headword({7: f"{headword(12).title()}²."}), select=OURS) == []
    (finding,) = check(by_headword({7: f"{headword(12)}x"}), select=OURS)
    assert (finding.check, fixed(finding)) == ("dangling-reference", by_headword({}))
    assert places(check(by_headword({7: headword(7)}), select=OURS)) == [("self-reference", 7)]


def test_an_attribute_may_hold_headwords(check):
    targets = {n: headword(n + 1) for n in range(100)} | dict.fromkeys(range(5), "zuzu")
    assert places(check(lift(changes=related(targets)), select=OURS)) == [
        ("dangling-reference", n) for n in range(5)
    ]


def test_the_text_of_a_link_is_its_targets_headword(check):
    def linked(changes):
        return re.sub(
            r'"#e(\d+)">\w+', lambda m: f'"#e{m[1]}">{changes.get(int(m[1])) or headword(int(m[1]))}', tei()
        )

    assert check(linked({12: f"{headword(12)}s"}), select=OURS) == []
    (finding,) = check(linked({12: headword(90)}), select=OURS)
    assert (finding.check, finding.entry.serial, finding.twin.serial) == ("wrong-target", 7, 12)
    assert fixed(finding) == linked({})


def test_an_entry_may_go_on_in_another_file(tmp_path):
    second = re.sub(r'"([sy])(\d)', r'"\1-\2', wordnet()).replace("<Definition>", "<Definition>not ")
    second = re.sub(r'"w(\d\d+)">(\s*<Lemma writtenForm=")', r'"x\1">\2x', second)
    found, said = notes(tmp_path, wordnet(), second)
    assert not found and "10 entries" in said
    assert notes(tmp_path, wordnet(), second.replace(headword(7), "zuzu"))[0] == [("repeated-id", 7)]


def senses(*contents):
    def written(sense):
        return "".join(w if "<" in w else f'<cit type="trans"><quote>{w}</quote></cit>' for w in sense)

    return tei(
        changes={
            7: ("</entry>", "".join(f"<sense>{written(each)}</sense>" for each in contents) + "</entry>")
        }
    )


def test_a_translation_in_two_senses(check):
    (finding,) = check(senses(["urn", "fern"], ["reed", "fern"]), select=OURS)
    assert fixed(finding) == senses(["urn", "fern"], ["reed"])
    (finding,) = check(senses(["urn", "fern", "reed"], ["reed", "fern"]), select=OURS)
    assert fixed(finding) == senses(["urn", "fern", "reed"])
    assert not finding.fixes[0].is_sure


@pytest.mark.parametrize("telling", ["<usg>bot.</usg>", "<gramGrp><pos>verb</pos></gramGrp>"])
def test_senses_that_are_told_apart_may_share_a_translation(check, telling):
    assert check(senses(["fern"], [telling, "fern"]), select=OURS) == []


def test_a_sense_with_less_in_it_adds_nothing_but_two_definitions_tell_apart(check):
    (finding,) = check(senses(["fern", "<def>a plant</def>"], ["fern"]), select=OURS)
    assert fixed(finding) == senses(["fern", "<def>a plant</def>"])
    assert check(senses(["fern", "<def>a plant</def>"], ["fern", "<def>a dye</def>"]), select=OURS) == []


def test_numbered_groups_in_one_sense_may_share_a_translation(check):
    assert check(senses(["fern", "(2) urn", "fern"]), select=OURS) == []
    assert check(senses(["fern", "urn", "fern"]), select=OURS)[0].fixes[0].is_sure


def test_a_removal_that_leaves_a_gap_in_the_numbers_is_not_sure(check):
    text = tei(
        changes={
            7: ("</entry>", "".join(f'<sense n="{n}"><def>urn</def></sense>' for n in (2, 3, 4)) + "</entry>")
        }
    )
    assert [each.fixes[0].is_sure for each in sorted(check(text, select=OURS), key=lambda f: f.start)] == [
        False,
        True,
    ]


def test_a_log_may_have_two_equal_records(check):
    assert check(senses(["<change><name>AB</name><date>2020</date></change>"] * 2), select=OURS) == []


def entry(word, gloss, pos="noun", more=""):
    form = f'<lexical-unit><form lang="qaa"><text>{word}</text></form></lexical-unit>'
    sense = f'<grammatical-info value="{pos}"/><gloss lang="en"><text>{gloss}</text></gloss>{more}'
    return f'<entry id="{word}-{gloss}-{pos}{len(more)}">{form}<sense>{sense}</sense></entry>'


NOTE = '<note><form lang="en"><text>rare</text></form></note>'


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (entry("tombuluy", "guest"), entry("tombuluy", "guest", more=NOTE), "repeated-entry"),
        (entry("tombuluy", "guest, visitor"), entry("tombuluy", "Guest"), "repeated-entry"),
        (entry("tómbu", "guest"), entry("to\u0301mbu", "guest", more=NOTE), "repeated-entry"),
        (entry("tombuluy", "guest"), entry("tomboluy", "guest"), "two-spellings"),
        (entry("ama' toyo", "uncle"), entry("amatoyo'", "uncle"), "two-spellings"),
        (entry("tombuluy", "guest"), entry("tombuluy", "ladle"), None),
        (entry("tombuluy", "guest"), entry("tombuluy", "guest", "verb"), None),
        (entry("tombuluy", "guest"), entry("pinandag", "guest"), None),
        (entry("awa", "this"), entry("aka", "this"), None),
        (entry("sandus", "change"), entry("sanduk", "change"), None),
        (
            entry("tombuluy", "guest"),
            entry("tomboluy", "guest", more='<relation type="x" ref="tombuluy-guest-noun0"/>'),
            None,
        ),
    ],
)
def test_two_entries_for_one_word(check, first, second, name):
    text = lift(changes={3: lambda text: first + text, 150: lambda text: text + second})
    found = [(each.check, each.entry.serial, each.twin.serial) for each in check(text, select=OURS)]
    assert found == [(name, 152, 3)] * bool(name)


def test_a_key_that_is_otherwise_unique(check):
    def keyed(key):
        return re.sub(r'<entry xml:id="e(\d+)"', lambda m: f'{m[0]} key="{key(int(m[1]))}"', tei())

    (finding,) = check(keyed(lambda n: f"G{7 if n == 90 else n}"), select=OURS)
    assert (finding.check, finding.entry.serial, finding.twin.serial) == ("repeated-value", 90, 7)
    assert check(keyed(lambda n: f"G{n // 2}"), select=OURS) == []
    assert check(keyed(lambda n: "none" if n % 20 == 0 else f"G{n}"), select=OURS) == []


def test_an_inverse_is_learned(check):
    wholes, parts = {n: f"s{n + 100}" for n in range(100)}, {n + 100: f"s{n}" for n in range(100) if n != 7}
    (finding,) = check(lift(changes=related(wholes, "Whole") | related(parts, "Part")), select=OURS)
    assert (finding.check, finding.entry.serial, finding.twin.serial) == ("one-way-relation", 7, 107)


def test_an_order_is_learned(check):
    def ordered(*more):
        steps = [(n, n // 3) for n in range(1, 200)] + list(more)
        written = dict.fromkeys(range(200), "")
        for part, whole in steps:
            written[part] += f'<relation type="Whole" ref="s{whole}"/>'
            written[whole] += f'<relation type="Part" ref="s{part}"/>'
        found = check(
            lift(changes={n: ("</sense>", f"{each}</sense>") for n, each in written.items()}), select=OURS
        )
        return [(each.check, {each.entry.serial, each.twin.serial}) for each in found]

    assert ordered() == []
    assert ordered((90, 10)) == [("redundant-relation", {90, 10})]
    assert [name for name, _ in ordered((10, 90))] == ["relation-cycle"]


def test_synonyms_are_of_one_part_of_speech_where_nearly_all_are(check):
    text = re.sub(
        r'info value="\w+"', 'info value="noun"', lift(600, related({n: f"s{n ^ 1}" for n in range(600)}))
    )
    text = re.sub(r'(id="s7">\s*<grammatical-info value=)"noun"', r'\1"verb"', text)
    assert places(check(text, select=OURS)) == [("wrong-target", 6), ("wrong-target", 7)]


@pytest.mark.parametrize("count", [4, 12])
def test_blind_references_to_headwords_are_found_though_many(check, count):
    text = by_headword({n: headword(5000 + n) for n in range(count)})
    assert places(check(text, select=OURS)) == [("dangling-reference", n) for n in range(count)]


@pytest.mark.parametrize("line", ['unique = ["a b"]', 'part-sign = "("'])
def test_a_wrong_declaration_of_links_is_a_clear_error(check, tmp_path, line):
    (tmp_path / "lexlint.toml").write_text(f'[format]\nextends = "tei"\n[format.links]\n{line}\n', "utf-8")
    with pytest.raises(LexlintError, match=r"lexlint\.toml.*(no regular expression|not a path)"):
        check(tei())
