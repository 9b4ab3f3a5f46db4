"""The same word stands twice in a row.

    <Definition>unpleasant to to the senses</Definition>

Many languages double words on purpose. So only one of the field's commonest words counts, inside a
longer text, and only where the field hardly ever doubles a word.

Fix: remove the second.
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct, hash_spans, padded
from lexlint.checks.base import Context
from lexlint.checks.traits import how_many, score_by_rate
from lexlint.checks.values import Spot, finding_at
from lexlint.findings import Finding
from lexlint.index import Index
from lexlint.reading.block import Block
from lexlint.reading.columns import Column, Role
from lexlint.wording import quoted

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d_]+)( \1)(?![\w'’-])(?! \1)")
_FEWEST_WORDS = 4


def _rows(column: Column) -> Ints:
    (starts, ends), buffer = column.words(), padded(column.data)
    first = (np.diff(ends) == ends[:-1] - starts[:-1] + 1).nonzero()[0]
    first = first[(buffer[ends[first]] == ord(" ")) & (buffer[starts[first]] == buffer[starts[first + 1]])]
    same = hash_spans(buffer, starts[first], ends[first]) == hash_spans(
        buffer, starts[first + 1], ends[first + 1]
    )
    return distinct(column.bounds.searchsorted(starts[first[same]], "right") - 1)


def _hits(block: Block) -> list[tuple[Column, Ints]]:
    columns = (
        each for each in block.columns if each.field.role in (Role.TEXT, Role.PROSE) and b" " in each.data
    )
    return block.remember(__name__, lambda: [(column, _rows(column)) for column in columns])


def learn(block: Block, index: Index) -> Counter[str]:
    return +Counter({column.field.key: len(rows) for column, rows in _hits(block)})


def find(block: Block, context: Context) -> Iterator[Finding]:
    for column, rows in _hits(block):
        key = column.field.key
        if not len(rows) or (profile := context.model.fields.get(key)) is None:
            continue
        count = context.habits(__name__)[key]
        score = score_by_rate(count, profile.count, 0.02, 6.0)
        for row in rows.tolist() if score >= context.floor else ():
            value = column.value(row)
            found = next((each for each in _DOUBLED.finditer(value) if each[1] in profile.common_words), None)
            if found and len(value.split()) >= _FEWEST_WORDS:
                reason = f"{quoted(found[1])} stands twice. {how_many(count, profile.count, column.field)}"
                spot = Spot(*found.span(), reason, found[1], f"Remove the second {quoted(found[1])}")
                yield finding_at(block, column, row, spot, score, f"doubled in {key}", context)
