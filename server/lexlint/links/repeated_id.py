"""An id or guid that an earlier element of the dictionary already has.

    <entry xml:id="bako"> … <entry xml:id="bako">

References to it are ambiguous, and FLEx merges such entries on import. Where most ids of a kind
repeat, they are taken to be local numbers and are left alone.

Fix: none, since only an editor knows which of the two the references mean.
"""

from collections import Counter
from collections.abc import Iterator

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.index import Index, id_rows
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted

NEEDS_NO_NORM = True
_OFTEN = 5


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    for column, rows in id_rows(block):
        sample = index.ids.counts(column.hashes[rows[:500]])
        counts.update(
            {
                f"all {column.field.key}": len(sample),
                f"local {column.field.key}": int((sample >= _OFTEN).sum()),
            }
        )
    return +counts


def find(block: Block, context: Context) -> Iterator[Finding]:
    index, habits = context.index, context.habits(__name__)
    repeated = [
        (int(column.nodes[row]), column.field.key, row, column)
        for column, rows in id_rows(block)
        if habits[f"local {column.field.key}"] * 2 <= habits[f"all {column.field.key}"]
        for row in rows[index.ids.counts(column.hashes[rows]) > 1].tolist()
    ]
    met = set[int]()
    for node, field, row, column in sorted(repeated, key=lambda each: each[:2]):
        key = int(column.hashes[row])
        first = index.first_in(index.ids, key)
        if first.owner == block.place(node)[0].owner and key not in met:
            met.add(key)
            continue
        value = column.value(row)
        spot = Spot(0, len(value), f"An earlier element already has the id {quoted(value)}.")
        finding = finding_at(block, column, row, spot, THRESHOLD + 7, field, context)
        finding.normal = first
        yield finding
