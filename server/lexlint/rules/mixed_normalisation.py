"""An accented letter is encoded differently from how the dictionary usually has it.

    é as e + U+0301, where elsewhere it is U+00E9

Both look the same, but a search for one does not find the other. The norm is learned for each
letter; for a letter that occurs only once or twice, from all the others.

Fix: encode it like the rest. This is a safe fix.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from lexlint.arrays import Ints, count_pairs
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.index import Index
from lexlint.facts.letters import Letters, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import score_by_rate
from lexlint.wording import counted, quoted

# The third kind is of letters that Unicode replaces in either form, such as Greek ά with oxia.
_COMPOSED, _DECOMPOSED, _DUPLICATE = "composed", "decomposed", "duplicate"


@cache
def _other_spelling(spelling: str) -> tuple[str, str]:
    """The kind of a letter, or of a letter and a mark, and the other way to write it."""
    composed, decomposed = (unicodedata.normalize(form, spelling) for form in ("NFC", "NFD"))
    if len(spelling) == 2:
        return (_DECOMPOSED, composed) if len(composed) == 1 else ("", "")
    if composed != spelling:
        return _DUPLICATE, composed
    return (_COMPOSED, decomposed) if decomposed != spelling else ("", "")


def _spellings(letters: Letters) -> dict[str, int]:
    """Those that have another, with their counts."""
    symbols = letters.symbols
    counts = dict(zip(symbols, letters.counts, strict=True))
    if not symbols[-1].isascii() and len(marks := letters.positions(unicodedata.combining)):
        pairs = count_pairs(letters.ids[marks - 1], letters.ids[marks])
        counts |= {symbols[base] + symbols[mark]: n for (base, mark), n in pairs.items()}
    return {spelling: count for spelling, count in counts.items() if _other_spelling(spelling)[0]}


def _found(block: Block) -> list[tuple[Letters, dict[str, int]]]:
    return block.remember(__name__, lambda: [(letters, _spellings(letters)) for letters in texts_of(block)])


def learn(block: Block, index: Index) -> Counter[str]:
    counts = Counter[str]()
    for _, spellings in _found(block):
        for spelling, count in spellings.items():
            counts.update({spelling: count, _other_spelling(spelling)[0]: count})
    return counts


def _judge(habits: Mapping[str, int], spelling: str) -> tuple[float, int, int]:
    """The score, and the counts of this way and of the usual way that it rests on."""
    kind, other = _other_spelling(spelling)
    count, usual = max(habits[spelling], 1), habits[other[:2]]
    if count <= 2 and usual < 4 * count:
        count, usual = max(habits[kind], 1), habits[_DECOMPOSED if kind == _COMPOSED else _COMPOSED]
        return score_by_rate(count, usual, 0.05, 3.0), count, usual
    return score_by_rate(count, usual, 0.25, 4.0), count, usual


def find(block: Block, context: Context) -> Iterator[Finding]:
    habits = context.habits(__name__)
    for letters, spellings in _found(block):
        judged = {spelling: _judge(habits, spelling) for spelling in spellings}
        odd = sorted(
            (each for each in judged if judged[each][0] >= (context.floor - 0.7)),
            key=lambda each: (-judged[each][0], each),
        )
        ends = {spelling[-1] for spelling in odd}
        rows: Ints = letters.rows_with(ends.__contains__)
        for row in rows.tolist():
            value = letters.column.value(row)
            if present := [spelling for spelling in odd if spelling in value]:
                (score, count, usual), kind = judged[present[0]], _other_spelling(present[0])[0]
                spot = _spot(
                    value,
                    present,
                    f"{counted(count, 'letter is', 'letters are')} written so, against {usual:,}",
                )
                yield finding_at(
                    block,
                    letters.column,
                    row,
                    spot,
                    score,
                    f"{kind} letters in {letters.column.field.key}",
                    context,
                )


def _spot(value: str, spellings: list[str], counts: str) -> Spot:
    start = min(map(value.index, spellings))
    end = max(value.rindex(spelling) + len(spelling) for spelling in spellings)
    while end < len(value) and unicodedata.combining(value[end]):
        end += 1
    kind, other = _other_spelling(spellings[0])
    reason = (
        f"In {quoted(value)}, {quoted(spellings[0])} is {_codes(spellings[0])}, not {_codes(other)}; "
        f"{counts}. A search for one does not find the other."
    )
    mended = unicodedata.normalize("NFD" if kind == _COMPOSED else "NFC", value[start:end])
    return Spot(start, end, reason, mended, "Encode it like the others", is_safe=True)


def _codes(text: str) -> str:
    return " + ".join(f"U+{ord(char):04X}" for char in text)
