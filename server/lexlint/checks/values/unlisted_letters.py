"""A letter that the project's own writing system does not list, or does not sort."""

import unicodedata
from collections.abc import Iterator

from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.letters import NO_ROWS, texts_of
from lexlint.findings import Finding
from lexlint.formats.writing_systems import apart
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Context, Rule
from lexlint.kinds.spots import Spot, values_in
from lexlint.scoring import Evidence
from lexlint.wording import character, excerpt

# Glosses and notes may quote any language.
_IN_THE_LANGUAGE = ("headword", "form", "pronunciation", "example")


def _is_among(char: str, listed: frozenset[str] | str) -> bool:
    return unicodedata.category(char)[0] not in "LM" or all(part in listed for part in apart(char))


class UnlistedLetters(Rule):
    needs_norm = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._systems = context.dictionary.writing_systems()

    def _lacking_from(self, field: Field, char: str) -> str:
        """The list that should have it."""
        letters, order = self._systems[field.language.lower()]
        if letters and not _is_among(char, letters):
            return "valid characters"
        # Accents are often left out of an order, to be ignored.
        is_sorted = field.purpose == "headword" and order and char.isalpha()
        return "sort order" if is_sorted and not _is_among(apart(char)[0], "".join(order)) else ""

    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block, (Role.TEXT,)) if self._systems else ():
            field = letters.column.field
            if field.purpose not in _IN_THE_LANGUAGE or field.language.lower() not in self._systems:
                continue
            profile = self.profile(field)
            for char in letters.symbols:
                if not (where := self._lacking_from(field, char)):
                    continue
                # A letter that is much used was rather forgotten in the list.
                evidence = Evidence(
                    "unlisted-letter",
                    rarity=rarity(profile.count, profile.characters.get(char, 1), 5),
                    example=field.purpose == "example",
                    order=where == "sort order",
                ).or_ask(f"places have a letter that the {where} of {field.language} should list")
                rows = letters.rows_with(char.__eq__) if self.is_wanted(evidence) else NO_ROWS
                for value in values_in(block, letters.column, rows):
                    at = value.text.index(char)
                    reason = (
                        f"{excerpt(value.text, at, at + 1)} has {character(char)}, which is not in the "
                        f"project's {where} for {field.language}. Correct it, or add it there."
                    )
                    pattern = f"not in the {where} of {field.language}"
                    yield value.finding(
                        Spot(at, at + 1, reason), evidence, pattern, f"U+{ord(char):04X} {pattern}"
                    )
