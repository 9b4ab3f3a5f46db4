"""The example filter: ranks sentences as dictionary examples, and learns an editor's taste.

    ranker = Ranker("en", model=load_model(path))
    headword = Headword("bank", glosses=("a firm that lends money", "the side of a river"))
    examples = ranker.rank(open_corpus([corpus_path], "en").lookup(headword), headword)
    record_decisions(decisions_path, [Decision(examples[0].sentence, good=True)])
    save_model(train(load_decisions(decisions_path), "en"), path)

Nothing here starts a process or uses the network. Every failure is a `LexlintError`.
"""

from lexlint.examples.corpus import Corpus, open_corpus
from lexlint.examples.decisions import load_decisions, record_decisions
from lexlint.examples.evaluation import Evaluation, evaluate
from lexlint.examples.example import Example
from lexlint.examples.model import Model, load_model, save_model
from lexlint.examples.ranking import Ranker
from lexlint.examples.reading import read_sentences
from lexlint.examples.rules import Rules, load_rules
from lexlint.examples.sentences import Decision, Headword, Sentence
from lexlint.examples.tagging import tag
from lexlint.examples.training import train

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
