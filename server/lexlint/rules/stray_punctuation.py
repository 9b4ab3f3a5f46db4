"""A value is only punctuation, has a separator at its edge, or has one twice.

    <orth>frugis,</orth>

These are the traces of a list that was cut up, or of text that was deleted. A lone question mark
is taken to mean "not known yet".

Fix: remove the mark, unless it is all that the value holds.
"""

import re
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import Letters
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import quoted

_SEPARATORS = ",;،؛、，；"
_PLACES = {
    "a separator at the start": re.compile(rf"\A[{_SEPARATORS}][\s{_SEPARATORS}]*"),
    "a separator at the end": re.compile(rf"(?<![\s{_SEPARATORS}])[\s{_SEPARATORS}]*[{_SEPARATORS}]\Z"),
    "two separators in a row": re.compile(rf"(?<=[{_SEPARATORS}])[{_SEPARATORS}]+"),
}
_BARE = "nothing but punctuation"


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    is_mark = letters.table(lambda char: char in _SEPARATORS or char in " .:!")
    short = ((letters.lengths <= 3) & is_mark[letters.firsts]).nonzero()[0]
    yield _BARE, short[is_mark[letters.lasts[short]]]
    at = letters.positions(_SEPARATORS.__contains__)
    if len(at):
        start, end, twice = _PLACES
        yield start, letters.rows_at(at[letters.ids[at - 1] == 0])
        yield end, letters.rows_at(at[letters.ids[at + 1] == 0])
        yield twice, distinct(letters.rows_at(at[1:][np.diff(at) == 1]))


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    if not any(map(str.isalnum, value)):
        return (
            Spot(0, len(value), f"{quoted(value)} is {_BARE}.") if trait == _BARE and value.strip() else None
        )
    found = _PLACES[trait].search(value) if trait != _BARE else None
    return found and Spot(
        *found.span(), f"{quoted(value)} has {trait}.", "", f"Remove {quoted(found[0].strip())}"
    )


_traits = Traits(__name__, _screen, _locate, 0.03, 5.0, (Role.TEXT,), whole_only=True)
learn, find = _traits.learn, _traits.find
