"""Words without a tagger: tokens in any script, and the word lists that some languages have."""

import gzip
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib import resources
from typing import Any

import msgspec
import regex

from lexlint.errors import LexlintError
from lexlint.facts.folding import composed

NEUTRAL = "und"
# The codes under which the two libraries keep these languages.
_FREQUENCY_LISTS = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb"}
_LEMMA_LISTS = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb", "fil": "tl"}
CACHED_WORDS = 100_000
# A word with a larger share of running text is taken for a function word.
FUNCTION_WORD_FREQUENCY = 7e-4

_IDEOGRAPHS = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_UNSPACED = _IDEOGRAPHS + r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[\w--[{_UNSPACED}]]+"
# Where a script has no spaces, each letter is a token and a word is a run of tokens.
_TOKEN = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|[^\s\u200b]\p{{M}}*", regex.V1)
_ASCII_TOKEN = regex.compile(r"\w+(?:'\w+)*|\S", regex.ASCII)
_IDEOGRAPH = regex.compile(f"[{_IDEOGRAPHS}]")
_STRESS = regex.compile("[\u0300\u0301]")
_LOWER_START = regex.compile(r"\W*\p{Changes_When_Titlecased}")
# For a class of characters. Unicode's own list lacks the marks of Tibetan, and long lacked those of Khmer.
END_MARKS = r"\p{Sentence_Terminal}།༎។៕"
# Thai and Lao end a sentence with no mark.
_END = regex.compile(rf"""(?r)[{END_MARKS}…\u037e\p{{Thai}}\p{{Lao}}][\s"'\p{{Pi}}\p{{Pf}}\p{{Pe}}]*""")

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
    return composed(word.casefold()).replace("’", "'").replace("i\u0307", "i")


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


def settings_in(package: str, folder: str, lang: str) -> list[dict[str, Any]]:
    """The neutral settings in that folder, and then the language's own, which may be none."""
    files = (resources.files(package) / folder / f"{name}.toml" for name in (NEUTRAL, lang))
    return [tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {} for file in files]


@cache
def frequencies(lang: str) -> Mapping[str, float]:
    """Each folded word's share of running text. Empty for a language with no list."""
    if lang == NEUTRAL:
        return {}
    import wordfreq

    code = _FREQUENCY_LISTS.get(lang, lang)
    # The Korean list holds morphemes, which only a tagger can find in a word.
    return (
        wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() and code != "ko" else {}
    )


def listed_parts(word: str, lang: str) -> list[str]:
    """The word as the frequency list would write it: "C’est" is "c" and "est"."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text
    from wordfreq.tokens import simple_tokenize

    if lang == "zh":
        word = word.translate(_simplified_characters())
    code = "sr" if _FREQUENCY_LISTS.get(lang) == "sh" else lang  # Only this one takes both alphabets.
    parts: list[str] = simple_tokenize(preprocess_text(word.replace("’", "'"), Language.get(code)))
    return parts


@cache
def _simplified_characters() -> dict[int, str]:
    """The list has no traditional ones. wordfreq's own converter would need a word splitter installed."""
    packed = (resources.files("wordfreq") / "data" / "_chinese_mapping.msgpack.gz").read_bytes()
    return msgspec.msgpack.decode(gzip.decompress(packed), type=dict[int, str])


@cache
def frequency_lookup(lang: str) -> Callable[[str], float]:
    """Gives a word's share of running text, or that of its rarest part; 0 if it is not listed."""
    listed = frequencies(lang)

    @lru_cache(CACHED_WORDS)
    def frequency(word: str) -> float:
        if not listed or (word.isascii() and word.isalpha() and lang != "tr"):
            return listed.get(word.lower(), 0)
        parts = listed_parts(word, lang)
        if not all(map(listed.__contains__, parts)):
            parts = listed_parts(_STRESS.sub("", composed(word)), lang)
        return min((listed.get(part, 0) for part in parts), default=0)

    return frequency


@cache
def lemmatizer(lang: str) -> Callable[[str], str | None] | None:
    """Looks up a word's lemma, which is None if the word is not listed. Not every language has one."""
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code, lookup = _LEMMA_LISTS.get(lang, lang), DictionaryLookupStrategy()
    if code not in SUPPORTED_LANGUAGES:
        return None
    return lru_cache(CACHED_WORDS)(lambda word: lookup.get_lemma(composed(word), code))
