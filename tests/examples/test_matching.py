import pytest

from lexlint.examples import Headword, Ranker, Sentence, open_corpus, read_sentences

FOUND = [
    ("en", Headword("bank"), "Banks close early on Fridays.", "Banks"),
    ("en", Headword("go"), "We went home.", "went"),
    ("en", Headword("dog"), "The dog’s bowl is empty.", "dog’s"),
    ("en", Headword("give up"), "She gave it up.", "gave it up"),
    ("en", Headword("e-mail"), "Send an e-mail today.", "e-mail"),
    ("en", Headword("colour", ("color",)), "😀 Colors fade.", "Colors"),
    ("en", Headword("-ness"), "Her kindness helped.", "kindness"),
    ("de", Headword("Haus"), "In den Häusern brennt Licht.", "Häusern"),
    ("de", Headword("essen"), "Wir haben schon gegessen.", "gegessen"),
    ("de", Headword("anfangen"), "Der Film fängt um acht an.", "fängt um acht an"),
    ("seh", Headword("lima"), "Iye asalima munda.", "asalima"),
    ("seh", Headword("lima"), "Mbatilime pano.", "Mbatilime"),
    ("seh", Headword("ku-"), "Ndinafuna kulima.", "kulima"),
    ("seh", Headword("munthu", ("anthu",)), "Anthu abwera.", "Anthu"),
    ("yo", Headword("ọmọ́"), "Omo naa wa.", "Omo"),
    ("fr", Headword("café"), "Un cafe\u0301 noir.", "cafe\u0301"),
    ("hi", Headword("किताब"), "यह किताब अच्छी है।", "किताब"),
    ("zh", Headword("学校"), "我每天走路去学校。", "学校"),
    ("th", Headword("โรงเรียน"), "ฉันเดินไปโรงเรียนทุกวัน", "โรงเรียน"),
]
NOT_FOUND = [
    ("en", "art", "The party started."),
    ("en", "give up", "We give the children lunch and go up."),
    ("de", "anfangen", "Wir fangen Fische an der Küste."),
    ("seh", "a", "Mwana abwera."),
    ("zh", "学校", "校长在学习。"),
]


def looked_up(write, lang, headword, text):
    path = write("corpus.txt", text)
    return [s.text for s in open_corpus([path], lang, index_dir=path.parent).lookup(headword)]


@pytest.mark.parametrize(("lang", "headword", "text", "expected"), FOUND)
def test_ranking_and_index_both_find_the_form(write, lang, headword, text, expected):
    (example,) = Ranker(lang).rank([Sentence(text)], headword)
    assert text[slice(*example.span)] == expected
    assert looked_up(write, lang, headword, text) == [text]


@pytest.mark.parametrize(("lang", "word", "text"), NOT_FOUND)
def test_another_word_is_no_match(write, lang, word, text):
    (example,) = Ranker(lang).rank([Sentence(text, word)])
    assert example.span is None
    assert "The headword was not found in it." in example.reasons
    assert looked_up(write, lang, Headword(word), text) == []


@pytest.mark.parametrize(("word", "expected"), [("schlafen", "schläft"), ("Haus", "Haus")])
def test_a_parse_gives_lemmas_and_spans_past_contractions(conllu, word, expected):
    (example,) = Ranker().rank(read_sentences(conllu)[:1], Headword(word))
    assert example.sentence.text[slice(*example.span)] == expected
