"""Two fields that say the same in two ways disagree (Bloodgood and Strauss 2016).

    <orth>cat</orth><pron>kætəpɪlərz</pron>

Fields are tied if the length of one foretells that of the other, as with a spelling and its
pronunciation. A pair is reported if its lengths are far apart and, unless they are very far apart,
its first letters do not go together in other entries either.

Fix: none.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.index import Index
from lexlint.facts.letters import Letters, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted

_SUMS = "n", "x", "y", "xx", "yy", "xy"
_FEWEST_PAIRS, _CORRELATION, _WIDEST = 100, 0.8, 8


def _single_rows(block: Block, letters: Letters) -> Ints:
    """For each entry, the row of its one value in the column; -1 if it has none or several."""
    entries = block.entry_numbers(letters.column.nodes)
    rows = np.full(len(block), -1)
    rows[entries] = np.arange(len(entries))
    rows[np.bincount(entries, minlength=len(block)) > 1] = -1
    return rows


def _pairs(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    both = (one >= 0) & (other >= 0)
    return one[both], other[both]


def learn(block: Block, index: Index) -> Counter[str]:
    short = [
        each
        for each in texts_of(block, (Role.TEXT,))
        if len(each.ends) > 20 and 3 < len(each.ids) / len(each.ends) < 30
    ]
    singles = [(letters, _single_rows(block, letters)) for letters in short]
    singles = sorted(singles, key=lambda single: -int((single[1] >= 0).sum()))[:_WIDEST]
    counts = Counter[str]()
    for (a, a_rows), (b, b_rows) in combinations(
        sorted(singles, key=lambda single: single[0].column.field.key), 2
    ):
        a_rows, b_rows = _pairs(a_rows, b_rows)
        x, y = a.lengths[a_rows].astype(np.int64), b.lengths[b_rows].astype(np.int64)
        name = f"{a.column.field.key}\t{b.column.field.key}"
        sums = [len(x), *map(int, (x.sum(), y.sum(), x @ x, y @ y, x @ y))]
        counts.update({f"{name}\t{key}": value for key, value in zip(_SUMS, sums, strict=True)})
        if len(x) > 20 and _line(*sums)[0] > _CORRELATION - 0.1:
            initials = Counter(zip(a.firsts[a_rows].tolist(), b.firsts[b_rows].tolist(), strict=True))
            for (first, second), count in initials.items():
                counts[f"{name}\t^{(a.symbols[first] + b.symbols[second]).lower()}"] += count
    return counts


def _line(n: int, x: int, y: int, xx: int, yy: int, xy: int) -> tuple[float, float, float, float]:
    """The correlation, and the slope, intercept and spread of the line through the points."""
    x_spread, y_spread, shared = n * xx - x * x, n * yy - y * y, n * xy - x * y
    if not x_spread or not y_spread:
        return 0.0, 0.0, 0.0, 1.0
    correlation, slope = shared / math.sqrt(x_spread * y_spread), shared / x_spread
    return (
        correlation,
        slope,
        (y - slope * x) / n,
        max(math.sqrt(y_spread * max(1 - correlation**2, 0)) / n, 0.8),
    )


def _ties(habits: Mapping[str, int]) -> dict[str, tuple[float, float, float, float]]:
    names = [
        key.removesuffix("\tn")
        for key, count in habits.items()
        if key.endswith("\tn") and count >= _FEWEST_PAIRS
    ]
    lines = {name: _line(*(habits[f"{name}\t{key}"] for key in _SUMS)) for name in sorted(names)}
    return {name: line for name, line in lines.items() if line[0] >= _CORRELATION}


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    texts = {letters.column.field.key: letters for letters in texts_of(block, (Role.TEXT,))}
    for name, (_, slope, intercept, spread) in context.remember(
        (__name__, "ties"), partial(_ties, habits)
    ).items():
        a, b = map(texts.get, name.split("\t"))
        if a is None or b is None:
            continue
        a_rows, b_rows = _pairs(_single_rows(block, a), _single_rows(block, b))
        errors = np.abs(b.lengths[b_rows] - slope * a.lengths[a_rows] - intercept) / spread
        total = habits[f"{name}\tn"]
        for number in (errors > 3).nonzero()[0].tolist():
            one, other = a.column.value(a_rows[number]), b.column.value(b_rows[number])
            starts_oddly = habits[f"{name}\t^{(one[:1] + other[:1]).lower()}"] <= 2
            score = THRESHOLD + min(float(errors[number]) - (3.5 if starts_oddly else 9), 2.0)
            # A pronunciation may be given for one word of a phrase, and a stem is part of its word.
            if len(one.split()) != len(other.split()) or one in other or other in one:
                score -= 4
            reason = (
                f"{quoted(other)} does not fit {quoted(one)}. In {total:,} entries the length of "
                f"{b.column.field} follows that of {a.column.field}."
            )
            pattern = name.replace("\t", " and ")
            yield finding_at(
                block, b.column, b_rows[number], Spot(0, len(other), reason), score, pattern, context
            )
