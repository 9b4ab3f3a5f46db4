"""An entry with no id is found by its headword, wherever in it that stands."""

import pytest

from lexlint.dictionary.opening import open_one
from lexlint.engine.entry_lookup import entries_with, namesakes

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
