"""The checks of this package."""

from lexlint.checks import Check

CHECKS: tuple[Check, ...] = ()
