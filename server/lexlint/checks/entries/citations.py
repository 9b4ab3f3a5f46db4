"""A citation's text and the key in its attribute: `<ref r="Ezek.28.13">Ez 28:13</ref>`."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from lexlint.checks.entries.mining import (
    Miner,
    Parts,
    column_named,
    commonest,
    fields_of,
    habit,
    rarity,
    sample,
    values_at,
)
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.findings import Finding
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted

_SAMPLE, _FEWEST = 60, 20
_NUMBER = re.compile(r"0*([0-9]{1,9})")
# What a citation begins with, up to its first number that stands by itself: `1 Sam`, `LXX:Sir`.
_WORK = re.compile(r"(?:[0-9] ?)?[^\W\d][^0-9]{0,40}?(?=[\s.:,]+[0-9])")


class _Citation(NamedTuple):
    row: int
    key: str
    column: Column
    text_row: int
    text: str


def _citations(block: Block, keys: Column) -> Iterator[_Citation]:
    """The elements that have both a key and a text of their own."""
    for column in block.columns:
        field = column.field
        if field.role is Role.TEXT and not field.attribute and field.path[-1] == keys.field.path[-1]:
            _, rows, text_rows = np.intersect1d(keys.nodes, column.nodes, True, return_indices=True)
            both = zip(
                rows.tolist(),
                values_at(keys, rows),
                text_rows.tolist(),
                values_at(column, text_rows),
                strict=True,
            )
            yield from (_Citation(row, key, column, text_row, text) for row, key, text_row, text in both)


class _Reading(NamedTuple):
    """What the citations of a block come to."""

    agreeing: Counter[str]
    # Those in which the text and the key each have a number that the other lacks.
    differing: list[_Citation]
    # By what the text and the key call the work that is cited, the rows of the keys.
    works: dict[tuple[str, str], list[int]]


def _work(text: str) -> str:
    found = _WORK.match(text)
    return found[0] if found else ""


def _read(block: Block, keys: Column) -> _Reading:
    def read() -> _Reading:
        reading = _Reading(Counter(), [], {})
        for each in _citations(block, keys):
            work, label = _work(each.key), " ".join(_work(each.text).split())
            in_key, in_text = (
                set(_NUMBER.findall(each.key, len(work))),
                set(_NUMBER.findall(each.text, len(label))),
            )
            if in_key and in_text:
                if in_key <= in_text or in_text <= in_key:
                    reading.agreeing[work] += 1
                else:
                    reading.differing.append(each)
            if work and label:
                reading.works.setdefault((label, work), []).append(each.row)
        return reading

    return block.remember((_Reading, keys.field), read)


def _may_be_citation(field: Field) -> bool:
    return field.role is Role.VALUE and field.purpose not in ("file", "bookkeeping")


def _has_numbered_texts(parts: Parts) -> bool:
    """A quick look, to spare the many attributes of elements that hold no text, or none with numbers."""
    tokens = {parts[0][1].field.path[-1]}
    if (
        sum(len(_NUMBER.findall(key)) > 0 and not key.strip(".").isdigit() for key in sample(parts, _SAMPLE))
        < _FEWEST
    ):
        return False
    texts = [
        (block, column)
        for block, _ in parts
        for column in block.columns
        if column.field.role is Role.TEXT and not column.field.attribute and column.field.path[-1] in tokens
    ]
    texts.sort(key=lambda part: part[1].field.key)
    return sum(bool(_NUMBER.search(text)) for text in sample(texts, _SAMPLE)) >= _FEWEST


class Citations(Miner):
    key = "tied-fields/citations"

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in fields_of(blocks, _may_be_citation).items():
            readings = [_read(*part) for part in parts] if _has_numbered_texts(parts) else []
            agreeing = sum(each.agreeing.total() for each in readings)
            if agreeing <= max(sum(len(each.differing) for each in readings), _FEWEST):
                continue
            for reading in readings:
                differing = Counter(_work(each.key) for each in reading.differing)
                for outcome, works in (("same", reading.agreeing), ("other", differing)):
                    counts[habit("numbers", field.key, outcome)] += works.total()
                    counts.update({habit("works", field.key, work, outcome): n for work, n in works.items()})
                for names, rows in reading.works.items():
                    counts[habit("labels", field.key, *names)] += len(rows)
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for (name,), counts in self.table("numbers").items():
            if keys := column_named(block, name):
                reading = _read(block, keys)
                yield from (self._wrong_number(block, keys, each, counts) for each in reading.differing)
                for (label, work), rows in reading.works.items():
                    yield from self._wrong_work(block, keys, label, work, rows)

    def _wrong_number(self, block: Block, keys: Column, cited: _Citation, counts: Counter[str]) -> Finding:
        work = _work(cited.key)
        in_key, in_text = (
            _NUMBER.findall(cited.key, len(work)),
            list(_NUMBER.finditer(cited.text, len(_work(cited.text)))),
        )
        pairs = [pair for pair in zip(in_key[::-1], in_text[::-1], strict=False) if pair[0] != pair[1][1]]
        of_work = self.row("works", keys.field.key, work)
        evidence = Evidence(
            "tied/number",
            rarity=rarity(counts["same"], counts["other"]),
            # Some works are numbered in two ways, and then many of their citations differ, mostly by little.
            in_work=min(rarity(of_work["same"], of_work["other"]), 5),
            near=all(abs(int(number) - int(found[1])) <= 2 for number, found in pairs),
            several=len(pairs) != 1,
        )
        reason = (
            f"The text {quoted(cited.text)} and its key {quoted(cited.key)} have different numbers. "
            f"In {counts['same']:,} other {keys.field} they agree. Check which is right."
        )
        spot = Spot(0, len(cited.text), reason)
        if len(pairs) == 1 and not cited.text[pairs[0][1].end() :][:1].isalpha():
            number, found = pairs[0]
            spot = Spot(*found.span(), reason, number, f"Write {number}, as in the key")
        pattern = f"numbers of {keys.field.key} and its text"
        return finding_at(block, cited.column, cited.text_row, spot, evidence, pattern)

    def _wrong_work(
        self, block: Block, keys: Column, label: str, work: str, rows: list[int]
    ) -> Iterator[Finding]:
        works = self.row("labels", keys.field.key, label)
        usual = commonest(works)
        if 2 * works[usual] <= works.total() or usual == work or work.endswith(usual) or usual.endswith(work):
            return
        elsewhere = self.row("works", keys.field.key, work).total() - works[work]
        evidence = Evidence(
            "tied/work",
            rarity=rarity(works[usual], works[work]),
            unknown=elsewhere <= 0,
            # Such as "ibid.", which goes with any work.
            vague=math.log(max(len(works) - 1, 1)),
            slip=OSA.distance(work, usual) <= 2,
        )
        reason = (
            f"The key has {quoted(work)}. Where the text cites {quoted(label)}, "
            f"the key has {quoted(usual)} ({how_often(works[usual])})."
        )
        spot = Spot(0, len(work), reason, usual, f"Write {quoted(usual)}")
        for row in rows if self.is_wanted(evidence) else ():
            yield finding_at(block, keys, row, spot, evidence, f"{work} for {usual} in {keys.field.key}")

    def guidelines(self) -> Iterator[Guideline]:
        for (name,), counts in self.table("numbers").items():
            if field := self.fields.get(name):
                words = f"The numbers in {field} are those in the element's text."
                yield Guideline(guideline_name(field, "fits-text"), words, counts["same"], counts["other"])
