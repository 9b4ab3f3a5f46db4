"""Measures how good the example filter's answers are.

    python benchmarks/example_quality.py sheet CORPUS.txt --lang en [--earlier FOLDER] [--spacy MODEL] > KEY
    python benchmarks/example_quality.py tally KEY BAD_NUMBERS...
    python benchmarks/example_quality.py matching DICTIONARY
    python benchmarks/example_quality.py taste DECISIONS.jsonl --lang en

`sheet` draws 30 headwords, and prints on stderr the sentences that each system keeps, shuffled and with no
sign of the system. `--earlier` is the source folder of another lexlint. `--spacy` adds quaxa, which needs
parses. `tally` takes the numbers of those that could not be printed unedited.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from lexlint import examples
from lexlint.examples import Ranker, Sentence
from lexlint.examples.text import language

HEADWORDS, MOST_JUDGED, PAPER_RECALL = 30, 100, 0.32


def drawn_headwords(sentences, lang, rng):
    """Lemmas that stand in 10 to 60 of every 4,000 sentences and are no function words or names."""
    lemma_of, frequency = language.lemmatizer(lang), language.frequency_lookup(lang)
    uses = Counter(lemma for s in sentences for lemma in set(map(lemma_of, language.tokenize(s.text))))
    written = Counter(word for s in sentences for word in language.tokenize(s.text)[1:])
    fit = [w for w, n in uses.items() if w and 10 <= n * 4000 / len(sentences) <= 60]
    fit = [w for w in fit if len(w) > 3 and 0 < frequency(w) < 4e-4]
    fit = [w for w in fit if written[w] > written[w.swapcase()[0] + w[1:]] and (lang == "de" or w.islower())]
    return rng.sample(sorted(fit), HEADWORDS)


def found(options, words, source=None):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "lexlint", "examples", "find", options.file, "--lang", options.lang]
        command += ["--all", "--format", "json", "--index-dir", folder, *(f"--headword={w}" for w in words)]
        environment = os.environ | ({"PYTHONPATH": source} if source else {})
        output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    return json.loads(output)["examples"]


def kept_by_quaxa(rows, spacy):
    """It sets no threshold, so it keeps as many for each headword as lexlint does."""
    import quaxa

    scored, wanted = defaultdict(list), Counter(row["headword"] for row in rows if row["keep"])
    for sentence in examples.tag([Sentence(row["text"], row["headword"]) for row in rows], spacy):
        parse, annotation = sentence.parse, []
        for at, word in enumerate(parse.words):
            feats = dict(pair.split("=") for pair in parse.features[at].split("|") if pair)
            token = {"id": at + 1, "form": word, "lemma": parse.lemmas[at], "upos": parse.tags[at]}
            token |= {"xpos": parse.native_tags[at], "feats": feats, "head": parse.heads[at]}
            annotation.append(token | {"deprel": parse.relations[at].lower().replace("sb", "nsubj")})
        score = quaxa.total_score(txt=sentence.text, annotation=annotation, headword=sentence.headword)
        scored[sentence.headword].append((-score, sentence.text))
    return [(word, text) for word in scored for _, text in sorted(set(scored[word]))[: wanted[word]]]


def sheet(options):
    rng = random.Random(options.seed)
    words = drawn_headwords(examples.read_sentences(options.file), options.lang, rng)
    rows = found(options, words)
    kept = {"lexlint": [(row["headword"], row["text"]) for row in rows if row["keep"]]}
    kept["last resorts"] = [(row["headword"], row["text"]) for row in rows if row["last_resort"]]
    if options.earlier:
        earlier = found(options, words, options.earlier)
        kept["earlier"] = [(row["headword"], row["text"]) for row in earlier if row["keep"]]
    if options.spacy:
        kept["quaxa"] = kept_by_quaxa(rows, options.spacy)
    judged = {name: rng.sample(pairs, min(len(pairs), MOST_JUDGED)) for name, pairs in kept.items()}
    pool = sorted({pair for pairs in judged.values() for pair in pairs})
    rng.shuffle(pool)
    for number, (word, text) in enumerate(pool):
        print(number, f"[{word}]", text, file=sys.stderr)
    sizes = {name: [len(pairs), len(dict(pairs))] for name, pairs in kept.items()}
    print(json.dumps({name: [*sizes[name], list(map(pool.index, judged[name]))] for name in judged}))


def tally(options):
    bad = set(options.numbers)
    for name, (kept, headwords, numbers) in json.loads(options.file.read_text()).items():
        good = len(set(numbers) - bad)
        print(f"{name}: keeps {kept} for {headwords} headwords; printable {good} of {len(numbers)}")


def matching(options):
    from lexlint.cli.example_inputs import survey_of
    from lexlint.examples.matching.background import Background, printed_examples
    from lexlint.examples.matching.matcher import Matcher, span_of

    survey = survey_of(options.file)
    entries, sentences, hits, others = survey.entries, printed_examples(survey.entries), [], []
    for fold in range(10):
        # An entry's own examples must not teach the affixes that they are tested on.
        seen = [replace(e, examples=()) if at % 10 == fold else e for at, e in enumerate(entries)]
        background = Background.of(sentences, survey.language, seen)
        for entry in entries[fold::10]:
            matcher = Matcher(entry, background)
            for sentence in sentences:
                match = matcher.find(sentence, language.tokenize(sentence.text))
                if sentence.text in entry.examples:
                    hits.append(bool(match))
                elif match and match.footing and entry.text == entry.text.strip("-="):
                    others.append(
                        (entry.text, sentence.text[slice(*span_of(sentence, match))], entry.glosses)
                    )
    print(f"found in {sum(hits)} of {len(hits)} own examples; {len(others)} other matches rest on affixes:")
    for word, token, glosses in random.Random(options.seed).sample(others, min(80, len(others))):
        print(f"  {word} in {token} ({''.join(glosses)[:20]})")


def taste(options):
    decisions, figures = examples.load_decisions(options.file), []
    for seed in range(1, 21):
        is_test = [random.Random(f"{seed}{each.sentence.headword}").random() < 0.5 for each in decisions]
        truth = {each.sentence: each.good for each, held in zip(decisions, is_test, strict=True) if held}
        seen = [each for each, held in zip(decisions, is_test, strict=True) if not held]
        for some in (None, seen[:50], seen[:200], seen):
            ranked = Ranker(options.lang, model=some and examples.train(some, options.lang)).rank(truth)
            scores, good = np.array([(each.score, truth[each.sentence]) for each in ranked]).T
            cut = np.sort(scores[good > 0])[::-1][int(good.sum() * PAPER_RECALL)]
            figures.append(good[scores >= cut].mean())
    for name, column in zip(("rules", "50", "200", "all"), np.reshape(figures, (-1, 4)).T, strict=True):
        print(f"{name}: {column.mean():.3f} ({column.min():.2f} to {column.max():.2f})")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (sheet, tally, matching, taste)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("file", type=Path)
    parser.add_argument("numbers", type=int, nargs="*")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--earlier")
    parser.add_argument("--spacy")
    arguments = parser.parse_args()
    jobs[arguments.job](arguments)
