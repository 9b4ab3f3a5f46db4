"""The checks of this package."""

from functools import partial

from lexlint.checks.structure import (
    element_order,
    merged_entries,
    misplaced_element,
    missing_element,
    outside,
    stray_text,
    unexpected_element,
    wrong_attribute,
    wrong_element,
)
from lexlint.checks.structure.outside import OutsideRule
from lexlint.checks.structure.repair_rule import RepairRule
from lexlint.checks.structure.unguarded import FarFromHome, SecondField, UnknownName
from lexlint.kinds.rule import Check, Rule


def _check(name: str, page: str | None, *others: type[Rule]) -> Check:
    rules = (RepairRule, OutsideRule) if name in outside.CHECKS else (RepairRule,)
    return Check(name, "structure", page, (*(partial(rule, name) for rule in rules), *others))


CHECKS: tuple[Check, ...] = (
    _check("misplaced-element", misplaced_element.__doc__, FarFromHome),
    _check("wrong-element", wrong_element.__doc__),
    _check("wrong-attribute", wrong_attribute.__doc__),
    _check("element-order", element_order.__doc__),
    _check("missing-element", missing_element.__doc__),
    _check("unexpected-element", unexpected_element.__doc__, UnknownName, SecondField),
    _check("stray-text", stray_text.__doc__),
    _check("merged-entries", merged_entries.__doc__),
)
