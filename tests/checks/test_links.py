"""References and ids, and what is said twice."""

import re

from dictionaries import lift, lmf, tei, wordnet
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
    assert (finding.check, finding.entry.serial, finding.normal.serial) == ("repeated-entry", 71, 70)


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
