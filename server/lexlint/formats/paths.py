"""The paths by which a dialect or a user names a place in an entry: `Lemma/feat[att=lexeme]@val`.

A step is looked for at any depth below the step before it. A path may end in `=value`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, name_of
from lexlint.xml.tree import Node

_STEP = re.compile(r"([^\s\[\]/@=]+)((?:\[[^\[\]=]+=[^\[\]]*\])*)")
PATH = re.compile(rf"(?P<steps>(?:{_STEP.pattern}/?)*+)(?:@(?P<attribute>[^\s=]+))?(?:=(?P<value>.*))?")

# As a path to the headword: the text with which the entry begins, before its first element.
OPENING_TEXT = "text()"

_Step = tuple[str, list[tuple[str, str]]]


@cache
def parsed_path(path: str) -> tuple[list[_Step], str | None, str | None]:
    """Its steps with their tests, its attribute, and the value that it asks for."""
    found = PATH.fullmatch(path)
    assert found, "paths are checked when the settings are read"
    steps = [(name, re.findall(r"\[(.+?)=(.*?)\]", tests)) for name, tests in _STEP.findall(found["steps"])]
    return steps, found["attribute"], found["value"]


def require_paths(paths: Iterable[str], where: str = "") -> None:
    for path in paths:
        if not PATH.fullmatch(path):
            raise ValueError(f"{path!r}{where} is not a path such as form/orth or Lemma@writtenForm")


def names_in(path: str) -> set[str]:
    """Of the elements and attributes that the path mentions."""
    steps, attribute, _ = parsed_path(path)
    tested = (key for _, tests in steps for key, _ in tests)
    return {*(name for name, _ in steps), *tested, attribute or ""} - {""}


def first_name_in(path: str) -> str:
    """Of the element that holds all that the path finds. Empty if that is the entry itself."""
    return next((name for name, _ in parsed_path(path)[0]), "")


def _below(node: Node, steps: list[_Step]) -> Iterator[Node]:
    if not steps:
        yield node
        return
    name, tests = steps[0]
    for inner in node.walk():
        if inner.name == name and inner is not node and all(inner.get(key) == value for key, value in tests):
            yield from _below(inner, steps[1:])


def values_at(root: Node, path: str, text_of: Callable[[Node], str]) -> Iterator[tuple[Node, str]]:
    """The nodes at the path that hold something, each with what it holds."""
    steps, attribute, wanted = parsed_path(path)
    for node in _below(root, steps):
        value = node.get(attribute) if attribute else text_of(node)
        if value and (wanted is None or value.casefold() == wanted.casefold()):
            yield node, value


def ends_in(tokens: Sequence[str], attribute: str, path: str) -> bool:
    """Whether the path, each step a child of the last, leads to the last token's attribute or text."""
    steps, wanted, _ = parsed_path(path)
    return (
        (wanted or "") == attribute
        and len(steps) <= len(tokens)
        and (not steps or name_of(tokens[-1]) == steps[-1][0])  # That settles most.
        and all(
            name_of(token) == name
            and set(tests) <= {(local(key), value) for key, value in attributes_of(token)}
            for token, (name, tests) in zip(reversed(tokens), reversed(steps), strict=False)
        )
    )
