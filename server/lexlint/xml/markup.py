"""The lexical level of XML: tags, attributes, comments and escapes."""

import html
import html.entities
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from operator import itemgetter

IN_TAG = rb"""(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+"""
TAG = re.compile(rb"<(/?)([^\s<>/!?]+)(" + IN_TAG + rb")>")
ATTRIBUTE = re.compile(rb"""([^\s=<>"'/]++)\s*+=\s*+(?:"([^<"]*+)"|'([^<']*+)')""")
_ASIDE = rb"<!--.*?-->|<\?.*?\?>"
_QUOTED = rb""""[^"]*+"|'[^']*+'"""
_DOCTYPE = rb"<!DOCTYPE(?:[^\[<>\"']++|%b)*+(?:\[(?:%b|%b|[^<\]\"']|<(?!!--|\?))*+\]\s*)?>" % (
    _QUOTED,
    _ASIDE,
    _QUOTED,
)
PROLOG = re.compile(rb"(?:\s++|%b|(?P<doctype>%b))*+" % (_ASIDE, _DOCTYPE), re.DOTALL)

_NOT_LITERAL = re.compile(r"&[^\s;&\0]+;|<!\[CDATA\[.*?]]>|<!--.*?-->|<\?.*?\?>|<[^>]*>|\r\n?", re.DOTALL)
# With `&amp;` last, they can be replaced one after another.
_PREDEFINED = {"lt": "<", "gt": ">", "quot": '"', "apos": "'", "amp": "&"}
_OTHER_ENTITY = re.compile(f"&(?!(?:{'|'.join(_PREDEFINED)});)")

Entities = Callable[[str], str]


def local(name: str) -> str:
    return name.rpartition(":")[2]


@cache
def any_of(names: frozenset[str]) -> bytes:
    """A regular expression for the names."""
    return b"(?:%b)" % "|".join(map(re.escape, sorted(names))).encode()


def attributes(data: bytes, start: int, end: int) -> Iterator[tuple[str, int, int, int]]:
    """Each attribute's name, its start, and the span of its value."""
    for match in ATTRIBUTE.finditer(data, start, end):
        yield match[1].decode(errors="replace"), match.start(), *match.span(match.lastindex or 2)


def values_named(data: bytes | bytearray, names: frozenset[str]) -> Iterator[tuple[int, int]]:
    """The value spans of attributes with these local names, in text that need not be well-formed."""
    for match in (
        re.finditer(any_of(names) + rb"""\s*+=\s*+(?:"([^<"]*+)"|'([^<']*+)')""", data) if names else ()
    ):
        if data[match.start() - 1] in b": \t\r\n":
            yield match.span(match.lastindex or 1)


@cache
def _hidden(layout: frozenset[str]) -> re.Pattern[bytes]:
    choices = [rb"!--.*?-->", rb"\?.*?\?>", rb"!\[CDATA\[.*?]]>"]
    if layout:
        choices.append(rb"%b(?=[\s/>])%b(?:(?<=/)>|></[^>]*>)" % (any_of(layout), IN_TAG))
    return re.compile(b"<(?:%b)" % b"|".join(choices), re.DOTALL)


def _blank(match: re.Match[bytes]) -> bytes:
    found = match[0]
    if found.startswith(b"<!["):
        return b"." * len(found) if found[9:-3].strip() else b" " * len(found)
    return b" " * len(found)


def mask(data: bytes, layout: frozenset[str]) -> bytes:
    """Well-formed text of the same length in which every `<` begins a tag that matters."""
    return _hidden(layout).sub(_blank, data)


def asides(data: bytes, layout: frozenset[str]) -> list[bytes]:
    """The comments, processing instructions and page layout in well-formed text."""
    return [found for found in _hidden(layout).findall(data) if not found.startswith(b"<![")]


def _meaning(piece: str, entities: Entities) -> str:
    if piece[0] == "\r":
        return "\n"
    if piece[0] == "<":
        return piece[9:-3].replace("\r\n", "\n") if piece.startswith("<![") else ""
    name = piece[1:-1]
    if code := re.fullmatch(r"#0*(\d{1,7})|#x0*([0-9a-fA-F]{1,6})", name):
        point = int(code[1]) if code[1] else int(code[2], 16)
        return chr(point) if 0 < point < 0xD800 or 0xE000 <= point < 0x110000 else piece
    return _PREDEFINED.get(name) or entities(name)


def standard_entity(name: str) -> str:
    """Entities of a DTD that is not read are taken to have their usual meaning."""
    return html.entities.html5.get(f"{name};", "\N{OBJECT REPLACEMENT CHARACTER}")


def unescape(raw: bytes | bytearray, entities: Entities = standard_entity) -> str:
    """The text that a stretch of XML stands for, without its tags and comments."""
    text = raw.decode(errors="replace")
    if "<" in text or "\r" in text or ("&" in text and _OTHER_ENTITY.search(text)):
        return _NOT_LITERAL.sub(lambda match: _meaning(match[0], entities), text)
    for name, sign in _PREDEFINED.items() if "&" in text else ():
        text = text.replace(f"&{name};", sign)
    return text


class _Spans:
    """What is not literal in a stretch of XML, listed once, as a value may have thousands of findings."""

    _STEP = 1024

    def __init__(self, raw: bytes, entities: Entities) -> None:
        self._text = text = raw.decode()
        # Of each piece: where its meaning starts and ends, and whether it is markup.
        self.pieces: list[tuple[int, int, bool]] = []
        # By how much the written text is longer, before each piece and after the last.
        self.excess = [0]
        for match in _NOT_LITERAL.finditer(text):
            first, length = match.start() - self.excess[-1], len(_meaning(match[0], entities))
            self.pieces.append((first, first + length, match[0][0] == "<"))
            self.excess.append(match.end() - first - length)
        steps = range(self._STEP, len(text) + 1, self._STEP)
        self._bytes = [0, *accumulate(len(text[at - self._STEP : at].encode()) for at in steps)]

    def byte_at(self, letter: int) -> int:
        step = min(letter, len(self._text)) // self._STEP
        return self._bytes[step] + len(self._text[step * self._STEP : letter].encode())


_spans_of = lru_cache(maxsize=1)(_Spans)


def raw_span(raw: bytes, start: int, end: int, entities: Entities) -> tuple[int, int] | None:
    """Where unescape(raw)[start:end] is written; None if it holds markup or part of an escape."""
    spans = _spans_of(raw, entities)
    before = bisect_right(spans.pieces, start, key=itemgetter(1))
    through = bisect_left(spans.pieces, end, before, key=itemgetter(0))
    for first, last, is_markup in spans.pieces[before:through]:
        if is_markup or first < start or last > end:
            return None
    return spans.byte_at(start + spans.excess[before]), spans.byte_at(end + spans.excess[through])


def escape(text: str, quote: str = "") -> str:
    """Text as element content, or as an attribute value between the given quotes."""
    text = html.escape(text, quote=False)
    if quote:
        text = text.replace(quote, "&quot;" if quote == '"' else "&apos;")
        text = text.replace("\n", "&#10;").replace("\t", "&#9;")
    return re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
