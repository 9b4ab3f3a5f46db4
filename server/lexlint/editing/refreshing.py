"""Keeps findings in step with edits, without ever keeping the event loop for long."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from lexlint import formats
from lexlint.dictionary.document import FRAME
from lexlint.editing.loaded import LoadedDictionary
from lexlint.editing.state import WorkspaceState
from lexlint.errors import LexlintError

DEBOUNCE = 0.1
# So much is examined at a time. The rest of a large paste follows, with keystrokes let in between.
# Each slice has its price, so they grow while nobody types.
_FIRST_SLICE_BYTES, _LARGEST_SLICE_BYTES = 100_000, 600_000
log = logging.getLogger(__name__)


class Refresher:
    """`read_again` is its way out when an edit cannot be followed."""

    def __init__(self, state: WorkspaceState, read_again: Callable[[LoadedDictionary], None]) -> None:
        self._state, self._read_again = state, read_again
        self._timer: asyncio.TimerHandle | None = None
        self._slice_bytes = _FIRST_SLICE_BYTES
        self._with_slow_work: set[LoadedDictionary] = set()

    def refresh_after_typing(self) -> None:
        self._slice_bytes = _FIRST_SLICE_BYTES
        self._refresh_in(DEBOUNCE)

    def refresh(self) -> None:
        """Examines what has been edited, or the first slice of it."""
        state = self._state
        if paths := {path for loaded in state.loaded for path in self._examine_slice(loaded)}:
            state.listener.changed(paths)
        if any(loaded.live.is_behind for loaded in state.loaded):
            self._slice_bytes = min(2 * self._slice_bytes, _LARGEST_SLICE_BYTES)
            self._refresh_in(0.001)
        else:
            self._slice_bytes = _FIRST_SLICE_BYTES
        for loaded in set(state.loaded) - self._with_slow_work:
            if loaded.is_behind and not loaded.live.is_behind:
                self._with_slow_work.add(loaded)
                state.start(self._run_slow_rules(loaded))

    def _refresh_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.refresh)

    def _examine_slice(self, loaded: LoadedDictionary) -> set[Path]:
        if not loaded.live.is_behind:
            return set()
        try:
            touched = loaded.live.refresh(self._slice_bytes)
        except Exception:
            log.exception("%s: an edit could not be examined", loaded.dictionary.name)
            self._read_again(loaded)
            return set()
        for document, serials in touched.items():
            loaded.files[document].note_changes(serials)
            dialects = (*loaded.dictionary.settings.dialects, document.dialect)
            if (
                document.dialect.has_tags
                and FRAME not in document.problems
                and formats.detect(document.data, dialects) != document.dialect
            ):
                self._read_again(loaded)
        return {loaded.files[document].path for document in touched}

    async def _run_slow_rules(self, loaded: LoadedDictionary) -> None:
        state, live, slow = self._state, loaded.live, loaded.live.slow

        def stop_if_dropped(stage: str = "", share: float = 1.0) -> None:
            if loaded not in state.loaded:
                raise asyncio.CancelledError

        revision = live.revision
        try:
            self.refresh()
            while slow and slow.is_behind and loaded in state.loaded:
                revision, is_first = live.revision, not slow.has_seen_all
                done = await asyncio.to_thread(live.slow_round(), stop_if_dropped)
                stop_if_dropped()
                self.refresh()
                documents = live.take(done)
                if is_first:
                    loaded.choose_underlines_anew()
                if is_first or documents:
                    state.listener.changed({loaded.files[document].path for document in documents})
        except Exception as error:
            live.slow = None
            if revision == live.revision or isinstance(error, LexlintError):
                state.fail(loaded.paths, error)
            else:  # It may have read the index while an edit was changing it.
                log.exception("%s: the slow rules could not follow an edit", loaded.dictionary.name)
                self._read_again(loaded)
        finally:
            self._with_slow_work.discard(loaded)
