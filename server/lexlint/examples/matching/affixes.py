"""A language's prefixes and suffixes, learned from a dictionary and a corpus, for words with no lemma."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexlint.examples.sentences import Headword
from lexlint.examples.text import language
from lexlint.examples.text.grammar import part_of_speech

_VOWELS = "aeiouyɛɔəɨаеиоуыяьй"
_LONGEST = 8
_SURE_STEM = 4  # A shorter one turns up by chance in other words.
_FEWEST_STEMS = 3
_PRODUCTIVE_SHARE = 0.12
_ENOUGH_AFFIXES = 5
_FEWEST_EXAMPLES = 10
_SELDOM = 0.15
_NO_WAY = 99


class Cut(NamedTuple):
    prefix: str
    stem: str
    suffix: str


def stem_of(form: str) -> str:
    """What every form of a word is taken to hold. A last vowel often gives way to an ending."""
    return form[:-1] if len(form) > 3 and form[-1] in _VOWELS else form


def cuts(word: str, form: str) -> Iterator[Cut]:
    """Each way in which the word holds the form, or its stem and another ending."""
    stem = stem_of(form)
    at = word.find(stem)
    while at >= 0 and stem:
        held = form if word.startswith(form, at) else stem
        if held == form or at + len(stem) < len(word):
            yield Cut(word[:at], held, word[at + len(held) :])
        at = word.find(stem, at + 1)


def _seldom(shown: dict[str, list[Cut]], test: Callable[[Cut], bool]) -> set[str]:
    """The parts of speech that have enough examples to tell, and hardly any that pass the test."""
    return {
        part
        for part, found in shown.items()
        if len(found) >= _FEWEST_EXAMPLES and sum(map(test, found)) < _SELDOM * len(found)
    }


class _Side:
    """The prefixes, or the suffixes."""

    def __init__(self) -> None:
        self.entries: set[str] = set()
        # All that has been seen on this side of a stem, by part of speech. "" stands for any.
        self.seen: dict[str, set[str]] = defaultdict(set)

    def add(self, affix: str, part: str) -> None:
        for each in (part, "") if affix else ():
            self.seen[each].add(affix)

    def cost(self, text: str, part: str, may_chain: bool) -> int:
        """How many affixes the text must be taken for."""
        if not text:
            return 0
        if text in self.entries or text in self.seen[part if self.seen[part] else ""]:
            return 1
        return self.pieces(text) if may_chain else _NO_WAY

    def pieces(self, text: str) -> int:
        fewest = [0]
        for end in range(1, len(text) + 1):
            starts = range(max(0, end - _LONGEST), end)
            fewest.append(
                min((fewest[at] + 1 for at in starts if text[at:end] in self.entries), default=_NO_WAY)
            )
        return fewest[-1]


class Affixes:
    def __init__(
        self, entries: Sequence[Headword], words: Collection[str], key: Callable[[str], str]
    ) -> None:
        """`words` are the corpus's, and `key` writes a word as they are written."""
        self._prefixes, self._suffixes = _Side(), _Side()
        self._forms: dict[str, set[str]] = defaultdict(set)  # With their parts of speech.
        self._by_stem: dict[str, set[str]] = defaultdict(set)
        shown: dict[str, list[Cut]] = defaultdict(list)
        for entry in entries:
            shown[part_of_speech(entry.part_of_speech)] += self._learn_entry(entry, key)
        # Verbs may take long rows of affixes and change their last vowel, where nouns do neither.
        self._never_chain = _seldom(shown, self._is_chain)
        self._keep_vowel = _seldom(shown, lambda cut: cut.stem not in self._forms)
        self._learn_corpus(words)
        sides = self._prefixes, self._suffixes
        self.are_known = sum(len(side.entries | side.seen[""]) for side in sides) >= _ENOUGH_AFFIXES
        self.best_cut = lru_cache(language.CACHED_WORDS)(self._best_cut)

    def explain(self, word: str, forms: Collection[str], form: str, part: str) -> bool:
        """Whether the word is `form` with known affixes, and no better explained by another entry."""
        fitting = [len(cut.stem) for cut in cuts(word, form) if self._fits(cut, form, part)]
        if not fitting:
            return False
        rival = self.best_cut(word)
        if rival is None or rival.stem in forms or rival.stem in map(stem_of, forms):
            return True
        return len(stem_of(rival.stem)) <= len(stem_of(form)) and word not in self._forms

    def may_end(self, text: str) -> bool:
        return self._suffixes.cost(text, "", may_chain=True) < _NO_WAY

    def _is_chain(self, cut: Cut) -> bool:
        sides = (self._prefixes, cut.prefix), (self._suffixes, cut.suffix)
        return any(1 < side.pieces(text) < _NO_WAY for side, text in sides)

    def _fits(self, cut: Cut, form: str, part: str) -> bool:
        """The shorter the stem, the fewer affixes it can vouch for."""
        if cut.stem != form and part in self._keep_vowel:
            return False
        chains, size = part not in self._never_chain, len(cut.stem)
        cost = self._prefixes.cost(cut.prefix, part, chains) + self._suffixes.cost(cut.suffix, part, chains)
        return cost <= (size + 1 if chains and size > 2 else max(size - 2, min(size - 1, 1)))

    def _held(self, word: str) -> Iterator[tuple[Cut, str, str]]:
        """Each way in which the word holds a form of the dictionary, with the form and its part of speech."""
        for start in range(min(len(word), 2 * _LONGEST)):
            for end in range(max(start + 2, len(word) - _LONGEST), len(word) + 1):
                for form in self._by_stem.get(word[start:end], ()):
                    yield from ((cut, form, part) for cut in cuts(word, form) for part in self._forms[form])

    def _best_cut(self, word: str) -> Cut | None:
        fitting = (cut for cut, form, part in self._held(word) if self._fits(cut, form, part))
        return max(fitting, key=lambda cut: (len(cut.stem), cut), default=None)

    def _learn_entry(self, entry: Headword, key: Callable[[str], str]) -> list[Cut]:
        """Returns how its examples inflect it."""
        part, forms = part_of_speech(entry.part_of_speech), list[str]()
        for written in (entry.text, *entry.variants):
            marked = key(written.strip()).replace("=", "-")
            form = marked.strip("-")
            if not form or " " in form or "-" in form:
                continue
            # A hyphen also marks a root that never stands alone.
            if form != marked and not (part and len(form) >= _SURE_STEM):
                (self._suffixes if marked.startswith("-") else self._prefixes).entries.add(form)
            else:
                forms.append(form)
                self._forms[form].add(part)
                self._by_stem[stem_of(form)].add(form)
        shown = []
        for text in entry.examples if forms else ():
            words = [key(word) for word in language.tokenize(text)]
            found = [cut for word in words for form in forms for cut in cuts(word, form) if len(cut.stem) > 2]
            if found:
                shown.append(max(found, key=lambda cut: (len(cut.stem), -len(cut.prefix + cut.suffix))))
        related = [cut for word in forms[:8] for form in forms[:8] for cut in cuts(word, form)]
        for cut in (*shown, *related):
            if len(cut.stem) > 2:
                self._prefixes.add(cut.prefix, part)
                self._suffixes.add(cut.suffix, part)
        return shown

    def _learn_corpus(self, words: Collection[str]) -> None:
        """An affix joins several stems, and explains a fair share of the words that have its letters."""
        bases_of = Counter(map(stem_of, words))
        found: dict[tuple[bool, str, str], set[str]] = defaultdict(set)
        having = Counter[tuple[bool, str]]()
        for word in words:
            for size in range(1, min(_LONGEST, len(word) - _SURE_STEM + 1) + 1):
                start, rest, stem, end = word[:size], word[size:], word[:-size], word[-size:]
                having[True, start] += 1
                having[False, end] += 1
                if len(rest) >= _SURE_STEM and rest in words:
                    found[True, start, ""].add(rest)
                # The stem must be that of another word than this one.
                if len(stem) >= _SURE_STEM and (stem in words or bases_of[stem] > (stem == stem_of(word))):
                    found[False, end, ""].add(stem)
            for cut, _, part in self._held(word) if self._forms else ():
                if len(cut.stem) >= _SURE_STEM:
                    found[True, cut.prefix, part].add(cut.stem)
                    found[False, cut.suffix, part].add(cut.stem)
        for (is_prefix, affix, part), bases in found.items():
            if len(bases) >= max(_FEWEST_STEMS, _PRODUCTIVE_SHARE * having[is_prefix, affix]):
                (self._prefixes if is_prefix else self._suffixes).add(affix, part)
