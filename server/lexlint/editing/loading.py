"""Reads dictionaries, one at a time on a worker thread, and again when what they depend on has changed.

Each is read from a copy of the open texts, and the result then catches up with what was typed meanwhile.
"""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from lexlint.dictionary.files import read_text
from lexlint.dictionary.opening import dictionary_around
from lexlint.editing.buffers import Buffer, is_large
from lexlint.editing.first_look import NotWorthIt, first_look
from lexlint.editing.loaded import LoadedDictionary, LoadedFile
from lexlint.editing.pacing import until
from lexlint.editing.refreshing import Refresher
from lexlint.editing.stamps import Stamps
from lexlint.editing.state import WorkspaceState
from lexlint.engine import verdicts
from lexlint.errors import LexlintError, NotADictionary
from lexlint.workers import silent
from lexlint.xml.edits import difference

Unsaved = Mapping[Path, bytes]


class Loader:
    def __init__(self, state: WorkspaceState) -> None:
        self._state = state
        self.refresher = Refresher(state, self.read_again)
        # Held from the copy of the open texts until the result is in place.
        self.turn = asyncio.Lock()
        self.loads: dict[Path, asyncio.Task[None]] = {}
        self._worker = ThreadPoolExecutor(1, "reading")
        self._figuring = ThreadPoolExecutor(1, "figures")

    def load_soon(self, path: Path, from_disk: bool = False) -> None:
        self.loads[path] = self._state.start(self._load(path, from_disk))
        self._state.listener.changed(set())

    def read_again(self, loaded: LoadedDictionary) -> None:
        """Its findings stay until the new ones are there."""
        loaded.staleness += 1
        paths = [file.path for file in loaded.files.values()]
        opened = [path for path in paths if path in self._state.buffers]
        for path in opened or [next(filter(Path.exists, paths), paths[0])]:
            self.load_soon(path)

    def follow_project_files(self) -> None:
        """Takes in what has changed on disk in settings, models and decisions."""
        state = self._state
        for loaded in state.loaded:
            old = loaded.stamps
            loaded.stamps = new = Stamps.of(loaded.dictionary, loaded.retrained_path)
            if old == new:
                continue
            loaded.is_model_outdated |= old.model != new.model
            has_failed = not loaded.paths.isdisjoint(state.problems)
            if (old.model, old.ranges) != (new.model, new.ranges) or has_failed:
                self.read_again(loaded)
            else:
                self._follow_decisions(loaded)

    def _follow_decisions(self, loaded: LoadedDictionary) -> None:
        try:
            stored = verdicts.held_by(loaded.dictionary)
        except LexlintError as error:
            return self._state.fail(loaded.paths, error)
        self.refresher.refresh()
        if not loaded.live.follow(stored):
            self.read_again(loaded)
        loaded.choose_underlines_anew()
        self._state.listener.changed(loaded.paths)

    async def follow_disk(self, path: Path) -> None:
        """Gives a file that is not open the text that it has on disk."""
        async with self.turn:
            file = self._state.files.get(path)
            if file and path not in self._state.buffers:
                try:
                    reading = self._worker.submit(read_text, path, file.loaded.dictionary.settings)
                    self._catch_up(file, await asyncio.wrap_future(reading))
                except LexlintError:
                    self.read_again(file.loaded)
                self.refresher.refresh()

    async def _load(self, path: Path, from_disk: bool) -> None:
        state = self._state
        try:
            async with self.turn:
                await self._bring_in(path, from_disk)
        except Exception as error:
            file = state.files.get(path)
            is_gone = isinstance(error, NotADictionary) or not (path in state.buffers or path.exists())
            if file and (is_gone or not state.current(path)):
                state.drop(file.loaded)
            if is_gone:
                state.problems.pop(path, None)
            else:
                state.fail(file.loaded.paths if file else [path], error)
        finally:
            if self.loads.get(path) is asyncio.current_task():
                del self.loads[path]
                state.listener.changed(set())

    async def _bring_in(self, path: Path, from_disk: bool) -> None:
        state = self._state
        file, buffer = state.files.get(path), state.buffers.get(path)
        if file:
            file.loaded.is_checked_from_disk |= from_disk
        if file and not file.loaded.staleness:
            if buffer and not buffer.file:
                self._attach(buffer, file)
                self.refresher.refresh()
            return state.listener.changed(file.loaded.paths if from_disk else {path})
        is_awaited, earlier = bool(buffer and not file), file.loaded if file else None
        if is_awaited:
            with suppress(NotWorthIt):
                loaded = await self.read(partial(first_look, path), from_disk)
                await self._examined(loaded)
                return self.read_again(loaded) if loaded in state.loaded else None

        def build(texts: Unsaved) -> LoadedDictionary:
            return LoadedDictionary(dictionary_around(path, texts), silent, earlier, is_awaited=is_awaited)

        if file or buffer or from_disk:
            await self.read(build, from_disk)

    async def read(
        self, build: Callable[[Unsaved], LoadedDictionary], from_disk: bool = False
    ) -> LoadedDictionary:
        """Builds a dictionary on the worker and puts it in place. The caller has the turn."""
        state = self._state
        texts, staleness = state.open_texts(), {each: each.staleness for each in state.loaded}

        def with_lines() -> LoadedDictionary:
            loaded = build(texts)
            for file in loaded.files.values():
                if file.path in texts:
                    file.document.lines.span(0)
            return loaded

        loaded = await asyncio.wrap_future(self._worker.submit(with_lines))
        replaced = [each for each in state.loaded if not each.paths.isdisjoint(loaded.paths)]
        loaded.is_checked_from_disk = from_disk or any(each.is_checked_from_disk for each in replaced)
        self._put_in_place(loaded, replaced)
        for closed_meanwhile in (loaded.paths & texts.keys()) - state.buffers.keys():
            self.release(closed_meanwhile)
        if overtaken := [each for each in replaced if each.staleness > staleness[each]]:
            loaded.is_model_outdated = any(each.is_model_outdated for each in overtaken)
            self.read_again(loaded)
        self.follow_project_files()
        state.start(self._work_out_figures(loaded))
        return loaded

    def release(self, path: Path) -> None:
        """For a file that has been closed. Many files are slow to read again, and are opened in turn."""
        file = self._state.files.get(path)
        if file and len(file.loaded.files) == 1 and not file.loaded.is_checked_from_disk:
            self._state.drop(file.loaded)
        elif file:
            self._state.start(self.follow_disk(path))

    def _put_in_place(self, loaded: LoadedDictionary, replaced: list[LoadedDictionary]) -> None:
        state, paths = self._state, loaded.paths.union(*(each.paths for each in replaced))
        for each in replaced:
            state.remove(each)
        state.loaded.append(loaded)
        for file in loaded.files.values():
            state.files[file.path] = file
            state.problems.pop(file.path, None)
        for path in paths & state.buffers.keys():
            if path in loaded.paths:
                self._attach(state.buffers[path], state.files[path])
            else:
                self.load_soon(path)
        self.refresher.refresh()
        state.listener.changed(paths)

    def _attach(self, buffer: Buffer, file: LoadedFile) -> None:
        if self._catch_up(file, buffer.data):
            buffer.move_to(file)

    def _catch_up(self, file: LoadedFile, text: bytes | bytearray) -> bool:
        """False if the text is so different that the dictionary will be read again instead."""
        if edit := difference(file.document.text, text):
            if is_large(*edit):
                self.read_again(file.loaded)
                return False
            file.live.replace(file.document, *edit)
        return True

    async def _examined(self, loaded: LoadedDictionary) -> None:
        """Work on another thread would slow down the findings that are coming in."""
        await until(lambda: not loaded.live.is_behind or loaded not in self._state.loaded)

    async def _work_out_figures(self, loaded: LoadedDictionary) -> None:
        await self._examined(loaded)
        await asyncio.wrap_future(self._figuring.submit(loaded.work_out_figures))
