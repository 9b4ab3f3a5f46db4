"""For each thing that is usual, an entry in which an editor can see it."""

from collections.abc import Hashable, Sequence

import numpy as np

from lexlint.arrays import group
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block


class Witnesses:
    """Of the entries that have an event, the one with the commonest shape is chosen."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._entries: dict[Hashable, list[Entry]] = {}
        for block in blocks:
            labels, _ = group(block.shapes)
            commonness = np.bincount(labels)[labels]
            if block.columns:  # However common, an entry with an empty element sets a bad example.
                is_empty = ~(block.contents.has_text | block.contents.has_values)
                commonness[block.entries_at(is_empty.nonzero()[0])] = 0
            for event, entries in block.events.items():
                if event not in self._entries:
                    best = entries[(-commonness[entries[:200]]).argsort(kind="stable")[:2]]
                    self._entries[event] = [block.entry(number) for number in best.tolist()]

    def of(self, key: Hashable, other_than: Entry) -> Entry | None:
        return next((entry for entry in self._entries.get(key, ()) if entry.owner != other_than.owner), None)
