"""An entry's key, where that repeats its headword."""

import re
from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import plain, plain_values
from lexlint.facts.headwords import headwords_of
from lexlint.facts.letters import letters_of
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_SAMPLE = 40
_BREAK = re.compile(r"[\s,;|_:\d]+")


def _words(text: str) -> list[str]:
    return [word for word in map(plain, _BREAK.split(text)) if word]


def _agree(headword: str, key: str) -> bool:
    """Either may go on after the word that they share, and a key may join its words with hyphens."""
    words, parts = _words(headword), _words(key)
    if not words or not parts or "".join(words) in parts or not set(words).isdisjoint(parts):
        return True
    goes_on = len(words) > 1 and parts[0].startswith("".join(words[:2]))
    return goes_on or words[0] in _words(key.replace("-", " "))


class Keys(FieldConvention):
    key, right = "tied-fields/keys", "same"

    def reads(self, field: Field) -> bool:
        """An id is no key: it has to stay the same when the headword is corrected."""
        return field.role is Role.VALUE and name_of(field.path[-1]) in self.dialect.records

    def learn_field(self, values: FieldValues) -> Counts:
        pairs = [
            (each.headword, each.text) for rows in values.sampled_rows(_SAMPLE) for each in values_in(*rows)
        ]
        agreeing = sum(all(map(plain, pair)) and _agree(*pair) for pair in pairs)
        return super().learn_field(values) if 2 * agreeing > len(pairs) else Counts()

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        headwords = np.full(len(block), "", object)
        for own, rows, entries in headwords_of(block):
            headwords[entries] = plain_values(letters_of(block, own), rows=rows)
        keys = np.array(plain_values(letters_of(block, column)), object)
        is_same = headwords[block.entries_at(column.nodes)] == keys
        for value in values_in(block, column, (~is_same).nonzero()[0]):
            is_same[value.row] = _agree(value.headword, value.text)
        yield Cases("same", is_same.nonzero()[0])
        yield Cases("other", (~is_same).nonzero()[0])

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence("tied/key", rarity=habit.tally.rarity(), slip=True)

    def word(self, case: Case) -> Finding:
        word = _words(case.headword)[0]
        nearest = min(_words(case.text), key=lambda part: OSA.distance(part, word))
        return case.report(
            f"The key {quoted(case.text)} does not fit the headword {quoted(case.headword)}. "
            f"In {case.habit.support:,} entries {case.field} repeats the headword. Check both.",
            f"{case.field.key} and the headword",
            slip=OSA.distance(nearest, word) == 1,
            # A key may be another form of the word.
            ending=Prefix.similarity(word, nearest) >= max(min(len(word), len(nearest)) - 3, 4),
        )

    def describe(self, habit: FieldHabit) -> Guideline:
        words = f"{habit.field} repeats the headword, apart from accents and punctuation."
        return habit.guideline("is-headword", words)
