import csv

import pytest
from pygls.exceptions import JsonRpcException

import dictionaries
from lexlint.engine.checking import Options, check_paths
from lexlint.report import csv_report


async def test_the_report_is_of_the_text_as_it_is_now_and_replaces_no_dictionary(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei())
    editor.set_text(uri, dictionaries.tei(changes={7: unwrapped}))
    result = await editor.command("lexlint.writeReport", {"uri": uri})
    assert result["uri"] == editor.uri("a-report.html") and result["message"].startswith("Wrote 1 finding")
    assert (editor.folder / "a-report.html").read_bytes().lower().startswith(b"<!doctype html")
    with pytest.raises(JsonRpcException, match=r"must end in \.html"):
        await editor.command("lexlint.writeReport", {"output": uri})


async def test_a_reviewers_sheet_takes_effect_at_once(editor, unwrapped):
    uri = await editor.open("a.tei", dictionaries.tei(changes={7: unwrapped}))
    sheet = csv_report.render(check_paths([editor.folder / "a.tei"], Options()), ",").decode("utf-8-sig")
    rows = list(csv.DictReader(sheet.splitlines()))
    with (editor.folder / "back.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"decision": "intended"} for row in rows)
    report = await editor.command("lexlint.importDecisions", {"files": [editor.uri("back.csv")]})
    assert "1 new" in report["message"]
    assert await editor.diagnostics(uri) == []


async def test_two_exports_are_compared(editor, unwrapped):
    editor.write("old.tei", dictionaries.tei(900, {7: unwrapped, 8: unwrapped}))
    editor.write("new.tei", dictionaries.tei(900, {8: unwrapped}))
    result = await editor.command(
        "lexlint.compare", {"before": editor.uri("old.tei"), "after": editor.uri("new.tei")}
    )
    assert result["message"] == "1 fixed, 1 open, 0 new."
    assert dictionaries.headword(7) in result["text"] and "\x1b" not in result["text"]
