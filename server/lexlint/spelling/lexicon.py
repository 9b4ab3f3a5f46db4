"""All that is known of one language's words: from word lists, and from the dictionary itself."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Floats, Hashes, Ints, distinct
from lexlint.spelling.identify import Language
from lexlint.spelling.packed import Packed, Table
from lexlint.spelling.word_list import LISTED, ZIPF, WordList
from lexlint.spelling.word_shapes import Shapes

# Used so often, an unlisted word is a word: slips of the very commonest words stay just under it.
_ESTABLISHED_ZIPF = 3.4
# Where there is no list, a word that the dictionary uses so often is taken to be right.
ESTABLISHED_USES = 3
# Of a listed word that was too rare to be counted.
_UNCOUNTED_ZIPF = 1.0


class Lexicon:
    """`main` is a list that knows most of the language. `extras` only add words that are right."""

    def __init__(
        self,
        language: Language,
        counts: Mapping[str, int],
        headwords: Hashes,
        main: WordList | None,
        extras: Sequence[WordList],
    ) -> None:
        self.language, self.main = language, main
        self.lists = [main, *extras] if main else [*extras]
        self.words = Packed(list(counts))
        order = self.words.hashes.argsort()
        uses = np.fromiter(counts.values(), np.int64, len(counts))
        self.total = int(uses.sum())
        self.uses = Table(self.words.hashes[order], uses[order])
        self.headwords = Table.counting(headwords)

    @cached_property
    def shapes(self) -> Shapes:
        return self.main.shapes if self.main else Shapes.of(self.words, self.is_stem)

    @cached_property
    def unknown_share(self) -> float:
        """Of the dictionary's distinct words. The higher it is, the less it says that a word is unknown."""
        return float((~self.is_known(self.words.hashes)).sum() + 1) / (len(self.words) + 10)

    def entries(self, hashes: Hashes) -> Ints:
        """What the lists have on each word, in the bits of `word_list`."""
        entries = np.zeros(hashes.shape, np.uint16)
        for each in self.lists:
            entries |= each.table[hashes]
        return entries

    def is_listed(self, hashes: Hashes) -> Bools:
        is_listed: Bools = self.entries(hashes) & LISTED != 0
        return is_listed

    def is_known(self, hashes: Hashes) -> Bools:
        entries = self.entries(hashes)
        is_known: Bools = (entries & LISTED != 0) | (entries & ZIPF >= 10 * _ESTABLISHED_ZIPF)
        return is_known if self.main else is_known | (self.uses[hashes] >= ESTABLISHED_USES)

    def is_stem(self, hashes: Hashes) -> Bools:
        return self.is_listed(hashes) | ((self.headwords if self.main else self.uses)[hashes] > 0)

    @property
    def rarest(self) -> float:
        return self.main.rarest if self.main else 0.0

    def attestation(self, hashes: Hashes) -> Floats:
        """The Zipf value of each spelling, right or not, in texts of the language."""
        return (self.entries(hashes) & ZIPF) / 10

    def commonness(self, hashes: Hashes, here: bool = False) -> Floats:
        """The Zipf value of each word, or 0 for what is none. With `here`, the dictionary has a say."""
        entries, uses = self.entries(hashes), self.uses[hashes]
        is_listed, zipf = entries & LISTED != 0, (entries & ZIPF) / 10
        # A small dictionary makes every word look common, unless it is taken as part of a longer text.
        own = 9 + np.log10(np.maximum(uses - 0.9, 0.001) / (self.total + 50_000))
        is_word = is_listed | (self.headwords[hashes] > 0)
        if self.rarest:
            is_word |= (zipf >= _ESTABLISHED_ZIPF) | (uses >= ESTABLISHED_USES)
            zipf = np.where(is_listed & here & (own > zipf), (own + zipf) / 2, zipf)
        else:
            is_word, zipf = is_word | (uses >= 2), own
        return np.where(is_word, np.maximum(zipf, _UNCOUNTED_ZIPF), 0)

    def ever_seen(self, hashes: Hashes) -> Ints:
        """The indexes of the hashes that a list or the dictionary has at all."""
        tables = [*(each.table for each in self.lists), self.uses]
        return distinct(np.concatenate([table.find(hashes)[0] for table in tables]))

    def likelihood(self, words: Packed) -> Floats:
        return self.shapes.likelihood(words, None if self.main else self.uses[words.hashes] > 0)
