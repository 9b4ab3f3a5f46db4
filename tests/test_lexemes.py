"""Reading an entry for the example filter, and writing an example into it, in every dialect."""

import io

import pytest
from lxml import etree

import dictionaries
from lexlint.dictionary.opening import open_one
from lexlint.editing.live import LiveDictionary
from lexlint.errors import LexlintError
from lexlint.examples.insertion import insertion
from lexlint.examples.lexemes import lexeme_of, lexemes_without_examples
from lexlint.xml import edits

AWKWARD = 'A "<b>" & \U0001d11e {source}.'


@pytest.fixture
def read(tmp_path):
    def live(text):
        (tmp_path / "a.xml").write_bytes(text.encode())
        return LiveDictionary(open_one([tmp_path / "a.xml"]))

    return live


def lexeme(live, number=0):
    return lexeme_of(live.dictionary.documents[0].entry(number), live.context.index)


def inserted(live, text="New.", source="Book", sense=0):
    entry, made = insertion(lexeme(live), sense, text, source, live.context.model.usage)
    return edits.apply(entry.document.data, [edit.moved(entry.start) for edit in made]).decode()


def tei(content, root="TEI", prolog=""):
    entry = f"<entry><form><orth>lamp</orth></form>{content}</entry>"
    return (
        f'{prolog}<{root}><teiHeader xml:lang="fr"/><text xml:lang="en"><body>{entry}</body></text></{root}>'
    )


def test_a_tei_entry(read):
    found = lexeme(
        read(
            tei("""<form type="variant"><orth>lampe</orth></form>
            <sense><def>a light</def><cit type="trans"><quote>Lampe</quote></cit>
              <cit type="example"><quote>Light the <oRef/>, <hi>now</hi>.</quote><bibl>Play</bibl>
                <cit type="trans"><quote>Mach Licht.</quote></cit></cit>
              <sense><def>an eye</def><cit><q>His lamps shone.</q></cit></sense></sense>
            <cit type="example"><quote>Lamps!</quote></cit>
            <re><form><orth>lamp post</orth></form><cit><quote>A lamp post.</quote></cit></re>""")
        )
    )
    assert (found.headword, found.variants, found.language) == ("lamp", ("lampe",), "en")
    assert [sense.gloss for sense in found.senses] == ["a light; Lampe", "an eye"]
    assert [(n, each.text, each.source) for n, each in found.citations] == [
        (0, "Light the lamp, now.", "Play"),
        (1, "His lamps shone.", ""),
        (None, "Lamps!", ""),
    ]


def test_a_lift_example_is_not_its_translation(read):
    example = (
        '<example source="JM"><translation><form lang="en"><text>no</text></form></translation>'
        '<form lang="qaa"><text>yes</text></form></example></sense>'
        '<variant><form lang="qaa"><text>other</text></form></variant>'
    )
    found = lexeme(read(dictionaries.lift(1, {0: ("</sense>", example)})))
    assert (found.variants, found.language) == (("other",), "qaa")
    assert [(each.text, each.source) for _, each in found.citations] == [("yes", "JM")]


def test_a_wordnet_entry_and_its_synset_share_gloss_and_examples(read):
    live = read(dictionaries.wordnet(40, synset_changes={3: lambda text: text.replace("Example>", "Other>")}))
    entry, synset = lexeme(live), lexeme(live, 40)
    assert entry.headword == synset.headword == dictionaries.headword(0)
    assert entry.senses[0].gloss == synset.senses[0].gloss != ""
    assert entry.citations[0][1].text == synset.citations[0][1].text
    assert [each.headword for each in lexemes_without_examples(live.dictionary)] == [dictionaries.headword(3)]


@pytest.mark.parametrize("source", ["Tom & 'Jo'", ""])
@pytest.mark.parametrize(
    "make", [dictionaries.tei, dictionaries.lift, dictionaries.wordnet, dictionaries.lmf]
)
def test_an_inserted_example_reads_back_and_keeps_the_line_ends(read, make, source):
    text = inserted(read(make(40).replace("\n", "\r\n")), AWKWARD, source)
    assert (AWKWARD, source) in [(each.text, each.source) for _, each in lexeme(read(text)).citations]
    assert "\n" not in text.replace("\r\n", "")
    assert 'source=""' not in text and "<bibl></bibl>" not in text and 'val=""' not in text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            tei("<sense><def>a</def><sense/></sense>"),
            '</def><cit type="example"><quote>New.</quote><bibl>Book</bibl></cit><sense/>',
        ),
        (
            tei('<sense><cit type="eg"><q>a</q></cit><xr/></sense>'),
            '</cit><cit type="eg"><quote>New.</quote><bibl>Book</bibl></cit><xr/>',
        ),
        (tei("<sense/>", "TEI.2"), "<sense><eg><cit><q>New.</q><bibl>Book</bibl></cit></eg></sense>"),
        (
            dictionaries.wordnet(40),
            '</Example>\n      <Example dc:source="Book">New.</Example>\n    </Synset>',
        ),
        (dictionaries.wordnet(40).replace("xmlns:dc", "xmlns:other"), "<Example>New.</Example>"),
    ],
    ids=["before a subsense", "its own habit", "P4", "in the synset", "no prefix"],
)
def test_the_markup_is_the_dictionarys_own(read, text, expected):
    assert expected in inserted(read(text))


def test_a_wordnet_sense_keeps_the_order_of_its_content_model(read):
    sense = '<Sense id="s" synset="elsewhere"><SenseRelation/><Count>2</Count></Sense>'
    text = f'<LexicalResource><LexicalEntry><Lemma writtenForm="a"/>{sense}</LexicalEntry></LexicalResource>'
    assert "<SenseRelation/><Example>New.</Example><Count>" in inserted(read(text))


def test_a_character_outside_the_declared_encoding_is_written_as_a_reference(read):
    text = inserted(read(tei("<sense/>", prolog='<?xml version="1.0" encoding="ISO-8859-1"?>')), "é ŋ")
    assert etree.parse(io.BytesIO(text.encode("latin-1"))).findtext(".//quote") == "é ŋ"


def test_an_entry_with_no_sense_takes_an_example_only_where_that_is_valid(read):
    assert "</form><cit" in inserted(read(tei("")), sense=None)
    with pytest.raises(LexlintError, match="has no sense"):
        inserted(read(dictionaries.lift(1).replace("sense", "note")), sense=None)


def test_a_project_may_name_its_own_markup(read, tmp_path):
    settings = '[format]\nextends = "tei"\n[format.examples]\nholders = ["sense"]\nwritten = ["{}"]\n'
    (tmp_path / "lexlint.toml").write_text(settings.format("<note>{text}</note>"))
    assert "<sense><note>New.</note></sense>" in inserted(read(tei("<sense/>")))
    (tmp_path / "lexlint.toml").write_text(settings.format("<note>{text}"))
    with pytest.raises(LexlintError, match="is not an XML element"):
        read(tei("<sense/>"))
