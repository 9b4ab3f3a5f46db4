"""The checks of this package."""

from lexlint.checks.stated import stated_rule, unmet_demand
from lexlint.kinds.rule import Check

CHECKS: tuple[Check, ...] = (stated_rule.CHECK, unmet_demand.CHECK)
