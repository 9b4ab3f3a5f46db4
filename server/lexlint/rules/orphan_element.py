"""An element stands without the one that it nearly always follows.

    <example><translation>…</translation></example>

Here is a translation with nothing to translate. Only elements that hold text are counted, so
empty ones left by an export do not make this look normal.

Fix: none.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.index import Index
from lexlint.findings import Finding
from lexlint.rules.traits import score_by_rate
from lexlint.xml.tokens import name_of


def _families(block: Block) -> tuple[Ints, Ints]:
    """Whole elements with text, and for each its parent, eldest sibling and itself as one number."""
    has_text = block.contents.has_text
    nodes = (has_text & (block.parent >= 0) & ~block.contents.is_inline).nonzero()[0]
    nodes = nodes[has_text[block.parent[nodes] + 1]]
    parents, size = block.parent[nodes], len(block.tokens)
    return nodes, (
        block.token[parents].astype(np.int64) * size + block.token[parents + 1]
    ) * size + block.token[nodes]


def _names(block: Block, key: int) -> str:
    size = len(block.tokens)
    return " ".join(
        name_of(block.tokens[number]) for number in (key // size // size, key // size % size, key % size)
    )


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    keys, times = np.unique(_families(block)[1], return_counts=True)
    for key, count in zip(keys.tolist(), times.tolist(), strict=True):
        counts[_names(block, key)] += count
    return counts


def _leaders(habits: Mapping[str, int]) -> dict[tuple[str, str], tuple[str, int]]:
    """For a parent and a child, the other element that most often comes first there."""
    rows = sorted((count, key.split(" ")) for key, count in habits.items())
    return {(parent, child): (first, count) for count, (parent, first, child) in rows if first != child}


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    leaders = context.remember((__name__, "leaders"), partial(_leaders, habits))
    for parent, child in sorted(
        {(event.parent, event.child) for event in block.events if event.previous[0] == "#"}
    ):
        holder, name = name_of(parent), name_of(child)
        leader, led = leaders.get((holder, name), ("", 0))
        alone = max(habits[f"{holder} {name} {name}"], 1)
        if not leader or (score := score_by_rate(alone, led, 0.03, 2.5)) < (context.floor - 0.7):
            continue
        for node in (block.token == block.tokens.index(child)).nonzero()[0].tolist():
            is_first = block.parent[node] == node - 1 and block.token_of(node - 1) == parent
            if is_first and block.contents.has_text[node] and not block.contents.is_inline[node]:
                entry, start, end = block.start_tag(node - 1)
                if all(other.name != leader for other in entry.root.at(start).children):
                    reason = (
                        f"This <{holder}> has <{name}> but no <{leader}>. They go together {led:,} times."
                    )
                    yield Finding(
                        entry,
                        start,
                        end,
                        score,
                        f"{name} without {leader} in {holder}",
                        reason,
                        is_absence=True,
                    )
