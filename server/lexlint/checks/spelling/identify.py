"""Which language a field is in. A word list is used only where it knows most of the field's words."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from lexlint.arrays import Hashes
from lexlint.checks.spelling import built_in
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.vocabulary import FieldWords, Vocabulary
from lexlint.checks.spelling.word_list import LISTED, WordList
from lexlint.dictionary.opening import Dictionary
from lexlint.facts.columns import Field

UNKNOWN = "und"
_OWN_LANGUAGE = ("headword", "form", "example")
_SAMPLE = 400
# The share of the sample that a list must know: of a language that a tag or the header names, and of
# one that nothing names. A close relative, or the spelling of 400 years ago, reaches about .6.
NAMED, _GUESSED = 0.7, 0.8
# Two lists that both know enough must lie so far apart.
_LEAD = 0.12
# A list is not even loaded unless its commonest words make up this share.
_LIKELY = 0.08
# So many imagined words side with the tag, or against a guess, so that a few words settle nothing.
_DOUBT = 3
# Of a field's sample, the share that another field of its language has too.
_SHARED = 0.4
# A field that quotes other languages needs only so much of a language that another field is in:
# if its tag names that language, and if it has none.
_TAGGED, _MIXED = 0.25, 0.4
_SMALL = 30

Load = Callable[[str], WordList]


@dataclass(frozen=True, order=True)
class Language:
    # The code of a built-in list, any other tag, or `UNKNOWN`.
    tag: str
    has_list: bool = False
    # What tells one unknown language from another.
    place: str = ""

    @property
    def traits(self) -> built_in.Language:
        name = "this language" if self.tag == UNKNOWN else self.tag
        return built_in.languages().get(self.tag) or built_in.Language(name)

    @property
    def name(self) -> str:
        return self.traits.name

    def is_called(self, tag: str) -> bool:
        return f"{self.tag}-".startswith(f"{normal_tag(tag)}-")


def normal_tag(tag: str) -> str:
    return built_in.code_of(tag) or tag.lower()


def sample_of(words: Mapping[str, int] | FieldWords) -> Hashes:
    """The commonest words, as those are seldom rare or misspelt.

    Short ones are in every language, and long ones may be compounds or have lost their spaces.
    """
    own = words if isinstance(words, FieldWords) else FieldWords(words)
    is_fit = (own.lengths > 3) & (own.lengths < 13)
    hashes, counts = own.hashes[is_fit], own.counts[is_fit]
    if len(counts) > _SAMPLE:
        is_common = counts >= np.partition(counts, -_SAMPLE)[-_SAMPLE]
        hashes, counts = hashes[is_common], counts[is_common]
    return hashes[np.lexsort((hashes, -counts))[:_SAMPLE]]


def coverage(words: WordList, sample: Hashes, is_trusted: bool) -> float:
    known = np.count_nonzero(words.table[sample] & LISTED)
    return float(known + _DOUBT * is_trusted) / (len(sample) + _DOUBT)


def languages_of(vocabulary: Vocabulary, dictionary: Dictionary, load: Load) -> dict[Field, Language]:
    """The largest fields come first, and the smaller may be found to share their language."""
    languages: dict[Field, Language] = {}
    hints, declared = set(vocabulary.hints), dictionary.settings.spelling.languages
    for field, words in sorted(vocabulary.fields.items(), key=lambda pair: -len(pair[1].words)):
        if tag := dictionary.dialect.best_fit(declared, field.path, field.attribute):
            language = Language(normal_tag(tag), bool(built_in.code_of(tag)))
        else:
            language = _language_of(field, sample_of(words), hints, load)
        if language.has_list:
            hints.add(language.tag)
        languages[field] = language
    unnamed, used = dict[Language, Table](), {each.tag for each in languages.values() if each.has_list}
    for field, language in languages.items():
        words, is_set = (
            vocabulary.fields[field],
            dictionary.dialect.best_fit(declared, field.path, field.attribute),
        )
        if not (language.has_list or is_set) and (
            code := _among_quotations(field, language, words, used, load)
        ):
            languages[field] = Language(code, True)
        elif language.tag == UNKNOWN:
            languages[field] = _unnamed(field, words, unnamed)
    return languages


def _language_of(field: Field, sample: Hashes, hints: set[str], load: Load) -> Language:
    if field.language and field.language != UNKNOWN:
        code = built_in.code_of(field.language)
        has_list = bool(code) and coverage(load(code), sample, True) >= NAMED
        return Language(normal_tag(field.language), has_list)
    code = guess(sample, hints, load)
    return Language(code or UNKNOWN, bool(code))


def _among_quotations(field: Field, language: Language, words: FieldWords, used: set[str], load: Load) -> str:
    """The list of another field that knows enough of this one, which may quote other languages."""
    if field.purpose in _OWN_LANGUAGE:
        return ""
    if language.tag in used:
        return language.tag if coverage(load(language.tag), sample_of(words), True) >= _TAGGED else ""
    may_be = language.tag == UNKNOWN and (field.purpose == "note" or len(words.words) < _SMALL)
    return _best(used, sample_of(words), _MIXED, load) if may_be else ""


def guess(sample: Hashes, hints: set[str], load: Load = built_in.word_list) -> str:
    """The built-in list that knows the sample, or nothing. `hints` are the codes to try first."""
    if len(sample) / (len(sample) + _DOUBT) < NAMED:
        return ""
    return _best(hints, sample, NAMED, load) or _best({*hints, *_likely(sample)}, sample, _GUESSED, load)


def _unnamed(field: Field, words: FieldWords, others: dict[Language, Table]) -> Language:
    """Examples are in the language of the headwords, and other fields in that whose words they share."""
    language = Language(UNKNOWN, place="headword")
    if field.purpose not in _OWN_LANGUAGE:
        sample = sample_of(words)
        alike = (each for each, own in others.items() if len(own.find(sample)[0]) > _SHARED * len(sample))
        language = next(alike, Language(UNKNOWN, place=field.key))
    if language not in others:
        others[language] = Table.counting(words.hashes)
    return language


def _best(codes: Iterable[str], sample: Hashes, least: float, load: Load) -> str:
    shares = sorted((coverage(load(code), sample, False), code) for code in codes)
    (second, _), (first, code) = [(0.0, ""), (0.0, ""), *shares][-2:]
    return code if first >= least and (second < NAMED or first - second >= _LEAD) else ""


def _likely(sample: Hashes) -> list[str]:
    shares = {code: float(common[sample].mean()) for code, common in built_in.commonest_words().items()}
    best = heapq.nlargest(2, shares, key=shares.__getitem__)
    # Lists that share their words cannot tell their languages apart, but the counts can.
    best = [code for code in best if code not in built_in.languages()[best[0]].borrows.split()]
    return [code for code in best if shares[code] >= max(_LIKELY, 0.7 * shares[best[0]])]
