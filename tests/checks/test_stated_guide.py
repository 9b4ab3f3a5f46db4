"""The style guide, pinning, and the export as Schematron."""

import json
import tomllib
from collections import Counter

import pytest
from lxml import etree, isoschematron

import agreeing
import dictionaries
from lexlint.engine.checking import Options, check_paths
from lexlint.kinds.xpaths import guideline_name
from stating import rule, run, tei

TEXTS = {
    "book.tei": agreeing.book(
        {agreeing.NOUN: lambda text: text.replace("gen>", "note>"), 9: ("</def>", ".</def>")}
    ),
    "a.lift": dictionaries.lift(
        changes={
            3: lambda text: text.replace("<grammatical-info", "<trait").replace(
                "</grammatical-info", "</trait"
            ),
            5: ('<gloss lang="en">', '<gloss lang="fr">'),
            7: ('value="stem"', 'value="{st\'e&quot;m}"'),
        }
    ).replace('value="stem"', 'value="{stem}"'),
    "wordnet.xml": dictionaries.wordnet(changes={4: (' partOfSpeech="n"', "")}),
    "lmf.xml": dictionaries.lmf(changes={4: ('att="partOfSpeech"', 'att="note"')}),
}


def written(folder, name):
    (folder / name).write_text(TEXTS[name], "utf-8")
    return folder / name


def rules_of(path):
    return {each["name"]: each for each in json.loads(run("rules", path, "--format", "json").stdout)["rules"]}


def found_by_lexlint(path):
    findings = check_paths([path], Options(select=["stated-rule"])).findings
    return Counter((each.message.partition(" This ")[0], each.position()[0]) for each in findings)


def found_by_schematron(path, *options):
    run("rules", path, "-o", path.with_name("rules.sch"), *options)
    processor = isoschematron.Schematron(etree.parse(path.with_name("rules.sch")), store_report=True)
    processor.validate(tree := etree.parse(path))
    failed = processor.validation_report.iterfind("{*}failed-assert")
    return Counter((each[0].text, tree.xpath(each.get("location"))[0].sourceline) for each in failed)


def test_the_guide_says_what_holds_in_everyday_words_with_its_exceptions(tmp_path):
    text = run("rules", written(tmp_path, "a.lift")).stdout
    assert (
        "\nSense\n" in text
        and "  Every Sense has Grammatical Info.\n"
        f"      kept 199 times; 1 exception (“{dictionaries.headword(3)}”)  [sense-has-grammatical-info]\n"
        in text
    )
    assert "The language of Gloss is en.\n      kept 199 times; 1 exception" in text
    assert "Morph Type is always “{stem}”." in text
    assert "<" not in text


@pytest.mark.parametrize("name", TEXTS)
def test_pinned_and_exported_rules_flag_just_the_exceptions_of_the_guide(tmp_path, name):
    path = written(tmp_path, name)
    rules = {name: each for name, each in rules_of(path).items() if each["context"]}
    learned = found_by_schematron(path, "--learned")
    run("rules", path, *(f"--pin={each}" for each in rules))
    findings = check_paths([path], Options(select=["stated-rule"])).findings
    assert findings
    for own, each in rules.items():
        flagged = [finding.entry.line for finding in findings if finding.pattern == f"stated-rule: {own}"]
        assert len(flagged) == each["exceptions"]
        assert set(flagged) == {place["line"] for place in each["entries"]}
    assert found_by_lexlint(path) == found_by_schematron(path) == learned
    assert {own for own, each in rules_of(path).items() if each["stated"]} == rules.keys()


def test_an_exception_that_was_planted_is_the_one_counted(tmp_path):
    rules = rules_of(written(tmp_path, "book.tei")).values()
    (gender,) = (
        each for each in rules if each["words"] == "Where Part of Speech is “noun”, Gender is given."
    )
    assert (gender["support"], [each["headword"] for each in gender["entries"]]) == (
        199,
        [agreeing.word(agreeing.NOUN)],
    )


@pytest.mark.parametrize(
    "old", [b"", b"# ours\nthreshold = 6", b"\xef\xbb\xbf# ours\r\n[examples]\r\nlanguage = 'en'\r\n"]
)
def test_pinning_keeps_what_the_settings_had_and_adds_a_rule_once(tmp_path, old):
    path, settings = written(tmp_path, "a.lift"), tmp_path / "lexlint.toml"
    if old:
        settings.write_bytes(old)
    assert "Added 1 rule" in run("rules", path, "--pin", "gloss-language").stdout
    new = settings.read_bytes()
    assert new.startswith(old) and new.count(b"\r\n") == new.count(b"\n") * (b"\r" in old)
    assert tomllib.loads(new.decode("utf-8-sig"))["rule"][0]["message"] == "The language of Gloss is en."
    assert "stated already" in run("rules", path, "--pin", "gloss-language").stdout
    assert settings.read_bytes() == new


@pytest.mark.parametrize(
    ("old", "name", "said"),
    [
        ("", "entry-has-sens", "Did you mean entry-has-sense?"),
        ("", "alphabetical-order", "cannot be pinned"),
        ("rule = []", "entry-has-sense", "Nothing was changed"),
    ],
)
def test_what_cannot_be_pinned_changes_nothing(tmp_path, old, name, said):
    (tmp_path / "lexlint.toml").write_text(old)
    assert (
        said
        in run("rules", written(tmp_path, "book.tei"), "--pin=entry-has-form", "--pin", name, code=2).stderr
    )
    assert (tmp_path / "lexlint.toml").read_text() == old


def test_a_pinned_rule_holds_in_its_own_format_only(tmp_path):
    lift, book = written(tmp_path, "a.lift"), written(tmp_path, "book.tei")
    run("rules", lift, "--pin=sense-has-gloss-en", "--pin=entry-has-sense")
    assert not check_paths([book], Options(select=["stated-rule"])).findings
    assert "Added 1 rule" in run("rules", book, "--pin=entry-has-sense").stdout
    assert [rules_of(path)["entry-has-sense"]["stated"] for path in (lift, book)] == [True, True]


def test_a_rule_for_an_unknown_format_is_refused(tmp_path):
    table = '[[rule]]\nname = "a"\nmessage = "b"\ncontext = "sense"\nassert = "gloss"\nformat = "LIFT2"\n'
    (tmp_path / "lexlint.toml").write_text(table)
    assert (
        "toml:6: rule “a”: `format` must be one of"
        in run("check", written(tmp_path, "a.lift"), code=2).stderr
    )


def test_schematron_keeps_to_the_entries_as_lexlint_does(tmp_path):
    path = tmp_path / "a.tei"
    entries = [
        f'<entry xml:id="e{n}" xmlns:x="urn:x"><note x:by="{by}">a</note></entry>\n'
        for n, by in enumerate(["me", "", "{}"])
    ]
    path.write_text(tei("<note/>\n", *entries))
    rules = [
        rule("note", "@by != ''", "by", "Say <who>."),
        rule("note[@by = '{}'] | entry[@id = 'e0']", "false()", "braces", "No braces."),
        rule("entry", "not(following-sibling::* | ancestor::body | ..)", "alone", "Never broken."),
    ]
    (tmp_path / "lexlint.toml").write_text("".join(rules))
    expected = Counter([("No braces.", 3), ("Say <who>.", 4), ("No braces.", 5)])
    assert found_by_schematron(path) == found_by_lexlint(path) == expected


def test_a_regular_expression_is_exported_for_xpath_2_with_its_conversions_spelt_out(tmp_path):
    path = written(tmp_path, "a.lift")
    assert "no rule is stated" in run("rules", path, "--format", "schematron", code=2).stderr
    (tmp_path / "lexlint.toml").write_text(rule("sense", "matches(gloss, 'a') and @order > 0"))
    schema = etree.fromstring(run("rules", path, "--format", "schematron").stdout_bytes)
    assert schema.get("queryBinding") == "xslt2"
    assert (
        schema.find(".//{*}assert").get("test")
        == "matches(string((gloss)[1]), 'a') and ((@order)/number() > 0)"
    )


@pytest.mark.parametrize("name", ["guide.txt", "guide.json", "guide.sch"])
def test_it_says_how_many_rules_it_has_written(tmp_path, name):
    (path := tmp_path / "marsh.tei").write_text(dictionaries.tei(), "utf-8")
    rules = json.loads(run("rules", path, "--format", "json").stdout)["rules"]
    count = sum(bool(rule["assert"]) for rule in rules) if name.endswith("sch") else len(rules)
    result = run("rules", path, "--learned", "-o", tmp_path / name)
    assert count > 1 and result.stderr == f"Wrote {count} rules to {tmp_path / name}.\n"


def test_a_name_keeps_vowel_signs_and_accents():
    assert guideline_name("pos[value=संज्ञा]", "has", "ge\u0301n_2") == "pos-संज्ञा-has-ge\u0301n-2"


def test_a_rule_that_is_pinned_under_another_name_is_not_offered_again(tmp_path):
    path, settings = written(tmp_path, "a.lift"), tmp_path / "lexlint.toml"
    run("rules", path, "--pin", "gloss-language")
    settings.write_text(settings.read_text("utf-8").replace("gloss-language", "ours"), "utf-8")
    listed = run("rules", path, "--all").stdout
    assert "[ours]" in listed and "gloss-language" not in listed
