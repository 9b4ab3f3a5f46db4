"""Finds a headword in a sentence: as it stands, inflected, or with affixes."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from lexlint.examples import language
from lexlint.examples.sentences import Headword, Sentence

_PHRASE_GAP = 2  # "gave it all up"
_CLAUSE_GAP = 25  # "fängt morgen früh an"
_LONGEST_WORD = {2: 7, 3: 12}  # A stem this short turns up by chance in a longer word.
_PARTICLES = {
    "de": "ab an auf aus bei ein fest fort her hin los mit nach statt teil um vor weg weiter zu zurück",
    "nl": "aan af bij door in mee na om op over terug toe uit voor weg",
}


class Form(NamedTuple):
    """Folded words that must come in this order, with at most `gap` tokens between two of them."""

    words: tuple[str, ...]
    gap: int
    ends_clause: bool = False
    bound: str = ""  # For an affix or a bound root, its spelling with hyphens: "ku-", "-ness", "-ek-".


class Match(NamedTuple):
    tokens: Sequence[int]
    loose: bool = False  # Found only inside a longer word, with no lemma to confirm it.


class Matcher:
    def __init__(self, headword: Headword, lang: str) -> None:
        self.headword = headword
        self.lang = lang

    @cached_property
    def forms(self) -> list[Form]:
        forms = []
        for spelling in (self.headword.text, *self.headword.variants):
            folded = language.fold(spelling).replace("_", " ")
            words = tuple(filter(language.is_word, language.tokenize(folded)))
            phrase = " " in folded.strip() and not language.is_unspaced(folded)
            if len(words) == 1 and (marked := folded.strip().replace("=", "-")) != marked.strip("-"):
                forms.append(Form(words, 0, bound=marked))
                continue
            # One token may stand between the parts of "e-mail".
            forms.append(Form(words, _PHRASE_GAP if phrase else 0 if "".join(words) in folded else 1))
            if (as_a_tagger_splits_it := tuple(folded.split())) != words:
                forms.append(Form(as_a_tagger_splits_it, 0))
            for particle in _PARTICLES.get(self.lang, "").split():
                verb = folded.removeprefix(particle)
                if spelling.islower() and verb != folded and len(verb) > 2 and verb.endswith("n"):
                    forms.append(Form((verb, particle), _CLAUSE_GAP, ends_clause=True))
        return [form for form in dict.fromkeys(forms) if form.words]

    def find(self, sentence: Sentence, tokens: Sequence[str]) -> Match | None:
        if self.headword.text in tokens:
            return Match((tokens.index(self.headword.text),))
        folded = list(map(language.fold, tokens))
        if found := self._place(folded, lambda _, key: [at for at, w in enumerate(folded) if w == key]):
            return Match(found)
        if sentence.parse and any(sentence.parse.lemmas):
            lemmas: list[str | None] = list(map(language.fold, sentence.parse.lemmas))
        else:
            lemmas = list(map(language.lemmatizer(self.lang), tokens))
        words = list(zip(folded, lemmas, strict=True))
        if found := self._place(folded, lambda _, key: [at for at, w in enumerate(words) if key in w]):
            return Match(found)

        def loosely(form: Form, key: str) -> list[int]:
            return [at for at, word in enumerate(words) if key in word or holds(*word, key, form.bound)]

        found = self._place(folded, loosely)
        return Match(found, loose=True) if found else None

    def _place(self, tokens: Sequence[str], places: Callable[[Form, str], list[int]]) -> tuple[int, ...]:
        for form in self.forms:
            # Each way to place the words so far, by the position of its last word.
            ways: dict[int, tuple[int, ...]] = {at: (at,) for at in places(form, form.words[0])}
            for key in form.words[1:]:
                ways = {
                    at: (*ways[last], at)
                    for at in (places(form, key) if ways else ())
                    for last in range(at - 1 - form.gap, at)
                    if last in ways
                }
            for last, way in ways.items():
                if not (form.ends_clause and last + 1 < len(tokens) and language.is_word(tokens[last + 1])):
                    return way
        return ()


def stem(key: str) -> str:
    """What every form of a word is taken to hold. A last vowel often gives way to an ending."""
    bare = language.without_marks(key)
    return bare[:-1] if len(bare) > 3 and bare[-1] in "aeiouyаеиоуыяьй" else bare


@lru_cache(50_000)
def holds(word: str, lemma: str | None, key: str, bound: str) -> bool:
    """Whether the folded `word` can be `key` with affixes, or have the affix `key`."""
    core, bare = stem(key), language.without_marks(word)
    if bound:
        return core in bare[1:] if bound.startswith("-") else bare.startswith(core)
    if lemma:
        # A listed word has its own lemma: "party" is no form of "art". But the lists give some forms
        # a prefix that they do not have, as in "weiteressen" for "gegessen".
        return len(key) > 3 and lemma.endswith(key) and lemma[0] != word[0]
    if language.is_unspaced(key):
        return False
    if len(core) < 2:
        return bare == core
    return core in bare and len(bare) <= _LONGEST_WORD.get(len(core), len(bare))


def span_of(sentence: Sentence, match: Match) -> tuple[int, int] | None:
    """Where the matched words stand in the text, in code points, with the end left out."""
    spans = language.token_spans(sentence.text)
    first, last = match.tokens[0], match.tokens[-1]
    if not sentence.parse:
        return spans[first][0], spans[last][1]
    words, starts = sentence.parse.words, [start for start, _ in spans]

    def start_of(at: int) -> int:
        # A parse holds words that the text does not ("in dem" for "im"), so count occurrences.
        places = [start for start in starts if sentence.text.startswith(words[at], start)]
        earlier = sum(word.startswith(words[at]) for word in words[:at])
        return places[min(earlier, len(places) - 1)] if places else sentence.text.find(words[at])

    start, end = start_of(first), start_of(last)
    return (start, end + len(words[last])) if 0 <= start <= end else None
