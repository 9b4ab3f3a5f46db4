"""How complete a dictionary is, and what it lacks."""

import json
import re

import pytest

import dictionaries
from lexlint.checks.stated import unmet_demand
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from stating import marked, run, tei


def form(language, text="a"):
    return f'<form lang="{language}"><text>{text}</text></form>'


def feat(name, value):
    return f'<feat att="{name}" val="{value}"/>'


LIFT = f"""<lift>
<entry><lexical-unit>{form("qaa")}</lexical-unit>
  <sense><grammatical-info value="n"/><gloss lang="en"><text><span>a</span></text></gloss>
    <subsense><gloss lang="en"><text>a</text></gloss><gloss lang="pt"><text>b</text></gloss>
      <definition>{form("en", "<span>a</span>")}{form("pt")}</definition>
      <example>{form("qaa")}<translation>{form("en")}</translation></example><example>{form("qaa")}</example>
    </subsense>
  </sense>
  <sense><grammatical-info value=""/><gloss lang="pt"><text> </text></gloss>
    <gloss lang="en"><text>a</text></gloss>
    <definition>{form("en")}</definition>
    <example><note>{form("en")}</note></example><reversal><grammatical-info value="n"/></reversal>
  </sense>
</entry>
<entry><lexical-unit>{form("qaa", "")}</lexical-unit></entry>
<entry dateDeleted="2020-01-01"/>
</lift>"""
TEI = tei(
    "<entry><form><orth>a</orth><pron>a</pron></form><gramGrp><pos>n</pos></gramGrp>",
    '<sense><def><hi>a</hi></def></sense><sense><cit type="example"><quote>a <oRef/> b</quote>',
    '<cit type="trans"><quote>c</quote></cit></cit></sense></entry>',
    "<entry><form><orth>b</orth></form><hom><gramGrp><pos>n</pos></gramGrp><sense><def>a</def></sense></hom>",
    '<hom><sense><cit type="trans"><quote>a</quote><gramGrp><pos>n</pos></gramGrp></cit></sense>',
    "</hom></entry>",
    "<entry><def>c</def><etym><orth>c</orth></etym></entry>",
)
LMF = (
    f"<LexicalResource><LexicalEntry><Lemma>{feat('writtenForm', 'a')}</Lemma>{feat('partOfSpeech', 'n')}"
    f"<Sense><Definition>{feat('text', 'a')}{feat('language', 'eng')}</Definition>"
    f"<Definition>{feat('text', 'a')}{feat('language', 'fra')}</Definition></Sense>"
    f"<Sense><Definition>{feat('text', 'a')}{feat('language', 'eng')}</Definition></Sense>"
    "</LexicalEntry><LexicalEntry/></LexicalResource>"
)
CASES = {
    "lift": (LIFT, "headword 1/2 meaning 1/2 part-of-speech 1/2 gloss:en 2/2 gloss:pt 1/2 "
        "definition:en 2/2 definition:pt 1/2 example 1/2 example-translation 1/2"),
    "tei": (TEI, "headword 2/3 pronunciation 1/3 part-of-speech 3/5 meaning 4/5 "
        "example 1/5 example-translation 1/1"),
    "lmf": (LMF, "headword 1/2 part-of-speech 1/2 meaning:eng 2/3 meaning:fra 1/3 example 0/2"),
    "wordnet": (dictionaries.wordnet(3, synset_changes={1: ('ili=""', 'ili="i1"')}),
        "headword 3/3 part-of-speech 3/3 pronunciation 0/3 definition 3/3 example 3/3 ili 1/3"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_the_counts_are_right_and_what_they_lack_is_listed_only_on_request(tmp_path, check, name):
    text, expected = CASES[name]
    assert not [each for each in check(text) if each.check == "unmet-demand"]
    report = check_paths([tmp_path / "dictionary.xml"], Options(select=["unmet-demand"]))
    (measures,) = report.readiness.values()
    assert " ".join(f"{each.name} {each.met}/{each.total}" for each in measures) == expected
    patterns = [each.pattern for each in report.findings]
    for each in measures:
        assert patterns.count(f"unmet-demand: {each.name}") == each.total - each.met


def test_the_example_on_its_page_is_found(check):
    sense = unmet_demand.CHECK.example.partition("  ")[0]
    (finding,) = check(f"<lift><entry>{sense}</entry></lift>", select=["syntax"], require=["part-of-speech"])
    assert (marked(finding), finding.message) == ("<sense>", "This sense lacks a part of speech. Add one.")


def test_a_dictionary_with_no_part_of_speech_does_not_look_ready(tmp_path):
    path = tmp_path / "a.lift"
    path.write_text(re.sub(r"(?s)<grammatical-info.*?</grammatical-info>", "", dictionaries.lift()))
    assert re.search(
        r" 0% +0 of 200  Every sense has a part of speech \(part-of-speech\)", run("check", path).stdout
    )
    assert "<td>0 of 200</td>" in run("check", path, "--format", "html").stdout
    row = {"name": "part-of-speech", "words": "Every sense has a part of speech", "met": 0, "total": 200}
    assert (
        row | {"dictionary": str(path)}
        in json.loads(run("check", path, "--format", "json").stdout)["readiness"]
    )
    assert "200 findings in 1 pattern" in run("check", path, "--require", "part-of-speech", code=1).stdout
    (tmp_path / "lexlint.toml").write_text('select = ["structure"]\nrequire = ["part-of-speech", "gloss:fr"]')
    assert "400 findings in 2 patterns" in run("check", path, code=1).stdout


def test_one_that_lacks_is_never_rounded_away(tmp_path, check):
    check(
        dictionaries.lift(400, {7: ('<grammatical-info value="', '<grammatical-info x="')}), select=["syntax"]
    )
    assert re.search(
        r" 99% +399 of 400", run("check", tmp_path, "--details", "--select", "unmet-demand", code=1).stdout
    )


@pytest.mark.parametrize("name", ["part-of-speach", "headword:en"])
def test_an_unknown_demand_is_refused_with_the_choices(check, name):
    with pytest.raises(
        LexlintError, match="This format has: headword, meaning, part-of-speech, gloss, gloss:LANG"
    ):
        check(LIFT, require=[name])
