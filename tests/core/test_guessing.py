import pytest
from click.testing import CliRunner

from dictionaries import ADJECTIVES, NOUNS, headword, tei
from lexlint.cli import lexlint
from lexlint.dictionary.opening import dictionary_around, open_dictionaries
from lexlint.engine.checking import Options, blocks_of, check_paths
from lexlint.errors import LexlintError
from lexlint.facts.headwords import headword_of
from lexlint.formats.guessing import guess_format

TERSE = """<e><lg><l pos="{pos}">{word}</l></lg><mg><tg><t>{gloss}</t>
<xg><x>Ta {word} bani ko.</x><xt>We saw the {gloss} today.</xt></xg></tg></mg>{again}</e>"""
LONG_SENSES = """<Artikel><Kopf>{word}</Kopf><Wortart>{pos}</Wortart>
<Lesart><Kurz>{gloss}</Kurz><Bedeutung>a {gloss} that lies far out on the marsh in winter</Bedeutung></Lesart></Artikel>"""  # noqa: E501
IN_ATTRIBUTES = '<word form="{word}" class="{pos}" gloss="{gloss}"/>'
RUNNING = (
    '<entry id="a.{n}"><w>{word}</w> <pos>{pos}</pos>, <def>{gloss}</def>; cf. <w src="a.3">x</w>.</entry>'
)


def entries(template, numbers=range(120)):
    return [
        template.format(
            n=n,
            word=headword(n) + "na" * (n % 4),
            pos=["n", "v", "n", "adj"][n % 4],
            gloss=f"{ADJECTIVES[n % 11]} {NOUNS[n % 29]}",
            again=f"<mg><tg><t>{NOUNS[n % 31]}</t></tg></mg>" if n % 5 == 0 else "",
        )
        for n in numbers
    ]


def book(template, numbers=range(120), root="r"):
    body = "\n".join(entries(template, numbers))
    return f"<{root}><about>A few words on the licence.</about>\n{body}</{root.split()[0]}>"


def test_terse_names_are_understood_from_what_they_hold():
    assert guess_format([book(TERSE).encode()]) == {
        "roots": ["r"],
        "records": ["e"],
        "senses": ["mg"],
        "forms": ["lg"],
        "headword": ["lg/l"],
        "purposes": {
            "headword": ["l"],
            "part-of-speech": ["l@pos"],
            "translation": ["t"],
            "example": ["x"],
            "example-translation": ["xt"],
        },
    }


@pytest.mark.parametrize(
    ("template", "record", "path"),
    [
        (LONG_SENSES, "Artikel", "Kopf"),
        (LONG_SENSES.replace("Artikel", "Q").replace("Lesart", "Z"), "Q", "Kopf"),
        (IN_ATTRIBUTES, "word", "@form"),
        (RUNNING, "entry", "w"),
        ("<row><nr>{n}</nr><a>{word}</a><b>{gloss}</b></row>", "row", "a"),
    ],
)
@pytest.mark.parametrize("size", [120, 3])
def test_the_entry_is_told_from_sections_around_it_and_senses_in_it(template, record, path, size):
    found = entries(template)
    sections = "".join(f"<s>{''.join(found[n : n + size])}</s>" for n in range(0, 120, size))
    table = guess_format([f"<top><part>{sections}</part></top>".encode()])
    assert (table["records"], table["headword"]) == ([record], [path])


@pytest.mark.parametrize(
    ("root", "template", "expected"),
    [
        ("xdxf", "<ar><k>{word}</k> {gloss}</ar>", {"records": ["ar"], "headword": ["k"]}),
        (
            "xdxf",
            "<ar><k>{word}</k><tr>{word}:</tr><dtrn>{gloss}</dtrn></ar>",
            {"purposes": {"headword": ["k"], "pronunciation": ["tr"], "translation": ["dtrn"]}},
        ),
        (
            "dictionary",
            "<p><ent>{word}</ent><def>{gloss}</def></p><p><sn>2.</sn><def>a {gloss}</def></p>",
            {"records": ["p"], "headword": ["ent"]},
        ),
        (
            "mw",
            "<H1><h><key1>{word}</key1></h><body><s>{word}</s> <lex>{pos}</lex> a {gloss}.</body></H1>"
            "<H2><h><key1>{word}ka</key1></h><body><s>{word}ka</s> <lex>{pos}</lex> small.</body></H2>",
            {"records": ["H1", "H2"], "purposes": {"headword": ["key1"], "part-of-speech": ["lex"]}},
        ),
        (
            "JMdict",
            "<entry><k><keb>{word}X</keb></k><r><reb>{word}</reb></r><sense><pos>&{pos};</pos></sense></entry>"
            "<entry><r><reb>{word}ri</reb></r><sense><gloss>{gloss}</gloss></sense></entry>",
            {"headword": ["k/keb", "r/reb"], "senses": ["sense"]},
        ),
        (
            "dictionary",
            '<word value="{word}"><translation value="{gloss}"/>'
            '<example value="ta {word}"><translation value="a {gloss}"/></example></word>',
            {
                "purposes": {
                    "headword": ["word@value"],
                    "translation": ["translation@value"],
                    "example": ["example@value"],
                    "example-translation": ["example/translation@value"],
                }
            },
        ),
        (
            "mtf",
            "<conceptGrp><concept>{n}</concept><log><by>Ana</by></log><log><by>Bo</by></log>"
            '<lang><term>{word}</term><descrip type="definition">{gloss}</descrip></lang>'
            "<lang><term>{gloss}</term></lang></conceptGrp>",
            {"senses": None, "purposes": {"headword": ["term"], "definition": ["descrip[type=definition]"]}},
        ),
        (
            "dictionary",
            "<word><word>{word}</word><def>{gloss}</def></word>",
            {"records": ["word"], "headword": ["word"]},
        ),
        (
            "dataroot",
            "<Table1><ID>{n}</ID><Ours>{word}</Ours><POS>{pos}</POS><English>{gloss}</English></Table1>",
            {"purposes": {"headword": ["Ours"], "part-of-speech": ["POS"], "translation": ["English"]}},
        ),
    ],
)
def test_the_shapes_of_well_known_dictionaries(root, template, expected):
    table = guess_format([f'<!DOCTYPE r SYSTEM "r.dtd">{book(template, root=root)}'.encode()])
    assert {key: table.get(key) for key in expected} == expected


def test_a_telling_name_that_few_entries_have_is_not_their_headword():
    text = book('<word form="{word}" class="{pos}" gloss="{gloss}">{again}</word>')
    assert guess_format([text.replace("<t>", "<lemma>").replace("</t>", "</lemma>").encode()])[
        "headword"
    ] == ["@form"]


def test_an_entry_whose_tag_is_misspelt_is_no_second_kind_of_entry(check):
    text = book(TERSE).replace("<e>", "<ee>", 1).replace("</e>", "</ee>", 1)
    assert [each.pattern for each in check(text, select=("structure",))] == ["wrong-element: ee for e"]


def test_a_sample_may_end_inside_a_letter_or_hold_a_bad_byte():
    sample = book(TERSE).encode().replace(b"<t>", b"<t>\xe9", 1)[:-9] + "ŋ".encode()[:1]
    assert guess_format([sample])["records"] == ["e"]


def test_a_termbase_is_found_in_a_folder(tmp_path):
    entry = "<termEntry><tig><term>{word}</term></tig><descrip>{gloss}</descrip></termEntry>"
    (tmp_path / "a.tbx").write_text(book(entry, root="martif"))
    assert [each.dialect.records for each in open_dictionaries([tmp_path])] == [{"termEntry"}]


def test_the_settings_cannot_say_that_a_format_is_guessed(tmp_path):
    (tmp_path / "lexlint.toml").write_text('[format]\nrecords = ["e"]\nis-guessed = true')
    with pytest.raises(LexlintError, match="`is-guessed` is no setting"):
        open_dictionaries([tmp_path])


def test_init_does_not_break_settings_that_have_an_empty_format(tmp_path):
    (tmp_path / "a.xml").write_text(book(TERSE))
    (settings := tmp_path / "lexlint.toml").write_text("[format]\n")
    assert CliRunner().invoke(lexlint, ["init", str(tmp_path)]).exit_code != 0
    assert settings.read_text() == "[format]\n"


def test_running_text_has_references_but_no_purposes():
    table = guess_format([book(RUNNING).encode()])
    assert (table["references"], "purposes" in table) == (["src"], False)


@pytest.mark.parametrize(
    "row",
    [
        "<person><name>Ana {word}</name><city>{gloss}</city><sex>m</sex></person>",
        '<string name="label_{n}">{gloss}</string>',
        "<dependency><artifactId>{word}-core</artifactId><scope>{gloss}</scope></dependency>",
        "<entry><title>What the {gloss} said to me about {word}</title><summary>{gloss}</summary></entry>",
        '<entry key="{word}">{gloss}</entry>',
        "<message><source>{gloss} {n}x</source><translation>{word}</translation></message>",
        '<code name="{word:.3}" description="{gloss}"/>',
        '<s><w pos="{pos}">the</w><w pos="n">{gloss:.4}</w></s>',
    ],
)
def test_other_tables_are_refused_with_the_way_forward(check, row):
    with pytest.raises(LexlintError, match=r"no clear entries.*\[format\]"):
        check(book(row))


def test_a_slip_is_found_with_no_settings_and_the_guess_is_told(tmp_path):
    (tmp_path / "a.xdxf").write_text(book(TERSE).replace("<t>", "<tt>", 1).replace("</t>", "</tt>", 1))
    report = check_paths([tmp_path], Options(select=("structure",)))
    assert [finding.entry.headword for finding in report.findings] == [headword(0)]
    assert "<e> is taken for an entry, lg/l for its headword, and <mg> for a sense" in report.notes[0]


def test_a_file_that_is_cut_short_is_still_known(check):
    assert [finding.check for finding in check(book(TERSE)[:-40], select=("syntax",))] == ["syntax-error"]


def test_parts_with_tags_of_their_own_are_one_dictionary_in_the_editor_too(tmp_path):
    names = TERSE.replace("<lg>", "<lg><kind>name</kind><where>x</where><a/><b/><c/><d/>")
    (tmp_path / "names.xml").write_text("<!-- <e> -->" + book(names, range(200, 260), 'r id="marsh"'))
    (tmp_path / "words.xml").write_text(book(TERSE, root='r id="marsh"'))
    (tmp_path / "hill.xml").write_text(book(TERSE, range(300, 400), 'r id="hill"'))
    found = open_dictionaries([tmp_path])
    assert [[path.stem for path in each.paths] for each in found] == [["hill"], ["names", "words"]]
    around = dictionary_around(tmp_path / "words.xml", {})
    assert (around.paths, around.dialect) == (found[1].paths, found[1].dialect)


def test_files_of_one_entry_in_several_folders_are_one_dictionary(tmp_path):
    for n, entry in enumerate(entries(LONG_SENSES)):
        (folder := tmp_path / str(n // 40)).mkdir(exist_ok=True)
        (folder / f"{n}.xml").write_text(entry.replace("</Kopf>", "</Kopf><Neu/>") if n >= 80 else entry)
    [dictionary] = open_dictionaries([tmp_path])
    assert (len(dictionary.documents), dictionary.dialect.records) == (120, {"Artikel"})


def test_init_adds_the_guess_to_the_settings_and_changes_no_finding(tmp_path):
    (tmp_path / "a.xml").write_text(book(TERSE).replace("</t>", " </t>", 1))
    (settings := tmp_path / "lexlint.toml").write_bytes(b'# Ours\r\nignore = ["odd-length"]')
    before = check_paths([tmp_path], Options())
    assert CliRunner().invoke(lexlint, ["init", str(tmp_path)]).exit_code == 0
    written, after = settings.read_bytes(), check_paths([tmp_path], Options())
    assert written.startswith(b'# Ours\r\nignore = ["odd-length"]\r\n')
    assert [each.pattern for each in after.findings] == [each.pattern for each in before.findings] != []
    assert not any("guessed" in note for note in after.notes)
    assert "Nothing was written" in CliRunner().invoke(lexlint, ["init", str(tmp_path)]).output
    assert settings.read_bytes() == written


def test_listed_xml_is_read_whatever_its_name(tmp_path):
    (tmp_path / "lexlint.toml").write_text('[[dictionary]]\nfiles = ["*"]')
    (tmp_path / "a.words").write_text(book(TERSE))
    (tmp_path / "notes.md").write_text("Ask about the tones.")
    assert [each.paths for each in open_dictionaries([tmp_path])] == [[tmp_path / "a.words"]]


def test_tei_in_small_letters(tmp_path):
    text = tei(40).replace("TEI", "tei.2").replace("teiHeader", "teiheader").replace("entry", "entryfree")
    (tmp_path / "a.xml").write_text(text)
    [dictionary] = open_dictionaries([tmp_path])
    assert (dictionary.dialect.name, len(dictionary.documents[0])) == ("tei", 40)


def test_two_dictionaries_of_one_kind_are_told_apart_by_their_names(tmp_path):
    for name, numbers in (("Marsh", range(120)), ("Hill", range(200, 320))):
        text = book("<ar><k>{word}</k> {gloss}</ar>", numbers, "xdxf").replace("about>", "full_name>")
        (tmp_path / f"{name}.xdxf").write_text(text.replace("A few", name))
    assert [len(each.documents) for each in open_dictionaries([tmp_path])] == [1, 1]


def test_a_numbered_name_of_entries_that_comes_late_is_one_too(tmp_path):
    entry = "<H1><h><key1>{word}</key1></h><body><lex>{pos}</lex> a {gloss}.</body></H1>"
    text = book(entry + entry.replace("H1", "H2").replace("{word}", "{word}ka"), range(3000), "mw")
    (tmp_path / "mw.xml").write_text(text.replace("</mw>", "<H4E><h><key1>zu</key1></h></H4E></mw>"))
    assert [len(each.documents[0]) for each in open_dictionaries([tmp_path])] == [6001]


OPENS_WITH_ITS_WORD = (
    "<Entry>{word}\n<nouns><translation>{gloss}</translation>"
    "<engnote>They say {word} on the coast.</engnote></nouns></Entry>"
)


def test_the_headword_may_be_the_text_with_which_the_entry_begins(tmp_path):
    text = book(OPENS_WITH_ITS_WORD, root="dictionary")
    assert guess_format([text.encode()])["purposes"] == {
        "headword": ["Entry"],
        "translation": ["translation"],
        "note": ["engnote"],
    }
    (tmp_path / "a.dic").write_text(
        text.replace("</nouns>", "</nouns>loose", 1).replace("the coast", "the the coast", 1)
    )
    report = check_paths([tmp_path], Options(select=("doubled-word",)))
    assert [finding.entry.headword for finding in report.findings] == [headword(0)]
    assert "its opening text for its headword" in report.notes[0]
    (block,) = blocks_of(open_dictionaries([tmp_path])[0], with_contents=True)
    assert [headword_of(block, n) for n in (0, 1)] == [headword(0), headword(1) + "na"]


def test_languages_and_kinds_are_told_by_attributes_of_the_dictionarys_own(tmp_path):
    row = (
        '<character><literal>{word}</literal><reading r_type="on">{word}a</reading>'
        '<meaning>{gloss}</meaning><meaning m_lang="es">{word}s</meaning></character>'
    )
    (tmp_path / "a.xml").write_text(book(row))
    (block,) = blocks_of(open_dictionaries([tmp_path])[0], with_contents=True)
    assert {each.field.path[-1]: each.field.language for each in block.columns} == {
        "literal": "",
        "reading[r_type=on]": "",
        "meaning": "",
        "meaning[m_lang=es]": "es",
    }


def test_a_parent_does_not_lack_what_it_has_in_a_usual_group(check):
    one, group = "<tr>{gloss}</tr>", "<both><tr>{word}s</tr><tr>{word}t</tr></both>"
    kinds = [group, one + group, group + one, *[one, "<date>0112</date>" + one] * 30]
    shapes = (f"<entry><k>{{word}}</k><nouns><all>{kinds[n % 63]}</all></nouns></entry>" for n in range(9000))
    rows = (entries(shape, [n])[0] for n, shape in enumerate(shapes))
    assert not check(f"<dictionary>{''.join(rows)}</dictionary>", select=("structure",))


@pytest.mark.parametrize(("first", "second", "repeats"), [("noun", "verb", 0), ("1", "2", 1)])
def test_entries_that_differ_in_an_n_are_the_same_only_if_it_is_a_number(check, first, second, repeats):
    row = '<e><k>{word}</k><s n="N"/><tr>{gloss}</tr></e>'
    again = entries(row.replace("N", second), [7])[0]
    text = book(row.replace("N", first), root="dictionary").replace("</dictionary>", f"{again}</dictionary>")
    assert sum("word for word" in each.reason for each in check(text, select=("repeated-entry",))) == repeats
