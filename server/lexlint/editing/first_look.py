"""Findings for an open file while the rest of its dictionary, which takes much longer, is still unread."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from lexlint import formats
from lexlint.dictionary import files
from lexlint.dictionary.opening import Dictionary, likely_parts
from lexlint.dictionary.settings import load_settings
from lexlint.editing.loaded import LoadedDictionary
from lexlint.errors import LexlintError
from lexlint.workers import silent

# Other files of this size are worth not waiting for. However small, each file costs something.
_MUCH_BYTES, _LEAST_BYTES = 1_500_000, 10_000


class NotWorthIt(LexlintError):
    """The whole dictionary is read about as soon."""


def first_look(path: Path, texts: Mapping[Path, bytes]) -> LoadedDictionary:
    settings, text = load_settings(path.parent), texts.get(path, b"")
    dialect = formats.detect(text, settings.dialects)
    others = (each for each in likely_parts(path, dialect, text, settings) if each != path) if dialect else ()
    if any(total > max(_MUCH_BYTES, len(text) / 2) for total in accumulate(map(_size, others))):
        document = files.read_document(path, settings, texts)
        if len(document):
            return LoadedDictionary(
                Dictionary([document], settings), silent, is_awaited=True, is_first_look=True
            )
    raise NotWorthIt


def _size(path: Path) -> int:
    with suppress(OSError):
        return max(path.stat().st_size, _LEAST_BYTES)
    return 0
