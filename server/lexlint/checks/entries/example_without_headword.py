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
from functools import partial
from operator import contains
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import partial_ratio, ratio

from lexlint.checks.entries.members import members_in, words_for
from lexlint.checks.entries.mining import Miner, habit, rarity
from lexlint.checks.entries.scopes import entries_of, plain, plain_values
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import letters_of
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# An example that has so much of a word is taken to use it.
_ENOUGH, _LONGEST = 70, 40
_BREAK = re.compile(r"[\s,/()'’-]+")
_SIGN = re.compile(r"[~∼～—–_]|(?:^|\s)-|\b\w\.(?!$)")


class _Lacking(NamedTuple):
    row: int
    words: list[str]
    likeness: float


class Examples(Miner):
    key = "example-without-headword"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._members = self.context.index.table(members_in, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self.context.index.ids.owners(self._members.changed["key"])

    def _judged(self, block: Block, column: Column) -> tuple[int, list[_Lacking]]:
        """How many examples use their word, and those that do not."""
        rows, words = words_for(block, entries_of(block, column), self._members)
        texts = np.array(plain_values(letters_of(block, column)), object)
        has_letters = words["letters"].astype(bool)
        is_used = np.fromiter(map(contains, texts[rows], words["letters"]), bool, len(rows)) & has_letters
        is_using = np.zeros(len(column), bool)
        is_using[rows[is_used]] = True
        doubtful, is_open = defaultdict[int, set[str]](set), ~is_using[rows] & has_letters
        for row, word in zip(rows[is_open].tolist(), words["written"][is_open], strict=True):
            doubtful[row].add(word)
        lacking = []
        for row, own in doubtful.items():
            parts = (plain(part[:_LONGEST]) for word in own for part in _BREAK.split(word))
            likeness = max(partial_ratio(part, texts[row]) for part in parts)
            is_using[row] = likeness >= _ENOUGH
            if 0 < likeness < _ENOUGH and not _SIGN.search(column.value(row)):
                lacking.append(_Lacking(row, sorted(own, key=lambda word: (len(word), word)), likeness / 100))
        return int(is_using.sum()), lacking

    def _observed(self, block: Block) -> list[tuple[Column, int, list[_Lacking]]]:
        columns = (
            each for each in block.columns if each.field.purpose == "example" and each.field.role is Role.TEXT
        )
        return [(column, *self._judged(block, column)) for column in columns]

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for column, using, lacking in block.remember(self, partial(self._observed, block)):
            counts[habit("examples", column.field.key, "using")] += using
            counts[habit("examples", column.field.key, "lacking")] += len(lacking)
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        observed = block.remember(self, partial(self._observed, block))
        block.forget(self)
        for column, _, lacking in observed:
            counts, entries = self.row("examples", column.field.key), entries_of(block, column)
            lacks = Counter(entries[[each.row for each in lacking]].tolist())
            for row, words, likeness in lacking if counts["using"] > counts["lacking"] else ():
                value = column.value(row)
                evidence = Evidence(
                    "example",
                    rarity=min(rarity(counts["using"], counts["lacking"]), 5),
                    likeness=likeness,
                    akin=_likeness_of_words(words, value),
                    length=math.log(min(10, *(max(len(plain(word)), 1) for word in words))),
                    phrase=any(" " in word for word in words),
                    one_word=" " not in value,
                    # An irregular word is missed in several of its examples.
                    recurs=math.log(lacks[entries[row]]),
                )
                if self.is_wanted(evidence):
                    reason = (
                        f"This example does not seem to use {' or '.join(map(quoted, words[:3]))}. "
                        f"{counts['using']:,} others use their word. Check that it belongs here."
                    )
                    yield finding_at(
                        block,
                        column,
                        row,
                        Spot(0, len(value), reason),
                        evidence,
                        column.field.key,
                    )

    def guidelines(self) -> Iterator[Guideline]:
        for (key,), counts in self.table("examples").items():
            if (field := self.fields.get(key)) and counts["using"] > 10 * max(counts["lacking"], 2):
                words = f"Every {field} uses a form of the word that it is an example of."
                yield Guideline(
                    guideline_name(field, "uses-headword"), words, counts["using"], counts["lacking"]
                )


def _likeness_of_words(forms: list[str], example: str) -> float:
    """Irregular forms mostly keep their first letter and some others: catch, caught."""
    ones, others = ([plain(word) for word in _BREAK.split(text)] for text in (" ".join(forms), example))
    return max((ratio(a, b) for a in ones for b in others if a and a[0] == b[:1]), default=0) / 100


CHECK = Check("example-without-headword", "text", __doc__, (Examples,))
