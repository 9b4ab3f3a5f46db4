"""What a publication leaves out."""

import dictionaries
from lexlint.engine.checking import Options, check_paths


def checked(folder, settings, changes, check):
    (folder / "lexlint.toml").write_text(settings, "utf-8")
    (folder / "a.lift").write_text(dictionaries.lift(changes=changes), "utf-8")
    return check_paths([folder / "a.lift"], Options(select=[check]))


def test_what_the_publication_leaves_out_gets_no_findings(tmp_path):
    def spoilt(before, publication):
        trait = f'<trait name="do-not-publish-in" value="{publication}"/>'
        return lambda text: text.replace("<text>a ", "<text>a  ").replace(before, trait + before)

    changes = {3: spoilt("</entry>", "Main"), 5: spoilt("</sense>", "Main"), 7: spoilt("</entry>", "School")}
    for publication, listed, note in [
        ("main", [7], "is not published"),
        ("Mian", [3, 5, 7], "no entry names"),
    ]:
        report = checked(tmp_path, f'publication = "{publication}"', changes, "stray-space")
        assert {each.entry.serial for each in report.findings} == set(listed)
        assert any(note in each for each in report.notes)
