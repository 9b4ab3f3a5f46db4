"""Reads dictionaries, one at a time on a worker thread.

Each is read from a copy of the open texts, and the result then catches up with what was typed meanwhile.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lexlint.dictionary import files
from lexlint.dictionary.files import NotADictionary
from lexlint.dictionary.opening import dictionary_around
from lexlint.editing.buffers import Buffer, Replacement
from lexlint.editing.first_look import NotWorthIt, first_look
from lexlint.editing.live import difference
from lexlint.editing.loaded import Home, Loaded
from lexlint.editing.tasks import explained
from lexlint.errors import LexlintError
from lexlint.workers import silent

if TYPE_CHECKING:
    from lexlint.editing.workspace import Workspace

# Past these, reading the text afresh off the event loop is better than following the edits on it.
_LARGE_BYTES, MANY_EDITS = 1_500_000, 300

Unsaved = Mapping[Path, bytes]


class Reader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Held from the copy of the open texts until the result is in place.
        self.turn = asyncio.Lock()
        self.loads: dict[Path, asyncio.Task[None]] = {}
        # Looks for what has changed on disk during a reading.
        self.after_reading: Callable[[], None] = lambda: None
        self._worker = ThreadPoolExecutor(1, "reading")
        self._figuring = ThreadPoolExecutor(1, "figures")

    def load_soon(self, path: Path, from_disk: bool = False) -> None:
        self.loads[path] = self._workspace.start(self._load(path, from_disk))
        self._workspace.listener.changed(set())

    async def _load(self, path: Path, from_disk: bool) -> None:
        workspace = self._workspace
        try:
            async with self.turn:
                await self._bring_in(path, from_disk)
        except Exception as error:
            home = workspace.homes.get(path)
            is_gone = isinstance(error, NotADictionary) or not (path in workspace.buffers or path.exists())
            if home and (is_gone or not workspace.current(path)):
                workspace.drop(home.loaded)
            if is_gone:
                workspace.problems.pop(path, None)
            else:
                workspace.fail(home.loaded.paths if home else [path], explained(error))
        finally:
            if self.loads.get(path) is asyncio.current_task():
                del self.loads[path]
                workspace.listener.changed(set())

    async def _bring_in(self, path: Path, from_disk: bool) -> None:
        workspace = self._workspace
        home, buffer = workspace.homes.get(path), workspace.buffers.get(path)
        if home:
            home.loaded.is_checked_from_disk |= from_disk
        if home and not home.loaded.staleness:
            if buffer and not buffer.home:
                self._catch_up(home, buffer)
                workspace.settle()
            return workspace.listener.changed(home.loaded.paths if from_disk else {path})
        is_awaited, earlier = bool(buffer and not home), home.loaded if home else None
        if is_awaited:
            with suppress(NotWorthIt):
                loaded = await self.read(partial(first_look, path), from_disk)
                await self._caught_up(loaded)
                return workspace.read_again(loaded) if loaded in workspace.loaded else None

        def build(texts: Unsaved) -> Loaded:
            return Loaded(dictionary_around(path, texts), silent, earlier, is_awaited=is_awaited)

        if home or buffer or from_disk:
            await self.read(build, from_disk)

    async def read(self, build: Callable[[Unsaved], Loaded], from_disk: bool = False) -> Loaded:
        """Builds a dictionary on the worker and puts it in place. The caller has the turn."""
        workspace = self._workspace
        buffers, staleness = (
            list(workspace.buffers.values()),
            {each: each.staleness for each in workspace.loaded},
        )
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
            loaded = await asyncio.wrap_future(self._worker.submit(with_lines))
            loaded.is_checked_from_disk = from_disk
            overtaken = [
                each for each in self._adopt(loaded, texts.keys()) if each.staleness > staleness[each]
            ]
            if overtaken:
                loaded.is_model_spent = any(each.is_model_spent for each in overtaken)
                workspace.read_again(loaded)
            self.after_reading()
        finally:
            for buffer in buffers:
                buffer.journal = None
        return loaded

    def _adopt(self, loaded: Loaded, copied: Iterable[Path]) -> set[Loaded]:
        """Returns those that it takes the place of."""
        workspace = self._workspace
        homes = {home.path: home for home in loaded.homes.values()}
        replaced = {workspace.homes[path].loaded for path in homes.keys() & workspace.homes.keys()}
        loaded.is_checked_from_disk |= any(each.is_checked_from_disk for each in replaced)
        paths = {*homes, *(path for each in replaced for path in workspace.remove(each))}
        workspace.loaded.append(loaded)
        workspace.homes |= homes
        workspace.problems = {
            path: problem for path, problem in workspace.problems.items() if path not in homes
        }
        for path in paths & workspace.buffers.keys():
            if path in homes:
                self._catch_up(homes[path], workspace.buffers[path])
            else:
                self.load_soon(path)
        for path in (homes.keys() & copied) - workspace.buffers.keys():
            workspace.close(path)
        workspace.settle()
        workspace.listener.changed(paths)
        if loaded.work_out_figures:
            workspace.start(self._work_out(loaded, loaded.work_out_figures))
        return replaced

    async def _caught_up(self, loaded: Loaded) -> None:
        """Work on another thread would slow down the findings that are coming in."""
        while loaded.live.is_behind and loaded in self._workspace.loaded:
            await asyncio.sleep(0.01)

    async def _work_out(self, loaded: Loaded, figures: Callable[[], None]) -> None:
        await self._caught_up(loaded)
        await asyncio.wrap_future(self._figuring.submit(figures))

    def _catch_up(self, home: Home, buffer: Buffer) -> None:
        edits = buffer.journal
        if edits is None:
            edits = [edit] if (edit := difference(home.document.data, buffer.data)) else []
        if are_large(edits):
            return self._workspace.read_again(home.loaded)
        for edit in edits:
            home.live.replace(home.document, *edit)
        buffer.move_to(home)

    async def follow_disk(self, path: Path) -> None:
        """Gives a file that is not open the text that it has on disk."""
        workspace = self._workspace
        async with self.turn:
            home = workspace.homes.get(path)
            if home is None or path in workspace.buffers:
                return
            try:
                text = await asyncio.wrap_future(self._worker.submit(files.read_text, path))
            except LexlintError:
                return workspace.read_again(home.loaded)
            if edit := difference(home.document.data, text):
                if are_large([edit]):
                    return workspace.read_again(home.loaded)
                home.live.replace(home.document, *edit)
                workspace.settle()


def are_large(edits: list[Replacement]) -> bool:
    size = sum(max(end - start, len(text)) for start, end, text in edits)
    return size > _LARGE_BYTES or len(edits) > MANY_EDITS
