"""The open files and their dictionaries, as an editor drives them. All of it runs on the event loop."""

import asyncio
import logging
from collections.abc import Sequence
from pathlib import Path

from lexlint.editing.buffers import Buffer, is_large
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.loading import Loader
from lexlint.editing.state import Listener, WorkspaceState
from lexlint.findings import Finding
from lexlint.workers import Progress, silent

# How long a file that is not a dictionary must rest before it is looked at again.
_SECOND_LOOK = 1.0
# Past this, reading the text afresh off the event loop is better than following the edits on it.
_MANY_EDITS = 300

log = logging.getLogger(__name__)


class Workspace(WorkspaceState):
    def __init__(self, listener: Listener) -> None:
        super().__init__(listener)
        self.loader = Loader(self)
        self.refresh = self.loader.refresher.refresh
        # The folders whose dictionaries are all shown, open or not.
        self.followed: list[Path] = []
        self.is_looking_through = False
        self._second_looks: dict[Path, asyncio.TimerHandle] = {}

    def open(self, path: Path, text: bytes) -> None:
        self.buffers[path] = Buffer(path, text)
        self.loader.load_soon(path)

    def will_edit(self, buffer: Buffer, edits: int) -> None:
        """Starts the debounce before the text is moved, so that the one hides the other."""
        self.loader.refresher.refresh_after_typing()
        if edits > _MANY_EDITS:
            self._stop_following(buffer)
        if buffer.path not in self.files:
            if earlier := self._second_looks.get(buffer.path):
                earlier.cancel()
            self._second_looks[buffer.path] = asyncio.get_running_loop().call_later(
                _SECOND_LOOK, self.loader.load_soon, buffer.path
            )

    def edit(self, buffer: Buffer, start: int, end: int, text: bytes) -> None:
        if is_large(start, end, text):
            self._stop_following(buffer)
        try:
            buffer.replace(start, end, text)
        except Exception:  # The text is changed first and so is right; all else is worked out anew.
            log.exception("%s: an edit could not be followed", buffer.path)
            self._stop_following(buffer)

    def _stop_following(self, buffer: Buffer) -> None:
        if file := buffer.file:
            buffer.move_to(None)
            self.loader.read_again(file.loaded)

    def close(self, path: Path) -> None:
        self.buffers.pop(path, None)
        self._second_looks.pop(path, None)
        if not self.is_followed(path):
            self.problems.pop(path, None)
        self.loader.release(path)
        self.listener.changed({path})

    def is_followed(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.followed))

    async def ready(self, path: Path) -> LoadedFile | None:
        """Waits for the file to be read, and brings its findings up to date."""
        while True:
            self.refresh()
            file = self.current(path)
            if not file and path in self.loader.loads:
                await asyncio.wait([self.loader.loads[path]])
            elif file and file.live.is_behind:
                await asyncio.sleep(0.005)
            else:
                return file

    async def finished(self, progress: Progress = silent) -> None:
        """Waits until every finding is in."""
        self.refresh()
        while self.loader.loads or any(each.is_behind for each in self.loaded):
            progress("Checking", 1.0)
            await asyncio.sleep(0.01)

    def activity(self, path: Path | None = None) -> str:
        """What is still to be done before all findings are in: those of a file, or of all files."""
        file = self.files.get(path) if path else None
        concerned = [file.loaded] if file else [] if path else self.loaded
        if self.loader.loads.keys() & (file.loaded.paths if file else {path} if path else self.loader.loads):
            return "reading the other files" if file and file.loaded.is_first_look else "reading"
        if any(each.live.is_behind for each in concerned) or (self.is_looking_through and not path):
            return "checking"
        return "checking the spelling" if any(each.is_behind for each in concerned) else ""

    def reveal(self, file: LoadedFile, findings: Sequence[Finding]) -> None:
        """Underlines them, even in a file that has too many."""
        if not file.underlines.shown.issuperset(findings):
            file.underlines.touch({each.entry.serial for each in findings})
            self.listener.changed({file.path})
