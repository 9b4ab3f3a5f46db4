"""The splitter, the array scan and the tree, on generated XML, against lxml."""

import random
from collections import Counter
from pathlib import Path

import pytest
from lxml import etree

from dictionaries import entries_of, lift, lmf, tei, wordnet
from lexlint import formats
from lexlint.checks.structure.shapes import Shape
from lexlint.dictionary.document import Document
from lexlint.engine.checking import Options, check_paths
from lexlint.errors import LexlintError
from lexlint.facts.block import Block
from lexlint.report import json_report, text_report

TEI = next(dialect for dialect in formats.built_in() if dialect.name == "tei")
NAMES = ["entry", "entry", "entryFree", "t:entry", "entryway", "sense", "form", "t:def", "é"]
VALUES = ['"a"', "'a'", '"a>b"', "'say \"x\"'", '"it\'s"', '"/>"', '"&lt;entry>"', '""', "'>\"'"]
TEXTS = [
    "word", " ", "\n  ", "a > b", '"', "'", "&amp;", "&#60;entry>", "𐐀", "='", " x ", "<!-- <entry> - -->",
    "<![CDATA[</entry> <!-- ]]>", "<![CDATA[ ]]>", "<?pi </entry> ?>", "<!-- <![CDATA[ -->",
]  # fmt: skip


def element(rng, depth):
    name = rng.choice(NAMES)
    keys = rng.sample(["type", "rend", "xml:lang", "t:x"], rng.randint(0, 2))
    spaces = ["", "", " ", "\n"]
    attributes = "".join(
        f" {key}{rng.choice(spaces)}={rng.choice(spaces)}{rng.choice(VALUES)}" for key in keys
    )
    if rng.random() < 0.2:
        return f"<{name}{attributes}{rng.choice(spaces)}/>"
    return f"<{name}{attributes}{rng.choice(spaces)}>{content(rng, depth - 1)}</{name}{rng.choice(spaces)}>"


def content(rng, depth):
    return "".join(
        element(rng, depth) if depth and rng.random() < 0.6 else rng.choice(TEXTS)
        for _ in range(rng.randint(0, 4))
    )


def name_of(node):
    return etree.QName(node).localname


def records(node):
    if name_of(node) in TEI.records:
        return [node]
    return [record for child in node if name_of(child) != "teiHeader" for record in records(child)]


@pytest.mark.parametrize("seed", range(150))
def test_entries_tags_and_texts_agree_with_lxml(seed):
    rng = random.Random(seed)
    doctype = rng.choice(
        ["", "<!DOCTYPE TEI [<!-- ]> --><!ENTITY x '<entry>]>'>]>", "<!-- <entry> --><?x <entry/>?>"]
    )
    body = f"<teiHeader>{content(rng, 2)}</teiHeader>{content(rng, 4)}<entry>{content(rng, 3)}</entry>"
    data = f'{doctype}<TEI xmlns:t="urn:t">{body}</TEI>'.encode()
    expected = records(etree.fromstring(data, etree.XMLParser(remove_comments=True, remove_pis=True)))

    document = Document(Path("generated.xml"), data, TEI)
    entries = entries_of(document)
    assert [[node.name for node in entry.root.walk()] for entry in entries] == [
        [name_of(node) for node in record.iter()] for record in expected
    ]
    block = Block(entries)
    assert [block.token_of(node) for node in range(len(block.token))] == [
        node.token for entry in entries for node in entry.root.walk()
    ]
    assert set(block.events) == {
        step for entry in entries for step in Shape("#top", [Shape.of(entry.root)]).all_steps("#top")
    }

    nodes = [node for record in expected for node in record.iter()]
    texts = [node.text for node in nodes] + [node.tail for node in nodes if node not in expected]
    values = [value for node in nodes for key, value in node.items() if key in ("rend", "{urn:t}x")]
    assert Counter(value for column in block.columns for value in column.values()) == Counter(
        [text for text in texts if text and text.strip()] + values
    )


DAMAGE = [
    b"<",
    b">",
    b"&",
    b'"',
    b"</entry>",
    b"<entry>",
    b"<!--",
    b"-->",
    b"\xff",
    b"\0",
    b"<![CDATA[",
    b"<sense/>",
    b" ",
    "𐐀".encode(),
    b"\r",
]


@pytest.mark.parametrize("seed", range(80))
def test_a_damaged_file_gives_a_report_or_a_message(tmp_path, seed):
    rng = random.Random(seed)
    data = bytearray(rng.choice([tei, lift, wordnet, lmf])(45).encode())
    for _ in range(rng.randint(1, 12)):
        at, other = rng.randrange(len(data)), rng.randrange(len(data))
        data[at : at + rng.choice([0, 0, 1, 30])] = rng.choice([*DAMAGE, data[other : other + 40], b""])
    (tmp_path / "a.xml").write_bytes(data)
    try:
        report = check_paths([tmp_path / "a.xml"], Options(top=200))
    except LexlintError as refusal:
        assert "a.xml" in str(refusal)
        return
    assert json_report.render(report) and text_report.render(report)
    try:
        etree.fromstring(bytes(data), etree.XMLParser(collect_ids=False))
    except etree.XMLSyntaxError:
        assert report.findings[0].family == "syntax"
    else:
        assert all(finding.family != "syntax" for finding in report.findings)
