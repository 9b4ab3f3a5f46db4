"""What a safe fix may change, tried on chosen and on generated entries."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from dictionaries import lift, tei
from lexlint import formats
from lexlint.dictionary.appearance import looks_the_same
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.findings import Finding, Fix
from lexlint.review.bulk import Batch
from lexlint.scoring import Evidence
from lexlint.xml import edits
from lexlint.xml.edits import Edit

TEI = "<TEI><entry><sense>{}</sense></entry></TEI>"
LIFT = "<lift><entry><sense>{}</sense></entry></lift>"
GLOSS = LIFT.format('<gloss lang="en"><text>{}</text></gloss>')
LMF = "<LexicalResource><LexicalEntry><Lemma>{}</Lemma></LexicalEntry></LexicalResource>"
E_ACUTE = "«\u00e9|e\u0301»"


def entry_of(text):
    data = text.encode()
    document = Document(Path("a.xml"), data, formats.detect(data, formats.built_in()))
    document.check_syntax(is_well_formed=False)
    return Entry.at(document, 0)


def changed(text):
    """An entry and its edits, from a text in which each is written «old|new»."""
    plain, made = "", []
    for number, piece in enumerate(text.replace("»", "«").split("«")):
        old, _, new = piece.partition("|") if number % 2 else (piece, "", "")
        if number % 2:
            made.append(Edit(len(plain.encode()), len((plain + old).encode()), new))
        plain += old
    entry = entry_of(plain)
    return entry, [edit.moved(-entry.start) for edit in made]


def finding_with(entry, *made, **claims):
    return Finding(
        entry, made[0].start, made[0].end, Evidence("certain"), "p", "", lambda: [Fix("Mend", made, **claims)]
    )


@pytest.mark.parametrize(
    "text",
    [
        TEI.format("<def>boat« |»</def><note>old</note>"),
        TEI.format("<def>«\u00a0|»a « |»boat</def>"),
        TEI.format("<def>plural <hi>of« |»</hi> <hi>zuza</hi></def>"),
        TEI.format(f"<def>caf{E_ACUTE}</def>"),
        TEI.format("<def>vi«\u00ea\u0323|\u1ec7»t «\ud55c|\u1112\u1161\u11ab»</def>"),
        TEI.format(f'<note xml:space="preserve"> caf{E_ACUTE} </note>'),
        TEI.format('<note xml:space="preserve"> </note><def>boat« |»</def>'),
        TEI.format("<def>salt «&|&amp;» fish</def>"),
        '<TEI><teiHeader><p xml:space="preserve"/></teiHeader><entry><def>a« |»</def></entry></TEI>',
        GLOSS.format('<span lang="en">plural of </span><span lang="qaa">zuza« |»</span>'),
        LMF.format(f'<feat att="writtenForm" val="caf{E_ACUTE}"/>'),
    ],
)
def test_what_no_reader_sees(text):
    assert looks_the_same(*changed(text))


@pytest.mark.parametrize(
    "text",
    [
        GLOSS.format('<span lang="en">plural of« |»</span><span lang="qaa">zuza</span>'),
        TEI.format("<def><ref>plural of</ref><mentioned>« |»zuza</mentioned></def>"),
        TEI.format("<xr><lbl>see« |»</lbl><ref>zuza</ref></xr>"),
        TEI.format("a <usg>small« |»</usg><def>boat</def>"),
        TEI.format("<def>small« |»<lb/>boat</def>"),
        TEI.format("<def>10«\u00a0| »km</def>"),
        TEI.format('<note xml:space="preserve"><hi>two« |»</hi></note>'),
        '<TEI><text xml:space="preserve"><entry><def>a« |»</def></entry></text></TEI>',
        TEI.format("<def>«\ufa5d|\u8279»</def>"),
        TEI.format("<def>«\u212b|\u00c5»</def>"),
        TEI.format("<def>τι«\u037e|;»</def>"),
        TEI.format("<def>ל«\u05b7\u05b4|\u05b4\u05b7»ם</def>"),
        TEI.format("<def>«ﬁ|fi»sh</def>"),
        TEI.format("<def>boat« <!-- sure? -->|»</def>"),
        TEI.format("«<def/>|»"),
        TEI.format(f'<ref target="#caf{E_ACUTE}"/>'),
        TEI.format(f'<def xml:id="caf{E_ACUTE}"/>'),
        TEI.format(f"<note>see https://example.org/caf{E_ACUTE}</note>"),
        TEI.format("<def>salt «&|and» fish</def>"),
        LIFT.format(f'<example><form lang="qaa-Zxxx-x-audio"><text>k{E_ACUTE}</text></form></example>'),
        LIFT.format(f'<illustration href="k{E_ACUTE}"/>'),
        GLOSS.format(f"k{E_ACUTE} 2.wav"),
        LMF.format(f'<feat att="fileName" val="k{E_ACUTE}"/>'),
    ],
)
def test_a_fix_that_would_be_seen_is_not_offered_as_safe_or_sure(text):
    entry, made = changed(text)
    (fix,) = finding_with(entry, *made, is_safe=True, is_sure=True).fixes
    assert (fix.is_safe, fix.is_sure, fix.needs_a_look) == (False, False, True)


def test_two_safe_fixes_do_not_join_words_together():
    entry, made = changed(GLOSS.format("<span>plural of« |»</span><span>« |»zuza</span>"))
    batch = Batch()
    for finding in (finding_with(entry, edit, is_safe=True) for edit in made):
        assert finding.fixes[0].is_safe
        batch.offer(finding, finding.fixes[0])
    assert (len(batch), batch.left.total()) == (1, 1)


def test_no_fix_gives_a_field_two_forms_in_one_language():
    forms = '<note><form lang="en"/><form lang="«eng|{}»"/><form lang="«fra|fr»"/></note>'
    entry, made = changed(LIFT.format(forms.format("en")))
    assert finding_with(entry, made[0]).fixes == []
    entry, made = changed(LIFT.format(forms.format("fr")))
    batch = Batch()
    for finding in (finding_with(entry, edit) for edit in made):
        batch.offer(finding, finding.fixes[0])
    assert len(batch) == 1


RUNS = st.lists(
    st.sampled_from([" ", " ", "boat", "caf\u00e9", "cafe\u0301", "\ufa5d", "\u8279"]), max_size=4
)
LINES = st.lists(st.tuples(st.booleans(), RUNS.map("".join)), min_size=1, max_size=4)


def written(line, tag):
    return "".join(f"<{tag}>{text}</{tag}>" if is_marked else text for is_marked, text in line)


def words_of(element):
    """By lxml, and with the one ideograph of these texts that normalisation would merge set apart."""
    return unicodedata.normalize("NFC", "".join(element.itertext()).replace("\ufa5d", "#")).split()


@given(LINES, st.data(), st.booleans())
def test_an_edit_is_safe_exactly_if_the_words_stay(line, data, is_lift):
    number = data.draw(st.integers(0, len(line) - 1))
    is_marked, old = line[number]
    new = data.draw(
        st.sampled_from([old.lstrip(), old.rstrip(), unicodedata.normalize("NFC", old), old + " "])
    )
    frame, tag = (GLOSS, "span") if is_lift else (TEI.format("<def>{}</def>"), "hi")
    entry, made = changed(
        frame.format(written([*line[:number], (is_marked, f"«{old}|{new}»"), *line[number + 1 :]], tag))
    )
    before, after = (words_of(etree.fromstring(text)) for text in (entry.data, edits.apply(entry.data, made)))
    assert looks_the_same(entry, made) == (before == after)


@pytest.mark.parametrize(("make", "opening", "tag"), [(tei, "<def>", "hi"), (lift, '"en"><text>', "span")])
def test_the_default_fixes_leave_the_words_of_generated_entries(run, write, make, opening, tag):
    lines = []
    given(LINES)(lambda line: lines.append(line))()
    changes = {9 * n: (opening, f"{opening} {written(line, tag)}") for n, line in enumerate(lines)}
    text = make(2000, changes).replace("near", "n\u00e9ar")
    path = write("a.xml", text)
    run("fix", path, "--write")
    assert path.read_bytes() != text.encode()
    old, new = (
        map(words_of, etree.fromstring(each).iter("{*}entry")) for each in (text.encode(), path.read_bytes())
    )
    assert list(old) == list(new)
