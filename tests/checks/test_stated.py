"""Rules that a team states in lexlint.toml."""

import json
import textwrap

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import dictionaries
from lexlint.checks.stated import running, stated_rule
from lexlint.checks.stated.batches import Batch
from lexlint.checks.stated.xpath_parser import parse_assertion, parse_context
from lexlint.checks.stated.xpath_tree import AXES
from lexlint.dictionary.opening import open_one
from lexlint.editing.live import LiveDictionary
from lexlint.engine import verdicts
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from lexlint.xml.syntax import Surroundings
from stating import marked, rule, run, tei


@pytest.fixture
def stated(tmp_path, check):
    def found(settings, text):
        (tmp_path / "lexlint.toml").write_bytes(settings.encode())
        return check(text, select=["stated-rule"])

    return found


def test_the_example_on_its_page_is_found(stated):
    settings = textwrap.dedent(stated_rule.CHECK.page.split("\n\n")[3])
    (finding,) = stated(settings, f"<lift><entry>{stated_rule.CHECK.example}</entry></lift>")
    assert (finding.pattern, finding.message) == (
        "stated-rule: portuguese-gloss",
        "Every sense needs a gloss in Portuguese. This Sense has no Gloss (pt).",
    )
    assert marked(finding) == "<sense>" and finding.score == 20


ENTRY = (
    '<entry xml:id="a"><!-- <sense n="0"/> --><form><orth>caf&eacute; &own;</orth></form><lb n="4"/>'
    '<sense n="1" xml:lang="en"><def>one<![CDATA[ &own; <b>]]></def></sense><pb n="x"/>'
    '<t:sense xmlns:t="http://www.tei-c.org/ns/1.0" n="2" t:kind="odd"><def>two</def><def>two</def></t:sense>'
    "</entry>"
)
SECOND = '<t:sense xmlns:t="http://www.tei-c.org/ns/1.0" n="2" t:kind="odd">'


@pytest.mark.parametrize(
    ("context", "assertion", "expected"),
    [
        ("sense", "@xml:lang", [SECOND]),
        ("//tei:sense", "@lang = 'en'", [SECOND]),
        (".//sense", "not(@kind)", [SECOND]),
        ("entry/sense[2]", "false()", [SECOND]),
        ("entry//def[2] | orth", "false()", ["<orth>", "<def>"]),
        ("entry", "@id != 'a'", ['<entry xml:id="a">']),
        ("orth", ". != 'café noir'", ["<orth>"]),
        ("sense[1]", "def != 'one &own; <b>'", ['<sense n="1" xml:lang="en">']),
        ("lb | pb", "@n > 0", ['<pb n="x"/>']),
        ("sense", "count(def[. = current()/def[1]]) = 1", [SECOND]),
        ("sense", r"matches(def, '^O\p{L}', 'i')", [SECOND]),
        ("sense", "@n = count(preceding-sibling::sense) + 1", []),
        ("*", "not(self::entry) or not(.. | ancestor::node() | following-sibling::*)", []),
        ("*[not(ancestor::*)]", "false()", ['<entry xml:id="a">', "<entry>"]),
    ],
)
def test_what_a_rule_sees(stated, context, assertion, expected):
    head = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY own "noir">]>'
    found = stated(
        rule(context, assertion), tei(ENTRY, "<entry><note/></entry>" * (context[0] == "*"), head=head)
    )
    assert list(map(marked, found)) == expected


_STEPS = st.builds(
    "{}::{}".format, st.sampled_from(sorted({*AXES} - {"attribute"})), st.sampled_from("ab*")
) | st.sampled_from(["a", "b", ".//a", ".//b[1]", "*[last()]", "@n", "text()"])
_PATHS = st.lists(_STEPS, min_size=1, max_size=3).map("/".join)
_ASSERTIONS = st.recursive(
    _PATHS,
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from("or and = != < + - * mod".split()), inner),
        st.builds("({}) = -{}".format, inner, st.sampled_from("01")),
        st.builds("not({})".format, inner),
        st.builds("count({}[{}]) > 1".format, _PATHS, inner),
        st.builds("({} | {})[2]".format, _PATHS, _PATHS),
    ),
    max_leaves=4,
)
_TREES = st.recursive(
    st.sampled_from(["<a>1</a>", '<b n="2"/>', '<a n="1">x</a>']),
    lambda inner: st.builds(
        "<{0}>{1}</{0}>".format, st.sampled_from("ab"), st.lists(inner, max_size=3).map("".join)
    ),
    max_leaves=6,
)


@given(
    st.lists(_TREES, min_size=1, max_size=3), st.sampled_from(["a", "*", "a/b", "b[1]", "a//a"]), _ASSERTIONS
)
def test_entries_that_are_run_together_fare_as_each_alone_in_plain_lxml(entries, context, assertion):
    test = running.Test(parse_context(context), parse_assertion(assertion))
    outcome = test.run(Batch([each.encode() for each in entries], Surroundings()))
    expected = [
        (number, [*root.iter()].index(element))
        for number, root in enumerate(map(etree.fromstring, entries))
        for element in root.xpath(f"//{context}")
        if number not in outcome.unchecked and not element.xpath(f"boolean({assertion})")
    ]
    assert sorted(outcome.failures) == expected


def test_each_rule_is_listed_and_decided_on_its_own_however_often_it_is_broken(tmp_path, stated):
    settings = rule("sense", "usg", "usage") + rule("sense", "note", "note")
    found = stated(settings, dictionaries.tei(40))
    assert len(found) == 80
    decided = verdicts.Decision.on(found[0], "intended")
    (tmp_path / "lexlint-decisions.jsonl").write_bytes(msgspec.json.encode(decided) + b"\n")
    assert len(stated(settings, dictionaries.tei(40))) == 79


def test_rules_hold_beside_a_selection_and_only_in_their_files(tmp_path, check):
    settings = rule("sense", "usg", files=["b*.xml"])
    (tmp_path / "lexlint.toml").write_text(f'select = ["structure"]\n{settings}')
    assert check(dictionaries.tei(3), "a.xml") == []
    assert len(check(dictionaries.tei(3), "b.xml")) == 3
    run("check", tmp_path / "b.xml", code=1)
    run("check", tmp_path / "b.xml", "--ignore", "stated-rule")


def test_a_rule_that_names_no_element_of_the_dictionary_is_not_passed_in_silence(tmp_path, stated):
    assert stated(rule("sens", "usg"), dictionaries.tei(3)) == []
    notes = check_paths([tmp_path / "dictionary.xml"], Options(select=["stated-rule"])).notes
    assert "the rule “ours” tests nothing: no entry has an element “sens”." in notes[-1]


def test_findings_follow_edits(tmp_path, stated):
    stated(rule("sense", "def"), dictionaries.tei(40))
    live = LiveDictionary(open_one([tmp_path / "dictionary.xml"]), options=Options(select=["stated-rule"]))
    (document,) = live.dictionary.documents
    for text, expected in (
        (dictionaries.tei(40, {7: lambda each: each.replace("def>", "note>")}), 1),
        (dictionaries.tei(40), 0),
    ):
        live.replace(document, 0, len(document.data), text.encode())
        live.refresh()
        assert live.count_in(document) == expected


@pytest.mark.parametrize(
    ("wrong", "line", "said"),
    [
        (rule("sense[", "def"), 4, "in `context`, it ends where a name is needed"),
        (rule("sense/@n", "def"), 4, "a path down to an element"),
        (rule("count(sense)", "def"), 4, "a path down to an element"),
        (rule("sense", "def and and usg"), 5, "an operator is needed at “usg”"),
        (rule("sense", "def = 'a"), 5, "is not closed"),
        (rule("sense", "def = ‘a’"), 5, "a name is needed at “‘a’”"),
        (rule("sense", "string-lenght(def)"), 5, "Did you mean string-length()?"),
        (rule("sense", "contains(def)"), 5, "takes 2 arguments, not 1"),
        (rule("sense", "count('a')"), 5, "count() needs a path"),
        (rule("sense", "document('words.xml')"), 5, "reads no file"),
        (rule("sense", "re:test(., 'a')"), 5, "there is no function re:test()"),
        (rule("sense", "//orth"), 5, "one entry at a time"),
        (rule("sense", "following::orth"), 5, "one entry at a time"),
        (rule("sense", "$x"), 5, "no variables"),
        (rule("sense", "matches(., '(')"), 5, "is not a regular expression"),
        (rule("sense", "matches(., def)"), 5, "must be written out"),
        (rule("sense", "matches(., '((a{999}){999}){999}')"), 5, "multiply to more"),
        (rule("sense", "(" * 500 + "a" + ")" * 500), 5, "nested more than"),
        (rule("sense", "1" + "+1" * 1500), 5, "nested more than"),
        (rule("sense", "a or " * 1000 + "a"), 5, "longer than 4,000"),
        (rule("*", "ancestor::*//*[" * 5 + "1" + "]" * 5), 5, "too costly"),
        (rule("sense", "def", good="<sense/>"), 6, "the good example “<sense/>” breaks the rule"),
        (rule("sense", "def", bad=["<sense/>", "<sense><def/></sense>"]), 6, "keeps the rule"),
        (rule("sense", "def", bad="<entry/>"), 6, "holds nothing that the context names"),
        (rule("sense", "def", bad="<sense>"), 6, "is not well-formed"),
        (rule("sense", "def", good="a sense"), 6, "has no element"),
        (rule("sense", "def", good=[1]), 6, "must be a list of texts"),
        (rule("sense", "def", threshold=3), 6, "a rule has no `threshold`"),
        (rule("sense", "def", message=" "), 3, "it needs `message`"),
        (rule("sense", "def").replace('assert = "def"\n', ""), 1, "it needs `assert`"),
        (rule("sense", "def", name="first"), 2, "the same name"),
    ],
    ids=lambda value: str(value)[-25:],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrong_rule_is_named_with_its_line(stated, wrong, line, said, line_end):
    before = "\ufeff# [[rule]]\n" + rule("sense", "def", "first") + "good = '''\n[[rule]]\n<a/>'''\n\n"
    with pytest.raises(LexlintError) as raised:
        stated((before + wrong + rule("a", "b", "last")).replace("\n", line_end), tei("<entry/>"))
    assert f"lexlint.toml:{before.count(chr(10)) + line}: rule “" in str(raised.value)
    assert said in str(raised.value)


def test_an_entry_that_a_rule_is_too_costly_for_is_listed_as_not_checked(stated):
    small, large = (f"<entry><sense>{'<def>a</def>' * size}</sense></entry>" for size in (2, 30_000))
    found = stated(rule("def", "not(. = preceding-sibling::def)"), tei(small, large, small))
    assert sorted((each.pattern, marked(each)) for each in found) == [
        ("stated-rule: ours", "<def>"),
        ("stated-rule: ours", "<def>"),
        ("stated-rule: ours (not checked)", "<entry>"),
    ]


def test_a_plain_rule_checks_a_very_large_entry(stated):
    senses = ("<sense>" + "<sense><def>a word</def></sense>" * 100 + "</sense>") * 100
    (finding,) = stated(
        rule("sense", ".//def[normalize-space()]"), tei(f"<entry>{senses}<sense n='1'/></entry>")
    )
    assert marked(finding) == "<sense n='1'/>"


def test_a_regular_expression_that_runs_away_leaves_its_entry_unchecked(stated, monkeypatch):
    monkeypatch.setattr(running, "MOST_TIMEOUTS", 2)
    entries = [f"<entry><def>{text}</def></entry>" for text in ("aa", "b", *["a" * 80 + "!"] * 2, "aa")]
    found = stated(rule("def", "matches(., '^(a|aa|a?a)+$')"), tei(*entries))
    assert sorted((each.entry.serial, each.pattern.endswith("(not checked)")) for each in found) == [
        (1, False),
        (2, True),
        (3, True),
        (4, True),
    ]


def test_reports_name_the_rule(tmp_path, stated):
    stated(rule("sense", "usg", message="Say <b>how</b> it is used."), dictionaries.tei(1))
    result = json.loads(run("check", tmp_path, "--format", "json", code=1).stdout)
    assert [each["pattern"] for each in result["findings"]] == ["stated-rule: ours"]
    assert "<b>how" not in run("check", tmp_path, "--format", "html", code=1).stdout


def test_a_name_in_any_script_is_found_or_refused_with_a_way_out(stated):
    entries = tei("<entry><किताब/><ስም/></entry>")
    assert not stated(rule("entry", "किताब and *[name()='ስም']"), entries)
    with pytest.raises(LexlintError, match=r"Write \*\[name\(\)='ስም']"):
        stated(rule("entry", "ስም"), entries)
