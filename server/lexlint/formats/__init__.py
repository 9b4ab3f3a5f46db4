"""The dialects, one TOML file each, and how a file's root tells which it is."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from lexlint.formats.dialect import Dialect
from lexlint.xml import markup

_ROOT = re.compile(rb"<(?:[^\s<>/:]+:)?([^\s<>/!?]+)")
_MARKUP_FIRST = re.compile(rb"\s*+<")
_SIGN_WITHIN = 2_000_000


@cache
def built_in() -> tuple[Dialect, ...]:
    """Those with a sign come first: it tells them from others with the same root."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    dialects = [msgspec.convert(tomllib.loads(file.read_text("utf-8")), Dialect) for file in files]
    return tuple(sorted(dialects, key=lambda dialect: not dialect.sign))


def root_start(data: bytes | bytearray) -> int:
    prolog = markup.PROLOG.match(data)
    return prolog.end() if prolog else 0


def root_name(data: bytes | bytearray) -> str | None:
    """None for what is not XML. A damaged prolog does not hide a root that follows it."""
    start = root_start(data)
    found = _ROOT.search(data, start, start + 10_000) if _MARKUP_FIRST.match(data) else None
    return found[1].decode(errors="replace") if found else None


def detect(data: bytes | bytearray, dialects: Sequence[Dialect]) -> Dialect | None:
    root = root_name(data)
    for dialect in dialects if root else ():
        if dialect.fits_root(root or "") and re.compile(dialect.sign.encode()).search(data, 0, _SIGN_WITHIN):
            return dialect
    return None
