"""All checks, by name."""

from collections.abc import Iterable
from difflib import get_close_matches

from lexlint.agreement import catalogue as agreement
from lexlint.checks import Check
from lexlint.errors import LexlintError
from lexlint.findings import FAMILIES
from lexlint.links import catalogue as links
from lexlint.paper import unlikely_tags
from lexlint.rules import catalogue as rules
from lexlint.spelling import catalogue as spelling
from lexlint.stated import catalogue as stated
from lexlint.structure import catalogue as structure

_ALL = (
    *structure.CHECKS,
    unlikely_tags.CHECK,
    *rules.CHECKS,
    *agreement.CHECKS,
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
