"""A rare slip for a common part of a code, or for a common abbreviated name."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.checks.entries.code_forms import are_codes, may_hold_codes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.distinct import Distinct
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues, by_field
from lexlint.facts.slips import difference
from lexlint.findings import Finding
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts, Norm, rarity
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted

_COMMON, _MOST_PARTS, _PARTS_EACH = 8, 300, 3
_PART = re.compile(r"[^\W\d_]{3,}")
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def _parts_in(block: Block, column: Column) -> Distinct:
    """Each code as its parts, with spaces between them."""

    def read() -> Distinct:
        # Without their numbers, few codes are left that differ.
        codes = Distinct.of(column.data.translate(_AS_ZEROS).replace(b"00", b"0").replace(b"00", b"0"))
        return codes.mapped(lambda code: " ".join(_PART.findall(code)))

    return block.remember((_parts_in, column.field), read)


def _slip(field: Field, start: int, found: str, meant: str, count: int) -> tuple[Spot, str]:
    """The spot and the pattern."""
    reason = f"{quoted(found)} looks like a slip for {quoted(meant)}, which {field} has {how_often(count)}."
    return Spot(start, start + len(found), reason, meant, is_sure=True), f"{found} for {meant} in {field.key}"


def _singles(parts: Norm) -> int:
    return sum(count == 1 for count in parts.values())


def _meant(habit: FieldHabit) -> str:
    common = (part for part in habit.norm.ranked if habit.norm[part] >= _COMMON > habit.count)
    return next((part for part in common if difference(habit.outcome, part)), "")


class CodeParts(FieldConvention):
    key = "odd-format/parts"

    def reads(self, field: Field) -> bool:
        return may_hold_codes(field, self.profile(field))

    def learn_field(self, values: FieldValues) -> Counts:
        """Only where the parts are so few that a new one is a surprise."""
        if not are_codes(values):
            return Counts()
        seen = set[str]()
        for part in values.parts:
            seen.update(" ".join(_parts_in(*part).texts).split())
            if len(seen) > _MOST_PARTS:
                return Counts()
        counts = super().learn_field(values)
        parts = counts.norm(CASES, values.field)
        return counts if 50 * _singles(parts) <= parts.total() <= _PARTS_EACH * len(values) else Counts()

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        found = defaultdict(list)
        for parts, rows in _parts_in(block, column).rows():
            for part in parts.split():
                found[part].append(rows)
        return (Cases(part, np.concatenate(rows)) for part, rows in found.items())

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        if not (meant := _meant(habit)):
            return None
        return Evidence(
            f"part/code/{difference(habit.outcome, meant)}",
            rarity=rarity(habit.norm[meant], habit.count),
            # Where many parts occur only once, a new one is no surprise.
            open=math.log1p(_singles(habit.norm)),
            short=min(len(habit.outcome), len(meant)) < 4,
            text=not habit.field.attribute,
        )

    def word(self, case: Case) -> Finding:
        part, meant = case.habit.outcome, _meant(case.habit)
        start = next(each.start() for each in _PART.finditer(case.text) if each[0] == part)
        return case.report(*_slip(case.field, start, part, meant, case.habit.norm[meant]))


def _letters(name: str) -> str:
    return "".join(name.replace(".", "").split())


class AbbreviatedNames(ClosedSet):
    """It counts the ways to write each common abbreviation, by their letters."""

    key = "odd-format/names"

    def reads(self, field: Field) -> bool:
        return field.role is Role.TEXT and self.context.notation(field) is Notation.NAMES

    def study(self, blocks: Sequence[Block]) -> Counts:
        counts = Counts()
        for values in by_field(blocks, self.reads):
            if not (may_hold_codes(values.field, self.profile(values.field)) and are_codes(values)):
                names = Counter[str]()
                for _, column in values.parts:
                    names.update(column.distinct.counts())
                common = {_letters(name) for name, count in names.items() if count >= _COMMON and "." in name}
                for name, count in names.items():
                    if (letters := _letters(name)) in common:
                        counts.add((values.field, letters), {name: count})
        return counts

    def judge(self, field: Field, value: str) -> Verdict | None:
        names = self.norm(field, _letters(value))
        if not names or value.split() == names.usual.split():
            return None
        is_spacing = "".join(value.split()) == "".join(names.usual.split())
        kind = "space" if is_spacing else "edge" if value.strip(". ") == names.usual.strip(". ") else "inner"
        spot, pattern = _slip(field, 0, value, names.usual, names.support)
        return Verdict(
            spot, Evidence(f"part/name/{kind}", rarity=rarity(names.support, names[value])), pattern
        )
