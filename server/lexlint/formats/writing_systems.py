"""The letters that a project allows, from the `.ldml` files that FLEx and WeSay keep beside a LIFT file."""

import re
import unicodedata
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from lexlint.formats import archive

_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|U(000[0-9A-Fa-f]{5})|x\{([0-9A-Fa-f]{1,5})\}|(.))", re.DOTALL)
# The ranges of a Unicode set, as in [a-z]. All of them together hold no more than Unicode does.
_RANGE, _MOST_MEMBERS = re.compile(r"([^\s\[{])-([^\s\]}])"), 0x110000


class WritingSystem(NamedTuple):
    # In small letters, with accents apart. Empty where the project lists none.
    letters: frozenset[str]
    # The lines of a simple sort order, which names every letter. ICU rules name only the unusual ones.
    order: tuple[str, ...]


def apart(text: str) -> str:
    return unicodedata.normalize("NFD", text.lower())


def ldml_paths(lift: Path) -> list[Path]:
    return sorted(lift.parent.glob("WritingSystems/*.ldml"))


def read_writing_systems(lift: Path) -> dict[str, WritingSystem]:
    """By language tag in small letters, which is the name of the file."""
    files: dict[Path, bytes | None]
    if archive.is_archive(lift):
        files = {lift / name: data for name, data in archive.read_all(lift, ".ldml").items()}
    else:
        files = dict.fromkeys(ldml_paths(lift))
    roots = {path: archive.parsed_beside(path, data) for path, data in files.items()}
    return {path.stem.lower(): _writing_system(root) for path, root in roots.items()}


def _writing_system(root: etree._Element) -> WritingSystem:
    sets = [(each.get("type"), each.text or "") for each in root.iter("{*}exemplarCharacters")]
    # A property, as in [:Latin:], stands for letters that are not spelt out.
    is_listed = any(kind is None for kind, _ in sets) and not any(re.search(r"\[:\w|\\p", s) for _, s in sets)
    letters = "".join(_members(text) for _, text in sets if is_listed)
    for older in root.iter("{*}validChars"):
        letters += "".join(re.findall(r"<(?:WordForming|Numeric|Other)>([^<]*)", older.get("value", "")))
    rules = next((each.text or "" for each in root.iter("{*}simple")), "")
    order = tuple(filter(None, map(str.strip, apart(_ESCAPE.sub(_unescaped, rules)).splitlines())))
    return WritingSystem(frozenset(apart(letters) if any(map(str.isalpha, letters)) else ""), order)


def _unescaped(found: re.Match[str]) -> str:
    return found[4] or chr(int(found[1] or found[2] or found[3], 16))


def _members(unicode_set: str) -> str:
    """With its own brackets and signs, which do no harm: only letters are asked for."""
    text = _ESCAPE.sub(_unescaped, unicode_set.replace("\\-", " "))
    codes = (code for first, last in _RANGE.findall(text) for code in range(ord(first), ord(last)))
    return text + "".join(map(chr, islice(codes, _MOST_MEMBERS)))
