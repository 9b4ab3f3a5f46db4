"""Long work on the event loop, which keystrokes must get through."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from lexlint.editing.live import LiveDictionary
from lexlint.errors import LexlintError

T = TypeVar("T")
_SLICE_SECONDS = 0.003


class TextChanged(LexlintError):
    """The result would be about another text than the editor has."""

    def __init__(self) -> None:
        super().__init__("The text has changed meanwhile. Try again.")


async def giving_way(items: Iterable[T], unedited: Sequence[LiveDictionary] = ()) -> AsyncIterator[T]:
    """Lets keystrokes and other requests through. An edit in one of these dictionaries ends the loop."""
    deadline, revisions = time.monotonic() + _SLICE_SECONDS, [each.revision for each in unedited]
    for item in items:
        yield item
        if time.monotonic() > deadline:
            await asyncio.sleep(0.0005)
            if revisions != [each.revision for each in unedited]:
                raise TextChanged
            deadline = time.monotonic() + _SLICE_SECONDS


async def until(condition: Callable[[], object], seconds: float | None = None) -> None:
    """Waits for the condition, but no longer than that."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.005)
