"""A dictionary as the editor holds it: its findings, its model's origin, and the files it depends on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lexlint.arrays import group
from lexlint.dictionary.document import Document
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import SETTINGS_FILE, project_folder
from lexlint.editing.live import LiveDictionary
from lexlint.editing.showing import Showing
from lexlint.engine import models, training
from lexlint.engine.store import StoredModel
from lexlint.formats.ranges import ranges_path
from lexlint.paper.tiers import TierModels, count_sentences
from lexlint.workers import Progress

# Of the n-gram models behind the figures for a node.
ORDER = 2
Retraining = Literal["workspace", "reviewed"]


@dataclass
class Home:
    """Where a file belongs."""

    path: Path
    loaded: Loaded
    document: Document
    showing: Showing = field(default_factory=Showing)
    # The headwords that have been read so far, by serial.
    headwords: dict[int, str] = field(default_factory=dict)

    @property
    def live(self) -> LiveDictionary:
        return self.loaded.live


class Loaded:
    """Built off the event loop. It keeps the model of `earlier`, unless that is spent or it is retrained."""

    def __init__(
        self,
        dictionary: Dictionary,
        progress: Progress,
        earlier: Loaded | None = None,
        retraining: Retraining | None = None,
    ) -> None:
        self.dictionary, settings = dictionary, dictionary.settings
        self.stamps = Stamps.of(dictionary)
        # How often it has been found to need reading again.
        self.staleness = 0
        self.is_training = False
        # What it was learned under has changed, so the next reading learns anew.
        self.is_model_spent = False
        # Its findings are shown even for files that are not open.
        self.is_checked_from_disk = False
        self.figures: TierModels | None = earlier.figures if earlier else None
        self.origin: str = f"learned from {'this file' if len(dictionary.documents) == 1 else 'these files'}"
        self._stored: StoredModel | None = None
        model, keeps_figures = None, False
        if retraining == "reviewed" or (retraining and settings.model):
            self._stored = training.train(dictionary, retraining == "reviewed", progress=progress).stored
            model, self.origin = self._stored.model, f"learned from {self._stored.trained_on}"
        elif earlier and not retraining and earlier._can_lend_to(dictionary):
            model, self.origin, self._stored = earlier.live.context.model, earlier.origin, earlier._stored
            keeps_figures = self.figures is not None
        elif settings.model:
            self._stored = models.load_for(dictionary, settings.folder / settings.model)
            model, self.origin = self._stored.model, f"model {Path(settings.model).name}"
        self.live: LiveDictionary = LiveDictionary(dictionary, progress, model)
        if self.live.context.model.is_too_small:
            self.origin = "too small to learn from"
        self.homes = {each: Home(each.path.resolve(), self, each) for each in dictionary.documents}
        self.work_out_figures = None if keeps_figures else self._figures_job()
        self.live.examination.blocks = []

    def _can_lend_to(self, dictionary: Dictionary) -> bool:
        is_usable = not self.is_model_spent and not self.live.context.model.is_too_small
        return is_usable and self.dictionary.dialect == dictionary.dialect

    def _figures_job(self) -> Callable[[], None]:
        """The figures are slow, so they come after the first findings, while the text may be changing."""
        blocks = self.live.examination.blocks
        for block in blocks:
            for number in group(block.shapes)[1].tolist():
                block.entry(number)  # The block now holds its own copy of one entry of each shape.

        def work_out() -> None:
            self.work_out_figures, own = None, count_sentences(blocks)
            self.figures = TierModels.trained(self._stored.tiers if self._stored else own, own, ORDER)

        return work_out


@dataclass(frozen=True)
class Stamps:
    """The state on disk of the files that a dictionary's findings depend on."""

    norms: object
    ranges: object
    decisions: object

    @classmethod
    def of(cls, dictionary: Dictionary) -> Stamps:
        settings, first = dictionary.settings, dictionary.documents[0].path
        model = settings.model and _stamp(settings.folder / settings.model)
        folder = project_folder(first.parent) or settings.folder
        norms = folder, _stamp(folder / SETTINGS_FILE), model
        return cls(norms, _stamp(ranges_path(first)), _stamp(settings.decisions_path))


def _stamp(path: Path) -> object:
    try:
        state = path.stat()
    except OSError:
        return None
    return state.st_mtime_ns, state.st_size, state.st_ino
