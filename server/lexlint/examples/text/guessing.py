"""Works out the language of sentences or headwords that declare none."""

from collections import Counter
from collections.abc import Iterable, Sequence

from lexlint.checks.spelling import built_in, identify
from lexlint.examples.sentences import evenly
from lexlint.examples.text import language
from lexlint.examples.text.optional_marks import Marks
from lexlint.facts.folding import composed

_MOST_TEXTS = 2000
_FEWEST_TO_CONTRADICT = 50
_FAR_SHARE = 0.35


def language_of(texts: Sequence[str], hints: Iterable[str] = ()) -> str:
    """The code, or "" if no list knows enough of the words. A language in `hints` needs a little less."""
    code = identify.guess(identify.sample_of(_words(texts)), set(filter(None, map(built_in.code_of, hints))))
    return code and language.language_code(code)


def name_of_language(code: str) -> str:
    known = built_in.languages().get(built_in.code_of(code))
    return f"{known.name} ({code})" if known else "not known" if code == language.NEUTRAL else code


def is_close(lang: str, other: str) -> bool:
    """Whether one list serves both, as for Croatian and Serbian."""
    return built_in.code_of(lang) == built_in.code_of(other)


def is_far_from(texts: Sequence[str], lang: str) -> bool:
    """Whether the language has a list, and most of the words are not in it."""
    words = [word for word in _words(texts).elements() if len(word) > 3]
    if len(words) < _FEWEST_TO_CONTRADICT or not language.frequencies(lang):
        return False
    frequency, plain = language.frequency_lookup(lang), Marks((), lang).plain
    return sum(frequency(plain(word)) > 0 for word in words) < _FAR_SHARE * len(words)


def _words(texts: Sequence[str]) -> Counter[str]:
    tokens = (token for text in evenly(texts, _MOST_TEXTS) for token in language.tokenize(text))
    return Counter(composed(token).lower() for token in tokens if token[0].isalpha())
