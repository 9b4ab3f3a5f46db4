"""Keeps what takes seconds to make in the user's cache folder, if that can be written."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import numpy as np

from lexlint import storage
from lexlint.checks.spelling.table import Table
from lexlint.errors import LexlintError

# Raise it when what is kept changes.
VERSION = 5

T = TypeVar("T")


def cached(name: str, packages: Sequence[str], kind: type[T], make: Callable[[], T]) -> T:
    """Once for each version of the packages. A file that does not end in its checksum is made anew."""
    from importlib.metadata import version

    from platformdirs import user_cache_path

    versions = "-".join(map(version, packages))
    path = user_cache_path("lexlint") / "words" / f"{name}-{VERSION}-{versions}.msgpack"

    def checksum(data: bytes | memoryview) -> bytes:
        return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)

    with suppress(LexlintError, msgspec.DecodeError):
        stored = memoryview(b"" if storage.is_special(path) else storage.read_bytes(path))
        if stored[-4:] == checksum(stored[:-4]):
            return msgspec.msgpack.decode(stored[:-4], type=kind, dec_hook=_decoded)
    made = make()
    with suppress(LexlintError):
        storage.make_folder(path.parent)
        data = msgspec.msgpack.encode(made, enc_hook=_encoded)
        storage.write_atomically(path, data + checksum(data))
    return made


def _encoded(value: Any) -> Any:
    return (value.keys, value.values) if isinstance(value, Table) else (value.dtype.str, value.data)


def _decoded(kind: type, parts: Any) -> Any:
    if kind is Table:
        return Table(*(_decoded(np.ndarray, each) for each in parts))
    return np.frombuffer(parts[1], parts[0])
