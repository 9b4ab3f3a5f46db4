"""A space is missing between two words.

    <def>the bank ofthe river,near the ford</def>

Reported: a comma or semicolon with a word on both sides, where the field nearly always has a space
after it; a capital in mid-word, where the field next to never has one; and two of the field's commonest words
written as one.

Fix: insert the space.
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints, distinct, hash_spans, hash_texts, padded
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.index import Index
from lexlint.facts.letters import Letters, is_word_character, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import Traits, score_by_rate
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted

_TIGHT = re.compile(r"(?<=[^\W\d_]{2})[,;](?=[^\W\d_]{2})")


_CAPITAL = "a capital inside a word"


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    capitals, is_small = letters.positions(str.isupper), letters.table(str.islower)
    inside = capitals[is_small[letters.ids[capitals - 1]] & is_small[letters.ids[capitals + 1]]]
    yield _CAPITAL, distinct(letters.rows_at(inside))


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    for word in re.finditer(r"[^\W\d_]+", value):
        at = next((at for at, char in enumerate(word[0]) if char.isupper()), 0)
        if at >= 3 and word[0][at + 1 : at + 3].islower():  # Not McLeod, nor kiSwahili.
            at += word.start()
            return Spot(at, at + 1, f"{quoted(value)} has {trait}.", f" {value[at]}", "Insert a space")
    return None


_traits = Traits(__name__, _screen, _locate, 0.005, 2.5, is_suspect=False)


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


def learn(block: Block, index: Index) -> Counter[str]:
    counts = _traits.learn(block, index)
    for column, tight, spaced in _hits(block):
        counts.update({f"tight {column.field.key}": len(tight), f"spaced {column.field.key}": spaced})
    return +counts


def find(block: Block, context: Context) -> Iterator[Finding]:
    yield from _traits.find(block, context)
    habits = context.habits(__name__)
    for column, rows, _ in _hits(block):
        key = column.field.key
        tight, spaced = habits[f"tight {key}"], habits[f"spaced {key}"]
        score = score_by_rate(tight, spaced, 0.1, 3.0)
        for row in sorted(set(rows.tolist())) if score >= (context.floor - 0.7) else ():
            if found := _TIGHT.search(value := column.value(row)):
                reason = (
                    f"There is no space after the {quoted(found[0])} in {quoted(value)}. "
                    f"In {column.field}, {spaced:,} of {spaced + max(tight, 1):,} separators have one."
                )
                spot = Spot(*found.span(), reason, found[0] + " ", "Insert a space")
                yield finding_at(
                    block, column, row, spot, score, f"no space after a separator in {key}", context
                )
        yield from _glued_pairs(block, column, context)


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
        yield finding_at(block, column, row, spot, THRESHOLD + 3, f"{word} in {column.field.key}", context)
