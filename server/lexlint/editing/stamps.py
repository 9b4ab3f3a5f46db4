"""The state on disk of the files that a dictionary's findings depend on."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from lexlint import storage
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import DECISIONS_FILE, SETTINGS_FILE, project_folder
from lexlint.formats.ranges import ranges_path
from lexlint.formats.writing_systems import ldml_paths


@dataclass(frozen=True)
class Stamps:
    # What the model was learned under, or read from.
    model: object
    ranges: object
    decisions: dict[Path, object]

    @classmethod
    def of(cls, dictionary: Dictionary, retrained: Path) -> Stamps:
        settings, first = dictionary.settings, dictionary.documents[0].path
        model = settings.model and stamp(settings.folder / settings.model)
        folder = project_folder(storage.resolved(first.parent)) or settings.folder
        named = [folder / SETTINGS_FILE, retrained, *settings.word_list_paths]
        named += filter(None, [dictionary.documents[0].project.path])
        lists = [stamp(path) for path in [ranges_path(first), *ldml_paths(first)]]
        decisions = {path: stamp(path) for path in dictionary.decision_files}
        return cls((folder, model, *map(stamp, named)), lists, decisions)


def project_stamp(start: Path) -> object:
    """Of the settings and decisions that hold in a folder, which need not be readable."""
    folder = project_folder(start)
    return folder and (folder, stamp(folder / SETTINGS_FILE), stamp(folder / DECISIONS_FILE))


def stamp(path: Path) -> object:
    try:
        state = path.stat()
    except OSError:
        return None
    return state.st_mtime_ns, state.st_size, state.st_ino
