"""Work that goes on in the background of the event loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from lexlint.errors import LexlintError

log = logging.getLogger(__name__)


class Tasks:
    """Keeps each task alive to its end, and passes on why one failed."""

    def __init__(self, failed: Callable[[str], None]) -> None:
        self._failed = failed
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def reporting_failure() -> None:
            try:
                await work
            except Exception as error:
                self._failed(explained(error))

        task = asyncio.create_task(reporting_failure())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task


def explained(error: Exception) -> str:
    if isinstance(error, LexlintError):
        return str(error)
    log.error("background work failed", exc_info=error)
    return f"lexlint met a fault of its own ({error!r}). The log has the details."
