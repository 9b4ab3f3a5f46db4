"""Long work, with progress that the editor shows and the user can cancel."""

import asyncio
import threading
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lexlint.errors import LexlintError
from lexlint.lsp.editor import Editor
from lexlint.workers import Progress


class _Cancelled(Exception):
    pass


@asynccontextmanager
async def reporting(editor: Editor, title: str, after: float = 0.0) -> AsyncIterator[Progress]:
    """The callback may be called from any thread, and raises once the work is no longer wanted.

    Work that ends within `after` seconds is not shown.
    """
    loop, bars, token = asyncio.get_running_loop(), editor.server.work_done_progress, str(uuid.uuid4())
    stop, last = threading.Event(), ""

    async def begin() -> None:
        await asyncio.sleep(after)
        if editor.can("window.work_done_progress"):
            with suppress(JsonRpcException):
                await bars.create_async(token)
                bars.tokens[token].add_done_callback(lambda _: stop.set())
                bars.begin(token, types.WorkDoneProgressBegin(title, cancellable=True))

    def show(message: str) -> None:
        if token in bars.tokens:
            bars.report(token, types.WorkDoneProgressReport(message=message))

    def progress(stage: str, share: float) -> None:
        nonlocal last
        if stop.is_set():
            raise _Cancelled
        # Each stage starts again from nothing, and the protocol's own percentage may not fall.
        # Editors put the title before the message.
        message = f"{share:.0%}" if title.startswith(stage) else f"{stage}: {share:.0%}"
        if message != last:
            loop.call_soon_threadsafe(show, last := message)

    beginning = asyncio.create_task(begin())
    try:
        if not after:
            await beginning
        yield progress
    except _Cancelled:
        raise Stopped("Stopped before the end.") from None
    finally:
        stop.set()
        beginning.cancel()
        if token in bars.tokens:
            bars.end(token, types.WorkDoneProgressEnd())


class Stopped(LexlintError):
    """The user has cancelled the work."""


async def report(editor: Editor, title: str, job: Callable[[Progress], Awaitable[str]]) -> object:
    try:
        async with reporting(editor, title) as progress:
            message = await job(progress)
    except Stopped:
        message = f"{title} was stopped."
    return editor.tell(message)
