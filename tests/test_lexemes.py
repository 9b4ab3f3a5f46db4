"""Reading an entry for the example filter, and writing an example into it, in every dialect."""

import io

import pytest
from lxml import etree

import dictionaries
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import open_one
from lexlint.editing.live import LiveDictionary
from lexlint.errors import LexlintError
from lexlint.examples.entries.dictionary_survey import Survey
from lexlint.examples.entries.insertion import insertion
from lexlint.examples.entries.lexemes import lexeme_of
from lexlint.examples.sentences import Sentence
from lexlint.examples.text.language import frequencies
from lexlint.xml import edits

AWKWARD = 'A "<b>" & \U0001d11e {source}.'


@pytest.fixture
def read(tmp_path):
    def live(text):
        (tmp_path / "a.xml").write_bytes(text.encode())
        return LiveDictionary(open_one([tmp_path / "a.xml"]))

    return live


def lexeme(live, number=0):
    return lexeme_of(Entry.at(live.dictionary.documents[0], number), live.context.index)


def survey(live):
    return Survey.of(live.dictionary, live.context.index)


def inserted(live, text="New.", source="Book", sense=0, **more):
    sentence = survey(live).in_house_spelling(Sentence(text, source=source, **more), lexeme(live))
    entry, made = insertion(lexeme(live), sense, sentence, live.context.model.usage)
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
    assert (found.headword, found.variants) == ("lamp", ("lampe",))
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
        '<field type="Plural"><form lang="qaa"><text>many</text></form></field>'
    )
    found = lexeme(read(dictionaries.lift(1, {0: ("</sense>", example)})))
    assert (found.variants, found.writing_systems) == (("other", "many"), ["qaa"])
    assert [(each.text, each.source) for _, each in found.citations] == [("yes", "JM")]


def test_a_wordnet_entry_and_its_synset_share_gloss_and_examples(read):
    live = read(dictionaries.wordnet(40, synset_changes={3: lambda text: text.replace("Example>", "Other>")}))
    entry, synset = lexeme(live), lexeme(live, 40)
    assert entry.headword == synset.headword == dictionaries.headword(0)
    assert entry.as_headword.part_of_speech == "noun"
    assert entry.senses[0].gloss == synset.senses[0].gloss != ""
    assert entry.citations[0][1].text == synset.citations[0][1].text
    assert [each.text for each in survey(live).entries if not each.examples] == [dictionaries.headword(3)]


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


def lift(*entries):
    def forms(pairs):
        return "".join(f'<form lang="{lang}"><text>{text}</text></form>' for lang, text in pairs)

    rows = (
        f'<entry id="e{n}"><lexical-unit>{forms(word)}</lexical-unit><sense>'
        + (f"<example>{forms(example)}</example>" if example else "")
        + "</sense></entry>"
        for n, (word, example) in enumerate(entries)
    )
    return f'<lift version="0.13">{"".join(rows)}</lift>'


@pytest.mark.parametrize(
    ("example", "text", "expected"),
    [
        ([("seh-x-new", "Ine ndabwera.")], "Mwana wabwera.", "seh-x-new"),
        ([("seh-fonipa", "ine ndabwera"), ("seh", "Ine ndabwera.")], "Mwana wabwera.", "seh"),
        ([("seh", "Ine ndabwera."), ("seh-Cyrl", "Ине ндабвера.")], "Мвана вабвера.", "seh-Cyrl"),
        ([], "Mwana wabwera.", "seh"),
    ],
)
def test_an_example_gets_the_writing_system_of_the_others(read, example, text, expected):
    word = [("seh-fonipa", "mʷana"), ("seh", "mwana")]
    assert f'<form lang="{expected}"><text>{text}<' in inserted(read(lift((word, []), (word, example))), text)


@pytest.mark.parametrize(
    "pointer",
    [
        '<cit type="example" copyOf="#{}"/>',
        '<cit type="example"><ptr target="#{}"/></cit>',
        '<cit type="example"><quote sameAs="#{}"/></cit>',
        '<ref type="example" target="#{}">see there</ref>',
        '<ptr target="#{}"/>',
    ],
)
def test_an_example_held_by_reference_is_found(read, pointer):
    def example(name):
        return f'<cit type="example" xml:id="{name}"><quote>An {name} lamp.</quote><bibl>Play</bibl></cit>'

    other = f'<entry xml:id="other"><form><orth>oil</orth></form><sense>{example("inner")}</sense></entry>'
    text = tei(f"<sense>{''.join(map(pointer.format, ('inner', 'outer', 'other', 'absent')))}</sense>")
    found = lexeme(read(text.replace("</body>", f"{other}</body><back>{example('outer')}</back>")))
    assert [(c.text, c.source) for _, c in found.citations] == [
        ("An inner lamp.", "Play"),
        ("An outer lamp.", "Play"),
    ]


def test_the_part_of_speech_is_the_entrys_own_if_it_has_just_one(read):
    def part(content):
        return lexeme(read(tei(content))).as_headword.part_of_speech

    assert part('<sense><pos>n.</pos><cit type="trans"><quote>a</quote><pos>v</pos></cit></sense>') == "noun"
    assert part("<sense><pos>n.</pos></sense><sense><pos>v</pos></sense>") == ""


def test_the_language_of_the_translations_is_not_taken_for_that_of_the_headwords(read):
    words = [word for word in frequencies("en") if len(word) > 5 and word.isalpha()][:120]
    entries = "".join(f"<entry><form><orth>{word}</orth></form></entry>" for word in words)
    for declared in ("", ' xml:lang="fi"'):
        found = survey(read(f"<TEI><text{declared}><body>{entries}</body></text></TEI>"))
        assert (found.taste, found.language_name) == ("en", "English (en), judging by its words")


def test_languages_without_a_code_do_not_share_a_taste(read):
    tastes = [
        survey(read(lift(([(tag, "a")], [])))).taste for tag in ("qaa-x-one", "qaa-fonipa-x-two-etic", "seh")
    ]
    assert tastes == ["qaa-one", "qaa-two", "seh"]


TRANSLATIONS = {"de": "Neu & gut.", "fr": "Neuf."}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            lift(([("qaa", "bano")], [])),
            '<translation type="Free translation"><form lang="de"><text>Neu &amp; gut.</text></form>'
            '<form lang="fr"><text>Neuf.</text></form></translation></example>',
        ),
        (
            tei("<sense/>"),
            '</bibl><cit type="translation" xml:lang="de"><quote>Neu &amp; gut.</quote></cit>'
            '<cit type="translation" xml:lang="fr"><quote>Neuf.</quote></cit></cit>',
        ),
        (
            tei('<sense><cit type="trans"><quote>Lampe</quote></cit></sense>'),
            '<cit type="trans" xml:lang="fr">',
        ),
        (tei("<sense/>", "TEI.2"), "</cit><trans><tr>Neu &amp; gut. / Neuf.</tr></trans></eg>"),
        (dictionaries.wordnet(40), '<Example dc:source="Book" note="Neu &amp; gut. / Neuf.">New.<'),
        (dictionaries.lmf(40), 'val="Neu &amp; gut.'),
    ],
    ids=["LIFT", "TEI", "FreeDict", "P4", "WN-LMF", "LMF"],
)
def test_an_example_brings_its_translations(read, text, expected):
    before, changed = lexeme(read(text)).citations, inserted(read(text), translations=TRANSLATIONS)
    assert expected in changed
    assert [(each.text, each.source) for _, each in lexeme(read(changed)).citations[len(before) :]] == [
        ("New.", "Book")
    ]


@pytest.mark.parametrize(
    ("tag", "text", "expected"),
    [
        ("", "The child has come.", "eng"),
        ("", "A criança chegou.", "pt"),
        ("en", "Yes.", "eng"),
        ("fr", "Oui.", "fr"),
    ],
)
def test_a_translation_gets_the_dictionarys_tag_for_its_language(read, tag, text, expected):
    glosses = '<sense><gloss lang="pt"><text>a</text></gloss><gloss lang="eng"><text>b</text></gloss>'
    live = read(lift(([("seh", "mwana")], [])).replace("<sense>", glosses))
    assert f'<form lang="{expected}"><text>{text}<' in inserted(live, translations={tag: text})


@pytest.mark.parametrize("tag", ["seh-fonipa", "seh-x-phonetic", "seh_IPA", "seh-Zxxx-x-audio"])
def test_an_example_is_not_written_as_a_transcription(read, tag):
    live = read(lift(([(tag, "mwana"), ("seh", "mwana")], [])))
    assert '<form lang="seh"><text>New.<' in inserted(live)


def test_an_example_keeps_its_writing_system_and_takes_the_dictionarys_accents(read):
    live = read(lift(([("seh", "mwa\u0301na"), ("seh-x-old", "muana")], [])))
    assert '<form lang="seh-x-old"><text>Mua\u0301na.<' in inserted(
        live, "Muána.", writing_system="seh-x-old"
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\n  <SenseRelation/> <!-- a -->\n", "<SenseRelation/> <!-- a -->\n  <Example>New.</Example>\n"),
        (" <!-- a -->\n  <Count/>\n", "<!-- a -->\n  <Example>New.</Example>\n  <Count/>"),
        ("\n  <!-- a -->\n  <Count/>\n", "<Example>New.</Example>\n  <!-- a -->\n  <Count/>"),
        ("\n  <SenseRelation/>\n  <!-- a -->\n  <Count/>\n", "</Example>\n  <!-- a -->\n  <Count/>"),
    ],
)
def test_a_comment_stays_with_its_line(read, content, expected):
    entry = (
        f'<LexicalEntry><Lemma writtenForm="a"/>\n<Sense id="s" synset="x">{content}</Sense></LexicalEntry>'
    )
    assert expected in inserted(read(f"<LexicalResource>{entry}</LexicalResource>"))
