"""The checks of this package."""

from lexlint.checks import Check
from lexlint.spelling import doubled_word, glued_words

CHECKS: tuple[Check, ...] = (doubled_word.CHECK, glued_words.CHECK)
