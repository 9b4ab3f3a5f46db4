"""A matrix that is mostly zeros, with the few operations that the kernels need."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Floats, Ints, runs


class Sparse(NamedTuple):
    """The cells that are not zero, in the order of their rows."""

    rows: Ints
    columns: Ints
    values: Floats
    height: int
    width: int

    @classmethod
    def summed(cls, rows: Ints, columns: Ints, values: Floats, height: int, width: int) -> "Sparse":
        """From cells in any order. Those in the same place are added up."""
        cells, places = np.unique(rows * width + columns, return_inverse=True)
        return cls(*np.divmod(cells, max(width, 1)), np.bincount(places, values).astype(float), height, width)

    @classmethod
    def of(cls, dense: Floats) -> "Sparse":
        rows, columns = dense.nonzero()
        return cls(rows, columns, dense[rows, columns], *dense.shape)

    @classmethod
    def side_by_side(cls, blocks: Sequence["Sparse"]) -> "Sparse":
        offsets = np.cumsum([0, *(block.width for block in blocks)])
        rows = np.concatenate([block.rows for block in blocks])
        order = rows.argsort(kind="stable")
        columns = np.concatenate([block.columns + at for block, at in zip(blocks, offsets, strict=False)])
        values = np.concatenate([block.values for block in blocks])
        return cls(rows[order], columns[order], values[order], blocks[0].height, int(offsets[-1]))

    @property
    def row_bounds(self) -> Ints:
        return self.rows.searchsorted(np.arange(self.height + 1))

    def times(self, vector: Floats) -> Floats:
        return np.bincount(self.rows, self.values * vector[self.columns], self.height).astype(float)

    def squared_lengths(self) -> Floats:
        return np.bincount(self.rows, self.values**2, self.height).astype(float)

    def unit_rows(self, scales: Floats) -> "Sparse":
        """With each column scaled, and then each row brought to length 1."""
        scaled = self._replace(values=self.values * scales[self.columns])
        return scaled._replace(values=scaled.values / np.sqrt(scaled.squared_lengths())[self.rows])

    def only_columns(self, wanted: Bools) -> "Sparse":
        kept, numbers = wanted[self.columns], np.cumsum(wanted) - 1
        return Sparse(
            self.rows[kept], numbers[self.columns[kept]], self.values[kept], self.height, int(wanted.sum())
        )

    def rows_added_up(self, sources: Ints, targets: Ints, height: int) -> "Sparse":
        """A matrix in which each row of `sources` is added to the row of `targets` beside it."""
        bounds = self.row_bounds
        sizes = np.diff(bounds)[sources]
        cells = runs(bounds[sources], sizes)
        return self.summed(targets.repeat(sizes), self.columns[cells], self.values[cells], height, self.width)
