"""The same word stands twice in a row.

    <Definition>unpleasant to to the senses</Definition>

Many languages double words on purpose, and show it in whole values such as `pole pole` or
`cita-cita`. In those, and in examples ("far far away"), only one of the field's commonest words counts.
A value of two words never does.

Fix: remove the second.
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct, hash_spans, padded
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.index import Index
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import how_many, score_by_rate
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d_]+)( \1)(?![\w'’-])(?! \1)")
_FEWEST_WORDS = 3
# Any language has a few, such as `so-so`.
_EXCEPTIONS = 4


def _rows(column: Column) -> Ints:
    (starts, ends), buffer = column.words(), padded(column.data)
    first = (np.diff(ends) == ends[:-1] - starts[:-1] + 1).nonzero()[0]
    first = first[
        np.isin(buffer[ends[first]], list(b" -")) & (buffer[starts[first]] == buffer[starts[first + 1]])
    ]
    same = hash_spans(buffer, starts[first], ends[first]) == hash_spans(
        buffer, starts[first + 1], ends[first + 1]
    )
    return distinct(column.rows_at(starts[first[same]]))


def _hits(block: Block) -> list[tuple[Column, Ints]]:
    columns = (
        each for each in block.columns if each.field.role in (Role.TEXT, Role.PROSE) and b" " in each.data
    )
    return block.remember(__name__, lambda: [(column, _rows(column)) for column in columns])


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    for column, rows in _hits(block):
        values = list(map(column.value, rows[:200].tolist()))
        inside = sum(len(value.split()) >= _FEWEST_WORDS and bool(_DOUBLED.search(value)) for value in values)
        counts[column.field.key] += inside * len(rows) // max(len(values), 1)
        counts[f"language {column.field.language}"] += sum(
            len(value.split()) < _FEWEST_WORDS for value in values
        )
    return +counts


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    for column, rows in _hits(block):
        key = column.field.key
        if not len(rows) or (profile := context.model.fields.get(key)) is None:
            continue
        if_common = score_by_rate(habits[key], profile.count, 0.02, 6.0)
        if habits[f"language {column.field.language}"] > _EXCEPTIONS or "example" in key.lower():
            if_rare = min(if_common, THRESHOLD - 1)
        else:
            if_rare = score_by_rate(habits[key], profile.count, 0.005, 2.0)
        for row in rows.tolist() if if_common >= (context.floor - 0.7) else ():
            value = column.value(row)
            if (found := _DOUBLED.search(value)) and len(value.split()) >= _FEWEST_WORDS:
                reason = (
                    f"{quoted(found[1])} stands twice. {how_many(habits[key], profile.count, column.field)}"
                )
                spot = Spot(*found.span(), reason, found[1], f"Remove the second {quoted(found[1])}")
                score = if_common if found[1] in profile.common_words else if_rare
                yield finding_at(block, column, row, spot, score, f"doubled in {key}", context)
