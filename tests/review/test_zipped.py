"""A LIFT export that is handed over as a zip."""

import json
import random
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from dictionaries import headword, lift
from lexlint import limits

VALUES = "".join(f'<range-element id="{name}"/>' for name in ("noun", "verb", "adjective"))
RANGES = f'<lift-ranges><range id="grammatical-info">{VALUES}</range></lift-ranges>'
SPACED = lift(changes={9: ("</text></gloss>", " </text></gloss>")})


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile("marsh.zip", "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return Path("marsh.zip")


def test_it_gives_the_findings_of_its_export_with_its_ranges(run, write):
    text = lift(changes=dict.fromkeys(range(0, 200, 2), ('info value="', 'info value="odd ')))
    text = text.replace("\n", "\r\n").encode("utf-8-sig")
    zipped({"M/M.lift": text, "M/M.lift-ranges": RANGES, "__MACOSX/M/._M.lift": "\0", "M/audio/a.wav": ""})
    write("M.lift-ranges", RANGES)
    packed, unpacked = (
        [(each["check"], each["range"]) for each in json.loads(result.stdout)["findings"]]
        for name in ("marsh.zip", write("M.lift", text))
        for result in [run("check", name, "--format", "json", code=1)]
    )
    assert packed == unpacked
    assert "value-outside-range" in dict(packed)


def test_in_a_folder_it_is_checked_once_and_other_zips_are_not(run, write, headwords):
    zipped({"a.txt": ""}).rename("other.zip")
    zipped({"M/M.lift": SPACED})
    assert headwords(".") == [headword(9)]
    write("M/M.lift", SPACED)
    assert headwords(".") == [headword(9)]


def test_it_takes_decisions_and_is_never_written(run, write):
    before = zipped({"M.lift": SPACED}).read_bytes()
    assert "+<gloss" in run("fix", "marsh.zip").stdout
    for how in ("--write", "--interactive"):
        assert "Unpack it" in run("fix", "marsh.zip", how, code=2).stderr
    assert "not overwritten" in run("check", ".", "-o", "marsh.zip", code=2).stderr
    header, row = run("check", "marsh.zip", "--format", "csv", code=1).stdout.splitlines()
    run("decisions", "import", write("sheet.csv", f"{header}\nintended{row[row.index(',') :]}\n"))
    run("check", "marsh.zip")
    assert Path("marsh.zip").read_bytes() == before


@pytest.mark.parametrize(
    ("members", "method", "cause"),
    [
        ({"a.txt": ""}, ZIP_DEFLATED, "no .lift file"),
        ({"a.lift": SPACED, "b.lift": SPACED}, ZIP_DEFLATED, "2 .lift files"),
        ({"a.lift": SPACED}, ZIP_BZIP2, "unusual way"),
        ({"a.lift": " " * 2_000_000}, ZIP_DEFLATED, "limit of 1 MB"),
        ({"a.lift": SPACED, "a.lift-ranges": " " * 2_000_000}, ZIP_DEFLATED, "limit of 1 MB"),
    ],
    ids=["none", "two", "bzip2", "large", "large ranges"],
)
def test_what_cannot_be_read_is_refused(run, monkeypatch, members, method, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**6)
    assert cause in run("check", zipped(members, method), code=2).stderr


def test_a_damaged_zip_is_an_error(run):
    whole, rng = zipped({"a.lift": SPACED}).read_bytes(), random.Random(1)
    for cut in rng.sample(range(100, len(whole) - 100), 10):
        for damaged in (whole[:cut], whole[:cut] + b"\0" * 8 + whole[cut + 8 :]):
            Path("marsh.zip").write_bytes(damaged)
            assert "damaged" in run("check", "marsh.zip", code=2).stderr
