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
    ("seh", Headword("ku-"), "Ndinafuna kulima.", "kulima"),
    ("seh", Headword("munthu", ("anthu",)), "Anthu abwera.", "Anthu"),
    ("yo", Headword("ọmọ́"), "Omo naa wa.", "Omo"),
    ("fr", Headword("café"), "Un cafe\u0301 noir.", "cafe\u0301"),
    ("hi", Headword("किताब"), "यह किताब अच्छी है।", "किताब"),
    ("zh", Headword("学校"), "我每天走路去学校。", "学校"),
    ("th", Headword("โรงเรียน"), "ฉันเดินไปโรงเรียนทุกวัน", "โรงเรียน"),
    ("ar", Headword("كِتَاب"), "هذا الكتاب جديد.", "الكتاب"),
    ("ar", Headword("كتاب"), "هذا كِتَابٌ جديد.", "كِتَابٌ"),
    ("he", Headword("בַּיִת"), "יש לנו בית גדול.", "בית"),
    ("ru", Headword("доро\u0301га"), "Мы шли по дороге.", "дороге"),
    ("ru", Headword("за\u0301мок"), "На горе стоит замок.", "замок"),
    ("la", Headword("rēx, rēgis"), "Milites regem salutant.", "regem"),
    ("ar", Headword("مَدْرَسَة"), "ذهب إلى المدرسة.", "المدرسة"),
    ("he", Headword("שֻׁלְחָן"), "הספר על השולחן.", "השולחן"),
    ("ru", Headword("ёлка"), "Там стоит елка.", "елка"),
    ("hr", Headword("rúka"), "Ruka mu je hladna.", "Ruka"),
    ("it", Headword("càsa"), "La casa è lì.", "casa"),
    ("ko", Headword("학교"), "나는 학교에 간다.", "학교에"),
    ("sr", Headword("кућа"), "Живимо у кући.", "кући"),
    ("no", Headword("hus"), "Huset er stort.", "Huset"),
    ("tr", Headword("iş"), "İş bitti.", "İş"),
    ("fr", Headword("eau"), "Je bois de l’eau.", "l’eau"),
    ("it", Headword("amico"), "Parlo dell'amico.", "dell'amico"),
    ("en", Headword("bank²"), "The bank is shut.", "bank"),
    ("en", Headword("dic·tion·ar·y"), "Buy a dictionary.", "dictionary"),
    ("en", Headword("colo(u)r"), "The colour fades.", "colour"),
    ("en", Headword("to run", part_of_speech="v."), "She runs daily.", "runs"),
    ("en", Headword("give up"), "She gave the job up in May.", "gave the job up"),
    ("en", Headword("make up one's mind"), "He made up his mind.", "made up his mind"),
    ("en", Headword("bank"), "The West Bank has one bank.", "bank"),
    ("en", Headword("book", part_of_speech="verb"), "We booked a table.", "booked"),
    ("en", Headword("book", part_of_speech="n"), "She read the old books.", "books"),
    ("de", Headword("sich freuen"), "Wir freuen uns.", "freuen"),
    ("de", Headword("Bank"), "Die alte Bank ist zu.", "Bank"),
]
NOT_FOUND = [
    ("en", "factor", "A fire broke out on the factory's roof."),
    ("en", "art", "The party started."),
    ("en", "give up", "We give the children lunch and go up."),
    ("de", "anfangen", "Wir fangen Fische an der Küste."),
    ("seh", "a", "Mwana abwera."),
    ("zh", "学校", "校长在学习。"),
    ("en", "day", "We met on Monday."),
    ("und", "day", "We met on Monday."),
    ("qaa", "tera", "Wona pedi komputeras."),
    ("en", "bank", "They live in the West Bank."),
    ("en", "bank", "Bank Street is closed."),
    ("en", "mail", "Send an e-mail."),
    ("en", "look for", "It looked great for us."),
    ("en", "put on", "Put the book on the table."),
    ("en", "-ness", "The Ness is a river."),
    ("de", "Bank", "Er klagt gegen die Deutsche Bank."),
    ("de", "essen", "Das Essen ist kalt."),
    ("de", "Essen", "Wir essen gern."),
    ("de", "schön", "Er ist schon da."),
    ("en", "bush", "Bush said no."),
    ("de", "stehen", "Ich stehe früh auf."),
    ("fr", "ou", "Il sait où elle est."),
    ("es", "papá", "La papa es grande."),
    ("ru", "за\u0301мок", "На двери висит замо\u0301к."),
    ("he", "סֵפֶר", "הוא סַפָּר טוב."),
    ("yo", "ọkọ̀", "Ọkọ mi wà ní ilé ìwé."),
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
    assert (example.span, example.keep) == (None, False)
    assert "The headword was not found in it." in example.reasons
    assert looked_up(write, lang, Headword(word), text) == []


@pytest.mark.parametrize(
    ("word", "expected"), [("schlafen", "schläft"), ("Haus", "Haus"), ("im", "im"), ("in", "im")]
)
def test_a_parse_gives_lemmas_and_spans_past_contractions(conllu, word, expected):
    (example,) = Ranker().rank(read_sentences(conllu)[:1], Headword(word))
    assert example.sentence.text[slice(*example.span)] == expected


@pytest.mark.parametrize(
    ("word", "part", "text"),
    [
        ("book", "noun", "We booked a table."),
        ("water", "Nome", "They water the roses."),
        ("book", "vt", "She read a book."),
        ("light", "adj.", "Please turn off the light."),
    ],
)
def test_another_part_of_speech_is_no_match(word, part, text):
    assert Ranker("en").rank([Sentence(text)], Headword(word))[0].span
    assert Ranker("en").rank([Sentence(text)], Headword(word, part_of_speech=part))[0].span is None


def test_a_tag_tells_the_part_of_speech_and_the_index_knows_contractions(conllu):
    corpus = open_corpus([conllu], "de", index_dir=conllu.parent)
    assert [len(corpus.lookup(Headword("alt", part_of_speech=part))) for part in ("adj", "verb")] == [1, 0]
    assert len(corpus.lookup(Headword("im"))) == 1


def found_in(words, headword, entries=(), corpus=()):
    sentences = [*(Sentence(f"ye {word} ye.", headword.text) for word in words), *map(Sentence, corpus)]
    ranked = Ranker("qaa", entries=entries).rank(sentences, headword)
    return {e.sentence.text[slice(*e.span)] for e in ranked if e.span and e.sentence.text.startswith("ye ")}


def test_affixes_are_learned_from_entries_forms_and_examples():
    verb, noun = Headword("lima", part_of_speech="verb"), Headword("tera", part_of_speech="noun")
    entries = [
        *map(Headword, ["ndi-", "sa-", "ku-", "-e", "-isa", "kulimbo", "salima"]),
        Headword("famba", part_of_speech="verb", examples=("Ine ndisafamba.",)),
        Headword("gona", part_of_speech="verb", examples=("Ine ndikugona.",)),
        *(Headword(f"{c}uko", (f"zi{c}uko",), (), "noun", (f"Zi{c}uko.",)) for c in "bdfgjklmnp"),
        verb,
        noun,
    ]
    forms = {"ndikulime", "kulimisa", "sakulima"}
    assert found_in([*forms, "polima", "limatu", "kulimbo", "salima", "zilima"], verb, entries) == forms
    assert found_in(["zitera", "ndisatera", "kotera", "zitere"], noun, entries) == {"zitera"}


def test_affixes_are_learned_from_the_corpus():
    stems = ["bolok", "dunem", "fagir", "hosut", "jewal"]
    corpus = [f"{stem} wa{stem} ki{stem} mu{stem} {stem}ini {stem}eko." for stem in stems]
    words = ["waterap", "kiterapini", "poterap", "terapus"]
    assert found_in(words, Headword("terap"), corpus=corpus) == set(words[:2])


def test_a_guessed_match_is_kept_only_as_a_last_resort():
    texts = ["Mika tera lonu bati sema koli.", "Wona pedi kitera zuli hanu bego."]
    sure, guessed = Ranker("qaa").rank(map(Sentence, texts), Headword("tera"))
    assert (sure.keep, guessed.keep) == (True, False)
    assert "‘kitera’" in guessed.reasons[0]
