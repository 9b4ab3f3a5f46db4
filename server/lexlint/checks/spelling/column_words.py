"""The words of a column: where each stands, and which distinct word it is."""

from collections.abc import Callable, Iterator
from functools import cache
from unicodedata import category

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, group, hash_spans, narrowed, padded, runs
from lexlint.checks.spelling.packed import LONGEST, POWERS, Packed, fold
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import Letters, is_word_character, letters_of, script_of
from lexlint.facts.notation import Notation
from lexlint.kinds.rule import Context

_UNSPACED = {"Han", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"}
_SPELT = {None, "headword", "form", "translation", "definition", "example", "example-translation", "note"}


@cache
def is_letter(char: str) -> bool:
    """Not of a script that puts no spaces between words, as there is no telling where those end."""
    return is_word_character(char) and script_of(char) not in _UNSPACED


@cache
def _small(char: str) -> str:
    return fold(char) if len(fold(char)) == 1 else char


class Tokens:
    """A token is a run of letters. Its `label` numbers its word among the column's distinct, folded words."""

    def __init__(self, letters: Letters) -> None:
        self.letters, self.column = letters, letters.column
        edges = np.diff(letters.spread(letters.table(is_letter)), prepend=False).nonzero()[0]
        starts, ends = edges[::2], edges[1::2]
        small = list(map(_small, letters.symbols))
        numbers = {char: number for number, char in enumerate(small)}
        ids = letters.spread(np.array([numbers[char] for char in small], letters.ids.dtype))
        labels, firsts = group(hash_spans(padded(ids.tobytes()), starts * ids.itemsize, ends * ids.itemsize))
        sizes = ends[firsts] - starts[firsts] + 1
        codes = np.array([*map(ord, small)], np.uint32)[ids[runs(starts[firsts], sizes)]]
        codes[sizes.cumsum() - 1] = 0
        packed = Packed(fold(codes.tobytes().decode("utf-32-le")))
        # The distinct words, with a NUL after each.
        self.text = packed.text
        self.hashes: Hashes = packed.hashes
        self.lengths: Ints = packed.lengths.astype(np.int32)
        self.starts: Ints = starts.astype(np.int32)
        self.ends: Ints = ends.astype(np.int32)
        self.labels: Ints = narrowed(labels)

    def words(self) -> list[str]:
        return self.text.split("\0")[:-1]

    def joined(self, tokens: Ints) -> Hashes:
        """The hash of each of the tokens written as one with the next."""
        shifts = POWERS[np.minimum(self.lengths, LONGEST) - 1]
        firsts, seconds = self.labels[tokens], self.labels[tokens + 1]
        joined: Hashes = self.hashes[firsts] + self.hashes[seconds] * shifts[firsts]
        return joined

    def before_a_space(self, tokens: Ints | None = None) -> Ints:
        """Those of the tokens, or of all, that one space of any width parts from the next."""
        return self.before(lambda char: category(char) == "Zs", tokens)

    def before(self, is_mark: Callable[[str], bool], tokens: Ints | None = None) -> Ints:
        tokens = np.arange(len(self.labels) - 1) if tokens is None else tokens
        ends, marks = self.ends[tokens], self.letters.table(is_mark)
        return tokens.compress((self.starts[tokens + 1] == ends + 1) & marks[self.letters.ids[ends]])

    def around(self, tokens: Ints) -> tuple[Ints, Bools]:
        """A row of the two tokens on either side of each, and whether they are in its value."""
        wanted = tokens[:, None] + np.array([-2, -1, 1, 2])
        near = np.clip(wanted, 0, len(self.labels) - 1)
        rows = self.letters.rows_at(self.starts[near])
        return near, (near == wanted) & (rows == self.letters.rows_at(self.starts[tokens])[:, None])

    def places(self, tokens: Ints) -> Iterator[tuple[int, int, int, int]]:
        """Each token with its row, and where it starts and ends in that row's value."""
        rows = self.letters.rows_at(self.starts[tokens])
        bases = np.where(rows > 0, self.letters.ends[rows - 1] + 1, 0)
        columns = (tokens, rows, self.starts[tokens] - bases, self.ends[tokens] - bases)
        return zip(*(each.tolist() for each in columns), strict=True)


def is_spelt(field: Field, context: Context) -> bool:
    """Whether the field is in a language's ordinary spelling, and not cut into syllables."""
    profile = context.model.fields.get(field.key)
    signs = profile.characters if profile else {}
    return (
        field.role in (Role.TEXT, Role.PROSE)
        and field.purpose in _SPELT
        and context.notation(field) in (Notation.WORDS, Notation.RUNNING_TEXT)
        and not (field.purpose == "form" and 10 * sum(signs.get(c, 0) for c in "-|·‧.") > sum(signs.values()))
    )


def spelt_columns(block: Block, context: Context) -> Iterator[Tokens]:
    def tokens_of(column: Column) -> Tokens:
        return block.remember((Tokens, column.field), lambda: Tokens(letters_of(block, column)))

    return (tokens_of(column) for column in block.columns if is_spelt(column.field, context))
