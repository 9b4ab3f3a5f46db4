"""The checks of this package."""

from lexlint.checks.entries import (
    alphabetical_order,
    example_without_headword,
    house_style,
    incomplete_entry,
    numbering,
    odd_combination,
    odd_format,
    placeholder,
    spelt_twice,
    tied_fields,
    working_note,
)
from lexlint.kinds.rule import Check

CHECKS: tuple[Check, ...] = (
    incomplete_entry.CHECK,
    odd_combination.CHECK,
    odd_format.CHECK,
    numbering.CHECK,
    alphabetical_order.CHECK,
    tied_fields.CHECK,
    spelt_twice.CHECK,
    example_without_headword.CHECK,
    house_style.CHECK,
    placeholder.CHECK,
    working_note.CHECK,
)
