"""Spreads work over the machine's cores. Threads are enough, as numpy and libxml2 release the GIL."""

import gc
import os
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Told what is being done, and the share of it that is done. It may raise to cancel the work.
Progress = Callable[[str, float], None]


def silent(stage: str, share: float) -> None:
    return None


def part_of(progress: Progress, start: float, size: float) -> Progress:
    """For a step that takes up this part of the whole work."""
    return lambda stage, share: progress(stage, start + size * share)


@contextmanager
def at_full_speed() -> Iterator[None]:
    """Sets the interpreter for one long job, which no user interrupts with requests."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    # Each finding keeps its entry's tree, and looking through those would take half a command's time.
    gc.set_threshold(500_000)
    # A thread that is back from numpy waits so long for the other to let go of the GIL.
    sys.setswitchinterval(0.001)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


def each(
    function: Callable[[T], R],
    items: Sequence[T],
    stage: str = "",
    progress: Progress = silent,
    is_small: bool = False,
) -> list[R]:
    """The results, in order. A job that `is_small` is done sooner without threads."""
    progress(stage, 0.0)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        results = []
        for result in map(function, items) if is_small or len(items) < 2 else pool.map(function, items):
            results.append(result)
            progress(stage, len(results) / len(items))
        return results
    finally:
        pool.shutdown(cancel_futures=True)


class Memo:
    """Results by key. A thread that asks for one that another is working out waits for it."""

    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[Any]] = {}
        self._locks: dict[Hashable, RLock] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        known: tuple[T] | None = self._results.get(key)
        if known is None:
            with self._locks.setdefault(key, RLock()):
                known = self._results[key] = self._results.get(key) or (compute(),)
            self._locks.pop(key, None)
        return known[0]

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def forget(self, key: Hashable) -> None:
        self._results.pop(key, None)

    def clear(self) -> None:
        self._results.clear()
