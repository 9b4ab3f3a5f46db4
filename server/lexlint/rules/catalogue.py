"""The checks of this package."""

from lexlint.checks import Check
from lexlint.module_rules import module_check
from lexlint.rules import syntax_error

CHECKS: tuple[Check, ...] = (
    syntax_error.CHECK,
    module_check("rules", "near-miss-value", "value"),
    module_check("rules", "rare-value", "value"),
    module_check("rules", "missing-attribute", "value"),
    module_check("rules", "odd-language", "value"),
    module_check("rules", "value-outside-range", "value"),
    module_check("rules", "empty-element", "text"),
    module_check("rules", "orphan-element", "text"),
    module_check("rules", "uncommon-character", "text"),
    module_check("rules", "look-alike", "text"),
    module_check("rules", "wrong-script", "text"),
    module_check("rules", "mixed-normalisation", "text"),
    module_check("rules", "unbalanced-bracket", "text"),
    module_check("rules", "leftover-markup", "text"),
    module_check("rules", "stray-space", "text"),
    module_check("rules", "stray-punctuation", "text"),
    module_check("rules", "odd-length", "text"),
    module_check("rules", "wrong-field", "text"),
)
