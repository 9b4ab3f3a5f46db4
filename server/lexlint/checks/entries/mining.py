"""What the rules of this package share: habits as tables, samples of a field, and distinct values."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints, group, hash_joined
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.letters import CharacterTable as CharacterTable
from lexlint.facts.model import Model
from lexlint.kinds.rule import Context, Rule
from lexlint.scoring import THRESHOLD, Evidence

# The columns of one field, each with its block.
Parts = list[tuple[Block, Column]]


def habit(*names: str) -> str:
    """The key under which a count is stored: the name of a table, the row's names, and the column's."""
    return "\t".join(name.replace("\t", " ") for name in names)


class Miner(Rule):
    """A rule whose habits are tables, and whose guidelines name the fields that the dictionary has."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.fields: dict[str, Field] = {}

    def survey(self, blocks: Sequence[Block]) -> None:
        self.fields = {column.field.key: column.field for block in blocks for column in columns_of(block)}

    def table(self, name: str) -> dict[tuple[str, ...], Counter[str]]:
        return self._tables.get(name, {})

    def row(self, table: str, *names: str) -> Counter[str]:
        return self.table(table).get(names) or Counter()

    @cached_property
    def _tables(self) -> dict[str, dict[tuple[str, ...], Counter[str]]]:
        tables: dict[str, dict[tuple[str, ...], Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for key, count in sorted(self.habits.items()):
            table, *names, last = key.split("\t")
            tables[table][tuple(names)][last] = count
        return {name: dict(rows) for name, rows in tables.items()}

    def is_wanted(self, evidence: Evidence) -> bool:
        return evidence.score >= self.context.floor


def profile_of(model: Model, key: str) -> FieldProfile:
    """A model that was lent may not know the field."""
    return model.fields.get(key) or FieldProfile(key, "", 0)


def is_listed(evidence: Evidence) -> bool:
    return evidence.score >= THRESHOLD


def rarity(support: int, count: int) -> float:
    """Past 1 in 3,000, to be rarer still only says that the dictionary is large."""
    return min(math.log((support + 1) / max(count, 1)), 8.0)


def commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__, default="")


def columns_of(block: Block) -> list[Column]:
    return block.columns + block.bookkeeping


def column_named(block: Block, key: str) -> Column | None:
    return block.remember(column_named, lambda: {each.field.key: each for each in columns_of(block)}).get(key)


def fields_of(blocks: Sequence[Block], is_wanted: Callable[[Field], object]) -> dict[Field, Parts]:
    found: dict[str, Parts] = defaultdict(list)
    for block in blocks:
        for column in columns_of(block):
            found[column.field.key].append((block, column))
    fields = ((parts[0][1].field, parts) for _, parts in sorted(found.items()))
    return {field: parts for field, parts in fields if is_wanted(field)}


def spaced_evenly(lengths: Sequence[int], size: int) -> Iterator[range]:
    """For each of several lists, the rows of a sample that is the same wherever the lists were cut."""
    step, passed = max(sum(lengths) // size, 1), 0
    for length in lengths:
        yield range(-passed % step, length, step)
        passed += length


def sample(parts: Parts, size: int) -> list[str]:
    chosen = spaced_evenly([len(column) for _, column in parts], size)
    return [
        value
        for (_, column), rows in zip(parts, chosen, strict=True)
        for value in values_at(column, np.arange(rows.start, rows.stop, rows.step))
    ]


def values_at(column: Column, rows: Ints) -> list[str]:
    spans = zip(column.bounds[rows].tolist(), (column.bounds[rows + 1] - 1).tolist(), strict=True)
    return [column.data[start:end].decode() for start, end in spans]


class Kinds(NamedTuple):
    """The distinct ones among some texts, and for each text which of them it is."""

    labels: Ints
    texts: list[str]

    @classmethod
    def of(cls, joined: bytes) -> "Kinds":
        """Each text ends in NUL."""
        if not joined:
            return cls(np.zeros(0, np.int8), [])
        bounds, hashes = hash_joined(joined)
        labels, firsts = group(hashes)
        spans = zip(bounds[firsts].tolist(), bounds[firsts + 1].tolist(), strict=True)
        texts = [joined[start : end - 1].decode() for start, end in spans]
        return cls(labels.astype(np.min_scalar_type(-len(texts) - 1)), texts)

    def counts(self) -> Counter[str]:
        return Counter(
            dict(zip(self.texts, np.bincount(self.labels, minlength=len(self.texts)).tolist(), strict=True))
        )

    def rows(self, number: int) -> list[int]:
        rows: list[int] = (self.labels == number).nonzero()[0].tolist()
        return rows


def kinds_of(block: Block, column: Column) -> Kinds:
    return block.remember((Kinds, column.field), lambda: Kinds.of(column.data))
