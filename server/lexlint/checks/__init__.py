"""The checks. A new one is a module in the folder of its family and a line in this list."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from lexlint.checks.base import Check
from lexlint.errors import LexlintError
from lexlint.findings import FAMILIES, Family

NAMES: dict[str, Family] = {
    "syntax-error": "syntax",
    "misplaced-element": "structure",
    "wrong-element": "structure",
    "wrong-attribute": "structure",
    "element-order": "structure",
    "missing-element": "structure",
    "unexpected-element": "structure",
    "stray-text": "structure",
    "merged-entries": "structure",
    "unlikely-tags": "structure",
    "near-miss-value": "value",
    "rare-value": "value",
    "missing-attribute": "value",
    "odd-language": "value",
    "value-outside-range": "value",
    "empty-element": "text",
    "orphan-element": "text",
    "repeated-element": "text",
    "repeated-entry": "text",
    "uncommon-character": "text",
    "look-alike": "text",
    "wrong-script": "text",
    "mixed-normalisation": "text",
    "unbalanced-bracket": "text",
    "leftover-markup": "text",
    "doubled-word": "text",
    "glued-words": "text",
    "stray-space": "text",
    "stray-punctuation": "text",
    "odd-length": "text",
    "wrong-field": "text",
    "tied-fields": "text",
    "dangling-reference": "reference",
    "repeated-id": "reference",
    "self-reference": "reference",
}


@cache
def check_named(name: str) -> Check:
    require_known([name])
    return Check(name, NAMES[name], import_module(f"{__name__}.{NAMES[name]}.{name.replace('-', '_')}"))


def require_known(names: Iterable[str]) -> None:
    for name in names:
        if name not in NAMES and name not in FAMILIES:
            close = get_close_matches(name, [*NAMES, *FAMILIES], 1)
            hint = f"Did you mean {close[0]}?" if close else "`lexlint explain` lists them."
            raise LexlintError(f"there is no check or family called {name!r}. {hint}")


def selected(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> list[Check]:
    """Names may be those of checks or of families. An empty selection means all."""
    wanted, unwanted = set(select), set(ignore)
    require_known(sorted(wanted | unwanted))
    return [
        check_named(name)
        for name, family in NAMES.items()
        if (not wanted or {name, family} & wanted) and not {name, family} & unwanted
    ]
