"""Links and repeats where one cause has many places, or what repeats is local or meant."""

import re

import pytest

from dictionaries import headword, lift, tei
from lexlint.checks.links.catalogue import CHECKS
from lexlint.dictionary.opening import open_dictionaries
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Options, check_paths
from wordnets import change, tree

OURS = [each.name for each in CHECKS]


@pytest.fixture
def report(tmp_path):
    def run(*texts, select=OURS):
        for number, text in enumerate(texts):
            (tmp_path / f"{number:02}.xml").write_text(text, "utf-8")
        return check_paths([tmp_path], Options(select=select))

    return run


def with_senses(number, *ids):
    senses = "".join(
        f'<sense xml:id="{name}"><def>meaning {number} {n}</def></sense>' for n, name in enumerate(ids)
    )
    entry = f'<entry xml:id="e{number}"><form><orth>{headword(number)}</orth></form>{senses}</entry>'
    return re.sub(r"(?s)(?<=<body>).*(?=</body>)", entry, tei(1))


def test_ids_that_begin_anew_in_each_file_are_compared_within_it(report):
    files = [with_senses(n, "first", "later") for n in range(12)]
    assert report(*files).findings == []
    files[7] = with_senses(7, "first", "first")
    [found] = report(*files).findings
    assert (found.check, found.entry.document.path.name) == ("repeated-id", "07.xml")
    assert found.start == found.entry.data.rindex(b"first")


def test_ids_that_begin_anew_in_each_entry_are_not_judged(report):
    files = [re.sub("<sense>", '<sense xml:id="one">', tei(30, seed=n)) for n in range(2)]
    files[1] = re.sub(r'(?<=["#])e(?=\d)', "f", files[1])
    assert report(*files, select=["repeated-id"]).findings == []


def test_an_id_that_is_not_local_is_listed_once(report):
    files = [with_senses(n, f"a{n}", f"{'a' if n == 7 else 'b'}{n}") for n in range(12)]
    assert len(report(*files).findings) == 1


def lexicon(name, text):
    body = re.search(r"(?s)<Lexicon .*</Lexicon>\n", text)[0].replace('"marsh"', f'"{name}"')
    return re.sub(r'"([wsy]\d+)"', rf'"{name}-\1"', body).replace('Form="', f'Form="{name}')


def two_lexicons(second):
    return tree(9).replace("</LexicalResource>", f"{lexicon('fen', second)}</LexicalResource>")


def test_two_lexicons_may_share_their_concepts(report):
    assert report(two_lexicons(tree(9))).findings == []
    [found] = report(two_lexicons(change("y3", '"i3"', '"i2"')(tree(9)))).findings
    assert (found.entry.key, found.twin.key) == ("fen-y3", "fen-y2")


def test_one_lexicon_in_two_files_may_not(report):
    other = re.sub(r'"([wsy]\d+)"', r'"\1b"', tree(9))
    assert len(report(tree(9), other, select=["repeated-value"]).findings) == 2 * 9


def test_an_edited_synset_stays_in_its_lexicon(tmp_path):
    (tmp_path / "lexlint.toml").write_text('select = ["repeated-value"]')
    (path := tmp_path / "two.xml").write_text(text := two_lexicons(tree(9)))
    live, at = LiveDictionary(open_dictionaries([path])[0]), text.rindex('"i3"') + 2
    for digit, keys in ((b"2", ["fen-y3"]), (b"3", [])):
        live.replace(document := live.dictionary.documents[0], at, at + 1, digit)
        live.refresh()
        assert [each.entry.key for each in live.findings_in(document)] == keys


def lost(count):
    changes = {n: lambda text: re.sub('#e[^"]*', "#gone", text) for n in range(count)}
    return tei(300, changes | {299: lambda text: re.sub('#e[^"]*', "#nowhere", text)})


@pytest.mark.parametrize(("count", "rows", "asked"), [(9, 1, []), (10, 2, []), (50, 1, [50])])
def test_many_references_to_one_absent_id_are_one_row(report, count, rows, asked):
    result = report(lost(count))
    assert len({each.pattern for each in result.findings}) == rows
    assert [len(each.places) for each in result.questions] == asked
    assert len(result.findings) + sum(asked) == count + 1
    assert all("“gone”, which no entry has" in each.message for each in result.questions)


def test_the_row_of_an_absent_id_follows_edits(tmp_path):
    (tmp_path / "lexlint.toml").write_text('select = ["dangling-reference"]')
    (path := tmp_path / "marsh.tei").write_text(text := lost(9))
    live, at = LiveDictionary(open_dictionaries([path])[0]), text.index("nowhere")
    live.replace(document := live.dictionary.documents[0], at, at + len("nowhere"), b"gone")
    live.refresh()
    assert [each.pattern for each in live.findings_in(document)] == ["dangling-reference: absent gone"] * 10


@pytest.mark.parametrize(("count", "listed", "asked"), [(9, 9, []), (12, 0, [12])])
def test_a_type_of_reference_that_never_resolves_is_asked_about(report, count, listed, asked):
    changes = {
        n: ("</sense>", f'</sense><etym><ref type="Atlas" target="#{n}"/></etym>') for n in range(count)
    }
    result = report(tei(changes=changes))
    assert (len(result.findings), [len(each.places) for each in result.questions]) == (listed, asked)


@pytest.mark.parametrize(("value", "count"), [("2016_03_01", 0), ("2016-3-1T10:00", 0), ("reed", 1)])
def test_a_dated_record_may_repeat(report, value, count):
    record = f'<fs><f name="who"><symbol value="ana"/></f><f name="on"><symbol value="{value}"/></f></fs>'
    assert len(report(tei(changes={7: ("</sense>", f"</sense>{record * 2}")})).findings) == count


def test_a_dated_example_may_not(report):
    example = '<cit type="example"><quote>a reed</quote><stamp>2016-03-01</stamp></cit>'
    assert len(report(tei(changes={7: ("</sense>", f"{example * 2}</sense>")})).findings) == 1


@pytest.mark.parametrize(("element", "asked"), [('<flag v="x"/>', [60]), ("<usg>rare</usg>", [])])
def test_a_flood_of_repeats_is_asked_about_unless_they_are_words(report, element, asked):
    result = report(tei(changes=dict.fromkeys(range(60), ("</sense>", f"{element * 2}</sense>"))))
    assert [len(each.places) for each in result.questions] == asked
    assert len(result.findings) + sum(asked) == 60


@pytest.mark.parametrize(
    ("word", "orders", "count"),
    [("ko ti ra ti", "13", 0), ("ko ti ra ti", "00", 1), ("rigo-rigo", "00", 0), ("banana", "00", 1)],
)
def test_a_word_may_have_a_part_twice(report, word, orders, count):
    parts = "".join(f'<relation type="_component-lexeme" ref="s3" order="{each}"/>' for each in orders)
    text = lift(
        changes={
            7: lambda text: text.replace(f">{headword(7)}<", f">{word}<").replace("<sense", f"{parts}<sense")
        }
    )
    assert len(report(text).findings) == count


@pytest.mark.parametrize(
    ("glosses", "count"), [(("-1PL", "-3PL"), 0), (("-1PL", "1PL"), 1), (("1. we", "we"), 1)]
)
def test_the_digits_of_a_gloss_are_a_part_of_its_meaning(report, glosses, count):
    def entry(gloss):
        return lambda text: re.sub(
            r"(?s)<gloss.*</definition>",
            f'<gloss lang="en"><text>{gloss}</text></gloss>',
            re.sub(
                r'(?<="qaa"><text>)\w+', "tombuluy", re.sub(r'info value="\w+"', 'info value="noun"', text)
            ),
        )

    assert len(report(lift(changes={7: entry(glosses[0]), 90: entry(glosses[1])})).findings) == count


@pytest.mark.parametrize(
    ("word", "cited", "is_offered"),
    [
        ("fist", "gist", False),
        ("fìst", "fist", True),
        ("thicket", "thickett", True),
        ("thicket", "thickat", True),
    ],
)
def test_a_short_word_is_not_taken_for_a_slip(report, word, cited, is_offered):
    def entry(n):
        link = f"<ref>{cited if n == 7 else headword(n ^ 1)}</ref>"
        return lambda text: re.sub(
            "<ref.*</ref>", link, text.replace(f">{headword(6)}</orth", f">{word}</orth")
        )

    [found] = report(tei(changes={n: entry(n) for n in range(200)}), select=["dangling-reference"]).findings
    assert [each.title for each in found.fixes] == [f"Point at “{word}”"] * is_offered


def test_an_entry_may_go_on_in_a_later_file_but_not_twice_there(report):
    entry = re.search(r'<LexicalEntry id="w1".*\n', tree(9))[0]
    other = re.sub(r'"([wsy]\d+)"', r'"\1b"', tree(9)).replace(
        "<Synset ", entry.replace('"s1"', '"s0"') + "<Synset ", 1
    )
    assert report(tree(9), other, select=["repeated-id"]).findings == []
    clash = other.replace(f'"w1"><Lemma writtenForm="{headword(1)}"', '"w1"><Lemma writtenForm="reed"')
    assert [each.entry.key for each in report(tree(9), clash, select=["repeated-id"]).findings] == ["w1"]
