"""The checks of this package."""

from lexlint.checks import Check
from lexlint.stated import stated_rule, unmet_demand

CHECKS: tuple[Check, ...] = (stated_rule.CHECK, unmet_demand.CHECK)
