"""How usual a sentence's word order is, by an n-gram model of the corpus and the dictionary's examples."""

from collections import Counter
from functools import cache, partial

import numpy as np

from lexlint.arrays import Floats, Ints
from lexlint.examples.text.token_arrays import Tokens
from lexlint.ngrams import BEGIN, END, Gram, NgramModel

_FEWEST_SENTENCES = 50
# Only common words stand for themselves, and the others for their class. So the model is too small to
# remember a sentence, and may judge those that it was made from.
_TOKENS_PER_WORD = 1000
_MOST_WORDS = 150
_CLASS_CODES = 256
_EDGE = 0
_EXAMPLE_WEIGHT = 3


class Fluency:
    def __init__(self, corpus: Tokens, examples: Tokens) -> None:
        uses = np.bincount(corpus.folded.ids)
        common = np.argsort(-uses, kind="stable")[: min(len(corpus.rows) // _TOKENS_PER_WORD, _MOST_WORDS)]
        self._symbols = {corpus.folded.distinct[word]: _CLASS_CODES + at for at, word in enumerate(common)}
        self._base = _CLASS_CODES + len(common)
        self.is_known = len(corpus.sentences) >= _FEWEST_SENTENCES
        counts = Counter[Gram]()
        own, printed = self._pairs(corpus), self._pairs(examples)
        uses = np.bincount(own[0], minlength=self._base**2)
        uses += _EXAMPLE_WEIGHT * np.bincount(printed[0], minlength=self._base**2)
        pairs = np.flatnonzero(uses)
        for gram, count in zip(self._grams(pairs), uses[pairs].tolist(), strict=True):
            counts[gram] = count
            counts[gram[1:]] += count
        self._model = NgramModel(counts, 2)
        self._alone = cache(partial(self._model.log_probability, ()))
        self._corpus, self._own = corpus, self._scores(*own)
        self._usual = np.sort(self._own)

    def awkwardness(self, text: Tokens) -> Floats:
        """For each sentence, the share of the corpus that reads more smoothly."""
        scores = self._own if text is self._corpus else self._scores(*self._pairs(text))
        return 1 - np.interp(scores, self._usual, np.linspace(0, 1, len(self._usual)))

    def _pairs(self, text: Tokens) -> tuple[Ints, Ints]:
        """Each two symbols in a row, as one number, and their sentence."""
        own = text.folded.numbers(lambda word: self._symbols.get(word, 0), np.intp)
        symbols = np.full(len(text.rows) + len(text.sentences) + 1, _EDGE)
        symbols[np.arange(len(text.rows)) + text.rows + 1] = np.where(own, own, text.classes)
        return symbols[:-1] * self._base + symbols[1:], np.arange(len(text.sentences)).repeat(text.sizes + 1)

    def _grams(self, pairs: Ints) -> list[tuple[str, str]]:
        firsts, seconds = (each.tolist() for each in np.divmod(pairs, self._base))
        return [(chr(a) if a else BEGIN, chr(b) if b else END) for a, b in zip(firsts, seconds, strict=True)]

    def _scores(self, pairs: Ints, rows: Ints) -> Floats:
        """How much likelier each word is for the word before it, on average. Rarity is another rule's job."""
        distinct, gains = np.flatnonzero(np.bincount(pairs)), np.zeros(self._base**2)
        chance, alone = self._model.log_probability, self._alone
        gains[distinct] = [chance((first,), word) - alone(word) for first, word in self._grams(distinct)]
        scores: Floats = np.bincount(rows, gains[pairs]) / np.bincount(rows)
        return scores
