"""What a corpus and a dictionary teach about their language. Each part is learned when first needed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexlint.examples.matching.affixes import Affixes
from lexlint.examples.matching.analyses import unmarked
from lexlint.examples.matching.fluency import Fluency
from lexlint.examples.matching.phrasing import Phrasing
from lexlint.examples.sentences import Headword, Sentence, evenly
from lexlint.examples.text import language
from lexlint.examples.text.optional_marks import Marks
from lexlint.examples.text.token_arrays import Tokens

SAMPLE_SIZE = 10_000
# A word that is commoner is no name that needs explaining, as "I" and "God" are not.
_EVERYDAY_FREQUENCY = 2e-4
_FEWEST_USES, _TOKENS_PER_USE = 3, 5000
_FEWEST_TO_DOUBT_THE_LIST, _LISTED_SHARE = 5, 0.35


class Background:
    def __init__(self, sample: Tokens, entries: Sequence[Headword] = (), words: Sequence[str] = ()) -> None:
        """`words` are more of the corpus's folded words than the sample has."""
        self.sample, self.entries, self.lang, self._words = sample, entries, sample.lang, words

    @classmethod
    def of(cls, sentences: Sequence[Sentence], lang: str, entries: Sequence[Headword] = ()) -> "Background":
        return cls(Tokens(evenly(sentences, SAMPLE_SIZE), lang), entries)

    @cached_property
    def counts(self) -> Counter[str]:
        """Of each folded token in the sample."""
        folded = self.sample.folded
        return Counter(dict(zip(folded.distinct, np.bincount(folded.ids).tolist(), strict=True)))

    @cached_property
    def names(self) -> set[str]:
        """Words that mostly have a capital even inside a sentence."""
        words, folded, inside = self.sample.words, self.sample.folded, ~self.sample.is_first_word
        lead = np.bincount(folded.ids, inside * np.where(words.where(str.istitle), 1, -1))
        frequency = language.frequency_lookup(self.lang)
        found = (folded.distinct[at] for at in np.flatnonzero(lead > 0).tolist())
        return {word for word in found if len(word) > 1 and frequency(word) < _EVERYDAY_FREQUENCY}

    @cached_property
    def fits_list(self) -> bool:
        """Whether the language's frequency list is for these texts, and not for another script or variety."""
        if not language.frequencies(self.lang):
            return False
        words = self.sample.is_spelt_word
        is_listed = self.sample.words.where(language.frequency_lookup(self.lang))[words]
        return len(is_listed) < _FEWEST_TO_DOUBT_THE_LIST or bool(is_listed.mean() >= _LISTED_SHARE)

    @cached_property
    def everyday_words(self) -> set[str]:
        """Those that these texts and the dictionary's examples use often, whatever a list says of them."""
        printed = (each.text for each in printed_examples(self.entries))
        counts = self.counts + Counter(
            language.fold(word) for text in printed for word in language.tokenize(text)
        )
        fewest = max(_FEWEST_USES, counts.total() / _TOKENS_PER_USE)
        return {word for word, uses in counts.items() if uses >= fewest} - self.names

    @cached_property
    def entries_by_form(self) -> dict[str, list[Headword]]:
        found = defaultdict(list)
        for entry in self.entries:
            for form in set(map(unmarked, (entry.text, *entry.variants))):
                found[form].append(entry)
        return dict(found)

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.counts, self.lang)

    @cached_property
    def affixes(self) -> Affixes:
        words = filter(language.is_word, [*self.counts, *self._words])
        return Affixes(self.entries, set(map(self.marks.key, words)), self.marks.key)

    @cached_property
    def fluency(self) -> Fluency:
        return Fluency(self.sample, Tokens(printed_examples(self.entries), self.lang))

    @cached_property
    def phrasing(self) -> Phrasing:
        return Phrasing(self.sample)


def printed_examples(entries: Sequence[Headword]) -> Sequence[Sentence]:
    texts = dict.fromkeys(text for entry in entries for text in entry.examples)
    return [Sentence(text) for text in evenly(list(texts), SAMPLE_SIZE // 5)]
