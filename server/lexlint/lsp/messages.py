"""The parts that many messages of the protocol share."""

from typing import Annotated

import msgspec


class Nothing(msgspec.Struct):
    pass


class File(msgspec.Struct):
    uri: str


class NamedFinding(File):
    id: str


_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Position(msgspec.Struct, gc=False):
    line: _Count
    character: _Count


class Range(msgspec.Struct, gc=False):
    start: Position
    end: Position


class Location(msgspec.Struct, gc=False):
    uri: str
    range: Range
