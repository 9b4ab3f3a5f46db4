"""Plain tables for the terminal."""

from collections.abc import Sequence

from click import style

from lexlint.wording import printable

Cell = str | int | float | None


def table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """Columns of text stand to the left, and those of numbers to the right."""
    texts = [header, *([_written(cell) for cell in row] for row in rows)]
    columns = range(len(header))
    widths = [max(len(row[n]) for row in texts) for n in columns]
    aligners = [str.ljust if any(isinstance(row[n], str) for row in rows) else str.rjust for n in columns]
    lines = ["  ".join(aligners[n](row[n], widths[n]) for n in columns).rstrip() for row in texts]
    return "\n".join([style(lines[0], bold=True), *lines[1:], ""])


def _written(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell)
    if cell is None:
        return "-"
    return f"{cell:.3f}" if isinstance(cell, float) else f"{cell:,}"
