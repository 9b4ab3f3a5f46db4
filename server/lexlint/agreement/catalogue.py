"""The checks of this package."""

from lexlint.checks import Check
from lexlint.module_rules import module_check

CHECKS: tuple[Check, ...] = (module_check("agreement", "tied-fields", "text"),)
