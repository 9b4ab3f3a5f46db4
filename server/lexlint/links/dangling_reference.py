"""A reference points at an id that no file of the dictionary has.

    <ref target="#piga hodi">    (the id is piga_hodi)

Each kind of reference is reported only if it nearly always resolves. So plain words in a `ref`
attribute, and references out of a file that is part of a larger wordnet, raise no alarm.

Fix: point at the nearest real id, if one is near.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexlint.checks import Context
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.index import Index, targets_of
from lexlint.findings import Finding, Fix
from lexlint.rules.spots import Spot, finding_at, replacement
from lexlint.rules.traits import score_by_rate
from lexlint.slips import folded
from lexlint.wording import quoted

NEEDS_NO_NORM = True


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    for targets in targets_of(block):
        resolved, key = int(index.resolves(targets.hashes).sum()), targets.column.field.key
        counts.update({f"resolved {key}": resolved, f"dangling {key}": len(targets.hashes) - resolved})
    return +counts


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    for targets in targets_of(block):
        column, key = targets.column, targets.column.field.key
        resolved, dangling = habits[f"resolved {key}"], habits[f"dangling {key}"]
        # `#id` says outright that it points into the file; a bare word may mean anything.
        tolerance = 0.3 if block.dialect.reference_prefix else 0.1 if dangling <= 3 else 0.02
        score = score_by_rate(dangling, resolved, tolerance, 6.0)
        if score < (context.floor - 0.7):
            continue
        for number in (~context.index.resolves(targets.hashes)).nonzero()[0].tolist():
            name, row = targets.name(number), int(targets.rows[number])
            reason = (
                f"No entry has the id {quoted(name)}. "
                f"Of {resolved + max(dangling, 1):,} references as {column.field}, {resolved:,} resolve."
            )
            spot = Spot(*targets.span(number), reason)
            finding = finding_at(block, column, row, spot, score, key, context)
            finding.propose = partial(_fixes, finding.entry, finding.start, finding.end, name, context.index)
            yield finding


def _fixes(entry: Entry, start: int, end: int, name: str, index: Index) -> Iterator[Fix]:
    if entry.text(start, end) != name:
        return
    ids = index.similar_ids(name)
    same = [each for each in ids if folded(each) == folded(name)]
    near = process.extract(name, ids, scorer=OSA.distance, score_cutoff=min(len(name) // 4, 3), limit=3)
    for meant in dict.fromkeys([*same, *(each for each, _, _ in near)]):
        yield from replacement(start, end, meant, '"', f"Point at {quoted(meant)}")
