"""What a dictionary holds and does not publish."""

from collections.abc import Iterator
from functools import cache

from lexlint.dictionary.entry import Entry
from lexlint.formats.paths import PATH, ends_in


def left_out_of(entry: Entry, offset: int) -> Iterator[str]:
    """The publications that leave this place out, with its entry, its sense or its example."""
    path = entry.document.dialect.unpublished
    if not path or entry.is_broken or _sign_of(path) not in entry.data:
        return
    for node in entry.root.at(offset).upward():
        for child in node.children:
            if ends_in([child.token], attribute := path.partition("@")[2], path):
                yield (child.get(attribute) or "" if attribute else entry.text_of(child)).strip()


@cache
def _sign_of(path: str) -> bytes:
    """Text that an entry with anything at the path must hold. It spares most entries a parse."""
    found = PATH.fullmatch(path)
    return found["steps"].rpartition("=")[2].rstrip("]").encode() if found else b""
