"""In a wordnet, the words of each synset: the headwords of the entries whose senses name it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexlint.agreement.scopes import entries_of, headwords_of
from lexlint.arrays import Hashes, Ints, runs
from lexlint.facts.block import Block
from lexlint.facts.columns import Role

# As written, and as plain letters.
Word = tuple[str, str]


def _links(blocks: Sequence[Block]) -> tuple[Hashes, Ints, np.ndarray, np.ndarray]:
    """For each sense: the id that it names, its entry, and that entry's headword in both spellings."""
    parts: list[tuple[np.ndarray, ...]] = [
        (np.zeros(0, np.uint64), np.zeros(0, np.int64), np.zeros(0, object), np.zeros(0, object))
    ]
    for block in blocks:
        for column in block.columns:
            if column.field.role is Role.REFERENCE and column.field.attribute == block.dialect.examples.link:
                entries, headwords = entries_of(block, column), headwords_of(block)
                written, letters = (
                    np.array(headwords.texts(block, is_plain), object) for is_plain in (False, True)
                )
                parts.append((column.hashes, block.owners[entries], written[entries], letters[entries]))
    keys, owners, written, letters = map(np.concatenate, zip(*parts, strict=True))
    return keys, owners, written, letters


class Members:
    """Sorted arrays from the first reading, and what edits have changed since."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        keys, *others = _links(blocks)
        order = keys.argsort()
        self._keys = keys[order]
        self._owners, self._written, self._letters = (each[order] for each in others)
        self._edited: set[int] = set()
        self._added: dict[int, dict[int, Word]] = defaultdict(dict)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        """Returns the hashes of the ids whose words are now different."""
        before, after = (
            set(zip(*(each.tolist() for each in _links(blocks)), strict=True)) for blocks in (old, new)
        )
        for key, owner, _, _ in before:
            self._edited.add(owner)
            self._added[key].pop(owner, None)
        for key, owner, written, letters in after:
            self._added[key][owner] = written, letters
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
                [*filter(any, own), *self._added.get(key, {}).values()]
                for own, key in zip(found, keys.tolist(), strict=True)
            ]
        return found
