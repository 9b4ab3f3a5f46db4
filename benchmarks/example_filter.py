"""Times the example filter: ranking, the quaxa peer, training and corpus look-up.

    python benchmarks/example_filter.py [--conllu FILE --lang CODE] [--corpus-size N]

The parsed comparison needs a CoNLL-U file, and `pip install quaxa`. All other input is generated:
words drawn by their frequency in the language. Figures are CPU time, the best of several runs.
"""

import argparse
import random
import statistics
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from lexlint import examples
from lexlint.examples import Decision, Headword, Ranker, Sentence
from lexlint.examples.text.language import frequencies

PER_HEADWORD = 30


def cpu_seconds(work, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def generated(lang, count, seed):
    """Yields sentences of 6 to 28 words. Each run of `PER_HEADWORD` shares a headword."""
    rng = random.Random(seed)
    words = [word for word in frequencies(lang) if word.isalpha()]
    weights = list(accumulate(frequencies(lang)[word] for word in words))
    for number in range(count):
        headword = words[200 + number // PER_HEADWORD % 5000]
        chosen = rng.choices(words, cum_weights=weights, k=rng.randint(6, 28))
        chosen[rng.randrange(1, len(chosen))] = headword
        text = " ".join(chosen)
        yield Sentence(text[0].upper() + text[1:] + ".", headword)


def report_ranking(name, ranker, sentences):
    scores = cpu_seconds(lambda: ranker.rank(sentences))
    reasons = cpu_seconds(lambda: [example.reasons for example in ranker.rank(sentences)])
    print(f"{name}: {len(sentences) / scores:,.0f} sentences/s; with reasons {len(sentences) / reasons:,.0f}")


def ranking_and_training(lang):
    rng = random.Random(1)
    decisions = [Decision(s, len(s.text) + rng.gauss(0, 30) < 80) for s in generated(lang, 13_200, 1)]
    models = []
    seconds = cpu_seconds(lambda: models.append(examples.train(decisions, lang)), runs=1)
    print(f"training on {len(decisions):,} decisions: {seconds:.1f} s")
    sentences = list(generated(lang, 30_000, 2))
    report_ranking("untagged, rules", Ranker(lang), sentences)
    report_ranking("untagged, model", Ranker(model=models[0]), sentences)


def beside_peer(path, lang):
    import conllu
    import quaxa

    sentences, peer_input = [], []
    trees = conllu.parse(path.read_text(encoding="utf-8"))
    for sentence, tree in zip(examples.read_sentences(path), trees, strict=True):
        tokens = [token | {"feats": token["feats"] or {}} for token in tree if isinstance(token["id"], int)]
        headword = next((token for token in tokens if token["upos"] == "NOUN"), tokens[0])["lemma"]
        tokens = [token | {"xpos": token["xpos"] or ""} for token in tokens]
        sentences.append(Sentence(sentence.text, headword, parse=sentence.parse))
        peer_input.append({"txt": sentence.text, "annotation": tokens, "headword": headword})
    ranker = Ranker(lang)
    jobs = [
        lambda: ranker.rank(sentences),
        lambda: [example.reasons for example in ranker.rank(sentences)],
        lambda: [quaxa.total_score(**arguments) for arguments in peer_input],
    ]
    # In turns, so that a busy moment of the machine costs each the same.
    rounds = [[cpu_seconds(job, runs=1) for job in jobs] for _ in range(10)]
    scores, reasons, peer = map(min, zip(*rounds, strict=True))
    print(f"parsed: {len(sentences) / scores:,.0f} sentences/s; with reasons {len(sentences) / reasons:,.0f}")
    print(f"quaxa, which gives scores only: {len(sentences) / peer:,.0f} sentences/s")
    print(f"lexlint is {peer / scores:.1f} times as fast; with reasons {peer / reasons:.1f}")


def lookup(lang, size):
    with tempfile.TemporaryDirectory() as folder:
        path, rng = Path(folder, "corpus.txt"), random.Random(3)
        with path.open("w", encoding="utf-8") as file:
            for sentence in generated(lang, size, 3):
                # Real corpora have a long tail of words that occur once.
                rare = "".join(rng.choices("abcdefghiklmnoprstu", k=8)) if rng.random() < 0.3 else ""
                print(sentence.text.replace(" ", f" {rare} ", 1) if rare else sentence.text, file=file)
        seconds = cpu_seconds(lambda: examples.open_corpus([path], lang, index_dir=Path(folder)), runs=1)
        index = examples.open_corpus([path], lang, index_dir=Path(folder)).index
        print(f"indexing {size:,} sentences: {seconds:.0f} s, {index.stat().st_size / 1e6:.0f} MB")
        words, ranker, times = [word for word in frequencies(lang) if word.isalpha()], Ranker(lang), {}
        queries = [*words[:5], *words[10:20_000:400], " ".join(words[:2]), " ".join(words[50:52]), "qx"]
        corpus = examples.open_corpus([path], lang, index_dir=Path(folder))
        for headword in map(Headword, queries):
            start = time.process_time()
            ranker.rank(corpus.lookup(headword), headword, corpus.background)
            times[headword.text] = 1000 * (time.process_time() - start)
        slowest = max(times, key=times.get)
        print(
            f"{len(times)} look-ups with ranking: median {statistics.median(times.values()):.0f} ms, "
            f"slowest {times[slowest]:.0f} ms ({slowest!r})"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--conllu", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--corpus-size", type=int, default=1_000_000, help="0 leaves the look-up out")
    options = parser.parse_args()
    ranking_and_training(options.lang)
    if options.conllu:
        beside_peer(options.conllu, options.lang)
    if options.corpus_size:
        lookup(options.lang, options.corpus_size)
