"""What a fix changes, told so that neither indentation nor the place in the file matters."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from lexlint.dictionary.document import FRAME
from lexlint.dictionary.entry import Entry
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit

# Orthographies write sounds with hyphens, apostrophes, `:`, `!` and `?`, so those belong to words.
WORD = re.compile(r"""(?:[^\s.,;()\[\]{}"“”„«»…/،؛。，；、（）]|(?<=\d)[.,/](?=\d))+""")
_TOKEN = re.compile(r"<[^<>]*>|[^\s<]+|<")
# So much of the text on either side of a fix is read, to have whole words and tags.
_AROUND = 500


def digest(*texts: str, size: int = 10) -> str:
    return sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:size]


def same_at_start(one: Sequence[str], other: Sequence[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def words_changed(entry: Entry, made: Sequence[Edit]) -> dict[str, int]:
    """How many more or fewer of each word there are afterwards. A label or a reference is a word too."""
    old, new = (_words(text, entry.document.dialect.in_token) for text in _before_and_after(entry, made))
    return {word: new[word] - old[word] for word in old | new if new[word] != old[word]}


def change_of(entry: Entry, made: Sequence[Edit]) -> str:
    """The same for fixes that put the same words and tags in place of the same. Empty if none differ."""
    old, new = map(_tokens, _before_and_after(entry, made))
    for _ in ("from the start", "from the end"):
        same = same_at_start(old, new)
        old, new = old[same:][::-1], new[same:][::-1]
    return digest(*old, "", *new) if old or new else ""


def _before_and_after(entry: Entry, made: Sequence[Edit]) -> tuple[bytes, bytes]:
    if not made:
        return b"", b""
    data, start = entry.document.data if entry.serial == FRAME else entry.data, made[0].start - _AROUND
    old = bytes(data[max(start, 0) : made[-1].end + _AROUND])
    return old, edits.apply(old, [edit.moved(-max(start, 0)) for edit in made])


def _words(data: bytes, in_token: frozenset[str]) -> Counter[str]:
    def values(tag: re.Match[bytes]) -> bytes:
        found = markup.attributes(data, *tag.span(3))
        return b" %b " % b" ".join(data[a:b] for name, _, a, b in found if markup.local(name) not in in_token)

    return Counter(WORD.findall(html.unescape(_composed(markup.TAG.sub(values, data)))))


def _tokens(data: bytes) -> list[str]:
    return [each.replace("'", '"') if each[0] == "<" else each for each in _TOKEN.findall(_composed(data))]


def _composed(data: bytes) -> str:
    return unicodedata.normalize("NFC", data.decode(errors="replace"))
