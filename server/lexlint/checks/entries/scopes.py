"""Which entry or sense a value belongs to, and which value is an entry's headword."""

import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

import numpy as np

from lexlint.arrays import Bools, Ints, runs
from lexlint.checks.entries.mining import CharacterTable
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import Letters, letters_of
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import ends_in
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of


def named(block: Block, names: Collection[str]) -> Bools:
    """For each token, whether its element has one of the names."""
    return np.array([name_of(token) in names for token in block.tokens], bool)


def nearest(block: Block, nodes: Ints, names: Collection[str]) -> Ints:
    """For each node, itself or the first element above it with one of the names; or else its entry."""
    stops, found = named(block, names), nodes.copy()
    climbing: Ints = np.arange(len(nodes))
    while len(climbing):
        at = found[climbing]
        goes_on = ~stops[block.token[at]] & (block.parent[at] >= 0)
        climbing = climbing[goes_on]
        found[climbing] = block.parent[at[goes_on]]
    return found


def entries_of(block: Block, column: Column) -> Ints:
    return block.entries_at(column.nodes)


@lru_cache(maxsize=1 << 12)
def headword_rank(dialect: Dialect, field: Field) -> int | None:
    """The place among the dialect's paths to the headword of the first that leads to this field."""
    tokens = [token for token in field.path if name_of(token) not in dialect.carriers]
    for rank, path in enumerate(dialect.headword if field.role is Role.TEXT else ()):
        steps = "/".join(step for step in path.split("/") if step not in dialect.carriers)
        if ends_in(tokens, local(field.attribute), steps):
            return rank
    return None


class Headwords:
    """For each entry, the column and row of its headword. Both are -1 where it has none."""

    def __init__(self, block: Block) -> None:
        ranked = [(headword_rank(block.dialect, column.field), column) for column in block.columns]
        self.columns = [column for rank, column in ranked if rank is not None]
        self.column: Ints = np.full(len(block), -1, np.int16)
        self.row: Ints = np.full(len(block), -1, np.int32)
        best = np.full(len(block), np.iinfo(np.int64).max)
        for number, (rank, column) in enumerate(pair for pair in ranked if pair[0] is not None):
            rows = column.is_filled.nonzero()[0][::-1]
            entries = entries_of(block, column)[rows]
            places = column.nodes[rows].astype(np.int64) + ((rank or 0) << 32)
            is_better = places < best[entries]
            entries = entries[is_better]
            best[entries], self.column[entries], self.row[entries] = (
                places[is_better],
                number,
                rows[is_better],
            )

    def place(self, entry: int) -> tuple[Column, int] | None:
        return (self.columns[self.column[entry]], int(self.row[entry])) if self.row[entry] >= 0 else None

    def text(self, entry: int) -> str:
        place = self.place(entry)
        return " ".join(place[0].value(place[1]).split()) if place else ""

    def texts(self, block: Block, are_plain: bool = False) -> list[str]:
        """Of each entry, as written or as plain letters."""
        found = np.full(len(self.row), "", object)
        for number, column in enumerate(self.columns):
            entries = (self.column == number).nonzero()[0]
            if len(entries):
                values = plain_values(letters_of(block, column)) if are_plain else column.values()
                found[entries] = np.array(values, object)[self.row[entries]]
        texts: list[str] = found.tolist()
        return texts


def headwords_of(block: Block) -> Headwords:
    return block.remember(Headwords, lambda: Headwords(block))


def headword_at(block: Block, node: int) -> str:
    """Of the node's entry, without parsing it."""
    return headwords_of(block).text(int(block.roots.searchsorted(node, "right")) - 1)


def forms_in(block: Block) -> list[Column]:
    """The columns of headwords, and of their entries' other forms."""
    return [
        column
        for column in block.columns
        if column.field.purpose in ("headword", "form")
        or headword_rank(block.dialect, column.field) is not None
    ]


@cache
def plain_letter(char: str) -> str:
    """In lower case and without accents; nothing for what is no letter. A vowel sign is a letter."""
    category = unicodedata.category(char)
    if category[0] not in "LM" or category == "Lm" or unicodedata.combining(char):
        return ""
    parts = unicodedata.normalize("NFD", char)
    return parts[0].casefold()[0] if all(map(unicodedata.combining, parts[1:])) else char


def plain(text: str) -> str:
    return "".join(map(plain_letter, text))


_PLAIN = CharacterTable(lambda char: ord(plain_letter(char) or "\0"))


def plain_codes(letters: Letters, spelt: Mapping[str, str] | None = None) -> Ints:
    """The code points of a column's plain letters, with 0 after each value."""
    table = _PLAIN(letters)
    if spelt:
        table = np.array([ord(spelt.get(chr(code), chr(code))) for code in table.tolist()], np.uint32)
    is_kept = table > 0
    is_kept[0] = True
    codes: Ints = table.take(letters.ids[letters.spread(is_kept)])
    return codes


def plain_values(
    letters: Letters, spelt: Mapping[str, str] | None = None, rows: Ints | None = None
) -> list[str]:
    """Each value, or those in some rows, as its plain letters. `spelt` may put others for them."""
    codes = plain_codes(letters, spelt)
    if rows is not None:
        bounds = np.concatenate([[0], (codes == 0).nonzero()[0] + 1])
        codes = codes[runs(bounds[rows], bounds[rows + 1] - bounds[rows])]
    return codes.tobytes().decode("utf-32-le").split("\0")[:-1]
