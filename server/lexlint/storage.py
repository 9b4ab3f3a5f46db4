"""Reading and writing whole files, with errors that a user can act on."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexlint.errors import LexlintError


def read_bytes(path: Path, at_most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(at_most)
    except OSError as error:
        raise LexlintError(f"{path}: cannot be read: {error.strerror}.") from error


def resolved(path: Path) -> Path:
    """`Path.resolve` raises RuntimeError at a loop of links before Python 3.13."""
    return Path(os.path.realpath(path))


def is_special(path: Path) -> bool:
    """A pipe, socket or device."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the place of `path` once the block has finished."""
    target = resolved(path)  # Replace what a link points to, not the link.
    if is_special(path) or os.path.isdir(target):  # noqa: PTH112 (Path.is_dir can raise.)
        raise LexlintError(f"{path}: this is a folder, pipe or device, and is not replaced. Name a file.")
    scratch = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        try:
            scratch.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, scratch)
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other lexlint processes from changing `path` during a read-change-write."""
    from filelock import FileLock, Timeout

    make_folder(path.parent)
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=20):
            yield
    except Timeout as error:
        raise LexlintError(f"{path}: another lexlint is still writing it. Try again.") from error
    except OSError as error:
        raise unwritable(path, error) from error


def unwritable(path: Path, error: Exception) -> LexlintError:
    return LexlintError(
        f"{path}: cannot be written: {getattr(error, 'strerror', error)}. Nothing was changed. "
        "Check that the folder exists, is writable and has free space."
    )
