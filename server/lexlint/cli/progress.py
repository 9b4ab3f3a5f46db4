"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE = 0.7


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
    show: Callable[[str, float], None] | None = None

    def report(stage: str, share: float) -> None:
        nonlocal show
        if show is None and time.monotonic() > due:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(stage, total=1)
            show = lambda stage, share: bar.update(task, description=stage, completed=min(share, 0.99))  # noqa: E731
        if show:
            show(stage, share)

    with ExitStack() as stack:
        yield report
