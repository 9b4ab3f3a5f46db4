"""Many sentences as flat arrays, so that each distinct word is examined once."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bools, Floats, Ints
from lexlint.examples.sentences import Sentence
from lexlint.examples.text import language
from lexlint.examples.text.grammar import grammar_of
from lexlint.facts.folding import composed

_UNLISTED_FREQUENCY = 1e-8
_starts_with_digit = re.compile(r"\d").match


class Column:
    """One string for each token, held as the distinct strings and each token's place among them."""

    def __init__(self, values: Iterable[str]) -> None:
        places: dict[str, int] = defaultdict(count().__next__)
        self.ids: Ints = np.fromiter(map(places.__getitem__, values), np.intp)
        self.distinct, self._places = list(places), places

    def among(self, values: Iterable[str]) -> Bools:
        chosen = np.zeros(len(self.distinct), bool)
        chosen[[self._places[value] for value in values if value in self._places]] = True
        return chosen[self.ids]

    def numbers(self, function: Callable[[str], Any], dtype: type = float) -> NDArray[Any]:
        return np.fromiter(map(function, self.distinct), dtype, len(self.distinct))[self.ids]

    def where(self, test: Callable[[str], object]) -> Bools:
        return np.fromiter(map(test, self.distinct), bool, len(self.distinct))[self.ids]

    def mapped(self, function: Callable[[str], str]) -> "Column":
        column = Column(map(function, self.distinct))
        column.ids = column.ids[self.ids]
        return column


def tokens_of(sentence: Sentence) -> Sequence[str]:
    return sentence.parse.words if sentence.parse else language.tokenize(sentence.text)


class Tokens:
    def __init__(self, sentences: Sequence[Sentence], lang: str) -> None:
        self.sentences = sentences
        self.lang = lang
        self.tokens = list(map(tokens_of, sentences))
        self.sizes: Ints = np.fromiter(map(len, self.tokens), np.intp)
        self.starts: Ints = np.cumsum(self.sizes) - self.sizes
        self.rows: Ints = np.repeat(np.arange(len(sentences)), self.sizes)
        self.words = Column(chain.from_iterable(self.tokens))
        if not unicodedata.is_normalized("NFC", " ".join(self.words.distinct)):
            self.words = self.words.mapped(composed)
        self.folded = self.words.mapped(language.fold)
        self._parse_columns: dict[str, Column] = {}

    def total(self, per_token: NDArray[Any]) -> Floats:
        return np.bincount(self.rows, per_token, len(self.sentences)).astype(float)

    def parsed(self, name: str) -> Column:
        """A column of `Parse`. It is "" throughout a sentence that has no parse."""
        if name not in self._parse_columns:
            pairs = zip(self.sentences, self.tokens, strict=True)
            rows = [getattr(s.parse, name) if s.parse else [""] * len(tokens) for s, tokens in pairs]
            self._parse_columns[name] = Column(chain.from_iterable(rows))
        return self._parse_columns[name]

    @cached_property
    def has_parses(self) -> bool:
        return any(sentence.parse for sentence in self.sentences)

    @cached_property
    def word_shares(self) -> Floats:
        return self.folded.numbers(language.word_share)

    @cached_property
    def is_first_word(self) -> Bools:
        words = np.flatnonzero(self.word_shares)
        first = np.zeros(len(self.rows), bool)
        first[words[np.diff(self.rows[words], prepend=-1) > 0]] = True
        return first

    @cached_property
    def classes(self) -> Ints:
        """The code of each token's word class."""
        codes = "".join(map(grammar_of(self.lang).code_of, self.words.distinct))
        return np.frombuffer(codes.encode("latin-1"), np.uint8).astype(np.intp)[self.words.ids]

    @cached_property
    def class_lines(self) -> str:
        """A line for each sentence and a character for each token, so a token stands at its place + row."""
        lines = np.full(len(self.rows) + len(self.sentences), ord("\n"), np.uint8)
        lines[np.arange(len(self.rows)) + self.rows] = self.classes
        return lines[:-1].tobytes().decode("latin-1")

    @cached_property
    def is_spelt_word(self) -> Bools:
        """Whole words of letters: no numbers, marks, or single letters of an unspaced script."""
        whole: Bools = self.word_shares == 1
        return whole & ~self.folded.where(_starts_with_digit)

    @cached_property
    def commonness(self) -> Floats:
        """Log10 of each token's uses in a billion words: "the" has 7.7, an unlisted word 1."""
        shares = self.words.numbers(language.frequency_lookup(self.lang))
        logs: Floats = np.log10(np.where(shares, shares, _UNLISTED_FREQUENCY))
        return logs + 9
