"""Interlinear texts and translations as a corpus, and files that are none."""

import re

import pytest

from flextexts import LEXICON, TEXTS, entry, flextext, item, phrase, word
from lexlint.cli.example_inputs import survey_of
from lexlint.errors import LexlintError
from lexlint.examples import Headword, Ranker, open_corpus, read_sentences


@pytest.fixture
def search(write, tmp_path):
    def found(texts=TEXTS, lexicon=LEXICON):
        entries = survey_of(write("a.lift", lexicon)).entries
        corpus = open_corpus([write("a.flextext", texts)], entries=entries, index_dir=tmp_path / "index")
        return {e.entry: Ranker().rank(corpus.lookup(e), e, corpus.background) for e in entries}

    return found


def uses(found):
    return {
        name: sorted((e.sentence.source, e.sentence.text[slice(*e.span)], e.sense_number) for e in examples)
        for name, examples in found.items()
        if examples
    }


def test_a_headword_is_found_by_its_analysis_and_its_sense_by_the_gloss(search):
    assert uses(search()) == {
        "tree": [("Fl 2", "bano", "1")],
        "go": [("Fl 1", "venti", "2"), ("Fl 3", "bano", "1")],
        "past": [("Fl 1", "venti", "1")],
        "water": [("Fl 1", "Suka", "1")],
        "child": [("Fl 3", "Lemi", "1")],
    }


@pytest.mark.parametrize(
    ("morph", "expected"),
    [
        ("bano/1/go", ["go"]),
        ("bano//go", ["go"]),
        ("bano/2/walk", ["go"]),
        ("bano/3/fish", []),
        ("Bano//tree", []),
        ("bano>//flow", ["go"]),
        ("bano>//", ["tree", "go"]),
    ],
    ids=["renumbered", "no number", "glossed anew", "another", "a name", "no entry line", "only cut up"],
)
def test_text_and_lexicon_need_not_agree_in_everything(search, morph, expected):
    assert list(uses(search(flextext(phrase("Tika", word("bano", morph)))))) == expected


def test_entries_that_differ_only_in_their_citation_form_are_told_by_the_gloss(search):
    entries = entry("a", "suk", "water", citation="suka") + entry("b", "suk", "suck", citation="suki")
    assert list(uses(search(lexicon=f"<lift>{entries}</lift>"))) == ["a"]


def test_a_guess_and_an_unanalysed_word_are_offered_with_a_warning(search):
    kome = word("Kome", "kome//then")
    words = [word("lemi", "lemi//child"), word("lemi", "lemi//child", status="guess"), "lemi", "lemiti"]
    found = search(flextext(*(phrase(kome, each, ".") for each in words)))["child"]
    warned = {e.sentence.source: any("check that" in reason for reason in e.reasons) for e in found}
    assert warned == {"Fl 1": False, "Fl 2": True, "Fl 3": True}


@pytest.mark.parametrize(("typed", "count"), [("bano", 3), ("bano2", 2), ("bano₁", 1), ("-ti", 1)])
def test_a_typed_headword_may_have_a_number(write, tmp_path, typed, count):
    write("a.flextext", TEXTS)
    assert len(open_corpus([tmp_path], index_dir=tmp_path / ".index").lookup(Headword(typed))) == count


def test_a_rare_homograph_is_found_among_many_uses_of_a_common_one(write, tmp_path):
    texts = flextext(*(phrase(word("bano", f"bano/{1 + (n == 40)}/")) for n in range(80)))
    corpus = open_corpus([write("a.flextext", texts)], index_dir=tmp_path)
    assert [each.source for each in corpus.lookup(Headword("bano2"), limit=1)] == ["Fl 41"]


@pytest.mark.parametrize(
    "text", ['Kome, "tika bano," lemi.', "¿Tika (bano)?", "“Tika,” kome 12 lemi-lemi!", 'Tika bano."', "ฉันไป"]
)
def test_punctuation_is_put_back_in_its_place(write, text):
    tokens = re.findall(r'ฉัน|\w+|,["”]|\S', text)
    assert [each.text for each in read_sentences(write("a.flextext", flextext(phrase(*tokens))))] == [text]


@pytest.mark.parametrize(
    "content",
    [
        flextext(phrase("Tika", "bano", ".", en="A tree.")).replace("\n", "\r\n").encode("utf-8-sig"),
        flextext(phrase("Tika", "bano", ".", en="A tree.")).replace("utf-8", "utf-16").encode("utf-16"),
        flextext(phrase("Tika", "bano", ".", en="A tree."), tag="word"),
        flextext(
            phrase(before=item("txt", "Tika bano."), en="A tree."), phrase(before=item("txt", "%ignore%"))
        ),
        flextext(phrase("Tika", "bano", before=item("txt", "Tika bano."), en="A tree."), phrase()),
        flextext(phrase("Tika", "bano", ".", en="A tree.") + item("lit", "Tree.") + item("note", "Ask.")),
        flextext(phrase("Tika", "bano", ".", en="X")).replace(">X<", "><run>A </run>\n<run>tree.</run><"),
        flextext(
            phrase(
                f"<word>{item('txt', 'tʲika', 'qaa-fonipa')}{item('txt', 'Tika')}</word>",
                "bano",
                ".",
                en="A tree.",
            )
        ),
    ],
    ids=["Windows", "UTF-16", "older FLEx", "SayMore", "ELAN", "notes", "runs", "two writing systems"],
)
@pytest.mark.parametrize("name", ["a.flextext", "a.xml"])
def test_each_programs_export_reads_the_same(write, name, content):
    [sentence] = read_sentences(write(name, content))
    assert (sentence.text, sentence.writing_system) == ("Tika bano.", "qaa")
    assert (sentence.translations, sentence.source) == ({"en": "A tree."}, "Fl 1")


@pytest.mark.parametrize(("label", "lacks_verb"), [("n", True), ("vt", False), ("гл", False), ("", False)])
def test_the_tags_show_a_missing_verb_only_if_all_are_understood(search, label, lacks_verb):
    text = phrase(word("Lemi", "lemi//child", pos="n"), word("kome", "kome//x", pos=label), ".")
    [example] = search(flextext(text))["child"]
    assert ("No word is tagged as a verb." in example.reasons) == lacks_verb


def test_a_broken_file_names_its_line(write):
    with pytest.raises(LexlintError, match=r"a\.flextext:4: is not well-formed"):
        read_sentences(write("a.flextext", TEXTS.replace("That tree", "That & tree")))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            "Text;Free Translation (EN);translation_pt-BR\nTika.;Tree.;Pau.",
            {"en": "Tree.", "pt-BR": "Pau."},
        ),
        ("a.tsv", "text\ttranslation\ttranslation en\nTika.\tTree.\t", {"": "Tree."}),
        (
            "a.tsv",
            "text\tEnglish translation\ttranslation（fr）\nTika.\tTree.\tArbre.",
            {"en": "Tree.", "fr": "Arbre."},
        ),
        ("a.tsv", "text\ttext_id\ttranslation_id\ttranslation notes\nTika.\t1\t2\tAsk.", {}),
        ("a.jsonl", '{"text": "Tika.", "translation": "Tree."}', {"": "Tree."}),
        ("a.jsonl", '{"text": "Tika.", "translations": {"en": "Tree."}}', {"en": "Tree."}),
        ("a.conllu", "# text_en = Tree.\n1\tTika." + "\t_" * 8, {"en": "Tree."}),
    ],
)
def test_other_files_carry_translations(write, name, content, expected):
    [sentence] = read_sentences(write(name, content))
    assert (sentence.text, sentence.translations) == ("Tika.", expected)


def test_a_translated_row_is_not_split_and_its_translation_tells_the_sense(write, tmp_path):
    text = "Tika bano mosu. " * 30
    corpus = open_corpus([write("a.tsv", f"text\ttranslation\n{text}\tRivers flow.")], index_dir=tmp_path)
    headword = Headword("bano", glosses=("walk", "flow"))
    [example] = Ranker().rank(corpus.lookup(headword), headword)
    assert (example.sentence.text, example.sense) == (text.strip(), 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.lift", LEXICON),
        ("a.flextext", LEXICON),
        ("a.flextext", "Tika bano."),
        ("a.txt", '<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT/>'),
        ("a.html", "<!DOCTYPE html><p>Tika bano.</p>"),
        ("a.docx", b"PK\x03\x04\0\0"),
        ("a.pdf", "%PDF-1.7\n1 0 obj\n"),
        ("a.rtf", r"{\rtf1\ansi Tika bano.}"),
        ("a.txt", "\\_sh v3.0\n\n\\lx bano\n\\ge tree\n"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nTika bano.\n"),
        ("lexlint.toml", 'version = 1\n\n[examples]\ncorpus = "a"\n'),
    ],
)
def test_a_file_that_is_no_corpus_is_refused(write, tmp_path, name, content):
    with pytest.raises(LexlintError, match=f"{name}: is not a corpus"):
        open_corpus([write(name, content)], index_dir=tmp_path)


@pytest.mark.parametrize(
    "line", ["<laughs> Tika bano.", "[Lemi] Tika bano.", "12 tika bano.", '"Tika": bano.']
)
def test_a_transcript_is_not_refused_for_how_it_begins(write, line):
    assert len(read_sentences(write("a.txt", f"{line}\nKome lemi.\n"))) == 2


def test_a_folder_with_no_texts_is_refused(write, tmp_path):
    write("lexlint-examples.jsonl", '{"text": "Tika bano.", "good": true}')
    with pytest.raises(LexlintError, match="holds no file of a corpus"):
        open_corpus([tmp_path], index_dir=tmp_path)
