"""The open files and their dictionaries. Everything here runs on the event loop."""

import asyncio
import gc
import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from lexlint.dictionary.document import Document
from lexlint.editing.buffers import Buffer
from lexlint.editing.catching_up import CatchingUp
from lexlint.editing.loaded import Home, Loaded
from lexlint.editing.reading import MANY_EDITS, Reader, are_large
from lexlint.editing.tasks import Tasks
from lexlint.findings import Finding
from lexlint.workers import Progress, silent

DEBOUNCE = 0.1
# How long a file that is not a dictionary must rest before it is looked at again.
_SECOND_LOOK = 1.0

log = logging.getLogger(__name__)


class Listener(Protocol):
    def changed(self, paths: set[Path]) -> None:
        """The findings of these files, or whether they are shown, may have changed."""

    def failed(self, message: str) -> None: ...


class Workspace:
    """Paths are resolved."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.buffers: dict[Path, Buffer] = {}
        self.homes: dict[Path, Home] = {}
        self.loaded: list[Loaded] = []
        # The folders whose dictionaries are all shown, open or not.
        self.followed: list[Path] = []
        self.is_looking_through = False
        self.retraining: Loaded | None = None
        # Why a file or folder could not be checked. It may still show its earlier findings.
        self.problems: dict[Path, str] = {}
        self.start = Tasks(listener.failed).start
        # Examines what has been edited.
        self.settle = CatchingUp(self).settle
        self.reader = Reader(self)
        self._timer: asyncio.TimerHandle | None = None
        self._second_looks: dict[Path, asyncio.TimerHandle] = {}

    def open(self, path: Path, text: bytes) -> None:
        self.buffers[path] = Buffer(path, text)
        self.reader.load_soon(path)

    def will_edit(self, buffer: Buffer, edits: int) -> None:
        """Starts the debounce before the text is moved, so that the one hides the other."""
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(DEBOUNCE, self.settle)
        if edits > MANY_EDITS and buffer.home:
            self.read_again(buffer.home.loaded, leaving=buffer)
        elif buffer.path not in self.homes:
            if earlier := self._second_looks.get(buffer.path):
                earlier.cancel()
            self._second_looks[buffer.path] = loop.call_later(
                _SECOND_LOOK, self.reader.load_soon, buffer.path
            )

    def edit(self, buffer: Buffer, start: int, end: int, text: bytes) -> None:
        if buffer.home and are_large([(start, end, text)]):
            self.read_again(buffer.home.loaded, leaving=buffer)
        try:
            buffer.replace(start, end, text)
        except Exception:  # The text is changed first and so is right; all else is worked out anew.
            log.exception("%s: an edit could not be followed", buffer.path)
            if buffer.home:
                self.read_again(buffer.home.loaded, leaving=buffer)

    def close(self, path: Path) -> None:
        self.buffers.pop(path, None)
        self._second_looks.pop(path, None)
        if not any(map(path.is_relative_to, self.followed)):
            self.problems.pop(path, None)
        if home := self.homes.get(path):
            # Many files are slow to read again, and are opened one after another.
            if len(home.loaded.homes) == 1 and not home.loaded.is_checked_from_disk:
                self.drop(home.loaded)
            else:
                self.start(self.reader.follow_disk(path))
        self.listener.changed({path})

    async def ready(self, path: Path) -> Home | None:
        """Waits for the file to be read, and brings its findings up to date."""
        while True:
            self.settle()
            home = self.current(path)
            if not home and path in self.reader.loads:
                await asyncio.wait([self.reader.loads[path]])
            elif home and home.live.is_behind:
                await asyncio.sleep(0.005)
            else:
                return home

    async def finished(self, progress: Progress = silent) -> None:
        """Waits until every finding is in."""
        self.settle()
        while self.reader.loads or any(each.is_behind for each in self.loaded):
            progress("Checking", 1.0)
            await asyncio.sleep(0.01)

    def activity(self, path: Path | None = None) -> str:
        """What is still to be done before all findings are in: those of a file, or of all files."""
        home = self.homes.get(path) if path else None
        concerned = [home.loaded] if home else [] if path else self.loaded
        if self.reader.loads.keys() & (home.loaded.paths if home else {path} if path else self.reader.loads):
            return "reading the other files" if home and home.loaded.is_first_look else "reading"
        if any(each.live.is_behind for each in concerned) or (self.is_looking_through and not path):
            return "checking"
        return "checking the spelling" if any(each.is_behind for each in concerned) else ""

    def fail(self, paths: Iterable[Path], message: str) -> None:
        self.problems |= dict.fromkeys(paths, message)
        self.listener.failed(message)
        self.listener.changed(set())

    def home_of(self, document: Document) -> Home | None:
        return next((each.homes[document] for each in self.loaded if document in each.homes), None)

    def reveal(self, home: Home, findings: Sequence[Finding]) -> None:
        """Gives them squiggles, even in a file that has too many."""
        if not home.showing.shown.issuperset(findings):
            home.showing.touch(each.entry.serial for each in findings)
            self.listener.changed({home.path})

    def current(self, path: Path) -> Home | None:
        """None also while the editor's text is ahead of the document."""
        return self.buffers[path].home if path in self.buffers else self.homes.get(path)

    def is_shown(self, home: Home) -> bool:
        return home.path in self.buffers or home.loaded.is_checked_from_disk

    def read_again(self, loaded: Loaded, leaving: Buffer | None = None) -> None:
        """Its findings stay until the new ones are there."""
        loaded.staleness += 1
        if leaving:
            leaving.move_to(None)
        paths = [home.path for home in loaded.homes.values()]
        opened = [path for path in paths if path in self.buffers]
        first = next((path for path in paths if path.exists()), paths[0])
        for path in opened or [first]:
            self.reader.load_soon(path)

    def drop(self, loaded: Loaded) -> None:
        self.listener.changed(self.remove(loaded))

    def remove(self, loaded: Loaded) -> set[Path]:
        if loaded not in self.loaded:
            return set()
        self.loaded.remove(loaded)
        # A few large objects in a cycle would never be enough to set the collector off.
        asyncio.get_running_loop().call_later(_SECOND_LOOK, gc.collect)
        paths = loaded.paths
        for path in paths:
            del self.homes[path]
            if path in self.buffers:
                self.buffers[path].move_to(None)
        return paths
