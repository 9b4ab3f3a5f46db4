"""An entry as a reader sees it. A fix is safe only if it leaves that as it was.

A reader sees every element, attribute and comment, and every letter. Two things go unseen:

- How much white space parts two words, and white space at the edge of a field. Text runs on through
  inline elements, so a space at the edge of one of those does part words.
- Whether an accented letter is written as one character or as a letter and marks.

Neither holds for file names, addresses, bookkeeping, or attributes other than the dialect's texts,
which programs compare byte by byte. Under `xml:space="preserve"` all white space is seen.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from lexlint.dictionary.entry import Entry
from lexlint.xml import edits, markup, syntax
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import language_of
from lexlint.xml.tree import Node

_FOR_PROGRAMS = ("file", "bookkeeping")
# Elements of these purposes, or of none that is known, stand in a line with their neighbours.
_INLINE = (None, "link", "label")
_FILE_OR_ADDRESS = re.compile(
    r"://|\w\.(?:wav|mp[34]|m4a|og[ag]|flac|webm|jpe?g|png|gif|svg|tiff?|bmp|pdf|html?)\b", re.IGNORECASE
)
_SPACE = re.compile(r"[ \t\r\n]+")
# Where the script gives marks fixed classes, as in Hebrew and Arabic, their order can be seen.
_FIXED_CLASSES = range(10, 200)


def looks_the_same(entry: Entry, made: Sequence[Edit]) -> bool:
    """The edits must leave the entry well-formed."""
    if entry.is_broken:
        return all(
            markup.unescape(edit.text.encode()).encode() == entry.data[edit.start : edit.end] for edit in made
        )
    if not made:
        return True
    reader, (start, end) = _Reader(entry), (made[0].start, made[-1].end)
    # Only the field that holds the edits is read.
    node, is_exact, keeps_space = entry.root, False, _is_preserved_around(entry.document.frame)
    path: tuple[str, ...] = ()
    holders = [each for each in entry.root.at(start).upward() if each.start < start and end < each.end]
    while not reader.is_a_line(node, (*path, node.token)):
        inner = next((each for each in holders if each.parent is node), None)
        if inner is None:
            break
        path = (*path, node.token)
        is_exact, keeps_space = reader.strictness(node, path, is_exact, keeps_space)
        node = inner
    old = entry.data[node.start : node.end]
    new = edits.apply(old, [edit.moved(-node.start) for edit in made])
    if entry.document.surroundings.first_problem(new):
        return False
    return reader.read(old, path, is_exact, keeps_space) == reader.read(new, path, is_exact, keeps_space)


def alters_what_is_verbatim(entry: Entry, edit: Edit) -> bool:
    """Whether the edit is in a file name or the like, or changes white space that is to be kept."""
    reader, nodes = _Reader(entry), [*entry.root.at(edit.start).upward()][::-1]
    path: tuple[str, ...] = ()
    is_exact, keeps_space = False, _is_preserved_around(entry.document.frame)
    for node in nodes:
        path = (*path, node.token)
        is_exact, keeps_space = reader.strictness(node, path, is_exact, keeps_space)
    if edit.start < nodes[-1].content_start:
        names = (
            each.name for each in nodes[-1].attributes if each.value_start <= edit.start <= each.value_end
        )
        return any(entry.document.dialect.purpose_of(path, name) == "file" for name in names)
    old = entry.text(edit.start, edit.end)
    return is_exact or (keeps_space and _SPACE.findall(old) != _SPACE.findall(edit.text))


class _Reader:
    def __init__(self, entry: Entry) -> None:
        self._document, self._dialect = entry.document, entry.document.dialect
        self._data, self._seen = b"", list[object]()
        # The white space since the last word of the line; None before its first.
        self._gap: str | None = None

    def read(self, data: bytes, path: tuple[str, ...], is_exact: bool, keeps_space: bool) -> list[object]:
        layout = self._dialect.layout
        self._data, self._seen, self._gap = b"<_>%b</_>" % data, [markup.asides(data, layout)], None
        self._content(self._document.parse(self._data), path, is_exact, keeps_space, is_in_line=False)
        return self._seen

    def is_a_line(self, node: Node, path: tuple[str, ...]) -> bool:
        """Whether all the text in the node runs on, or each child is a field of its own."""
        dialect = self._dialect
        texts = [each for each in node.children if each.has_text and each.name not in dialect.carriers]
        return node.has_text or any(
            dialect.purpose_of(path) or dialect.purpose_of((*path, each.token)) in _INLINE for each in texts
        )

    def strictness(
        self, node: Node, path: tuple[str, ...], is_exact: bool, keeps_space: bool
    ) -> tuple[bool, bool]:
        """Whether every character in the node counts, and whether all its white space does."""
        is_recording = "-zxxx" in language_of(node.token).lower()  # The script code for "unwritten".
        space = next((each.value for each in node.attributes if each.name == "xml:space"), None)
        return (
            is_exact or is_recording or self._dialect.purpose_of(path) in _FOR_PROGRAMS,
            keeps_space if space is None else space == "preserve",
        )

    def _content(
        self, node: Node, path: tuple[str, ...], is_exact: bool, keeps_space: bool, is_in_line: bool
    ) -> None:
        position = node.content_start
        for child in node.children:
            self._text(position, child.start, is_exact, keeps_space)
            inner, position = (*path, child.token), child.end
            values = {each.name: self._value(inner, each.name, each.value) for each in child.attributes}
            self._seen.append((child.prefix, child.name, values))
            self._gap = self._gap if is_in_line else None
            strictness = self.strictness(child, inner, is_exact, keeps_space)
            self._content(child, inner, *strictness, is_in_line or self.is_a_line(child, inner))
            self._gap = self._gap if is_in_line else None
            self._seen.append(None)
        self._text(position, node.content_end, is_exact, keeps_space)

    def _text(self, start: int, end: int, is_exact: bool, keeps_space: bool) -> None:
        text = markup.unescape(self._data[start:end], self._document.surroundings.entity)
        words = text.strip()
        if not words and not keeps_space:
            self._gap = None if self._gap is None else self._gap + text
        elif is_exact or _FILE_OR_ADDRESS.search(text):
            self._word("", text, "")
        elif keeps_space:
            self._word("", _letters(text), "")
        else:
            before, _, after = text.partition(words)
            self._word(before, _letters(_SPACE.sub(" ", words)), after)

    def _word(self, before: str, text: str, after: str) -> None:
        self._seen += ["" if self._gap is None else _SPACE.sub(" ", self._gap + before), text]
        self._gap = after

    def _value(self, path: tuple[str, ...], name: str, value: str) -> str:
        is_text = markup.local(name) in self._dialect.texts and not _FILE_OR_ADDRESS.search(value)
        if is_text and self._dialect.purpose_of(path, name) not in _FOR_PROGRAMS:
            return _letters(_SPACE.sub(" ", value.strip()))
        return value


def _letters(text: str) -> str:
    """Like NFD, but characters that Unicode merges with others stay apart: 艹 U+FA5D is not 艹 U+8279."""
    if text.isascii():
        return text
    return "".join(
        chr(int(piece, 16)) if number % 2 else unicodedata.normalize("NFD", piece)
        for number, piece in enumerate("".join(map(_shielded, text)).split("\0"))
    )


@cache
def _shielded(char: str) -> str:
    """What normalisation must not touch is given as its code between two NULs, which XML never holds."""
    parts = unicodedata.decomposition(char).split()
    if len(parts) == 1 or unicodedata.combining(char) in _FIXED_CLASSES:
        return f"\0{ord(char):x}\0"
    decomposed = unicodedata.normalize("NFD", char)
    return char if decomposed == char else "".join(map(_shielded, decomposed))


@lru_cache(maxsize=8)
def _is_preserved_around(frame: bytes) -> bool:
    """Whether an element outside the entries asks that their white space be kept."""
    if b"preserve" not in frame:
        return False
    root = syntax.lenient_tree(frame)
    return root is None or bool(root.xpath("//*[@xml:space='preserve']//*[local-name()='_']"))
