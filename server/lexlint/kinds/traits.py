"""The kind of rule that says: a value seldom has this trait on purpose, unless it is a habit of its field."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from lexlint.arrays import Ints, distinct
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import letters_of
from lexlint.facts.notation import Notation
from lexlint.findings import FLOOD, Finding
from lexlint.formats.dialect import Purpose
from lexlint.kinds.clues import Clues
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Context, Rule
from lexlint.kinds.spots import Spot, is_in_running_text, is_wrapped, values_in
from lexlint.scoring import Evidence
from lexlint.wording import counted, excerpt, quoted
from lexlint.xml.tokens import name_of

_NOT_WORDS = (Notation.IPA, Notation.TRANSLITERATION, Notation.CODE)
# Of a column's suspects, so many are read to count a trait; the rest are taken to be like them.
_SAMPLE = 100
# About 1 in 400. To be rarer still only says that the dictionary is large.
_RARE = 6.0
# The names of two counts by field: the values that have the trait, and the cases against it.
_HAVING, _AGAINST = (), ("",)


class Suspects(NamedTuple):
    """Rows that may have the trait, and how often the column does the opposite, where that can be told."""

    column: Column
    rows: Ints
    against: int = 0


class TraitRule(Rule):
    """A subclass screens columns quickly, and locates the trait in a value. The counting is done here."""

    check: str
    name: str
    # Whether it is about a whole value, which the text between inline elements is not.
    needs_whole_values = False
    # Whether it holds in transcriptions, codes and attribute values too.
    holds_in_any = False
    # The words of a question, if it may also be a convention.
    asked = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.key = f"{self.check}/{self.name}"
        self._signal = "trait/" + self.key.replace(" ", "-")

    def screen(self, block: Block) -> Iterable[Suspects]:
        raise NotImplementedError

    def locate(self, value: str, column: Column) -> Iterable[Spot]:
        raise NotImplementedError

    def applies_to(self, column: Column) -> bool:
        field, notation = column.field, self.context.notation(column.field)
        if self.needs_whole_values and (
            field.role is Role.PROSE or name_of(field.path[-1]) in self.dialect.marks
        ):
            return False
        is_words = field.role is not Role.VALUE and notation not in _NOT_WORDS
        return notation is not Notation.BOOKKEEPING and (self.holds_in_any or is_words)

    def learn(self, block: Block) -> Counter[str]:
        counts = Counts()
        for column, rows, against in self._suspects(block):
            sample = rows[:: len(rows) // _SAMPLE + 1].tolist()
            having = sum(any(self.locate(column.value(row), column)) for row in sample)
            counts.add(_HAVING, {column.field.key: having * len(rows) // max(len(sample), 1)})
            counts.add(_AGAINST, {column.field.key: against})
        return +counts

    def find(self, block: Block) -> Iterator[Finding]:
        for column, rows, _ in self._suspects(block):
            if len(rows) and self.needs_whole_values:
                rows = rows[~is_wrapped(block, column)[rows]]
            if not len(rows):
                continue
            key, (evidence, how_many) = column.field.key, self._weigh(column.field)
            among_text = evidence.plus(running_text=1)
            if not (self.is_wanted(evidence) or self.is_wanted(among_text)):
                continue
            for value, is_inline in zip(
                values_in(block, column, rows), is_in_running_text(block, column, rows), strict=True
            ):
                own = among_text if is_inline else evidence
                for spot in self.locate(value.text, column) if self.is_wanted(own) else ():
                    weighed = own.plus(**spot.features) if spot.features else own
                    finding = value.finding(spot, weighed, self.name, f"{self.name} in {key}")
                    finding.reason += how_many
                    # Where a field seldom has it, it is no convention, whatever other fields do.
                    is_rare = weighed.is_listed and self.norm(*_HAVING)[key] < FLOOD
                    finding.rests_on_counts = bool(self.asked) and not is_rare
                    if not _is_layout(finding, spot):
                        yield finding

    def _suspects(self, block: Block) -> list[Suspects]:
        return block.remember(
            self, lambda: [each for each in self.screen(block) if self.applies_to(each.column)]
        )

    def _weigh(self, field: Field) -> tuple[Evidence, str]:
        count, total = max(self.norm(*_HAVING)[field.key], 1), self.profile(field).count
        against = self.norm(*_AGAINST)
        chances = against[field.key] + count if against else max(total, count)
        evidence = Evidence(
            self._signal,
            rarity=rarity(chances - 1, count, _RARE),
            count=math.log(count),
            # A few cases are no habit, even if they are all that a rare field has.
            habit=count / (chances + 10),
            others=math.log1p(against[field.key]),
            elsewhere=self._rarity_overall,
            prose=self.context.model.prose_share,
            headword=field.purpose in ("headword", "form"),
            note=field.purpose in ("note", "etymology", "source"),
        ).or_ask(self.asked)
        others = "No other" if count == 1 else f"{count - 1:,} more"
        verb = "is" if count <= 2 else "are"
        how_many = f" {others} of the {counted(total, 'value')} of {field} {verb} like this."
        return evidence, how_many if total > 1 else ""

    @cached_property
    def _rarity_overall(self) -> float:
        having, against = self.norm(*_HAVING).total(), self.norm(*_AGAINST).total()
        texts = sum(profile.count for profile in self.context.model.fields.values() if profile.characters)
        return rarity(having + against if against else texts, having, _RARE)


def _is_layout(finding: Finding, spot: Spot) -> bool:
    """Whether the spot only sets off, or lies across, a comment or a page break."""
    data, start, end = finding.entry.data, finding.start, finding.end
    is_before = data.startswith(b"<", end) and not data.startswith(b"</", end)
    is_after = data.endswith((b"-->", b"/>", b"?>"), 0, start)
    is_of_spaces = (spot.replacement or "").strip() == data[start:end].decode().strip()
    return spot.replacement is not None and (
        b"<" in data[start:end] or (is_of_spaces and (is_before or is_after))
    )


class Trait(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """An item of traits.toml, which explains the keys."""

    name: str
    clues: tuple[str, ...]
    pattern: str
    words: str
    # A value that has the trait and, if there is a fix, the value after it.
    example: tuple[str, ...]
    against: tuple[str, ...] = ()
    without_tags: str = ""
    fix: str | None = None
    title: str = ""
    certainty: Literal["guess", "sure", "safe"] = "guess"
    place: Literal["values", "text"] = msgspec.field(default="values", name="in")
    in_any: bool = False
    not_for: tuple[Purpose, ...] = ()
    only_for: tuple[Purpose, ...] = ()
    asked: str = ""


TRAITS = msgspec.convert(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), dict[str, tuple[Trait, ...]]
)


def traits_of(check: str) -> tuple[Callable[[Context], Rule], ...]:
    return tuple(partial(_StatedTrait, check, trait) for trait in TRAITS[check])


def page_with_traits(check: str, docstring: str | None) -> str:
    """The check's page, with the example of each of its traits where the docstring says `TRAITS`."""
    examples = ((trait.example[0].replace("\n", "↵"), trait.name) for trait in TRAITS[check])
    lines = (f"    {quoted(example):32}({name})" for example, name in examples)
    return (docstring or "").replace("    TRAITS", "\n".join(lines))


class _StatedTrait(TraitRule):
    def __init__(self, check: str, trait: Trait, context: Context) -> None:
        self.check, self.name, self._trait = check, trait.name, trait
        self.needs_whole_values, self.holds_in_any = trait.place == "values", trait.in_any
        self.asked = trait.asked
        super().__init__(context)

    def applies_to(self, column: Column) -> bool:
        purpose, trait = column.field.purpose, self._trait
        is_meant = purpose in trait.only_for if trait.only_for else purpose not in trait.not_for
        return is_meant and super().applies_to(column)

    def screen(self, block: Block) -> Iterator[Suspects]:
        by_clue = block.remember(Clues, partial(_clues_in, block, self.context))
        rows: dict[int, list[Ints]] = {}
        against = Counter[int]()
        for clue in self._trait.clues + self._trait.against:
            for number, found in by_clue.get(clue, ()):
                own = rows.setdefault(number, [found[:0]])
                if clue in self._trait.against:
                    against[number] += len(found)
                else:
                    own.append(found)
        for number, parts in sorted(rows.items()):
            yield Suspects(block.columns[number], distinct(np.concatenate(parts)), against[number])

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        trait = self._trait
        pattern = trait.pattern if self.dialect.has_tags else trait.without_tags or trait.pattern
        for found in re.finditer(pattern, value):
            start, end = found.span("marked" if "marked" in found.re.groupindex else 0)
            texts = {
                "value": excerpt(value, start, end),
                "found": quoted(value[start:end].strip()),
            }
            yield Spot(
                start,
                end,
                trait.words.format_map(texts),
                None if trait.fix is None else found.expand(trait.fix),
                trait.title.format_map(texts),
                is_safe=trait.certainty == "safe" and not column.field.attribute,
                is_sure=trait.certainty != "guess",
            )


@cache
def _all_clues() -> Clues:
    return Clues(clue for traits in TRAITS.values() for each in traits for clue in each.clues + each.against)


def _clues_in(block: Block, context: Context) -> dict[str, list[tuple[int, Ints]]]:
    """For each clue, the columns that have it, by number, with the rows."""
    by_clue: dict[str, list[tuple[int, Ints]]] = {}
    for number, column in enumerate(block.columns):
        if _may_have_traits(column, context):
            for clue, rows in _all_clues().rows_in(letters_of(block, column)).items():
                by_clue.setdefault(clue, []).append((number, rows))
    return by_clue


def _may_have_traits(column: Column, context: Context) -> bool:
    if column.field.role is Role.VALUE and b" " not in column.data:
        return False
    is_reference = column.field.role in (Role.ID, Role.REFERENCE)
    return not is_reference and context.notation(column.field) is not Notation.BOOKKEEPING
