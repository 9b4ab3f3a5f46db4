"""What a rule measures in each sentence of a batch."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from lexlint.arrays import Bools, Floats
from lexlint.examples.matching.batch import Batch
from lexlint.examples.matching.matcher import Footing
from lexlint.examples.rules.collocates import company
from lexlint.examples.rules.rule_set import Rule
from lexlint.examples.text import language
from lexlint.examples.text.grammar import grammar_of
from lexlint.examples.text.token_arrays import Column

_TOKENS_TO_TELL_RARITY = 5000
_LOCAL_USES, _LOCAL_RATIO = 5, 20
_UNLISTED = 1.5
_FOOTINGS = {
    "loose-headword": (Footing.AFFIXES, Footing.GUESS, Footing.CAPITAL),
    "guessed-headword": (Footing.GUESS,),
    "capital-headword": (Footing.CAPITAL,),
}
_BRACKETS = {"(": 1, ")": -1, "[": 100, "]": -100, "（": 1, "）": -1, "「": 10_000, "」": -10_000}
_QUOTES = frozenset('"“”„«»')


class Outcome(NamedTuple):
    rule: Rule
    values: Floats
    excess: Floats
    tokens: Bools | None  # The tokens that were counted.
    applies: Bools | bool


def apply(rule: Rule, batch: Batch) -> Outcome:
    applies: Bools | bool = True
    tokens, values = None, None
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
                if rule.min and rule.measure == "tags":  # A word that has none may be the one that is needed.
                    applies &= batch.total(~column.where(bool)) == 0
                if not rule.min:  # The headword can meet a need, but is never held against its example.
                    tokens &= ~batch.is_headword
        case "rare-words":
            tokens = (rule.commoner_than < batch.commonness) & (batch.commonness < rule.rarer_than)
            tokens &= _judged_by_list(batch)
            applies = batch.background.fits_list
        case "rarity":
            below = np.clip(rule.rarer_than - batch.commonness, 0, rule.rarer_than - rule.commoner_than)
            below *= _judged_by_list(batch)
            tokens, values = below > 1, batch.total(below)
            applies = batch.background.fits_list
        case "once-in-corpus":
            background = batch.background
            applies = len(background.sample.rows) >= _TOKENS_TO_TELL_RARITY and not background.fits_list
            tokens = batch.is_spelt_word & ~batch.is_headword & applies
            if applies:
                tokens &= batch.folded.numbers(background.counts.__getitem__) <= 1
        case "awkwardness":
            applies = batch.background.fluency.is_known
            values = (
                batch.background.fluency.awkwardness(batch) if applies else np.zeros(len(batch.sentences))
            )
        case "strangeness":
            phrasing = batch.background.phrasing
            applies = phrasing.is_known
            values = phrasing.strangeness(batch) if applies else np.zeros(len(batch.sentences))
        case "untypical":
            strengths, tokens, applies = company(batch)
            values = 1 - strengths
        case "opening-name":
            tokens = batch.is_first_word & ~batch.is_headword & batch.folded.among(batch.background.names)
        case "local-names":
            tokens = _local_names(batch) & ~batch.is_headword
        case "repeats":
            tokens = _repeats(batch, batch.commonness < rule.rarer_than)
            applies = batch.background.fits_list
        case "sequence":
            tokens, values = _sequences(rule, batch)
        case measure if footings := _FOOTINGS.get(measure):
            rests = np.array(
                [match is not None and match.footing in footings for match in batch.matches], bool
            )
            tokens, values = batch.is_headword & rests[batch.rows], rests.astype(float)
    if values is None:
        values = _sentence_values(rule, batch) if tokens is None else batch.total(tokens)
    values = values * applies
    excess = np.maximum(rule.min - values, 0) + np.maximum(values - rule.ceiling, 0)
    return Outcome(rule, values, excess * applies, tokens, applies)


@lru_cache(64)
def _test(pattern: str) -> Callable[[str], bool]:
    """It remembers, since the same words come up for each headword."""
    search = regex.compile(pattern).search
    return lru_cache(language.CACHED_WORDS // 4)(lambda word: search(word) is not None)


def _sequences(rule: Rule, batch: Batch) -> tuple[Bools, Floats]:
    """The first token of each match, or of its last group that took part, and their number."""
    found = grammar_of(batch.lang).compiled(rule.pattern).finditer(batch.class_lines)
    places = np.array([each.start(each.lastindex or 0) for each in found], np.intp)
    rows = (batch.starts + np.arange(len(batch.starts))).searchsorted(places, "right") - 1
    tokens = np.zeros(len(batch.rows) + 1, bool)
    tokens[(places - rows)[places - rows < batch.starts[rows] + batch.sizes[rows]]] = True
    return tokens[:-1], np.bincount(rows, minlength=len(batch.sentences)).astype(float)


def _judged_by_list(batch: Batch) -> Bools:
    """A list that lacks an everyday word of these texts knows nothing of it."""
    is_local = (batch.commonness < _UNLISTED) & batch.background.fits_list
    if is_local.any():
        is_local &= batch.folded.among(batch.background.everyday_words)
    judged: Bools = batch.is_spelt_word & ~batch.is_headword & ~is_local
    return judged


def _local_names(batch: Batch) -> Bools:
    """Words with a capital that the corpus uses far more than the language does: whom its texts are about."""
    background, found = batch.background, np.zeros(len(batch.rows), bool)
    size = len(background.sample.rows)
    if size >= _TOKENS_TO_TELL_RARITY and background.fits_list:
        found = batch.folded.among(background.names)
        uses = batch.folded.numbers(background.counts.__getitem__)[found]
        expected = size * 10 ** (batch.commonness[found] - 9)
        found[found] = (uses >= _LOCAL_USES) & (uses > _LOCAL_RATIO * expected)
    return found


def _repeats(batch: Batch, among: Bools) -> Bools:
    """Each later use of a word in its sentence."""
    places = np.flatnonzero(among & batch.is_spelt_word)
    pairs = batch.rows[places] * len(batch.folded.distinct) + batch.folded.ids[places]
    again = np.zeros(len(batch.rows), bool)
    again[np.delete(places, np.unique(pairs, return_index=True)[1])] = True
    return again


def _selected(rule: Rule, column: Column, folded: Column | None = None) -> Bools:
    selected = np.zeros(len(column.ids), bool)
    if rule.pattern:
        selected |= column.where(_test(rule.pattern))
    if rule.list:
        selected |= (folded or column.mapped(language.fold)).among(map(language.fold, rule.list))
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
            brackets = batch.total(
                np.sum([batch.folded.among([mark]) * n for mark, n in _BRACKETS.items()], axis=0)
            )
            quotes = batch.total(batch.folded.among(_QUOTES))
            return np.logical_or(brackets, quotes % 2).astype(float)
        case _:
            pairs = zip(sentences, batch.matches, strict=True)
            return np.array([bool(sentence.headword) and not match for sentence, match in pairs], float)
