import math
import random

import pytest

from dictionaries import tei
from lexlint.checks.paper import kenlm_scorer
from lexlint.checks.paper.tiers import Scored, sentences_of
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import open_one
from lexlint.ngrams import BEGIN, NgramModel, count_grams, good_turing
from outcomes import summary


def estimated(sentences, order):
    return NgramModel(count_grams([(sentence, 1) for sentence in sentences], order), order)


def random_sentences(seed, count=120):
    rng = random.Random(seed)
    return [rng.choices("abcdefg", [20, 10, 5, 3, 1, 1, 0.2], k=rng.randint(1, 7)) for _ in range(count)]


def test_good_turing_factors_worked_out_on_paper():
    # Ten seen once, three twice, one three times; so k = 2 and A = 3 * 1 / 10.
    # d1 = (2 * 3 / 10 - A) / (1 - A) = 3/7, and d2 = (3 * 1 / (2 * 3) - A) / (1 - A) = 2/7.
    assert good_turing([1] * 10 + [2] * 3 + [3]) == pytest.approx({1: 3 / 7, 2: 2 / 7})


def test_a_bigram_model_worked_out_on_paper():
    # Unigrams: a 30, b 20, c 10, </s> 30. No count is small, so each context keeps one in n + 1.
    model = NgramModel(count_grams([(["a", "b"], 20), (["a", "c"], 10)], 2), 2)
    assert [10**score for score in model.scores(["a", "b"])] == pytest.approx([30 / 31, 20 / 31, 20 / 21])
    # <s> leaves 1/31 for all but a, which have 61/91; b leaves 1/21 for all but </s>, likewise 61/91.
    assert [10**score for score in model.scores(["b", "z"])] == pytest.approx(
        [(1 / 31) * (20 / 61), (1 / 21) * (1 / 61), 30 / 91]
    )


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("seed", range(3))
def test_the_probabilities_of_each_context_sum_to_one(order, seed):
    model = estimated(random_sentences(seed), order)
    vocabulary = [gram[0] for gram in model.probabilities if len(gram) == 1 and gram != (BEGIN,)]
    for context in [(), ("g", "g", "z"), *model.backoffs]:
        assert sum(10 ** model.log_probability(context, word) for word in vocabulary) == pytest.approx(1)


@pytest.mark.parametrize("order", range(1, 7))
def test_kenlm_gives_the_same_figures_from_the_arpa_file(order):
    pytest.importorskip("kenlm")
    model = estimated(random_sentences(0), order)
    scorer = kenlm_scorer.scorer_for(model)
    assert isinstance(scorer, kenlm_scorer.KenlmScorer)
    for sentence in [*random_sentences(9, 40), ["z", "a", "z"]]:
        assert scorer.scores(sentence) == pytest.approx(model.scores(sentence), abs=1e-5)


def test_the_three_rankings():
    scored = Scored([-1.0, -4.0, -1.0])
    assert (scored.logprob, scored.ppw, scored.ppwet, scored.worst) == (-6, 1000, pytest.approx(100), 1)
    assert math.isclose(scored.perplexity(1), 10_000)


def test_tiers_collapse_as_in_the_paper(tmp_path):
    form = "<form><orth/><form n='1'><pron/></form></form>"
    entry = f"<entry>{form}<sense><def/><sense type='a b'><form/></sense></sense></entry>"
    (tmp_path / "a.xml").write_text(f"<TEI>{entry}</TEI>")
    sentences = sentences_of(Entry.at(open_one([tmp_path / "a.xml"]).documents[0], 0))
    assert [(each.tier, " ".join(each.words)) for each in sentences] == [
        ("entry", "entry form sense"),
        ("form", "form orth form pron"),
        ("sense", "sense def sense[type=a%20b]"),
        ("sense", "sense[type=a%20b] form"),
        ("form", "form"),
    ]


@pytest.mark.parametrize("method", ["logprob", "ppw", "ppwet"])
@pytest.mark.parametrize("order", [1, 2, 6])
@pytest.mark.parametrize("has_kenlm", [True, False])
def test_each_ranking_points_at_the_node_of_highest_perplexity(check, monkeypatch, method, order, has_kenlm):
    if not has_kenlm:
        monkeypatch.setattr(kenlm_scorer, "find_spec", lambda name: None)
    text = tei(changes={70: ("<def>", "<usg>old</usg><def>")})
    assert summary(check(text, method=method, order=order, top=1, select=["structure"])) == [
        ("unlikely-tags", 70, "<usg>")
    ]
