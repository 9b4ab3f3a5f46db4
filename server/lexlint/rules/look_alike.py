"""A word has a letter of another script that looks like one of its own.

    <orth>λόγoς</orth>    (the o is Latin)

Such a word looks right but is never found by a search. An orthography that borrows a letter, as
many borrow Greek β or χ, does so often and is left alone.

Fix: write the letter in the word's own script.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct
from lexlint.facts.columns import Column
from lexlint.facts.letters import Letters, script_of
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import character, quoted

# Column by column, letters that look the same. A space marks a gap.
_ALIKE = {
    "Latin": "ABCEHIJKMNOPSTXYZaceijopsxyvuk  ",
    "Greek": "ΑΒϹΕΗΙ ΚΜΝΟΡ ΤΧΥΖαϲ ι ορ χγνυκΓΠ",
    "Cyrillic": "АВСЕНІЈКМ ОРЅТХУ асеіјорѕху  кГП",
}
_TRAIT = "two scripts in one word"


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    numbers = {script: 1 << place for place, script in enumerate(_ALIKE)}
    table = np.array([numbers.get(script_of(char), 0) for char in letters.symbols], np.uint8)
    if len(set(table.tolist()) - {0}) > 1:
        scripts = letters.spread(table)
        pairs = scripts[:-1] | scripts[1:]
        yield _TRAIT, distinct(letters.rows_at((pairs & (pairs - np.uint8(1))).nonzero()[0]))


def _twin(char: str, script: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", char))
    place = _ALIKE.get(script_of(char), "").find(base)
    return unicodedata.normalize("NFC", _ALIKE[script][place] + "".join(marks)).strip() if place >= 0 else ""


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    for word in re.finditer(r"[^\W\d_]+", value):
        scripts = Counter(filter(_ALIKE.__contains__, map(script_of, word[0])))
        for own, _ in scripts.most_common() if len(scripts) > 1 else ():
            strangers = [char for char in word[0] if script_of(char) not in ("", own)]
            if len(strangers) * 2 <= len(word[0]) and all(_twin(char, own) for char in set(strangers)):
                mended = word[0].translate({ord(char): _twin(char, own) for char in set(strangers)})
                reason = f"The {own} word {quoted(word[0])} holds {character(strangers[0])}."
                return Spot(*word.span(), reason, mended, f"Write it all in {own} letters")
    return None


_traits = Traits(__name__, _screen, _locate, 0.05, 6.0)
learn, find = _traits.learn, _traits.find
