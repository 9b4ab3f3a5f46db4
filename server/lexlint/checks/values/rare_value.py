"""A value occurs only once or twice, in a field that has few different values.

    “particle”    (as a part of speech, where all others are “noun”, “verb” or “adjective”)

That is weak evidence: most such values are rare but right. They are listed only with `--top N`, or
once the pattern has been marked as always a mistake.

Fix: none.
"""

import math

from lexlint.facts.columns import Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.notation import Notation
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import counted, how_often, quoted


class _RareValues(ClosedSet):
    def judge(self, field: Field, profile: FieldProfile, value: str) -> Verdict | None:
        count, members = max(profile.values.get(value, 0), 1), len(profile.values)
        if (
            field.purpose == "number"
            or count > 2
            or count * 10 >= profile.count
            or self.context.notation(field) is not Notation.VALUE
        ):
            return None
        evidence = Evidence(
            "rare-value",
            rarity=min(math.log(profile.count / count), 9.0),
            members=math.log(members),
            longer=max(
                math.log(len(value) / max(map(len, profile.values.keys() - {value}), default=1) + 0.01), 0
            ),
        )
        reason = (
            f"{quoted(value)} occurs {how_often(count)} among the {profile.count:,} values of {field}, "
            f"which has only {counted(members, 'different one')}. Check that it is meant."
        )
        return Verdict(evidence, Spot(0, len(value), reason), f"{value!r} in {field.key}")


CHECK = Check("rare-value", "value", __doc__, (_RareValues,))
