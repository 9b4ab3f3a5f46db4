"""What a workspace holds: open texts, the dictionaries that have been read, and why others could not be."""

import asyncio
import gc
import logging
from collections.abc import Coroutine, Iterable
from pathlib import Path
from typing import Any, Protocol

from lexlint.dictionary.document import Document
from lexlint.editing.buffers import Buffer
from lexlint.editing.loaded import LoadedDictionary, LoadedFile
from lexlint.errors import LexlintError

log = logging.getLogger(__name__)


class Listener(Protocol):
    def changed(self, paths: set[Path]) -> None:
        """The findings of these files, or whether they are shown, may have changed."""

    def failed(self, message: str) -> None: ...


class WorkspaceState:
    """Paths are resolved."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.buffers: dict[Path, Buffer] = {}
        self.files: dict[Path, LoadedFile] = {}
        self.loaded: list[LoadedDictionary] = []
        # Why a file or folder could not be checked. It may still show its earlier findings.
        self.problems: dict[Path, str] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def open_texts(self) -> dict[Path, bytes]:
        """Copies, which another thread may read."""
        return {path: bytes(buffer.data) for path, buffer in self.buffers.items()}

    def file_of(self, document: Document) -> LoadedFile | None:
        return next((each.files[document] for each in self.loaded if document in each.files), None)

    def current(self, path: Path) -> LoadedFile | None:
        """None also while the editor's text is ahead of the document."""
        return self.buffers[path].file if path in self.buffers else self.files.get(path)

    def is_shown(self, file: LoadedFile) -> bool:
        return file.path in self.buffers or file.loaded.is_checked_from_disk

    def drop(self, loaded: LoadedDictionary) -> None:
        self.remove(loaded)
        self.listener.changed(loaded.paths)

    def remove(self, loaded: LoadedDictionary) -> None:
        self.loaded.remove(loaded)
        # A few large objects in a cycle would never be enough to set the collector off.
        asyncio.get_running_loop().call_later(1.0, gc.collect)
        for path in loaded.paths:
            del self.files[path]
            if path in self.buffers:
                self.buffers[path].move_to(None)

    def fail(self, paths: Iterable[Path], error: Exception) -> None:
        message = str(error)
        if not isinstance(error, LexlintError):
            log.error("background work failed", exc_info=error)
            message = f"lexlint met a fault of its own ({error!r}). The log has the details."
        self.problems |= dict.fromkeys(paths, message)
        self.listener.failed(message)
        self.listener.changed(set())

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Keeps the task alive to its end, and passes on why it failed."""

        async def reporting_failure() -> None:
            try:
                await work
            except Exception as error:
                self.fail([], error)

        task = asyncio.create_task(reporting_failure())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
