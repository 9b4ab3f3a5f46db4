"""A value begins or ends with a space.

    <grammatical-info value="Noun ">

The space is invisible, yet the value sorts and matches as a different one. A line break at the edge
of an element, or a space beside a comment, is taken to be layout, and is not reported.

Fix: remove the space. In an element's text this is a safe fix.
"""

import re
from collections.abc import Iterator

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import NO_ROWS, Letters
from lexlint.findings import Finding
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import quoted

_EDGES = {"leading space": re.compile(r"\A\s+"), "trailing space": re.compile(r"(?<!\s)\s+\Z")}
_INDENTED_END = re.compile(rb"\n[ \t]*\0")


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    is_space = letters.table(lambda char: char.isspace() and char != "\n")
    if is_space.any():
        yield "leading space", is_space[letters.firsts].nonzero()[0]
        trailing = is_space[letters.lasts]
        trailing[letters.rows_matching(_INDENTED_END) if "\n" in letters.symbols else NO_ROWS] = False
        yield "trailing space", trailing.nonzero()[0]


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    found = _EDGES[trait].search(value)
    if not found or "\n" in found[0] or value.isspace():
        return None
    reason = f"{quoted(value)} has a {trait}."
    return Spot(*found.span(), reason, "", "Remove the space", is_safe=not column.field.attribute)


_traits = Traits(__name__, _screen, _locate, 0.2, 3.5, (Role.TEXT, Role.VALUE), whole_only=True)
learn = _traits.learn


def find(block: Block, context: Context) -> Iterator[Finding]:
    for finding in _traits.find(block, context):
        data = finding.entry.data
        if not data.startswith(b"<!--", finding.end) and not data.endswith(b"-->", 0, finding.start):
            yield finding
