"""How usual a sentence's word order is, by an n-gram model of the corpus and the dictionary's examples."""

from collections import Counter

import numpy as np

from lexlint.examples.tokens import Floats, Ints, Tokens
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
        self.is_known = len(corpus.sentences) + len(examples.sentences) >= _FEWEST_SENTENCES
        counts = Counter[Gram]()
        for text, weight in ((corpus, 1), (examples, _EXAMPLE_WEIGHT)):
            pairs, times = np.unique(self._pairs(text)[0], return_counts=True)
            for (first, second), count in zip(self._grams(pairs), (times * weight).tolist(), strict=True):
                counts[first, second] += count
                counts[second,] += count
        self._model = NgramModel(counts, 2)
        self._corpus, self._own = corpus, self._scores(corpus)
        self._usual = np.sort(np.concatenate([self._own, self._scores(examples)]))

    def awkwardness(self, text: Tokens) -> Floats:
        """For each sentence, the share of the corpus that reads more smoothly."""
        scores = self._own if text is self._corpus else self._scores(text)
        return 1 - np.interp(scores, self._usual, np.linspace(0, 1, len(self._usual)))

    def _pairs(self, text: Tokens) -> tuple[Ints, Ints]:
        """Each two symbols in a row, as one number, and their sentence."""
        own = np.array([self._symbols.get(word, 0) for word in text.folded.distinct], np.intp)[
            text.folded.ids
        ]
        symbols = np.full(len(text.rows) + len(text.sentences) + 1, _EDGE)
        symbols[np.arange(len(text.rows)) + text.rows + 1] = np.where(own, own, text.classes)
        return symbols[:-1] * self._base + symbols[1:], np.arange(len(text.sentences)).repeat(text.sizes + 1)

    def _grams(self, pairs: Ints) -> list[tuple[str, str]]:
        symbols = (divmod(pair, self._base) for pair in pairs.tolist())
        return [(str(first or BEGIN), str(second or END)) for first, second in symbols]

    def _scores(self, text: Tokens) -> Floats:
        """How much likelier each word is for the word before it, on average. Rarity is another rule's job."""
        pairs, rows = self._pairs(text)
        distinct, gains = np.flatnonzero(np.bincount(pairs)), np.zeros(self._base**2)
        chance = self._model.log_probability
        gains[distinct] = [chance((first,), word) - chance((), word) for first, word in self._grams(distinct)]
        scores: Floats = np.bincount(rows, gains[pairs], len(text.sentences)) / (text.sizes + 1)
        return scores
