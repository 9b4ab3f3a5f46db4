"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_PATIENCE = 0.7


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
    bar: Any = None

    def report(stage: str, share: float) -> None:
        nonlocal bar
        if bar is None and time.monotonic() > due:
            from tqdm import tqdm

            layout = "{desc} {percentage:3.0f}% |{bar}|"
            bar = stack.enter_context(tqdm(desc=stage, total=1, leave=False, bar_format=layout, miniters=0))
        if bar is not None:
            bar.set_description_str(stage, refresh=False)
            bar.update(min(share, 0.99) - bar.n)

    with ExitStack() as stack:
        yield report
