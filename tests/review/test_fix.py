import errno
import os
import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from dictionaries import headword, lift
from lexlint.dictionary import saving
from lexlint.dictionary.document import FRAME
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.files import open_document
from lexlint.dictionary.opening import open_one
from lexlint.dictionary.settings import load_settings
from lexlint.engine import verdicts
from lexlint.engine.checking import Options
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.report import diff_report
from lexlint.review import fixing
from lexlint.review.bulk import Batch
from lexlint.scoring import Evidence
from lexlint.xml import edits
from lexlint.xml.edits import Edit
from review.slips import bare_ampersand, bare_pos, misspelt_def, no_form, tei

SPOILT = {3: bare_pos, 40: misspelt_def, 90: bare_pos}
SPACED = {7: ("</def>", " </def>")}
STRUCTURE = "misplaced-element,wrong-element,missing-element"


def revision(path):
    dictionary = open_one([path])
    return fixing.Revision(dictionary, Options(), datetime.now(UTC))


def settled(path, choose):
    result = revision(path)
    result.settle(choose)
    return result


def confirm(path):
    """Decides that every pattern found in the file is a mistake."""
    found = revision(path)
    decided = [verdicts.Decision.on(each, "mistake", everywhere=True) for each in found.findings]
    verdicts.update(found.dictionary.settings.decisions_path, decided)
    return path


def best_fix(finding):
    return next(iter(finding.fixes), None)


def test_a_diff_is_shown_and_nothing_written(run, write):
    path = confirm(write("a.tei", tei(changes={40: misspelt_def})))
    lines = run("fix", "a.tei", "--select", "wrong-element").stdout.splitlines()
    assert [line.split()[:2] for line in lines[2:] if line[0] in "+-"] == [["-", "<dfe>a"], ["+", "<def>a"]]
    assert path.read_text() == tei(changes={40: misspelt_def})


@pytest.mark.parametrize("selection", [[], ["--select", "structure,syntax"]])
def test_guesses_are_not_written_unless_their_check_is_named(run, write, selection):
    path = write("a.tei", tei(changes=SPOILT | {7: bare_ampersand}))
    result = run("fix", "a.tei", "--write", *selection)
    assert path.read_text() == tei(changes=SPOILT | {7: ("<def>a ", "<def>salt &amp; a ")})
    assert "2  misplaced-element: " in result.stderr


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    ],
)
def test_every_other_byte_stays_and_a_second_run_changes_nothing(run, write, saved):
    path = confirm(write("a.tei", saved(tei(changes=SPOILT, title="Märsh"))))
    assert "Wrote 3 fixes in 1 file" in run("fix", "a.tei", "--write", "--select", STRUCTURE).stderr
    assert path.read_bytes() == saved(tei(title="Märsh"))
    assert "Nothing to fix" in run("fix", "a.tei", "--write", "--select", STRUCTURE).stderr


def test_one_pattern_is_fixed_alone(run, write):
    path = confirm(write("a.tei", tei(changes=SPOILT)))
    pattern = re.search(r"wrong-element: .*", run("fix", "a.tei").stderr)[0]
    run("fix", "a.tei", "--write", "--pattern", pattern)
    assert path.read_text() == tei(changes={3: bare_pos, 90: bare_pos})
    assert "no finding has the pattern" in run("fix", "a.tei", "--pattern", pattern).stderr


def test_what_a_pattern_leaves_is_not_sent_back_to_that_option(run, write):
    write("a.tei", tei(changes={5: no_form}))
    said = run("fix", "a.tei").stderr
    again = run("fix", "a.tei", "--pattern", re.search(r"missing-element: .*", said)[0]).stderr
    assert "--pattern" in said and "--pattern" not in again and "--interactive" in again


def test_an_empty_element_is_never_written_in_bulk(run, write):
    path = write("a.tei", tei(changes={5: no_form}))
    assert best_fix(revision(path).findings[0]).needs_input
    run("fix", "a.tei", "--write", "--select", "missing-element")
    assert path.read_text() == tei(changes={5: no_form})


def test_a_mistake_hidden_by_another_is_fixed_in_the_same_run(run, write):
    confirm(write("a.tei", tei(changes={7: bare_pos})))
    path = write("a.tei", tei(changes={7: lambda entry: bare_pos(bare_ampersand(entry))}))
    run("fix", "a.tei", "--write", "--select", "syntax,misplaced-element")
    assert path.read_text() == tei(changes={7: ("<def>a ", "<def>salt &amp; a ")})


def test_a_fix_that_would_call_for_another_is_withheld(write):
    def slipping(finding):
        if "dfe" not in finding.pattern:
            return best_fix(finding)
        at = finding.entry.data.index(b"pos>")
        end = finding.entry.data.index(b"pos>", at + 1)
        return Fix("", (Edit(at, at + 3, "pso"), Edit(end, end + 3, "pso"), *best_fix(finding).edits))

    result = settled(write("a.tei", tei(changes=SPOILT)), slipping)
    assert result.dictionary.documents[0].data == tei(changes={40: misspelt_def}).encode()
    assert (result.applied.total(), result.withheld.total()) == (2, 1)


def test_a_fix_that_would_cut_a_reference_is_withheld(write):
    def renaming(finding):
        if finding.family == "reference":
            return best_fix(finding)
        at = finding.entry.data.index(b"e400")
        return Fix("", (Edit(at, at + 4, "E400"), *best_fix(finding).edits))

    result = settled(write("a.tei", tei(changes={400: misspelt_def})), renaming)
    assert (result.changes(), result.withheld.total()) == ([], 1)


def test_fixes_that_never_end_are_refused(write):
    def padding(finding):
        return Fix("", (Edit(finding.start, finding.start, " "),))

    with pytest.raises(LexlintError, match="keep calling for more"):
        settled(write("a.tei", tei(200, changes={40: misspelt_def})), padding)


def test_an_entry_that_is_the_root_is_not_split(write):
    entries = re.findall(r"<entry.*?</entry>\n", tei(60), re.DOTALL)
    paths = [write(f"d/{number}.xml", entry) for number, entry in enumerate(entries)]
    paths[0].write_text(misspelt_def(entries[0]))

    def splitting(finding):
        at = finding.entry.data.find(b"<gramGrp>")
        return Fix("", (Edit(at, at, "</entry><entry>"),)) if at > 0 else None

    result = settled(paths[0].parent, splitting)
    assert (result.changes(), result.withheld.total()) == ([], 1)


def test_a_flex_export_gets_a_new_date_and_a_warning(run, write):
    path = write("a.lift", lift(changes={9: ("</text></gloss>", " </text></gloss>")}))
    assert "export for FLEx" in run("fix", "a.lift", "--write").stderr
    date = etree.parse(path).getroot()[9].get("dateModified")
    assert abs(datetime.fromisoformat(date) - datetime.now(UTC)).days == 0
    assert path.read_text() == lift(changes={9: ("2020-03-04T05:06:07Z", date)})


def test_one_at_a_time(run, write, headwords):
    path = write("a.tei", tei(changes={3: bare_pos, 50: bare_pos, 90: bare_pos}))
    run("fix", "a.tei", "-i", keys="y\n", code=1)  # Broken off, as by Ctrl-C.
    assert len(headwords(path)) == 3
    run("fix", "a.tei", "-i", keys="n\ni\ny\n")
    assert path.read_text() == tei(changes={3: bare_pos, 50: bare_pos})
    assert headwords(path) == [headword(3)]


def test_all_of_a_pattern_at_one_key(run, write):
    path = write("a.tei", tei(changes={3: bare_pos, 50: bare_pos, 90: bare_pos}))
    run("fix", "a.tei", "-i", keys="n\na\n")
    assert path.read_text() == tei(changes={3: bare_pos})


def test_confirmed_findings_are_fixed_alone(run, write):
    path = confirm(write("a.tei", tei(changes=SPOILT)))
    first = min(revision(path).findings, key=lambda each: each.entry.serial)
    verdicts.update(path.with_name("lexlint-decisions.jsonl"), [verdicts.Decision.on(first, "mistake")])
    run("fix", "a.tei", "--write", "--confirmed")
    assert path.read_text() == tei(changes={40: misspelt_def, 90: bare_pos})


def test_after_fixing_the_findings_are_those_of_the_new_text(write):
    merged = {20: ("</sense>", "</sense><form type='lemma'><orth>zuzu</orth></form>"), 60: bare_ampersand}
    outside = {300: ("</entry>", "</entry>left & over")}
    result = revision(write("a.tei", tei(changes=SPOILT | merged | SPACED | outside)))
    result.settle(lambda f: best_fix(f) if f.check != "wrong-element" and f.entry.serial != FRAME else None)
    assert FRAME in {finding.entry.serial for finding in result.findings}
    fresh = revision(write("b.tei", bytes(result.changes()[0].new)))
    kept, found = ({(f.pattern, f.position()) for f in each.findings} for each in (result, fresh))
    assert kept == found != set()


def test_a_fix_outside_the_entries_is_made(write):
    result = revision(write("a.tei", text := tei(60).replace("<body>", "<body>oops")))
    frame, at = Entry(result.dictionary.documents[0], FRAME, b"", True), text.index("oops")
    batch = Batch()
    batch.offer(Finding(frame, at, at + 4, Evidence("certain"), "p", ""), Fix("", (Edit(at, at + 4, ""),)))
    result.apply(batch)
    assert result.changes()[0].new == tei(60).encode()


def test_a_file_changed_meanwhile_stops_every_write(write, tmp_path):
    paths = [write(f"{seed}.tei", tei(changes=SPOILT, seed=seed)) for seed in (0, 1)]
    changes = settled(tmp_path, best_fix).changes()
    paths[1].write_text(edited := tei(changes=SPOILT, seed=1) + "<!-- new -->")
    with pytest.raises(LexlintError, match="changed since it was read"):
        saving.write(changes)
    assert len(changes) == 2
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == [tei(changes=SPOILT), edited]


def test_an_encoding_that_does_not_round_trip_is_refused(run, write):
    # Code page 932 has two codes for this sign, and writes the other.
    data = tei(changes=SPACED).replace("UTF-8", "cp932").encode().replace(b"Marsh", b"\x87\x90")
    path = write("a.tei", data)
    assert "would alter bytes" in run("fix", "a.tei", "--write", code=2).stderr
    assert path.read_bytes() == data


def test_a_read_only_file_is_left(run, write):
    write("a.tei", tei(changes=SPACED)).chmod(0o444)
    assert "read-only" in run("fix", "a.tei", "--write", code=2).stderr


def test_a_full_disk_loses_nothing(run, write, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write("a.tei", tei(changes=SPACED))
    monkeypatch.setattr(os, "fsync", full)
    assert "free space" in run("fix", "a.tei", "--write", code=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [tei(changes=SPACED)]


def test_a_kill_in_mid_write_loses_nothing(run, write, tmp_path):
    path = write("a.tei", tei(changes=SPACED))
    program = "import os, lexlint.cli; os.fsync = lambda _: os._exit(9); lexlint.cli.main()"
    arguments = ["fix", str(tmp_path), "--write"]
    assert subprocess.run([sys.executable, "-c", program, *arguments]).returncode == 9
    assert path.read_text() == tei(changes=SPACED)
    run(*arguments)
    assert path.read_text() == tei()


TEXTS = st.lists(st.sampled_from([b"a\n", b"b\r\n", b"c\n", b"\n", b"d"]), max_size=30).map(b"".join)


@settings(max_examples=150)
@given(TEXTS, TEXTS, st.sampled_from([4, 4000]))
def test_the_diff_turns_the_old_text_into_the_new(monkeypatch, old, new, window):
    monkeypatch.setattr(diff_report, "_WINDOW", window)
    monkeypatch.setattr(diff_report, "_CHUNK", window)
    lines, shift = old.splitlines(keepends=True), 0
    diff = b"".join(diff_report.hunks(old, new))
    for start, size, body in re.findall(rb"@@ -(\d+),(\d+) .*\n((?:[^@].*\n)*)", diff):
        signed = re.findall(rb"([-+ ])(?:(.*)\n\\ No newline.*\n|(.*\n))", body)
        removed, added = ([a or b for sign, a, b in signed if sign != other] for other in (b"+", b"-"))
        first = int(start) - bool(removed) + shift
        assert lines[first : first + int(size)] == removed
        lines[first : first + int(size)] = added
        shift += len(added) - len(removed)
    assert b"".join(lines) == new


PIECES = st.sampled_from([b"", b"x", b"<entry>", b"</entry>", b"<entry>y</entry>", b"<!--", b"-->", b"&"])


@given(st.lists(st.integers(5, 105), min_size=2, max_size=8, unique=True), st.data())
def test_many_edits_at_once_give_what_reading_afresh_would(tmp_path, cuts, data):
    text, cuts = b"<TEI>" + b"<entry>word</entry>\n" * 5 + b"</TEI>", sorted(cuts)
    splices = [(start, end, data.draw(PIECES)) for start, end in zip(cuts[::2], cuts[1::2], strict=False)]
    new = edits.apply(text, [Edit(start, end, piece.decode()) for start, end, piece in splices])
    edited, fresh = (open_document(tmp_path, each, load_settings(tmp_path)) for each in (text, new))
    old = {index: edited.entry_text(index).data for index in range(5)}
    change = edited.replace_all(splices)
    assert (edited.data, edited.spans.tolist()) == (new, fresh.spans.tolist())
    now = [edited.entry_text(index) for index in range(len(edited))]
    assert [each.is_broken for each in now] == [fresh.entry_text(n).is_broken for n in range(len(fresh))]
    assert old == {each.serial: each.data for each in change.before + now if each.serial < 5}
    assert [each.serial for each in change.after] == [each.serial for each in now if each.serial >= 5]
