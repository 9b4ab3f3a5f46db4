"""A value is written in a script that its field and language hardly ever use.

    “малый папоротник”    (in a field of English)

Only whole values count: a foreign word inside a sentence is normal.

Fix: none. Either the language code is wrong or the text is in the wrong field.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.letters import script_of, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.conventions import Convention, Norm, Observation, Violation
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot, finding_at, is_in_running_text
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class _Scripts(Convention):
    key, signal = "wrong-script/scripts", "convention/script"

    def observe(self, block: Block) -> Iterator[Observation]:
        for letters in texts_of(block, (Role.TEXT,)):
            column = letters.column
            # Where a few values stand for nearly all, they may be placeholders for the rest.
            if (
                self.context.notation(column.field) not in (Notation.WORDS, Notation.NAMES)
                or column.field.purpose == "label"
            ):
                continue
            scripts = sorted(set(map(script_of, letters.symbols)) - {""})
            if scripts == [self._usual(column.field.key)]:
                yield Observation(column.field.key, scripts[0], column.is_filled.nonzero()[0], column)
                continue
            present = {script: letters.has(partial(_is_in, script)) for script in scripts}
            alone = np.sum(list(present.values()), axis=0) == 1
            for script, has_it in present.items():
                yield Observation(column.field.key, script, (has_it & alone).nonzero()[0], column)

    def _usual(self, key: str) -> str:
        profile = self.context.model.fields.get(key)
        return profile.script if profile else ""

    def weigh(self, seen: Observation, norm: Norm) -> Evidence | None:
        evidence = super().weigh(seen, norm)
        assert evidence and seen.column
        field = seen.column.field
        return evidence.plus(
            has_language=bool(field.language),
            free_text=field.purpose in (None, "note", "etymology", "source", "link") and not field.language,
            # Any language borrows Latin letters for acronyms, units and the names of species.
            latin=seen.outcome == "Latin",
        )

    def word(self, block: Block, violation: Violation) -> Iterator[Finding]:
        (key, script, rows, column), norm = violation.seen, violation.norm
        assert column
        for row, is_inline in zip(rows.tolist(), is_in_running_text(block, column, rows), strict=True):
            value = column.value(row)
            # One letter of another script is a symbol, or the name of that letter.
            if sum(map(str.isalpha, value)) > 1:
                reason = (
                    f"{quoted(value)} is in {script} script, and {norm.support:,} values of {column.field} "
                    f"are in {norm.usual}. Correct its language, or move it to its own field."
                )
                evidence = violation.evidence.plus(running_text=is_inline, capitals=value != value.lower())
                spot, pattern = Spot(0, len(value), reason), f"{script} script in {key}"
                yield finding_at(block, column, row, spot, evidence, pattern)


def _is_in(script: str, char: str) -> bool:
    return script_of(char) == script


CHECK = Check("wrong-script", "text", __doc__, (_Scripts,))
