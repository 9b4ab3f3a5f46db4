"""Headwords as a reader would look them up: without case, numbers, spaces and punctuation."""

import re
import unicodedata

import numpy as np

from lexlint.arrays import Hashes, Ints, hash_joined
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.ids import columns_for, owners_at
from lexlint.facts.tables import Rows

_NO_LETTERS = bytes(code for code in range(1, 128) if not chr(code).isalpha())
# What follows a comma or a Japanese dot is an ending, a reading or a sense number.
_AFTERWORD = re.compile("[,・][^\0]*|[¹²³⁰-⁹₀-₉·‧’‘ˈˌ–—‐†…\u00a0\u00ad]")
_AFTER_A_COMMA = re.compile(b",[^\0]*")
NO_WORD = int(hash_joined(b"\0")[1][0])


def rough(data: bytes) -> bytes:
    """Folds only what is ASCII, which is quick."""
    return _AFTER_A_COMMA.sub(b"", data).lower().translate(None, _NO_LETTERS)


def _folded(data: bytes) -> bytes:
    if data.isascii():
        return rough(data)
    text = _AFTERWORD.sub("", unicodedata.normalize("NFC", data.decode()).casefold())
    return text.encode().translate(None, _NO_LETTERS)


def beginnings(data: bytes) -> Ints:
    """For values that each end in NUL, the code points of the first two letters; 0 where there is none."""
    codes = np.frombuffer((rough(data).decode() + "\0").encode("utf-32-le"), np.uint32)
    starts = np.concatenate([[0], (codes == 0).nonzero()[0] + 1])[:-2]
    return np.stack([codes[starts], codes[starts + 1] * (codes[starts] != 0)], axis=1)


def folded_word(text: str) -> str:
    return _folded(text.encode()).decode()


def word_hashes(block: Block, column: Column) -> Hashes:
    return block.remember((word_hashes, column.field), lambda: hash_joined(_folded(column.data))[1])


def headword_rows(block: Block) -> list[tuple[Column, Ints, Ints]]:
    """The first headword of each entry that has one: its column, its row, and the entry's number."""
    return block.remember(headword_rows, lambda: _headword_rows(block))


def _headword_rows(block: Block) -> list[tuple[Column, Ints, Ints]]:
    columns = [column for column in columns_for(block, "headword") if column.field.role is Role.TEXT]
    earliest = np.full(len(block), len(block.token), np.int32)
    for column in columns:
        nodes = column.nodes[column.is_filled]
        np.minimum.at(earliest, block.entries_at(nodes), nodes)
    found = []
    for column in columns:
        entries = block.entries_at(column.nodes)
        rows = (earliest.take(entries) == column.nodes).nonzero()[0]
        found.append((column, rows, entries[rows]))
    return found


def headwords(block: Block, exact: bool = False) -> Hashes:
    """For each entry, the hash of its first headword, or 0."""
    hashes = np.zeros(len(block), np.uint64)
    for column, rows, entries in headword_rows(block):
        hashes[entries] = (column.hashes if exact else word_hashes(block, column))[rows]
    return hashes


def spelt(block: Block) -> Rows:
    """A row for each headword and other form, unless the format refers to entries only by id."""
    columns = [] if block.dialect.links.references else columns_for(block, "headword", "form")
    keys = np.concatenate([np.zeros(0, np.uint64), *(word_hashes(block, column) for column in columns)])
    nodes = np.concatenate([np.zeros(0, np.int32), *(column.nodes for column in columns)])
    return {"key": keys[keys != NO_WORD], "owner": owners_at(block, nodes[keys != NO_WORD])}
