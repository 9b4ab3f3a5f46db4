"""No word changes without approval, and no decision is lost."""

import csv
import io
import random
import re
from pathlib import Path

import pytest

from dictionaries import headword, lift
from lexlint.findings import Finding, Fix
from lexlint.xml.edits import Edit
from review.slips import bare_pos, no_form, tei

SLIPS = ["straem", "hosue", "mountian", "the the", "(river", "vilage"]
FIXES = [[], ["--confirmed"], ["--select", "misspelt-word,doubled-word,unbalanced-bracket,misplaced-element"]]


def sheet_of(run, *arguments):
    run("check", *arguments, "-o", "new.csv", code=1)
    return list(csv.DictReader(io.StringIO(Path("new.csv").read_text("utf-8-sig"))))


def send_back(run, rows, code=0, encoding="utf-8-sig"):
    with Path("back.csv").open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return run("decisions", "import", "back.csv", code=code)


def definitions(path):
    """The words of each, by its line."""
    lines = enumerate(path.read_text().splitlines(), 1)
    return {
        line: re.findall(r"\w+", found[1]) for line, text in lines if (found := re.search("<def>(.*)<", text))
    }


def spoiling(rng):
    """Puts in a slip, perhaps with a stray space, a twin of its sense or a misplaced part of speech."""
    slip, space, other = rng.choice(SLIPS), rng.choice(["", " "]), rng.choice(["", "twin", "pos"])

    def spoil(entry):
        entry = re.sub("<def>.*</def>", f"<def>{space}a broad ditch near {slip} bank</def>", entry)
        if other == "twin":
            return re.sub(r"(?s)      <sense>.*</sense>\n", r"\g<0>\g<0>", entry)
        return bare_pos(entry) if other == "pos" else entry

    return spoil


@pytest.mark.parametrize("seed", range(6))
def test_in_any_order_only_what_was_approved_changes_and_every_decision_holds(run, write, seed):
    rng = random.Random(seed)
    changes = {number: spoiling(rng) for number in rng.sample(range(1000), 8)}
    # It keeps the list from ever being empty.
    path = write("a.tei", tei(changes=changes | {1000: ("def>a", "def>[a")}, count=1001))
    checks = "--select", "text,misplaced-element"
    # All by the number of the definition: how it may read, how it has to end up, and what was said of it.
    allowed = [[words] for words in definitions(path).values()]
    due, verdicts = {}, {}

    def slips_listed():
        numbers = {line: number for number, line in enumerate(definitions(path))}
        rows = (row for row in sheet_of(run, path, *checks) if row["check"] != "stray-space" and row["line"])
        return [(numbers.get(int(row["line"])), row) for row in rows if row["headword"] != headword(1000)]

    for _ in range(5):
        now, answered = list(definitions(path).values()), []
        for number, row in slips_listed():
            answer = rng.choice(["", "", "intended", "mistake", "fix", "typed"])
            if number is None:
                answered.append(row | {"decision": rng.choice(["", "mistake"])})
            elif answer and number not in due and verdicts.get(number) != "intended":
                verdicts[number], before = answer, " ".join(now[number])
                if answer == "typed":
                    found = re.findall(r"\w+", row["found"])
                    due[number] = before.replace(" ".join(found), f"typed{number}", 1).split()
                    answered.append(row | {"correction": f"typed{number}"})
                elif answer == "fix" and (shown := re.fullmatch("Change to “(.*)”", row["fix"])):
                    due[number] = before.replace(row["found"], shown[1], 1).split()
                    answered.append(row | {"decision": "fix"})
                else:
                    verdicts[number] = answer.replace("fix", "mistake")
                    answered.append(row | {"decision": verdicts[number]})
        if answered:
            send_back(run, answered)
        patterns = [["--pattern", row["pattern"]] for row in answered]
        run("fix", path, "--write", *rng.choice(FIXES + patterns[:2]))

        now, listed = list(definitions(path).values()), dict(slips_listed())
        for number, words in enumerate(now):
            assert words in (*allowed[number], due.get(number))
        assert not any(number in listed for number, verdict in verdicts.items() if verdict == "intended")
        for number in listed.keys() & verdicts.keys():
            assert listed[number]["decided earlier"].startswith("mistake") or now[number] == due.get(number)

    run("fix", path, "--write", "--confirmed")
    now = list(definitions(path).values())
    assert due and {number: now[number] for number in due} == due


@pytest.mark.parametrize(
    ("slips", "mended"),
    [
        ("a  broad ditch  near the fern", "a broad ditch near the fern"),
        ("a broad straem,near the fern", "a broad stream, near the fern"),
        ("a straem (near the fern", "a stream (near the fern)"),
        ("a broad straem , near the fern", "a broad stream, near the fern"),
    ],
)
def test_two_corrections_of_one_field_are_both_written_and_only_once(run, write, slips, mended):
    def with_definition(text):
        return tei(changes={7: lambda entry: re.sub("<def>.*<", f"<def>{text}<", entry)})

    path = write("a.tei", with_definition(slips))
    rows = [
        row for row in sheet_of(run, path, "--select", "text", "--top", "2") if row["headword"] == headword(7)
    ]
    assert len(rows) == 2
    send_back(run, [row | {"decision": "fix"} for row in rows])
    for _ in range(2):
        run("fix", path, "--confirmed", "--write")
        assert path.read_text() == with_definition(mended)


@pytest.fixture
def misspelt(write):
    return write("a.tei", tei(changes={7: lambda entry: re.sub("<def>.*<", "<def>a broad straem<", entry)}))


def test_an_approval_lapses_when_its_place_is_edited(run, misspelt):
    send_back(
        run, [row | {"correction": "river"} for row in sheet_of(run, misspelt, "--select", "misspelt-word")]
    )
    misspelt.write_text(edited := misspelt.read_text().replace("broad straem", "deep straem"))
    assert "Approved but not made" in run("fix", misspelt, "--confirmed", "--write").stderr
    assert misspelt.read_text() == edited


@pytest.mark.parametrize(
    ("cells", "encoding", "message"),
    [
        ({"correction": "ŋira"}, "cp1252", "may have lost letters"),
        ({"correction": "#NAME?"}, "utf-8", "for a formula"),
        ({"correction": "river", "decision": "intended"}, "utf-8", "Clear one of them"),
        ({"correction": "broad river"}, "utf-8", "repeats a word beside"),
        ({"fix": "river", "decision": "fix"}, "utf-8-sig", "has been changed"),
        ({"decision": "fix 5"}, "utf-8", "no such fix"),
    ],
)
def test_a_correction_that_may_not_be_what_was_meant_is_refused(run, misspelt, cells, encoding, message):
    rows = [row | cells for row in sheet_of(run, misspelt, "--select", "misspelt-word")]
    assert message in send_back(run, rows, 2, encoding).stderr


def test_an_approved_empty_field_is_left_for_someone_to_fill(run, write):
    path = write("a.tei", text := tei(changes={7: no_form}))
    rows = sheet_of(run, path, "--select", "missing-element")
    assert rows[0]["fix"].startswith("Insert")
    send_back(run, [row | {"decision": "fix"} for row in rows])
    assert "left to be looked at" in run("fix", path, "--confirmed", "--write").stderr
    assert path.read_text() == text


def test_a_fix_that_its_approval_would_make_at_every_run_is_not_made(run, misspelt, monkeypatch):
    def propose(finding):
        end = finding.entry.data.index(b"</sense>")
        return [Fix("Add a note", (Edit(end, end, "<note>see there</note>"),))]

    monkeypatch.setattr(Finding, "fixes", property(propose))
    text, rows = misspelt.read_text(), sheet_of(run, misspelt, "--select", "misspelt-word")
    send_back(run, [row | {"decision": "fix"} for row in rows])
    assert "Not made" in run("fix", misspelt, "--confirmed", "--write").stderr
    assert misspelt.read_text() == text


def test_the_same_slip_further_on_is_not_taken_for_an_approval_that_has_lapsed(run, misspelt):
    misspelt.write_text(misspelt.read_text().replace("broad straem", "broad straem or deep straem"))
    send_back(run, [sheet_of(run, misspelt, "--select", "misspelt-word")[0] | {"decision": "fix"}])
    for _ in range(2):
        assert "not made" not in run("fix", misspelt, "--confirmed", "--write").stderr
        assert misspelt.read_text().count("straem") == 1


@pytest.mark.parametrize("is_still_found", [True, False])
def test_a_letter_that_the_encoding_lacks_is_named_as_the_cause(run, write, is_still_found):
    settings = '[toolbox]\nencoding = "cp1252"\n'
    write("lexlint.toml", settings)
    records = (f"\\lx {headword(n)}\n\\ps n\n\\de a {'(' * (n == 7)}broad fern\n\n" for n in range(300))
    path = write("a.sfm", text := "".join(records))
    send_back(
        run, [row | {"correction": "ŋira"} for row in sheet_of(run, path, "--select", "unbalanced-bracket")]
    )
    write("lexlint.toml", ("" if is_still_found else 'ignore = ["unbalanced-bracket"]\n') + settings)
    assert "encoding or layout has no room" in run("fix", path, "--confirmed", "--write").stderr
    assert path.read_text() == text


def test_the_terminal_takes_typed_text(run, misspelt):
    run("fix", misspelt, "-i", keys="t\nbrook & <pool>\n")
    assert "<def>a broad brook &amp; &lt;pool>" in misspelt.read_text().replace("&gt;", ">")


def test_a_word_is_right_in_its_own_dictionary_alone(run, write, headwords):
    text = lift(1000, {7: lambda entry: re.sub("<text>a .*</text>", "<text>a broad straem</text>", entry)})
    one, other = write("one.lift", text), write("other.lift", text)
    said = send_back(run, [row | {"decision": "word is right"} for row in sheet_of(run, one)]).stdout
    assert "in the dictionary “one”" in said
    assert (headwords(one), headwords(other)) == ([], [headword(7)])
