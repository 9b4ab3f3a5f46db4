"""The example filter: ranks sentences as dictionary examples, and learns an editor's taste.

    ranker = Ranker("en", model=load_model(path))
    headword = Headword("bank", glosses=("a firm that lends money", "the side of a river"))
    examples = ranker.rank(open_corpus([corpus_path], "en").lookup(headword), headword)
    record_decisions(decisions_path, [Decision(examples[0].sentence, good=True)])
    save_model(train(load_decisions(decisions_path), "en"), path)

Nothing here starts a process or uses the network. Every failure is a `LexlintError`.
"""

from lexlint.examples.corpus.searching import Corpus, open_corpus
from lexlint.examples.files.sentence_files import read_sentences
from lexlint.examples.files.verdict_log import load_decisions, record_decisions
from lexlint.examples.ranking.cross_validation import Evaluation, evaluate
from lexlint.examples.ranking.example import Example
from lexlint.examples.ranking.ranker import Ranker
from lexlint.examples.rules.rule_set import Rules, load_rules
from lexlint.examples.sentences import Decision, Headword, Sentence
from lexlint.examples.taste.classifier import Model, load_model, save_model
from lexlint.examples.taste.learning import train
from lexlint.examples.text.tagging import tag

__all__ = [
    "Corpus",
    "Decision",
    "Evaluation",
    "Example",
    "Headword",
    "Model",
    "Ranker",
    "Rules",
    "Sentence",
    "evaluate",
    "load_decisions",
    "load_model",
    "load_rules",
    "open_corpus",
    "read_sentences",
    "record_decisions",
    "save_model",
    "tag",
    "train",
]
