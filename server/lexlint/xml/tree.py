"""The tree of one well-formed entry, with the byte offsets that lxml does not give."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from lexlint.xml import markup
from lexlint.xml.tokens import make_token


class Attribute(NamedTuple):
    name: str
    value: str
    start: int
    value_start: int
    value_end: int


@dataclass(slots=True, eq=False)
class Text:
    """A run of text between tags, without the white space around it."""

    start: int
    end: int


@dataclass(slots=True, eq=False)
class Node:
    name: str
    prefix: str
    token: str
    # Their offsets count from the tag's start, so that equal tags can share them.
    _attributes: Sequence[Attribute]
    start: int
    content_start: int
    content_end: int
    end: int
    parent: Node | None = None
    items: list[Node | Text] = field(default_factory=list)
    has_text: bool = False

    @property
    def attributes(self) -> list[Attribute]:
        return list(map(self._placed, self._attributes))

    def _placed(self, attribute: Attribute) -> Attribute:
        name, value, start, first, last = attribute
        return Attribute(name, value, self.start + start, self.start + first, self.start + last)

    @property
    def children(self) -> list[Node]:
        return [item for item in self.items if isinstance(item, Node)]

    @property
    def is_self_closing(self) -> bool:
        return self.content_start == self.end

    @property
    def end_tag(self) -> str:
        return f"</{self.prefix}{self.name}>"

    @property
    def language(self) -> str:
        """The nearest tag inside the entry."""
        return next(filter(None, (node.get("lang") for node in self.upward())), "")

    def attribute(self, local_name: str) -> Attribute | None:
        fitting = (found for found in self._attributes if markup.local(found.name) == local_name)
        return next(map(self._placed, fitting), None)

    def other_attributes(self, in_token: frozenset[str]) -> tuple[str, ...]:
        """The sorted names of those that are not part of the token."""
        return tuple(
            sorted(found.name for found in self._attributes if markup.local(found.name) not in in_token)
        )

    def get(self, local_name: str) -> str | None:
        for found in self._attributes:
            if markup.local(found.name) == local_name:
                return found.value
        return None

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in document order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += [item for item in node.items[::-1] if isinstance(item, Node)]

    def upward(self) -> Iterator[Node]:
        """This node and those around it, from the inside out."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def at(self, offset: int) -> Node:
        """The innermost node that holds the offset."""
        index = bisect_right(self.items, offset, key=attrgetter("start")) - 1
        inner = self.items[index] if index >= 0 else None
        return inner.at(offset) if isinstance(inner, Node) and offset < inner.end else self

    def around(self, start: int, end: int) -> tuple[int, int]:
        """A stretch of whole elements and texts that holds this one, with a neighbour on each side."""
        for node in self.at(start).upward():
            first, last = (bisect_right(node.items, at, key=attrgetter("start")) for at in (start - 1, end))
            if first and last < len(node.items):
                return node.items[first - 1].start, node.items[last].end
            if node.start <= start and end <= node.end:
                return node.start, node.end
        return min(start, self.start), max(end, self.end)


def read_tag(data: bytes, start: int, end: int, in_token: frozenset[str], entities: markup.Entities) -> Node:
    """The node that a start tag opens, as yet without content."""
    read = _read_recurring if end - start <= _RECURRING_BYTES else _read
    name, prefix, token, attributes = read(bytes(data[start:end]), in_token, entities)
    return Node(name, prefix, token, attributes, start, end, end, end)


def _read(
    tag: bytes, in_token: frozenset[str], entities: markup.Entities
) -> tuple[str, str, str, list[Attribute]]:
    found = markup.TAG.match(tag)
    assert found, "only well-formed text is read"
    prefix, colon, name = found[2].decode().rpartition(":")
    attributes = [
        Attribute(key, markup.unescape(tag[first:last], entities), at, first, last)
        for key, at, first, last in markup.attributes(tag, found.end(2), len(tag))
        if not key.startswith("xmlns")
    ]
    shaping = [(each.name, each.value) for each in attributes if markup.local(each.name) in in_token]
    return name, prefix + colon, make_token(name, shaping) if shaping else name, attributes


# Most tags are short, and stand in a dictionary thousands of times.
_RECURRING_BYTES = 200
_read_recurring = lru_cache(maxsize=2048)(_read)


def parse(
    data: bytes, in_token: frozenset[str], layout: frozenset[str], entities: markup.Entities, until: int = -1
) -> Node:
    """With `until`, it stops at the first tag after that offset. What is open there is left unfinished."""
    masked = markup.mask(data, layout)
    top = current = Node("", "", "", [], 0, 0, 0, 0)
    position = 0
    for tag in markup.TAG.finditer(masked):
        start, end = tag.span()
        if start > until >= 0 and current is not top:
            break
        if text := masked[position:start].lstrip():
            first = start - len(text)
            current.items.append(Text(first, first + len(text.rstrip())))
            current.has_text = True
        position = end
        if tag[1]:
            current.content_end, current.end = start, end
            current = current.parent or top
        else:
            node = read_tag(data, start, end, in_token, entities)
            node.parent = None if current is top else current
            current.items.append(node)
            if not tag[3].endswith(b"/"):
                current = node
    return top.children[0]
