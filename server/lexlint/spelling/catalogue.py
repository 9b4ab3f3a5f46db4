"""The checks of this package."""

from lexlint.checks import Check
from lexlint.module_rules import module_check

CHECKS: tuple[Check, ...] = (
    module_check("spelling", "doubled-word", "text"),
    module_check("spelling", "glued-words", "text"),
)
