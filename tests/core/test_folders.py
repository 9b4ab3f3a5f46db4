import os
import re

import pytest

from dictionaries import lift, tei, wordnet
from lexlint.dictionary.opening import dictionary_around, open_dictionaries
from lexlint.engine import verdicts
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError

XINCLUDE = '<TEI xmlns:xi="http://www.w3.org/2001/XInclude"><text><body>{}</body></text></TEI>'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def groups(*paths):
    return [[document.path.name for document in each.documents] for each in open_dictionaries(paths)]


def entries(text):
    return re.findall(r"<entry.*?</entry>", text, re.DOTALL)


def test_one_entry_files_share_a_model_and_their_references(tmp_path):
    for n, entry in enumerate(entries(tei(changes={70: ('"trans"', '"trnas"')}))):
        header = f"<teiHeader><titleStmt><title>Word {'x' * n}</title></titleStmt></teiHeader>"
        write(tmp_path, {f"{n // 50}/{n}.xml": f"<TEI>{header}<text><body>{entry}</body></text></TEI>"})
    write(tmp_path, {"pom.xml": "<project/>", "empty.xml": "", ".git/x.xml": tei(3, title="Hidden")})
    report = check_paths([tmp_path], Options())
    assert [finding.entry.document.path.name for finding in report.findings] == ["70.xml"]
    assert [len(each.documents) for each in report.dictionaries] == [200]


def test_volumes_of_one_title_are_pooled_and_other_dictionaries_are_not(tmp_path):
    write(
        tmp_path,
        {
            "a.tei": tei(40, title="Marsh words, letter A"),
            "b.tei": tei(40, seed=1, title="Marsh words, letter B"),
            "hill.tei": tei(40, seed=2, title="Hill words"),
            "one.lift": lift(40),
            "two.lift": lift(40, seed=1),
            "x.xml": wordnet(40),
            "y.xml": wordnet(40, seed=1),
            "z.xml": wordnet(40, seed=2).replace('id="marsh"', 'id="hill"'),
        },
    )
    assert groups(tmp_path) == [
        ["a.tei", "b.tei"],
        ["hill.tei"],
        ["one.lift"],
        ["two.lift"],
        ["x.xml", "y.xml"],
        ["z.xml"],
    ]


def test_a_few_small_dictionaries_are_not_pooled(tmp_path):
    write(tmp_path, {"a.tei": tei(2), "b.tei": tei(2, seed=1, title="Hill words")})
    assert groups(tmp_path) == [["a.tei"], ["b.tei"]]


def test_two_dictionaries_in_small_files_are_told_apart_by_title(tmp_path):
    write(tmp_path, {f"{n}.tei": tei(8, seed=n, title=["Marsh", "Hill"][n % 2]) for n in range(10)})
    assert groups(tmp_path) == [[f"{n}.tei" for n in range(first, 10, 2)] for first in (0, 1)]


def test_an_open_file_finds_the_same_companions_as_its_folder_does(tmp_path):
    titles = {"a.tei": "Marsh, part 1", "b.tei": "Marsh, part 2", "c.tei": "Hill"}
    write(tmp_path, {name: tei(700, seed=n, title=title) for n, (name, title) in enumerate(titles.items())})
    around = [
        [each.path.name for each in dictionary_around(tmp_path / name, {}).documents] for name in titles
    ]
    assert around == [["a.tei", "b.tei"], ["a.tei", "b.tei"], ["c.tei"]]
    assert groups(tmp_path) == around[1:]


def test_a_ruined_file_in_a_folder_is_not_passed_over(tmp_path):
    write(tmp_path, {"a.tei": tei(40), "b.tei": tei(1).replace("<entry ", "<entr ")})
    (finding,) = check_paths([tmp_path], Options()).findings
    assert (finding.check, finding.entry.document.path.name) == ("syntax-error", "b.tei")
    write(tmp_path, {"c.lift": ""})
    with pytest.raises(LexlintError, match=r"c\.lift: the file is empty"):
        check_paths([tmp_path], Options())


def test_two_versions_of_a_dictionary_are_not_pooled(tmp_path):
    write(tmp_path, {"new.tei": tei(41), "old.tei": tei(40)})
    assert groups(tmp_path) == [["new.tei"], ["old.tei"]]


def test_untitled_files_are_pooled_only_if_their_markup_agrees(tmp_path):
    other = tei(40, seed=2, title="").replace('xml:lang="en"', 'xml:lang="de"')
    write(tmp_path, {"a.tei": tei(40, title=""), "b.tei": tei(40, seed=1, title=""), "c.tei": other})
    assert groups(tmp_path) == [["a.tei", "b.tei"], ["c.tei"]]


def test_settings_can_tie_files_together_and_leave_some_out(tmp_path):
    settings = 'exclude = ["old"]\n[[dictionary]]\nfiles = ["*.lift"]\n'
    write(
        tmp_path,
        {"lexlint.toml": settings, "a.lift": lift(40), "b.lift": lift(40, seed=1), "old/c.tei": tei(5)},
    )
    assert groups(tmp_path) == [["a.lift", "b.lift"]]


def test_includes_are_followed_once_each(tmp_path):
    parts = entries(tei(60))
    links = "".join(f'<xi:include href="{name}"/>' for name in ("parts/a.xml", "parts/b.xml", "main.xml"))
    write(
        tmp_path,
        {
            "book/main.xml": XINCLUDE.format(links),
            "book/parts/a.xml": f"<div>{''.join(parts[:30])}</div>",
            "book/parts/b.xml": f"<div>{''.join(parts[30:])}</div>",
        },
    )
    assert groups(tmp_path / "book/main.xml") == [["main.xml", "a.xml", "b.xml"]]
    assert groups(tmp_path / "book", tmp_path / "book/parts/a.xml") == [["main.xml", "a.xml", "b.xml"]]


@pytest.mark.parametrize(
    "ruin", ["", "\0" * 4096, "Not found", '<?xml version="1.0"', tei(40)[900:].partition(">")[2]]
)
@pytest.mark.parametrize("names", [("a.xml", "b.xml"), ("a/letter.xml", "b/letter.xml")])
def test_a_ruined_part_is_an_error_and_other_xml_is_not(tmp_path, names, ruin):
    write(tmp_path, {names[0]: tei(40), names[1]: "<feed><entry></entry></feed>", "build/log.xml": ""})
    assert len(groups(tmp_path)) == 1
    write(tmp_path, {names[1]: ruin})
    with pytest.raises(LexlintError, match=re.escape(str(tmp_path / names[1])) + ".*Restore it"):
        groups(tmp_path)


def test_a_ruined_part_that_is_included_is_an_error(tmp_path):
    links = '<xi:include href="a/a.xml"/><xi:include href="b/b.xml"/>'
    write(tmp_path, {"main.xml": XINCLUDE.format(links), "a/a.xml": tei(40), "b/b.xml": ""})
    with pytest.raises(LexlintError, match=r"b\.xml was not checked: it is empty"):
        groups(tmp_path / "main.xml")
    (tmp_path / "b/b.xml").unlink()
    with pytest.raises(LexlintError, match=r"b\.xml was not checked: there is no such file"):
        groups(tmp_path / "main.xml")


def test_a_header_may_name_a_language_more_but_an_edition_in_another_language_stays_apart(tmp_path):
    def part(seed, language, header=""):
        text = tei(40, seed=seed).replace("<text>", f'<text xml:lang="{language}">')
        return text.replace("<titleStmt>", f'<titleStmt xml:lang="en">{header}')

    latin, greek = (f'<author xml:lang="{language}"/>' for language in ("la", "grc"))
    write(tmp_path, {"a.xml": part(0, "de"), "b.xml": part(1, "de", latin), "c.xml": part(2, "de", greek)})
    write(tmp_path, {"d.xml": part(3, "fr")})
    assert groups(tmp_path) == [["a.xml", "b.xml", "c.xml"], ["d.xml"]]


def test_parts_on_two_drives(tmp_path, monkeypatch):
    def on_two_drives(*paths):
        raise ValueError("Paths don't have the same drive")

    write(tmp_path, {"c/a.tei": tei(40), "d/b.tei": tei(40, seed=1), "lexlint.toml": 'exclude = ["old"]'})
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "commonpath", on_two_drives)
        patch.setattr(os.path, "relpath", on_two_drives)
        found = groups(tmp_path / "c", tmp_path / "d")
    assert found == [["a.tei", "b.tei"]]


def test_decisions_in_a_subfolder_hold_under_new_settings(tmp_path):
    def listed():
        return check_paths([tmp_path], Options(select=["syntax", "wrong-element"])).findings

    def decide(folder, verdict):
        verdicts.update(folder / "lexlint-decisions.jsonl", [verdicts.Decision.on(finding, verdict)])

    write(tmp_path, {"a/a.tei": tei(changes={5: lambda entry: entry.replace("def>", "dfe>")})})
    (finding,) = listed()
    decide(tmp_path / "a", "intended")
    write(tmp_path, {"lexlint.toml": "", "b/b.tei": tei(seed=1)})
    assert listed() == []
    decide(tmp_path, "mistake")
    assert len(listed()) == 1
