"""An example does not use the word that it is an example of.

    <cit type="example"><quote>Timu sare golani.</quote></cit>

It may have been pasted into the wrong entry, or the word may be mistyped. Any form of the entry counts,
and in a wordnet any word of the synset. Words are matched loosely, so that inflected forms are found.
Short words, whose forms are often irregular, count for less, and so does a dictionary in which many
examples lack their word. An example with a sign for the headword, such as ~, is left alone,
and so is one in another script.

Fix: none.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import contains

import numpy as np
from rapidfuzz.fuzz import partial_ratio, ratio

from lexlint.checks.entries.example_words import members_in, words_for
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import plain, plain_values
from lexlint.facts.letters import letters_of
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.spots import is_wrapped
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# An example that has so much of a word is taken to use it.
_ENOUGH = 70
_LONG, _LONGEST = 10, 40
_BREAK = re.compile(r"[\s,/()'’-]+")
_SIGN = re.compile(r"[~∼～—–_]|(?:^|\s)-|\b\w\.(?!$)")


class Examples(FieldConvention):
    key, right = "example-without-headword", "using"

    def reads(self, field: Field) -> bool:
        return field.purpose == "example" and field.role is Role.TEXT

    def survey(self, blocks: Sequence[Block]) -> None:
        self._members = self.context.index.table(members_in, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self.context.index.ids.owners(self._members.changed["key"])

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        entries = block.entries_at(column.nodes)
        rows, words = words_for(block, entries, self._members)
        texts = np.array(plain_values(letters_of(block, column)), object)
        has_letters = words["letters"].astype(bool)
        is_used = np.fromiter(map(contains, texts[rows], words["letters"]), bool, len(rows)) & has_letters
        is_using = np.zeros(len(column), bool)
        is_using[rows[is_used]] = True
        doubtful, is_open = defaultdict[int, set[str]](set), ~is_using[rows] & has_letters
        for row, word in zip(rows[is_open].tolist(), words["written"][is_open], strict=True):
            doubtful[row].add(word)
        lacking = {}
        for row, own in doubtful.items():
            parts = (plain(part[:_LONGEST]) for word in own for part in _BREAK.split(word))
            likeness = max(partial_ratio(part, texts[row]) for part in parts)
            is_using[row] = likeness >= _ENOUGH
            if 0 < likeness < _ENOUGH and not _SIGN.search(column.value(row)):
                lacking[row] = likeness
        holders, is_piece = block.parent[column.nodes], is_wrapped(block, column)
        # A wrapped sentence is judged once, at its first line, and any line may have the word.
        is_settled = is_piece & (np.isin(holders, holders[is_using]) | (holders == np.roll(holders, 1)))
        lacking = {row: likeness for row, likeness in lacking.items() if not is_settled[row]}
        lacks = Counter(entries[list(lacking)].tolist())
        details = [(doubtful[row], likeness, lacks[entries[row]]) for row, likeness in lacking.items()]
        yield Cases("using", is_using.nonzero()[0])
        yield Cases("lacking", np.array(list(lacking)), details=details)

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence("example", rarity=habit.tally.rarity(5), length=math.log(_LONG))

    def question(self, habit: FieldHabit) -> str:
        return f"values of {habit.field} do not seem to use their headword"

    def word(self, case: Case) -> Finding:
        forms, likeness, lacks_in_entry = case.detail
        words = sorted(forms, key=lambda word: (len(word), word))
        return case.report(
            f"This example does not seem to use {' or '.join(map(quoted, words[:3]))}. "
            f"{case.habit.support:,} others use their word. Check that it belongs here.",
            case.field.key,
            likeness=likeness / 100,
            akin=_likeness_of_words(words, case.text),
            length=math.log(min(_LONG, *(max(len(plain(word)), 1) for word in words))),
            phrase=any(" " in word for word in words),
            one_word=" " not in case.text,
            # An irregular word is missed in several of its examples.
            recurs=math.log(lacks_in_entry),
        )

    def describe(self, habit: FieldHabit) -> Guideline | None:
        words = f"Every {habit.field} uses a form of the word that it is an example of."
        return (
            habit.guideline("uses-headword", words)
            if habit.support > 10 * max(habit.tally.broken, 2)
            else None
        )


def _likeness_of_words(forms: list[str], example: str) -> float:
    """Irregular forms mostly keep one edge and some other letters: catch, caught."""
    ones, others = ([plain(word) for word in _BREAK.split(text)] for text in (" ".join(forms), example))
    pairs = ((a, b) for a in ones for b in others if a and (a[0] == b[:1] or a[-2:] == b[-2:]))
    return max((ratio(*pair) for pair in pairs), default=0) / 100


CHECK = Check("example-without-headword", "text", __doc__, (Examples,), rests_on_counts=True)
