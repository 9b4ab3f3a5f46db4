"""Keeps findings in step with edits, without ever keeping the event loop for long."""

from __future__ import annotations

import asyncio
import logging
import time
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from lexlint import formats
from lexlint.dictionary.document import FRAME
from lexlint.editing.loaded import Loaded
from lexlint.editing.tasks import explained
from lexlint.errors import LexlintError

if TYPE_CHECKING:
    from lexlint.editing.workspace import Workspace

# So much is examined at a time. The rest of a large paste follows, with keystrokes let in between.
_SLICE_BYTES = 100_000
# Each slice has its price, so while nobody types they grow, until one takes about this long.
_SLICE_SECONDS = 0.15
log = logging.getLogger(__name__)


class _Dropped(Exception):
    pass


class CatchingUp:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._next_slice: asyncio.TimerHandle | None = None
        self._with_slow_work: set[Loaded] = set()
        # The size of the next slice, which holds until the next edit, and the revision that it is for.
        self._slices: WeakKeyDictionary[Loaded, tuple[int, int]] = WeakKeyDictionary()

    def settle(self) -> None:
        workspace = self._workspace
        if paths := {path for loaded in workspace.loaded for path in self._refresh(loaded)}:
            workspace.listener.changed(paths)
        if self._next_slice:
            self._next_slice.cancel()
        if any(loaded.live.is_behind for loaded in workspace.loaded):
            self._next_slice = asyncio.get_running_loop().call_later(0.001, self.settle)
        for loaded in set(workspace.loaded) - self._with_slow_work:
            if loaded.live.slow and loaded.live.slow.is_behind and not loaded.live.is_behind:
                self._with_slow_work.add(loaded)
                workspace.start(self._run_slow_rules(loaded))

    def _refresh(self, loaded: Loaded) -> set[Path]:
        if not loaded.live.is_behind:
            return set()
        size, revision = self._slices.pop(loaded, (0, -1))
        is_continued, began = bool(size), time.thread_time()
        size = size if revision == loaded.live.revision else _SLICE_BYTES
        try:
            touched = loaded.live.refresh(size)
        except Exception:
            log.exception("%s: an edit could not be examined", loaded.dictionary.name)
            self._workspace.read_again(loaded)
            return set()
        if loaded.live.is_behind:
            growth = _SLICE_SECONDS / max(time.thread_time() - began, _SLICE_SECONDS / 3)
            self._slices[loaded] = max(int(size * growth), _SLICE_BYTES), loaded.live.revision
        elif is_continued:
            loaded.reconsider()
        for document, serials in touched.items():
            home = loaded.homes[document]
            home.showing.touch(serials)
            for serial in serials:
                home.headwords.pop(serial, None)
            dialects, is_sound = loaded.dictionary.settings.dialects, FRAME not in document.problems
            if is_sound and formats.detect(document.data, dialects) != document.dialect:
                self._workspace.read_again(loaded)
        return {loaded.homes[document].path for document in touched}

    async def _run_slow_rules(self, loaded: Loaded) -> None:
        workspace, live, slow = self._workspace, loaded.live, loaded.live.slow

        def stop_if_dropped(stage: str, share: float) -> None:
            if loaded not in workspace.loaded:
                raise _Dropped

        revision = live.revision
        try:
            self.settle()
            while slow and slow.is_behind and loaded in workspace.loaded:
                revision, is_first = live.revision, not slow.has_seen_all
                done = await asyncio.to_thread(live.slow_round(), stop_if_dropped)
                stop_if_dropped("", 1.0)
                self.settle()
                documents = live.take(done)
                if is_first:
                    loaded.reconsider()
                if is_first or documents:
                    workspace.listener.changed({loaded.homes[document].path for document in documents})
        except _Dropped:
            pass
        except Exception as error:
            live.slow = None
            if revision == live.revision or isinstance(error, LexlintError):
                workspace.fail(loaded.paths, explained(error))
            else:  # It may have read the index while an edit was changing it.
                log.exception("%s: the slow rules could not follow an edit", loaded.dictionary.name)
                workspace.read_again(loaded)
        finally:
            self._with_slow_work.discard(loaded)
