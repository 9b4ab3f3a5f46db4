"""A space is missing between two words.

    <def>the bank ofthe river,near the ford</def>

Reported: a comma or semicolon with a word on both sides, where the field nearly always has a space
after it; a capital in mid-word, where the field next to never has one; and two of the field's commonest words
written as one.

Fix: insert the space.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct, hash_spans, hash_texts, padded
from lexlint.checks import Check, Context, Rule
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.letters import Letters, is_word_character, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_TIGHT = re.compile(r"(?<=[^\W\d_]{2})[,;](?=[^\W\d_]{2})")


def _capitals(letters: Letters) -> Ints:
    capitals, is_small = letters.positions(str.isupper), letters.table(str.islower)
    inside = capitals[is_small[letters.ids[capitals - 1]] & is_small[letters.ids[capitals + 1]]]
    return distinct(letters.rows_at(inside))


class InnerCapitals(Rule):
    key = "inner-capitals"

    def learn(self, block: Block) -> dict[str, int]:
        return {each.column.field.key: len(_capitals(each)) for each in texts_of(block)}

    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block):
            column, key = letters.column, letters.column.field.key
            if (profile := self.context.model.fields.get(key)) is None:
                continue
            evidence = Evidence("glued/capital", rarity=math.log(profile.count / max(self.habits[key], 1)))
            for row in _capitals(letters).tolist() if evidence.score >= self.context.floor else ():
                for word in re.finditer(r"[^\W\d_]+", value := column.value(row)):
                    at = next((at for at, char in enumerate(word[0]) if char.isupper()), 0)
                    if at >= 3 and word[0][at + 1 : at + 3].islower():  # Not McLeod, nor kiSwahili.
                        at += word.start()
                        reason = f"{quoted(value)} has a capital inside a word."
                        spot = Spot(at, at + 1, reason, f" {value[at]}", "Insert a space")
                        pattern = f"a capital inside a word in {key}"
                        yield finding_at(block, column, row, spot, evidence, pattern, self.context)


def _commas(letters: Letters) -> tuple[np.ndarray, int]:
    """The rows of the separators between letters, and how many separators have a space after them."""
    at = letters.positions(",;".__contains__)
    if not len(at):
        return at, 0
    is_letter, following = letters.table(is_word_character), letters.ids[at + 1]
    tight = at[is_letter[letters.ids[at - 1]] & is_letter[following]]
    return letters.rows_at(tight), int(letters.table(str.isspace)[following].sum())


def _hits(block: Block) -> list[tuple[Column, np.ndarray, int]]:
    return block.remember(
        __name__, lambda: [(letters.column, *_commas(letters)) for letters in texts_of(block)]
    )


class TightSeparators(Rule):
    key = "tight-separators"

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for column, tight, spaced in _hits(block):
            counts.update({f"tight {column.field.key}": len(tight), f"spaced {column.field.key}": spaced})
        return +counts

    def find(self, block: Block) -> Iterator[Finding]:
        for column, rows, _ in _hits(block):
            key = column.field.key
            tight, spaced = max(self.habits[f"tight {key}"], 1), self.habits[f"spaced {key}"]
            evidence = Evidence("glued/separator", rarity=math.log((spaced + 1) / tight))
            for row in sorted(set(rows.tolist())) if evidence.score >= self.context.floor else ():
                if found := _TIGHT.search(value := column.value(row)):
                    reason = (
                        f"There is no space after the {quoted(found[0])} in {quoted(value)}. "
                        f"In {column.field}, {spaced:,} of {spaced + tight:,} separators have one."
                    )
                    spot = Spot(*found.span(), reason, found[0] + " ", "Insert a space")
                    pattern = f"no space after a separator in {key}"
                    yield finding_at(block, column, row, spot, evidence, pattern, self.context)


class CommonPairs(Rule):
    def find(self, block: Block) -> Iterator[Finding]:
        for column, _, _ in _hits(block):
            yield from _glued_pairs(block, column, self.context)


def _glued_pairs(block: Block, column: Column, context: Context) -> Iterator[Finding]:
    profile = context.model.fields.get(column.field.key)
    if not profile or not profile.common_pairs:
        return
    pairs = {pair.replace(" ", ""): pair for pair in profile.common_pairs}
    starts, ends = column.words()
    near = np.isin(ends - starts, [len(word.encode()) for word in pairs]).nonzero()[0]
    near = near[np.isin(hash_spans(padded(column.data), starts[near], ends[near]), hash_texts(list(pairs)))]
    starts, ends = starts[near], ends[near]
    for row, start, end in zip(column.rows_at(starts).tolist(), starts.tolist(), ends.tolist(), strict=True):
        word = column.data[start:end].decode()
        first, pair = len(column.data[column.bounds[row] : start].decode()), pairs[word]
        reason = f"{quoted(word)} looks like {quoted(pair)}, seen {profile.common_pairs[pair]:,} times."
        spot = Spot(first, first + len(word), reason, pair, "Insert a space")
        yield finding_at(
            block, column, row, spot, Evidence("glued/pair"), f"{word} in {column.field.key}", context
        )


CHECK = Check("glued-words", "text", __doc__, (InnerCapitals, TightSeparators, CommonPairs))
