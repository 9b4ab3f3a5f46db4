"""Reading and writing whole files, with errors that a user can act on."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from lexlint.audience import Audience
from lexlint.errors import LexlintError


def read_bytes(path: Path, at_most: int = -1) -> bytes:
    _require_whole(path)
    try:
        with path.open("rb", buffering=0 if at_most < 0 else -1) as file:
            return file.read(at_most)
    except OSError as error:
        raise LexlintError(f"{path}: cannot be read: {error.strerror}.") from error


def package_file(package: str, name: str) -> Path:
    """Without importing the package, which may take longer than all that is done with its data."""
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations, "it is a dependency"
    return Path(next(iter(spec.submodule_search_locations)), name)


def require_small(name: object, size: int, limit: int) -> None:
    if size > limit:
        raise LexlintError(f"{name}: the file is larger than the limit of {limit // 10**6:,} MB. Split it.")


def read_small(path: Path, limit: int) -> bytes:
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise.)
        require_small(path, path.stat().st_size, limit)
        return read_bytes(path)
    data = read_bytes(path, limit + 1)  # A pipe's size is known only once it has been read.
    require_small(path, len(data), limit)
    return data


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


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Under any of its names, and whether or not it exists yet."""
    return _identity(path) in map(_identity, others)


def _identity(path: Path) -> Hashable:
    with suppress(OSError):
        if (state := path.stat()).st_ino:  # Some network drives number no file.
            return state.st_dev, state.st_ino
    return os.path.normcase(resolved(path))


class Replacement:
    """A scratch file that takes the place of `path` at `commit`, and is removed otherwise.

    It is renamed, which no crash can interrupt. Where that would cost the file its owner or its other
    names, it is copied into the file, and stands beside it until the copy is on the disk.

    Nobody can read it who cannot read the files that it is `made_from`.
    """

    def __init__(self, path: Path, made_from: Iterable[Path] = ()) -> None:
        self.path, self._target = path, resolved(path)  # Replace what a link points to, not the link.
        if is_special(path) or os.path.isdir(self._target):  # noqa: PTH112 (Path.is_dir can raise.)
            raise LexlintError(f"{path}: this is a folder, pipe or device, and is not replaced. Name a file.")
        self.scratch = self._target.with_name(f".{self._target.name[:50]}.{os.urandom(4).hex()}.tmp")
        self._made_from, self._is_copied = made_from, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self.scratch.unlink()

    def prepare(self) -> None:
        audience = Audience.of(self._made_from, self._target)
        old = self._target.stat() if self._target.exists() else None
        if old and audience.allows(old):
            self._prepare_like(old)
            return
        self.scratch.touch(audience.mode & 0o666 & (old.st_mode | 0o600 if old else 0o666), exist_ok=False)
        if audience.group is not None:
            with suppress(OSError):
                os.chown(self.scratch, -1, audience.group)
            if not audience.allows(self.scratch.stat()):
                self.scratch.chmod(0o600)

    def _prepare_like(self, old: os.stat_result) -> None:
        self.scratch.touch(0o600, exist_ok=False)
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)) if hasattr(os, "chown") else ():
            with suppress(OSError):  # Only the administrator may give a file away.
                os.chown(self.scratch, owner, group)
        with suppress(OSError):  # For access lists, which not every file system has.
            shutil.copystat(self._target, self.scratch)
        shutil.copymode(self._target, self.scratch)
        new = self.scratch.stat()
        would_lose = old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)
        self._is_copied = would_lose and os.access(self._target, os.W_OK)

    def sync(self) -> None:
        with self.scratch.open("rb+") as written:
            os.fsync(written.fileno())

    def commit(self) -> None:
        if not self._is_copied:
            _rename(self.scratch, self._target)
            return
        spare = Path(_spare_of(self._target))
        with self._target.open("rb+", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            _rename(self.scratch, spare)
            new = memoryview(spare.read_bytes())
            try:  # The file grows first, so that a full disk is met while the old text is whole.
                _write_through(file.fileno(), new[size:])
            except OSError:
                file.truncate(size)
                spare.unlink()
                raise
            try:
                file.seek(0)
                file.truncate(len(new))
                _write_through(file.fileno(), new[:size])
            except OSError as error:
                raise _cut_off(self.path) from error
        spare.unlink()


def _rename(scratch: Path, target: Path) -> None:
    """Windows refuses while either file is open, and a virus scanner opens each new file for a moment."""
    before = _state(target)
    for waits_left in reversed(range(20 if os.name == "nt" else 1)):
        try:
            scratch.replace(target)
            return
        except PermissionError:
            time.sleep(0.05 if waits_left else 0)
            # A program that held the file in order to save it must not lose its text.
            if not waits_left or _state(target) != before:
                raise


def _state(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (state := path.stat()).st_mtime_ns, state.st_size
    return None


def _write_through(descriptor: int, data: memoryview) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
    os.fsync(descriptor)


def _spare_of(target: Path) -> str:
    return f"{target}.lexlint-new"


def _require_whole(path: Path) -> None:
    spare = _spare_of(resolved(path) if os.path.islink(path) else path)  # noqa: PTH114 (It never raises.)
    for _ in range(20):  # Another lexlint may be copying it this moment.
        if not os.path.lexists(spare):
            return
        time.sleep(0.05)
    raise _cut_off(path)


def _cut_off(path: Path) -> LexlintError:
    return LexlintError(
        f"{path}: writing it was cut off, so it may be damaged. Its whole new text is in "
        f"{_spare_of(resolved(path))}. Copy that over it, and then delete that file."
    )


@contextmanager
def writing(path: Path, changed: Sequence[Path] = ()) -> Iterator[None]:
    """Words the errors of the block. `changed` are the files that the job has replaced before it."""
    try:
        yield
    except OSError as error:
        raise unwritable(path, error, changed) from error


@contextmanager
def replacing(path: Path, made_from: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields a scratch file that takes the place of `path` once the block has finished."""
    with Replacement(path, made_from) as replacement, writing(path):
        replacement.prepare()
        yield replacement.scratch
        replacement.sync()
        replacement.commit()


def write_atomically(path: Path, data: bytes, made_from: Iterable[Path] = ()) -> None:
    with replacing(path, made_from) as scratch:
        scratch.write_bytes(data)


def make_folder(path: Path) -> None:
    with writing(path):
        path.mkdir(parents=True, exist_ok=True)


def remove(path: Path) -> None:
    with writing(path):
        path.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other lexlint processes from changing `path` during a read-change-write."""
    from filelock import FileLock, Timeout

    make_folder(path.parent)
    lock = path.with_name(f".{path.name}.lock")
    with writing(path):
        _remove_if_closed(lock)
        try:
            # Whoever may write in the folder may take the lock.
            with FileLock(lock, timeout=20, mode=path.parent.stat().st_mode & 0o666 | 0o600):
                try:
                    yield
                finally:
                    # While it is held: whoever is waiting then sees that it is gone, and makes another.
                    # Windows refuses, and there filelock removes it afterwards.
                    with suppress(OSError):
                        lock.unlink()
        except Timeout as error:
            raise LexlintError(f"{path}: another lexlint is still writing it. Try again.") from error


def _remove_if_closed(lock: Path) -> None:
    """One may be left from before the folder was shared. A new one is closed for only a moment."""
    for _ in range(10):
        if os.access(lock, os.W_OK) or not lock.exists():
            return
        time.sleep(0.05)
    lock.unlink(missing_ok=True)


def unwritable(path: Path, error: Exception, changed: Sequence[Path] = ()) -> LexlintError:
    advice = "Check that the folder exists, is writable and has free space."
    if getattr(error, "errno", None) in (errno.EACCES, errno.EPERM, errno.EBUSY):
        advice = "Close it in any program that has it open, and check that you may write it and its folder."
    names, cause = ", ".join(map(str, changed)), getattr(error, "strerror", error)
    done = f"Already changed: {names}. The rest is as it was." if changed else "Nothing was changed."
    return LexlintError(f"{path}: cannot be written: {cause}. {done} {advice}")


def write_together(files: Iterable[tuple[Path, bytes]], verify: Callable[[], None] = lambda: None) -> None:
    """No file is replaced until every new text is on the disk and `verify` has passed."""
    with ExitStack() as stack:
        replacements = []
        for path, data in files:
            replacements.append(replacement := stack.enter_context(Replacement(path)))
            with writing(path):
                replacement.prepare()
                replacement.scratch.write_bytes(data)
                replacement.sync()
        verify()
        changed: list[Path] = []
        for replacement in replacements:
            with writing(replacement.path, changed):
                replacement.commit()
            changed.append(replacement.path)
