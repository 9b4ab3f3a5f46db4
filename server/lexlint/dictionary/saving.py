"""Writes the new texts of dictionary files."""

import os
import stat
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.formats import archive
from lexlint.xml.encoding import Encoding


class Revised(NamedTuple):
    """A file's text as it was read and as it is to be, both as UTF-8."""

    path: Path
    encoding: Encoding
    old: bytes
    new: bytes | bytearray


def write(changes: Sequence[Revised], before: Callable[[], None] = lambda: None) -> None:
    """No file is replaced unless all are writable, and as they were read. `before` is then called first."""
    for path, *_ in changes:
        require_writable(path)

    def verify() -> None:
        for change in changes:
            require_unchanged(change)
        before()

    storage.write_together(((each.path, each.encoding.from_utf8(each.new)) for each in changes), verify)


def require_writable(path: Path) -> None:
    if archive.is_archive(path):
        raise LexlintError(
            f"{path}: a zipped export is only read. Nothing was changed. Unpack it, and name the .lift file."
        )
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise LexlintError(f"{path}: the file is read-only. Nothing was changed.")
    if not os.access(storage.resolved(path).parent, os.W_OK):
        raise LexlintError(f"{path}: its folder is read-only. Nothing was changed.")


def require_unchanged(change: Revised) -> None:
    path, encoding, old, _ = change
    raw = storage.read_bytes(path)
    text = encoding.to_utf8(raw, path)
    if old != text:
        raise LexlintError(f"{path}: the file has changed since it was read. Nothing was written. Run again.")
    if raw != encoding.from_utf8(text):
        raise LexlintError(
            f"{path}: writing it as {encoding.name} would alter bytes outside the fixes. "
            "Nothing was changed. Save it as UTF-8 first."
        )
