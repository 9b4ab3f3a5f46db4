"""Ranks sentences: the rules, then the model if there is one, then the global rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, repeat
from operator import attrgetter

import msgspec
import numpy as np

from lexlint.errors import LexlintError
from lexlint.examples.files.verdict_log import decision_key
from lexlint.examples.matching.background import Background
from lexlint.examples.matching.batch import Batch
from lexlint.examples.ranking.example import Example
from lexlint.examples.ranking.senses import Senses
from lexlint.examples.ranking.variety import select
from lexlint.examples.rules.adapting import in_house_style
from lexlint.examples.rules.assessment import Assessment
from lexlint.examples.rules.rule_set import Rules, are_applied, default_rules
from lexlint.examples.sentences import Decision, Headword, Sentence, without_parses
from lexlint.examples.taste.classifier import Model, probability
from lexlint.examples.text.language import NEUTRAL, language_code
from lexlint.facts.folding import composed

_BATCH_SIZE = 10_000
_HARD_RULE_FACTOR = 0.25
_EVIDENCE = {"lemmas": "words", "tags": "grammar", "trees": "structure", "letters": "word forms"}


class Ranker:
    """Holds the settings of a ranking. It never changes, so threads may share one.

    A model brings its own language and rules. `precision` is the share of kept sentences that should
    be good, and needs a model. Sentences in `decisions` are kept or left as the editor decided.
    `entries` are those of the dictionary, which show its affixes and what it prints.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        model: Model | None = None,
        rules: Rules | None = None,
        best: int | None = None,
        precision: float | None = None,
        decisions: Iterable[Decision] = (),
        entries: Sequence[Headword] = (),
    ) -> None:
        self.lang = language_code(lang)
        if model:
            if NEUTRAL != model.lang != self.lang != NEUTRAL:
                raise LexlintError(f"The model was trained for the language {model.lang}, not {self.lang}.")
            if rules and not are_applied(rules, model.rules, model.lang):
                raise LexlintError("The model was trained with other rules. Train it again with these.")
            self.lang, rules = model.lang, model.rules
        elif precision is not None:
            raise LexlintError("A precision can be set only with a model. Train one on your decisions.")
        self._model, self._precision = model, precision
        self._rules, self._entries = rules or default_rules(self.lang), entries
        if not model:
            self._rules = in_house_style(self._rules, entries, self.lang)
        self._spread = msgspec.structs.replace(self._rules.spread, best=best or self._rules.spread.best)
        self._headwords = {composed(entry.text) for entry in entries}
        self._decided: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        for decision in decisions:
            self._decided[decision_key(decision.sentence)].append(decision)

    def rank(
        self,
        sentences: Iterable[Sentence],
        headword: Headword | None = None,
        background: Background | None = None,
    ) -> list[Example]:
        """Every sentence, best first within each headword. `headword` is for those that name none.

        `background` is that of their corpus. Without one, they are taken to be the corpus.
        """
        if headword:
            named = msgspec.structs.replace
            sentences = (s if s.headword else named(s, headword=headword.text) for s in sentences)
        sentences = list(sentences)
        groups: dict[str, list[Example]] = {sentence.headword: [] for sentence in sentences}
        for example in self._scored(sentences, headword, background):
            groups[example.sentence.headword].append(example)
        for text, group in groups.items():
            group.sort(key=attrgetter("score"), reverse=True)
            self._choose(group, headword if headword and headword.text == text else Headword(text))
        return [example for group in groups.values() for example in group]

    def decision_on(self, sentence: Sentence, headword: Headword) -> bool | None:
        """Where several entries have the headword, what was decided for one says nothing of another."""
        decided = self._decided.get(decision_key(sentence), [])
        # "Mulungu" may be another entry than "mulungu".
        spelt = composed(sentence.headword)
        decided = [
            each
            for each in decided
            if (word := composed(each.sentence.headword)) == spelt
            or (each.entry == headword.entry if each.entry else word not in self._headwords)
        ]
        own = [each for each in decided if headword.entry in ("", each.entry)]
        # A verdict that names no entry was hardly meant to reject the example of the entry in hand.
        own = own or [
            d for d in decided if not d.entry and (d.good or sentence.text not in headword.examples)
        ]
        return own[-1].good if own else None

    def _choose(self, group: list[Example], headword: Headword) -> None:
        senses = Senses(headword, self.lang) if headword.glosses or len(group) > self._spread.best else None
        for example in group:
            example.headword = headword
            if senses and headword.glosses:
                example.sense = senses.best_fit(example.sentence, example.morph)
        if self._decided:
            for example in group:
                example.decision = self.decision_on(example.sentence, headword)
                if example.decision is not None:
                    example.keep = example.decision
                    example.note = "You accepted it." if example.keep else "You rejected it."
        select(group, self._spread, senses)

    def _scored(
        self, sentences: list[Sentence], headword: Headword | None, background: Background | None
    ) -> Iterator[Example]:
        by_parse: dict[bool, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            by_parse[sentence.parse is not None].append(sentence)
        if not background and (self._entries or len(by_parse) > 1 or len(sentences) > _BATCH_SIZE):
            background = Background.of(sentences, self.lang, self._entries)
        for alike in by_parse.values():
            if len(alike) > _BATCH_SIZE:  # A headword's sentences show its collocates to each other.
                alike.sort(key=attrgetter("headword"))
            for start in range(0, len(alike), _BATCH_SIZE):
                batch = Batch(alike[start : start + _BATCH_SIZE], self.lang, headword, background)
                yield from self._scored_batch(batch, headword)

    def _scored_batch(self, batch: Batch, headword: Headword | None) -> Iterator[Example]:
        sentences, assessment = batch.sentences, Assessment(batch, self._rules)
        rejected = assessment.rejected(self._model.waived if self._model else ())
        scores, good_enough = assessment.scores, assessment.is_good
        evidence = {}
        if self._model:
            classifier, seen = self._model.plain, assessment
            if sentences[0].parse and self._model.parsed:
                classifier = self._model.parsed
            elif sentences[0].parse:  # A classifier must see what it saw in training.
                untagged = Batch(without_parses(sentences), self.lang, headword, batch.background)
                seen = Assessment(untagged, self._rules)
            evidence = classifier.evidence(seen)
            scores = probability(np.sum(list(evidence.values()), axis=0) + classifier.offset)
            good_enough = scores >= classifier.threshold(self._precision)
            scores = np.where(rejected, scores * _HARD_RULE_FACTOR, scores)

        def explain(row: int) -> list[str]:
            reasons = list(assessment.reasons[row]) or ["Breaks no rule."]
            if len(evidence) > 1 and not rejected[row]:
                liked = scores[row] >= 0.5
                strongest = (max if liked else min)(evidence, key=lambda name: evidence[name][row])
                reasons.append(
                    f"Resembles the sentences that you {'accepted' if liked else 'rejected'}, "
                    f"above all in its {_EVIDENCE.get(strongest, 'length and difficulty')}."
                )
            return reasons

        keeps, matches = (good_enough & ~rejected).tolist(), assessment.batch.matches
        return map(Example, sentences, scores.tolist(), keeps, matches, repeat(explain), count())
