"""What a converter has left in the text: a sense's number, a label, or the name of a character."""

import html.entities
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import padded
from lexlint.checks.entries.mining import Miner, fields_of, habit, rarity, sample, values_at
from lexlint.checks.entries.ordinals import readings
from lexlint.checks.entries.scopes import headword_at
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import letters_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

# Where a tenth of a sample begins with a number, that is how the field is written.
_SAMPLE = 200
_NUMBER = re.compile(r"\(?([1-9][0-9]?)[.)]\s*(?=[^\W\d]|[(\[]|\Z)")
_LABEL = re.compile(r"[a-z]{1,3}: ?(?=[^\W\d])")
_ACCENTS = {
    "acute": "\u0301", "grave": "\u0300", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304",
    "breve": "\u0306", "uml": "\u0308", "ring": "\u030a", "caron": "\u030c", "cedil": "\u0327",
    "ogon": "\u0328", "udot": "\u0323", "dot": "\u0307", "null": "", "glide": "",
}  # fmt: skip
_ACCENT = "|".join(_ACCENTS)
_ENTITY = re.compile(rf"\[(?:(comb|[A-Za-z]|ae|oe)((?:{_ACCENT})+)|schwa|[A-Za-z]{{2}}lig) ?\]")


class _Left(NamedTuple):
    kind: str
    column: Column
    row: int
    found: re.Match[str]


def _character(found: re.Match[str]) -> str | None:
    """Only where the name leaves no doubt."""
    name = found[0].strip("[ ]")
    if known := html.entities.html5.get(f"{name};") or {"schwa": "ə"}.get(name):
        return known
    accents = [_ACCENTS[accent] for accent in re.findall(_ACCENT, found[2] or "")]
    if not accents or not all(accents) or len(found[1]) == 2:
        return None
    return unicodedata.normalize("NFC", found[1].removeprefix("comb") + "".join(accents))


def _sense_numbers(entry: Entry, offset: int) -> set[int]:
    """Those that the sense at the offset has, and would have by its place."""
    node, dialect = entry.root.at(offset), entry.document.dialect
    while node.parent and node.name not in dialect.senses:
        node = node.parent
    senses = [each for each in node.parent.children if each.name == node.name] if node.parent else [node]
    written = (each.value for name in dialect.bookkeeping for each in readings(node.get(name) or ""))
    return {senses.index(node) + 1, *written} if len(senses) > 1 else {*written}


def _is_content(dialect: Dialect, field: Field) -> bool:
    is_sense = (
        name_of(field.path[-1]) in dialect.senses and field.role is not Role.VALUE and not field.attribute
    )
    return is_sense or field.purpose in ("translation", "definition", "headword")


class Debris(Miner):
    key = "placeholder/debris"

    def _observed(self, block: Block, numbered: Container[str]) -> Iterator[_Left]:
        for column in block.columns:
            field = column.field
            if (
                field.role not in (Role.TEXT, Role.PROSE)
                or self.context.notation(field) is Notation.BOOKKEEPING
            ):
                continue
            if _is_content(block.dialect, field) and field.key not in numbered:
                yield from self._at_start(block, column, is_sense=not field.purpose)
            for row in letters_of(block, column).rows_with("[".__eq__).tolist():
                yield from (
                    _Left("entity", column, row, found) for found in _ENTITY.finditer(column.value(row))
                )

    def _at_start(self, block: Block, column: Column, is_sense: bool) -> Iterator[_Left]:
        heads = padded(column.data)[column.bounds[:-1, None] + np.arange(1, 4)]
        rows = ((heads == ord(":")) | (heads == ord(".")) | (heads == ord(")"))).any(axis=1).nonzero()[0]
        has_labels = not is_sense and self.context.notation(column.field) in (Notation.WORDS, Notation.VALUE)
        for row, value in zip(rows.tolist(), values_at(column, rows), strict=True):
            if (found := _NUMBER.match(value)) and column.field.purpose != "headword":
                if not is_sense or _opens_its_element(block, column, row):
                    yield _Left("number", column, row, found)
            elif has_labels and (found := _LABEL.match(value)):
                yield _Left("label", column, row, found)

    def _left(self, block: Block, numbered: Container[str]) -> list[_Left]:
        return block.remember(self, lambda: list(self._observed(block, numbered)))

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        numbered = [
            field.key
            for field, parts in fields_of(
                blocks, partial(_is_content, self.context.dictionary.dialect)
            ).items()
            if sum(bool(_NUMBER.match(value)) for value in sample(parts, _SAMPLE)) > _SAMPLE / 10
        ]
        counts = Counter(habit("numbered", key) for key in numbered)
        for block in blocks:
            counts.update(
                habit("left", left.column.field.key, left.kind) for left in self._left(block, numbered)
            )
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        observed = self._left(block, self.row("numbered"))
        block.forget(self)
        for kind, column, row, found in observed:
            key, profile = column.field.key, self.context.model.fields.get(column.field.key)
            count, text = self.row("left", key)[kind], found[0].strip()
            others = max((profile.count if profile else 0) - count, 0)
            evidence = Evidence(f"debris/{kind}", rarity=min(rarity(others, count), 6))
            if kind == "entity":
                character = _character(found)
                reason = (
                    f"{quoted(text)} is the name of a character that was not converted. Write the character."
                )
                spot = Spot(
                    *found.span(), reason, character, f"Write {quoted(character or '')}", is_sure=True
                )
            else:
                evidence = evidence.plus(**self._features(block, _Left(kind, column, row, found)))
                what = "the number of a sense" if kind == "number" else "a label"
                reason = (
                    f"{quoted(text)} looks like {what} that was left in the text. "
                    f"{others:,} other values of {column.field} begin with none."
                )
                spot = Spot(*found.span(), reason, "", f"Remove {quoted(text)}", is_sure=kind == "number")
            if self.is_wanted(evidence):
                yield finding_at(
                    block,
                    column,
                    row,
                    spot,
                    evidence,
                    f"{'unconverted character' if kind == 'entity' else f'leftover {kind}'} in {key}",
                )

    def _features(self, block: Block, left: _Left) -> dict[str, float]:
        kind, column, row, found = left
        node, value = column.nodes[row], found.string
        headword = headword_at(block, node)
        rest = value[found.end() :]
        is_glued = bool(rest) and not found[0][-1].isspace()
        if kind == "label":
            return {
                "glued": is_glued,
                "in_headword": ":" in headword,
                "goes_on": ":" in rest,
                "long": len(found[0].strip()) > 3,
                "name": rest[:1].isupper(),
            }
        entry, start, _ = block.start_tag(int(node))
        number = int(found[1])
        return {
            "own": number in _sense_numbers(entry, start),
            "first": number == 1,
            "glued": is_glued,
            # It is an ordinal that the headword has too, or the first of a list that goes on in the value.
            "in_headword": found[1] in headword,
            "goes_on": bool(re.search(rf"\b{number + 1}[.)]", rest)),
        }


def _opens_its_element(block: Block, column: Column, row: int) -> bool:
    entry, _, end = block.start_tag(int(column.nodes[row]))
    return not entry.data[end : column.span(row)[0]].strip()
