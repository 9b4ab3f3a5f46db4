"""A citation's text and the key in its attribute: `<ref r="Ezek.28.13">Ez 28:13</ref>`."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, Value
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted

_SAMPLE, _FEWEST = 60, 20
_NUMBER = re.compile(r"0*([0-9]{1,9})")
# What a citation begins with, up to its first number that stands by itself: `1 Sam`, `LXX:Sir`.
_WORK = re.compile(r"(?:[0-9] ?)?[^\W\d][^0-9]{0,40}?(?=[\s.:,]+[0-9])")
# The contexts: whether the numbers agree, in all and in one work; the work that a text's label stands for.
_NUMBERS, _IN_WORK, _LABEL = "numbers", "works", "labels"


def _work(text: str) -> str:
    found = _WORK.match(text)
    return found[0] if found else ""


def _texts_beside(block: Block, keys: Field) -> Iterator[Column]:
    texts = (each for each in block.columns if each.field.role is Role.TEXT and not each.field.attribute)
    return (column for column in texts if column.field.path[-1] == keys.path[-1])


def _has_numbered_texts(keys: FieldValues) -> bool:
    """A quick look, to spare the many attributes of elements that hold no text, or none with numbers."""
    numbered = [key for key in keys.sample(_SAMPLE) if _NUMBER.search(key) and not key.strip(".").isdigit()]
    parts = [(block, column) for block, _ in keys.parts for column in _texts_beside(block, keys.field)]
    texts = FieldValues(keys.field, sorted(parts, key=lambda part: part[1].field.key))
    return min(len(numbered), len([*filter(_NUMBER.search, texts.sample(_SAMPLE))])) >= _FEWEST


class Citations(FieldConvention):
    key = "tied-fields/citations"

    def reads(self, field: Field) -> bool:
        return field.role is Role.VALUE and field.purpose not in ("file", "bookkeeping")

    def learn_field(self, values: FieldValues) -> Counts:
        counts = super().learn_field(values) if _has_numbered_texts(values) else Counts()
        numbers = counts.norm(CASES, values.field, _NUMBERS)
        return counts if numbers["same"] > max(numbers["other"], _FEWEST) else Counts()

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        found: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for texts in _texts_beside(block, column.field):
            _, rows, text_rows = np.intersect1d(column.nodes, texts.nodes, True, return_indices=True)
            for row, key, text in zip(
                rows.tolist(), column.values_at(rows), texts.values_at(text_rows), strict=True
            ):
                work, label = _work(key), " ".join(_work(text).split())
                in_key, in_text = set(_NUMBER.findall(key, len(work))), set(_NUMBER.findall(text, len(label)))
                if in_key and in_text:
                    outcome = "same" if in_key <= in_text or in_text <= in_key else "other"
                    found[outcome, _NUMBERS].append(row)
                    found[outcome, _IN_WORK, work].append(row)
                if work and label:
                    found[work, _LABEL, label].append(row)
        return (Cases(names[0], np.array(rows), names[1:]) for names, rows in found.items())

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        if habit.context == (_NUMBERS,):
            return Evidence("tied/number", rarity=habit.tally.rarity(), in_work=5)
        work, usual = habit.outcome, habit.usual
        is_settled = habit.context[0] == _LABEL and 2 * habit.support > habit.norm.total()
        if not is_settled or work.endswith(usual) or usual.endswith(work):
            return None
        return Evidence(
            "tied/work",
            rarity=rarity(habit.support, habit.count),
            unknown=self.norm(CASES, habit.field, _IN_WORK, work).total() <= habit.norm[work],
            # Such as "ibid.", which goes with any work.
            vague=math.log(max(len(habit.norm) - 1, 1)),
            slip=OSA.distance(work, usual) <= 2,
        )

    def word(self, case: Case) -> Finding:
        if case.habit.context == (_NUMBERS,):
            return self._wrong_number(case)
        work, usual = case.habit.outcome, case.habit.usual
        reason = (
            f"The key has {quoted(work)}. Where the text cites {quoted(case.habit.context[1])}, "
            f"the key has {quoted(usual)} ({how_often(case.habit.support)})."
        )
        return case.report(Spot(0, len(work), reason, usual), f"{work} for {usual} in {case.field.key}")

    def _wrong_number(self, case: Case) -> Finding:
        texts = next(each for each in _texts_beside(case.block, case.field) if case.node in each.nodes)
        cited, work = Value(case.block, texts, int((texts.nodes == case.node).argmax())), _work(case.text)
        in_key = _NUMBER.findall(case.text, len(work))
        in_text = list(_NUMBER.finditer(cited.text, len(_work(cited.text))))
        pairs = [pair for pair in zip(in_key[::-1], in_text[::-1], strict=False) if pair[0] != pair[1][1]]
        evidence = case.evidence.plus(
            # Some works are numbered in two ways, and then many of their citations differ, mostly by little.
            in_work=self.norm(CASES, case.field, _IN_WORK, work).tally("same").rarity(5),
            near=all(abs(int(number) - int(found[1])) <= 2 for number, found in pairs),
            several=len(pairs) != 1,
        )
        reason = (
            f"The text {quoted(cited.text)} and its key {quoted(case.text)} have different numbers. "
            f"In {case.habit.support:,} other {case.field} they agree. Check which is right."
        )
        spot = Spot(0, len(cited.text), reason)
        if len(pairs) == 1 and not cited.text[pairs[0][1].end() :][:1].isalpha():
            number, found = pairs[0]
            spot = Spot(*found.span(), reason, number, f"Write {number}, as in the key")
        return cited.finding(spot, evidence, f"numbers of {case.field.key} and its text")

    def describe(self, habit: FieldHabit) -> Guideline | None:
        words = f"The numbers in {habit.field} are those in the element's text."
        return habit.guideline("fits-text", words) if habit.context == (_NUMBERS,) else None
