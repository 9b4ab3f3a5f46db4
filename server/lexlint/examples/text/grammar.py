"""What is known of a language with no tagger: rough word classes, and patterns over them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import msgspec
import regex

from lexlint.errors import LexlintError
from lexlint.examples.text import language

_FIRST_CODE = 0x80
_CLASSES = re.compile(r"(?<!\?)<(!?)([a-z|-]+)>")
# Dictionaries name a part of speech in their own language, often cut short.
_PARTS_OF_SPEECH = {
    "adverb": r"r$|adv|przysł|нар",
    "adjective": r"[as]$|adj|agg|przym|прил",
    "verb": r"v[tirb]?$|v\.|verb|czas|глаг|(?:in)?transitiveverb|mainverb",
    "noun": r"n[mfn]?$|n\.|noun|nom$|nome$|nomen|nombre|nomina|su[bs]|sost|rzecz|сущ|commonnoun",
}


class WordClass(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A word is in it if it is one of the `words`, or else if it passes both other tests."""

    words: str = ""
    # For the word, a space and its lemma, which is empty if it is unknown.
    pattern: str = ""
    # The lemma's forms with these endings are at least `share` times as common as the lemma.
    endings: tuple[str, ...] = ()
    share: float = 0


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    classes: dict[str, WordClass]
    nouns_have_capitals: bool = False
    hyphen_makes_compounds: bool = False
    # Short forms whose full stop never ends a sentence, and in lower case those whose full stop may.
    titles: str = ""
    abbreviations: str = ""
    ordinals_have_stops: bool = False
    # Letters whose mark only some texts write, and words that are written as the start of the next.
    optional_letters: str = ""
    proclitics: str = ""
    # Words of a headword that stand for others, as "sth" does, and words that only mark a verb.
    placeholders: str = ""
    before_verbs: str = ""
    # Verb prefixes that go to the end of the clause.
    separable_prefixes: str = ""
    # Last words of a phrase that may come after an object, and a pattern for that object and its sequel.
    particles: str = ""
    object_before_particle: str = ""
    # For a part of speech, or "name": a pattern with @ before the headword, or % if that is inflected.
    unlike: dict[str, str] = {}


class Grammar:
    def __init__(self, lang: str, settings: Settings) -> None:
        self.lang, self.settings = lang, settings
        self._codes = {name: chr(_FIRST_CODE + at) for at, name in enumerate(settings.classes)}
        classes = [(self._codes[name], each) for name, each in settings.classes.items()]
        self._listed = {word: code for code, each in reversed(classes) for word in each.words.split()}
        self._open = [
            (code, regex.compile(each.pattern).match, each) for code, each in classes if each.pattern
        ]
        self._needs_lemmas = any(" " in each.pattern for each in settings.classes.values())
        self.code_of = lru_cache(language.CACHED_WORDS)(self._code_of)
        self.compiled = cache(self._compiled)

    def _code_of(self, word: str) -> str:
        """One character for the word's class."""
        if code := self._listed.get(language.fold(word)):
            return code
        lemma_of = language.lemmatizer(self.lang) if self._needs_lemmas else None
        lemma = (lemma_of(word) if lemma_of else "") or ""
        both = f"{word} {lemma}"
        for code, matches, each in self._open:
            if matches(both) and (not each.endings or self._inflects(lemma, each.endings, each.share)):
                return code
        return self._codes["mark"]

    def classes_of(self, words: Sequence[str], at: int, sign: str) -> str:
        """With the sign before the word at that place."""
        codes = "".join(map(self.code_of, words))
        return codes[:at] + sign + codes[at:]

    def _inflects(self, lemma: str, endings: tuple[str, ...], share: float) -> bool:
        listed, stems = language.frequencies(self.lang), {lemma.removesuffix("e"), lemma + lemma[-1:]}
        uses = sum(listed.get(stem + ending, 0) for stem in stems for ending in endings)
        return uses > share * listed.get(lemma, 1)

    def _compiled(self, pattern: str) -> re.Pattern[str]:
        """<a|b> is a word of either class, and <!a|b> any other. A sentence is a line."""

        def codes(found: re.Match[str]) -> str:
            names = found[2].split("|")
            if unknown := [name for name in names if name not in self._codes]:
                raise LexlintError(
                    f"A rule names the word class <{unknown[0]}>. There are: {', '.join(self._codes)}."
                )
            return "[" + ("^\\n@%" if found[1] else "") + "".join(map(self._codes.__getitem__, names)) + "]"

        try:
            return re.compile(_CLASSES.sub(codes, pattern), re.VERBOSE | re.MULTILINE)
        except re.error as error:
            raise LexlintError(f"The pattern {pattern!r} of a rule is broken: {error}.") from error


@cache
def grammar_of(lang: str) -> Grammar:
    neutral, own = language.settings_in("lexlint.examples.text", "grammars", lang)
    classes = own.get("classes", {})
    classes |= {name: each for name, each in neutral["classes"].items() if name not in classes}
    return Grammar(lang, msgspec.convert(neutral | own | {"classes": classes}, Settings))


@lru_cache(256)
def part_of_speech(label: str) -> str:
    """The open class that a dictionary's label names, or "" for any other."""
    first = label.strip().lower().partition(" ")[0].removesuffix(".")
    return next((name for name, pattern in _PARTS_OF_SPEECH.items() if re.match(pattern, first)), "")
