"""A reference points at the sense or entry that it stands in.

    <Sense id="s1"><SenseRelation relType="antonym" target="s1"/></Sense>

A kind of reference that often does so, as `<oRef>` may, is left alone.

Fix: none. Usually another target was meant.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.index import Index, Targets, id_rows, targets_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import score_by_rate
from lexlint.wording import quoted

NEEDS_NO_NORM = True


def _circular(block: Block) -> list[tuple[Targets, Ints]]:
    if not (references := targets_of(block)):
        return []
    ids = {column.field.attribute: np.zeros(len(block.token), np.uint64) for column, _ in id_rows(block)}
    for column, rows in id_rows(block):
        ids[column.field.attribute][column.nodes[rows]] = column.hashes[rows]
    found: list[tuple[Targets, Ints]] = []
    for targets in references:
        nodes, hits = targets.column.nodes[targets.rows], np.zeros(len(targets.rows), bool)
        while (nodes >= 0).any():
            for hashes in ids.values():
                hits |= (nodes >= 0) & (hashes[nodes] == targets.hashes)
            nodes = np.where(nodes >= 0, block.parent[nodes], nodes)
        found.append((targets, hits.nonzero()[0]))
    return found


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    for targets, numbers in block.remember(__name__, lambda: _circular(block)):
        counts.update(
            {f"all {targets.column.field.key}": len(targets.rows), targets.column.field.key: len(numbers)}
        )
    return +counts


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    for targets, numbers in block.remember(__name__, lambda: _circular(block)):
        column, key = targets.column, targets.column.field.key
        count, total = max(habits[key], 1), habits[f"all {key}"]
        score = score_by_rate(count, total, 0.15, 5.0)
        for number in numbers.tolist() if score >= (context.floor - 0.7) else ():
            row = int(targets.rows[number])
            reason = (
                f"{quoted(targets.name(number))} is the id of the element that this reference is in. "
                f"{max(total - count, 0):,} other references as {column.field} point elsewhere."
            )
            yield finding_at(block, column, row, Spot(0, len(column.value(row)), reason), score, key, context)
