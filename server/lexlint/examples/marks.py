"""Accents, tone marks and vowel points: dictionaries write many that texts leave out."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import islice

import regex

from lexlint.examples import language

# Hebrew and Arabic points are an aid to the reader, wherever they are written.
_POINTS = r"[\p{Mn}&&[\u0591-\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]]\u0640"
_MARK = regex.compile(rf"[\u0300-\u036f\u0653-\u0655\u1dc0-\u1dff{_POINTS}]", regex.V1)
_is_point = regex.compile(f"[{_POINTS}]", regex.V1).match
_COMMON_WORDS = 20_000
_LISTED_SHARE = 0.0015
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
def _listed_marks(lang: str) -> frozenset[str]:
    uses = _uses(list(islice(language.frequencies(lang), _COMMON_WORDS)))
    return frozenset(mark for mark, count in uses.items() if count >= _LISTED_SHARE * _COMMON_WORDS)


class Marks:
    """Knows which marks belong to the spelling of a text, given its distinct words. The rest are optional."""

    def __init__(self, words: Collection[str], lang: str) -> None:
        uses = _uses(words)
        if language.frequencies(lang):
            # A large text that never has a mark of its language was typed without it.
            self._written = {mark for mark in _listed_marks(lang) if uses[mark] or len(words) < _ENOUGH_WORDS}
        else:
            self._written = {mark for mark, n in uses.items() if n >= max(2, _WRITTEN_SHARE * len(words))}
        self.plain = lru_cache(language.CACHED_WORDS)(self._plain)

    def _plain(self, word: str) -> str:
        """Without the optional marks, but in its own case."""
        if word.isascii():
            return word
        kept = _MARK.sub(lambda mark: mark[0] if mark[0] in self._written else "", _decomposed(word))
        return language.composed(kept)

    def key(self, word: str) -> str:
        return language.fold(self.plain(word))

    def contradict(self, word: str, other: str) -> bool:
        """Whether both have optional marks, and different ones: за́мок and замо́к."""
        if word.isascii() or other.isascii():
            return False
        # The last letter's points are often an ending.
        shared = min(len(bare(word)), len(bare(other)))
        these, those = (self._optional(each, shared) for each in (word, other))
        return bare(word)[:shared] == bare(other)[:shared] and not (these <= those or those <= these)

    def _optional(self, word: str, letters: int) -> set[tuple[int, str]]:
        found, letter = set(), 0
        for char in _decomposed(word):
            if not _MARK.match(char):
                letter += 1
            elif char not in self._written and letter + bool(_is_point(char)) <= letters:
                found.add((letter, char))
        return found
