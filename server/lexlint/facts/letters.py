"""The characters of a column as an array, so that a check can ask about all its values at once."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter

import msgspec
import numpy as np

from lexlint import storage
from lexlint.arrays import Bools, Ints, distinct
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role

NO_ROWS: Ints = np.zeros(0, np.int64)
# Japanese and Korean mix these in one word.
_WRITTEN_AS = dict.fromkeys(["Hiragana", "Katakana", "Hangul", "Bopomofo"], "Han") | {"Common": ""}
# One object for each, however many columns have it.
_character = cache(chr)


class _Scripts(msgspec.Struct):
    iso_15924_aliases: list[str]
    code_points_ranges: list[tuple[int, int, int, int]]


@cache
def _scripts() -> _Scripts:
    data = storage.package_file("confusable_homoglyphs", "categories.json").read_bytes()
    return msgspec.json.decode(data, type=_Scripts)


@cache
def script_of(char: str) -> str:
    """`Latin`, `Greek` and so on for a letter; nothing for what all scripts share."""
    if char.isascii() or not char.isalpha():
        return "Latin" if char.isalpha() else ""
    if unicodedata.east_asian_width(char) == "F":  # Latin letters as Japanese sets them.
        return "Han"
    scripts = _scripts()
    at = bisect(scripts.code_points_ranges, ord(char), key=itemgetter(0)) - 1
    _, last, number, _ = scripts.code_points_ranges[at]
    script = scripts.iso_15924_aliases[number].replace("_", " ").title() if ord(char) <= last else ""
    return _WRITTEN_AS.get(script, script)


@cache
def is_word_character(char: str) -> bool:
    return unicodedata.category(char)[0] in "LM"


class Letters:
    """`ids` numbers each character by its place in `symbols`. Symbol 0 is the NUL that ends a value."""

    def __init__(self, column: Column) -> None:
        self.column = column
        if column.data.isascii():
            codes: np.ndarray = np.frombuffer(column.data, np.uint8)
        else:
            codes = np.frombuffer(column.data.decode().encode("utf-32-le"), np.uint32)
        counts = np.bincount(codes)
        present = counts.nonzero()[0]
        table: Ints = np.zeros(len(counts), np.min_scalar_type(len(present) - 1))
        table[present] = np.arange(len(present))
        self.symbols: list[str] = list(map(_character, present.tolist()))
        self.counts: list[int] = counts[present].tolist()
        self.ids: Ints = table.take(codes)
        self.ends: Ints = (self.ids == 0).nonzero()[0].astype(np.int32)

    @property
    def lengths(self) -> Ints:
        lengths: Ints = self.ends.copy()
        lengths[1:] -= self.ends[:-1] + 1
        return lengths

    @property
    def firsts(self) -> Ints:
        return self.ids.take(self.ends - self.lengths)

    @property
    def lasts(self) -> Ints:
        return self.ids.take(self.ends - 1)

    def table(self, test: Callable[[str], object]) -> Bools:
        """For each symbol, whether it passes. NUL never does."""
        return np.array([False, *map(test, self.symbols[1:])], bool)

    def spread(self, table: np.ndarray) -> np.ndarray:
        """A table of one byte for each symbol, looked up for each character."""
        if self.ids.dtype != np.uint8:
            return table.take(self.ids)
        # Several times faster than indexing.
        return np.frombuffer(self.ids.tobytes().translate(table.tobytes().ljust(256)), table.dtype)

    def positions(self, test: Callable[[str], object]) -> Ints:
        table = self.table(test)
        return self.spread(table).nonzero()[0] if table.any() else NO_ROWS

    def rows_at(self, positions: Ints) -> Ints:
        """The row of each position."""
        return self.ends.searchsorted(positions.astype(np.int32))

    def places_at(self, positions: Ints) -> tuple[Ints, Ints]:
        """The row of each position, and its place in the value."""
        rows = self.rows_at(positions)
        return rows, (positions - np.where(rows > 0, self.ends[rows - 1] + 1, 0)).astype(np.int32)

    def rows_with(self, test: Callable[[str], object]) -> Ints:
        positions = self.positions(test)
        return distinct(self.rows_at(positions)) if len(positions) else NO_ROWS

    def has(self, test: Callable[[str], object]) -> Bools:
        """For each row, whether any character passes. Quicker than `rows_with` if many do."""
        table = self.table(test)
        if not table.any():
            return np.zeros(len(self.ends), bool)
        return np.logical_or.reduceat(self.spread(table), self.ends - self.lengths)

    def tally(self, test: Callable[[str], object]) -> Ints:
        """For each row, how many of its characters pass."""
        return np.bincount(self.rows_at(self.positions(test)), minlength=len(self.ends))

    def rows_matching(self, pattern: re.Pattern[bytes]) -> Ints:
        """Fast only for a pattern that begins with a literal."""
        starts = [match.start() for match in pattern.finditer(self.column.data)]
        return distinct(self.column.rows_at(starts)) if starts else NO_ROWS


class CharacterTable:
    """A number for each character, worked out once for each. Japanese has thousands in every block."""

    def __init__(self, number_of: Callable[[str], int]) -> None:
        # Each number is kept plus one. Pages that are never written take no memory.
        self._number_of, self._known = number_of, np.zeros(0x110000, np.uint32)

    def __call__(self, letters: Letters) -> Ints:
        """For each of the column's symbols."""
        codes = np.frombuffer("".join(letters.symbols).encode("utf-32-le"), np.uint32)
        for code in codes[self._known[codes] == 0].tolist():
            self._known[code] = self._number_of(chr(code)) + 1
        numbers: Ints = self._known[codes] - np.uint32(1)
        return numbers


def letters_of(block: Block, column: Column) -> Letters:
    return block.remember((Letters, column.field), lambda: Letters(column))


def texts_of(block: Block, roles: tuple[Role, ...] = (Role.TEXT, Role.PROSE)) -> Iterator[Letters]:
    return (letters_of(block, column) for column in block.columns if column.field.role in roles)
