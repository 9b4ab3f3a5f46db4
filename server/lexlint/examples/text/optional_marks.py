"""Accents, tone marks and vowel points: dictionaries write many that texts leave out."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import islice

import regex

from lexlint.examples.text import language
from lexlint.examples.text.grammar import grammar_of
from lexlint.facts.folding import composed

# Hebrew and Arabic points are an aid to the reader, wherever they are written.
_POINTS = r"[\p{Mn}&&[\u0591-\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]]\u0640"
_MARK = regex.compile(rf"[\u0300-\u036f\u0653-\u0655\u1dc0-\u1dff{_POINTS}]", regex.V1)
_is_point = regex.compile(f"[{_POINTS}]", regex.V1).match
_MARKED_LETTER = regex.compile(rf"(.)((?:{_MARK.pattern})+)", regex.V1)
_HANGUL = regex.compile(r"\p{Hangul}")
_COMMON_WORDS = 20_000
_FEWEST_LISTED = 4
_WRITTEN_SHARE = 0.02
_ENOUGH_WORDS = 2000


def _decomposed(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def bare(word: str) -> str:
    """Folded, and without any mark."""
    return word.lower() if word.isascii() else _MARK.sub("", _decomposed(language.fold(word)))


def _uses(words: Collection[str]) -> Counter[str]:
    marked = (_decomposed(word) for word in words if not word.isascii())
    return Counter(mark for word in marked for mark in set(_MARK.findall(word)) if not _is_point(mark))


@cache
def _listed(lang: str) -> tuple[frozenset[str], frozenset[tuple[str, str, bool]]]:
    """The common words that have marks, and the marks that several have: on which letter, and if on the last.

    So Croatian writes ć but no ú, and Italian writes à only at the end.
    """
    words = [word for word in islice(language.frequencies(lang), _COMMON_WORDS) if not word.isascii()]
    uses = Counter(
        (found[1], mark, found.end() == len(word))
        for word in map(_decomposed, words)
        for found in _MARKED_LETTER.finditer(word)
        for mark in found[2]
    )
    return frozenset(words), frozenset(use for use, count in uses.items() if count >= _FEWEST_LISTED)


class Marks:
    """Knows which marks belong to the spelling of a text, given its distinct words. The rest are optional."""

    def __init__(self, words: Collection[str], lang: str) -> None:
        uses, self._lang = _uses(words), lang
        self._usual = {mark for mark, n in uses.items() if n >= max(2, _WRITTEN_SHARE * len(words))}
        # A large text that never has a mark of its language was typed without it.
        self._seen = set(uses) if len(words) >= _ENOUGH_WORDS else None
        optional = _uses(grammar_of(lang).settings.optional_letters)
        self._left_out = {mark for mark in optional if uses[mark] < max(2, _WRITTEN_SHARE * len(words) / 4)}
        self.plain = lru_cache(language.CACHED_WORDS)(self._plain)

    def _plain(self, word: str) -> str:
        """Without the optional marks, but in its own case."""
        if word.isascii():
            return word

        def kept(found: regex.Match[str]) -> str:
            place = found[1].lower(), found.end() == len(found.string)
            return found[1] + "".join(mark for mark in found[2] if self._is_written(mark, word, *place))

        return composed(_MARKED_LETTER.sub(kept, _decomposed(word)))

    def _is_written(self, mark: str, word: str, letter: str, is_last: bool) -> bool:
        if not language.frequencies(self._lang):
            return mark in self._usual
        if _is_point(mark) or mark in self._left_out or (self._seen is not None and mark not in self._seen):
            return False
        common_words, uses = _listed(self._lang)
        is_usual = (letter, mark, False) in uses or (is_last and (letter, mark, True) in uses)
        return is_usual or language.fold(word) in common_words

    def key(self, word: str) -> str:
        """Korean is spelt out in letters, since its endings join a syllable."""
        folded = language.fold(self.plain(word))
        return _decomposed(folded) if _HANGUL.match(folded) else folded

    def lemma(self, word: str) -> str | None:
        lemma_of = language.lemmatizer(self._lang)
        return (lemma_of(word) or lemma_of(self.plain(word))) if lemma_of else None

    def contradict(self, word: str, other: str) -> bool:
        """Whether both have optional marks, and different ones: за́мок and замо́к."""
        if word.isascii() or other.isascii():
            return False
        # The last letter's points are often an ending.
        shared = min(len(bare(word)), len(bare(other)))
        these, those = (self._optional(each, shared) for each in (word, other))
        return bare(word)[:shared] == bare(other)[:shared] and not (these <= those or those <= these)

    def _optional(self, word: str, letters: int) -> set[tuple[int, str]]:
        found, letter, written = set(), 0, set(_decomposed(self.plain(word)))
        for char in _decomposed(word):
            if not _MARK.match(char):
                letter += 1
            elif char not in written and letter + bool(_is_point(char)) <= letters:
                found.add((letter, char))
        return found
