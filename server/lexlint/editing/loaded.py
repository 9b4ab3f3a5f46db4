"""A dictionary as the editor holds it: its findings, its model's origin, and the files it depends on."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from lexlint.checks.paper.tiers import TierModels, count_sentences
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary
from lexlint.editing.live import LiveDictionary
from lexlint.editing.stamps import Stamps
from lexlint.editing.underlines import Underlines
from lexlint.engine import models
from lexlint.engine.checking import Options
from lexlint.engine.store import StoredModel
from lexlint.workers import Progress

# Of the n-gram models behind the figures for a node.
ORDER = 2
# Findings come in from the top down. Less is done at once, and more is quicker on all cores.
_GRADUAL_BYTES = range(1_000_000, 8_000_000)


@dataclass(eq=False)
class LoadedFile:
    """One file of a dictionary that has been read."""

    path: Path
    loaded: LoadedDictionary
    document: Document
    underlines: Underlines = field(default_factory=Underlines)
    # The headwords that have been read so far, by serial.
    headwords: dict[int, str] = field(default_factory=dict)
    # What the entries that findings point to are called.
    linked_names: WeakKeyDictionary[Entry, str] = field(default_factory=WeakKeyDictionary)

    @property
    def live(self) -> LiveDictionary:
        return self.loaded.live

    def note_changes(self, serials: set[int]) -> None:
        self.underlines.touch(serials)
        for serial in serials:
            self.headwords.pop(serial, None)


class LoadedDictionary:
    """Built off the event loop. Its model is the one given, or that of `earlier`, or stored, or learned.

    It is awaited if its file is open and has no findings yet.
    A first look is at one file of a large dictionary, alone. It says nothing of what links the files.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        progress: Progress,
        earlier: LoadedDictionary | None = None,
        stored: StoredModel | None = None,
        is_awaited: bool = False,
        is_first_look: bool = False,
    ) -> None:
        self.dictionary, self.is_first_look = dictionary, is_first_look
        self.retrained_path = models.retrained_path(dictionary)
        self.stamps = Stamps.of(dictionary, self.retrained_path)
        # How often it has been found to need reading again.
        self.staleness = 0
        # What it was learned under has changed, so the next reading learns anew.
        self.is_model_outdated = is_first_look
        # Its findings are shown even for files that are not open.
        self.is_checked_from_disk = False
        self.figures: TierModels | None = earlier.figures if earlier else None
        model, keeps_figures = stored.model if stored else None, False
        if not stored and earlier and earlier._can_lend_to(dictionary):
            model, stored = earlier.live.context.model, earlier._stored
            keeps_figures = self.figures is not None
        options = Options(ignore=["reference"] if is_first_look else [], with_slow=False)
        is_gradual = is_awaited and sum(len(each.data) for each in dictionary.documents) in _GRADUAL_BYTES
        self.live: LiveDictionary = LiveDictionary(dictionary, progress, model, options, is_gradual)
        self._stored: StoredModel | None = stored or self.live.examination.stored
        self.names = EntryNames(dictionary.documents)
        self.names.words_of("")  # Reads the whole text now, and not on the event loop.
        if is_first_look:
            self.live.slow = None
        self.files = {each: LoadedFile(each.path.resolve(), self, each) for each in dictionary.documents}
        # The figures are slow, so they come after the first findings, while the text may be changing.
        self._blocks_for_figures = [] if keeps_figures or is_first_look else self.live.examination.blocks
        self.live.examination.blocks = []

    @property
    def origin(self) -> str:
        """Where the model comes from, in a few words."""
        if self.live.context.model.is_too_small:
            return "too small to learn from"
        if self._stored and self.retrained_path.is_file():
            return f"learned from {self._stored.trained_on}"
        if self._stored and self.dictionary.settings.model:
            return f"model {Path(self.dictionary.settings.model).name}"
        return f"learned from {'this file' if len(self.files) == 1 else 'these files'}"

    @cached_property
    def paths(self) -> set[Path]:
        return {file.path for file in self.files.values()}

    @property
    def is_behind(self) -> bool:
        return self.live.is_behind or bool(self.live.slow and self.live.slow.is_behind)

    def notes(self) -> list[str]:
        """What was assumed, or could not be judged."""
        slow = self.live.slow.notes() if self.live.slow else []
        named = f"{self.dictionary.name}: "
        notes = [note.removeprefix(named) for note in self.live.examination.notes()] + slow
        return [note[:1].upper() + note[1:] for note in notes]

    def choose_underlines_anew(self) -> None:
        for file in self.files.values():
            file.underlines.choose_anew()

    def _can_lend_to(self, dictionary: Dictionary) -> bool:
        is_usable = not self.is_model_outdated and not self.live.context.model.is_too_small
        return is_usable and self.dictionary.dialect == dictionary.dialect

    def work_out_figures(self) -> None:
        blocks, self._blocks_for_figures = self._blocks_for_figures, []
        if blocks or not (self.figures or self.is_first_look):
            own = count_sentences(blocks)
            self.figures = TierModels.trained(self._stored.tiers if self._stored else own, own, ORDER)
