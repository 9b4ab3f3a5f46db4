"""A value is several times as long as nearly all others of its field.

    <orth>bako a small boat cut from one trunk and used on the lake</orth>

It has often swallowed the field after it. In a field of free text, where lengths have a long tail,
this says little and is listed only with `--top`.

Fix: none.
"""

import math
from collections.abc import Iterator

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.letters import texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted

_FEWEST_VALUES = 100


def find(block: Block, context: Context) -> Iterator[Finding]:
    for letters in texts_of(block, (Role.TEXT,)):
        column = letters.column
        profile = context.model.fields.get(column.field.key)
        if profile is None or profile.count < _FEWEST_VALUES or profile.values:
            continue
        # The wider the gap from the middle length to the long ones, the further out a value must be.
        spread = max(profile.long / max(profile.median, 1), 2.5)
        for row in (letters.lengths > max(2 * profile.long, 25)).nonzero()[0].tolist():
            value = column.value(row)
            length = len(" ".join(value.split()))
            score = THRESHOLD + min(4 * math.log(max(length, 1) / (spread * max(profile.long, 10))), 2.5)
            reason = (
                f"{quoted(value)} has {length:,} characters. "
                f"99% of the {profile.count:,} values of {column.field} have at most {profile.long:,}."
            )
            yield finding_at(
                block, column, row, Spot(0, len(value), reason), score, f"long {column.field.key}", context
            )
