"""A value is several times as long as nearly all others of its field.

    “bako a small boat that is cut from one trunk and used on the lake”    (as a headword)

It has often swallowed the field after it. In a field of free text, where lengths have a long tail,
this says little and is listed only with `--top`.

Fix: none.
"""

import math
from collections.abc import Iterator

from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.letters import texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# With fewer, there is no 99th percentile.
_FEWEST_VALUES = 100


class _Lengths(Rule):
    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block, (Role.TEXT,)):
            field, profile = letters.column.field, self.profile(letters.column.field)
            is_read = self.context.notation(field) is not Notation.BOOKKEEPING
            if not is_read or not profile.long or profile.count < _FEWEST_VALUES:
                continue
            long = max(profile.long, 10)
            for value in values_in(block, letters.column, (letters.lengths > 2 * long).nonzero()[0]):
                length = len(" ".join(value.text.split()))
                evidence = Evidence(
                    "length",
                    excess=math.log(max(length, 1) / long),
                    tail=math.log(profile.long / max(profile.median, 1)),
                    size=math.log(profile.count / _FEWEST_VALUES),
                    form=field.purpose in ("headword", "form", "pronunciation"),
                )
                if self.is_wanted(evidence):
                    reason = (
                        f"{quoted(value.text)} has {length:,} characters. 99% of {profile.count:,} values of "
                        f"{field} have at most {profile.long:,}. Part of it may belong in another field."
                    )
                    yield value.finding(reason, evidence, f"long {field.key}")


CHECK = Check("odd-length", "text", __doc__, (_Lengths,), rests_on_counts=True)
