"""A value is not in its list in the `.lift-ranges` file, or in a range set of the Toolbox `.typ` file.

    <grammatical-info value="nuon">

The file beside the export, of the same name, and the ranges in the export's own header are read.
A list that most of the values are missing from is taken to be incomplete, and is not used.
A part of speech may be abbreviated as in the list, as FLEx does on affixes.

Fix: write the listed value that it nearly is, if there is one.
"""

from collections import Counter

from lexlint.facts.columns import Field
from lexlint.facts.folding import composed
from lexlint.facts.slips import is_slip
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.rule import Check, Context
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import attributes_of, name_of


class _Ranges(ClosedSet):
    needs_norm = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._allowed: dict[Field, set[str]] = {}

    def _range_name(self, field: Field) -> str:
        """That of the element, unless it has a `name` of its own."""
        token, is_ranged = field.path[-1], field.purpose in ("part-of-speech", "grammar")
        name = dict(attributes_of(token)).get("name", name_of(token))
        return name if is_ranged or not self.dialect.has_tags else ""

    def reads(self, field: Field) -> bool:
        if self.context.ranges and field not in self._allowed:
            allowed = set(map(composed, self.context.ranges.get(self._range_name(field), ())))
            seen = Counter(self.profile(field).values or self.profile(field).common_values)
            listed = sum(count for value, count in seen.items() if composed(value) in allowed)
            self._allowed[field] = allowed if listed * 2 >= seen.total() else set()
        return bool(self._allowed.get(field))

    def judge(self, field: Field, value: str) -> Verdict | None:
        allowed = self._allowed[field]
        if composed(value) in allowed or self.is_stated_abbreviation(field, value):
            return None
        if not self.dialect.has_tags and allowed.issuperset(composed(value).split()):  # It may list several.
            return None
        meant = next((each for each in sorted(allowed) if is_slip(value, each)), None)
        reason = (
            f"{quoted(value)} is none of the {len(allowed):,} values listed for {field}. "
            "Choose one of them, or add it to the list."
        )
        spot = Spot(
            0, len(value), reason, meant, f"Change to {quoted(meant or '')}", is_sure=value.strip() == meant
        )
        return Verdict(spot, Evidence("range", near=bool(meant)), f"{value!r} in {field.key}")


CHECK = Check("value-outside-range", "value", __doc__, (_Ranges,))
