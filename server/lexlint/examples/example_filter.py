"""The example filter of a dictionary: the project's settings, and its language's decisions and model."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace

from lexlint import examples
from lexlint.dictionary.settings import Settings
from lexlint.errors import LexlintError
from lexlint.examples import Decision, Example, Headword, Model, Ranker, Sentence
from lexlint.examples.corpus.searching import Found, corpus_files
from lexlint.examples.entries.dictionary_survey import Survey
from lexlint.examples.entries.lexemes import Lexeme
from lexlint.examples.entries.undoing import lookalikes
from lexlint.examples.files.verdict_log import LOG_FILE, logged_in
from lexlint.examples.matching.background import Background, printed_examples
from lexlint.examples.sentences import Parse, tidied
from lexlint.examples.taste.learning import MIN_OF_EACH
from lexlint.examples.text.guessing import language_of
from lexlint.examples.text.language import NEUTRAL
from lexlint.wording import counted
from lexlint.workers import Progress

MODEL_FILE = "lexlint-examples.model"


class ExampleFilter:
    """It reads the project's files for each job, and holds no text of a dictionary: any thread may use it."""

    def __init__(self, settings: Settings, survey: Survey) -> None:
        self.survey, self.language = survey, survey.language
        self._folder, self._settings = settings.folder, settings.examples
        self._headwords = Counter(entry.text for entry in survey.entries)
        self._corpus: examples.Corpus | None = None
        self._parses: dict[str, Parse | None] = {}
        # The files that decisions may quote.
        self._sources = {*survey.paths}
        self._language_of = lru_cache(1)(language_of)

    def rank(self, groups: Sequence[tuple[Headword, list[Sentence]]]) -> list[list[Example]]:
        ranker = self._ranker()
        return [
            ranker.rank(sentences, self._named(headword), self._own_background)
            for headword, sentences in groups
        ]

    def finder(
        self, paths: Sequence[Path], progress: Progress
    ) -> Callable[[Headword], tuple[list[Example], Found]]:
        """For the corpus, the decisions and the model as they are now."""
        self._sources = self._sources.union(*map(corpus_files, paths))
        self._corpus = corpus = examples.open_corpus(
            paths, self.language, entries=self.survey.entries, earlier=self._corpus, progress=progress
        )
        ranker = self._ranker()

        def find(headword: Headword) -> tuple[list[Example], Found]:
            found = corpus.search(headword)
            self._parses = {tidied(each.text): each.parse for each in found.sentences}
            return ranker.rank(found.sentences, self._named(headword), corpus.background), found

        return find

    def judged(self, lexeme: Lexeme, sentence: Sentence, good: bool) -> Decision:
        """With the sentence's tags, if it is from the last search, so that they teach the taste too."""
        text = tidied(sentence.text)
        judged = Sentence(
            text, lexeme.headword, sentence.source, parse=sentence.parse or self._parses.get(text)
        )
        if not good or lexeme.holders_of(text):
            return Decision(judged, good, lexeme.key)
        name = lexeme.entry.document.path.name
        return Decision(judged, good, lexeme.key, inserted_in=name, beside=lookalikes(text, lexeme))

    def verdicts(self, groups: Sequence[tuple[Headword, list[str]]]) -> list[list[bool | None]]:
        ranker = Ranker(decisions=self._standing(), entries=self.survey.entries)
        return [
            [ranker.decision_on(Sentence(text, word.text), self._named(word)) for text in texts]
            for word, texts in groups
        ]

    def _named(self, headword: Headword) -> Headword:
        """An entry with no homograph keeps its decisions even when its id or its meaning is changed."""
        is_alone = self.survey.is_whole and self._headwords[headword.text] == 1
        return replace(headword, entry="") if is_alone else headword

    def _ranker(self) -> Ranker:
        decisions = self._standing()
        model = self._model(decisions)
        return Ranker(
            self.language, model=model, rules=self._rules(), decisions=decisions, entries=self.survey.entries
        )

    def record(self, decisions: Sequence[Decision]) -> None:
        named = [replace(decision, taste=self.survey.taste) for decision in decisions]
        examples.record_decisions(self._folder / LOG_FILE, named, self._sources)

    def decisions(self) -> list[Decision]:
        """Those for this language. One that names none is judged by its headword, or else by its words."""
        stored = logged_in(self._folder)
        strangers = [d for d in stored if not d.taste and d.sentence.headword not in self._headwords]
        theirs = self._language_of(tuple(d.sentence.text for d in strangers)) if strangers else ""
        # Where their words do not tell, they go with the rest of those that name no language.
        are_ours = (
            theirs == self.language if theirs else 2 * len(strangers) < sum(not d.taste for d in stored)
        )
        left_out = set() if are_ours else set(map(id, strangers))
        return [d for d in stored if d.taste in ("", self.survey.taste) and id(d) not in left_out]

    def _standing(self) -> list[Decision]:
        return [decision for decision in self.decisions() if not decision.undone]

    def retrain(self, progress: Progress) -> str:
        decisions = self._standing()
        good = sum(decision.good for decision in decisions)
        tally = (
            f"{counted(len(decisions), 'decision')} ({good:,} accepted, {len(decisions) - good:,} rejected)"
        )
        if min(good, len(decisions) - good) < MIN_OF_EACH:
            raise LexlintError(
                f"The example filter has {tally}, and needs {MIN_OF_EACH} of each to learn from."
            )
        model = examples.train(decisions, self.language, rules=self._rules(), progress=progress)
        examples.save_model(model, self._model_path(), [self._folder / LOG_FILE])
        return f"Retrained the example filter on {tally}."

    @cached_property
    def _own_background(self) -> Background:
        return Background.of(printed_examples(self.survey.entries), self.language, self.survey.entries)

    def _rules(self) -> examples.Rules | None:
        name = self._settings.rules
        return examples.load_rules(self._folder / name, self.language) if name else None

    def _model_path(self) -> Path:
        """The first language of a folder gets the plain name."""
        plain = self._folder / MODEL_FILE
        own = plain.with_suffix(f".{self.survey.taste}{plain.suffix}")
        if own.exists() or self.survey.taste != self.language:
            return own
        try:
            return plain if not plain.exists() or examples.load_model(plain).lang == self.language else own
        except LexlintError:
            return plain

    def _model(self, decisions: Sequence[Decision]) -> Model | None:
        if (path := self._model_path()).exists():
            return examples.load_model(path)
        plain = self._folder / MODEL_FILE
        model = examples.load_model(plain) if plain.exists() else None
        # One that does not know its language belongs to the dictionary whose decisions it was made from.
        is_ours = any(not each.taste for each in decisions) or not (self._folder / LOG_FILE).exists()
        return model if model and model.lang in (NEUTRAL, self.language) and is_ours else None
