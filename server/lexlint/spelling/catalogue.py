"""The checks of this package."""

from lexlint.checks import Check
from lexlint.spelling import broken_word, doubled_word, glued_words, misspelt_word

CHECKS: tuple[Check, ...] = (misspelt_word.CHECK, glued_words.CHECK, broken_word.CHECK, doubled_word.CHECK)
