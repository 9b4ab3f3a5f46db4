"""Which entry and sense a morpheme of an interlinear text belongs to. The text names them, but has no ids."""

import re
import unicodedata

from lexlint.examples.sentences import Headword, Morph
from lexlint.examples.text import language
from lexlint.facts.folding import composed

_NUMBERED = re.compile(r"(.*?\D)([1-9₁-₉¹²³⁴-⁹][0-9₀-₉]?)")


def unmarked(text: str) -> str:
    """A form or gloss without the signs of an affix, a clitic or a bound root."""
    return language.fold(text).strip("-=*~ ")


def names_of(headword: Headword) -> list[tuple[str, str]]:
    """Each form by which a text may name it, with its homograph number. A typed one may end in that."""
    found = _NUMBERED.fullmatch(headword.name or headword.text)
    number = unicodedata.normalize("NFKC", found[2]) if found else ""
    if not headword.lemmas:
        return [(headword.text, ""), *([(found[1], number)] if found else [])]
    # A digit may also be a letter, as in a spelling with tones.
    return [(each, "" if headword.name in headword.lemmas else number) for each in headword.lemmas]


def senses_glossed(headword: Headword, morph: Morph) -> list[int]:
    given = set(map(unmarked, morph.glosses))
    senses = [labels for _, labels in headword.senses] or [(gloss,) for gloss in headword.glosses]
    return [at for at, labels in enumerate(senses) if not given.isdisjoint(map(unmarked, labels))]


def fit(headword: Headword, morph: Morph) -> int:
    """0 if it is another entry's. The gloss outweighs the number, which changes as homographs come and go."""
    is_typed = not headword.lemmas
    if not morph.names:
        is_spelt = unmarked(morph.form) in map(unmarked, (headword.text, *headword.variants))
        return 2 * (is_spelt and (is_typed or bool(senses_glossed(headword, morph))))
    spelling = language.fold if is_typed else composed
    names = {spelling(name).lstrip("*") for name in morph.names}
    numbers = [number for name, number in names_of(headword) if spelling(name).lstrip("*") in names]
    if not numbers:
        return 0
    if is_typed:
        return morph.homograph in numbers or "" in numbers
    return 2 * bool(senses_glossed(headword, morph)) + (morph.homograph in numbers)
