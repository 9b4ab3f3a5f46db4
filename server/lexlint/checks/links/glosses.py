"""What each sense is said to mean, in each language, for comparing senses across the dictionary."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.learned import Model
from lexlint.facts.links import NO_WORD, word_hashes
from lexlint.facts.queries import columns_for, nearest
from lexlint.kinds.spots import Value

# A gloss that more senses have, such as "meaning unknown", says nothing about any of them.
COMMONPLACE = 30


def gloss_languages(fields: Iterable[Field]) -> set[str]:
    """A definition that names no language may well be in that of the translations."""
    return {
        each.language
        for each in fields
        if each.purpose == "translation" or (each.purpose == "definition" and each.language)
    }


def has_few_values(model: Model, key: str) -> bool:
    """A field of grammar with many is a list of subjects, and two of them contradict nothing."""
    return key in model.fields and 0 < len(model.fields[key].values) <= 30


class Glosses(NamedTuple):
    """Some rows of a column, each with the node that it is the gloss of."""

    column: Column
    rows: Ints
    holders: Ints

    def where(self, chosen: Bools) -> "Glosses":
        return Glosses(self.column, self.rows[chosen], self.holders[chosen])

    def values(self, block: Block, holder: int) -> list[Value]:
        return [Value(block, self.column, row) for row in self.rows[self.holders == holder].tolist()]


def first_glosses(block: Block, is_holder: Bools) -> list[Glosses]:
    """A holder's first translation in each language, or failing that its first definition."""
    found, is_done = [], defaultdict[str, Bools](lambda: ~is_holder)
    for column in [*columns_for(block, "translation"), *columns_for(block, "definition")]:
        if column.field.role is Role.TEXT:
            holders, done = nearest(block, column.nodes, is_holder), is_done[column.field.language]
            (rows,) = (~done[holders] & (word_hashes(block, column) != NO_WORD)).nonzero()
            holders, firsts = np.unique(holders[rows], return_index=True)
            done[holders] = True
            found.append(Glosses(column, rows[firsts], holders))
    return found
