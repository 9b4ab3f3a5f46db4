"""The checks of this package."""

from lexlint.checks.spelling import broken_word, doubled_word, glued_words, misspelt_word
from lexlint.kinds.rule import Check

CHECKS: tuple[Check, ...] = (misspelt_word.CHECK, glued_words.CHECK, broken_word.CHECK, doubled_word.CHECK)
