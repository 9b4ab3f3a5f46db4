"""Words without a tagger: tokens in any script, and the word lists that some languages have."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial

import regex

from lexlint.errors import LexlintError

NEUTRAL = "und"

_IDEOGRAPHS = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_UNSPACED = _IDEOGRAPHS + r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[\w--[{_UNSPACED}]]+"
# Where a script has no spaces, each letter is a token and a word is a run of tokens.
_TOKEN = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|[^\s\u200b]\p{{M}}*", regex.V1)
_ASCII_TOKEN = regex.compile(r"\w+(?:'\w+)*|\S", regex.ASCII)
_IDEOGRAPH = regex.compile(f"[{_IDEOGRAPHS}]")
_OPTIONAL_MARKS = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_LOWER_START = regex.compile(r"\W*\p{Changes_When_Titlecased}")
# Thai and Lao end a sentence with no mark.
_END = regex.compile(r"""(?r)[\p{Sentence_Terminal}…\u037e།\p{Thai}\p{Lao}][\s"'\p{Pi}\p{Pf}\p{Pe}]*""")

composed = partial(unicodedata.normalize, "NFC")
is_unspaced = regex.compile(f"[{_UNSPACED}]").match
is_word = regex.compile(r"\w").match
starts_in_lower_case = _LOWER_START.match
has_end_mark = _END.match


def tokenize(text: str) -> list[str]:
    return (_ASCII_TOKEN if text.isascii() and text.isprintable() else _TOKEN).findall(text)


def token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _TOKEN.finditer(text)]


def fold(word: str) -> str:
    """The spelling under which two words count as the same."""
    if word.isascii():
        return word.lower()
    return composed(word.casefold()).replace("’", "'")


def without_marks(word: str) -> str:
    """Drops tone marks, accents and vowel points, which dictionaries write and texts often do not."""
    return word if word.isascii() else _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", word))


def word_share(token: str) -> float:
    """How much of a word a token is, so that one rule on length serves every script."""
    if token.isascii():
        return token[0].isalnum()
    if not is_word(token):
        return 0
    if not is_unspaced(token):
        return 1
    return min(1, len(token) * (0.55 if _IDEOGRAPH.match(token) else 0.22))


@lru_cache(256)
def language_code(tag: str | None) -> str:
    """The language of a BCP 47 or ISO 639 tag ("deu" and "de-AT" give "de"), or else `NEUTRAL`."""
    import langcodes

    if not tag or not langcodes.tag_is_valid(tag):
        return NEUTRAL
    return langcodes.Language.get(tag).prefer_macrolanguage().language or NEUTRAL


def require_language(tag: str) -> str:
    """Like `language_code`, for a tag that a user typed and may have mistyped."""
    code = language_code(tag)
    if code == NEUTRAL and not tag.lower().startswith(NEUTRAL):
        raise LexlintError(
            f"Unknown language {tag!r}. Give an ISO 639 code such as en, de or seh, "
            f"or {NEUTRAL} for the language-neutral rules."
        )
    return code


@cache
def frequencies(lang: str) -> Mapping[str, float]:
    """Each folded word's share of running text. Empty for a language with no list."""
    if lang == NEUTRAL:
        return {}
    import wordfreq

    return wordfreq.get_frequency_dict(lang) if lang in wordfreq.available_languages() else {}


@cache
def lemmatizer(lang: str) -> Callable[[str], str | None]:
    """Looks up a word's folded lemma. Gives None for a word, or a language, that is not listed."""
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if lang not in SUPPORTED_LANGUAGES:
        return lambda word: None
    lookup = DictionaryLookupStrategy()

    @lru_cache(200_000)
    def lemma_of(word: str) -> str | None:
        lemma = lookup.get_lemma(composed(word), lang)
        return lemma and fold(lemma)

    return lemma_of
