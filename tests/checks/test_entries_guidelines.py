"""The guidelines of the agreement checks say what the checks do, and their findings survive editing."""

import random
import re

import pytest
from lxml import etree

import dictionaries
from agreeing import NOUN, VERB, book, synsets, word
from lexlint.checks.entries.catalogue import CHECKS
from lexlint.dictionary.opening import open_dictionaries
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Examination, Options
from lexlint.facts import block

NAMES = [check.name for check in CHECKS]


def opened(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "lexlint.toml").write_text(f"select = {NAMES}\nthreshold = 2\n".replace("'", '"'))
    (folder / "d.xml").write_bytes(text.encode())
    return open_dictionaries([folder / "d.xml"])[0]


def guidelines(folder, text):
    rules = Examination(opened(folder, text), Options()).analysis.rules
    found = [each for _, rule in rules for each in rule.guidelines()]
    assert len({each.name for each in found}) == len(found)
    return {each.name: each for each in found}


def breaches(guideline, text):
    """How many elements the guideline is about, and how many of them break it."""
    tree = etree.fromstring(re.sub(r' xmlns="[^"]*"', "", text).encode())
    contexts = tree.xpath(f"//{guideline.context}")
    return len(contexts), sum(not each.xpath(f"boolean({guideline.assertion})") for each in contexts)


@pytest.mark.parametrize("make", [book, synsets, dictionaries.tei, dictionaries.lift, dictionaries.lmf])
def test_a_regular_dictionary_keeps_its_own_guidelines(tmp_path, make):
    stated = [each for each in guidelines(tmp_path, make()).values() if each.context]
    assert len(stated) > 3
    for each in stated:
        cases, broken = breaches(each, make())
        assert (each.name, cases > 0, broken, each.exceptions) == (each.name, True, 0, 0)


@pytest.mark.parametrize(
    ("name", "number", "pattern", "put"),
    [
        ("gramGrp-pos-noun-has-gramGrp-gen", NOUN, "<gen>.</gen>", ""),
        ("gramGrp-pos-verb-no-gramGrp-gen", VERB, "</pos>", "</pos><gen>m</gen>"),
        ("cit-trans-quote-to-gramGrp-pos-verb", NOUN, "<quote>", "<quote>to "),
        ("entry-has-meaning", NOUN, "<sense.*</sense>", ""),
        ("entry-has-headword", NOUN, "<orth>.*</orth>", ""),
        ("sense-def-end-letter", NOUN, "</def>", ".</def>"),
        ("sense-def-start-small", NOUN, "<def>a", "<def>A"),
        ("cit-example-quote-end-stop", NOUN, r"\.</quote>", "</quote>"),
        ("sense-def-space-before-opening-bracket", NOUN, r" \(", "("),
        ("sense-def-no-space-before-semicolon", NOUN, ";", " ;"),
        ("entry-n-form", NOUN, r"\|K", ";|K"),
        ("sense-n-counts-on", NOUN, 'n="2"', 'n="3"'),
    ],
)
def test_the_xpath_of_a_guideline_finds_its_exception(tmp_path, name, number, pattern, put):
    text = book({number: lambda entry: re.sub(pattern, put, entry, count=1, flags=re.DOTALL)})
    guideline = guidelines(tmp_path, text)[name]
    assert (guideline.exceptions, breaches(guideline, text)[1]) == (1, 1)


def described(findings):
    return sorted(
        (f.entry.start + f.start, f.pattern, f.score, f.reason, f.twin and f.twin.data) for f in findings
    )


def homographs():
    def numbered(n):
        return lambda text: re.sub(
            r'(?s)n=".*?"(.*?<orth>)\w+', rf'n="{n % 2 + 1}"\g<1>{word(n - n % 2)}', text, count=1
        )

    return book({n: numbered(n) for n in range(300)})


RECORD = re.compile(r"<(entry|LexicalEntry|Synset)\b.*?</\1>\n", re.DOTALL)
VALUE = re.compile(r'(?<=<orth>)\w+|(?<=writtenForm=")\w+|(?<=synset="y)\d+|(?<= n=")\d|(?<=<pos>)\w+')


def edited(rng, text):
    """Only entries that stand close together are touched, so that edits concern each other."""
    one, other = rng.sample(list(RECORD.finditer(text))[130:142], 2)
    value, new = (rng.choice(list(VALUE.finditer(text, *each.span()))) for each in (one, other))
    return rng.choice(
        [
            (*one.span(), ""),
            (one.start(), one.start(), other[0]),
            (*value.span(), new[0]),
            (value.start(), value.start() + 1, rng.choice("bt3")),
            (value.end(), value.end(), "x"),
            (value.start(), value.start(), "<"),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("make", [book, homographs, synsets])
def test_edits_give_the_findings_of_a_cold_check(tmp_path, make, seed):
    rng, text, seen = random.Random(seed), make(), set()
    live = LiveDictionary(opened(tmp_path / "live", text))
    document = live.dictionary.documents[0]
    for _ in range(12):
        start, end, new = edited(rng, text)
        live.replace(document, len(text[:start].encode()), len(text[:end].encode()), new.encode())
        text = text[:start] + new + text[end:]
        live.refresh()
        cold = Examination(opened(tmp_path / "cold", text), Options(), model=live.context.model).findings()
        assert described(live.findings_in(document)) == described(cold)
        seen |= {each.check for each in cold}
    assert seen - {"incomplete-entry"}


def test_nothing_depends_on_how_entries_fall_into_blocks(tmp_path, monkeypatch):
    faults = [
        ("<def>a", "<def>A"),
        ("|K", ";|K"),
        ("<pron>", "<pron>sumile"),
        ("<orth>", "<orth>t"),
        ('n="2"', 'n="3"'),
    ]
    text = book({50 * n + 20: fault for n, fault in enumerate(faults)})
    whole = Examination(opened(tmp_path, text), Options())
    monkeypatch.setattr(block, "BLOCK_BYTES", 9_000)
    cut = Examination(opened(tmp_path, text), Options())
    assert (len(whole.blocks), len(cut.blocks) > 10) == (1, True)
    assert cut.context.model.habits == whole.context.model.habits
    assert described(cut.findings()) == described(whole.findings())
    assert len(whole.findings()) >= len(faults)
