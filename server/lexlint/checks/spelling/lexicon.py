"""All that is known of one language's words: from word lists, and from the dictionary itself."""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from operator import or_

import numpy as np

from lexlint.arrays import ODD, Bools, Floats, Hashes, Ints
from lexlint.checks.spelling.far_words import by_initial
from lexlint.checks.spelling.identify import Language
from lexlint.checks.spelling.packed import Packed, hash_words
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.vocabulary import FieldWords
from lexlint.checks.spelling.word_list import COMMON_ZIPF, LISTED, RARE, VETTED, ZIPF, WordList
from lexlint.checks.spelling.word_shapes import Shapes
from lexlint.facts.columns import Field

HEADWORDS = ("headword", "form")
# Used so often, an unlisted word is a word: slips of the very commonest words stay just under it.
_ESTABLISHED_ZIPF = 3.4
# Counts that end above this Zipf value have few slips. Those that go below it have most rare words too.
DEEP_ZIPF = 2
# Hardly any noun, verb or adjective is so common.
PARTICLE_ZIPF = 6.3
# Where there is no list, a word that the dictionary uses so often is taken to be right.
ESTABLISHED_USES = 3
# Where a larger share of the words is unusual, a rare word is no cause for doubt.
_LEARNED = 0.12
# Of a listed word that was too rare to be counted.
_UNCOUNTED_ZIPF = 1.0
_LONG = 6


class Lexicon:
    """`main` is a list that knows most of the language. `extras` only add words that are right."""

    def __init__(
        self,
        language: Language,
        fields: Mapping[Field, FieldWords],
        main: WordList | None,
        extras: Sequence[WordList],
        is_vetted: bool,
        most_headwords: int,
    ) -> None:
        self.language, self.main, self.fields = language, main, fields
        # Whether a spelling checker's list says which words are standard.
        self.is_vetted = is_vetted
        self.rarest = main.rarest if main else 0.0
        self._established = self.rarest if self.rarest > DEEP_ZIPF else _ESTABLISHED_ZIPF
        parts = list(fields.values())
        hashes = np.concatenate([each.hashes for each in parts])
        self.uses = Table.summing(hashes, np.concatenate([each.counts for each in parts]))
        # A word that a reversal or a second field repeats was typed once.
        self.most_uses = Table.highest(hashes, np.concatenate([each.counts for each in parts]))
        self.total = int(self.uses.values.sum())
        self.words = Packed.of([*dict.fromkeys(word for each in parts for word in each.words)])
        own = Table(self.uses.keys, np.zeros(len(self.uses.keys), np.uint16))
        tables = [each.table for each in (main, *extras) if each]
        # Whatever a list or the dictionary has, right or not, with the bits of `word_list`.
        self.all_words = reduce(or_, [*tables, own])
        defined = [each.hashes for field, each in fields.items() if field.purpose in HEADWORDS]
        # Some forms in the language of the glosses are no headwords of it.
        defined = defined if not main or 2 * sum(map(len, defined)) > most_headwords else []
        # Such a dictionary has rare words and spellings among its headwords on purpose.
        self.is_monolingual = bool(defined) and any(
            field.purpose == "definition" and 10 * len(own.words) > max(map(len, defined))
            for field, own in fields.items()
        )
        self.headwords = Table.counting(np.concatenate([hashes[:0], *defined]))
        pairs = [pair for each in parts for pair in each.pairs.items()]
        # How often each word is written as two.
        self.apart = Table.summing(hash_words([word for word, _ in pairs]), np.array([n for _, n in pairs]))

    @cached_property
    def shapes(self) -> Shapes:
        return self.main.shapes if self.main else Shapes.of(self.words, self.is_stem)

    @cached_property
    def unknown_share(self) -> float:
        """The higher it is, the less it says that a word is unknown.

        With a list it is the share of distinct words, and without one the chance that the next word is new.
        """
        if not self.main:
            return float((self.uses.values == 1).sum() + 10) / (self.total + 10)
        return float((~self.is_known(self.words.hashes)).sum() + 1) / (len(self.words) + 10)

    @cached_property
    def unvouched_shares(self) -> Floats:
        """Of the words that are no headwords and of those that are, the share that nothing speaks for.

        Long words are left out, as those may be compounds or have lost their spaces, and so are notes,
        which quote other languages.
        """
        shares = []
        for are_headwords in (False, True):
            unknown, total = 1, 30
            for field, own in self.fields.items():
                if (field.purpose in HEADWORDS) == are_headwords and field.purpose != "note":
                    hashes = own.hashes[(own.lengths > 3) & (own.lengths < 11)]
                    rest = hashes[~self.is_known(hashes)]
                    unknown += len(rest) if are_headwords else int((self.headwords[rest] == 0).sum())
                    total += len(hashes)
            shares.append(unknown / total)
        return np.array(shares)

    @cached_property
    def unusual_share(self) -> float:
        """Of the listed words, those that a spelling checker lacks. A learned dictionary has many."""
        listed = self.uses.keys[self.is_listed(self.uses.keys)]
        return float(self.is_unusual(listed).sum() + 3) / (len(listed) + 100)

    @cached_property
    def letter_counts(self) -> Table:
        return Table.counting(self.words.letters * ODD)

    @cached_property
    def pools(self) -> list[dict[str, list[str]]]:
        """The words that are searched for slips of several letters: the common ones, and its own."""
        hashes, is_long = self.words.hashes, self.words.lengths > _LONG
        is_own = is_long & (self.uses[hashes] > 1) & self.is_vouched_for(hashes)
        own = self.words.chosen(is_own & (self.attestation(hashes) < COMMON_ZIPF))
        common = self.main.common if self.main else {}
        return [{initial: text.split("\0")[:-1] for initial, text in common.items()}, by_initial(sorted(own))]

    def has_unused_letter(self, words: Packed) -> Bools:
        """One that the dictionary never writes. Any small one may lack a plain letter by chance."""
        return words.most((words.letters > 127) & (self.letter_counts[words.letters * ODD] == 0))

    def entries(self, hashes: Hashes) -> Ints:
        return self.all_words[hashes]

    def is_listed(self, hashes: Hashes) -> Bools:
        is_listed: Bools = self.entries(hashes) & LISTED != 0
        return is_listed

    def is_known(self, hashes: Hashes) -> Bools:
        entries = self.entries(hashes)
        is_known: Bools = (entries & LISTED != 0) | (entries & ZIPF >= round(10 * self._established))
        return is_known if self.main else is_known | (self.uses[hashes] >= ESTABLISHED_USES)

    def is_vouched_for(self, hashes: Hashes) -> Bools:
        """Known, and not just as a spelling that texts have and no editor has vetted."""
        is_known = self.is_known(hashes)
        if not self.is_vetted:
            return is_known
        entries = self.entries(hashes)
        is_rare = entries & RARE != 0
        lacks_rare_words = self.language.traits.pyspellchecker != "rare" or self.unusual_share > _LEARNED
        is_vouched_for: Bools = (entries & VETTED != 0) | np.where(
            is_rare, self.unusual_share > _LEARNED, is_known & (entries & ZIPF == 0) & lacks_rare_words
        )
        return is_vouched_for

    def is_unusual(self, hashes: Hashes) -> Bools:
        """Whether the language has a spelling checker's list, and that lacks the word."""
        is_unusual: Bools = (self.entries(hashes) & VETTED == 0) & self.is_vetted
        return is_unusual

    def is_stem(self, hashes: Hashes) -> Bools:
        return self.is_listed(hashes) | ((self.headwords if self.main else self.uses)[hashes] > 0)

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
            is_word |= (zipf >= self._established) | (uses >= ESTABLISHED_USES)
            zipf = np.where(is_listed & here & (own > zipf), (own + zipf) / 2, zipf)
        else:
            is_word, zipf = is_word | (uses >= 2), own
        return np.where(is_word, np.maximum(zipf, _UNCOUNTED_ZIPF), 0)

    def likelihood(self, words: Packed) -> Floats:
        return self.shapes.likelihood(words, None if self.main else self.uses[words.hashes] > 0)
