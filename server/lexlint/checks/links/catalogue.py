"""The checks of this package."""

from lexlint.checks.links import (
    contradiction,
    dangling_reference,
    format_demand,
    missing_relation,
    one_way_relation,
    redundant_relation,
    relation_cycle,
    repeated_element,
    repeated_entry,
    repeated_id,
    repeated_value,
    self_reference,
    two_spellings,
    wrong_target,
)
from lexlint.kinds.rule import Check

CHECKS: tuple[Check, ...] = (
    format_demand.CHECK,
    repeated_element.CHECK,
    repeated_entry.CHECK,
    two_spellings.CHECK,
    dangling_reference.CHECK,
    repeated_id.CHECK,
    self_reference.CHECK,
    wrong_target.CHECK,
    one_way_relation.CHECK,
    missing_relation.CHECK,
    relation_cycle.CHECK,
    redundant_relation.CHECK,
    repeated_value.CHECK,
    contradiction.CHECK,
)
