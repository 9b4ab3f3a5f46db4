import random

import pytest

from lexlint.errors import LexlintError
from lexlint.examples import Headword, Ranker, Sentence, load_rules, read_sentences

CONFIGURATION = r"""
formula: >
    (50 * all(is_whole_sentence(), length > 3,
        max([len(w) for w in words]) < 20,
        blacklist(words, illegal), 1 - match(lemmas[0], bad_start))
    + 50 * optimal_interval(length, 8, 10) * greylist(words, rare, cost)
    ) / 100
variables:
    illegal: ([<|\]\[>/\\^@])
    rare: ([0-9;:])
    bad_start: ^(But|no)$
    cost: 0.1
"""


@pytest.fixture
def judge(write):
    def judged(configuration, sentence="We saw the boat today."):
        ranker = Ranker("en", rules=load_rules(write("gdex.yaml", configuration)))
        sentence = Sentence(sentence, "boat") if isinstance(sentence, str) else sentence
        return ranker.rank([sentence], Headword("Haus"))[0]

    return judged


@pytest.mark.parametrize(
    ("text", "score", "reason"),
    [
        ("We rowed the boat across the lake.", 1, "Breaks no rule."),
        ("We rowed the boat home.", 0.75, "6 is outside the best range, 8 to 10."),
        ("We rowed boat 7 across lake 9.", 0.9, "On the greylist (rare): ‘7’ ‘9’."),
        ("We rowed the boat @ the lake.", 0.5, "On the blacklist (illegal): ‘@’."),
        ("we rowed the boat across the lake.", 0.5, "It is not a whole sentence."),
        ("But we rowed the boat across it.", 0.5, "Fails the test 1 - match(lemmas[0], bad_start)."),
    ],
)
def test_scores_and_reasons(judge, text, score, reason):
    example = judge(CONFIGURATION, text)
    assert example.score == pytest.approx(score)
    assert example.reasons[bool(example.note) :] == [reason]


@pytest.mark.parametrize(
    ("formula", "score"),
    [
        ("7", 1),
        ("-7", 0),
        ("optimal_interval(15, 5, 10)", 0.5),
        ("optimal_interval(2, 5, 10) + optimal_interval(21, 5, 10) + 0.25", 0.25),
        ("kw_start / 10 + kw_end / 100", 0.34),
        ("0.2 if 'boat' in words[kw_start:kw_end] and not 1 < 2 < 2 else 0.4", 0.2),
        ("(word_frequency('the', 1000) > 10 > word_frequency('boat', 1000)) / 2", 0.5),
        ("words[99] == 'x'", 0),
        ("9 ** 9 ** 9", 0),
    ],
)
def test_values(judge, formula, score):
    assert judge(f"formula: >\n  {formula}").score == pytest.approx(score)


@pytest.mark.parametrize(("pattern", "word"), [("e\u0301", "café"), ("é", "cafe\u0301")])
def test_accents_match_however_they_are_encoded(judge, pattern, word):
    assert judge(f"formula: greylist(words, '[{pattern}]', 0.25)", f"The {word} boat.").score == 0.75


def test_tags_come_from_the_parse(judge, conllu):
    formula = "formula: greylist(tags, '^ART$', 0.1) * (lemposs[2] == 'schlafen-v')"
    assert judge(formula, read_sentences(conllu)[0]).score == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("sparkle(words)", "unknown function `sparkle`"),
        ("lenght", "unknown name `lenght`"),
        ("__import__('os')", "unknown function `__import__`"),
        ("words.__class__", "not allowed"),
        ("(lambda: 1)()", "not allowed"),
        ("[[a for a in words] for b in words]", "not allowed"),
        ("len('a' * 9999999999)", "not a number"),
        ("blacklist(words, '(')", "the formula fails"),
        ("1 +", "of the formula"),
        pytest.param("-" * 500 + "1", "nested", id="deep"),
    ],
)
def test_what_is_not_a_formula_is_refused_by_name(judge, formula, cause):
    with pytest.raises(LexlintError, match=rf"gdex\.yaml.*{cause}"):
        judge(f"formula: >\n  {formula}")


def test_any_formula_or_damaged_file_gives_a_score_or_a_message(judge):
    atoms = ["words", "length", "'a'", "0", "2.5", "None", "tags", "b'x'", "1e999", "[]", "2j"]
    functions = ["len", "max", "all", "sum", "int", "match", "greylist", "word_frequency", "optimal_interval"]

    def expression(rng, depth):
        if not depth:
            return rng.choice(atoms)
        a, b, c = (expression(rng, rng.randrange(depth)) for _ in range(3))
        call = f"{rng.choice(functions)}({', '.join([a, b, c][: rng.randrange(4)])})"
        operator = rng.choice(["*", "/", "%", "**", "<", "in", "or"])
        return rng.choice([call, call, f"({a} {operator} {b})", f"({a})[{b}]", f"[{a} for w in {b} if {c}]"])

    scored = 0
    for seed in range(800):
        rng = random.Random(seed)
        cut = rng.randrange(len(CONFIGURATION))
        damaged = (
            CONFIGURATION[:cut] + rng.choice("\t:[{&*!'\"\\\n(\0") + CONFIGURATION[cut + rng.randrange(3) :]
        )
        try:
            assert 0 <= judge(damaged if seed % 3 == 0 else f"formula: >\n  {expression(rng, 3)}").score <= 1
            scored += 1
        except LexlintError as error:
            assert "\n" not in str(error)
    assert scored > 50
