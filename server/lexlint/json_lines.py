"""Files of sorted JSON Lines, which merge in git line by line."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

import msgspec

from lexlint import storage

# All that decoding a damaged text may raise.
DECODE_ERRORS = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError)


def read(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each line that is not blank, after its `path:number`."""
    lines = storage.read_bytes(path).removeprefix(BOM_UTF8).splitlines()
    return ((f"{path}:{number}", line) for number, line in enumerate(lines, 1) if line.strip())


def line_of(row: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(row), indent=0) + b"\n"
