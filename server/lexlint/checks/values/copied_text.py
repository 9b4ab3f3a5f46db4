"""The same text in two of an entry's languages."""

import math
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from lexlint.arrays import mix
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import values_in
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_IN_ONE_LANGUAGE = ("translation", "definition", "example", "example-translation")


class CopiedText(Rule):
    def find(self, block: Block) -> Iterator[Finding]:
        models = self.context.language_models
        columns = [
            column
            for column in block.columns
            if column.field.purpose in _IN_ONE_LANGUAGE
            and column.field.role is Role.TEXT
            and column.field.language in models
        ]
        if len({column.field.language for column in columns}) < 2:
            return
        keys = {column.field: mix(column.hashes, block.entries_at(column.nodes)) for column in columns}
        for own, other in permutations(columns, 2):
            if models[own.field.language].differs_from(models[other.field.language]):
                rows = (np.isin(keys[own.field], keys[other.field]) & own.is_filled).nonzero()[0]
                yield from self._copies(block, own, other, rows)

    def _copies(self, block: Block, own: Column, other: Column, rows: np.ndarray) -> Iterator[Finding]:
        ours, theirs = (self.context.language_models[each.field.language] for each in (own, other))
        for value in values_in(block, own, rows):
            text = value.text
            # Names, grammatical glosses and numbers are the same in any language.
            words = [word for word in text.split() if word.islower() and word.strip(",;.").isalpha()]
            lead = theirs.score_of(text) - ours.score_of(text) if len(words) * 2 > len(text.split()) else 0
            if lead <= 0:
                continue
            evidence = Evidence(
                "copied", margin=min(lead / (len(text) + 1), 2), words=math.log(min(len(words), 5))
            )
            if self.is_wanted(evidence):
                reason = (
                    f"{quoted(text)} stands both in {own.field} and in {other.field}, "
                    "and is spelt like the second. Translate it."
                )
                yield value.finding(reason, evidence, f"the same text in two languages in {own.field.plural}")
