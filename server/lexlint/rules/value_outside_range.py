"""A value is not in its list in the `.lift-ranges` file.

    <grammatical-info value="Nuon">

The file beside the export, of the same name, and the ranges in the export's own header are read.
A list that most of the values are missing from is taken to be incomplete, and is not used.

Fix: write the listed value that it nearly is, if there is one.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import partial

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.findings import Finding
from lexlint.rules.closed_sets import values_of
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.slips import is_slip
from lexlint.wording import quoted
from lexlint.xml.tokens import attributes_of, name_of

NEEDS_NO_NORM = True


def _range_name(field: Field) -> str:
    token = field.path[-1]
    if field.attribute != "value":
        return ""
    return dict(attributes_of(token)).get("name", "") if name_of(token) == "trait" else name_of(token)


def _allowed(context: Context, field: Field) -> set[str]:
    allowed = {unicodedata.normalize("NFC", value) for value in context.ranges.get(_range_name(field), ())}
    profile = context.model.fields.get(field.key)
    seen = Counter(profile.values or profile.common_values) if profile else Counter()
    listed = sum(count for value, count in seen.items() if unicodedata.normalize("NFC", value) in allowed)
    return allowed if listed * 2 >= seen.total() else set()


def _nearest(allowed: set[str], value: str) -> str | None:
    return next((each for each in sorted(allowed) if is_slip(value, each)), None)


def find(block: Block, context: Context) -> Iterator[Finding]:
    for column in block.columns if context.ranges else ():
        field = column.field
        allowed = context.remember((__name__, field), partial(_allowed, context, field))
        for value, rows in values_of(column) if allowed else ():
            if value and unicodedata.normalize("NFC", value) not in allowed:
                meant = context.remember((__name__, field, value), partial(_nearest, allowed, value))
                reason = (
                    f"{quoted(value)} is not among the {len(allowed):,} values "
                    f"of the range {_range_name(field)}."
                )
                spot = Spot(0, len(value), reason, meant, f"Change to {quoted(meant or '')}")
                score, pattern = THRESHOLD + (5 if meant else 3), f"{value!r} in {field.key}"
                yield from (finding_at(block, column, row, spot, score, pattern, context) for row in rows())
