import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexlint.errors import LexlintError
from lexlint.examples import Decision, Headword, Ranker, Sentence, load_rules, read_sentences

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
        ("They gave him a house in the garden.", "Leans on pronouns: ‘They’ ‘him’.", False),
        ("However, the children built a house in town.", "an earlier sentence: ‘However’", False),
        ("The children biuldt a house in the garden.", "misspelt or very rare words: ‘biuldt’", False),
        (
            "The children built a house for Martha in town.",
            "names that a reader may not know: ‘Martha’",
            False,
        ),
    ],
)
def test_each_rule_lowers_the_score_and_says_why(text, reason, hard):
    best, worse = ranked([text, CLEAN])
    assert (best.score, best.reasons) == (1, ["Breaks no rule."])
    assert worse.score < 1
    assert (worse.score <= 0.5) == hard
    assert any(reason in given for given in worse.reasons)


def test_the_headword_is_not_held_against_its_example():
    assert ranked(["The children told him about the new garden."], "him")[0].score == 1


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
    assert "The tagger found no verb." in fragment.reasons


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
    texts = [CLEAN, "A small house stood alone on the hill.", "We bought an old house by the sea."]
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
    assert [(e.sense, e.keep) for e in examples] == [(0, True), (0, False), (None, False), (1, True)]


def test_no_headword_is_left_empty():
    examples = ranked(["house", "the house on the hill"])
    assert kept(examples) == ["the house on the hill"]
    assert examples[0].reasons[0].startswith("Kept only")


def test_earlier_decisions_stand():
    decisions = [Decision(Sentence(CLEAN, "house"), False), Decision(Sentence("a house", "house"), True)]
    assert kept(ranked([CLEAN, "a house"], decisions=decisions)) == ["a house"]
    assert kept(ranked([CLEAN], decisions=decisions)) == []


def test_a_rules_file_changes_and_adds_rules(write):
    path = write(
        "rules.toml",
        "[rules.end]\nhard = false\npenalty = 0\n"
        '[rules.kids]\nmeasure = "words"\nlist = ["Children"]\npenalty = 0.25\nreason = "No {found}."\n',
    )
    (example,) = ranked([CLEAN[:-1]], rules=load_rules(path, "en"))
    assert (example.score, example.reasons) == (0.875, ["No ‘children’."])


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
        assert any(row["keep"] for row in group)
        assert all(0 <= row["score"] <= 1 and row["reasons"] for row in group)
