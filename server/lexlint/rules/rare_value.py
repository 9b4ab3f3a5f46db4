"""A value from a closed set occurs once or twice, and resembles no common one.

    <case>akk</case>

That is weak evidence: most such values are rare but right. They are listed only with `--top`, or
once the pattern has been marked as always a mistake.

Fix: none.
"""

import math
from collections.abc import Iterator

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.rules.closed_sets import rare_values
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import counted, how_often, quoted


def find(block: Block, context: Context) -> Iterator[Finding]:
    for rare in rare_values(block, context):
        profile, field = rare.profile, rare.column.field
        score = min(math.log(profile.count / (rare.count * len(profile.values))) / 2, THRESHOLD - 1)
        if not rare.meant and score >= (context.floor - 0.7):
            reason = (
                f"{quoted(rare.value)} occurs {how_often(rare.count)} among the {profile.count:,} "
                f"values of {field}, which has only {counted(len(profile.values), 'different one')}."
            )
            spot, pattern = Spot(0, len(rare.value), reason), f"{rare.value!r} in {field.key}"
            yield from (
                finding_at(block, rare.column, row, spot, score, pattern, context) for row in rare.rows
            )
