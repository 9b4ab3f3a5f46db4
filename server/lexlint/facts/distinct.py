"""The different ones among many texts, so that each is judged once."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Hashes, Ints, group, hash_joined


class Distinct(NamedTuple):
    # For each row, the place of its text. They are signed, so that -1 can stand for none.
    labels: Ints
    texts: list[str]

    @classmethod
    def of(cls, joined: bytes, hashed: tuple[Ints, Hashes] | None = None) -> "Distinct":
        """Each text ends in NUL. `hashed` is what `hash_joined` gives, if that is known."""
        if not joined:
            return cls(np.zeros(0, np.int8), [])
        bounds, hashes = hashed or hash_joined(joined)
        labels, firsts = group(hashes)
        spans = zip(bounds[firsts].tolist(), bounds[firsts + 1].tolist(), strict=True)
        texts = [joined[start : end - 1].decode() for start, end in spans]
        return cls(labels.astype(np.min_scalar_type(-len(texts) - 1)), texts)

    def mapped(self, change: Callable[[str], str]) -> "Distinct":
        """Texts that come out the same become one."""
        numbers: dict[str, int] = {}
        table = [numbers.setdefault(change(text), len(numbers)) for text in self.texts]
        return Distinct(np.array(table, self.labels.dtype)[self.labels], list(numbers))

    def counts(self) -> Counter[str]:
        sizes = np.bincount(self.labels, minlength=len(self.texts)).tolist()
        return Counter(dict(zip(self.texts, sizes, strict=True)))

    def rows(self) -> Iterator[tuple[str, Ints]]:
        """Each text with the rows that have it."""
        ends = np.bincount(self.labels, minlength=len(self.texts)).cumsum()
        return zip(self.texts, np.split(self.labels.argsort(kind="stable"), ends), strict=False)
