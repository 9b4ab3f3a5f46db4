"""Which entry and sense a morpheme of an interlinear text belongs to. The text names them, but has no ids."""

import re
import unicodedata

from lexlint.examples.sentences import Headword, Morph
from lexlint.examples.text import language
from lexlint.facts.folding import composed

_SUBSCRIPT = re.compile("[₀-₉]+$")
_TYPED_NUMBER = re.compile("[0-9₀-₉⁰¹²³⁴-⁹]{1,2}$")


def unmarked(text: str) -> str:
    """A form or gloss without the signs of an affix, a clitic or a bound root."""
    return language.fold(text).strip("-=*~ ")


def names_of(headword: Headword) -> list[tuple[str, str]]:
    """Each form by which a text may name it, with its homograph number. A typed one may end in that."""
    written = _SUBSCRIPT.search(headword.name) if headword.lemmas else _TYPED_NUMBER.search(headword.text)
    number = unicodedata.normalize("NFKC", written[0]) if written else ""
    if headword.lemmas or not written:
        return [(each, number) for each in headword.lemmas or [headword.text]]
    return [(headword.text, ""), (headword.text[: written.start()], number)]  # The digit may be a tone.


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
