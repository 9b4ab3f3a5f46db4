"""All the values of a field, across blocks, and samples of them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexlint.arrays import Ints
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field


def spaced_evenly(lengths: Sequence[int], size: int) -> Iterator[Ints]:
    """For each of several lists, the rows of a sample that is the same wherever the lists were cut."""
    step, passed = max(sum(lengths) // size, 1), 0
    for length in lengths:
        yield np.arange(-passed % step, length, step)
        passed += length


@dataclass
class FieldValues:
    field: Field
    parts: list[tuple[Block, Column]]

    def __len__(self) -> int:
        return sum(len(column) for _, column in self.parts)

    def sampled_rows(self, size: int) -> Iterator[tuple[Block, Column, Ints]]:
        chosen = spaced_evenly([len(column) for _, column in self.parts], size)
        return ((*part, rows) for part, rows in zip(self.parts, chosen, strict=True))

    def sample(self, size: int) -> list[str]:
        return [value for _, column, rows in self.sampled_rows(size) for value in column.values_at(rows)]


def by_field(
    blocks: Sequence[Block], is_wanted: Callable[[Field], object] = bool, with_bookkeeping: bool = True
) -> list[FieldValues]:
    """In the order of their keys."""
    found: dict[str, list[tuple[Block, Column]]] = defaultdict(list)
    for block in blocks:
        for column in block.by_key.values() if with_bookkeeping else block.columns:
            found[column.field.key].append((block, column))
    every = (FieldValues(found[key][0][1].field, found[key]) for key in sorted(found))
    return [values for values in every if is_wanted(values.field)]
