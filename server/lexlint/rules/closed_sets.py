"""The values of a block that are rare in the closed set of their field."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from lexlint.arrays import group
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.fields import FieldProfile
from lexlint.slips import folded, is_slip


@dataclass(frozen=True)
class RareValue:
    column: Column
    profile: FieldProfile
    value: str
    count: int
    rows: list[int]
    # The common value that it nearly is, if any, and how it differs.
    meant: str
    difference: str


def values_of(column: Column) -> Iterator[tuple[str, partial[list[int]]]]:
    """Each distinct value, and a way to get its rows."""
    labels, firsts = group(column.hashes)
    for label, first in enumerate(firsts.tolist()):
        yield column.value(first), partial(lambda label: (labels == label).nonzero()[0].tolist(), label)


def rare_values(block: Block, context: Context) -> list[RareValue]:
    return block.remember((__name__, id(context)), lambda: list(_rare_values(block, context)))


def _rare_values(block: Block, context: Context) -> Iterator[RareValue]:
    for column in block.columns:
        profile = context.model.fields.get(column.field.key)
        for value, rows in values_of(column) if profile and profile.values else ():
            assert profile
            count = profile.values.get(value, 0)
            if value.strip() and count * 10 < profile.count:
                key = __name__, column.field.key, value
                meant, difference = context.remember(key, partial(_nearest, profile, value, count))
                if meant or count <= 2:
                    yield RareValue(column, profile, value, max(count, 1), rows(), meant, difference)


def _nearest(profile: FieldProfile, value: str, count: int) -> tuple[str, str]:
    plain = folded(value)
    for common, times in sorted(profile.values.items(), key=lambda item: (-item[1], item[0])):
        if times < 5 * max(count, 1):
            break
        other = folded(common)
        if plain == other:
            # Layout is no difference, and in short codes case may be one: N and n.
            if value.split() == common.split() and "\n" in value + common:
                break
            if len(plain) > 1 or value.strip() == common or times >= 50 * max(count, 1):
                return common, "case, spaces or punctuation"
        elif is_slip(value, common) and times >= 20 * count:
            return common, "spelling"
        elif times >= 20 * count and _is_short_for(*sorted((value, common), key=len)):
            return common, "abbreviation"
    return "", ""


def _is_short_for(short: str, long: str) -> bool:
    """Of one word each, so that `adverb` goes with `adv.` but `noun phrase` not with `noun`."""
    stem = folded(short)
    return (
        long.isalpha()
        and len(stem) >= (1 if short.endswith(".") else 3)
        and len(long) > len(stem) + 1
        and folded(long).startswith(stem)
    )
