"""A value occurs only once or twice, in a field that has few different values.

    “particle”    (as a part of speech, where all others are “noun”, “verb” or “adjective”)

That is weak evidence: most such values are rare but right. They are listed only with `--top N`, or
once the pattern has been marked as always a mistake.

Fix: none.
"""

import math

from lexlint.facts.columns import Field
from lexlint.facts.notation import Notation
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import counted, how_often, quoted


class _RareValues(ClosedSet):
    def reads(self, field: Field) -> bool:
        return (
            super().reads(field)
            and field.purpose != "number"
            and self.context.notation(field) is Notation.VALUE
        )

    def judge(self, field: Field, value: str) -> Verdict | None:
        profile = self.profile(field)
        count, members = profile.values.get(value, 1), len(profile.values)
        if count > 2 or count * 10 >= profile.count:
            return None
        longest = max(map(len, profile.values.keys() - {value}), default=1)
        evidence = Evidence(
            "rare-value",
            rarity=rarity(profile.count - 1, count, 9),
            members=math.log(members),
            longer=max(math.log(len(value) / max(longest, 1) + 0.01), 0),
        )
        reason = (
            f"{quoted(value)} occurs {how_often(count)} among the {profile.count:,} values of {field}, "
            f"which has only {counted(members, 'different one')}. Check that it is meant."
        )
        return Verdict(reason, evidence, f"{value!r} in {field.key}")


CHECK = Check("rare-value", "value", __doc__, (_RareValues,), rests_on_counts=True)
