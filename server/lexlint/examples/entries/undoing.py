"""An accepted sentence that is taken out of its entry again, as by Undo, is no longer accepted."""

from msgspec.structs import replace
from rapidfuzz import fuzz

from lexlint.examples.entries.lexemes import Lexeme
from lexlint.examples.sentences import Decision

# Editors shorten and mend what they have accepted.
_STILL_THE_SAME = 70


def lookalikes(text: str, lexeme: Lexeme) -> tuple[str, ...]:
    held = (each.text for _, each in lexeme.citations)
    return tuple(each for each in held if fuzz.partial_ratio(text, each) >= _STILL_THE_SAME)


def amended(decision: Decision, lexeme: Lexeme) -> Decision | None:
    """What takes the decision's place, if the entry no longer bears it out. Redo brings it back."""
    text = decision.sentence.text
    if decision.undone:
        return replace(decision, undone=False) if lexeme.holders_of(text) else None
    if set(lookalikes(text, lexeme)) - set(decision.beside):
        return replace(decision, is_due=False) if decision.is_due else None
    return None if decision.is_due else replace(decision, undone=True)
