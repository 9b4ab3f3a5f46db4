import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexlint.errors import LexlintError
from lexlint.examples import Decision, Headword, Ranker, Sentence, load_rules, read_sentences
from lexlint.examples.matching.background import Background

CLEAN = "The children built a house in the garden."


def ranked(texts, word="house", lang="en", **settings):
    return Ranker(lang, **settings).rank(map(Sentence, texts), Headword(word))


def kept(examples):
    return [example.sentence.text for example in examples if example.keep]


@pytest.mark.parametrize(
    ("text", "reason", "hard"),
    [
        ("the children built a house in the garden.", "Starts in lower case", True),
        ("The children built a house in the", "Has no closing mark", True),
        ("The children (built a house in the garden.", "has no partner", True),
        ("The children built a <b>house</b> in the garden.", "Holds markup", True),
        ("A house.", "Far too short or long for an example (words: 2)", True),
        ("They gave him a house in the garden.", "need a context: ‘They’ ‘him’.", False),
        ("However, the children built a house in town.", "an earlier sentence: ‘However’", False),
        ("The children biuldt a house in the garden.", "in these texts: ‘biuldt’", False),
        (
            "The children built a house for Martha in town.",
            "with a capital: ‘Martha’",
            False,
        ),
    ],
)
def test_each_rule_lowers_the_score_and_says_why(text, reason, hard):
    best, worse = ranked([text, CLEAN])
    assert best.score > max(0.9, worse.score)
    assert "A whole sentence." in best.reasons
    assert (worse.score <= 0.5) == hard
    assert any(reason in given for given in worse.reasons)


@pytest.mark.parametrize(
    ("lang", "word", "text", "reason"),
    [
        ("en", "room", "Rooms very clean and smelled very fresh.", "No main verb"),
        ("en", "house", "A lovely house in the middle of town.", "No main verb"),
        ("en", "house", "Went to the house after work last week.", "lack a subject"),
        ("en", "house", "The house was very nice, we had a good time.", "Runs on"),
        ("en", "house", "The house has beds, chairs, tables, and lamps.", "a list"),
        ("en", "house", "That is why the house was never sold.", "said before"),
        ("en", "house", "The house was sold last year, he said.", "Reports"),
        ("de", "Haus", "Ein schönes Haus mit großem Garten.", "No main verb"),
        ("de", "Haus", "Habe das Haus im letzten Jahr gekauft.", "lack a subject"),
        ("de", "Haus", "Ich hoffe dass das Haus bald fertig ist.", "comma is missing"),
        ("de", "Haus", "Das Haus sei schon lange verkauft worden.", "Reports"),
    ],
)
def test_what_no_editor_would_print_is_not_kept(lang, word, text, reason):
    whole = {"en": f"We found a small {word} near the station.", "de": "Wir haben ein Haus am See gekauft."}
    best, worse = ranked([text, whole[lang]], word, lang)
    assert (best.keep, worse.keep, worse.sentence.text) == (True, False, text)
    assert any(reason in given for given in worse.reasons)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("fr", "C'est l’eau qu'il aime."),
        ("hr", "Ovo je dobra knjiga."),
        ("sr", "Ово је добра књига."),
        ("bs", "Ovo je dobra knjiga."),
        ("no", "Dette er en god bok."),
        ("tl", "Maganda ang bahay nila."),
        ("tr", "Işık İstanbul için."),
        ("ar", "هذا كِتَاب جديد."),
        ("ru", "Это но\u0301вая книга."),
    ],
)
def test_common_words_are_found_in_the_frequency_list(lang, text):
    known, unknown = (" ".join(ranked([each], "", lang)[0].reasons) for each in (text, f"{text} qxzvkj"))
    assert "rare" not in known
    assert "in these texts: ‘qxzvkj’." in unknown


def test_the_corpus_shows_what_is_typical_and_fluent():
    rng = random.Random(1)
    words = ["".join(rng.choices("bdgklmn", k=2)) + "ota" for _ in range(30)]
    corpus = [f"Wa {rng.choice(words)} ni {rng.choice(words)} ko {rng.choice(words)}." for _ in range(900)]
    corpus += [f"Wa {word} ni tera lumi {words[0]}." for word in words[:6]]
    corpus += [typical := "Wa lumi ni tera ko baota.", plain := "Wa baota ni tera ko baota."]
    corpus += [jumbled := "Ko ni baota tera baota wa."]
    examples = {e.sentence.text: e for e in ranked(corpus, "tera", "qaa")}
    assert examples[typical].score > examples[plain].score > examples[jumbled].score
    assert any("typical company: ‘lumi’" in reason for reason in examples[typical].reasons)
    assert "Its word order is unusual for this corpus." in examples[jumbled].reasons


def test_a_dictionary_that_prints_phrases_gets_phrases():
    texts = ["a house in the country", "Many people in the town would like to own a house with a garden."]
    nouns = "boat car dog tree road hill town shop bird fish".split()
    entries = [Headword(n, examples=(f"a {n} in the sun", f"the old {n}", f"a very big {n}")) for n in nouns]
    assert kept(ranked(texts)) == texts[1:]
    assert ranked(texts, entries=entries)[0].sentence.text == texts[0]


def test_the_headword_is_not_held_against_its_example():
    texts = ["The children told him about the new garden."]
    assert ranked(texts, "him")[0].score > ranked(texts, "about")[0].score


@pytest.mark.parametrize(
    ("lang", "word", "text"),
    [
        ("zh", "学校", "我每天早上和姐姐一起走路去学校。"),
        ("ja", "学校", "私は毎朝歩いて学校へ行きます。"),
        ("th", "โรงเรียน", "ฉันเดินไปโรงเรียนกับพี่สาวทุกวัน"),
        ("ar", "المدرسة", "هل تذهب إلى المدرسة كل يوم؟"),
        ("ka", "სკოლაში", "მე ყოველ დღე სკოლაში მივდივარ."),
        ("qaa-x-mine", "ŋamba", "ʔa ŋamba tɛ ko wulu ma"),
    ],
)
def test_scripts_without_spaces_or_capitals_are_kept_on_merit(lang, word, text):
    (example,) = ranked([text], word, lang)
    assert example.keep
    assert not example.note


def test_a_parse_shows_that_a_verb_is_missing(conllu):
    whole, fragment = Ranker("de").rank(read_sentences(conllu), Headword("Haus"))
    assert whole.keep
    assert not fragment.keep
    assert "No word is tagged as a verb." in fragment.reasons


def test_near_duplicates_are_listed_but_not_kept():
    first, second = ranked([CLEAN, CLEAN.replace("the garden", "our garden")])
    assert (first.keep, second.keep) == (True, False)
    assert second.reasons[0].startswith("Nearly the same")


@pytest.mark.parametrize(
    ("field", "usual", "alike", "other"),
    [
        ("genre", "news", "News", "poem"),
        ("source", "A", "A", "B"),
        ("date", "2001", "3.4.2009", "1950-01-02"),
    ],
)
def test_the_kept_are_spread(field, usual, alike, other):
    texts = [
        "My family has a very big house.",
        "We live in a house near the city.",
        "He left his house after a storm.",
    ]
    assert kept(ranked(texts, best=2)) == texts[:2]
    sentences = [
        Sentence(t, "house", **{field: v}) for t, v in zip(texts, (usual, alike, other), strict=True)
    ]
    assert kept(Ranker("en", best=2).rank(sentences)) == [texts[0], texts[2]]


def test_the_kept_cover_the_senses():
    texts = [
        "The bank will lend us some money soon.",
        "A good bank keeps your savings quite safe.",
        "My uncle has never really trusted that bank.",
        "We sat on the grassy bank of the river.",
    ]
    headword = Headword("bank", glosses=("a firm that lends money and keeps savings", "the side of a river"))
    examples = Ranker("en", best=2).rank(map(Sentence, texts), headword)
    assert sorted(e.sense for e in examples if e.keep) == [0, 1]
    assert {e.sentence.text: e.sense for e in examples} == dict(zip(texts, (0, 0, None, 1), strict=True))


def test_no_headword_is_left_empty():
    examples = ranked(["house", "the house on the hill"])
    assert [(e.keep, e.last_resort) for e in examples] == [(False, True), (False, False)]
    assert examples[0].sentence.text == "the house on the hill"
    assert examples[0].reasons[0].startswith("No sentence is good enough")
    assert not any(e.last_resort for e in ranked([CLEAN, "the house on the hill"]))


def test_a_preference_orders_but_does_not_drop(write):
    rule = '[rules.own]\nmeasure = "words"\nlist = ["garden"]\npenalty = 0.9\nreason = "No."\n'
    texts = [CLEAN, other := "My family has a very big house."]
    for more, expected in [("", [other]), ("preference = true", [other, CLEAN])]:
        assert kept(ranked(texts, rules=load_rules(write("a.toml", rule + more), "en"))) == expected


def test_the_corpus_shows_strange_wording_and_its_own_names():
    rng = random.Random(1)
    things, places = "car boat horse table clock".split(), "city town village valley".split()
    corpus = [f"We sold a {rng.choice(things)} in {rng.choice(places)} {n}." for n in range(1200)]
    corpus += [f"We sold Stone a clock in town {n}." for n in range(40)]
    usual, strange, named = "We sold a boat in town.", "We boat a sold town in.", "We sold Stone a boat."
    background = Background.of([*map(Sentence, [*corpus, usual, strange, strange])], "en")
    examples = Ranker("en").rank(map(Sentence, [usual, strange, named]), Headword("boat"), background)
    reasons = {e.sentence.text: " ".join(e.reasons) for e in examples}
    assert ["Joins words" in reasons[text] for text in (usual, strange)] == [False, True]
    assert ["only this corpus knows" in reasons[text] for text in (usual, named)] == [False, True]


@pytest.mark.parametrize(
    ("lang", "text", "reason"),
    [
        ("en", "Two were found near a house.", "Leaves out what was said before, after ‘Two’"),
        ("en", "Many people want to see it in a house.", "what ‘it’ stands for"),
        ("en", "In short, a house costs a lot.", "a link to an earlier sentence"),
        ("en", "A house will cost more, experts say.", "Reports"),
        ("de", "Wir haben das im Haus gesehen.", "what ‘das’ stands for"),
        ("de", "Wir waren eben schon im Haus.", "answer something said before: ‘eben’ ‘schon’"),
        ("de", "Im Video zeigen wir ein Haus.", "the web page"),
        ("fr", "Le jardin est un beau jardin.", "Repeats a word: ‘jardin’"),
    ],
)
def test_what_leans_on_its_text_is_named(lang, text, reason):
    assert reason in " ".join(ranked([text], "", lang)[0].reasons)


def test_earlier_decisions_stand():
    decisions = [Decision(Sentence(CLEAN, "house"), False), Decision(Sentence("a house", "house"), True)]
    assert kept(ranked([CLEAN, "a house"], decisions=decisions)) == ["a house"]
    assert kept(ranked([CLEAN], decisions=decisions)) == []


def test_a_decision_belongs_to_its_entry():
    decisions = [Decision(Sentence(CLEAN, "house"), False, entry="one")]
    ranker = Ranker("en", decisions=decisions)
    verdicts = [
        ranker.rank([Sentence(CLEAN)], Headword("house", entry=e))[0].decision for e in ("one", "two", "")
    ]
    assert verdicts == [False, None, False]


def test_a_rule_on_word_classes_is_checked(write):
    rule = '[rules.own]\nmeasure = "sequence"\npattern = "{}"\npenalty = 0.5\nreason = "At {{found}}."'
    rules = load_rules(write("a.toml", rule.format("<preposition> (<determiner>)")), "en")
    assert ranked([CLEAN], rules=rules)[0].reasons[1] == "At ‘the’."
    with pytest.raises(LexlintError, match="word class <gerund>"):
        ranked([CLEAN], rules=load_rules(write("a.toml", rule.format("<gerund>")), "en"))


def test_a_rules_file_changes_and_adds_rules(write):
    path = write(
        "rules.toml",
        "[rules.end]\nhard = false\npenalty = 0\n"
        '[rules.kids]\nmeasure = "words"\nlist = ["Children"]\npenalty = 0.25\nreason = "No {found}."\n',
    )
    (example,) = ranked([CLEAN[:-1]], rules=load_rules(path, "en"))
    assert example.score == pytest.approx(0.5 + 0.75 * (ranked([CLEAN])[0].score - 0.5))
    assert "No ‘children’." in example.reasons


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[rules.long]\npenalti = 1", "penalti"),
        ("[rules.long]\npenalty = 7", "penalty"),
        ("[rules.long]\nmin = 99", "above"),
        ("[rules.names]\npattern = '('", "pattern"),
        ("[rules", "line|end of document"),
        ("version = 2", "version"),
    ],
)
def test_a_broken_rules_file_names_the_cause(write, text, cause):
    with pytest.raises(LexlintError, match=rf"rules\.toml.*({cause})"):
        load_rules(write("rules.toml", text))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=3)), max_size=5), st.booleans())
def test_any_text_is_listed_once_and_in_order(model, rows, trained):
    examples = Ranker("en", model=model if trained else None).rank(Sentence(*row) for row in rows)
    printed = [example.to_json() for example in examples]
    assert sorted((row["text"], row["headword"]) for row in printed) == sorted(rows)
    for _, word in rows:
        group = [row for row in printed if row["headword"] == word]
        assert [row["score"] for row in group] == sorted((row["score"] for row in group), reverse=True)
        offered = [row for row in group if row["keep"] or row["last_resort"]]
        assert bool(offered) == (not word or any(row["span"] for row in group))
        assert all(0 <= row["score"] <= 1 and row["reasons"] for row in group)
