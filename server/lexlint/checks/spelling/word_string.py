"""A list of words as one string of bytes, in a sixth of the memory that it takes as objects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np

from lexlint.arrays import Ints, gather


class WordString(Sequence[str]):
    def __init__(self, data: bytes) -> None:
        """UTF-8, with a NUL after each word."""
        self.data = data

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordString":
        return words if isinstance(words, cls) else cls("\0".join([*words, ""]).encode())

    @classmethod
    def joining(cls, parts: Iterable["WordString"]) -> "WordString":
        return cls(b"".join(part.data for part in parts))

    @cached_property
    def _bounds(self) -> memoryview:
        """A view gives plain numbers, which are quicker to slice with than numpy's."""
        bounds: Ints = (np.frombuffer(b"\0" + self.data, np.uint8) == 0).nonzero()[0].astype(np.int32)
        return bounds.data

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(self.data.decode().split("\0")[:-1])

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> "WordString": ...
    def __getitem__(self, place: int | slice) -> "str | WordString":
        """A place counts from the start, and a slice has no step."""
        bounds = self._bounds
        if isinstance(place, slice):
            first, last, _ = place.indices(len(self))
            return WordString(self.data[bounds[first] : bounds[last]])
        return self.data[bounds[place] : bounds[place + 1] - 1].decode()

    def only(self, numbers: Ints) -> "WordString":
        bounds = np.asarray(self._bounds)
        starts = bounds[numbers]
        return WordString(
            gather(np.frombuffer(self.data, np.uint8), starts, bounds[numbers + 1] - starts).tobytes()
        )
