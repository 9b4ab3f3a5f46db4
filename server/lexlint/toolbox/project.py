"""What a project says of its markers: in lexlint.toml, and in Toolbox's own .typ file."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from lexlint import storage
from lexlint.formats.markers import element_of, fields_in
from lexlint.formats.ranges import Ranges

# `entry` is the head of a record or subentry, and `record` what follows them all. `any` is where it stands.
Level = Literal["record", "entry", "sense", "example", "any"]
_HEADER = re.compile(rb"\\_sh +\S+ +\d+ +([^\r\n]*\S)")
_TYPE_BYTES = 2_000_000


class ToolboxSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    encoding: str = ""
    record: str = ""
    typ: str = ""
    hierarchy: Literal["", "standard", "alternate"] = ""
    # By marker: the MDF marker whose job it does, or nothing; and the part of a record that it is in.
    markers: dict[str, str] = {}
    levels: dict[str, Level] = {}

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ValueError(f"the encoding {self.encoding} is unknown. Try cp1252 or cp1251") from None
        for marker in (self.record, *self.markers, *self.markers.values(), *self.levels):
            if re.search(r"^\\|\s", marker):
                raise ValueError(f"write the marker “{marker}” with no backslash and no space")


@dataclass
class DatabaseType:
    """What a .typ file says. With no `path`, there is none."""

    path: Path | None = None
    name: str = ""
    record: str = ""
    # By marker.
    names: dict[str, str] = field(default_factory=dict)
    languages: dict[str, str] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)
    range_sets: dict[str, str] = field(default_factory=dict)

    def ranges(self) -> Ranges:
        """A space in a value is written as `_` in its set."""
        return {
            element_of(marker): frozenset(
                form for each in own.split() for form in (each, each.replace("_", " "))
            )
            for marker, own in self.range_sets.items()
        }

    def above(self, marker: str) -> list[str]:
        """Nearest first."""
        chain = [marker]
        while (parent := self.parents.get(chain[-1])) and parent not in chain:
            chain.append(parent)
        return chain[1:]


def read_type(path: Path, encoding: str) -> DatabaseType:
    text = storage.read_bytes(path, _TYPE_BYTES).decode(encoding, "replace").removeprefix("\ufeff")
    found, marker = DatabaseType(path), ""
    tables = {b"nam": found.names, b"lng": found.languages, b"mkrOverThis": found.parents}
    tables[b"rngset"] = found.range_sets
    for key, body in zip(*fields_in(text.encode())[1:], strict=True):
        value = " ".join(body.decode().split())
        if key == b"+DatabaseType":
            found.name = value
        elif key == b"mkrRecord":
            found.record = value
        elif key in (b"+mkr", b"-mkr"):
            marker = value
        elif marker and key in tables and value != "*":  # Toolbox's name for a marker that has none.
            tables[key].setdefault(marker, value)
    return found


def type_of(path: Path, text: bytes, settings: ToolboxSettings, folder: Path) -> DatabaseType:
    """The one that the settings name; else the one that the header names, or that is named like the file.

    Toolbox keeps it beside the project file, which is most often here or in a folder called Settings.
    """
    encoding = settings.encoding or "utf-8"
    if settings.typ:
        return read_type(folder / settings.typ, encoding)
    header, here = _HEADER.search(text), storage.resolved(path).parent
    for pattern in ("*.[Tt][Yy][Pp]", "*/*.[Tt][Yy][Pp]", "../[Ss]ettings/*.[Tt][Yy][Pp]"):
        for each in sorted(filter(Path.is_file, here.glob(pattern))):
            is_named = header or each.stem.lower() == path.stem.lower()
            # The typesetter Typst has files with the same ending.
            found = read_type(each, encoding) if is_named and each.stat().st_size <= _TYPE_BYTES else None
            if found and found.name and (not header or found.name == header[1].decode()):
                return found
    return DatabaseType()
