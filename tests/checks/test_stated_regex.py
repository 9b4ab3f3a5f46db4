"""Exported regular expressions mean to Saxon what they mean to lexlint."""

import itertools
import random

import pytest
from lxml import etree

from lexlint.checks.stated.xpath_parser import regular_expression
from lexlint.checks.stated.xpath_regex import Untranslatable, in_xpath_syntax
from lexlint.engine.checking import Options, check_paths
from stating import rule, run, tei

CHARACTERS = "aAbks_1٣² \u00a0\u2003\n\r\t.-$+'\"{]\\^éŋßſKяЯ中\u0301\u200d𐐀𐐨"
TEXTS = [
    "",
    "abab",
    "aab\n",
    "a b",
    "a\n\n",
    "aa1",
    *CHARACTERS,
    *map("".join, itertools.product("aAb \n", repeat=2)),
]
PATTERNS = r"""
    \p{Latin} \P{Cyrillic} ^\p{Lu} \pL (?i)k (?i)[^s] (?i)𐐀 (?i:a)b (?i)a(?-i:b) \u00a0 \x41 \U00010400
    \N{SPACE} \101 \s \S \w \W \d \D (?a)\w [\w-] [^\W\d] [[:punct:]] []^] [\]\\] ['"] . ^.$ (?s)^.$ a$ a\Z
    \Aa ^$ \s$|^\s (\s$|^\s) (?:ab)+$ (?P<x>a)(?P=x) (?:a)(b)a\1 (.)\1 (a)\1[1] a+?b ^a{,1}b a{2} a{1,}?
    { \{ a} \$ \- a| () a(?#note)b \x00 [^\x00] (^|\W)a(\W|$)
""".split()


@pytest.fixture(scope="module")
def saxon():
    return pytest.importorskip("saxonche").PySaxonProcessor(license=False)


def assert_agree(saxon, pattern, flags=""):
    xpath = saxon.new_xpath_processor()
    for name, value in (("pattern", in_xpath_syntax(pattern, flags)), ("texts", "~".join(TEXTS))):
        xpath.declare_variable(name)
        xpath.set_parameter(name, saxon.make_string_value(value, encoding="utf-8"))
    found = xpath.evaluate_single("string-join(tokenize($texts, '~') ! number(matches(., $pattern)))")
    theirs = [text for text, flag in zip(TEXTS, found.string_value, strict=True) if flag == "1"]
    assert theirs == list(filter(regular_expression(pattern, flags).search, TEXTS)), pattern


@pytest.mark.parametrize("pattern", PATTERNS)
def test_both_engines_agree(saxon, pattern):
    assert_agree(saxon, pattern)


@pytest.mark.parametrize(
    ("pattern", "flags"), [("Я", "i"), ("a.", "s"), ("a b + # c\n|[ ]", "x"), ("a", "m")]
)
def test_flags_are_written_into_the_pattern(saxon, pattern, flags):
    assert_agree(saxon, pattern, flags)


def test_both_engines_agree_on_random_patterns(saxon):
    chance, compared = random.Random(1), 0

    def pattern(depth):
        if not depth:
            return chance.choice(["a", "b", r"\s", ".", "^", "$", r"\Z", "[^a]"])
        form = chance.choice(["{}{}", "{}{}", "({}|{})", "(?:{})*{}", "{}({})??", "(?i:{}){}", r"({}){}\1"])
        return form.format(pattern(depth - 1), pattern(chance.randrange(depth)))

    for each in (pattern(2) for _ in range(150)):
        try:
            regular_expression(each)
            in_xpath_syntax(each)
        except ValueError:
            continue
        assert_agree(saxon, each)
        compared += 1
    assert compared > 50


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        (r"\ba", r"word boundary \\b"),
        ("a(?!b)", "look-ahead"),
        ("(?<=a)b", "look-behind"),
        ("(^a)*b", "repeat"),
        ("$^", "after"),
        ("a++", "possessive"),
        ("(?>a)", r"\(\?>"),
        ("(?m)^a", "flag m"),
        (r"(a)?\1", "back-reference"),
        (r"(?i)(a)\1", "back-reference"),
        (r"a$\s", "line break after"),
        (r"\X", r"\\X"),
        ("(?:ab){e<=1}", "{e<=1}"),
        ("(?V1)[a--b]", r"\(\?V"),
    ],
)
def test_what_xpath_cannot_say_is_refused_by_name(pattern, said):
    with pytest.raises(Untranslatable, match=f"has no .*{said}"):
        in_xpath_syntax(pattern)


def test_a_refusal_names_the_rule_and_writes_nothing(tmp_path):
    (tmp_path / "a.tei").write_text(tei("<entry/>"))
    (tmp_path / "lexlint.toml").write_text(rule("def", r"matches(., '\bthe')"))
    said = run("rules", tmp_path / "a.tei", "-o", tmp_path / "a.sch", code=2).stderr
    assert "“ours” cannot be exported" in said and not (tmp_path / "a.sch").exists()


def test_saxon_finds_with_the_schema_what_lexlint_finds(saxon, tmp_path):
    texts = ["Ab", "яб", "a\u00a0", "it's", "ab\n"]
    path = tmp_path / "a.tei"
    path.write_text(
        tei(*(f'<entry><def n="{n}">{text}</def></entry>' for n, text in enumerate(texts))), "utf-8"
    )
    assertion = r"matches(., '^[\p{Latin}\x22\x27\s]+$') and not(matches(., 'A\u00a0', 'i'))"
    (tmp_path / "lexlint.toml").write_text(rule(r"def[matches(., '\w')]", assertion))
    schema = etree.fromstring(run("rules", path, "--format", "schematron").stdout_bytes)
    lets = "".join(
        f"let ${each.get('name')} := {each.get('value')} return " for each in schema.iter("{*}let")
    )
    xpath, exported = saxon.new_xpath_processor(), schema.find(".//{*}rule")
    xpath.declare_namespace("d", schema.find("{*}ns").get("uri"))
    xpath.set_context(file_name=str(path))
    failing = f"{lets}string-join(//{exported.get('context')}[not({exported[0].get('test')})]/@n)"
    ours = sorted(each.entry.serial for each in check_paths([path], Options(select=["stated-rule"])).findings)
    assert xpath.evaluate_single(failing, encoding="utf-8").string_value == "12" and ours == [1, 2]
