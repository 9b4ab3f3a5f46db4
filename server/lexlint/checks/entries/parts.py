"""A rare slip for a common part of a code, or for a common abbreviated name."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from lexlint.checks.entries.mining import Kinds, Miner, column_named, fields_of, habit, kinds_of, rarity
from lexlint.checks.entries.shapes import codes_in
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted

_COMMON, _MOST_PARTS, _PARTS_EACH = 8, 300, 3
_PART = re.compile(r"[^\W\d_]{3,}")
_NO_DIGITS = b"0123456789"


def _without_numbers(block: Block, column: Column) -> Kinds:
    """Few codes are left that differ."""
    data = (
        column.data.translate(bytes.maketrans(_NO_DIGITS, b"0" * 10))
        .replace(b"00", b"0")
        .replace(b"00", b"0")
    )
    return block.remember((_without_numbers, column.field), lambda: Kinds.of(data))


def _bare(name: str) -> str:
    return "".join(name.replace(".", "").split())


def _kind_of_slip(part: str, meant: str) -> str:
    if part.casefold() == meant.casefold():
        return "case"
    if OSA.distance(part, meant) == 1:
        return "swap" if sorted(part) == sorted(meant) else "letter"
    return "longer" if part.startswith(meant) else ""


def _is_closed(parts: Counter[str]) -> bool:
    """A new part is then a surprise."""
    return len(parts) <= _MOST_PARTS and 50 * sum(count == 1 for count in parts.values()) <= parts.total()


class Parts(Miner):
    key = "odd-format/parts"

    def _holds_names(self, field: Field) -> bool:
        return field.role is Role.TEXT and self.context.notation(field) is Notation.NAMES

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts, codes = Counter[str](), dict(codes_in(blocks, self.context))
        for field, parts in codes.items():
            found, rows = Counter[str](), sum(len(column) for _, column in parts)
            for block, column in parts:
                for text, count in _without_numbers(block, column).counts().items():
                    for part in _PART.findall(text):
                        found[part] += count
                if len(found) > _MOST_PARTS:
                    break
            if _is_closed(found) and found.total() <= _PARTS_EACH * rows:
                counts.update({habit("parts", field.key, part): count for part, count in found.items()})
        for field, parts in fields_of(blocks, self._holds_names).items():
            names = Counter[str]()
            for block, column in parts if field not in codes else ():
                names.update(kinds_of(block, column).counts())
            common = {_bare(name) for name, count in names.items() if count >= _COMMON and "." in name}
            counts.update(
                {habit("names", field.key, name): n for name, n in names.items() if _bare(name) in common}
            )
        return counts

    @cached_property
    def _usual_names(self) -> dict[str, dict[str, str]]:
        return {
            key: {_bare(name): name for name in sorted(names, key=names.__getitem__)}
            for (key,), names in self.table("names").items()
        }

    def find(self, block: Block) -> Iterator[Finding]:
        for key, usual_names in self._usual_names.items():
            if column := column_named(block, key):
                yield from self._odd_names(block, column, usual_names)
        for (key,), parts in self.table("parts").items():
            if column := column_named(block, key):
                yield from self._odd_parts(block, column, parts)

    def _odd_names(self, block: Block, column: Column, usual_names: dict[str, str]) -> Iterator[Finding]:
        kinds, names = kinds_of(block, column), self.row("names", column.field.key)
        for number, name in enumerate(kinds.texts):
            usual = usual_names.get(_bare(name), name)
            if name.split() != usual.split() and name.strip():
                is_spacing = "".join(name.split()) == "".join(usual.split())
                kind = "space" if is_spacing else "edge" if name.strip(". ") == usual.strip(". ") else "inner"
                evidence = Evidence(f"part/name/{kind}", rarity=rarity(names[usual], names[name]))
                for row in kinds.rows(number) if self.is_wanted(evidence) else ():
                    yield self._finding(block, column, row, (0, name), usual, names[usual], evidence)

    def _odd_parts(self, block: Block, column: Column, parts: Counter[str]) -> Iterator[Finding]:
        kinds, singles = _without_numbers(block, column), sum(count == 1 for count in parts.values())
        suspects = {part for text in kinds.texts for part in _PART.findall(text) if parts[part] < _COMMON}
        common = sorted(
            (part for part in parts if parts[part] >= _COMMON), key=lambda part: (-parts[part], part)
        )
        for part in sorted(suspects):
            meant = next((each for each in common if _kind_of_slip(part, each)), None)
            if not meant:
                continue
            evidence = Evidence(
                f"part/code/{_kind_of_slip(part, meant)}",
                rarity=rarity(parts[meant], parts[part]),
                # Where many parts occur only once, a new one is no surprise.
                open=math.log1p(singles),
                short=min(len(part), len(meant)) < 4,
                text=not column.field.attribute,
            )
            numbers = (number for number, text in enumerate(kinds.texts) if part in _PART.findall(text))
            for row in (
                (row for number in numbers for row in kinds.rows(number)) if self.is_wanted(evidence) else ()
            ):
                start = next(each.start() for each in _PART.finditer(column.value(row)) if each[0] == part)
                yield self._finding(block, column, row, (start, part), meant, parts[meant], evidence)

    def _finding(
        self,
        block: Block,
        column: Column,
        row: int,
        found: tuple[int, str],
        meant: str,
        count: int,
        evidence: Evidence,
    ) -> Finding:
        start, text = found
        reason = f"{quoted(text)} looks like a slip for {quoted(meant)}, "
        reason += f"which {column.field} has {how_often(count)}."
        spot = Spot(start, start + len(text), reason, meant, f"Write {quoted(meant)}", is_sure=True)
        return finding_at(block, column, row, spot, evidence, f"{text} for {meant} in {column.field.key}")
