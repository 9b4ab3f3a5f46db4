"""A morph type against how the headwords of that type are built."""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import by_value
from lexlint.facts.block import Block
from lexlint.facts.headwords import headwords_of
from lexlint.facts.letters import letters_of
from lexlint.facts.queries import columns_at
from lexlint.findings import Finding
from lexlint.kinds.conventions import CASES, Cases, ElementConvention, Habit
from lexlint.kinds.spots import Spot, Value
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_BUILDS = ("is one word", "has several words", "begins with a hyphen", "ends in a hyphen")
# The fewest cases that make a way.
_SEVERAL = 5


class MorphType(ElementConvention):
    key = "morph-type-by-build"

    def observe(self, block: Block) -> Iterator[Cases]:
        columns, builds = columns_at(block, block.dialect.links.morph_type), np.full(len(block), -1)
        for column, rows, entries in headwords_of(block) if columns else ():
            letters = letters_of(block, column)
            is_mark, is_space = letters.table("-=".__contains__), letters.table(str.isspace)
            spaces = letters.tally(str.isspace) - is_space[letters.firsts] - is_space[letters.lasts]
            signs = [spaces > 0, is_mark[letters.firsts], is_mark[letters.lasts], letters.has("-".__eq__)]
            # With a hyphen inside, it may be one word or several.
            builds[entries] = np.select(signs, [1, 2, 3, -1])[rows]
        for column in columns:
            entries, (labels, types) = block.entries_at(column.nodes), column.distinct
            is_own = block.parent[column.nodes] == block.roots[entries]
            (rows,) = (is_own & (builds[entries] >= 0)).nonzero()
            for both, own in by_value(labels[rows].astype(np.int64) * len(_BUILDS) + builds[entries[rows]]):
                label, build = divmod(both, len(_BUILDS))
                yield Cases(_BUILDS[build], rows[own], (column.field.key, types[label]))

    def _rival(self, habit: Habit) -> str:
        """The type that such headwords mostly have, if it is theirs alone."""
        norms = {name: norm for (_, name), norm in self.norms(CASES).items()}
        name = max(norms, key=lambda each: norms[each][habit.outcome])
        return name if norms[name].usual == habit.outcome and norms[name].support >= _SEVERAL else ""

    def weigh(self, habit: Habit) -> Evidence | None:
        if habit.support < max(_SEVERAL, 4 * habit.tally.broken) or not self._rival(habit):
            return None
        return Evidence("contradiction/morph-type").or_ask(
            f"entries have the morph type {quoted(habit.context[1])}, but the headword {habit.outcome}"
        )

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        (key, name), rival = habit.context, self._rival(habit)
        for row in cases.places.tolist():
            value = Value(block, block.by_key[key], row)
            reason = (
                f"The morph type is {quoted(name)}, but {quoted(value.headword)} {habit.outcome}, which "
                f"goes with {quoted(rival)}. In {habit.tally} such entries it {habit.usual}."
            )
            yield value.finding(
                Spot(0, len(value.text), reason, rival), evidence, f"{name} that {habit.outcome}"
            )
