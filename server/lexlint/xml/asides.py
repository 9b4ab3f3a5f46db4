"""Comments, CDATA sections and processing instructions that lack their ends."""

import re
from collections.abc import Iterator

# By opener: the name, and the closer.
KINDS = {
    b"<!--": ("comment", b"-->"),
    b"<![CDATA[": ("CDATA section", b"]]>"),
    b"<?": ("processing instruction", b"?>"),
}
_OPENER = re.compile(b"|".join(map(re.escape, KINDS)))
# Passes over text, tags and the comments that are surely closed, of which a file may have very many.
_PLAIN = re.compile(rb"(?:[^<]++|<(?![!?])|<!--[^<>]*+(?<=--)>)*+")


def first_unclosed(text: bytes) -> re.Match[bytes] | None:
    """The first opener that has no closer, or none before the next opener of its kind."""
    position = 0
    while (plain := _PLAIN.match(text, position)) and (found := _OPENER.search(text, plain.end())):
        position = text.find(KINDS[found[0]][1], found.end())
        if position < 0 or text.find(found[0], found.end(), position) >= 0:
            return found
    return None


def likely_ends(text: bytes, start: int, barrier: bytes) -> Iterator[tuple[int, str]]:
    """Where an aside whose content begins here may have been meant to end. It never takes in `barrier`."""
    limit = text.find(barrier, start) if barrier else -1
    rest, seen = text[start:limit] if limit >= 0 else text[start:], set[int]()
    for stop, where in ((rb"<|\Z", "before the next tag"), (rb"[\r\n]|\Z", "at the end of the line")):
        found = re.search(stop, rest)
        end = start + len(rest[: found.start() if found else 0].rstrip())
        if end not in seen:
            seen.add(end)
            yield end, where
