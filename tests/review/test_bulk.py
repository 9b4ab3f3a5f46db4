"""Which fixes are made in bulk, and what is left of them in an export from FLEx."""

import pytest

from dictionaries import headword, lift
from lexlint.engine.approvals import Approval
from lexlint.engine.verdicts import Decision, Decisions
from lexlint.review.bulk import Left, Policy, Trust, has_pattern
from review.test_safe_fixes import TEI, changed, finding_with

FLEX = '<lift producer="SIL.FLEx 9.1"><entry>{}</entry></lift>'
FORM = '<form lang="en"><text>boat« |»</text></form>'


def finding(text, score=9.0, **claims):
    entry, made = changed(text)
    found = finding_with(entry, *made, **claims)
    found.family, found.score = "text", score
    return found


def is_made(found, trust, decisions=(), accepted=None):
    return not isinstance(Policy(trust, Decisions(decisions), accepted).choose(found), Left)


@pytest.mark.parametrize(
    ("claims", "score", "made"),
    [
        ({"is_safe": True}, 6, [True, True, True, True]),
        ({"is_sure": True}, 9, [False, False, True, True]),
        ({"is_sure": True}, 7, [False, False, False, True]),
        ({}, 20, [False, False, False, False]),
        ({"is_sure": True, "needs_input": True}, 20, [False, False, False, False]),
    ],
)
def test_a_guess_is_never_made_in_bulk(claims, score, made):
    found = finding(TEI.format("<def>boat« |»</def>"), score, **claims)
    assert [is_made(found, trust) for trust in Trust] == made


@pytest.mark.parametrize(
    ("content", "made"),
    [
        ('<note xml:space="preserve"><hi>boat« |», oar</hi></note>', False),
        ('<note xml:space="preserve">boat«,|»</note>', True),
        ('<graphic url="boat.png«.|»"/>', False),
        ('<usg norm="boat«,|»"/>', True),
    ],
)
def test_file_names_and_kept_spaces_are_not_changed_in_bulk(content, made):
    assert is_made(finding(TEI.format(content), is_sure=True), Trust.PATTERN) == made


@pytest.mark.parametrize(
    "content",
    [
        "<def>Hippopotamus «amphibius|amphibious»</def>",
        "<def>«anemone|a nemone»</def>",
        "<def>«the |»the boat</def>",
        "<def>ka«'|»</def>",
        "<def>3,«| »000 boats</def>",
        "<def>«verb|Verb»</def>",
        '<pos value="«verb|Verb»"/>',
        "<def>boat</def>«<def>boat</def>|»",
    ],
)
def test_no_word_is_changed_without_approval(content):
    found = finding(TEI.format(content), 20, is_sure=True)
    mistakes = [Decision.on(found, "mistake"), Decision.on(found, "mistake", everywhere=True)]
    assert not any(is_made(found, trust, mistakes) for trust in Trust)
    approved = [Decision.on(found, "mistake", approval=Approval.of(found, found.fixes[0]))]
    assert [is_made(found, trust, approved) for trust in Trust] == [False, True, True, True]


def test_only_a_mistake_at_its_own_place_gets_a_fix_and_only_a_sure_one():
    guess, sure = (finding(TEI.format("<def>boat«,|»</def>"), 6, is_sure=sure) for sure in (False, True))
    here, everywhere = ([Decision.on(sure, "mistake", everywhere=wide)] for wide in (False, True))
    cases = (guess, here), (sure, here), (sure, everywhere)
    assert [is_made(each, Trust.CONFIRMED, decided) for each, decided in cases] == [False, True, False]


def test_an_accepted_fix_vouches_only_for_the_same_change():
    seen, same, other = (
        finding(TEI.format(f"<def>a «{word} |»{word}</def>")) for word in ("the", "the", "pole")
    )
    made = [is_made(each, Trust.PATTERN, accepted=(seen, seen.fixes[0])) for each in (seen, same, other)]
    assert made == [True, True, False]


def test_a_pattern_may_be_named_by_its_variant():
    found = finding(TEI.format("<def>boat« |»</def>"))
    assert not has_pattern(found, [""])
    found.variant = "p in def"
    assert [has_pattern(found, [name]) for name in ("p", "p in def", "q")] == [True, True, False]


@pytest.mark.parametrize(
    ("content", "is_replaced"),
    [
        (f"<lexical-unit>{FORM}</lexical-unit>", True),
        (f"<sense><definition>{FORM}</definition></sense>", True),
        ("<sense><subsense><gloss><text>a <span>boat«,|»</span></text></gloss></subsense></sense>", True),
        (f"<sense><example>{FORM}</example></sense>", False),
        (f"<sense><example><translation>{FORM}</translation></example></sense>", False),
        (f"<sense><reversal>{FORM}</reversal></sense>", False),
        (f"<variant>{FORM}</variant>", False),
        (f"<pronunciation>{FORM}</pronunciation>", False),
        ('<sense><gloss lang="«eng|en»"><text>boat</text></gloss></sense>', False),
        ("<sense><gloss><text>«.|»</text></gloss></sense>", False),
        ("<sense>«<gloss><text/></gloss>|»</sense>", False),
    ],
)
def test_in_a_flex_export_only_what_an_import_replaces_is_fixed(content, is_replaced):
    text = FLEX.format(content)
    assert is_made(finding(text, is_sure=True), Trust.PATTERN) == is_replaced
    for writer in ("Palaso.DictionaryServices.LiftWriter", "SIL.DictionaryServices.LiftWriter"):
        assert is_made(finding(text.replace("SIL.FLEx", writer), is_sure=True), Trust.PATTERN) == is_replaced
    assert is_made(finding(text.replace("SIL.FLEx", "WeSay"), is_sure=True), Trust.PATTERN)


@pytest.mark.parametrize("how", [{"keys": None}, {"keys": "y\n"}])
def test_what_is_left_in_a_flex_export_is_listed(run, write, how):
    text = lift(
        changes={
            4: ("</text></gloss>", " </text></gloss>"),
            9: ("</text></form>\n</def", " </text></form>\n</def"),
        }
    )
    path = write("a.lift", text.replace("definition>", "example>"))
    result = run("fix", path, "--select", "stray-space", "-i" if how["keys"] else "--write", **how)
    assert f"  {headword(9)}: " in result.stderr.partition("To be corrected in FLEx")[2]
    assert (path.read_text().count(" </text></gloss>"), path.read_text().count(" </text></form>")) == (0, 1)


def test_settings_can_make_an_export_the_dictionary_itself(run, write):
    text = lift(changes={9: ("</text></form>\n</def", " </text></form>\n</def")})
    path = write("a.lift", text.replace("definition>", "example>"))
    write("lexlint.toml", '[format]\nextends = "lift"\nexport = {}')
    assert "FLEx" not in run("fix", path, "--write").stderr
    assert " </text>" not in path.read_text()
