"""Messages and patterns for readers who never see the XML: each tag becomes its field's everyday name."""

import re
import sys
from functools import cache, lru_cache

from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.formats.names import field_name
from lexlint.wording import character
from lexlint.xml.markup import local, unescape
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node

_NAME = r"[^\W\d][\w.:-]*"
_TAG = re.compile(rf'<({_NAME})((?: {_NAME}="[^"]*")*) ?/?>')
_ATTRIBUTE = re.compile(rf'({_NAME})="([^"]*)"')
# Users' text comes first, so that a tag in it is passed over. It may hold closing marks of its own.
_QUOTED = "“.*?”(?![^“”]*”)"
_IN_MESSAGE = re.compile(rf"{_QUOTED}|(?P<tags>(?:{_TAG.pattern})+)", re.DOTALL)
_TOKEN = r"[^\W\d][\w-]*(?:\[[^\s\[\]=]+=[^\s\[\]]*\])*"
_IN_PATTERN = re.compile(
    rf"""{_QUOTED}|(?<!\w)(?P<quote>['"])(?P<value>.*?)(?P=quote)(?!\w)|U\+(?P<code>[0-9A-F]{{4,6}})\b"""
    rf"|#(?P<word>text|top|start|end)\b|(?P<path>{_TOKEN}(?:/{_TOKEN})*)(?:/#\w+)?(?:@(?P<attribute>[\w:-]+))?"
)
# Stands for the value of the attribute that a message is about.
_ANY = "…"


def problem_and_fixes(finding: Finding) -> list[str]:
    """The tags stay for a syntax error, which can only be mended in the XML."""
    dialect, texts = finding.entry.document.dialect, [finding.reason, *(fix.title for fix in finding.fixes)]
    return texts if finding.family == "syntax" else [in_words(dialect, text) for text in texts]


def field_of(finding: Finding) -> str:
    entry = finding.entry
    return (
        "" if entry.is_broken else field_name(entry.document.dialect, tokens_to(entry.root.at(finding.start)))
    )


def tokens_to(node: Node | None) -> tuple[str, ...]:
    return () if node is None else (*tokens_to(node.parent), node.token)


@lru_cache(maxsize=1 << 12)
def in_words(dialect: Dialect, message: str) -> str:
    if "<" not in message:
        return message
    runs = {found["tags"] for found in _IN_MESSAGE.finditer(message) if found["tags"]}
    names = {run: _name_of_tags(dialect, run) for run in runs}
    innermost = {run: name_of(tokens_in(run)[-1]) for run in runs}

    def named(found: re.Match[str]) -> str:
        if not (run := found["tags"]):
            return found[0]
        # Where two elements go by one name, only the tags tell them apart.
        is_shared = any(names[each] == names[run] and innermost[each] != innermost[run] for each in runs)
        if is_shared:
            return f"{names[run]} {run}"
        return names[run].removesuffix(".") if message.startswith(".", found.end()) else names[run]

    return _IN_MESSAGE.sub(named, message)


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
    return _name(dialect, tokens_in(run), meant[0] if meant else "")


def _name(dialect: Dialect, path: tuple[str, ...], attribute: str) -> str:
    """With the field around it, if that is of a special kind."""
    name = field_name(dialect, path, attribute)
    fields = [token for token in path if name_of(token) not in dialect.carriers]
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


def pattern_in_words(dialect: Dialect, pattern: str, message: str = "") -> str:
    return f"{check_in_words(pattern.partition(':')[0])}: {mistake_in_words(dialect, pattern, message)}"


@lru_cache(maxsize=1 << 12)
def mistake_in_words(dialect: Dialect, pattern: str, message: str = "") -> str:
    """Patterns are keys that decisions name, so they are written with paths and never reworded.

    A word that a finding's `message` quotes is the user's, though it may look like an element's name.
    """

    def named(found: re.Match[str]) -> str:
        if found["quote"]:
            return f"“{found['value']}”"
        if found["code"] and int(found["code"], 16) <= sys.maxunicode:
            return character(chr(int(found["code"], 16)))
        if found["path"]:
            path = tuple(found["path"].split("/"))
            # A bare `text` or `form` is more often the English word than a carrier.
            is_known = name_of(path[0]) in _elements(dialect) and found[0] not in dialect.carriers
            if is_known and f"“{found[0]}”" in message and f"<{found[0]}" not in message:
                return f"“{found[0]}”"
            if is_known or found["attribute"] or "[" in found[0]:
                return _name(dialect, path, found["attribute"] or "")
        return "the dictionary" if found["word"] == "top" else found["word"] or found[0]

    return _IN_PATTERN.sub(named, in_words(dialect, pattern.partition(": ")[2]))


@cache
def _elements(dialect: Dialect) -> set[str]:
    return {name_of(step) for ending in dialect.names for step in ending.partition("@")[0].split("/")}


def check_in_words(name: str) -> str:
    return name.replace("-", " ").capitalize()
