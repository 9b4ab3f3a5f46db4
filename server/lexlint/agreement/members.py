"""In a wordnet, the words of each synset: the forms of the entries whose senses name it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from lexlint.agreement.scopes import entries_of, forms_in, plain_values
from lexlint.arrays import Ints, runs
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.letters import letters_of

# As written, and as plain letters.
Word = tuple[str, str]


def _words(block: Block) -> tuple[Ints, np.ndarray, np.ndarray]:
    """Every headword and other form, in both spellings, in the order of their entries."""
    columns = forms_in(block)
    entries = np.concatenate([np.zeros(0, np.int64), *(entries_of(block, column) for column in columns)])
    written = np.array([value for column in columns for value in column.values()], object)
    letters = np.array(
        [value for column in columns for value in plain_values(letters_of(block, column))], object
    )
    order = entries.argsort(kind="stable")
    return entries[order], written[order], letters[order]


def _links(blocks: Sequence[Block]) -> list[np.ndarray]:
    """For each sense and word of an entry: the id that the sense names, the entry, and both spellings."""
    parts = [[np.zeros(0, kind) for kind in (np.uint64, np.int64, object, object)]]
    for block in blocks:
        for column in block.columns:
            if column.field.role is Role.REFERENCE and column.field.attribute == block.dialect.examples.link:
                entries, (holders, written, letters) = entries_of(block, column), _words(block)
                starts = holders.searchsorted(entries)
                counts = holders.searchsorted(entries, "right") - starts
                rows = runs(starts, counts)
                parts.append(
                    [column.hashes.repeat(counts), block.owners[holders[rows]], written[rows], letters[rows]]
                )
    return list(map(np.concatenate, zip(*parts, strict=True)))


class Members:
    """Sorted arrays from the first reading, and what edits have changed since."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        keys, *others = _links(blocks)
        order = keys.argsort()
        self._keys = keys[order]
        self._owners, self._written, self._letters = (each[order] for each in others)
        self._edited: set[int] = set()
        self._added: dict[int, dict[int, list[Word]]] = defaultdict(dict)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        """Returns the hashes of the ids whose words are now different."""
        before, after = (
            set(zip(*(each.tolist() for each in _links(blocks)), strict=True)) for blocks in (old, new)
        )
        for key, owner, _, _ in before:
            self._edited.add(owner)
            self._added[key].pop(owner, None)
        for key, owner, written, letters in after:
            self._added[key].setdefault(owner, []).append((written, letters))
        return {key for key, *_ in before ^ after}

    def of(self, block: Block, entries: Ints) -> list[list[Word]]:
        ids = np.zeros(len(block.token), np.uint64)
        for column in block.columns:
            if column.field.role is Role.ID:
                ids[column.nodes] = column.hashes
        keys = ids[block.roots[entries]]
        starts, ends = self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        rows = runs(starts, ends - starts)
        words = list(zip(self._written[rows].tolist(), self._letters[rows].tolist(), strict=True))
        if self._edited:
            words = [
                ("", "") if owner in self._edited else word
                for word, owner in zip(words, self._owners[rows].tolist(), strict=True)
            ]
        found = [words[start:end] for start, end in pairwise([0, *(ends - starts).cumsum().tolist()])]
        if self._added:
            found = [
                [*filter(any, own), *chain(*self._added.get(key, {}).values())]
                for own, key in zip(found, keys.tolist(), strict=True)
            ]
        return found
