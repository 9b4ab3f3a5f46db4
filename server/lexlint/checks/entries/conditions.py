"""The conditions in a block, such as a part of speech, and what else is so in the places that have them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np

from lexlint.arrays import Ints, group, mix, padded
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.distinct import Distinct
from lexlint.facts.headwords import headwords_of
from lexlint.facts.learned import Model
from lexlint.facts.letters import letters_of
from lexlint.facts.queries import nearest
from lexlint.formats.dialect import Dialect
from lexlint.xml.tokens import name_of

GRAMMAR = ("part-of-speech", "grammar")
UNKNOWN = -1
FIRST_WORD = "first-word"
Sort = Literal["has", "value", "start", "end", "case"]
_LONGEST_CUE = 4


@dataclass
class Condition:
    """The values of a field, each in its own place: an entry, a sense, or a form or translation in one."""

    column: Column
    # The name of the places' element, or FIRST_WORD if the values are the first words of a meaning.
    level: str
    rows: Ints
    places: Ints
    values: Distinct


class Consequence(NamedTuple):
    """One thing that a condition may settle: whether a field is there, its value, or a headword's edge."""

    sort: Sort
    # The key of the other field, or how many letters of the headword.
    about: str
    # For each case of the condition, the number of its outcome or UNKNOWN.
    outcomes: Ints
    texts: list[str]
    column: Column | None = None
    # For each case, the row of the column that gave the outcome.
    rows: Ints | None = None


@cache
def asides(dialect: Dialect) -> frozenset[str]:
    """Elements whose grammar is not that of the headword: a translation has a gender of its own."""
    paths = (
        path for purpose in ("translation", "example", "form") for path in dialect.purposes.get(purpose, ())
    )
    return dialect.examples.nested | {name_of(path.partition("/")[0]) for path in paths if "/" in path}


class Conditions:
    def __init__(self, block: Block, model: Model) -> None:
        self._block, self._model, self._dialect = block, model, block.dialect
        self._places: dict[Field, Ints] = {}
        self._is_aside = block.named(asides(block.dialect))
        self._closed = [column for column in block.columns if self._is_condition(column.field)]

    def _is_condition(self, field: Field) -> bool:
        profile = self._model.fields.get(field.key)
        if not profile or not profile.values:
            return False
        is_on_record = (
            field.attribute and not field.purpose and name_of(field.path[-1]) in self._dialect.records
        )
        return field.purpose in GRAMMAR or bool(is_on_record) or not self._dialect.purposes

    def places(self, column: Column) -> Ints:
        if column.field not in self._places:
            others = asides(self._dialect) if column.field.purpose in GRAMMAR else frozenset()
            is_place = self._block.named(self._dialect.senses | others)
            self._places[column.field] = nearest(self._block, column.nodes, is_place)
        return self._places[column.field]

    def _only_rows(self, column: Column) -> Ints:
        """For each node, the row that has it as its place: UNKNOWN if none has, and less if several have."""
        places, only = self.places(column), np.full(len(self._block.token), UNKNOWN, np.int32)
        rows = np.arange(len(places))
        only[places] = rows
        only[places[only[places] != rows]] = UNKNOWN - 1
        return only

    def _roots(self, nodes: Ints) -> Ints:
        return self._block.roots[self._block.entries_at(nodes)]

    def __iter__(self) -> Iterator[Condition]:
        block = self._block
        for column in self._closed:
            places, (labels, texts) = self.places(column), column.distinct
            is_alone = (self._only_rows(column)[places] >= 0) & column.is_filled
            for level, is_own in block.by_name(places):
                rows: Ints = (is_alone & is_own).nonzero()[0]
                yield Condition(column, level, rows, places[rows], Distinct(labels[rows], texts))
        if any(column.field.purpose == "part-of-speech" for column in self._closed):
            for column in block.columns:
                if column.field.purpose == "translation" and column.field.role is Role.TEXT:
                    rows = np.arange(len(column))
                    words = block.remember((FIRST_WORD, column.field), partial(_first_words, column))
                    yield Condition(column, FIRST_WORD, rows, self.places(column), words)

    def consequences(
        self, condition: Condition, wanted: set[tuple[str, str]] | None = None
    ) -> Iterator[Consequence]:
        """All, or the wanted ones. That of a field which the block lacks comes only if wanted."""

        def is_wanted(sort: str, about: str) -> bool:
            return wanted is None or (sort, about) in wanted

        is_aside, field = condition.level in asides(self._dialect), condition.column.field
        above = condition.places if is_aside else self._roots(condition.places)
        for column in self._closed:
            is_fit = condition.level != FIRST_WORD or column.field.purpose == "part-of-speech"
            if is_fit and column.field != field and is_wanted("value", column.field.key):
                only = self._only_rows(column)
                rows = np.where(only[condition.places] == UNKNOWN, only[above], only[condition.places])
                labels, texts = column.distinct
                outcomes = np.where(rows >= 0, labels[rows.clip(0)], UNKNOWN)
                yield Consequence("value", column.field.key, outcomes, texts, column, rows)
        if condition.level == FIRST_WORD:
            return
        asked = {field.key}
        for column in self._block.columns:
            purpose, key = column.field.purpose, column.field.key
            is_fit = (
                purpose in GRAMMAR or (purpose == "form" and not is_aside) or self._is_condition(column.field)
            )
            if is_fit and key not in asked and is_wanted("has", key):
                asked.add(key)
                yield self._presence(condition, column, above)
        for sort, key in sorted(wanted or ()):
            if sort == "has" and key not in asked:
                yield Consequence("has", key, np.zeros(len(above), np.int8), ["no"])
        if (
            field.purpose in GRAMMAR
            and not is_aside
            and (wanted is None or any(len(key) < 2 for _, key in wanted))
        ):
            yield from (each for each in self._headword_shapes(condition) if is_wanted(*each[:2]))

    def _presence(self, condition: Condition, column: Column, above: Ints) -> Consequence:
        block, places = self._block, self.places(column)
        held = np.full(len(block.token), UNKNOWN, np.int32)
        held[places] = np.arange(len(places))
        rows, from_above = held[condition.places], held[above]
        shared = (~self._is_aside[places]).nonzero()[0]
        held[self._roots(places[shared])] = shared
        rows = np.where(rows >= 0, rows, np.where(above == condition.places, held[above], from_above))
        # What a whole entry has, it may have for the sake of just one of its senses.
        is_shared = np.zeros(len(above), bool)
        is_shared[1:] = above[1:] == above[:-1]
        is_shared[:-1] |= is_shared[1:]
        outcomes = np.where(is_shared & (from_above >= 0), UNKNOWN, rows >= 0)
        return Consequence("has", column.field.key, outcomes, ["no", "yes"], column, rows)

    def _headword_shapes(self, condition: Condition) -> Iterator[Consequence]:
        block, codes = self._block, np.zeros((4, len(self._block)), np.int64)
        for column, rows, entries in headwords_of(block):
            letters = letters_of(block, column)
            is_phrase = letters.has(lambda char: char.isspace() or char.isdigit() or char in ".,(")
            is_word = (~is_phrase & (letters.lengths > 2))[rows]
            entries, ends = entries[is_word], letters.ends[rows[is_word]]
            starts = ends - letters.lengths[rows[is_word]]
            points = np.array(list(map(ord, letters.symbols)))
            codes[:, entries] = points[letters.ids[np.array([starts, starts + 1, ends - 2, ends - 1])]]
        first, second, before_last, last = codes[:, block.entries_at(condition.places)]
        shapes: list[tuple[Sort, str, Ints]] = [
            ("start", "1", first), ("start", "2", first << 21 | second),
            ("end", "1", last), ("end", "2", before_last << 21 | last),
        ]  # fmt: skip
        for sort, length, keys in shapes if first.any() else ():
            labels, firsts = group(mix(keys))
            texts = [(chr(key >> 21) + chr(key & 0x1FFFFF)).lstrip("\0") for key in keys[firsts].tolist()]
            yield Consequence(
                sort, length, np.where(first > 0, labels, UNKNOWN), [text.lower() for text in texts]
            )
            if (sort, length) == ("start", "1"):
                cases = np.array(
                    [1 if text.isupper() else 0 if text.islower() else UNKNOWN for text in texts]
                )
                yield Consequence("case", "", cases[labels], ["small", "capital"])


def _first_words(column: Column) -> Distinct:
    """For each row its first word, if that is short and others follow; or else nothing."""
    heads = padded(column.data)[column.bounds[:-1, None] + np.arange(_LONGEST_CUE + 1)]
    is_past = np.logical_or.accumulate(heads <= ord(" "), axis=1)
    ends = heads[np.arange(len(heads)), (~is_past).sum(axis=1).clip(0, _LONGEST_CUE)]
    words = np.where(is_past | (ends != ord(" "))[:, None], ord(" "), heads).astype(np.uint8)
    words[:, -1] = 0
    return Distinct.of(words.tobytes()).mapped(str.rstrip)
