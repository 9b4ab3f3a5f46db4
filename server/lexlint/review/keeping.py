"""What is kept of reviews between runs. It lies with the user, so that no project has to ignore it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_state_path

from lexlint import storage
from lexlint.errors import LexlintError

T = TypeVar("T")


def folder() -> Path:
    return user_state_path("lexlint", appauthor=False) / "reviews"


def read(path: Path, kind: type[T]) -> T | None:
    """None also if it is damaged or of another version: a review can do without it."""
    with suppress(LexlintError, msgspec.DecodeError):
        return msgspec.msgpack.decode(storage.read_bytes(path), type=kind)
    return None


def keep(path: Path, value: object, made_from: Iterable[Path]) -> None:
    with storage.writing(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    storage.write_atomically(path, msgspec.msgpack.encode(value), made_from)
