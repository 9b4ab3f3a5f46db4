"""Whether a word that is spelt like the headword is another word in this sentence."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from lexlint.examples.matching.background import Background
from lexlint.examples.sentences import Sentence
from lexlint.examples.text import language
from lexlint.examples.text.grammar import Grammar

# In many languages an adjective serves as an adverb too.
_TAGS = {"noun": {"NOUN", "PROPN"}, "verb": {"VERB", "AUX"}, "adjective": {"ADJ", "ADV"}, "adverb": {"ADV"}}
_OPEN_TAGS = {tag for tags in _TAGS.values() for tag in tags}


class Use(NamedTuple):
    sentence: Sentence
    tokens: Sequence[str]
    places: Sequence[int]
    is_inflected: bool
    grammar: Grammar

    def is_of_another_word(self, word: str, part: str, background: Background) -> bool:
        """`word` is the headword's first, and `part` its part of speech."""
        at, settings = self.places[0], self.grammar.settings
        tag = self.sentence.parse.tags[at] if self.sentence.parse else ""
        if word[0].isupper():
            if settings.nouns_have_capitals and not word.isupper() and self._is_no_plain_noun():
                return True
            namesakes = background.entries_by_form.get(language.fold(word), ())
            if self.tokens[at].islower() and any(each.text == word.lower() for each in namesakes):
                return True
        elif self._has_capital() and self._is_name(part, tag):
            return True
        if settings.hyphen_makes_compounds and "-" in self.tokens and self._is_in_compound():
            return True
        if len(self.places) > 1:
            return False
        if (
            settings.separable_prefixes
            and word.islower()
            and word.endswith("n")
            and self._is_split_verb(word)
        ):
            return True
        if part and tag:
            return tag in _OPEN_TAGS and tag not in _TAGS[part]
        return bool(part) and self._looks_unlike(part)

    def _is_no_plain_noun(self) -> bool:
        at = self.places[0]
        if self.tokens[at][0].islower():
            return any(token[0].isupper() for token in self.tokens)
        return at > 1 and self.tokens[at - 1][0].isupper() and self._looks_unlike("name")

    def _has_capital(self) -> bool:
        token = self.tokens[self.places[0]]
        return token[0].isupper() and not (token.isupper() and len(token) > 1)

    def _is_inside(self) -> bool:
        at = self.places[0]
        return bool(at and (language.is_word(self.tokens[at - 1]) or self.tokens[at - 1] in (",", "-")))

    def _is_name(self, part: str, tag: str) -> bool:
        """Or, in German, a noun. A capital alone does not show it: "West Bank" and "Bank Street" have two."""
        at, tokens = self.places[0], self.tokens
        if self.grammar.settings.nouns_have_capitals:
            return tag in _TAGS["noun"] or self._is_inside()
        if tag:
            return tag == "PROPN"
        # A verb may well open the sentence: "Ask Mary".
        after = tokens[self.places[-1] + 1 :][: self._is_inside() or part != "verb"]
        beside = [*tokens[max(at - 1, 1) : at], *after]
        is_paired = any(each.istitle() and len(each) > 1 and "'" not in each for each in beside)
        return is_paired or self._looks_unlike("name")

    def may_be_name(self, word: str, background: Background) -> bool:
        """Every sentence opens with a capital, so there it takes more."""
        if word[0].isupper() or not self._has_capital() or self.grammar.settings.nouns_have_capitals:
            return False
        if self._is_inside():
            return True
        is_tagged = self.sentence.parse and self.sentence.parse.tags[self.places[0]]
        is_known = background.fits_list and language.fold(self.tokens[self.places[0]]) in background.names
        return is_known and not is_tagged

    def _is_in_compound(self) -> bool:
        first, last, tokens, text = self.places[0], self.places[-1], self.tokens, self.sentence.text
        before = first > 1 and tokens[first - 1] == "-" and f"{tokens[first - 2]}-{tokens[first]}" in text
        return before or ("-" in tokens[last + 1 : last + 2] and f"{tokens[last]}-" in text)

    def _is_split_verb(self, word: str) -> bool:
        """As "stehe" in "ich stehe früh auf", which is a form of "aufstehen"."""
        clause = list(takewhile(language.is_word, self.tokens[self.places[0] + 1 :]))
        if not clause or clause[-1] not in self.grammar.settings.separable_prefixes.split():
            return False
        # After "und" the prefix is that of the next verb.
        joining = self.grammar.settings.classes["and"].words.split()
        is_verb = language.frequency_lookup(self.grammar.lang)(clause[-1] + word) > 0
        return is_verb and set(joining).isdisjoint(clause)

    def _looks_unlike(self, kind: str) -> bool:
        at, pattern = self.places[0], self.grammar.settings.unlike.get(kind)
        if not pattern:
            return False
        start, sign = max(at - 6, 0), "%" if self.is_inflected else "@"
        classes = self.grammar.classes_of(self.tokens[start : at + 3], at - start, sign)
        return bool(self.grammar.compiled(pattern).search(classes))
