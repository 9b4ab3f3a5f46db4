import json
import zipfile

from dictionaries import lift, tei

SPACED = {7: ("</def>", " </def>")}


def test_the_text_leads_with_the_next_step_and_keeps_details_for_a_flag(run, write):
    write("my words.tei", tei(changes=SPACED))
    plain, detailed = run("check", "my words.tei", code=1), run("check", "my words.tei", "--details", code=1)
    assert "lexlint review " in plain.stdout.splitlines()[0]
    assert plain.stdout.splitlines()[0][-1] in "'\""
    for words in ("How complete", "spelling was checked as English in Definition"):
        assert (words in plain.output, words in detailed.output) == (False, True)


def test_with_no_findings_it_tells_how_far_the_check_reached(run, write):
    write("a.tei", tei())
    output = run("check", "a.tei").output
    assert ("spelling was checked" in output, "lexlint review" in output) == (True, False)


def test_sarif_offers_no_edit_of_a_zip(run, write, tmp_path):
    write("a.lift", text := lift(changes={7: ("</text></gloss>", " </text></gloss>")}))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.lift", text)
    for name, count in (("a.lift", 1), ("b.zip", 0)):
        [result] = json.loads(run("check", name, "--format", "sarif", code=1).stdout)["runs"][0]["results"]
        assert len(result["fixes"]) == count
