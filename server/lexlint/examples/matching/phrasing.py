"""How much of a sentence's wording other sentences of the corpus have too.

A slip, a foreign turn or a writer's own conceit joins words that nobody else joins.
"""

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.examples.text.token_arrays import Tokens

_FEWEST_SENTENCES = 1000
# A word that is commoner than one in this many is a small word, which a pair of content words skips.
_TOKENS_PER_SMALL_WORD = 1250


class Phrasing:
    def __init__(self, corpus: Tokens) -> None:
        self._corpus, words = corpus, corpus.folded
        self._texts = {sentence.text: row for row, sentence in enumerate(corpus.sentences)}
        self.is_known = len(self._texts) >= _FEWEST_SENTENCES
        self._numbers = {word: at for at, word in enumerate(words.distinct)}
        self._is_small = np.append(np.bincount(words.ids) * _TOKENS_PER_SMALL_WORD > len(words.ids), False)
        # A sentence that the corpus repeats counts once.
        counts = np.zeros(len(corpus.sentences))
        counts[list(self._texts.values())] = 1
        pairs, rows = self._pairs(corpus, words.ids)
        self._known, places = np.unique(pairs, return_inverse=True)
        self._uses = np.bincount(places, counts[rows])
        self._own = _shares(rows, self._uses[places] > 1, corpus)
        self._usual = np.sort(self._own)

    def strangeness(self, text: Tokens) -> Floats:
        """For each sentence, the share of the corpus whose wording is more familiar."""
        shares = self._own
        if text is not self._corpus:
            unknown = len(self._numbers)
            ids = text.folded.numbers(lambda word: self._numbers.get(word, unknown), np.int64)
            pairs, rows = self._pairs(text, ids)
            places = np.minimum(self._known.searchsorted(pairs), len(self._known) - 1)
            # No sentence vouches for itself.
            is_in_corpus = np.array([sentence.text in self._texts for sentence in text.sentences])
            shared = (self._known[places] == pairs) & (self._uses[places] > is_in_corpus[rows])
            shares = _shares(rows, shared, text)
        return 1 - self._usual.searchsorted(shares, "right") / len(self._usual)

    def _pairs(self, text: Tokens, ids: Ints) -> tuple[Ints, Ints]:
        """Each two words in a row, and each two content words in a row, as one number; and their sentence."""
        words = np.flatnonzero(text.word_shares)
        content = words[~self._is_small[ids[words]]]
        firsts, seconds = np.append(words[:-1], content[:-1]), np.append(words[1:], content[1:])
        rows = text.rows[firsts]
        inside = rows == text.rows[seconds]
        return (ids[firsts] * len(self._is_small) + ids[seconds])[inside], rows[inside]


def _shares(rows: Ints, shared: Bools, text: Tokens) -> Floats:
    size = len(text.sentences)
    return np.bincount(rows, shared, size) / (np.bincount(rows, minlength=size) + 1)
