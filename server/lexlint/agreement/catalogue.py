"""The checks of this package."""

from lexlint.agreement import house_style, tied_fields
from lexlint.checks import Check

CHECKS: tuple[Check, ...] = (tied_fields.CHECK, house_style.CHECK)
