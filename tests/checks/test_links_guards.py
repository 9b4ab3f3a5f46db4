"""What looks like a broken link or a repeat and is none, each beside the like case that is one."""

import re

import pytest

from dictionaries import headword, lift, tei
from lexlint.checks.links.catalogue import CHECKS
from lexlint.engine.checking import Options, check_paths
from wordnets import both, change, link, tree

OURS = [each.name for each in CHECKS]


@pytest.fixture
def found(check):
    return lambda text: sorted((each.check, each.entry.serial) for each in check(text, select=OURS))


@pytest.fixture
def named(check):
    return lambda text: sorted((each.check, each.entry.key) for each in check(text, select=OURS))


def relations(*links, size=200):
    """A LIFT file of nouns. Each link is from a sense, of a type, to an id."""
    written = {}
    for source, kind, target in links:
        written[source] = written.get(source, "") + f'<relation type="{kind}" ref="{target}"/>'
    text = lift(size, {n: ("</sense>", f"{each}</sense>") for n, each in written.items()})
    return re.sub(r'info value="\w+"', 'info value="noun"', text)


def of_sense(entry, kind, target):
    return change(entry, "</Sense>", f'<SenseRelation relType="{kind}" target="{target}"/></Sense>')


def test_only_the_declared_reverse_answers_a_relation(named):
    assert named(change("y3", '"hyponym" target="y7"', '"also" target="y7"')(tree(9))) == [
        ("one-way-relation", "y7")
    ]


def test_only_the_usual_reverse_answers_a_relation(found):
    wholes = [(n, "Whole", f"s{n + 100}") for n in range(100)]
    parts = [(n + 100, "Compare" if n == 7 else "Part", f"s{n}") for n in range(100)]
    assert found(relations(*wholes, *parts)) == [("one-way-relation", 7)]


def test_a_type_that_is_never_answered_needs_no_reverse(found):
    assert found(relations(*((n, "Synonym", f"s{n + 100}") for n in range(100)))) == []


def test_a_link_to_the_entry_answers_one_from_its_sense(found):
    links = [(n, "Synonym", f"s{n ^ 1}") for n in range(200) if n != 7]
    assert found(relations(*links)) == [("one-way-relation", 6)]
    assert ("one-way-relation", 6) not in found(relations(*links, (7, "Synonym", f"{headword(6)}_6")))


def test_a_synset_need_not_answer_a_sense(named):
    assert named(of_sense("w7", "domain_topic", "y2")(tree(9))) == []
    assert named(of_sense("w7", "domain_topic", "s2")(tree(9))) == [("one-way-relation", "w7")]


def test_a_lost_or_doubled_target_need_not_answer(named):
    assert named(link(7, "antonym", 0)(tree(9))) == [("dangling-reference", "y7")]
    doubled = both(of_sense("w7", "antonym", "s2"), change("w3", '"s3"', '"s2"'))
    assert named(doubled(tree(9))) == [("repeated-id", "w3")]


def test_a_link_to_itself_is_no_circle_and_lacks_no_reverse(named):
    assert named(link(7, "hypernym", 7)(tree(9))) == [("self-reference", "y7")]


def test_relations_between_equals_may_form_a_circle(found):
    ring = [(n, "Synonym", f"s{(n + step) % 200}") for n in range(200) for step in (1, 2, -1, -2)]
    assert found(relations(*ring)) == []


def test_only_relations_that_lead_upward_have_short_cuts(named):
    steps = [(7, 6), (6, 5), (7, 5)]
    parts = [each for a, b in steps for each in (link(a, "holo_part", b), link(b, "mero_part", a))]
    assert named(both(*parts)(tree(9))) == []
    assert named(both(link(7, "also", 6), link(6, "also", 7))(tree(9))) == []


def test_a_sense_may_point_at_its_sister(found):
    sister = '<sense id="t7"><relation type="x" ref="{}"/></sense></entry>'
    others = {n: ("</sense>", f'<relation type="x" ref="s{n + 1}"/></sense>') for n in range(10, 150)}
    assert found(lift(changes=others | {7: ("</entry>", sister.format("s7"))})) == []
    assert found(lift(changes=others | {7: ("</entry>", sister.format("t7"))})) == [("self-reference", 7)]


def test_a_kind_of_reference_may_always_point_at_its_own_entry(found):
    assert found(relations(*((n, "Self", f"s{n}") for n in range(200)))) == []


def by_headword(words, changes=()):
    words = {n: headword((n + 5) % 200) for n in range(200)} | words
    text = re.sub(r'<ref target="#e(\d+)">\w+', lambda m: f"<ref>{words[(int(m[1]) - 5) % 200]}", tei())
    return text.replace(*changes) if changes else text


def test_a_reference_to_its_own_headword_may_mean_a_homograph_or_a_sense(found):
    assert found(by_headword({7: headword(7)})) == [("self-reference", 7)]
    assert found(by_headword({7: f"{headword(7)} 2"})) == []
    assert found(by_headword({7: headword(7)}, (headword(90), headword(7)))) == []


def test_a_reference_may_name_any_form(found):
    variant = f'{headword(90)}</orth></form><form type="variant"><orth>zuzu</orth>'
    assert found(by_headword({7: "zuzu"})) == [("dangling-reference", 7)]
    assert found(by_headword({7: "zuzu"}, (f"{headword(90)}</orth>", variant))) == []


def test_a_reference_without_letters_names_no_headword(found):
    assert found(by_headword({7: "3."})) == []


def test_an_id_in_a_broken_entry_can_be_pointed_at(named):
    assert named(change("y7", "<Definition>", "<Definition <")(tree(9))) == []


def test_parts_of_speech_are_compared_only_where_both_ends_have_one(found):
    text = relations(*((n, "synonym", f"s{n ^ 1}") for n in range(600)), size=600)
    own = r'(id="s7">\s*)<grammatical-info value="noun">\s*</grammatical-info>'
    assert found(re.sub(own, r"\1", text)) == []
    assert len(found(re.sub(own, r'\1<grammatical-info value="verb"/>', text))) == 2


def test_a_type_of_relation_may_join_unlike_parts_of_speech(found):
    assert (
        found(
            lift(
                changes={n: ("</sense>", f'<relation type="x" ref="s{n ^ 1}"/></sense>') for n in range(200)}
            )
        )
        == []
    )


def test_the_text_of_a_link_may_be_a_variant_of_its_target(found):
    text = re.sub(r'"#e(\d+)">\w+', lambda m: f'"#e{m[1]}">{headword(int(m[1]))}', tei())
    text = text.replace(f'"#e12">{headword(12)}', '"#e12">zuzu')
    variant = f'{headword(12)}</orth></form><form type="variant"><orth>zuzu</orth>'
    assert found(text) == [("wrong-target", 7)]
    assert found(text.replace(f"{headword(12)}</orth>", variant)) == []


def test_a_verb_needs_no_hypernym_because_nouns_have_one(named):
    loose = both(change("y130", "<SynsetRelation[^>]*>", ""), change("y65", '<[^<]*"y130"/>', ""))
    verb = both(*(change(each, 'Speech="n"', 'Speech="v"') for each in ("w130", "y130")))
    assert named(loose(tree(200))) == [("missing-relation", "y130")]
    assert named(both(loose, verb)(tree(200))) == []


def test_synsets_whose_words_are_kept_elsewhere_need_none(named):
    assert named(re.sub("<LexicalEntry.*\n", "", tree(200))) == []


def test_a_demand_that_is_never_met_is_not_made(named):
    assert named(re.sub(r'ili="i\d+"', 'ili="in"', tree(200))) == []


@pytest.mark.parametrize("mark", ["", "in"])
def test_synsets_may_share_the_mark_of_having_no_ili(check, mark):
    text = both(*(change(f"y{n}", f'"i{n}"', f'"{mark}"') for n in (6, 7)))(tree(9))
    assert check(text, select=["repeated-value"]) == []


def test_words_that_differ_in_case_may_share_a_synset(named):
    def with_word(word):
        return change("w7", "</Sense>", '</Sense><Sense id="t7" synset="y6"/>')(tree(9)).replace(
            f'"{headword(7)}"', f'"{word}"'
        )

    assert named(with_word(headword(6))) == [("repeated-value", "w7")]
    assert named(with_word(headword(6).title())) == []


def test_entries_without_text_are_no_copies(found):
    assert found(lift().replace("</lift>", '<entry id="a"/><entry id="b"/></lift>')) == []


def within_sense(markup):
    return tei(changes={7: ("</sense>", f"{markup}</sense>")})


@pytest.mark.parametrize(
    "markup",
    [
        "<pc>,</pc><pc>,</pc>",
        "<note>a <hi>reed</hi> or <hi>reed</hi></note>",
        "<usg>bot.</usg><note>urn</note><usg>bot.</usg><note>fern</note>",
        '<usg type="dom">bot.</usg><usg type="hint">bot.</usg>',
    ],
)
def test_what_may_stand_twice_in_a_sense(found, markup):
    assert found(within_sense("<usg>bot.</usg><usg>bot.</usg>")) == [("repeated-element", 7)]
    assert found(within_sense(markup)) == []


def test_translations_into_another_language_tell_senses_apart(found):
    def senses(*second_language):
        cit = '<cit type="trans" xml:lang="{}"><quote>{}</quote></cit>'
        written = (cit.format("en", "fern") + cit.format("de", each) for each in second_language)
        return tei(
            changes={7: ("</entry>", "".join(f"<sense>{each}</sense>" for each in written) + "</entry>")}
        )

    assert found(senses("Farn", "Farn")) == [("repeated-element", 7)]
    assert found(senses("Farn", "Wedel")) == []


def two_entries(first, second, words=("tombuluy", "tombuluy")):
    entry = "<entry{}><form><orth>{}</orth>{}</form><sense><def>guest</def>{}</sense></entry>"
    written = (entry.format(a, word, b, c) for word, (a, b, c) in zip(words, (first, second), strict=True))
    return tei().replace("</body>", f"{''.join(written)}</body>")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("", "", "<usg>bot.</usg>"), ("", "", "<usg>law</usg>")),
        ((' n="1"', "", ""), (' n="2"', "", "<note>rare</note>")),
        ((' xml:id="a"', "", ""), ("", "", '<xr><ptr target="#a"/></xr>')),
    ],
    ids=["labels", "numbers", "reference"],
)
def test_what_tells_homographs_apart(found, first, second):
    assert found(two_entries(("", "", ""), ("", "", "<note>rare</note>"))) == [("repeated-entry", 201)]
    assert found(two_entries(first, second)) == []


def spelt(*words):
    form = '<lexical-unit><form lang="qaa"><text>{}</text></form></lexical-unit>'
    sense = '<sense><gloss lang="en"><text>guest</text></gloss></sense>'
    return lift().replace(
        "</lift>", "".join(f"<entry>{form.format(w)}{sense}</entry>" for w in words) + "</lift>"
    )


@pytest.mark.parametrize("other", ["tombuluya", "atombuluy", "tambolay"])
def test_an_affixed_word_or_one_further_off_is_no_second_spelling(found, other):
    assert found(spelt("tombuluy", "tomboluy")) == [("two-spellings", 201)]
    assert found(spelt("tombuluy", other)) == []


def test_a_meaning_that_many_entries_have_joins_no_two(found):
    assert found(spelt("tombuluy", "tomboluy", *(f"t{headword(n)}" for n in range(40)))) == []


def test_signs_of_two_words_lower_the_score_of_a_pair(check):
    def score(text):
        return max((each.score for each in check(text, select=OURS, top=1)), default=0)

    assert score(spelt("tombuluy", "Tomboluy")) < score(spelt("tombuluy", "tomboluy"))
    assert score(spelt("tombuluy", "tomboluy-")) < score(spelt("tombuluy", "tomboluy"))
    plain = score(two_entries(("", "", ""), ("", "", "<note>rare</note>")))
    assert score(two_entries(("", "", "<note>old</note>"), ("", "", "<note>new</note>"))) < plain


@pytest.mark.parametrize("kind", ["agent", "instrument", "location", "result"])
def test_no_reverse_is_asked_that_senses_may_not_have(named, kind):
    assert named(of_sense("w7", kind, "s2")(tree(9))) == []
    assert named(link(7, kind, 2)(tree(9))) == [("one-way-relation", "y7")]


def test_a_relation_that_senses_may_not_have_is_not_asked_for_its_reverse(check):
    assert check(of_sense("w7", "hypernym", "s2")(tree(9)), select=["one-way-relation"]) == []


def test_a_wordnet_may_give_no_synset_a_part_of_speech(named):
    assert named(re.sub(r'(ili="\w+") partOfSpeech="n"', r"\1", tree(9))) == []


def test_an_id_outside_the_entries_may_stand_in_a_comment_or_name_another_lexicon(named):
    head = '<!-- <Lexicon id="marsh"> --><Requires id="marsh" version="0"/><LexicalEntry'
    assert named(tree(9).replace("<LexicalEntry", head, 1)) == []


def test_each_file_of_a_wordnet_names_its_lexicon(tmp_path):
    (tmp_path / "a.xml").write_text(re.sub("<Synset .*\n", "", tree(9)), "utf-8")
    (tmp_path / "b.xml").write_text(re.sub("<LexicalEntry.*\n", "", tree(9)), "utf-8")
    assert check_paths([tmp_path], Options(select=OURS)).findings == []


def test_relations_are_told_apart_by_their_holder_and_their_subtype(named):
    two = "".join(f'<SenseRelation relType="other" target="s2"{each}/>' for each in (' dc:type="a"', "{}"))
    for more, expected in ((' dc:type="b"', []), (' dc:type="a" note="x"', [("repeated-element", "w7")])):
        assert named(change("w7", "</Sense>", f"{two.format(more)}</Sense>")(tree(9))) == expected
    assert named(both(of_sense("w7", "also", "s2"), of_sense("w6", "also", "s2"))(tree(9))) == []


@pytest.mark.parametrize("label", ["", " <usg>old</usg>"])
def test_a_headword_may_stand_directly_in_its_form(found, label):
    text = by_headword({7: "zuzu"}, (f"<orth>{headword(90)}</orth>", headword(90) + label))
    assert found(text) == [("dangling-reference", 7)]


def test_stems_that_differ_in_their_last_letter_are_two_words(found):
    def cited(*stems):
        citation = r'\g<0><citation><form lang="qaa"><text>\1a</text></form></citation>'
        return re.sub(r"(tomb\w+)</text></form></lexical-unit>", citation, spelt(*stems))

    assert found(cited("tombulus", "tombolus")) == [("two-spellings", 201)]
    assert found(cited("tombulus", "tombuluk")) == []


def test_an_empty_reference_is_only_empty(check):
    (finding,) = check(link(7, "hypernym", 0)(tree(9)).replace('"y0"', '""'), select=OURS)
    assert "is empty" in finding.reason


def test_a_few_ids_that_are_headwords_by_chance_make_no_references_by_headword(check):
    links = [(n, "x", headword(n + 1) if n < 3 else f"gone{n}") for n in range(100)]
    reasons = [each.reason for each in check(relations(*links), select=OURS)]
    assert len(reasons) == 100 and all("has the id" in each for each in reasons)


def test_a_sense_names_its_synset_even_in_a_part(named):
    part = tree(200).replace("<Synset ", '<Synset lexfile="noun.plant" ').replace('target="y', 'target="v')
    assert ("dangling-reference", "w7") in named(change("w7", '"y7"', '"y0"')(part))
    assert "dangling-reference" not in dict(named(part))


def test_a_wordnet_of_several_subjects_is_no_part(named):
    text = re.sub(r'<Synset id="y(\d*(\d))"', r'\g<0> lexfile="noun.\2"', tree(200))
    assert len(named(text.replace('"hypernym" target="y', '"also" target="v'))) >= 199


def test_wholes_may_not_form_a_circle(named):
    steps = (each for a, b in ((7, 6), (6, 7)) for each in (link(a, "holo_part", b), link(b, "mero_part", a)))
    assert [name for name, _ in named(both(*steps)(tree(9)))] == ["relation-cycle"]


def test_only_an_entry_may_go_on_in_another_file(tmp_path):
    (tmp_path / "a.xml").write_text(tree(9), "utf-8")
    (tmp_path / "b.xml").write_text(re.sub(r'<\w+ id="[wy][^7]".*\n', "", tree(9)), "utf-8")
    (tmp_path / "lexlint.toml").write_text('[[dictionary]]\nfiles = ["*.xml"]', "utf-8")
    repeated = check_paths([tmp_path], Options(select=["repeated-id"])).findings
    assert {each.pattern for each in repeated} == {"repeated-id: Sense@id", "repeated-id: Synset@id"}


def test_the_number_of_a_sense_does_not_tell_homographs_apart(found):
    text = two_entries(("", "", ""), ("", "", "<note>rare</note>"))
    for number in "12":
        text = text.replace("<sense><def>guest", f'<sense n="{number}"><def>guest', 1)
    assert found(text) == [("repeated-entry", 201)]


def test_a_meaning_without_letters_joins_no_two_entries(found):
    assert found(spelt("tombuluy", "tomboluy").replace("guest", "?")) == []


def test_a_link_may_show_a_part_of_its_target_or_a_number(found):
    text = re.sub(r'"#e(\d+)">\w+', lambda m: f'"#e{m[1]}">{headword(int(m[1]))}', tei())
    for shown in (headword(12)[:4], "2."):
        assert found(text.replace(f'"#e12">{headword(12)}', f'"#e12">{shown}')) == []


def test_a_blank_definition_repeats_no_other(check):
    blank = both(*(change(each, "(?<=<Definition>)[^<]*", "\u00a0") for each in ("y6", "y7")))
    assert check(blank(tree(9)), select=["repeated-value"]) == []


def test_no_sure_removal_of_what_has_lost_its_meaning_or_stands_apart(check):
    for markup in ("<cit><usg>bot.</usg></cit>" * 2, "<def>urn</def><usg>bot.</usg><def>urn</def>"):
        (finding,) = check(within_sense(markup), select=["repeated-element"], top=1)
        assert not finding.fixes[0].is_sure


def test_homographs_of_two_genders_are_two_words(found):
    def of_genders(first, second):
        text = two_entries(("", "", f"<gen>{first}</gen>"), ("", "", f"<gen>{second}</gen><note>rare</note>"))
        return re.sub("(<def>a )", r"<gen>m</gen>\1", text)

    assert found(of_genders("m", "m")) == [("repeated-entry", 201)]
    assert found(of_genders("m", "f")) == []


def test_a_spelling_that_the_other_entry_lists_as_its_variant_is_known(found):
    text, variant = (
        spelt("tombuluy", "tomboluy"),
        '<variant><form lang="qaa"><text>{}</text></form></variant>',
    )
    end = "</entry></lift>"
    assert found(text.replace(end, variant.format("tambi") + end)) == [("two-spellings", 201)]
    assert found(text.replace(end, variant.format("tombuluy") + end)) == []


def test_a_link_into_its_own_entry_may_show_any_text(check):
    text = re.sub(r'"#e(\d+)">\w+', lambda m: f'"#e{m[1]}">{headword(int(m[1]))}', tei())

    def pointing_at(number):
        changed = text.replace(f'"#e12">{headword(12)}', f'"#e{number}">zuzu')
        return [each.entry.serial for each in check(changed, select=["wrong-target"])]

    assert (pointing_at(12), pointing_at(7)) == ([7], [])


def test_what_no_reader_sees_may_stand_twice(check, tmp_path):
    text = within_sense("<idno>x</idno><idno>x</idno>")
    assert [each.check for each in check(text, select=OURS)] == ["repeated-element"]
    (tmp_path / "lexlint.toml").write_text('[notation]\nbookkeeping = ["idno"]')
    assert check(text, select=OURS) == []
