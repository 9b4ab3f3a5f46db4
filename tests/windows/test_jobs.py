import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dictionaries import NOUNS, headword
from lexlint.xml import syntax
from review.slips import bare_pos, tei

EXPORT = Path("exports", "ŋé.tei")
WORD = "ŋɔ́ɔ"
LIKED, DISLIKED = "Visitors left the {} near the café.", "She hung the {} by the door before it got dark."


def saved(changes):
    """As Notepad does."""
    text = tei(400, changes=changes).replace(f">{headword(3)}<", f">{WORD}<")
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def test_check_and_fix(lexlint, folder):
    (folder / EXPORT).write_bytes(saved({3: bare_pos, 7: ("</def>", " </def>")}))
    report = lexlint("check", "exports", code=1)
    assert WORD in report
    assert str(EXPORT) in report
    lexlint("fix", EXPORT, "--write")
    assert (folder / EXPORT).read_bytes() == saved({3: bare_pos})
    assert os.listdir(folder / "exports") == [EXPORT.name]  # noqa: PTH208


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_decisions_come_back_from_a_sheet_of_either_system(lexlint, folder, separator):
    (folder / EXPORT).write_bytes(saved({3: bare_pos, 90: bare_pos}))
    check = ["check", EXPORT, "--select", "structure"]
    rows = list(csv.DictReader(io.StringIO(lexlint(*check, "--format", "csv", code=1).lstrip("\ufeff"))))
    [row] = [row for row in rows if row["headword"] == WORD]
    with (folder / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as sheet:
        row |= {"decision": "intended", "file": separator.join(EXPORT.parts)}
        csv.writer(sheet, delimiter=";").writerows([row, row.values()])
    assert "1 new" in lexlint("decisions", "import", "sheet.csv")
    findings = json.loads(lexlint(*check, "--format", "json", code=1))["findings"]
    assert [each["headword"] for each in findings] == [headword(90)]


def test_a_reader_that_has_seen_enough_causes_no_message():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "lexlint", "explain", "syntax-error"]
    with os.fdopen(writing, "wb") as closed:
        assert subprocess.run(command, input=b"", stdout=closed, stderr=subprocess.PIPE).stderr == b""


@pytest.mark.parametrize("name", [r"C:\words\a.xml", "my words.xml", "wörter.xml"])
def test_an_entity_may_name_any_file(name):
    doctype = f'<!DOCTYPE a [<!ENTITY % p PUBLIC "x" "{name}"> %p; <!ENTITY s SYSTEM "{name}">]>'.encode()
    assert syntax.first_problem(doctype + b"<a>&s;</a>") is None
    assert syntax.first_problem(doctype + b"<a>&s;</b>").offset == len(doctype + b"<a>&s;</b>")


def judged():
    rows = (
        {"headword": word, "text": text.format(word), "good": text == LIKED}
        for word in NOUNS[:20]
        for text in (LIKED, DISLIKED)
    )
    return "\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)


def test_the_example_filter_learns_ranks_and_follows_its_corpus(lexlint, folder):
    (folder / "judged.jsonl").write_bytes(judged().encode())
    lexlint("examples", "train", "judged.jsonl", "--lang", "en", "--output", "taste.model")
    liked, disliked = LIKED.format("boat"), DISLIKED.format("boat")
    (folder / "corpus.txt").write_bytes(f"{disliked} {liked}\r\n".encode())
    options = ["corpus.txt", "--headword", "boat", "--model", "taste.model"]
    assert liked in lexlint("examples", "find", *options, "--index-dir", "index")

    (folder / "corpus.txt").write_bytes(f"{disliked}\r\n{liked}\r\n".encode())
    ranked = json.loads(lexlint("examples", "rank", *options, "--format", "json"))["examples"]
    assert [(each["text"], each["keep"]) for each in ranked] == [(liked, True), (disliked, False)]

    (folder / "corpus.txt").write_bytes(liked.replace("left", "saw").encode())
    assert "saw the boat" in lexlint("examples", "find", *options, "--index-dir", "index", "--all")


async def test_the_server_marks_fixes_and_retrains_while_it_reads_a_pipe(editor):
    editor.write("lexlint.toml", '[examples]\nlanguage = "en"\n')
    uri = await editor.open("ŋé.tei", saved({3: bare_pos}).decode("utf-8-sig"))
    before = await editor.diagnostics(uri)
    actions = await editor.actions(uri, "<pos>", after=WORD)
    await editor.take(next(action for action in actions.values() if action.is_preferred))
    assert "<gramGrp>" in editor.texts[uri].partition(WORD)[2].partition("</entry>")[0]
    assert len(await editor.diagnostics(uri)) == len(before) - 1

    editor.write("lexlint-examples.jsonl", judged())
    report = await editor.command("lexlint.retrainExamples")
    assert "40 decisions" in report["message"]
    assert (editor.folder / "lexlint-examples.model").is_file()
