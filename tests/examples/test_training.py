import json
import random
import subprocess
import sys

import msgspec
import numpy as np
import pytest

from lexlint.errors import LexlintError
from lexlint.examples import (
    Decision,
    Ranker,
    Sentence,
    evaluate,
    load_model,
    read_sentences,
    save_model,
    train,
)
from lexlint.examples.taste.learning import folds_by_headword


def judged(ranker, decisions):
    truth = {decision.sentence: decision.good for decision in decisions}
    examples = ranker.rank(truth)
    return examples, np.array([e.score for e in examples]), np.array([truth[e.sentence] for e in examples])


def test_fifty_decisions_teach_a_taste_that_the_rules_lack(taste):
    unseen = taste(200, seed=1)
    _, scores, good = judged(Ranker(model=train(taste(50), "en")), unseen)
    assert np.mean(good == (scores > 0.5)) > 0.9
    _, scores, good = judged(Ranker("en"), unseen)
    assert scores[good].mean() < scores[~good].mean() + 0.05


def test_a_few_decisions_leave_the_order_of_the_rules(taste):
    sentences = [decision.sentence for decision in taste(60, seed=1)]
    rankers = Ranker("en"), Ranker(model=train(taste(12), "en"))
    by_rules, by_model = ([e.sentence for e in ranker.rank(sentences)] for ranker in rankers)
    assert by_model == by_rules


def test_confidence_is_calibrated_and_precision_can_be_set(taste):
    model, unseen = train(taste(600, seed=2, noise=0.2), "en"), taste(600, seed=1, noise=0.2)
    _, scores, good = judged(Ranker(model=model), unseen)
    for part in (scores > 0.5, scores <= 0.5):
        assert scores[part].mean() == pytest.approx(good[part].mean(), abs=0.08)
    counts = [
        sum(e.keep for e in Ranker(model=model, precision=p, best=99).rank(d.sentence for d in unseen))
        for p in (0.5, 0.75)
    ]
    assert counts[0] > counts[1]
    with pytest.raises(LexlintError, match="at best"):
        judged(Ranker(model=train(taste(100, noise=0.5), "en"), precision=1), unseen)


def test_a_hard_rule_holds_until_the_editor_accepts_such_sentences(taste, model):
    def phrase(decision):
        return Decision(Sentence(decision.sentence.text[:-1], decision.sentence.headword), decision.good)

    sentences = [
        Sentence("We found the boat near the bridge", "boat"),
        Sentence("I left the boat at home.", "boat"),
    ]
    lenient = train([*taste(60), *map(phrase, taste(40, seed=2))], "en")
    assert sum(example.keep for example in Ranker(model=model).rank(sentences)) == 1
    assert sum(example.keep for example in Ranker(model=lenient).rank(sentences)) == 2


def test_parses_teach_what_the_text_hides_and_untagged_text_still_ranks(conllu):
    whole = read_sentences(conllu)[0]
    other = msgspec.structs.replace(whole.parse, heads=(3, 3, 0, 3, 3, 3, 3))
    decisions = [
        Decision(Sentence(f"{whole.text} {n}", "Haus", parse=whole.parse if n % 2 else other), bool(n % 2))
        for n in range(60)
    ]
    ranker = Ranker(model=train(decisions, "de", kernels=["trees"]))
    _, scores, good = judged(ranker, decisions)
    assert scores[good].min() > 0.5 > scores[~good].max()
    assert ranker.rank([Sentence(f"{whole.text} 1", "Haus")])[0].score == pytest.approx(0.5, abs=0.1)


def test_bad_requests_name_the_cause(taste, model):
    with pytest.raises(LexlintError, match="0 rejected"):
        train([decision for decision in taste(30) if decision.good])
    with pytest.raises(LexlintError, match="parsed decisions"):
        train(taste(30), kernels=["trees"])
    with pytest.raises(LexlintError, match="language en, not de"):
        Ranker("deu", model=model)
    with pytest.raises(LexlintError, match="only with a model"):
        Ranker(precision=0.9)


def test_progress_rises_and_a_stop_is_heard(taste, stop):
    shares = []
    train(taste(60), progress=lambda _, share: shares.append(round(share, 9)))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    with pytest.raises(stop.error):
        train(taste(60), progress=stop)


def test_a_saved_model_is_the_same_model(model, taste, tmp_path):
    save_model(train(taste(12)), tmp_path / "model")
    save_model(model, tmp_path / "model")
    assert load_model(tmp_path / "model") == model == train(taste(120), "en")


def test_a_damaged_model_is_refused_or_still_ranks(model, write):
    def damaged(value, rng):
        if isinstance(value, dict | list) and value and rng.random() < 0.8:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = damaged(value[key], rng)
            return value
        return rng.choice([None, [], {}, "", "AAAA", "(", -1, 0, 2, 1e308, True])

    data, refused = msgspec.json.encode(model), 0
    for seed in range(200):
        rng = random.Random(seed)
        content = (
            json.dumps(damaged(json.loads(data), rng)) if seed % 10 else data[: rng.randrange(len(data))]
        )
        try:
            (example,) = Ranker(model=load_model(write("model", content))).rank([Sentence("A boat.", "boat")])
            assert 0 <= example.to_json()["score"] <= 1
        except LexlintError:
            refused += 1
    assert refused > 100


def test_evaluation_holds_headwords_out_and_its_tables_add_up(taste):
    decisions = taste(150)
    sentences = [decision.sentence for decision in decisions]
    pairs = set(zip((s.headword for s in sentences), folds_by_headword(sentences, 5), strict=True))
    evaluation = evaluate(decisions, "en", folds=3)
    assert len(pairs) == evaluation.headwords == 12
    results = {result.method: result for result in evaluation.results}
    for result in results.values():
        assert result.good_kept + result.good_dropped == evaluation.accepted
        assert result.bad_kept + result.bad_dropped == 150 - evaluation.accepted
        assert result.good_precision == result.good_kept / (result.good_kept + result.bad_kept)
    assert results["full filter"].good_precision > 0.95 > results["rules alone"].good_precision
    assert results["full, no headword empty"].headwords_with_example == 12


def test_training_and_indexing_start_no_process(write):
    corpus = write("corpus.txt", "The boats came home.")
    script = f"""
import pathlib, sys
started = []
events = ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "socket.connect")
sys.addaudithook(lambda event, arguments: event in events and started.append((event, arguments[:2])))
from lexlint.examples import *
train([Decision(Sentence(f"Boat {{n}}.", str(n)), n % 2 == 0) for n in range(30)], "en")
path = pathlib.Path({str(corpus)!r})
print(len(open_corpus([path], "en", index_dir=path.parent).lookup(Headword("boat"))), started)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1 []\n"
