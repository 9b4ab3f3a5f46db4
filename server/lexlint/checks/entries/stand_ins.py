"""Values, and words in them, that stand for what has yet to be written."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.entries.mining import Miner, fields_of, habit, sample, values_at
from lexlint.checks.entries.scopes import headword_at, headword_rank, plain
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.notation import Notation
from lexlint.findings import Finding, Harm
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

# Whole values, by how surely they mean nothing else. In small letters, "null" is a word too.
_VALUES = {
    "note": "TODO|ToDo|TO DO|TBD|tbd|TBA|FIXME|fixme|XXX|xxx|XXXX|xxxx|Lorem ipsum",
    "program": "NULL|NaN|#N/A|#NAME?|#REF!|#VALUE!|[object Object]|(null)|<null>|\\N",
    "word": "None|null|undefined|N/A|n/a|xx|XX|(none)|-|--|---",
    "query": "?|(?)",
}
_KINDS = {value: kind for kind, values in _VALUES.items() for value in values.split("|")}
_LONGEST = max(map(len, _KINDS))
_INSIDE = {b"??": re.compile(r"\?{2,}"), b"TODO": re.compile(r"\bTODO\b"), b"FIXME": re.compile(r"\bFIXME\b")}
_SAMPLE, _FEWEST = 200, 5
_MEANINGS = ("translation", "definition", "example", "example-translation", "pronunciation")


def _outlines(values: list[str]) -> np.ndarray:
    """By a value's length and its first and last bytes, whether it may be one of these."""
    table = np.zeros((2, _LONGEST + 2, 256), bool)
    for value in values:
        table[0, len(value), ord(value[0])] = table[1, len(value), ord(value[-1])] = True
    return table


_OUTLINES = _outlines(list(_KINDS))


def _likely_rows(column: Column) -> Ints:
    data, lengths = np.frombuffer(column.data, np.uint8), np.minimum(np.diff(column.bounds) - 1, _LONGEST + 1)
    rows = _OUTLINES[0, lengths, data[column.bounds[:-1]]].nonzero()[0]
    likely: Ints = rows[_OUTLINES[1, lengths[rows], data[column.bounds[rows + 1] - 2]]]
    return likely


def _rows_with(column: Column, text: bytes) -> Iterator[int]:
    at = column.data.find(text)
    while at >= 0:
        row = int(column.rows_at([at])[0])
        yield row
        at = column.data.find(text, column.bounds[row + 1])


def _names_itself(value: str, field: Field) -> bool:
    """As `<def>definition</def>` does, and "Arabic" where Arabic text should be."""
    if value.lower() in (field.purpose, *map(name_of, field.path)):
        return True
    if not (field.language and value.isascii() and value.isalpha() and value.istitle() and len(value) > 4):
        return False
    import regex

    try:
        return not regex.match(rf"\p{{Script={value}}}", value)
    except regex.error:
        return False


class StandIns(Miner):
    key = "placeholder/stand-ins"

    def _is_read(self, field: Field) -> bool:
        if field.role not in (Role.TEXT, Role.PROSE) and field.purpose not in ("part-of-speech", "grammar"):
            return False
        return self.context.notation(field) is not Notation.BOOKKEEPING

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in fields_of(blocks, lambda field: field.role is Role.TEXT).items():
            if field.purpose in _MEANINGS or (field.language and not field.purpose):
                for value, count in Counter(sample(parts, _SAMPLE)).items():
                    if count >= _FEWEST and _names_itself(value, field):
                        counts[habit("own", field.key, value)] = sum(
                            each.values().count(value) for _, each in parts
                        )
        return counts

    def learn(self, block: Block) -> Counter[str]:
        return Counter(
            habit("values", column.field.key, value) for column, _, value in self._whole_values(block)
        )

    def _whole_values(self, block: Block) -> list[tuple[Column, int, str]]:
        def look() -> Iterator[tuple[Column, int, str]]:
            for column in block.columns:
                if column.field.role is not Role.PROSE and self._is_read(column.field):
                    rows = _likely_rows(column)
                    for row, value in zip(rows.tolist(), values_at(column, rows), strict=True):
                        if value in _KINDS:
                            yield column, row, value

        return block.remember(self, lambda: list(look()))

    def find(self, block: Block) -> Iterator[Finding]:
        for column, row, value in self._whole_values(block):
            yield from self._finding(block, column, row, (0, len(value)), _KINDS[value])
        for column in block.columns:
            if self._is_read(column.field):
                for row, start, end, kind in self._suspects(block, column):
                    yield from self._finding(block, column, row, (start, end), kind)

    def _suspects(self, block: Block, column: Column) -> Iterator[tuple[int, int, int, str]]:
        own = self.row("own", column.field.key)
        for row, value in enumerate(column.values() if own else ()):
            if value in own:
                yield row, 0, len(value), "name"
        for text, pattern in _INSIDE.items():
            # A search for one byte is many times quicker, and often enough.
            for row in _rows_with(column, text) if text[:1] in column.data else ():
                value = column.value(row)
                if value not in _KINDS and (found := pattern.search(value)):
                    is_whole = not plain(value) and column.field.role is not Role.PROSE
                    yield row, *found.span(), "note" if is_whole else "queries" if text == b"??" else "inside"

    def _finding(
        self, block: Block, column: Column, row: int, span: tuple[int, int], kind: str
    ) -> Iterator[Finding]:
        field, value = column.field, column.value(row)
        text, headword = (
            value[slice(*span)],
            headword_at(block, column.nodes[row]),
        )
        is_headword = field.purpose in ("headword", "form") or headword_rank(block.dialect, field) is not None
        if plain(text) and (is_headword or plain(text) == plain(unicodedata.normalize("NFKC", headword))):
            return
        profile = self.context.model.fields.get(field.key)
        others = (self.row("values", field.key)[value] - 2) * (field.purpose in _MEANINGS)
        evidence = Evidence(
            f"placeholder/{kind}",
            meaning=field.purpose in _MEANINGS,
            # Few words are translated as "null". A program writes it wherever it has nothing.
            often=min(math.log1p(1000 * max(others, 0) / profile.count), 4)
            if profile and kind == "word"
            else 0,
            # A value that a closed set has often is the dictionary's way to say that there is none.
            member=math.log(max(profile.values.get(value, 0), 1)) if profile and kind != "name" else 0,
            ends_sentence=kind == "queries"
            and span[0] > 0
            and value[span[0] - 1].isalpha()
            and not value[span[1] : span[1] + 1].isalpha(),
        )
        if kind == "name":
            count = self.row("own", field.key)[value]
            reason = f"{quoted(text)} only says what should stand here, as in {count:,} values of {field}."
        else:
            reason = f"{quoted(text)} in {field} looks like a placeholder."
        if self.is_wanted(evidence):
            spot = Spot(*span, f"{reason} Write what is missing, or remove it.")
            finding = finding_at(
                block,
                column,
                row,
                spot,
                evidence,
                f"{text[:2] if text[0] == '?' else text} in {field.key}",
            )
            finding.harm = (
                Harm.GRAVE
                if field.purpose in ("translation", "definition") and text == value
                else finding.harm
            )
            yield finding
