"""Messages for readers who never see the XML: each `<tag>` and `@attribute` becomes its everyday name."""

import re
from functools import lru_cache

from lexlint.formats.dialect import Dialect
from lexlint.formats.names import attribute_name, field_name
from lexlint.xml.markup import local, unescape
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node

_NAME = r"[^\W\d][\w.:-]*"
_TAG = re.compile(rf'<({_NAME})((?: {_NAME}="[^"]*")*) ?/?>')
_ATTRIBUTE = re.compile(rf'({_NAME})="([^"]*)"')
# Users' text comes first, so that a tag in it is passed over. It may hold closing marks of its own.
QUOTED = "“.*?”(?![^“”]*”)"
_IN_MESSAGE = re.compile(rf"{QUOTED}|(?P<tags>(?:{_TAG.pattern})+)|(?<= )@(?P<attribute>[\w:-]+)", re.DOTALL)
# Stands for the value of the attribute that a message is about.
_ANY = "…"


def tokens_to(node: Node | None) -> tuple[str, ...]:
    return () if node is None else (*tokens_to(node.parent), node.token)


@lru_cache(maxsize=1 << 12)
def in_words(dialect: Dialect, message: str, place: tuple[str, ...] = ()) -> str:
    """`place` has the tokens down to the element that the message is about."""
    if "<" not in message:
        return message
    runs = {found["tags"] for found in _IN_MESSAGE.finditer(message) if found["tags"]}
    names = {run: _name_of_tags(dialect, run) for run in runs}
    # A tag such as <text> does not say which field it is, unless the message names what is around it.
    if set(place[:-1]).isdisjoint(tokens_in(message)):
        own = (run for run in runs if tokens_in(run) == place[-1:] and _ANY not in run)
        names |= {run: name_at(dialect, place) for run in own}
    innermost = {run: name_of(tokens_in(run)[-1]) for run in runs}

    def named(found: re.Match[str]) -> str:
        if attribute := found["attribute"]:
            return attribute_in_words(dialect, place, attribute)
        if not (run := found["tags"]):
            return found[0]
        # Where two elements go by one name, only the tags tell them apart.
        is_shared = any(names[each] == names[run] and innermost[each] != innermost[run] for each in runs)
        if is_shared:
            return f"{names[run]} {run}"
        return names[run].removesuffix(".") if message.startswith(".", found.end()) else names[run]

    return _IN_MESSAGE.sub(named, message)


def attribute_in_words(dialect: Dialect, place: tuple[str, ...], attribute: str) -> str:
    content = "target" if local(attribute) in dialect.references else "value"
    return attribute_name(dialect, place, attribute) or content


def without_tags(dialect: Dialect, message: str) -> str:
    """For those who do see the file: tags stay only if it has some."""
    return message if dialect.has_tags else in_words(dialect, message)


@lru_cache(maxsize=1 << 12)
def tokens_in(message: str) -> tuple[str, ...]:
    """Those of the tags that a message names."""
    return tuple(
        make_token(local(name), (pair for pair in _attributes(written) if pair[1] != _ANY))
        for found in _IN_MESSAGE.finditer(message)
        for name, written in _TAG.findall(found["tags"] or "")
    )


def _attributes(written: str) -> list[tuple[str, str]]:
    return [(key, unescape(value.encode())) for key, value in _ATTRIBUTE.findall(written)]


@lru_cache(maxsize=1 << 12)
def _name_of_tags(dialect: Dialect, run: str) -> str:
    meant = [key for key, value in _attributes(_TAG.findall(run)[-1][1]) if value == _ANY]
    return name_at(dialect, tokens_in(run), meant[0] if meant else "")


def name_at(dialect: Dialect, path: tuple[str, ...], attribute: str = "") -> str:
    """With the field around it, if that is of a special kind or this is a part of its text."""
    name = field_name(dialect, path, attribute)
    fields = [token for token in path if name_of(token) not in dialect.carriers]
    if fields[-1:] == [path[-1]] and path[1:] and name_of(path[-2]) in dialect.carriers and fields[1:]:
        return f"{name} in {field_name(dialect, path[:-1])}"
    for outer in fields[-2:-1]:
        is_special = any(local(key) != "lang" for key, _ in attributes_of(outer))
        around = field_name(dialect, (outer,))
        if (
            is_special
            and name_of(outer) not in dialect.records | dialect.senses
            and not name.startswith(around)
        ):
            return f"{name} in {around}"
    return name
