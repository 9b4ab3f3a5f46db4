"""What goes against how the dictionary treats the like elsewhere, each beside what only seems to."""

import re

import pytest

from dictionaries import ADJECTIVES, NOUNS, headword
from lexlint.checks.links.contradiction import CHECK
from lexlint.dictionary.document import FRAME
from lexlint.dictionary.opening import open_dictionaries
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Options, check_paths
from outcomes import fixed
from wordnets import HEAD


@pytest.fixture
def shown(tmp_path):
    """The keys of the entries that are listed, and of those that are asked about."""

    def run(text, select="contradiction"):
        (path := tmp_path / "marsh.xml").write_text(text, "utf-8")
        report = check_paths([path], Options(select=[select]))
        asked = [place for each in report.questions for place in each.places]
        return [sorted(each.entry.key for each in found) for found in (report.findings, asked)]

    return run


def sense(part, more="", **glosses):
    written = "".join(f'<gloss lang="{tag}"><text>{text}</text></gloss>' for tag, text in glosses.items())
    return f'<sense><grammatical-info value="{part}"/>{written}{more}</sense>'


def entry(key, word, *senses, kind="stem"):
    form = f'<lexical-unit><form lang="qaa"><text>{word}</text></form></lexical-unit>'
    return f'<entry id="{key}">{form}<trait name="morph-type" value="{kind}"/>{"".join(senses)}</entry>\n'


def usual(number):
    stem = headword(number + 500)
    if number % 2:
        return sense("verb", en=f"to {stem}", de=f"{stem}en", fr=f"{stem}er")
    return sense("noun", en=stem, de=f"{stem.title()}ung", fr=f"le {stem}")


def book(*more):
    entries = [entry(f"e{n}", headword(n), usual(n)) for n in range(200)]
    return f'<lift version="0.13">\n{"".join([*entries, *more])}</lift>'


def millet(key, part, word="hariya"):
    return entry(key, word, sense(part, en="millet", de="Hirse"))


def test_the_example_of_its_page_is_found(check):
    text = book(millet("a", "noun"), millet("b", "noun"), CHECK.example)
    [finding] = check(text, select=["contradiction"])
    assert finding.entry.key == "m" and not finding.fixes[0].is_sure
    assert fixed(finding) == text.replace(
        '"verb"/><gloss lang="en"><text>millet', '"noun"/><gloss lang="en"><text>millet'
    )


def test_the_shape_of_the_glosses_is_enough(shown):
    assert shown(book()) == [[], []]
    assert shown(book(entry("x", "bako", sense("noun", en="to wade", de="waten", fr="patauger")))) == [
        ["x"],
        [],
    ]


@pytest.mark.parametrize(
    "odd",
    [
        [entry("x", "bako", sense("noun", en="to wade"))],
        [entry("x", "bako", sense("noun", en="to wade", de="Watung"))],
        [entry("x", "-bako", sense("noun", en="to wade", de="waten"))],
        [entry("x", "bako", sense("converb", en="to wade", de="waten"))],
        [millet(f"n{n}", "noun") for n in range(4)] + [millet(f"v{n}", "verb") for n in range(2)],
        [entry(f"v{n}", "bako", sense("verb", en=f"(to {n})", de="(waten)")) for n in range(2)]
        + [entry("x", "bako", sense("noun", en="(to be named)", de="(waten)"))],
        [millet(f"n{n}", "noun") for n in range(40)] + [millet("x", "verb")],
    ],
    ids=[
        "one language",
        "two that differ",
        "an affix",
        "a small class",
        "either class",
        "a remark",
        "a stock gloss",
    ],
)
def test_a_part_of_speech_is_left_alone(shown, odd):
    assert shown(book(*odd)) == [[], []]


@pytest.mark.parametrize(
    ("word", "kind", "is_asked"),
    [
        ("bako", "phrase", True),
        ("ba ko", "stem", True),
        ("ba-ko", "phrase", False),
        ("bako ", "stem", False),
        ("-ko", "stem", False),
    ],
)
def test_a_morph_type_must_fit_its_headword(shown, word, kind, is_asked):
    phrases = [entry(f"p{n}", f"{headword(n)} ti", usual(n), kind="phrase") for n in range(9)]
    assert shown(book(*phrases, entry("x", word, usual(0), kind=kind))) == [[], ["x"] if is_asked else []]


def test_a_dictionary_without_phrases_may_have_stems_of_two_words(shown):
    assert shown(book(entry("x", "ba ko", usual(0)))) == [[], []]


def noun(key, german, english, french):
    return entry(key, f"{key}ko", sense("noun", de=german, en=english, fr=french))


HERON, OTHER = noun("heron", "Reiher", "heron", "héron"), noun("other", "Korb", "basket", "panier")
REED, COPY = noun("reed", "Schilf", "reed", "roseau"), noun("x", "Reiher", "reed", "roseau")


@pytest.mark.parametrize(
    ("entries", "is_asked"),
    [
        ((REED, OTHER, HERON, COPY), True),
        ((HERON, REED, OTHER, COPY), False),
        ((OTHER, HERON, COPY), False),
        ((REED, OTHER, noun("akin", "Reiher", "reed bird", "oiseau"), COPY), False),
        ((noun("reed", "Reihergras", "reed", "roseau"), OTHER, HERON, COPY), False),
    ],
    ids=["copied", "no neighbour", "no twin", "a neighbour that is akin", "a twin with a synonym"],
)
def test_a_gloss_that_is_the_neighbours(shown, entries, is_asked):
    assert shown(book(*entries)) == [[], ["x"] if is_asked else []]


def test_an_edit_may_make_neighbours(tmp_path):
    (tmp_path / "lexlint.toml").write_text('select = ["contradiction"]')
    (path := tmp_path / "marsh.lift").write_bytes(data := book(REED, HERON, OTHER, COPY).encode())
    live, at = LiveDictionary(open_dictionaries([path])[0]), data.index(OTHER.encode())
    assert live.questions() == []
    live.replace(live.dictionary.documents[0], at, at + len(OTHER), b"")
    live.refresh()
    assert [place.entry.key for each in live.questions() for place in each.places] == ["x"]
    live.replace(live.dictionary.documents[0], at, at, OTHER.encode())
    live.refresh()
    assert live.questions() == []


def test_typing_elsewhere_leaves_the_suspects_of_copying_alone(tmp_path):
    (tmp_path / "lexlint.toml").write_text('select = ["contradiction"]')
    (path := tmp_path / "marsh.lift").write_bytes(data := book(REED, OTHER, HERON, COPY).encode())
    live, at = LiveDictionary(open_dictionaries([path])[0]), data.index(b"panier")
    live.replace(document := live.dictionary.documents[0], at, at, b"s")
    assert len(live.refresh()[document] - {FRAME}) == 1


def wholes_and_parts(count, turned):
    def synset(key, *relations):
        written = "".join(f'<SynsetRelation relType="{kind}" target="{to}"/>' for kind, to in relations)
        return (
            f'<Synset id="{key}" ili="" partOfSpeech="n"><Definition>{key}</Definition>{written}</Synset>\n'
        )

    records = [synset("boat"), synset("wood"), *(synset(f"{a}-{b}") for a in ADJECTIVES for b in NOUNS[:9])]
    for n in range(count):
        kind = "holo_substance" if n < turned else "mero_substance"
        records += [synset(f"b{n}", ("hypernym", "boat"), (kind, f"w{n}"))]
        back = "mero_substance" if n < turned else "holo_substance"
        records += [synset(f"w{n}", ("hypernym", "wood"), (back, f"b{n}"))]
    return f"{HEAD}{''.join(records)}</Lexicon>\n</LexicalResource>\n"


@pytest.mark.parametrize(
    ("count", "turned", "expected"),
    [(30, 1, [["b0", "w0"], []]), (9, 1, [[], ["b0", "w0"]]), (4, 1, [[], []]), (30, 10, [[], []])],
)
def test_a_relation_that_runs_against_its_like(shown, count, turned, expected):
    assert shown(wholes_and_parts(count, turned)) == expected


def defined(text):
    return f'<definition><form lang="en"><text>{text}</text></form></definition>'


@pytest.mark.parametrize(
    ("second", "is_asked"),
    [
        (sense("noun", defined("a glass"), en="mirror", de="Handspiegel"), True),
        (sense("verb", defined("a glass"), en="mirror", de="spiegeln"), False),
        (sense("noun", defined("a model"), en="mirror", de="Vorbild"), False),
        (sense("noun", defined("a glass"), en="mirror", de="Handspiegel", fr="glace"), False),
    ],
)
def test_a_sense_that_repeats_half_the_glosses_of_another(shown, second, is_asked):
    first = sense("noun", defined("a glass"), en="mirror", de="Spiegel")
    assert shown(book(entry("x", "bako", first, second)), "repeated-element") == [
        [],
        ["x"] if is_asked else [],
    ]


def test_a_definition_counts_as_the_gloss_where_there_are_no_others(shown):
    note = '<note><form lang="en"><text>of water</text></form></note>'
    text = book(entry("x", "bako", sense("noun", en="mirror"), sense("noun", note, en="mirror")))
    text = re.sub(
        r'<gloss lang="(\w+)">(.*?)</gloss>', r'<definition><form lang="\1">\2</form></definition>', text
    )
    assert ["x"] in shown(text, "repeated-element")


def test_one_language_alone_does_not_contradict_a_part_of_speech(shown):
    millets = [entry(f"n{n}", "hariya", sense("noun", en="millet")) for n in range(9)]
    assert shown(book(*millets, entry("x", "bako", sense("verb", en="millet")))) == [[], []]


def test_glosses_that_stand_together_elsewhere_were_not_copied(shown):
    again = noun("again", "Reiher", "reed", "roseau")
    assert shown(book(REED, OTHER, HERON, COPY, OTHER, again)) == [[], []]


def test_a_morph_type_that_is_often_built_otherwise_has_no_one_build(shown):
    phrases = [entry(f"p{n}", f"{headword(n)} ti", usual(n), kind="phrase") for n in range(9)]
    words = [entry(f"w{n}", f"{headword(n)}ti", usual(n), kind="phrase") for n in range(3)]
    assert shown(book(*phrases, *words)) == [[], []]


def test_senses_with_definitions_of_their_own_may_share_half_their_glosses(shown):
    def defined_as(text):
        first = sense("noun", defined("a glass"), en="mirror", de="Spiegel")
        second = sense("noun", defined(text), en="mirror", de="Handspiegel")
        return shown(book(entry("x", "bako", first, second)), "repeated-element")

    assert (defined_as("a glass"), defined_as("a model")) == ([[], ["x"]], [[], []])
