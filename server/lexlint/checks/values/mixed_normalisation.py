"""An accented letter is encoded differently from how the dictionary usually has it.

    é as e + U+0301, where elsewhere it is U+00E9

Both look the same, but a search for one does not find the other. What is usual is learned for each
letter; for one that is rare or often written both ways, from all the others. Variant ideographs, signs
such as the Greek question mark, and the names of files are left as they are.

Fix: encode it like the rest. `lexlint fix` does so in bulk, unless Unicode has the letter twice,
as it has Greek ά.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal

from lexlint.arrays import count_pairs
from lexlint.facts.block import Block
from lexlint.facts.letters import Letters, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.conventions import counts_evidence
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import Spot, values_in
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted

# The third kind is of letters that Unicode replaces in either form, such as Greek ά with oxia.
_COMPOSED, _DECOMPOSED, _DUPLICATE = "composed", "decomposed", "duplicate"


@cache
def _other_spelling(spelling: str) -> tuple[str, str]:
    """The kind of an accented letter, or of a letter and a mark, and the other way to write it."""
    composed, decomposed = (unicodedata.normalize(form, spelling) for form in ("NFC", "NFD"))
    if not spelling[0].isalpha() or not unicodedata.combining(decomposed[-1]):
        return "", ""
    if len(spelling) == 2:
        return (_DECOMPOSED, composed) if len(composed) == 1 else ("", "")
    if composed != spelling:
        return _DUPLICATE, composed
    return (_COMPOSED, decomposed) if decomposed != spelling else ("", "")


def _spellings(letters: Letters) -> dict[str, int]:
    """Those that have another, with their counts."""
    symbols = letters.symbols
    counts = dict(zip(symbols, letters.counts, strict=True))
    if len(marks := letters.positions(unicodedata.combining)):
        pairs = count_pairs(letters.ids[marks - 1], letters.ids[marks])
        counts |= {symbols[base] + symbols[mark]: n for (base, mark), n in pairs.items()}
    return {spelling: count for spelling, count in counts.items() if _other_spelling(spelling)[0]}


class _Normalisation(Rule):
    """It counts each spelling, and each kind of spelling."""

    key = "mixed-normalisation"

    def _found(self, block: Block) -> list[tuple[Letters, dict[str, int]]]:
        wanted = (
            letters
            for letters in texts_of(block)
            if not letters.symbols[-1].isascii()
            and self.context.notation(letters.column.field) is not Notation.BOOKKEEPING
        )
        return block.remember(self, lambda: [(letters, _spellings(letters)) for letters in wanted])

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for _, spellings in self._found(block):
            for spelling, count in spellings.items():
                counts.update({spelling: count, _other_spelling(spelling)[0]: count})
        return counts

    def _weigh(self, spelling: str) -> tuple[Evidence, str]:
        kind, other = _other_spelling(spelling)
        count, usual = max(self.habits[spelling], 1), self.habits[other[:2]]
        by_others = count <= 2 and usual < 4 * count
        # A letter that is often written both ways follows the others, so that all end up alike.
        is_split = kind != _DUPLICATE and min(count, usual) > max(2, count / 10, usual / 10)
        if by_others or is_split:
            count = max(self.habits[kind], 1)
            usual = self.habits[_DECOMPOSED if kind == _COMPOSED else _COMPOSED]
        evidence = counts_evidence(
            "convention/normalisation", count, usual, is_usual=count >= usual, by_others=by_others
        )
        return evidence, f"{counted(count, 'letter is', 'letters are')} written so, against {usual:,}"

    def find(self, block: Block) -> Iterator[Finding]:
        for letters, spellings in self._found(block):
            odd = {each: pair for each in sorted(spellings) if self.is_wanted((pair := self._weigh(each))[0])}
            for value in values_in(
                block, letters.column, letters.rows_with({each[-1] for each in odd}.__contains__)
            ):
                text = value.text
                if present := [spelling for spelling in odd if spelling in text]:
                    worst = max(present, key=lambda spelling: odd[spelling][0].score)
                    (evidence, counts), kind = odd[worst], _other_spelling(worst)[0]
                    spot = _spot(
                        text, worst, [each for each in present if _other_spelling(each)[0] == kind], counts
                    )
                    yield value.finding(
                        spot, evidence, f"{kind} letters", f"{kind} letters in {value.field.key}"
                    )


def _spot(value: str, worst: str, spellings: list[str], counts: str) -> Spot:
    start = min(map(value.index, spellings))
    end = max(value.rindex(spelling) + len(spelling) for spelling in spellings)
    kind, other = _other_spelling(worst)
    letters = [""]
    for at, char in enumerate(value[start:], start):
        if unicodedata.combining(char):
            letters[-1] += char
        elif at < end:
            letters.append(char)
        else:
            break
    form: Literal["NFC", "NFD"] = "NFD" if kind == _COMPOSED else "NFC"
    mended = "".join(
        unicodedata.normalize(form, letter) if letter.startswith(tuple(spellings)) else letter
        for letter in letters
    )
    word = next(each for each in value.split() if worst in each)
    reason = (
        f"In {quoted(word)}, {quoted(worst)} is stored as {_codes(worst)}, not as {_codes(other)}; "
        f"{counts}. They look the same, but a search for one does not find the other."
    )
    end, title = start + sum(map(len, letters)), "Encode it like the others"
    return Spot(start, end, reason, mended, title, is_safe=kind != _DUPLICATE, is_sure=True)


def _codes(text: str) -> str:
    return " + ".join(f"U+{ord(char):04X}" for char in text)


CHECK = Check("mixed-normalisation", "text", __doc__, (_Normalisation,))
