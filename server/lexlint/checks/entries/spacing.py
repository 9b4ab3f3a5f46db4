"""Whether a field has a space beside its punctuation marks."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.folding import plain_letter
from lexlint.facts.letters import CharacterTable, letters_of
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import excerpt, quoted

_MARKS = {
    "(": "opening-bracket", ")": "closing-bracket", ";": "semicolon", ":": "colon",
    "?": "question-mark", "!": "exclamation-mark", ".": "full-stop",
}  # fmt: skip
# By mark and side, what a style may ask for. Only French and its like put a space before some.
_STYLES = {
    ("(", "before"): ["space"], (")", "before"): ["none"], (".", "before"): ["none"],
    ("(", "after"): ["none"], (";", "after"): ["space"], (":", "after"): ["space"],
    **{(mark, "before"): ["none", "space"] for mark in ";:?!"},
}  # fmt: skip
_OTHER, _LETTER, _SPACE, _END = range(4)
_FEWEST = 15
# Letters in brackets that are part of a word: colo(u)r, friend(s), teuz(ed/ien).
_PART_OF_A_WORD = re.compile(r"\((?:['’]s |[^\s()]{1,5}[,;] |[^\s()]{1,5}\)|[^\s()]*\)\w|-|\w+/-?\w+\))")
# Formulas, smileys, initials, spaced dots and the ending of an acronym (DNA:n): no punctuation.
_SIGNS = re.compile(r"[:;]-?[()]|::|(?<!\w)\w[(:]\w|\. \.|\d:\w|[A-Z]{2}:[a-z]")


@CharacterTable
def _classes(char: str) -> int:
    # Chinese and Japanese have no spaces.
    is_letter = plain_letter(char) and unicodedata.east_asian_width(char) != "W"
    return _SPACE if char in " \xa0\u202f" else _END if char == "\0" else _LETTER if is_letter else _OTHER


class Spacing(FieldConvention):
    key = "house-style/spacing"

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        letters = letters_of(block, column)
        if not len(at := letters.positions(_MARKS.__contains__)):
            return
        classes, marks, (rows, offsets) = _classes(letters), letters.ids[at], letters.places_at(at)
        near = {step: classes[letters.ids.take(at + step, mode="wrap")] for step in (-2, -1, 1, 2)}
        for mark, side in (style for style in _STYLES if style[0] in letters.symbols):
            step, counts = -1 if side == "before" else 1, marks == letters.symbols.index(mark)
            if mark != "(":
                # A mark with a word straight after it, or with a space on both sides, is no punctuation.
                counts &= near[1] >= _SPACE if side == "before" else near[-1] != _SPACE
            is_spaced = (near[step] == _SPACE) & (near[2 * step] == _LETTER)
            for outcome, has_it in (("space", is_spaced), ("none", near[step] == _LETTER)):
                chosen = np.flatnonzero(has_it & counts)
                yield Cases(outcome, rows[chosen], (mark, side), offsets[chosen])

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        (mark, side), usual = habit.context, habit.usual
        if usual not in _STYLES[mark, side] or habit.support < max(_FEWEST, 0.85 * habit.norm.total()):
            return None
        kin = [self.norm(CASES, habit.field, other, side) for other in ";:?!" if other != mark]
        alike = sum(kin if len(_STYLES[mark, side]) > 1 else [], Counter[str]())
        return Evidence(
            f"spacing/{'extra' if usual == 'none' else 'lacking'}/{_MARKS[mark]}",
            rarity=habit.tally.rarity(6),
            # The marks that are spaced like this one follow the other style.
            mixed=math.sqrt((alike.total() - alike[usual]) / (alike.total() + 5)),
        )

    def question(self, habit: FieldHabit) -> str:
        (mark, side), has = habit.context, "a" if habit.outcome == "space" else "no"
        return (
            f"places in {habit.field} have {has} space {side} {quoted(mark)}, unlike {habit.support:,} others"
        )

    def word(self, case: Case) -> Finding | None:
        (mark, side), is_spaced = case.habit.context, case.habit.outcome == "space"
        text, at = case.text, int(case.detail)
        is_in_a_word = side == "before" and not is_spaced and _PART_OF_A_WORD.match(text, at)
        if is_in_a_word or _is_compound(text, at) or _SIGNS.search(text, max(at - 2, 0), at + 3):
            return None
        here, usually = ("a", "none") if is_spaced else ("no", "one")
        reason = (
            f"There is {here} space {side} {quoted(mark)} in {excerpt(text, at, at + 1)}. "
            f"{case.field} has {usually} in {case.habit.support:,} other places."
        )
        # One word in brackets may be the rest of the word before them.
        is_one_word = not is_spaced and bool(re.match(r"\([^\W\d]+(?:\)|\W*\Z)", text[at:]))
        if is_spaced:
            start = at - 1 if side == "before" else at
            spot = Spot(start, start + 2, reason, mark, "Remove the space", is_sure=True)
        else:
            is_sure = mark == "(" and not is_one_word
            spot = Spot(at, at + 1, reason, _spaced(mark, side), "Insert a space", is_sure=is_sure)
        finding = case.report(spot, f"space {side} {mark} in {case.field.key}", one_word=is_one_word)
        # Only where styles differ can many exceptions be a style of their own.
        finding.rests_on_counts = is_one_word or len(_STYLES[mark, side]) > 1
        return finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        if not self.is_held(habit):
            return None
        (mark, side), field = habit.context, habit.field
        value, spaced = xpaths.value(field), _spaced(mark, side)
        if habit.usual == "none":
            # With the space after it, an ellipsis or a decimal point does not count.
            spaced = f"{spaced} " if side == "before" else spaced
            name, has, test = "no-space", "no", f"contains(concat({value}, ' '), '{spaced}')"
        else:
            letters = "".join(sorted(filter(plain_letter, self.profile(field).characters)))
            masked = f"translate({value}, '{letters}', '{'a' * len(letters)}')"
            # translate() is slow, and few values have the mark.
            name, has = "space", "a"
            test = f"contains({value}, '{mark}') and contains({masked}, '{spaced.replace(' ', 'a')}')"
        words = f"{field} has {has} space {side} {quoted(mark)}."
        context = xpaths.whole_values(field, self.dialect)
        return habit.guideline(f"{name} {side} {_MARKS[mark]}", words, context, f"not({test})")


def _is_compound(text: str, at: int) -> bool:
    """Such as Blitz(schlag): after a noun with its capital, a noun of its own would have one too."""
    rest = re.match(r"\(([^\W\d]+)\)", text[at:])
    return bool(rest and rest[1].islower() and text[:at].rpartition(" ")[2].istitle())


def _spaced(mark: str, side: str) -> str:
    return f" {mark}" if side == "before" else f"{mark} "
