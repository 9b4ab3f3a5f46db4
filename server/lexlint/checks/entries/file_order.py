"""The first letters of a file's headwords in their order, and the entries that do not fit between others."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import owners_of
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.folding import plain_codes
from lexlint.facts.headwords import headwords_of
from lexlint.facts.letters import letters_of

LETTERS, _BITS = 3, 21
# So many entries on either side are looked at.
_REACH = 3
_SERIAL = (1 << 32) - 1


@once_per_block
def beginnings_in(block: Block) -> Ints:
    """For each entry, the first plain letters of its headword in one number; 0 if it has none."""
    keys = np.zeros(len(block), np.int64)
    for column, rows, entries in headwords_of(block):
        codes = plain_codes(letters_of(block, column))
        at = np.concatenate([[0], (codes == 0).nonzero()[0] + 1])[rows]
        own = np.zeros(len(entries), np.int64)
        for _ in range(LETTERS):
            own = own << _BITS | codes[at]
            at += codes[at] > 0
        keys[entries] = own
    return keys


def _letters_in(key: int) -> str:
    return "".join(chr(key >> _BITS * n & (1 << _BITS) - 1) for n in reversed(range(LETTERS))).rstrip("\0")


def _first(keys: Ints, depth: int) -> Ints:
    return keys >> _BITS * (LETTERS - depth)


class Stray(NamedTuple):
    # How many letters it takes to see that it is out of place.
    depth: int
    # Whether the entries on both sides begin alike. If not, only the alphabet shows it.
    is_among_alike: bool
    letters: str
    letters_before: str
    # The owners of the entries on either side.
    before: int
    after: int


class FileOrder:
    """The entries of one file. Those with no headword, and those that do not parse, are passed over."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_serial: Ints = np.zeros(document.serial_count, np.int64)

    def put(self, owners: Ints, keys: Ints) -> None:
        self._make_room()
        self._by_serial[owners & _SERIAL] = keys

    def _make_room(self) -> None:
        if (size := self._document.serial_count) > len(self._by_serial):
            self._by_serial = np.concatenate([self._by_serial, np.zeros(size, np.int64)])

    def in_order(self) -> tuple[Ints, Ints]:
        """The indexes of the entries, and their first letters."""
        self._make_room()
        keys = self._by_serial[self._document.serials]
        indexes = keys.nonzero()[0]
        return indexes, keys[indexes]

    def initials(self) -> list[tuple[str, int]]:
        """The runs of entries that have the same first letter, with their lengths."""
        firsts = _first(self.in_order()[1], 1).tolist()
        return [(chr(first), len([*run])) for first, run in groupby(firsts)]

    def strays(self, alphabet: Mapping[str, int]) -> dict[int, Stray]:
        indexes, keys = self.in_order()
        found: dict[int, Stray] = {}
        size = len(keys) - 2 * _REACH
        for depth in range(1, LETTERS + 1) if size > 0 else ():
            firsts = _first(keys, depth)
            changes = firsts[1:] != firsts[:-1]
            at = np.flatnonzero(changes[_REACH - 1 :][:size] & changes[_REACH:][:size]) + _REACH
            far_before, before, own, after, far_after = (firsts[at + step] for step in range(-2, 3))
            is_alone = (firsts[at - _REACH] != own) & (firsts[at + _REACH] != own)
            # It stands between two runs, or in a run of its first letter that is longer on one side.
            runs = (far_before == before).astype(int) + (after == far_after)
            is_alone &= (far_before != own) & (far_after != own)
            is_alone &= runs + ((before == after) & (depth == 1)) >= 2
            for place in at[is_alone & ((before == after) | (depth == 1))].tolist():
                owners = owners_of(self._document, indexes[place - 1 : place + 2]).tolist()
                letters = [_letters_in(key) for key in keys[place - 1 : place + 2].tolist()]
                is_among_alike = letters[0][:depth] == letters[2][:depth]
                ranks = [alphabet.get(each[0], 0) for each in letters]
                # A letter that few words begin with has no sure place in the learned alphabet.
                if is_among_alike or (_is_out_of_turn(ranks) and not letters[0] < letters[1] < letters[2]):
                    found.setdefault(
                        owners[1], Stray(depth, is_among_alike, letters[1], letters[0], owners[0], owners[2])
                    )
        return found


def _is_out_of_turn(ranks: list[int]) -> bool:
    before, own, after = ranks
    return all(ranks) and before < after and not before < own < after


def orders_of(documents: Sequence[Document], blocks: Iterable[Block]) -> dict[int, FileOrder]:
    orders = {document.number: FileOrder(document) for document in documents}
    for block in blocks:
        put_in(orders, block.owners, beginnings_in(block))
    return orders


def put_in(orders: Mapping[int, FileOrder], owners: Ints, keys: Ints) -> set[int]:
    """Returns the numbers of the documents concerned."""
    numbers = owners >> 32
    for first, last in pairwise([*np.diff(numbers, prepend=-1).nonzero()[0].tolist(), len(owners)]):
        orders[numbers.item(first)].put(owners[first:last], keys[first:last])
    return set(numbers.tolist())
