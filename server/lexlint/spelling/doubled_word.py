"""The same word stands twice in a row.

    <Definition>unpleasant to to the senses</Definition>

Many languages double words on purpose, and show it in whole values such as `pole pole` or
`cita-cita`. In those, and in examples ("far far away"), only one of the field's commonest words counts.
A value of two words never does.

Fix: remove the second.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct, hash_spans, padded
from lexlint.checks import Check, Rule
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_DOUBLED = re.compile(r"(?<!\S)([^\W\d_]+)( \1)(?![\w'’-])(?! \1)")
_FEWEST_WORDS = 3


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


class DoubledWords(Rule):
    key = "doubled-word"

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for column, rows in _hits(block):
            for value in map(column.value, rows.tolist()):
                if len(value.split()) < _FEWEST_WORDS:
                    counts[f"language {column.field.language}"] += 1
                elif _DOUBLED.search(value):
                    counts[column.field.key] += 1
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for column, rows in _hits(block):
            field = column.field
            profile = self.context.model.fields.get(field.key)
            if not profile or self.context.notation(field) not in (Notation.WORDS, Notation.RUNNING_TEXT):
                continue
            for row in rows.tolist():
                value = column.value(row)
                if (found := _DOUBLED.search(value)) and len(value.split()) >= _FEWEST_WORDS:
                    evidence = Evidence(
                        "doubled",
                        common=found[1] in profile.common_words,
                        rarity=math.log(profile.count / max(self.habits[field.key], 1)),
                        reduplicating=math.log1p(self.habits[f"language {field.language}"]),
                        example=field.purpose == "example",
                    )
                    word = quoted(found[1])
                    spot = Spot(*found.span(), f"{word} stands twice.", found[1], f"Remove the second {word}")
                    yield finding_at(
                        block, column, row, spot, evidence, f"doubled in {field.key}", self.context
                    )


CHECK = Check("doubled-word", "text", __doc__, (DoubledWords,))
