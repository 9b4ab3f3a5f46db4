"""The first stage: applies the hard and soft rules to a batch, and says why each score is what it is."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from lexlint.examples import gdex, language
from lexlint.examples.batch import Batch, Bools, Column, Floats
from lexlint.examples.rules import Rule, Rules

_BRACKETS = {"(": 1, ")": -1, "[": 100, "]": -100, "（": 1, "）": -1, "「": 10_000, "」": -10_000}
_QUOTES = frozenset('"“”„«»')


class Outcome(NamedTuple):
    rule: Rule
    values: Floats
    excess: Floats
    tokens: Bools | None  # The tokens that were counted.


class Assessment:
    """Half of a score is for passing the hard rules; the other half is what the soft rules leave."""

    def __init__(self, batch: Batch, rules: Rules) -> None:
        self.batch = batch
        self.outcomes = {name: _apply(rule, batch) for name, rule in rules.rules.items()}
        self._verdicts = gdex.judge(rules.gdex, batch) if rules.gdex else []
        self.quality: Floats = np.ones(len(batch.sentences))
        for outcome in self.outcomes.values():
            self.quality *= (1 - outcome.rule.penalty) ** outcome.excess
        passed = ~self.rejected()
        self.scores: Floats = (passed + self.quality) / 2
        if rules.gdex:
            self.quality = np.array([verdict.score for verdict in self._verdicts])
            self.scores = np.where(passed, self.quality, self.quality / 2)

    def rejected(self, waived: Collection[str] = ()) -> Bools:
        broken = np.zeros(len(self.batch.sentences), bool)
        for name, outcome in self.outcomes.items():
            if outcome.rule.hard and name not in waived:
                broken |= outcome.excess > 0
        return broken

    @cached_property
    def reasons(self) -> list[list[str]]:
        """For each sentence, the rules that it breaks: hard ones, then by their penalty."""
        reasons: list[list[str]] = [[] for _ in self.batch.sentences]
        for outcome in sorted(self.outcomes.values(), key=lambda o: (not o.rule.hard, -o.rule.penalty)):
            if outcome.rule.hard or outcome.rule.penalty:
                found = self._counted_words(outcome)
                rows = np.flatnonzero(outcome.excess)
                for row, value in zip(rows.tolist(), outcome.values[rows].tolist(), strict=True):
                    reason = outcome.rule.reason.replace("{value}", str(int(value)))
                    reasons[row].append(reason.replace("{found}", " ".join(list(found[row])[:5])))
        for row, verdict in enumerate(self._verdicts):
            reasons[row] += verdict.reasons
        return reasons

    def _counted_words(self, outcome: Outcome) -> dict[int, dict[str, None]]:
        found: dict[int, dict[str, None]] = defaultdict(dict)
        if outcome.tokens is not None and "{found}" in outcome.rule.reason:
            words, rows = self.batch.words, self.batch.rows[outcome.tokens]
            for row, word in zip(rows.tolist(), words.ids[outcome.tokens].tolist(), strict=True):
                found[row][f"‘{words.distinct[word]}’"] = None
        return found


def _apply(rule: Rule, batch: Batch) -> Outcome:
    applies: Bools | bool = True
    tokens = None
    match rule.measure:
        case "words" | "first-word" | "later-words":
            tokens = _selected(rule, batch.words, batch.folded) & ~batch.is_headword
            if rule.measure != "words":
                tokens &= batch.is_first_word == (rule.measure == "first-word")
        case "lemmas" | "tags" | "features" | "relations":
            tokens, applies = np.zeros(len(batch.rows), bool), False
            if batch.has_parses:
                column = batch.parsed(rule.measure)
                tokens = _selected(rule, column)
                applies = batch.total(column.where(bool)) > 0
                if not rule.min:  # The headword can meet a need, but is never held against its example.
                    tokens &= ~batch.is_headword
        case "rare-words":
            tokens = (rule.commoner_than < batch.commonness) & (batch.commonness < rule.rarer_than)
            tokens &= batch.is_spelt_word & ~batch.is_headword
            applies = bool(language.frequencies(batch.lang))
        case "loose-headword":
            loose = np.array([bool(match and match.loose) for match in batch.matches])
            tokens = batch.is_headword & loose[batch.rows]
    values = (_sentence_values(rule, batch) if tokens is None else batch.total(tokens)) * applies
    excess = np.maximum(rule.min - values, 0) + np.maximum(values - rule.ceiling, 0)
    return Outcome(rule, values, excess * applies, tokens)


def _selected(rule: Rule, column: Column, folded: Column | None = None) -> Bools:
    selected = np.zeros(len(column.ids), bool)
    if rule.pattern:
        selected |= column.where(regex.compile(rule.pattern).search)
    if rule.list:
        listed = frozenset(map(language.fold, rule.list))
        selected |= (folded or column.mapped(language.fold)).where(listed.__contains__)
    return selected


def _sentence_values(rule: Rule, batch: Batch) -> Floats:
    sentences = batch.sentences
    match rule.measure:
        case "length":
            return np.round(batch.total(batch.word_shares))
        case "lower-case-start":
            return np.array([bool(language.starts_in_lower_case(s.text)) for s in sentences], float)
        case "no-end-mark":
            return np.array([not language.has_end_mark(s.text) for s in sentences], float)
        case "unpaired-marks":
            brackets = batch.total(batch.folded.numbers(lambda token: _BRACKETS.get(token, 0)))
            quotes = batch.total(batch.folded.where(_QUOTES.__contains__))
            return np.logical_or(brackets, quotes % 2).astype(float)
        case _:
            pairs = zip(sentences, batch.matches, strict=True)
            return np.array([bool(sentence.headword) and not match for sentence, match in pairs], float)
