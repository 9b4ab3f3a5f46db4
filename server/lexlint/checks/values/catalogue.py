"""The checks of this package."""

from lexlint.checks.values import (
    empty_element,
    leftover_markup,
    look_alike,
    missing_attribute,
    mixed_normalisation,
    near_miss_value,
    odd_language,
    odd_length,
    orphan_element,
    rare_value,
    stray_punctuation,
    stray_space,
    syntax_error,
    unbalanced_bracket,
    uncommon_character,
    value_outside_range,
    wrong_field,
    wrong_script,
)
from lexlint.kinds.rule import Check

CHECKS: tuple[Check, ...] = (
    syntax_error.CHECK,
    near_miss_value.CHECK,
    rare_value.CHECK,
    missing_attribute.CHECK,
    odd_language.CHECK,
    value_outside_range.CHECK,
    empty_element.CHECK,
    orphan_element.CHECK,
    uncommon_character.CHECK,
    look_alike.CHECK,
    wrong_script.CHECK,
    mixed_normalisation.CHECK,
    unbalanced_bracket.CHECK,
    leftover_markup.CHECK,
    stray_space.CHECK,
    stray_punctuation.CHECK,
    odd_length.CHECK,
    wrong_field.CHECK,
)
