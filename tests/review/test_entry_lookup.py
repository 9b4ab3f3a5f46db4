"""An entry with no id is found by its headword, wherever in it that stands."""

import pytest

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import open_one
from lexlint.facts.entry_lookup import entries_with, namesakes

TEI = "<TEI><text><body>{}</body></text></TEI>"
LMF = "<LexicalResource><Lexicon>{}</Lexicon></LexicalResource>"
NOUN = '<feat att="partOfSpeech" val="noun"/>'


@pytest.mark.parametrize(
    ("frame", "entry"),
    [
        (LMF, f'<LexicalEntry>{NOUN}<Lemma><feat att="writtenForm" val="WORD"/></Lemma></LexicalEntry>'),
        (LMF, f"<LexicalEntry><Lemma>{NOUN}<feat val=\"WORD\" att = 'lexeme'/></Lemma></LexicalEntry>"),
        (TEI, '<entry><form><orth>x</orth></form><form type="lemma"><orth>WORD</orth></form></entry>'),
        (TEI, "<entry><form><orth/><orth> </orth><orth>WORD</orth></form></entry>"),
        (TEI, '<entry key="WORD"><def>a fern</def></entry>'),
        (
            '<lift version="0.13">{}</lift>',
            "<entry><lexical-unit><form><text>x</text></form></lexical-unit>"
            "<citation><form><text>WORD</text></form></citation></entry>",
        ),
    ],
)
def test_an_entry_and_its_namesakes_are_found_by_their_key(tmp_path, frame, entry):
    words = ["ba'ko", *(f"w{number}" for number in range(120)), "ba'ko"]
    path = tmp_path / "a.xml"
    path.write_text(frame.format("\n".join(entry.replace("WORD", word) for word in words)), "utf-8")
    found = entries_with({"ba'ko"}, open_one([path]).documents[0])
    assert [each.headword for each in found] == ["ba'ko"] * 2
    assert len(namesakes(found[0])) == 2


def headed(tmp_path, *words, prolog=""):
    entries = "".join(f"<entry><form><orth>{word}</orth></form></entry>" for word in words)
    (tmp_path / "a.xml").write_text(prolog + TEI.format(entries), "utf-8")
    return open_one([tmp_path / "a.xml"]).documents[0]


@pytest.mark.parametrize("in_bulk", [False, True])
def test_entries_are_found_after_edits_that_keep_their_number(tmp_path, in_bulk):
    document = headed(tmp_path, "ash", "elm", "elm", "oak")
    assert len(entries_with({"elm"}, document)) == 2

    def edit(old, new):
        start = document.data.index(old)
        splice = start, start + len(old), new
        return document.replace_all([splice]) if in_bulk else document.replace(*splice)

    edit(document.entry_text(0).data, b"")
    edit(b"</body>", b"<entry><form><orth>yew</orth></form></entry></body>")
    assert len(namesakes(Entry.at(document, 1))) == 2
    edit(b"oak", b"elm")
    assert [len(entries_with({word}, document)) for word in ("ash", "elm", "oak", "yew")] == [0, 3, 0, 1]


def test_a_headword_may_be_written_with_an_entity_of_the_file(tmp_path):
    document = headed(tmp_path, "&ng;oma", "oma", prolog='<!DOCTYPE TEI [<!ENTITY ng "ŋ">]>')
    assert [each.headword for each in entries_with({"ŋoma"}, document)] == ["ŋoma"]
