"""The open files and their dictionaries.

Everything here runs on the event loop, but for reading a dictionary: that is done from a copy of the open
texts, one at a time on a worker thread, and the result then catches up with what was typed meanwhile.
"""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from lexlint.dictionary import files
from lexlint.dictionary.document import Document
from lexlint.dictionary.files import NotADictionary
from lexlint.dictionary.opening import dictionary_around
from lexlint.editing.buffers import Buffer, Replacement
from lexlint.editing.catching_up import CatchingUp
from lexlint.editing.first_look import NotWorthIt, first_look
from lexlint.editing.live import difference
from lexlint.editing.loaded import Home, Loaded
from lexlint.editing.tasks import Tasks, explained
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.workers import Progress, silent

DEBOUNCE = 0.1
# How long a file that is not a dictionary must rest before it is looked at again.
_SECOND_LOOK = 1.0
# Past these, reading the text afresh off the event loop is better than following the edits on it.
_LARGE_BYTES, _MANY_EDITS = 1_500_000, 300

Unsaved = Mapping[Path, bytes]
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
        # Looks for what has changed on disk during a reading.
        self.after_reading: Callable[[], None] = lambda: None
        self.start = Tasks(listener.failed).start
        # Examines what has been edited.
        self.settle = CatchingUp(self).settle
        # Held from the copy of the open texts until the result is in place.
        self.turn = asyncio.Lock()
        self.worker = ThreadPoolExecutor(1, "reading")
        self._figuring = ThreadPoolExecutor(1, "figures")
        self._loads: dict[Path, asyncio.Task[None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._second_looks: dict[Path, asyncio.TimerHandle] = {}

    def open(self, path: Path, text: bytes) -> None:
        self.buffers[path] = Buffer(path, text)
        self.load_soon(path)

    def will_edit(self, buffer: Buffer, edits: int) -> None:
        """Starts the debounce before the text is moved, so that the one hides the other."""
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(DEBOUNCE, self.settle)
        if edits > _MANY_EDITS and buffer.home:
            self.read_again(buffer.home.loaded, leaving=buffer)
        elif buffer.path not in self.homes:
            if earlier := self._second_looks.get(buffer.path):
                earlier.cancel()
            self._second_looks[buffer.path] = loop.call_later(_SECOND_LOOK, self.load_soon, buffer.path)

    def edit(self, buffer: Buffer, start: int, end: int, text: bytes) -> None:
        if buffer.home and _are_large([(start, end, text)]):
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
                self.start(self.follow_disk(path))
        self.listener.changed({path})

    async def ready(self, path: Path) -> Home | None:
        """Waits for the file to be read, and brings its findings up to date."""
        while True:
            self.settle()
            home = self.current(path)
            if not home and path in self._loads:
                await asyncio.wait([self._loads[path]])
            elif home and home.live.is_behind:
                await asyncio.sleep(0.005)
            else:
                return home

    async def finished(self, progress: Progress = silent) -> None:
        """Waits until every finding is in."""
        self.settle()
        while self._loads or any(each.is_behind for each in self.loaded):
            progress("Checking", 1.0)
            await asyncio.sleep(0.01)

    def activity(self, path: Path | None = None) -> str:
        """What is still to be done before all findings are in: those of a file, or of all files."""
        home = self.homes.get(path) if path else None
        concerned = [home.loaded] if home else [] if path else self.loaded
        if self._loads.keys() & (home.loaded.paths if home else {path} if path else self._loads):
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
            self.load_soon(path)

    def load_soon(self, path: Path, from_disk: bool = False) -> None:
        self._loads[path] = self.start(self._load(path, from_disk))
        self.listener.changed(set())

    async def _load(self, path: Path, from_disk: bool) -> None:
        try:
            async with self.turn:
                await self._bring_in(path, from_disk)
        except Exception as error:
            home = self.homes.get(path)
            is_gone = isinstance(error, NotADictionary) or not (path in self.buffers or path.exists())
            if home and (is_gone or not self.current(path)):
                self.drop(home.loaded)
            if is_gone:
                self.problems.pop(path, None)
            else:
                self.fail(home.loaded.paths if home else [path], explained(error))
        finally:
            if self._loads.get(path) is asyncio.current_task():
                del self._loads[path]
                self.listener.changed(set())

    async def _bring_in(self, path: Path, from_disk: bool) -> None:
        home, buffer = self.homes.get(path), self.buffers.get(path)
        if home:
            home.loaded.is_checked_from_disk |= from_disk
        if home and not home.loaded.staleness:
            if buffer and not buffer.home:
                self._catch_up(home, buffer)
                self.settle()
            return self.listener.changed(home.loaded.paths if from_disk else {path})
        is_awaited, earlier = bool(buffer and not home), home.loaded if home else None
        if is_awaited:
            with suppress(NotWorthIt):
                loaded = await self.read(partial(first_look, path), from_disk)
                await self._caught_up(loaded)
                return self.read_again(loaded) if loaded in self.loaded else None

        def build(texts: Unsaved) -> Loaded:
            return Loaded(dictionary_around(path, texts), silent, earlier, is_awaited=is_awaited)

        if home or buffer or from_disk:
            await self.read(build, from_disk)

    async def read(self, build: Callable[[Unsaved], Loaded], from_disk: bool = False) -> Loaded:
        """Builds a dictionary on the worker and puts it in place. The caller has the turn."""
        buffers, staleness = list(self.buffers.values()), {each: each.staleness for each in self.loaded}
        texts = {buffer.path: bytes(buffer.data) for buffer in buffers}
        for buffer in buffers:
            buffer.journal = []

        def with_lines() -> Loaded:
            loaded = build(texts)
            for home in loaded.homes.values():
                if home.path in texts:
                    home.document.lines.span(0)
            return loaded

        try:
            loaded = await asyncio.wrap_future(self.worker.submit(with_lines))
            loaded.is_checked_from_disk = from_disk
            overtaken = [
                each for each in self._adopt(loaded, texts.keys()) if each.staleness > staleness[each]
            ]
            if overtaken:
                loaded.is_model_spent = any(each.is_model_spent for each in overtaken)
                self.read_again(loaded)
            self.after_reading()
        finally:
            for buffer in buffers:
                buffer.journal = None
        return loaded

    def _adopt(self, loaded: Loaded, copied: Iterable[Path]) -> set[Loaded]:
        """Returns those that it takes the place of."""
        homes = {home.path: home for home in loaded.homes.values()}
        replaced = {self.homes[path].loaded for path in homes.keys() & self.homes.keys()}
        loaded.is_checked_from_disk |= any(each.is_checked_from_disk for each in replaced)
        paths = {*homes, *(path for each in replaced for path in self._remove(each))}
        self.loaded.append(loaded)
        self.homes |= homes
        self.problems = {path: problem for path, problem in self.problems.items() if path not in homes}
        for path in paths & self.buffers.keys():
            if path in homes:
                self._catch_up(homes[path], self.buffers[path])
            else:
                self.load_soon(path)
        for path in (homes.keys() & copied) - self.buffers.keys():
            self.close(path)
        self.settle()
        self.listener.changed(paths)
        if loaded.work_out_figures:
            self.start(self._work_out(loaded, loaded.work_out_figures))
        return replaced

    async def _caught_up(self, loaded: Loaded) -> None:
        """Work on another thread would slow down the findings that are coming in."""
        while loaded.live.is_behind and loaded in self.loaded:
            await asyncio.sleep(0.01)

    async def _work_out(self, loaded: Loaded, figures: Callable[[], None]) -> None:
        await self._caught_up(loaded)
        await asyncio.wrap_future(self._figuring.submit(figures))

    def _catch_up(self, home: Home, buffer: Buffer) -> None:
        edits = buffer.journal
        if edits is None:
            edits = [edit] if (edit := difference(home.document.data, buffer.data)) else []
        if _are_large(edits):
            return self.read_again(home.loaded)
        for edit in edits:
            home.live.replace(home.document, *edit)
        buffer.move_to(home)

    async def follow_disk(self, path: Path) -> None:
        """Gives a file that is not open the text that it has on disk."""
        async with self.turn:
            home = self.homes.get(path)
            if home is None or path in self.buffers:
                return
            try:
                text = await asyncio.wrap_future(self.worker.submit(files.read_text, path))
            except LexlintError:
                return self.read_again(home.loaded)
            if edit := difference(home.document.data, text):
                if _are_large([edit]):
                    return self.read_again(home.loaded)
                home.live.replace(home.document, *edit)
                self.settle()

    def drop(self, loaded: Loaded) -> None:
        self.listener.changed(self._remove(loaded))

    def _remove(self, loaded: Loaded) -> set[Path]:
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


def _are_large(edits: list[Replacement]) -> bool:
    size = sum(max(end - start, len(text)) for start, end, text in edits)
    return size > _LARGE_BYTES or len(edits) > _MANY_EDITS
