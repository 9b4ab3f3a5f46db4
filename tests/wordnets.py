"""An invented wordnet that is valid at any size, and a fault of each kind that validators look for."""

import re
from itertools import product

from dictionaries import ADJECTIVES, NOUNS, headword

HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="marsh" label="Marsh" language="qaa" email="marsh@example.org" license="none" version="1">
"""


def tree(size):
    """Synset n is a noun, and a kind of synset n // 2. There must be at least 9."""
    entries, synsets, phrases = [], [], product(NOUNS, ADJECTIVES, NOUNS)
    for n, (place, quality, thing) in zip(range(1, size + 1), phrases, strict=False):
        steps = [("hypernym", n // 2)] * (n > 1) + [("hyponym", k) for k in (2 * n, 2 * n + 1) if k <= size]
        entries.append(
            f'<LexicalEntry id="w{n}"><Lemma writtenForm="{headword(n)}" partOfSpeech="n"/>'
            f'<Sense id="s{n}" synset="y{n}"></Sense></LexicalEntry>\n'
        )
        synsets.append(
            f'<Synset id="y{n}" ili="i{n}" partOfSpeech="n">'
            f"<Definition>a {quality} {thing} near the {place}</Definition>"
            f"{''.join(_relation(*step) for step in steps)}"
            f"<Example>we saw the {headword(n)}</Example></Synset>\n"
        )
    return f"{HEAD}{''.join(entries + synsets)}</Lexicon>\n</LexicalResource>\n"


def _relation(kind, target):
    return f'<SynsetRelation relType="{kind}" target="y{target}"/>'


def change(record, old, new):
    def changed(text):
        line = re.search(rf'<\w+ id="{record}".*\n', text)[0]
        assert re.search(old, line), f"{record} has no {old}"
        return text.replace(line, re.sub(old, new, line, count=1))

    return changed


def link(source, kind, target):
    return change(f"y{source}", "<Example>", _relation(kind, target) + "<Example>")


def both(*faults):
    def changed(text):
        for fault in faults:
            text = fault(text)
        return text

    return changed


def _entry(word, *synsets):
    senses = "".join(f'<Sense id="t{n}" synset="y{n}"></Sense>' for n in synsets)
    added = f'<LexicalEntry id="w0"><Lemma writtenForm="{word}" partOfSpeech="n"/>{senses}</LexicalEntry>'
    return change("w7", "\n", f"\n{added}\n")


def _frames(*ids):
    frames = "".join(f'<SyntacticBehaviour id="{each}" subcategorizationFrame="It {each}"/>' for each in ids)
    return lambda text: (
        text.replace("LMF-1.0", "LMF-1.1")
        .replace("http://purl.org/dc/elements/1.1/", "https://globalwordnet.github.io/schemas/dc/")
        .replace("</Lexicon>", f"{frames}</Lexicon>")
    )


_SENSE, _DEFINITION = r"<Sense .*</Sense>", r"(?<=<Definition>)[^<]*"
_PROPOSAL = "</Definition><ILIDefinition>a reed that grows only beside the inlet</ILIDefinition>"
# What is wrong, the code under which `wn validate` reports it, the check that does, and the fault.
FAULTS = [
    ("An id stands twice", "E101", "repeated-id", change("w7", '"s7"', '"s6"')),
    ("Two syntactic behaviours have one id", "E101", "repeated-id", _frames("f1", "f1")),
    ("A syntactic behaviour has the id of a sense", "E101", "repeated-id", _frames("s7")),
    ("An entry has the id of the lexicon", "E101", "repeated-id", change("w7", '"w7"', '"marsh"')),
    ("An entry has no sense", "W201", "format-demand", _entry("zuzu")),
    (
        "An entry has two senses in one synset",
        "W202",
        "repeated-element",
        change("w7", _SENSE, r'\g<0><Sense id="s0" synset="y7"></Sense>'),
    ),
    ("Two entries have one lemma and synset", "W203", "repeated-value", _entry(headword(7), 7, 6)),
    (
        "A sense names no existing synset",
        "E204",
        "dangling-reference",
        change("w7", _SENSE, r'\g<0><Sense id="s0" synset="y0"/>'),
    ),
    ("A synset has no word", "W301", "missing-relation", change("w7", '"y7"', '"y6"')),
    ("An ILI stands twice", "W302", "repeated-value", change("y7", '"i7"', '"i6"')),
    ("A proposed ILI has no definition", "W303", "format-demand", change("y7", '"i7"', '"in"')),
    ("An existing ILI has a definition", "W304", "format-demand", change("y7", "</Definition>", _PROPOSAL)),
    ("A definition is blank", "W305", "format-demand", change("y7", _DEFINITION, " ")),
    ("An example is blank", "W306", "format-demand", change("y7", r"(?<=<Example>)[^<]*", "")),
    (
        "A definition stands twice",
        "W307",
        "repeated-value",
        both(*(change(each, _DEFINITION, "a pale reed") for each in ("y6", "y7"))),
    ),
    ("A relation's target does not exist", "E401", "dangling-reference", link(7, "also", 0)),
    (
        "A synset's relation leads to a sense",
        "E401",
        "wrong-target",
        both(link(7, "also", 0), change("y7", '"y0"', '"s6"')),
    ),
    ("A synset has a relation meant for senses", "W402", "wrong-target", link(7, "pertainym", 6)),
    (
        "A sense has a relation meant for synsets",
        "W402",
        "wrong-target",
        change("w7", "</Sense>", '<SenseRelation relType="causes" target="y6"/></Sense>'),
    ),
    (
        "A relation stands twice",
        "W403",
        "repeated-element",
        change("y7", "<SynsetRelation[^>]*>", r"\g<0>\g<0>"),
    ),
    (
        "Two relations differ only in their source",
        "W403",
        "repeated-element",
        change("y7", "(<SynsetRelation[^>]*)/>", r'\g<0>\1 dc:source="notes"/>'),
    ),
    ("A relation has no type", "W402", "wrong-target", link(7, "", 6)),
    ("A synset has no part of speech", "W501", "format-demand", change("y7", ' partOfSpeech="n"', "")),
    ("A relation has no reverse", "W404", "one-way-relation", change("y3", _relation("hyponym", 7), "")),
    (
        "A hypernym has another part of speech",
        "W501",
        "wrong-target",
        both(*(change(each, 'Speech="n"', 'Speech="v"') for each in ("w7", "y7"))),
    ),
    ("A relation leads to its own synset", "W502", "self-reference", link(7, "also", 7)),
    ("Hypernyms form a cycle", "", "relation-cycle", both(link(1, "hypernym", 7), link(7, "hyponym", 1))),
    (
        "A hypernym is implied by others",
        "",
        "redundant-relation",
        both(link(7, "hypernym", 1), link(1, "hyponym", 7)),
    ),
    (
        "An entry and its synset differ in part of speech",
        "",
        "wrong-target",
        change("w7", 'Speech="n"', 'Speech="v"'),
    ),
]
