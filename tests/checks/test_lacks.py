"""A broken rule says what this entry lacks."""

import pytest

from lexlint.engine.checking import Options, check_paths
from stating import rule, tei

ENTRY = '<lift><entry><sense><gloss lang="en"><text>reed</text></gloss><note/></sense></entry></lift>'


@pytest.mark.parametrize(
    ("assertion", "lack"),
    [
        ("gloss[@lang='pt']", "Gloss (pt)"),
        ("definition or example", "Definition or Example"),
        ("gloss[@lang='en'] and definition and @id", "Definition, and no id"),
        ("gloss and note[normalize-space()]", "Note that is filled in"),
        ("example/@source", "Example Reference"),
        ("(definition or example) and note", "Definition or Example"),
        ("gloss[@lang='en or pt']", "Gloss (en or pt)"),
        ("count(gloss) > 1", ""),
        ("not(note)", ""),
        ("example or gloss and definition", ""),
    ],
)
def test_the_lack_follows_the_rules_own_words(tmp_path, assertion, lack):
    rule = f'[[rule]]\nname = "a"\nmessage = "So."\ncontext = "sense"\nassert = "{assertion}"'
    (tmp_path / "lexlint.toml").write_text(rule, "utf-8")
    (tmp_path / "a.lift").write_text(ENTRY, "utf-8")
    [finding] = check_paths([tmp_path / "a.lift"], Options(select=["stated-rule"])).findings
    assert finding.message == (f"So. This Sense has no {lack}." if lack else "So.")


def test_page_layout_that_is_there_is_not_said_to_be_lacking(tmp_path):
    (tmp_path / "lexlint.toml").write_text(rule("sense", "lb and def"), "utf-8")
    (tmp_path / "a.tei").write_text(tei("<entry><sense><lb/></sense></entry>"), "utf-8")
    [finding] = check_paths([tmp_path / "a.tei"], Options(select=["stated-rule"])).findings
    assert finding.message == "Keep our rule. This Sense has no Definition."
