"""Finds a headword in a sentence: as it stands, inflected, or with affixes, but not in another word."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from lexlint.examples.matching.affixes import cuts, stem_of
from lexlint.examples.matching.analyses import fit, unmarked
from lexlint.examples.matching.background import Background
from lexlint.examples.matching.headword_forms import Form, Gap, forms_of
from lexlint.examples.matching.homonyms import Use
from lexlint.examples.sentences import Headword, Morph, Sentence, tidied
from lexlint.examples.text import language
from lexlint.examples.text.grammar import grammar_of, part_of_speech

_LONGEST_CLITIC = 6
_SHORTEST_WITH_PROCLITIC = 5  # A shorter word may begin with those letters by chance.


class Footing(IntEnum):
    """What a match rests on, from the surest."""

    SPELLING = 0
    LEMMA = 1
    AFFIXES = 2  # Or, in an interlinear text, an analysis that is lacking or not approved.
    GUESS = 3
    CAPITAL = 4  # It may be a name.


class Match(NamedTuple):
    tokens: Sequence[int]
    footing: Footing = Footing.SPELLING
    morph: Morph | None = None


def readings(token: str, lang: str) -> list[str]:
    """The token, and the word in it if a clitic is joined on: "l'eau", "dog's"."""
    if proclitics := grammar_of(lang).settings.proclitics:
        starts = (
            each
            for each in proclitics.split()
            if len(token) >= _SHORTEST_WITH_PROCLITIC and token.startswith(each)
        )
        return [token, *(token.removeprefix(each) for each in starts)]
    if "'" not in token and "’" not in token:
        return [token]
    start, _, end = token.replace("’", "'").partition("'")
    # Elsewhere an apostrophe is often a letter.
    if not language.frequencies(lang) or not start or not end or min(len(start), len(end)) > _LONGEST_CLITIC:
        return [token]
    if lang == "en":
        return [token] if end.lower() == "t" else [token, start]
    return [token, start, end]


class Matcher:
    def __init__(self, headword: Headword, background: Background) -> None:
        self.headword, self.background, self.lang = headword, background, background.lang
        self._grammar = grammar_of(self.lang)
        self._part = part_of_speech(headword.part_of_speech)
        self._footings: dict[tuple[str, str | None, str, str], Footing | None] = {}
        self.owns = cache(self._owns)

    @cached_property
    def forms(self) -> list[Form]:
        return forms_of(self.headword, self._grammar.settings)

    @cached_property
    def _keys(self) -> set[str]:
        return {self.background.marks.key(form.words[0]) for form in self.forms if len(form.words) == 1}

    def find(self, sentence: Sentence, tokens: Sequence[str]) -> Match | None:
        text, parse = self.headword.text, sentence.parse
        if parse and parse.morphs:
            return min(self._analysed(sentence, parse.morphs), key=lambda match: match.footing, default=None)
        # Most sentences have the word as it stands, or a tagger's lemma for it.
        column = tokens if text in tokens or not parse else parse.lemmas
        if text in column:
            match = Match((column.index(text),), Footing.SPELLING if column is tokens else Footing.LEMMA)
            if self._judged(sentence, tokens, match, text) is match:
                return match
        found = (
            match if form.bound else self._judged(sentence, tokens, match, form.words[0])
            for form in self.forms
            for match in self._placings(form, sentence, tokens)
        )
        return min(filter(None, found), key=lambda match: match.footing, default=None)

    def is_spelt_in(self, sentence: Sentence, tokens: Sequence[str]) -> bool:
        """Even if as another word."""
        placings = (
            each for form in self.forms if not form.bound for each in self._placings(form, sentence, tokens)
        )
        return any(match.footing <= Footing.LEMMA for match in placings)

    def _judged(self, sentence: Sentence, tokens: Sequence[str], match: Match, word: str) -> Match | None:
        """None if it is another word here. The entry's own examples are beyond doubt."""
        token = tokens[match.tokens[0]]
        is_plain = word.islower() and token.islower() and "-" not in tokens
        if is_plain and not self._part and not self._grammar.settings.separable_prefixes:
            return match
        if self.headword.examples and tidied(sentence.text) in self.headword.examples:
            return match
        use = Use(sentence, tokens, match.tokens, match.footing is not Footing.SPELLING, self._grammar)
        if use.is_of_another_word(word, self._part, self.background):
            return None
        is_doubtful = use.may_be_name(word, self.background) and token not in self._inside_own_examples
        return match._replace(footing=Footing.CAPITAL) if is_doubtful else match

    @cached_property
    def _inside_own_examples(self) -> set[str]:
        return {token for text in self.headword.examples for token in language.tokenize(text)[1:]}

    def _best_fit(self, morph: Morph) -> int:
        """That of the dictionary's entry which suits it best."""
        forms, entries = morph.names or [morph.form], self.background.entries_by_form
        return max(
            (fit(each, morph) for form in forms for each in entries.get(unmarked(form), ())), default=0
        )

    def _owns(self, morph: Morph) -> bool:
        own = fit(self.headword, morph)
        return own > 0 and (not self.headword.lemmas or own >= self._best_fit(morph))

    def _analysed(self, sentence: Sentence, morphs: Sequence[Sequence[Morph]]) -> Iterator[Match]:
        """The analysis decides. Spelling counts for a word with none, and for one analysed in parts."""
        assert sentence.parse
        for at, word in enumerate(morphs):
            for morph in filter(self.owns, word):
                yield Match((at,), Footing.AFFIXES if morph.is_guess else Footing.LEMMA, morph)
        for form in self.forms:
            for match in () if form.bound else self._placings(form, sentence, sentence.parse.words):
                word = morphs[match.tokens[0]]
                is_taken = len(word) == 1 and (word[0].names or self._best_fit(word[0]))
                if match.footing is Footing.SPELLING and (len(match.tokens) > 1 or not is_taken):
                    yield match._replace(footing=Footing.AFFIXES)

    def footing(
        self, token: str, word: str, bound: str = "", tagged_lemma: str | None = None
    ) -> Footing | None:
        """How surely the token is a form of this word of the headword, if at all."""
        asked = token, tagged_lemma, word, bound
        if asked not in self._footings:
            parts = readings(token, self.lang)
            found = [self._footing(each, word, bound, tagged_lemma) for each in parts]
            # A clitic is no part of an affix: "factory's" is no form of "factor".
            has_clitic = len(parts) > 1 and not self._grammar.settings.proclitics
            if not bound and has_clitic and (found[0] or 0) >= Footing.AFFIXES:
                del found[0]
            self._footings[asked] = min((each for each in found if each is not None), default=None)
        return self._footings[asked]

    def _footing(self, token: str, word: str, bound: str, lemma: str | None) -> Footing | None:
        marks, lemma_of = self.background.marks, language.lemmatizer(self.lang)
        spelt, key = marks.key(token), marks.key(word)
        if marks.contradict(token, word):
            return None
        # A bound root may stand alone, but "ness" and "pro" are other words than the affixes.
        may_stand_alone = not bound or not language.frequencies(self.lang)
        if spelt == key:
            return Footing.SPELLING if may_stand_alone else None
        if language.is_unspaced(key):
            return None
        lemma = lemma or marks.lemma(token)
        if lemma and marks.key(lemma) == key and may_stand_alone:
            return Footing.LEMMA
        if bound:
            return Footing.AFFIXES if stem_of(key) in spelt and self._has_affix(spelt, key, bound) else None
        if lemma:
            # A listed word has its own lemma: "party" is no form of "art". But the lists give some forms
            # a prefix that they do not have, as in "weiteressen" for "gegessen".
            lemma = marks.key(lemma)
            is_misfiled = len(key) > 3 and lemma.endswith(key) and lemma[0] != spelt[0]
            return Footing.AFFIXES if is_misfiled and self._grammar.settings.separable_prefixes else None
        if stem_of(key) not in spelt:
            return None
        affixes = self.background.affixes
        if affixes.explain(spelt, self._keys, key, self._part):
            return Footing.AFFIXES
        if affixes.are_known or len(key) < 3:
            return None
        # With nothing to learn from: the headword is most of the word, and stands at one end of it.
        likely = (not cut.prefix or len(cut.suffix) + len(cut.stem) <= len(key) for cut in cuts(spelt, key))
        return Footing.GUESS if any(likely) and 2 * len(key) > len(spelt) + bool(lemma_of) else None

    def _has_affix(self, spelt: str, key: str, bound: str) -> bool:
        """What is left must be a word, or a stem of the dictionary, where there are any to look up."""
        affixes, frequency = self.background.affixes, language.frequency_lookup(self.lang)
        is_prefix = not bound.startswith("-")
        if affixes.explain(spelt, self._keys, key, self._part) and len(key) > 3:
            return True
        if self.background.entries and not language.frequencies(self.lang):
            cut = affixes.best_cut(spelt)
            return cut is not None and key in (cut.prefix if is_prefix else cut.stem[-1] + cut.suffix)
        for before, _, after in cuts(spelt, key):
            rest = after if is_prefix else before
            is_placed = (
                not before if is_prefix else bound.endswith("-") or len(after) < 2 or affixes.may_end(after)
            )
            is_word = len(rest) > 2 and any(frequency(each) for each in (rest, rest + "e", rest[:-1] + "y"))
            if rest and is_placed and (is_word or not language.frequencies(self.lang)):
                return True
        return False

    def _placings(self, form: Form, sentence: Sentence, tokens: Sequence[str]) -> Iterator[Match]:
        parse = sentence.parse
        lemmas: Sequence[str | None] = parse.lemmas if parse else [None] * len(tokens)

        def places(word: str) -> Iterator[Match]:
            start = word[:2].lower() if word.isascii() and not form.bound else ""
            for at, (token, lemma) in enumerate(zip(tokens, lemmas, strict=True)):
                # A tagged word with no marks, or its lemma, must hold the headword's first letters.
                if lemma and start not in f"{token} {lemma}".lower() and token.isascii():
                    continue
                if (footing := self.footing(token, word, form.bound, lemma)) is not None:
                    yield Match((at,), footing)
            for first, last, token in parse.joined if parse else ():
                if self.footing(token, word) is Footing.SPELLING:
                    yield Match(range(first, last + 1))

        ways = list(places(form.words[0]))
        for word, gap in zip(form.words[1:], form.gaps, strict=True):
            # One way for each place of the last word is enough, however often the words repeat.
            ends = {way.tokens[-1]: way for way in ways}
            ways = [
                Match((*ends[last].tokens, *here.tokens), max(ends[last].footing, here.footing))
                for here in (places(word) if ends else ())
                for last in range(here.tokens[0] - 1 - gap.value, here.tokens[0])
                if last in ends and self._may_part(gap, tokens, last + 1, here.tokens[0])
            ]
        return iter(ways)

    def _may_part(self, gap: Gap, tokens: Sequence[str], start: int, end: int) -> bool:
        between = tokens[start:end]
        if gap is Gap.CLAUSE:
            ends_clause = end + 1 == len(tokens) or not language.is_word(tokens[end + 1])
            return ends_clause and not {",", ";", ":", "."} & set(between)
        if gap is Gap.OBJECT and between:
            pattern = self._grammar.compiled(self._grammar.settings.object_before_particle)
            return bool(pattern.match(self._grammar.classes_of(tokens[start : end + 2], end - start, "@")))
        return all(bool(language.is_word(token)) == (gap is Gap.SLOT) for token in between)


def span_of(sentence: Sentence, match: Match) -> tuple[int, int] | None:
    """Where the matched words stand in the text, in code points, with the end left out."""
    spans = _parsed_spans(sentence) if sentence.parse else language.token_spans(sentence.text)
    (start, _), (_, end) = spans[match.tokens[0]], spans[match.tokens[-1]]
    return (start, end) if start < end else None


def _parsed_spans(sentence: Sentence) -> list[tuple[int, int]]:
    """The words of a multiword token share its span. A word that the text lacks gets an empty one."""
    assert sentence.parse
    joined = {first: (last, token) for first, last, token in sentence.parse.joined}
    spans: list[tuple[int, int]] = []
    end = 0
    while (at := len(spans)) < len(sentence.parse.words):
        last, token = joined.get(at, (at, sentence.parse.words[at]))
        start = sentence.text.find(token, end)
        # A word that is found only far ahead is another use of it.
        is_there = start >= 0 and len(sentence.text[end:start].split()) < 2
        start, end = (start, start + len(token)) if is_there else (end, end)
        spans += [(start, end)] * (last - at + 1)
    return spans
