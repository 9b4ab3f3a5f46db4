"""A line of progress that appears only on a terminal, and only once the work has proved long."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lexlint.workers import Progress

_PATIENCE = 0.7


@contextmanager
def progress_bar() -> Iterator[Progress]:
    due, shown = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf"), ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown:
            print(f"\r{line:{len(shown)}}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    def report(stage: str, share: float) -> None:
        if time.monotonic() > due:
            show(f"{stage} {min(share, 0.99):.0%}")

    try:
        yield report
    finally:
        show("")
