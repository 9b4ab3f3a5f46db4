"""A part of a dictionary is checked, or else the check does not pass."""

import re
from zipfile import ZipFile

import pytest

from dictionaries import lift, tei
from lexlint.dictionary.opening import dictionary_around, open_dictionaries
from lexlint.engine.checking import Examination, Options
from lexlint.errors import LexlintError

XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'
ENTRIES = "".join(re.findall(r"<entry.*?</entry>", tei(5, seed=1), re.DOTALL))


def include(href, more=""):
    return f'<xi:include {XI} href="{href}">{more}</xi:include>'


def book(doctype="", at="</body>", part=""):
    return tei(5).replace("<TEI", f"{doctype}<TEI").replace(at, part + at, 1)


@pytest.fixture
def opened(tmp_path):
    def open_main(text, files={}, also=()):  # noqa: B006
        for name, each in {"book/main.xml": text, "parts/b.xml": f"<div>{ENTRIES}</div>", **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(each)
        found = open_dictionaries([tmp_path / name for name in ("book/main.xml", *also)])
        return [[path.name for path in each.paths] for each in found]

    return open_main


UNREAD = {
    "no such file": book(part=include("gone.ent", "<xi:fallback/>")),
    "outside the project": book(part=include("../parts/b.xml")),
    "an address": book(part=include("https://example.org/b.xml")),
    "inside an entry": book(at="</def>", part=include("main.xml")),
    "external entity": book('<!DOCTYPE TEI [<!ENTITY b PUBLIC "x" "wörter b.ent">]>', part="&b;"),
    "may hold entries": book('<!DOCTYPE TEI SYSTEM "book.dtd">', part="&letterB;"),
    "entity that may": book("<!DOCTYPE TEI [<!ENTITY b '<entry/>'>]>", part="&b;"),
}


@pytest.mark.parametrize("cause", UNREAD)
def test_an_unread_part_is_an_error_until_it_is_excluded(opened, tmp_path, cause):
    with pytest.raises(LexlintError, match=rf"main\.xml:\d+: .* was not checked: .*{cause}") as raised:
        opened(UNREAD[cause])
    in_editor = Examination(dictionary_around(tmp_path / "book/main.xml", {}), Options(select=["syntax"]))
    assert str(raised.value) in in_editor.notes()
    name = re.search('add (".*") to', str(raised.value))[1]
    (tmp_path / "book/lexlint.toml").write_bytes(f"exclude = [{name}]".encode())
    assert opened(UNREAD[cause]) == [["main.xml"]]


@pytest.mark.parametrize(
    "text",
    [
        book(at="</titleStmt>", part=include("../licence.xml")),
        book(part=f"<!-- {include('gone.xml')} -->"),
        book('<!DOCTYPE TEI [<!ENTITY b SYSTEM "unused.ent">]>'),
        book('<!DOCTYPE TEI SYSTEM "book.dtd">', part="&nbsp;<head>&Agr;</head>"),
    ],
)
def test_what_is_no_part_is_no_error(opened, text):
    assert opened(text) == [["main.xml"]]


def test_a_part_in_another_folder_is_checked_if_it_is_named_or_in_the_project(opened, tmp_path):
    text = UNREAD["outside the project"]
    assert opened(text, also=["parts"]) == opened(text, {"lexlint.toml": ""}) == [["main.xml", "b.xml"]]
    around = dictionary_around(tmp_path / "parts/b.xml", {})
    assert around.paths == [tmp_path / "book/main.xml", tmp_path / "parts/b.xml"]


def test_a_file_that_only_includes_others_is_a_dictionary_if_they_are_named(opened):
    assert opened(f"<TEI>{include('../parts/b.xml')}</TEI>", also=["parts"]) == [["main.xml", "b.xml"]]


def test_a_part_is_read_whatever_its_root(opened):
    files = {"book/c.part": f"<letter>{ENTRIES}</letter>"}
    assert opened(book(part=include("c.part")), files) == [["main.xml", "c.part"]]


def test_a_zip_is_checked_beside_another_export_of_its_name_and_a_damaged_one_is_an_error(tmp_path):
    (tmp_path / "marsh.lift").write_bytes(lift(40).encode())
    with ZipFile(zipped := tmp_path / "new.zip", "w") as archive:
        archive.writestr("marsh.lift", lift(41))
    assert [each.paths[0].name for each in open_dictionaries([tmp_path])] == ["marsh.lift", "new.zip"]
    zipped.write_bytes(zipped.read_bytes()[:-200])
    with pytest.raises(LexlintError, match=r"new\.zip: .*damaged.*exclude"):
        open_dictionaries([tmp_path])
