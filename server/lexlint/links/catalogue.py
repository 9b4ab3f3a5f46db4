"""The checks of this package."""

from lexlint.checks import Check
from lexlint.module_rules import module_check

CHECKS: tuple[Check, ...] = (
    module_check("links", "repeated-element", "text"),
    module_check("links", "repeated-entry", "text"),
    module_check("links", "dangling-reference", "reference"),
    module_check("links", "repeated-id", "reference"),
    module_check("links", "self-reference", "reference"),
)
