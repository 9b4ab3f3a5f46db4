"""Keeps what takes seconds to make in the user's cache folder, if that can be written."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import msgspec
import numpy as np

from lexlint import storage
from lexlint.checks.spelling.table import Table
from lexlint.errors import LexlintError

# Raise it when what is kept changes.
VERSION = 7

T = TypeVar("T")


def cached(name: str, packages: Sequence[str], kind: type[T], make: Callable[[], T]) -> T:
    """Once for each version of the packages. A file that does not end in its checksum is made anew."""
    from platformdirs import user_cache_path

    versions = "-".join(map(_version, packages))
    path = user_cache_path("lexlint") / "words" / f"{name}-{VERSION}-{versions}.msgpack"

    def checksum(data: bytes | memoryview) -> bytes:
        return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)

    with suppress(LexlintError, msgspec.DecodeError):
        stored = memoryview(b"" if storage.is_special(path) else storage.read_bytes(path))
        if stored[-4:] == checksum(stored[:-4]):
            return _unpacked(stored[:-4], kind)
    made = make()
    with suppress(LexlintError):
        storage.make_folder(path.parent)
        data = _packed(made)
        storage.write_atomically(path, data + checksum(data))
    return made


@cache
def _version(package: str) -> str:
    from importlib.metadata import version

    return version(package)


def _packed(made: object) -> bytes:
    """The arrays, all else as MessagePack, and where that starts. Arrays are aligned, to be used in place."""
    arrays = bytearray()

    def encoded(value: Any) -> Any:
        if isinstance(value, Table):
            return value.keys, value.values
        place = value.dtype.str, len(value), len(arrays)
        arrays.extend(value.tobytes() + bytes(-value.nbytes % 8))
        return place

    rest = msgspec.msgpack.encode(made, enc_hook=encoded)
    return b"".join([arrays, rest, len(arrays).to_bytes(8)])


def _unpacked(data: memoryview, kind: type[T]) -> T:
    def decoded(kind: type, parts: Any) -> Any:
        if kind is Table:
            return Table(*(decoded(np.ndarray, each) for each in parts))
        return np.frombuffer(data, *parts)

    return msgspec.msgpack.decode(data[int.from_bytes(data[-8:]) : -8], type=kind, dec_hook=decoded)
