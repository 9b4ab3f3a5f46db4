"""Where running text meets an element within it, a space may be lost or a mark doubled."""

import html
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints, by_value, mix
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Role
from lexlint.facts.letters import Letters, is_word_character, texts_of
from lexlint.findings import Finding
from lexlint.kinds.conventions import Cases, ElementConvention, Habit, counts_evidence
from lexlint.kinds.spots import replacement
from lexlint.scoring import Evidence
from lexlint.wording import excerpt, how_often
from lexlint.xml.tokens import start_tag

# These stand for any letter, any digit and any space.
_LETTER, _DIGIT, _SPACE = map(ord, "a0 ")
_MARKS = [*map(ord, ".,;:")]
_JOINING = [_LETTER, _DIGIT, *map(ord, "-‐'’/([")]
_BEFORE, _AFTER = "before", "after"
_REACH = 200
_TAG = re.compile(r"<[^<>]*(?:>|$)|^[^<>]*>")
# Such as (sun)set, (sheep-)fold and (?garden).
_PREFIX = re.compile(r"\((?:[^\W\d]+-?\)|\?)\Z")


class _Texts(NamedTuple):
    """Values with the two characters at each of their edges."""

    # In the order of the text.
    places: Ints
    nodes: Ints
    is_prose: Bools
    first: Ints
    second: Ints
    last_but_one: Ints
    last: Ints


class _Seams(NamedTuple):
    """For one side of elements: the character just within each, and the two outside it, nearest first."""

    nodes: Ints
    inner: Ints
    outer: Ints
    beyond: Ints


def _class_of(char: str) -> int:
    if is_word_character(char):
        return _LETTER
    return _DIGIT if char.isdigit() else _SPACE if char.isspace() else ord(char)


def _texts(block: Block, letters: Letters) -> _Texts:
    column, classes = letters.column, np.array([*map(_class_of, letters.symbols)], np.int32)
    starts, ends = letters.ends - letters.lengths, letters.ends
    edges = (classes[letters.ids.take(at, mode="wrap")] for at in (starts, starts + 1, ends - 2, ends - 1))
    places = block.entries_at(column.nodes).astype(np.int64) << 32 | column.offsets
    return _Texts(places, column.nodes, np.full(len(column), column.field.role is Role.PROSE), *edges)


@once_per_block
def _seams(block: Block) -> dict[str, _Seams]:
    if not any(column.field.role is Role.PROSE for column in block.columns):
        return {}
    parts = [_texts(block, letters) for letters in texts_of(block) if not letters.column.field.attribute]
    columns = [*map(np.concatenate, zip(*parts, strict=True))]
    order = columns[0].argsort()
    one, other = (_Texts._make(column[rows] for column in columns) for rows in (order[:-1], order[1:]))
    enters = one.is_prose & (block.parent[other.nodes] == one.nodes)
    leaves = other.is_prose & (block.parent[one.nodes] == other.nodes)
    return {
        _BEFORE: _Seams._make(
            each[enters] for each in (other.nodes, other.first, one.last, one.last_but_one)
        ),
        _AFTER: _Seams._make(each[leaves] for each in (one.nodes, one.last, other.first, other.second)),
    }


def _cases(block: Block, side: str, nodes: Ints, signs: Ints, is_odd: Bools) -> Iterator[Cases]:
    for _, rows in by_value(mix(signs * 2 + is_odd, block.token[nodes])):
        context = side, chr(signs[rows[0]]), block.token_of(nodes[rows[0]])
        yield Cases("odd" if is_odd[rows[0]] else "plain", nodes[rows], context)


class _SeamRule(ElementConvention):
    """A context is a side, the sign that stands there, and the element's token."""

    right = "plain"
    name: str
    signal: str

    def weigh(self, habit: Habit) -> Evidence:
        return counts_evidence(self.signal, habit.count, habit.support, after_a_stop=habit.context[1] == ".")

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        side, _, token = habit.context
        for node in cases.places.tolist():
            entry, start, _ = block.start_tag(node)
            element = entry.root.at(start)
            seam = element.start if side == _BEFORE else element.end
            before, after = (
                part.decode(errors="ignore")
                for part in (entry.data[max(seam - _REACH, 0) : seam], entry.data[seam : seam + _REACH])
            )
            # Another tag in between, such as a line break, parts the two texts well enough.
            outside = before[-1] if side == _BEFORE else after[0]
            if outside not in "<>&" and not outside.isspace():
                left, right = (_TAG.sub("", part).split() or [""] for part in (before, after))
                if side == _BEFORE and _PREFIX.search(left[-1]):
                    continue
                size = len(outside.encode())
                span = (seam - size, seam) if side == _BEFORE else (seam, seam + size)
                finding = Finding(entry, *span, evidence, f"{self.name} {side} {token}", "")
                last, first = (html.unescape(each) for each in (left[-1], right[0]))
                place = f"{side} {start_tag(token)} in {excerpt(last + first, len(last), len(last))}"
                self.explain(finding, seam, place, how_often(habit.support))
                yield finding

    def explain(self, finding: Finding, seam: int, place: str, how_often_not: str) -> None:
        raise NotImplementedError


class LostSpaces(_SeamRule):
    key, signal, name = "seam-spaces", "seam/space", "no space"

    def observe(self, block: Block) -> Iterator[Cases]:
        """Only between a sign and a letter, as an element may hold a part of a word or of a number."""
        for side, seams in _seams(block).items():
            is_spaced = seams.outer == _SPACE
            next_door = np.where(is_spaced, seams.beyond, seams.outer)
            signs, words = (next_door, seams.inner) if side == _BEFORE else (seams.inner, next_door)
            rows = (words == _LETTER) & (signs > _SPACE) & ~np.isin(signs, _JOINING)
            if side == _BEFORE:
                # Such as "(honey-)comb", and ". ." in an ellipsis.
                rows &= is_spaced | (seams.beyond != ord("-")) & (
                    (signs != ord(".")) | (seams.beyond == _LETTER)
                )
            yield from _cases(block, side, seams.nodes[rows], signs[rows], ~is_spaced[rows])

    def explain(self, finding: Finding, seam: int, place: str, how_often_not: str) -> None:
        finding.reason = f"There is no space {place}. The dictionary has one in such a place {how_often_not}."
        finding.propose = partial(replacement, seam, seam, " ", "", "Insert a space")


class DoubledMarks(_SeamRule):
    key, signal, name = "seam-marks", "seam/mark", "a mark twice"

    def observe(self, block: Block) -> Iterator[Cases]:
        if seams := _seams(block).get(_AFTER):
            # Three full stops are an ellipsis.
            rows = np.isin(seams.inner, _MARKS) & (seams.beyond != ord("."))
            # A note ends its own sentence, and the mark after it ends the one around it.
            is_note = np.array([block.dialect.purpose_of([token]) == "note" for token in block.tokens])
            rows &= ~is_note[block.token[seams.nodes]]
            is_twice = seams.inner == seams.outer
            yield from _cases(block, _AFTER, seams.nodes[rows], seams.inner[rows], is_twice[rows])

    def explain(self, finding: Finding, seam: int, place: str, how_often_not: str) -> None:
        finding.reason = f"A mark stands again {place}. The dictionary has it just once {how_often_not}."
        finding.propose = partial(replacement, seam, seam + 1, "", "", "Remove the second")
