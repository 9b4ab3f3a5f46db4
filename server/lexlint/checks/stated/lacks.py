"""Says what an element lacks, where the rule that it breaks asks for nothing but children and attributes."""

import re
from functools import cache

from lexlint.dictionary.entry import Entry
from lexlint.formats.words import in_words
from lexlint.xml import markup
from lexlint.xml.tokens import make_token, start_tag
from lexlint.xml.tree import Node

_NAME = r"[^\W\d][\w.:-]*"
_TEST = re.compile(rf"""\[\s*@({_NAME})\s*=\s*["']([^"']*)["']\s*]""")
_FILLED = re.compile(r"\[normalize-space\(\.?\)]")
_STEP = re.compile(rf"({_NAME})((?:{_TEST.pattern})*)")
_PATH = re.compile(rf"(?:\.//)?(?:{_STEP.pattern}(?://?|$))*(?:@{_NAME})?")


def lack_at(entry: Entry, start: int, assertion: str) -> str:
    """A sentence to follow the rule's own, and like that in everyday names; or nothing."""
    needs = _needs(assertion)
    # What is the only need is lacking, which spares a parse.
    lacking = [
        " or ".join(map(_in_tags, choices))
        for choices in needs
        if len(needs) == 1 or not any(_has(entry, entry.root.at(start), path) for path in choices)
    ]
    if not lacking or not (tag := markup.TAG.match(entry.data, start)):
        return ""
    name = markup.local(tag[2].decode())
    return in_words(entry.document.dialect, f" This <{name}> has no {', and no '.join(lacking)}.", (name,))


@cache
def _needs(assertion: str) -> list[list[str]]:
    """Each need is met by any of its paths. None if the assertion is of another form."""
    is_choice = bool(re.search(r"\sor\s", assertion))
    needs = [re.split(r"\s+or\s+|\s*\|\s*", each) for each in re.split(r"\s+and\s+", assertion.strip())]
    is_plain = all(path and _PATH.fullmatch(_FILLED.sub("", path)) for paths in needs for path in paths)
    return needs if is_plain and not (is_choice and needs[1:]) else []


def _in_tags(path: str) -> str:
    steps, attribute = _parts(path)
    tags = "".join(start_tag(make_token(name, tests)) for name, tests in steps)
    named = f'{tags[:-1]} {attribute}="…">' if tags and attribute else tags or f"@{attribute}"
    return f"{named} that is filled in" if _FILLED.search(path) else named


@cache
def _parts(path: str) -> tuple[list[tuple[str, list[tuple[str, str]]]], str]:
    found = re.fullmatch(rf"(.*?)(?:@({_NAME}))?", _FILLED.sub("", path))
    assert found
    return [(step[1], _TEST.findall(step[2])) for step in _STEP.finditer(found[1])], found[2] or ""


def _has(entry: Entry, node: Node, path: str) -> bool:
    """In doubt it has, so that nothing false is said."""
    (steps, attribute), nodes = _parts(path), [node]
    for name, tests in steps:
        below = (each for n in nodes for each in (n.walk() if "//" in path else n.children))
        nodes = [
            each
            for each in below
            if each.name == markup.local(name)
            if all(each.get(markup.local(key)) == value for key, value in tests)
        ]
    if attribute:
        return any(markup.local(a.name) == markup.local(attribute) for n in nodes for a in n.attributes)
    return any(map(entry.text_of, nodes)) if path.endswith(")]") else bool(nodes)
