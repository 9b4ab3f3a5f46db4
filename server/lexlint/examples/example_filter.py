"""The example filter of a project: its settings, decisions and model, applied to entries."""

from collections.abc import Sequence
from pathlib import Path

from lexlint import examples
from lexlint.dictionary.settings import Settings
from lexlint.errors import LexlintError
from lexlint.examples import Decision, Example, Headword, Ranker, Sentence
from lexlint.examples.language import NEUTRAL, language_code, require_language
from lexlint.examples.lexemes import Lexeme
from lexlint.examples.training import MIN_OF_EACH
from lexlint.wording import counted
from lexlint.workers import Progress

DECISIONS_FILE = "lexlint-examples.jsonl"
MODEL_FILE = "lexlint-examples.model"


def headword_of(lexeme: Lexeme) -> Headword:
    """A sense's examples count as its gloss, which is often in another language than they are."""
    glosses = (" ".join([sense.gloss, *(each.text for each in sense.citations)]) for sense in lexeme.senses)
    return Headword(lexeme.headword, lexeme.variants, tuple(glosses))


class ExampleFilter:
    """It reads the project's files for each job, and holds no text of a dictionary: any thread may use it."""

    def __init__(self, settings: Settings, language_in_file: str) -> None:
        self._folder, self._settings = settings.folder, settings.examples
        chosen = self._settings.language
        self.language = require_language(chosen) if chosen else language_code(language_in_file)

    def rank(self, groups: Sequence[tuple[Headword, list[Sentence]]]) -> list[list[Example]]:
        ranker = self._ranker()
        return [ranker.rank(sentences, headword) for headword, sentences in groups]

    def find(self, headword: Headword, corpus: Path, progress: Progress) -> list[Example]:
        index = examples.open_corpus([corpus], self.language, progress=progress)
        return self._ranker().rank(index.lookup(headword), headword)

    def decide(self, sentence: Sentence, good: bool) -> None:
        examples.record_decisions(self._folder / DECISIONS_FILE, [Decision(sentence, good)])

    def retrain(self, progress: Progress) -> str:
        decisions = self._decisions()
        good = sum(decision.good for decision in decisions)
        tally = (
            f"{counted(len(decisions), 'decision')} ({good:,} accepted, {len(decisions) - good:,} rejected)"
        )
        if min(good, len(decisions) - good) < MIN_OF_EACH:
            raise LexlintError(
                f"The example filter has {tally}, and needs {MIN_OF_EACH} of each to learn from."
            )
        model = examples.train(decisions, self.language, rules=self._rules(), progress=progress)
        examples.save_model(model, self._folder / MODEL_FILE)
        return f"Retrained the example filter on {tally}."

    def _decisions(self) -> list[Decision]:
        path = self._folder / DECISIONS_FILE
        return examples.load_decisions(path) if path.exists() else []

    def _rules(self) -> examples.Rules | None:
        name = self._settings.rules
        return examples.load_rules(self._folder / name, self.language) if name else None

    def _ranker(self) -> Ranker:
        path = self._folder / MODEL_FILE
        model = examples.load_model(path) if path.exists() else None
        if model and NEUTRAL != model.lang != self.language != NEUTRAL:
            model = None  # It is that of another dictionary in the same folder.
        return Ranker(self.language, model=model, rules=self._rules(), decisions=self._decisions())
