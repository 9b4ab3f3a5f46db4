"""A rare value is nearly one of the field's common values.

    <gen>mm</gen>    (1,737 are m)

lexlint learns which fields are closed sets. The two may differ in case, spaces, punctuation, one
letter, or as a word and its abbreviation. Short codes that differ in one letter (`adj`, `adv`) and
values that differ in a number are taken to be different on purpose.

Fix: write the common value.
"""

import math
from collections.abc import Iterator

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.rules.closed_sets import rare_values
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import how_often, quoted

_WEIGHTS = {"case, spaces or punctuation": 3.0, "spelling": 1.5, "abbreviation": -1.5}


def find(block: Block, context: Context) -> Iterator[Finding]:
    for rare in rare_values(block, context):
        if rare.meant:
            times, field = rare.profile.values[rare.meant], rare.column.field
            score = THRESHOLD + _WEIGHTS[rare.difference] + min(math.log(times / rare.count), 7) * 0.6
            reason = (
                f"{quoted(rare.value)} occurs {how_often(rare.count)} as {field}, and "
                f"{quoted(rare.meant)} {times:,} times. They differ only in {rare.difference}."
            )
            spot = Spot(0, len(rare.value), reason, rare.meant, f"Change to {quoted(rare.meant)}")
            pattern = f"{rare.value!r} for {rare.meant!r} in {field.key}"
            yield from (
                finding_at(block, rare.column, row, spot, score, pattern, context) for row in rare.rows
            )
