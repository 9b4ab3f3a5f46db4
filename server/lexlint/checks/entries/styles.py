"""The ways in which a value may begin and end, and which of them each row has."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.entries.mining import (
    CharacterTable,
)
from lexlint.checks.entries.scopes import plain_letter
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.letters import letters_of

STOPS = ".!?…。！？।॥۔؟።։;"
# Any other character, such as a bracket or a quotation mark, says nothing about the style.
OUTCOMES = ["", "capital", "small", "letter", "dot", "stop", "-", "/"]


class Style(NamedTuple):
    signal: str
    # What breaks it.
    breaches: tuple[str, ...]
    # What values do that follow it.
    words: str


# By the edge, and what usually stands there.
STYLES = {
    ("start", "capital"): Style("lacks-capital", ("small",), "begin with a capital"),
    ("start", "small"): Style("capital", ("capital",), "begin with a small letter"),
    ("start", "-"): Style("lacks-mark", ("capital", "small", "letter"), "begin with a hyphen"),
    ("start", "/"): Style("lacks-mark", ("capital", "small", "letter"), "begin with a slash"),
    ("end", "stop"): Style("lacks-stop", ("letter",), "end in a full stop or the like"),
    ("end", "letter"): Style("stop", ("dot",), "end without a full stop"),
    ("end", "-"): Style("lacks-mark", ("letter",), "end in a hyphen"),
    ("end", "/"): Style("lacks-mark", ("letter",), "end in a slash"),
}


@cache
def outcome_of(edge: str, char: str) -> int:
    if char in "-/":
        name = char
    elif edge == "end":
        name = "dot" if char == "." else "stop" if char in STOPS else "letter" if plain_letter(char) else ""
    elif char.upper() != char.lower():
        name = "small" if char.islower() else "capital"
    else:
        name = "letter" if plain_letter(char) else ""
    return OUTCOMES.index(name)


_TABLES = {edge: CharacterTable(partial(outcome_of, edge)) for edge in ("start", "end")}


def outcomes_at(block: Block, column: Column, edge: str) -> Ints:
    letters = letters_of(block, column)
    table = _TABLES[edge](letters).astype(np.int8)
    outcomes: Ints = table[letters.firsts if edge == "start" else letters.lasts]
    if not column.field.attribute and block.contents.is_inline.any():
        is_inline, nodes = block.contents.is_inline, column.nodes
        outcomes[is_inline[nodes] | is_inline[np.maximum(block.parent[nodes], 0)]] = 0
    return outcomes


def rows_with(block: Block, column: Column, edge: str, names: tuple[str, ...]) -> Ints:
    return np.array([name in names for name in OUTCOMES])[outcomes_at(block, column, edge)].nonzero()[0]


def edge_word(value: str, edge: str) -> str:
    """As it would be in either style."""
    words = value.split(None, 1)[:1] if edge == "start" else value.rsplit(None, 1)[-1:]
    return words[0].lower().rstrip(".,;") if words else ""
