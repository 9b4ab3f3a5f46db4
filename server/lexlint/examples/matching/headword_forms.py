"""From a headword as a dictionary writes it to the words that a sentence must have."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from lexlint.examples.sentences import Headword
from lexlint.examples.text import language
from lexlint.examples.text.grammar import Settings, part_of_speech
from lexlint.facts.folding import composed

# Homograph numbers, the signs of a doubtful or reconstructed word, and those for stress and syllables.
_NOT_SPELLING = re.compile(r"(?<=[^\W\d]{2})[1-9]$|[⁰¹²³⁴-⁹₀-₉]+$|^[¹²³⁴-⁹*†?]+|[ˈˌ‧|]|(?<!l)·|·(?!l)")
_ALTERNATIVES = re.compile(r"\s*[,;]\s+|\s+/\s+")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_O_OR_U = re.compile("(?<!ו)[\u05b9\u05bb][\u05bc-\u05c2]*+(?![וא])")
_I = re.compile("\u05b4[\u05bc-\u05c2]*+(?!י)")


class Gap(Enum):
    """What may stand before a word of a phrase. The value is the most tokens."""

    NONE = 0
    MARK = 1  # "e-mail"
    OBJECT = 3  # "gave it up"
    SLOT = 4  # "make up one's mind"
    CLAUSE = 25  # "fängt morgen früh an"


class Form(NamedTuple):
    words: tuple[str, ...]
    gaps: tuple[Gap, ...] = ()  # One for each word after the first.
    bound: str = ""  # For an affix or a bound root, its spelling with hyphens: "ku-", "-ness", "-ek-".


def forms_of(headword: Headword, grammar: Settings) -> list[Form]:
    spellings = [each for text in (headword.text, *headword.variants) for each in _spellings(text)]
    spellings += [full for each in spellings for full in _with_vowel_letters(each)]
    is_verb = part_of_speech(headword.part_of_speech) == "verb"
    forms = [form for spelling in spellings for form in _forms(spelling, grammar, is_verb)]
    # A short affix among a word's variants would be found everywhere.
    is_word = bool(forms) and not forms[0].bound
    return [
        form
        for form in dict.fromkeys(forms)
        if form.words
        and not (is_word and form.bound and len(form.words[0]) < 4 and form.words != forms[0].words)
    ]


def _spellings(text: str) -> Iterator[str]:
    first, *others = _ALTERNATIVES.split(composed(text).replace("_", " ").strip())
    # After a comma come other spellings, endings ("amicus, -i"), or the rest of a saying.
    is_list = " " not in first and not any(" " in other for other in others)
    for each in [first, *(o for o in others if o[:2] == first[:2])] if is_list else [text.replace("_", " ")]:
        for spelling in (_BRACKETED.sub("", each), _BRACKETED.sub(r"\1", each)):
            yield _NOT_SPELLING.sub("", spelling.strip())


def _with_vowel_letters(spelling: str) -> list[str]:
    """Hebrew without points writes ו for o and u, and mostly י for i."""
    if not _O_OR_U.search(spelling) and not _I.search(spelling):
        return []
    with_vav = _O_OR_U.sub(r"\g<0>ו", spelling)
    return [with_vav, _I.sub(r"\g<0>י", with_vav)]


def _forms(spelling: str, grammar: Settings, is_verb: bool) -> Iterator[Form]:
    parts, marked = spelling.split(), spelling.replace("=", "-")
    words = tuple(filter(language.is_word, language.tokenize(spelling)))
    if len(words) == 1 and marked != marked.strip("-"):
        yield Form(words, bound=marked)
        return
    if len(parts) > 1 and parts[0] in (grammar.before_verbs.split() if is_verb else ()):
        parts = parts[1:]
    yield (form := _phrase(parts, grammar))
    if len(words) > len(parts) and not language.is_unspaced(spelling):
        yield Form(tuple(parts), (Gap.NONE,) * (len(parts) - 1))  # As a tagger splits it.
    for prefix in grammar.separable_prefixes.split() if len(form.words) == 1 else ():
        verb = form.words[0].removeprefix(prefix)
        if verb.islower() and verb != form.words[0] and len(verb) > 2 and verb.endswith("n"):
            yield Form((verb, prefix), (Gap.CLAUSE,))


def _phrase(parts: list[str], grammar: Settings) -> Form:
    placeholders = {*grammar.placeholders.split(), "", "…"}
    is_open = [language.fold(part).rstrip(".") in placeholders for part in parts]
    words: list[str] = []
    gaps: list[Gap] = []
    gap = Gap.NONE
    for part, is_slot in zip(parts, is_open, strict=True):
        if is_slot and not all(is_open):
            gap = Gap.SLOT
            continue
        for token in language.tokenize(part):
            if language.is_word(token):
                words.append(token)
                gaps.append(gap)
                gap = Gap.NONE
            elif gap is Gap.NONE:
                gap = Gap.MARK
    if len(words) == 2 and gaps[1] is Gap.NONE and words[1] in grammar.particles.split():
        gaps[1] = Gap.OBJECT
    return Form(tuple(words), tuple(gaps[1:]))
