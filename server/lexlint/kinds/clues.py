"""Finds, in one pass over a column, the values that hold any of many short clues.

Each character is first reduced to its class, so a clue such as `,a` stands for a comma before any letter.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np

from lexlint.arrays import Ints, distinct
from lexlint.facts.letters import Letters

_CLASSES = (
    {"\0": "$", "$": "?", "_": "?", "\t": "_", "。": ".", "—": "~", "–": "~", "~": "?"}
    | dict.fromkeys(";،؛、，；", ",")
    | dict.fromkeys("“”„«»", '"')
)


@cache
def _class_of(char: str) -> int:
    if char in _CLASSES:
        return ord(_CLASSES[char])
    kind = unicodedata.category(char)
    if kind[0] in "LMN":
        return ord("0" if kind[0] == "N" else "A" if kind == "Lu" else "a")
    return ord(char if char.isascii() else "_" if char.isspace() else "?")


class Clues:
    """A clue is two or three classes long."""

    def __init__(self, clues: Iterable[str]) -> None:
        self._by_pair: dict[int, list[bytes]] = {}
        for clue in sorted({clue.encode() for clue in clues}):
            self._by_pair.setdefault(clue[0] | clue[1] << 8, []).append(clue)
        self._is_wanted = np.zeros(1 << 16, bool)
        self._is_wanted[list(self._by_pair)] = True

    def rows_in(self, letters: Letters) -> dict[str, Ints]:
        """For each clue that occurs, the row of each occurrence."""
        classes = letters.spread(np.array([*map(_class_of, letters.symbols)], np.uint8)).tobytes()
        text = b"$%b$" % classes
        # Every pair of neighbours as one number, without a copy.
        pairs: Ints = np.ndarray((len(text) - 2,), "<u2", text, strides=(1,))
        places = self._is_wanted.take(pairs).nonzero()[0]
        pairs, found = pairs[places].astype(np.int32), dict[str, Ints]()
        for pair in distinct(pairs).tolist():
            starts = places[pairs == pair]
            for clue in self._by_pair[pair]:
                at = (
                    starts if len(clue) == 2 else starts[np.frombuffer(text, np.uint8)[starts + 2] == clue[2]]
                )
                if len(at):
                    # The second character of a clue, which is never the edge before its value.
                    found[clue.decode()] = letters.rows_at(at).astype(np.int32)
        return found
