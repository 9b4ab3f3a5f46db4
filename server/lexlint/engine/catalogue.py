"""All checks, by name."""

from collections.abc import Iterable
from difflib import get_close_matches

from lexlint.checks.entries import catalogue as entries
from lexlint.checks.links import catalogue as links
from lexlint.checks.paper import unlikely_tags
from lexlint.checks.spelling import catalogue as spelling
from lexlint.checks.stated import catalogue as stated
from lexlint.checks.structure import catalogue as structure
from lexlint.checks.values import catalogue as values
from lexlint.errors import LexlintError
from lexlint.findings import FAMILIES
from lexlint.kinds.rule import Check

_ALL = (
    *structure.CHECKS,
    unlikely_tags.CHECK,
    *values.CHECKS,
    *entries.CHECKS,
    *spelling.CHECKS,
    *links.CHECKS,
    *stated.CHECKS,
)
CHECKS = {check.name: check for family in FAMILIES for check in _ALL if check.family == family}


def check_named(name: str) -> Check:
    require_known([name])
    return CHECKS[name]


def require_known(names: Iterable[str]) -> None:
    for name in names:
        if name not in CHECKS and name not in FAMILIES:
            close = get_close_matches(name, [*CHECKS, *FAMILIES], 1)
            hint = f"Did you mean {close[0]}?" if close else "`lexlint explain` lists them."
            raise LexlintError(f"there is no check or family called {name!r}. {hint}")


def selected(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> list[Check]:
    """Names may be those of checks or of families. An empty selection means all."""
    wanted, unwanted = set(select), set(ignore)
    require_known(sorted(wanted | unwanted))
    return [
        check
        for name, check in CHECKS.items()
        if (not wanted or {name, check.family} & wanted) and not {name, check.family} & unwanted
    ]
