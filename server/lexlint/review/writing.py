"""Writes a review's corrections, undoably: into the dictionary, or into a copy of an export."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from lexlint import storage
from lexlint.dictionary import saving
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.round_trip import exporter_of
from lexlint.dictionary.saving import Revised
from lexlint.engine.changes import digest
from lexlint.errors import LexlintError
from lexlint.formats import archive
from lexlint.formats.ranges import ranges_path
from lexlint.review import keeping


class _Written(Struct, frozen=True):
    name: bytes
    digest: bytes
    # None if there was no such file.
    before: bytes | None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))

    @property
    def is_untouched(self) -> bool:
        return _digest_of(self.path) == self.digest


class _LastWrite(Struct):
    version: Literal[1]
    files: list[_Written]


class Copies(NamedTuple):
    corrected: Path
    ranges: Path
    to_do: Path


class Undoable(NamedTuple):
    """The files of the last write that still stand as it left them, and when it was."""

    paths: list[Path]
    time: float


def is_export(dictionary: Dictionary) -> bool:
    first = dictionary.documents[0]
    return len(dictionary.documents) == 1 and (bool(exporter_of(first)) or archive.is_archive(first.path))


def copies_of(dictionary: Dictionary) -> Copies:
    """Beside the export. They replace no file but those of the last write, and only untouched ones."""
    export = dictionary.paths[0].absolute()
    own = _untouched(dictionary)

    def numbered(number: int) -> Copies:
        ending = f"-{number}" if number > 1 else ""
        corrected = export.with_name(f"{export.stem}-corrected{ending}{export.suffix}")
        return Copies(
            corrected, ranges_path(corrected), export.with_name(f"{export.stem}-to-do{ending}.html")
        )

    return next(
        copies
        for copies in map(numbered, count(1))
        if all(each in own or not os.path.lexists(each) for each in copies)
    )


def write_in_place(dictionary: Dictionary, changes: Sequence[Revised]) -> None:
    """The old texts are kept first, so that the write can be undone wherever it is cut off."""
    written = [
        _Written(
            os.fsencode(each.path.absolute()),
            hashlib.sha256(each.encoding.from_utf8(each.new)).digest(),
            storage.read_bytes(each.path),
        )
        for each in changes
    ]
    saving.write(changes, before=lambda: _remember(dictionary, written))


def write_copies(
    dictionary: Dictionary, copies: Copies, changes: Sequence[Revised], to_do: bytes | None
) -> None:
    export, files = dictionary.paths[0], dict[Path, bytes]()
    stale, made = _untouched(dictionary), list[Path]()
    for change in changes:
        data = change.encoding.from_utf8(change.new)
        if archive.is_archive(export):
            with storage.replacing(copies.corrected, [export]) as scratch:
                archive.copy_with_export(export, scratch, data)
            made.append(copies.corrected)
        else:
            saving.require_unchanged(change)
            files[copies.corrected] = data
            if ranges_path(export).is_file():
                files[copies.ranges] = storage.read_bytes(ranges_path(export))
    for path, data in (files | ({copies.to_do: to_do} if to_do else {})).items():
        storage.write_atomically(path, data, [export])
        made.append(path)
    # An earlier copy would pass for a part of this write.
    for path in set(stale).intersection(copies).difference(made):
        storage.remove(path)
    _remember(dictionary, [_Written(os.fsencode(each), _digest_of(each), None) for each in made])


def undoable(dictionary: Dictionary) -> Undoable | None:
    paths = _untouched(dictionary)
    return Undoable(paths, _record_of(dictionary).stat().st_mtime) if paths else None


def _untouched(dictionary: Dictionary) -> list[Path]:
    return [each.path for each in _last(dictionary) if each.is_untouched]


def undo(dictionary: Dictionary) -> None:
    """A copy that has been edited since is spared. A dictionary that has been is refused."""
    last = _last(dictionary)
    restored = {each: each.before for each in last if each.before is not None}

    def verify() -> None:
        for each, before in restored.items():
            saving.require_writable(each.path)
            if not each.is_untouched and storage.read_bytes(each.path) != before:
                raise LexlintError(f"{each.path}: the file has been edited since. Nothing was undone.")

    storage.write_together(((each.path, before) for each, before in restored.items()), verify)
    for each in last:
        if each.before is None and each.is_untouched:
            storage.remove(each.path)
    storage.remove(_record_of(dictionary))


def _record_of(dictionary: Dictionary) -> Path:
    return keeping.folder() / f"{digest(str(storage.resolved(dictionary.paths[0])), size=16)}.written"


def _last(dictionary: Dictionary) -> list[_Written]:
    last = keeping.read(_record_of(dictionary), _LastWrite)
    return last.files if last else []


def _remember(dictionary: Dictionary, files: list[_Written]) -> None:
    keeping.keep(_record_of(dictionary), _LastWrite(1, files), dictionary.paths)


def _digest_of(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
    return b""
