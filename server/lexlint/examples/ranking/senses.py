"""Which sense a sentence fits: by its morpheme's gloss, or by the content words that they share."""

from collections import Counter
from collections.abc import Iterable

from lexlint.examples.matching.analyses import senses_glossed
from lexlint.examples.sentences import Headword, Morph, Sentence
from lexlint.examples.text import language

_STEM_LENGTH = 5


class Senses:
    def __init__(self, headword: Headword, lang: str) -> None:
        self._headword, self._lang = headword, lang
        self._own: frozenset[str] = frozenset()
        self._own = self.content(" ".join((headword.text, *headword.variants)))
        glosses = [self.content(gloss) for gloss in headword.glosses]
        uses = Counter(word for gloss in glosses for word in gloss)
        self._clues = [{word for word in gloss if uses[word] == 1} for gloss in glosses]

    def content(self, text: str) -> frozenset[str]:
        """Stems of the words that carry the text's topic, but for the headword."""
        return frozenset(self._stems(language.tokenize(language.fold(text)))) - self._own

    def best_fit(self, sentence: Sentence, morph: Morph | None) -> int | None:
        """The sense's place among the glosses, or None where the words do not tell."""
        if len(self._clues) < 2:
            return 0 if self._clues else None
        if morph and len(glossed := senses_glossed(self._headword, morph)) == 1:
            return glossed[0]
        content = self.content(" ".join([sentence.text, *sentence.translations.values()]))
        shared = [len(content & clues) for clues in self._clues]
        return shared.index(max(shared)) if shared.count(max(shared)) == 1 else None

    def _stems(self, words: Iterable[str]) -> Iterable[str]:
        listed = language.frequencies(self._lang)
        for word in words:
            if language.is_unspaced(word):
                yield word
            elif len(word) > (2 if listed else 3) and listed.get(word, 0) < language.FUNCTION_WORD_FREQUENCY:
                yield word.removesuffix("s")[:_STEM_LENGTH]
