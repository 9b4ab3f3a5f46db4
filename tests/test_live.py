"""Any series of edits gives what a cold check of the final text gives with the same model."""

import os
import random
import re
from itertools import chain

import pytest

import dictionaries
from lexlint.dictionary.document import Document
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import load_settings
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Examination, Options
from lexlint.xml.edits import difference
from lexlint.xml.lines import Lines

SEEDS = range(int(os.environ.get("LEXLINT_FUZZ_SEEDS", "6")))
RECORD = re.compile(r"<(entry|LexicalEntry|Synset)\b.*?</\1>", re.DOTALL)
ELEMENT = re.compile(r"<(\w+)\b[^<>]*(?:/>|>[^<>]*</\1>)")
TAG = re.compile(r"</?[\w-]+[^<>]*>")
ID = re.compile(r"""(?:id|target|synset|ref)="#?([^"]*)""")
SCRAPS = [
    *["<", ">", "</", "/>", '"', "&", "&amp;", "&own;", "<sense", "<sense>", "</sense>", "<x:y/>"],
    *["<!--", "-->", "--", "<!-- a <entry> -->", "<![CDATA[", "]]>", "<![CDATA[</entry>]]>", "<?", "?>"],
    *["<entry", "<entry>", "</entry>", "<entry/>", "<LexicalEntry>", "</LexicalEntry>", "</Synset>"],
    *["<teiHeader>", "</teiHeader>", ' dateDeleted="2020"', ' xmlns:x="urn:x"', '<a id="e3" xml:id="e4"/>'],
    *["\U0001d11e", "e\u0301", "\r\n", "\r", "\n", "\u2028", "  ", "word", "\x0c"],
]
PROLOGS = ['<!DOCTYPE d [<!ENTITY own "text">]>', "<!DOCTYPE d [", "<!-- <entry/> -->"]


def random_edit(rng, text, near):
    """A start, an end and a new text, in characters."""

    def one_of(pattern, group=0):
        found = list(pattern.finditer(text))
        return rng.choice(found).span(group) if found else (0, 0)

    at = (
        min(max(near + rng.randint(-8, 8), 0), len(text)) if rng.random() < 0.4 else rng.randint(0, len(text))
    )
    between = rng.choice(one_of(RECORD))
    match rng.randrange(12):
        case 0 | 1 | 2:
            return at, at, rng.choice(SCRAPS)
        case 3:
            return at, min(at + rng.choice([1, 1, 5, 40, 900]), len(text)), ""
        case 4:
            return between, between, rng.choice(SCRAPS)
        case 5:
            return *one_of(RECORD), ""
        case 6:
            return between, between, text[slice(*one_of(RECORD))]
        case 7:
            return *one_of(ID, 1), text[slice(*one_of(ID, 1))] + rng.choice(["", "", "x"])
        case 8:
            return *one_of(rng.choice([TAG, ELEMENT])), ""
        case 9 | 10:
            after = one_of(TAG)[1]
            return after, after, text[slice(*one_of(ELEMENT))]
    after = text.find("?>") + 2
    return after, after, rng.choice(PROLOGS)


def described(findings):
    return sorted(
        (
            f.entry.document.path.name,
            f.entry.start + f.start,
            f.entry.start + f.end,
            f.pattern,
            round(f.score, 6),
            f.reason,
        )
        for f in findings
    )


def read(folder, texts, dialect):
    documents = [Document(folder / f"{n}.xml", text.encode(), dialect) for n, text in enumerate(texts)]
    for document in documents:
        document.check_syntax(is_well_formed=False)
    return Dictionary(documents, load_settings(folder))


def assert_same_as_cold(live, folder, texts):
    live.refresh()
    cold = read(folder, texts, live.dictionary.dialect)
    for edited, fresh in zip(live.dictionary.documents, cold.documents, strict=True):
        assert edited.data == fresh.data
        assert edited.spans.tolist() == fresh.spans.tolist()
        offsets = edited.spans.reshape(-1).tolist()
        assert edited.lines.positions(offsets, "utf-16") == [
            fresh.lines.position(n, "utf-16") for n in offsets
        ]
    expected = Examination(cold, Options(), model=live.context.model).findings()
    found = [each for document in live.dictionary.documents for each in live.findings_in(document)]
    found += live.asked()
    assert described(found) == described(expected)
    assert described(chain(*live.patterns(), live.asked())) == described(expected)
    assert all(fix.edits for finding in found for fix in finding.fixes)
    return len(found)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("make", "name"),
    [
        (dictionaries.tei, "tei"),
        (dictionaries.lift, "lift"),
        (dictionaries.wordnet, "wn-lmf"),
        (dictionaries.lmf, "lmf"),
    ],
)
def test_edits_give_the_findings_of_a_cold_check(tmp_path, make, name, seed):
    rng = random.Random(f"{name} {seed}")
    whole = make(80).replace("fern", "f\U00010428e\u0301rn").replace("\n", "\r\n" if seed % 2 else "\n")
    texts, records = [whole], list(RECORD.finditer(whole))
    if seed % 3 == 0:  # Two files, with references between them.
        first, middle, last = records[0].start(), records[len(records) // 2].start(), records[-1].end()
        texts = [whole[:middle] + whole[last:], whole[:first] + whole[middle:]]
    dialect = next(each for each in load_settings(tmp_path).dialects if each.name == name)
    live = LiveDictionary(read(tmp_path, texts, dialect))
    undo, near, findings_seen = [], 0, 0
    for _ in range(60):
        is_undo = undo and rng.random() < 0.4
        number = undo[-1][0] if is_undo else rng.randrange(len(texts))
        text = texts[number]
        start, end, new = undo.pop()[1:] if is_undo else random_edit(rng, text, near)
        if not is_undo:
            undo.append((number, start, start + len(new), text[start:end]))
        texts[number], near = text[:start] + new + text[end:], start
        document = live.dictionary.documents[number]
        if rng.random() < 0.1:
            live.replace(document, *difference(document.data, texts[number].encode()) or (0, 0, b""))
        else:
            live.replace(document, len(text[:start].encode()), len(text[:end].encode()), new.encode())
        if rng.random() < 0.3:
            findings_seen += assert_same_as_cold(live, tmp_path, texts)
    assert findings_seen + assert_same_as_cold(live, tmp_path, texts) > 0


def test_a_keystroke_examines_one_entry_even_with_a_loose_end_far_away(tmp_path):
    text = dictionaries.tei(80, {2: ("</entry>", "")})
    dialect = next(each for each in load_settings(tmp_path).dialects if each.name == "tei")
    live = LiveDictionary(read(tmp_path, [text], dialect))
    at = text.index("<def>", text.index('xml:id="e70"')) + 5
    live.replace(live.dictionary.documents[0], at, at, b"x")
    assert list(live.refresh().values()) == [{-1, 70}]


@pytest.mark.parametrize(("old", "new"), [(b"aaa", b"aa"), (b"", b"a"), (b"abc", b"axc"), (b"ab", b"abab")])
def test_a_difference_turns_one_text_into_the_other(old, new):
    start, end, text = difference(old, new)
    assert old[:start] + text + old[end:] == new
    assert end - start + len(text) <= 2


@pytest.mark.parametrize(("unit", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_in_the_unit_asked_for(unit, column):
    lines = Lines("a\u2028b\r\n\U0001d11ee\u0301<x/>".encode())
    assert lines.positions([14, 7], unit) == [(1, column), (1, 0)]
    assert lines.offset(1, column, unit) == 14
    assert lines.offset(1, 1, unit) == (11 if unit == "utf-32" else 7)
