"""An abbreviation among words is written without the stop or the brackets that it mostly has."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, hash_spans, hash_texts, padded
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import excerpt, quoted

_SAMPLE, _LONGEST, _FEWEST = 10_000, 8, 5
# Only a stop that ends no sentence shows a word to be an abbreviation.
_INNER_STOP = re.compile(r"\.(?=[,;)]| [a-z(])")
_WORD_BEFORE = re.compile(r"(?<![\w.-])[^\W\d_]{2,6}\Z")


def _likely_places(words: list[str], column: Column, data: np.ndarray) -> tuple[Ints, Ints]:
    """The spans of the column's words that stand free, and begin and end like one of these."""
    (starts, ends), is_like = column.words(), np.zeros((256, 256), bool)
    is_like[[word.encode()[0] for word in words], [word.encode()[-1] for word in words]] = True
    at = is_like[data[starts], data[ends - 1]].nonzero()[0]
    starts, ends = starts[at], ends[at]
    before, earlier = data[starts - 1], data[starts - 2]
    is_free = np.isin(before, [*b"\0 "]) | ((before == ord("(")) & np.isin(earlier, [*b"\0 "]))
    # After a number it may be a unit.
    is_free &= np.isin(data[ends], [*b"\0 .,;)"]) & ~np.isin(earlier, [*b"0123456789"])
    return starts[is_free], ends[is_free]


class Abbreviations(FieldConvention):
    """A context is the abbreviation, whether its stop or its brackets are at stake, and where it stands."""

    key = "near-miss-value/abbreviations"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._words: dict[str, list[str]] = {}

    def learn_field(self, values: FieldValues) -> Counts:
        has_stops = self.profile(values.field).characters.get(".", 0) > 2
        text = "\n".join(values.sample(_SAMPLE)) if has_stops else ""
        ends = (stop.start() for stop in _INNER_STOP.finditer(text))
        found = (_WORD_BEFORE.search(text, max(end - _LONGEST, 0), end) for end in ends)
        words = Counter(each[0] for each in found if each)
        self._words[values.field.key] = sorted(word for word, count in words.items() if count > 1)
        return super().learn_field(values)

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        key = column.field.key
        if key not in self._words:
            self._words[key] = sorted({names[1] for names in self.norms(CASES) if names[0] == key})
        if not (words := self._words[key]):
            return
        data = padded(column.data)
        starts, ends = _likely_places(words, column, data)
        hashes, rows = hash_spans(data, starts, ends), column.rows_at(starts)
        before, has_stop, after = data[starts - 1], data[ends] == ord("."), data[ends + 1]
        is_label = has_stop & (before == ord("(")) & (after == ord(")"))
        is_bare_label = has_stop & (before == 0) & (after == ord(" "))
        outcomes = {("brackets", ""): (is_label, is_bare_label)}
        # Where "(lit. …" opens a bracket, the "lit" of "we lit" is a word.
        for place, char in (("first", "\0"), ("in brackets", "("), ("among words", " ")):
            outcomes["stop", place] = (has_stop & (before == ord(char)), ~has_stop & (before == ord(char)))
        for word, own in zip(words, hash_texts(words), strict=True):
            found = (hashes == own).nonzero()[0]
            for context, both in outcomes.items():
                for outcome, has_it in zip(("with", "without"), both, strict=True):
                    chosen = found[has_it[found]]
                    yield Cases(outcome, rows[chosen], (word, *context), starts[chosen])

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        word, what, _ = habit.context
        # Two letters, as in "so" and "ok", are a word unless many show otherwise.
        fewest = _FEWEST if len(word) == 2 and what == "stop" else 0
        if habit.usual != "with" or habit.support < max(2 * habit.count, fewest):
            return None
        # A label that mostly follows its word is not misplaced where it comes first.
        following = self.norm(CASES, habit.field, word, "stop", "among words")["with"]
        if what == "brackets" and habit.support < following:
            return None
        return Evidence(
            f"abbreviation/{what}",
            ratio=rarity(habit.support, habit.count, 4),
            # It may be a word too, as "part" and "sport" are.
            like_a_word=len(word) > 3 and what == "stop",
        ).or_ask(f"abbreviations lack the {what.replace('stop', 'full stop')} that they mostly have")

    def word(self, case: Case) -> Finding | None:
        word, what, _ = case.habit.context
        start = len(case.column.data[case.column.bounds[case.row] : case.detail].decode())
        if case.text == word:
            return None
        found, usual = (word, f"{word}.") if what == "stop" else (f"{word}.", f"({word}.)")
        reason = (
            f"{quoted(found)} in {excerpt(case.text, start, start + len(found))} is written {quoted(usual)} "
            f"in {case.habit.support:,} other places."
        )
        spot = Spot(start, start + len(found), reason, usual, is_sure=what == "brackets" or len(word) <= 3)
        return case.report(spot, f"an abbreviation without its {what}")
