"""A bracket or a double quotation mark has no partner.

    <quote>several (people</quote>

Labels such as `a)` and inch marks are not reported, nor is text with other elements in it.

Fix: close a bracket at the end of the value, or open one at its start.
"""

import re
from collections.abc import Iterator

from lexlint.arrays import Ints
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import Letters
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import quoted

_PAIRS = ["()", "[]", "{}", "（）", "「」"]
# Languages disagree on which of these open and which close, so they are only counted.
_QUOTES = '"“”„«»'
_QUOTATION = "quotation marks"
_LABEL = re.compile(r"(?:^|[\s,;:.])(?:\d{1,2}|\w|[ivx]{2,4})\Z")


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    for pair in _PAIRS:
        if pair[0] in letters.symbols or pair[1] in letters.symbols:
            yield pair, (letters.tally(pair[0].__eq__) != letters.tally(pair[1].__eq__)).nonzero()[0]
    is_transcription = "pron" in letters.column.field.key.lower()  # SAMPA marks stress with ".
    if not is_transcription and any(mark in letters.symbols for mark in _QUOTES):
        yield _QUOTATION, (letters.tally(_QUOTES.__contains__) & 1).nonzero()[0]


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    if trait == _QUOTATION:
        marks = [at for at, char in enumerate(value) if char in _QUOTES]
        if any(value[at - 1 : at].isdigit() and value[at] in '"”' for at in marks):
            return None
        return Spot(marks[-1], marks[-1] + 1, f"A quotation mark in {quoted(value)} has no partner.")
    opening, closing = trait[0], trait[1]
    waiting = list[int]()
    for at, char in enumerate(value):
        if char == opening:
            waiting.append(at)
        elif char == closing and waiting:
            waiting.pop()
        elif char == closing and not (_LABEL.search(value[max(at - 6, 0) : at]) and value[at + 1 :].strip()):
            first = len(value) - len(value.lstrip())
            reason = f"The {closing} in {quoted(value)} is never opened."
            return Spot(first, at + 1, reason, opening + value[first : at + 1], f"Add {opening} at the start")
    if not waiting:
        return None
    reason, rest = f"The {opening} in {quoted(value)} is never closed.", value[waiting[-1] :].rstrip()
    return Spot(waiting[-1], waiting[-1] + len(rest), reason, rest + closing, f"Add {closing} at the end")


_traits = Traits(__name__, _screen, _locate, 0.1, 5.0, (Role.TEXT,), whole_only=True)
learn, find = _traits.learn, _traits.find
