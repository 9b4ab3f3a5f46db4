"""What the example filter learns from a whole dictionary: its words, its language and how it writes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from lexlint.checks.spelling import built_in
from lexlint.dictionary.naming import is_phonetic
from lexlint.dictionary.opening import Dictionary
from lexlint.examples.entries.lexemes import Lexeme, entries_of, outer_language, word_lexemes
from lexlint.examples.sentences import Sentence, tidied
from lexlint.examples.text.guessing import is_close, is_far_from, language_of, name_of_language
from lexlint.examples.text.language import (
    NEUTRAL,
    frequency_lookup,
    language_code,
    require_language,
    tokenize,
)
from lexlint.facts.index import Index
from lexlint.facts.letters import script_of

MOST_SURVEYED = 8000
_PRIVATE_CODE = re.compile("q[a-t][a-z]")


class Survey:
    """It keeps no part of a file, so any thread may use it."""

    def __init__(self, dictionary: Dictionary, lexemes: Sequence[Lexeme], most: int | None = None) -> None:
        """The lexemes are those of `entries_of(dictionary, most)`."""
        self.entries = [lexeme.as_headword for lexeme in lexemes]
        self.is_whole, self.paths = not most or sum(map(len, dictionary.documents)) <= most, dictionary.paths
        self._outer_tag, path = outer_language(dictionary.documents[0]), dictionary.documents[0].path
        self._of_headwords = Counter(tag for lexeme in lexemes for tag in lexeme.writing_systems)
        writings = (each for lexeme in lexemes for _, cited in lexeme.citations for each in cited.writings)
        self._of_examples = Counter((tag, _script(text)) for tag, text in writings if tag)
        self._of_glosses = Counter(
            tag for each in lexemes for s in each.senses for tag in sorted(s.gloss_languages)
        )
        words = " ".join(entry.text for entry in self.entries)
        self._is_decomposed = unicodedata.is_normalized("NFD", words) and not unicodedata.is_normalized(
            "NFC", words
        )
        chosen, own = dictionary.settings.examples.language, self._usual_of_headwords()
        if chosen or (language_code(own) != NEUTRAL and self._of_headwords.total() * 2 > len(lexemes)):
            self.language, self.is_guessed = require_language(chosen) if chosen else language_code(own), False
        else:
            self.language = self._worked_out(path.stem)
            self.is_guessed = self.language not in (NEUTRAL, language_code(self._outer_tag))
        # Languages with no code of their own must not share a taste.
        self.taste = self.language
        if self.language == NEUTRAL or _PRIVATE_CODE.fullmatch(self.language):
            name = (chosen or own).lower().partition("-x-")[2].partition("-")[0]
            if name or self.language == NEUTRAL:
                self.taste += "-" + re.sub(r"\W+", "-", name or path.stem.lower())

    @classmethod
    def of(cls, dictionary: Dictionary, index: Index, most: int | None = None) -> Self:
        return cls(dictionary, list(word_lexemes(entries_of(dictionary, most), index)), most)

    @property
    def language_name(self) -> str:
        return name_of_language(self.language) + (", judging by its words" if self.is_guessed else "")

    def in_house_spelling(self, sentence: Sentence, lexeme: Lexeme) -> Sentence:
        """With the dictionary's language tags, and its way of encoding accents."""

        def spelt(text: str) -> str:
            return tidied(unicodedata.normalize("NFD", text) if self._is_decomposed else text)

        translations: dict[str, str] = {}
        for tag, text in sentence.translations.items():
            translations.setdefault(self._translation_system(tag, text), spelt(text))
        system, known = sentence.writing_system, [*self._of_headwords, *(tag for tag, _ in self._of_examples)]
        if system not in known and not is_phonetic(system):
            system = self._writing_system(sentence.text, lexeme)
        text, source = spelt(sentence.text), tidied(sentence.source)
        return replace(sentence, text=text, source=source, translations=translations, writing_system=system)

    def _translation_system(self, tag: str, text: str) -> str:
        """One that names no language is in that of the glosses which its words fit best."""
        usual = [each for each, _ in self._of_glosses.most_common()]
        if tag:
            alike = (each for each in usual if language_code(each) == tag.lower() != NEUTRAL)
            return tag if tag in usual else next(alike, tag)

        def likelihood(system: str) -> float:
            return sum(frequency_lookup(language_code(system))(word) ** 0.1 for word in tokenize(text))

        return max(usual, key=likelihood, default=NEUTRAL if self._of_headwords else "")

    def _writing_system(self, text: str, lexeme: Lexeme) -> str:
        """That of the other examples in the text's script; failing that, the headwords' usual spelling."""
        uses = self._of_examples.copy()
        uses.update(
            (tag, _script(each)) for _, cited in lexeme.citations for tag, each in cited.writings if tag
        )
        script = _script(text)
        if uses:
            return max(uses, key=lambda pair: (pair[1] == script, not is_phonetic(pair[0]), uses[pair]))[0]
        return self._usual_of_headwords() or (self.language if self.is_guessed else self._outer_tag)

    def _usual_of_headwords(self) -> str:
        uses = self._of_headwords
        return max(uses, key=lambda tag: (not is_phonetic(tag), uses[tag]), default="")

    def _worked_out(self, name: str) -> str:
        outer = language_code(self._outer_tag)
        examples = [text for entry in self.entries for text in entry.examples]
        headwords = [entry.text for entry in self.entries]
        if outer != NEUTRAL and not built_in.code_of(outer):
            return outer  # Nothing could speak against it.
        hints = [outer, *re.findall("[a-z]+", name.lower())]
        if found := language_of(headwords, hints):
            return found if outer == NEUTRAL or not is_close(found, outer) else outer
        if outer != NEUTRAL and not is_far_from(examples + headwords, outer):
            return outer
        return language_of(examples, hints) or NEUTRAL


def _script(text: str) -> str:
    names = Counter(filter(None, map(script_of, text[:40])))
    return max(names, key=names.__getitem__, default="")
