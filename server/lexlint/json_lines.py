"""Files of sorted JSON Lines, which merge in git line by line."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

import msgspec

from lexlint import storage
from lexlint.errors import LexlintError

# All that decoding a damaged text may raise.
DECODE_ERRORS = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError)


def read(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each line that is not blank, after its `path:number`."""
    lines = storage.read_bytes(path).removeprefix(BOM_UTF8).splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip():
            refuse_merge_marker(line[:7].decode(errors="replace"), f"{path}:{number}")
            yield f"{path}:{number}", line


def refuse_merge_marker(line: str, where: str) -> None:
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
        raise LexlintError(
            f"{where}: a merge marker of git. Delete the markers and keep the lines of both sides."
        )


def line_of(row: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(row), indent=0) + b"\n"
