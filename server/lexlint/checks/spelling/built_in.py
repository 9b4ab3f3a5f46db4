"""The word lists that come with lexlint: simplemma's forms and the vetted ones, with wordfreq's counts.

Reading those takes seconds, so the result is kept in the user's cache folder if that can be written.
"""

import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexlint import storage
from lexlint.checks.spelling import vetted
from lexlint.checks.spelling.packed import hash_words
from lexlint.checks.spelling.word_list import GATHERED, RARE, VETTED, Arrays, WordList, arrays_of
from lexlint.errors import LexlintError

# Raise it when what is kept in the cache changes.
VERSION = 3
_COMMONEST = 3_000

T = TypeVar("T")


class Language(msgspec.Struct, frozen=True):
    name: str
    also: str = ""
    borrows: str = ""
    counts: str = ""
    counted_like: str = ""
    compounds: bool = False
    nouns: bool = False
    twice: str = ""


@cache
def languages() -> dict[str, Language]:
    table = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    return msgspec.convert(table, dict[str, Language])


@cache
def _codes() -> dict[str, str]:
    return {
        name: code
        for code, each in languages().items()
        for name in (code, each.name.lower(), *each.also.split())
    }


def code_of(tag: str) -> str:
    """The built-in list for a language's tag or name, or nothing."""
    return _codes().get(tag.lower().replace("_", "-").partition("-")[0], "")


@cache
def word_list(code: str) -> WordList:
    def make() -> Arrays:
        import langcodes
        from wordfreq.preprocess import preprocess_text

        others = chain(gathered(code), vetted.words(languages()[code].borrows))
        forms = {GATHERED: others, VETTED: vetted.words(code), RARE: vetted.words(f"{code}-rare")}
        like = languages()[code].counted_like
        as_counted = partial(preprocess_text, language=langcodes.get(like)) if like else str.casefold
        return arrays_of(forms, counted(code, "best"), as_counted)

    return WordList(_Cached(code, make).array)


@cache
def commonest_words() -> Arrays:
    """The hashes of the commonest words of each language that has counts, to tell a text's language by."""

    def make() -> Arrays:
        words = {code: [w for _, band in counted(code, "small") for w in band] for code in languages()}
        return {code: np.sort(hash_words(each[:_COMMONEST])) for code, each in words.items() if each}

    return _Cached("commonest", make).read(dict)


def gathered(code: str) -> Iterable[str]:
    from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

    return StreamDictionaryFactory().get_dictionary(code)


def counted(code: str, size: str) -> list[tuple[float, list[str]]]:
    import wordfreq

    path = wordfreq.available_languages(size).get(languages()[code].counts or code)
    bands = wordfreq.read_cBpack(path) if path else []
    return [(9 - centibels / 100, words) for centibels, words in enumerate(bands) if words]


class _Cached:
    """Arrays in a file. If it is missing or damaged, they are made, and then kept here too."""

    def __init__(self, name: str, make: Callable[[], Arrays]) -> None:
        from platformdirs import user_cache_path

        self._path = user_cache_path("lexlint") / "words" / f"{name}-{_versions()}.npz"
        self._make, self._made = make, dict[str, NDArray[Any]]()

    def array(self, name: str) -> NDArray[Any]:
        return self.read(lambda arrays: arrays[name])

    def read(self, take: Callable[[Arrays], T]) -> T:
        from zipfile import BadZipFile

        if not self._made:
            with (
                suppress(OSError, ValueError, EOFError, KeyError, BadZipFile),
                np.load(self._path, allow_pickle=False) as stored,
            ):
                return take(stored)
            self._made = dict(self._make())
            with suppress(LexlintError):
                storage.make_folder(self._path.parent)
                with storage.replacing(self._path) as scratch, scratch.open("wb") as file:
                    np.savez(file, allow_pickle=False, **self._made)
        return take(self._made)


@cache
def _versions() -> str:
    from importlib.metadata import version

    return f"{VERSION}-{version('simplemma')}-{version('wordfreq')}"
