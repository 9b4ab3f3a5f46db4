"""The words that the editors of a spelling checker have vetted, a file for each language.

A file is xz-compressed UTF-8 with a line for each word, in order. The first character of a line is the
number of letters to drop from the word before, counted from "0". The rest is what to add.
"""

import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz.distance import Prefix

FOLDER = Path(__file__).parent
_ZERO = ord("0")


def path_of(name: str) -> Path:
    return FOLDER / f"{name}.xz"


def words(name: str) -> Iterator[str]:
    """Nothing, if there is no such list."""
    if (path := path_of(name)).exists():
        yield from unpacked(path.read_bytes())


def unpacked(data: bytes) -> Iterator[str]:
    word = ""
    for line in lzma.decompress(data).decode().split("\n"):
        yield (word := word[: len(word) + _ZERO - ord(line[0])] + line[1:])


def packed(all_words: Iterable[str]) -> bytes:
    lines, last = [], ""
    for word in sorted(set(all_words)):
        shared = Prefix.similarity(last, word)
        lines.append(chr(_ZERO + len(last) - shared) + word[shared:])
        last = word
    return lzma.compress("\n".join(lines).encode(), preset=6 | lzma.PRESET_EXTREME)
