"""A value is written in a script that its field and language hardly ever use.

    “малый папоротник”    (in a field of English)

Only whole values count: a foreign word inside a sentence is normal.

Fix: none. Either the language code is wrong or the text is in the wrong field.
"""

from functools import partial

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.letters import letters_of, script_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import is_in_running_text
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class _Scripts(FieldConvention):
    # Not closed sets: where a few values stand for nearly all, they may be placeholders for the rest.
    key, notations = "wrong-script/scripts", (Notation.WORDS, Notation.NAMES)

    def reads(self, field: Field) -> bool:
        return super().reads(field) and field.purpose != "label"

    def observe(self, block: Block, column: Column) -> list[Cases]:
        letters = letters_of(block, column)
        scripts = sorted(set(map(script_of, letters.symbols)) - {""})
        if scripts == [self.profile(column.field).script]:
            return [Cases(scripts[0], column.is_filled.nonzero()[0])]
        present = {script: letters.has(partial(_is_in, script)) for script in scripts}
        alone = np.sum(list(present.values()), axis=0) == 1
        return [Cases(script, (has_it & alone).nonzero()[0]) for script, has_it in present.items()]

    def weigh(self, habit: FieldHabit) -> Evidence:
        field = habit.field
        return habit.evidence(
            "convention/script",
            has_language=bool(field.language),
            free_text=field.purpose in (None, "note", "etymology", "source", "link") and not field.language,
            # Any language borrows Latin letters for acronyms, units and the names of species.
            latin=habit.outcome == "Latin",
        )

    def question(self, habit: FieldHabit) -> str:
        return (
            f"values of {habit.field} are in {habit.outcome} script, and {habit.support:,} in {habit.usual}"
        )

    def word(self, case: Case) -> Finding | None:
        text, habit = case.text, case.habit
        if sum(map(str.isalpha, text)) <= (3 if text.isascii() and not text.islower() else 1):
            return None  # A symbol such as MHz, or the name of a letter.
        return case.report(
            f"{quoted(text)} is in {habit.outcome} script, and {habit.support:,} values of {case.field} "
            f"are in {habit.usual}. Correct its language, or move it to its own field.",
            f"{habit.outcome} script in {case.field.key}",
            running_text=bool(is_in_running_text(case.block, case.column, np.array([case.row]))[0]),
            capitals=text != text.lower(),
        )


def _is_in(script: str, char: str) -> bool:
    return script_of(char) == script


CHECK = Check("wrong-script", "text", __doc__, (_Scripts,), rests_on_counts=True)
