"""An element holds nothing, where others of its name hold something.

    <example></example>

This is reported however often it happens, since exports leave hundreds of them. Elements that are
always empty in this dictionary, and marks such as `<oRef/>`, are left alone. An element that has
attributes but no text is reported if nearly all others of its kind have text.

Fix: remove it, unless its parent nearly always has one; then it needs filling in.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.events import TOP
from lexlint.facts.index import Index
from lexlint.findings import Finding, no_fixes
from lexlint.rules.spots import removal
from lexlint.rules.traits import score_by_rate
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.xml.tokens import name_of, start_tag

NEEDS_NO_NORM = True


def _tally(block: Block, chosen: Bools) -> list[int]:
    counts: list[int] = np.bincount(block.token[chosen], minlength=len(block.tokens)).tolist()
    return counts


def learn(block: Block, index: Index) -> Counter[str]:
    has_text, has_values = block.contents.has_text, block.contents.has_values
    counts = Counter[str]()
    for state, chosen in (
        ("text", has_text),
        ("values", has_values & ~has_text),
        ("empty", ~has_text & ~has_values),
    ):
        for token, count in zip(block.tokens, _tally(block, chosen), strict=True):
            counts[f"{state} {token}"] += count
    return +counts


def _scores(block: Block, context: Context, token: str) -> tuple[float, float]:
    """For an element with nothing at all, and for one with attribute values only."""
    habits = context.habits(__name__)
    text, values, empty = (habits[f"{state} {token}"] for state in ("text", "values", "empty"))
    if name_of(token) in block.dialect.marks or not text + values:
        return -np.inf, -np.inf
    # Where most are empty, being there may be all that they have to say.
    blank = THRESHOLD + (5.0 if empty <= text + values else 1.0 if empty <= 20 * (text + values) else -2.0)
    return blank, score_by_rate(values, text, 0.03, 4.0)


def find(block: Block, context: Context) -> Iterator[Finding]:
    contents, habits, model = block.contents, context.habits(__name__), context.model.usage
    nodes = (~contents.has_text).nonzero()[0]
    table = np.array([_scores(block, context, token) for token in block.tokens])
    scores = table[block.token[nodes], contents.has_values[nodes].astype(np.int64)]
    nodes, scores = nodes[scores >= (context.floor - 0.7)], scores[scores >= (context.floor - 0.7)]
    outermost = ~np.isin(block.parent[nodes], nodes[scores >= THRESHOLD])
    for node, score in zip(nodes[outermost].tolist(), scores[outermost].tolist(), strict=True):
        token, parent, is_blank = (
            block.token_of(node),
            block.token_of(block.parent[node]),
            not contents.has_values[node],
        )
        entry, start, end = block.start_tag(node)
        filled, alike = (
            habits[f"text {token}"],
            max(habits[f"{'empty' if is_blank else 'values'} {token}"], 1),
        )
        if is_blank:
            filled += habits[f"values {token}"]
        state = "is empty" if is_blank else "has no text in it"
        reason = f"{start_tag(token)} {state}. That is so for {alike:,} of {filled + alike:,}."
        is_needed = parent == TOP or model.always_holds(parent, token)
        fixes = partial(removal, entry, start, "empty", context) if is_blank and not is_needed else no_fixes
        pattern = f"{token} in {parent}" if is_blank else f"{token} without text in {parent}"
        yield Finding(entry, start, end, score, pattern, reason, fixes, is_whole=is_blank, is_absence=True)
