"""The checks of this package."""

from lexlint.checks import Check
from lexlint.module_rules import module_check

CHECKS: tuple[Check, ...] = (
    module_check("structure", "misplaced-element", "structure"),
    module_check("structure", "wrong-element", "structure"),
    module_check("structure", "wrong-attribute", "structure"),
    module_check("structure", "element-order", "structure"),
    module_check("structure", "missing-element", "structure"),
    module_check("structure", "unexpected-element", "structure"),
    module_check("structure", "stray-text", "structure"),
    module_check("structure", "merged-entries", "structure"),
)
