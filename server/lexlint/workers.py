"""Spreads work over the machine's cores. Threads are enough, as numpy and libxml2 release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Told what is being done, and the share of it that is done. It may raise to cancel the work.
Progress = Callable[[str, float], None]


def silent(stage: str, share: float) -> None:
    return None


def each(function: Callable[[T], R], items: Sequence[T], stage: str, progress: Progress) -> list[R]:
    progress(stage, 0.0)
    if len(items) < 2:
        return list(map(function, items))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        results = []
        for result in pool.map(function, items):
            results.append(result)
            progress(stage, len(results) / len(items))
        return results
    finally:
        pool.shutdown(cancel_futures=True)
