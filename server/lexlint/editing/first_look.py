"""Findings for an open file while the rest of its dictionary, which takes much longer, is still unread."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from lexlint import formats
from lexlint.dictionary import files
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import SETTINGS_FILE, Settings, load_settings
from lexlint.editing.loaded import Loaded
from lexlint.errors import LexlintError
from lexlint.workers import silent

# Other files of this size are worth not waiting for. However small, each file costs something.
_MUCH_BYTES, _LEAST_BYTES = 1_500_000, 10_000


class NotWorthIt(LexlintError):
    """The whole dictionary is read about as soon."""


def first_look(path: Path, texts: Mapping[Path, bytes]) -> Loaded:
    settings = load_settings(path.parent)
    dialect = formats.detect(texts.get(path, b""), settings.dialects)
    may_have_parts = dialect and (settings.dictionary or not dialect.one_file)
    if may_have_parts and any(total > _MUCH_BYTES for total in accumulate(_sizes_around(path, settings))):
        document = files.read_document(path, settings, texts)
        if len(document):
            return Loaded(Dictionary([document], settings), silent, is_awaited=True, is_first_look=True)
    raise NotWorthIt


def _sizes_around(path: Path, settings: Settings) -> Iterable[int]:
    has_project = (settings.folder / SETTINGS_FILE).is_file()
    with suppress(OSError):
        for other in files.files_in(settings.folder, settings) if has_project else path.parent.iterdir():
            if other != path and other.suffix == path.suffix:
                yield max(other.stat().st_size, _LEAST_BYTES)
