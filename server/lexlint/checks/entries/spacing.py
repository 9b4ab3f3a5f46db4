"""Whether a field has a space beside its punctuation marks."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.entries.mining import (
    CharacterTable,
    Miner,
    commonest,
    habit,
    is_listed,
    profile_of,
    rarity,
)
from lexlint.checks.entries.scopes import plain_letter
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import letters_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_MARKS = {
    "(": "opening-bracket", ")": "closing-bracket", ";": "semicolon", ":": "colon",
    "?": "question-mark", "!": "exclamation-mark", ".": "full-stop",
}  # fmt: skip
# By side and mark, what a style may ask for. Only French and its like put a space before some.
_STYLES = {
    ("before", "("): ["space"], ("before", ")"): ["none"], ("before", "."): ["none"],
    ("after", "("): ["none"], ("after", ";"): ["space"], ("after", ":"): ["space"],
    **{("before", mark): ["none", "space"] for mark in ";:?!"},
}  # fmt: skip
_OTHER, _LETTER, _SPACE, _END = range(4)
_FEWEST = 15
# Letters in brackets that are part of a word: colo(u)r, friend(s), teuz(ed/ien).
_PART_OF_A_WORD = re.compile(r"\((?:[^\s()]{1,5}[,;] |[^\s()]{1,5}\)|[^\s()]*\)\w|-|\w{1,4}/-?\w{1,4}\))")
# Formulas, smileys, initials and spaced dots, whose marks are no punctuation.
_SIGNS = re.compile(r"[:;]-?[()]|::|(?<!\w)\w[(:]\w|\. \.|\d:\w")


class _Seen(NamedTuple):
    mark: str
    side: str
    outcome: str
    # Of the mark, among the column's characters.
    positions: Ints


def _class_of(char: str) -> int:
    if char in " \xa0\u202f":
        return _SPACE
    # Chinese and Japanese have no spaces.
    is_letter = plain_letter(char) and unicodedata.east_asian_width(char) != "W"
    return _END if char == "\0" else _LETTER if is_letter else _OTHER


_CLASSES = CharacterTable(_class_of)


def _observed(block: Block, column: Column) -> list[_Seen]:
    letters = letters_of(block, column)
    numbers = {mark: letters.symbols.index(mark) for mark in _MARKS if mark in letters.symbols[:128]}
    if not numbers:
        return []
    at = letters.spread(np.isin(np.arange(len(letters.symbols)), list(numbers.values()))).nonzero()[0]
    classes = _CLASSES(letters).astype(np.int8)
    near = {step: classes[letters.ids.take(at + step, mode="wrap")] for step in (-2, -1, 1, 2)}
    marks, seen = letters.ids[at], []
    for mark, number in numbers.items():
        for side, step in (("before", -1), ("after", 1)):
            if (side, mark) in _STYLES:
                # A mark with a space on both sides, or with a word straight after it, is no punctuation.
                counts = (marks == number) & (near[1] >= _SPACE if side == "before" and mark != "(" else True)
                counts &= (near[-1] != _SPACE) if side == "after" and mark != "(" else True
                is_spaced = (near[step] == _SPACE) & (near[2 * step] == _LETTER)
                for outcome, chosen in (("space", is_spaced), ("none", near[step] == _LETTER)):
                    if (chosen := chosen & counts).any():
                        seen.append(_Seen(mark, side, outcome, at[chosen].astype(np.int32)))
    return seen


class Spacing(Miner):
    key = "house-style/spacing"

    def _seen(self, block: Block) -> list[tuple[Column, _Seen]]:
        columns = (
            column
            for column in block.columns
            if column.field.role is Role.TEXT and self.context.notation(column.field) is Notation.WORDS
        )
        return block.remember(
            self, lambda: [(each, seen) for each in columns for seen in _observed(block, each)]
        )

    def learn(self, block: Block) -> dict[str, int]:
        return {
            habit("spaces", column.field.key, *seen[:3]): len(seen.positions)
            for column, seen in self._seen(block)
        }

    def find(self, block: Block) -> Iterator[Finding]:
        observed = self._seen(block)
        block.forget(self)
        for column, seen in observed:
            counts = self.row("spaces", column.field.key, seen.mark, seen.side)
            usual, evidence = commonest(counts), self._evidence(column.field.key, seen.mark, seen.side)
            if evidence and usual != seen.outcome and self.is_wanted(evidence):
                yield from self._findings(block, column, seen, counts[usual], evidence)

    def _evidence(self, key: str, mark: str, side: str) -> Evidence | None:
        counts = self.row("spaces", key, mark, side)
        usual = commonest(counts)
        if usual not in _STYLES[side, mark] or counts[usual] < max(_FEWEST, 0.85 * counts.total()):
            return None
        kin = [self.row("spaces", key, other, side) for other in ";:?!" if other != mark]
        alike = sum(kin, Counter[str]()) if len(_STYLES[side, mark]) > 1 else Counter[str]()
        return Evidence(
            f"spacing/{'extra' if usual == 'none' else 'lacking'}/{_MARKS[mark]}",
            rarity=min(rarity(counts[usual], counts.total() - counts[usual]), 6),
            # The marks that are spaced like this one follow the other style.
            mixed=math.sqrt((alike.total() - alike[usual]) / (alike.total() + 5)),
        )

    def _findings(
        self, block: Block, column: Column, seen: _Seen, support: int, evidence: Evidence
    ) -> Iterator[Finding]:
        letters, (mark, side, outcome, positions) = letters_of(block, column), seen
        rows = letters.rows_at(positions)
        starts = np.where(rows > 0, letters.ends[rows - 1] + 1, 0)
        for row, at in zip(rows.tolist(), (positions - starts).tolist(), strict=True):
            value = column.value(row)
            if (mark, side, outcome) == ("(", "before", "none") and _PART_OF_A_WORD.match(value, at):
                continue
            if _SIGNS.search(value, max(at - 2, 0), at + 3):
                continue
            around = quoted(value[max(at - 15, 0) : at + 15])
            if outcome == "space":
                start, put, title = at - (side == "before"), mark, "Remove the space"
                here, usually = "a", "none"
            else:
                start, put, title = at, f" {mark}" if side == "before" else f"{mark} ", "Insert a space"
                here, usually = "no", "one"
            reason = (
                f"There is {here} space {side} {quoted(mark)} in {around}. "
                f"{column.field} has {usually} in {support:,} other places."
            )
            spot = Spot(
                start,
                start + 1 + (outcome == "space"),
                reason,
                put,
                title,
                is_sure=outcome == "space" or mark == "(",
            )
            pattern = f"space {side} {mark} in {column.field.key}"
            # One word in brackets may be the rest of the word before them.
            is_one_word = outcome == "none" and bool(re.match(r"\([^\W\d]+\)", value[at:]))
            yield finding_at(block, column, row, spot, evidence.plus(one_word=is_one_word), pattern)

    def guidelines(self) -> Iterator[Guideline]:
        for (name, mark, side), counts in self.table("spaces").items():
            field, usual = self.fields.get(name), commonest(counts)
            evidence = self._evidence(name, mark, side)
            if not field or not evidence or not is_listed(evidence):
                continue
            value, spaced = xpaths.value(field), f" {mark}" if side == "before" else f"{mark} "
            if usual == "none":
                # With the space after it, an ellipsis or a decimal point does not count.
                spaced += " " * (side == "before" and mark != "(")
                assertion = f"not(contains(concat({value}, ' '), '{spaced}'))"
            else:
                letters = "".join(
                    sorted(filter(plain_letter, profile_of(self.context.model, name).characters))
                )
                masked = f"translate({value}, '{letters}', '{'a' * len(letters)}')"
                joined = f"contains({masked}, '{spaced.replace(' ', 'a')}')"
                # translate() is slow, and few values have the mark.
                assertion = f"not(contains({value}, '{mark}') and {joined})"
            yield Guideline(
                xpaths.guideline_name(field, "no-space" if usual == "none" else "space", side, _MARKS[mark]),
                f"{field} has {'no' if usual == 'none' else 'a'} space {side} {quoted(mark)}.",
                counts[usual],
                counts.total() - counts[usual],
                xpaths.whole_values(field, self.context.dictionary.dialect),
                assertion,
            )
