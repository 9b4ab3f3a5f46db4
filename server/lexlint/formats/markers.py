"""The lexical level of Toolbox: a field runs from a backslash at the start of a line to the next."""

import re

# The backslash comes first, so that the search can skip to it. A no-break space ends a marker too.
_MARKER = re.compile(rb"\\(?<![^\r\n]\\)([^\s\xc2]*+(?:\xc2(?!\xa0)[^\s\xc2]*+)*+)")
GROUPS = "Record", "Subentry", "Sense", "Example"
_TAKEN = {*GROUPS, "Style", "StyledWord"}
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")


def fields_in(text: bytes) -> tuple[bytes, list[bytes], list[bytes]]:
    """What stands before the first field; the markers; and all that follows each, up to the next."""
    pieces = _MARKER.split(text)
    return pieces[0], pieces[1::2], pieces[2::2]


def element_of(marker: str) -> str:
    """The marker itself, or where XML forbids that, `_` and the marker with its odd bytes in hexadecimal."""
    if _PLAIN.fullmatch(marker) and marker not in _TAKEN:
        return marker
    return "_" + re.sub(rb"[^\w-]", lambda found: b".%02X" % found[0][0], marker.encode()).decode()


def marker_of(element: bytes) -> bytes:
    return re.sub(rb"\.([0-9A-F]{2})", lambda found: bytes([int(found[1], 16)]), element.removeprefix(b"_"))
