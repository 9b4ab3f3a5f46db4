"""The numbers of the entries that have one headword.

FLEx numbers them within one writing system, which an export does not name, and one class of morph types.
So a number is right if any spelling of the headword makes it so, and is repeated only if all are the same.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import Ints, hash_texts
from lexlint.checks.entries.ordinals import readings
from lexlint.checks.entries.sense_numbers import may_be_numbers, numbered_nodes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field
from lexlint.facts.folding import composed
from lexlint.facts.headwords import headword_rank
from lexlint.facts.queries import owners_at
from lexlint.facts.tables import Rows, joined
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit, cases_of
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Guideline
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_HIGHEST, _LONGEST = 30, 4
_NO_NUMBERS: Rows = {
    **dict.fromkeys(("key", "word"), np.zeros(0, np.uint64)),
    **dict.fromkeys(("owner", "number"), np.zeros(0, int)),
}


def _holds_numbers(dialect: Dialect, field: Field) -> bool:
    is_of_record = field.purpose == "number" or name_of(field.path[-1]) in dialect.records
    return is_of_record and may_be_numbers(dialect, field)


def _values_in(block: Block, column: Column, entries: Ints) -> Iterator[tuple[int, int, str]]:
    """Each with its entry and its node."""
    own = block.entries_at(column.nodes)
    rows = (np.isin(own, entries) & column.is_filled).nonzero()[0]
    return zip(own[rows].tolist(), column.nodes[rows].tolist(), column.values_at(rows), strict=True)


def _spellings(block: Block, entries: Ints) -> dict[int, list[str]]:
    """The headword of each entry, in each of its writing systems. A bound stem counts as a stem."""
    found: dict[int, dict[str, str]] = {entry: {} for entry in entries.tolist()}
    forms = (
        (rank, node, entry, column.field.language, text)
        for column in block.columns
        if (rank := headword_rank(block.dialect, column.field)) is not None
        for entry, node, text in _values_in(block, column, entries)
    )
    for *_, entry, language, text in sorted(forms):
        found[entry].setdefault(language, " ".join(composed(text).lstrip("*").split()))
    return {entry: sorted(map(" ".join, own.items())) for entry, own in found.items()}


def _word_types(block: Block, entries: Ints) -> dict[int, list[str]]:
    """The grammar that is said of each entry as a whole, such as its morph type."""
    found: dict[int, list[str]] = {entry: [] for entry in entries.tolist()}
    for column in (each for each in block.columns if each.field.purpose == "grammar"):
        for entry, node, text in _values_in(block, column, entries):
            if block.parent[node] == block.roots[entry]:
                found[entry].append(text)
    return {entry: sorted(own) for entry, own in found.items()}


def _numbers_in(block: Block, column: Column) -> tuple[Ints, Rows]:
    """The rows that number an entry, once for each spelling of its headword.

    A `key` is a hash of the field and that spelling, and a `word` of all spellings and the type.
    """

    def read() -> tuple[Ints, Rows]:
        labels, texts = column.distinct
        ordinals = (readings(text) if len(text.encode()) <= _LONGEST else () for text in texts)
        numbers = np.array([each[0].value if each else 0 for each in ordinals])[labels]
        is_of_entry = block.parent[numbered_nodes(block, column)] < 0
        numbered = (is_of_entry & (numbers > 0) & (numbers <= _HIGHEST)).nonzero()[0]
        entries = block.entries_at(column.nodes[numbered])
        spellings, types = _spellings(block, entries), _word_types(block, entries)
        found = [
            (row, f"{column.field.key} {spelling}", repr((spellings[entry], types[entry])))
            for row, entry in zip(numbered.tolist(), entries.tolist(), strict=True)
            for spelling in spellings[entry]
        ]
        rows = np.array([row for row, *_ in found], int)
        return rows, {
            "key": hash_texts([key for _, key, _ in found]),
            "word": hash_texts([word for *_, word in found]),
            "owner": owners_at(block, column.nodes[rows]),
            "number": numbers[rows],
        }

    return block.remember((_numbers_in, column.field), read)


def _numbered_entries(block: Block) -> Rows:
    columns = (column for column in block.by_key.values() if _holds_numbers(block.dialect, column.field))
    return joined([_NO_NUMBERS, *(_numbers_in(block, column)[1] for column in columns)])


def _outcome(number: int, group: dict[int, int], repeats: set[int]) -> str:
    if len(repeats) > 1:
        return "repeat"
    if len(group) == 1:
        return "alone"
    return "right" if number == 1 or number - 1 in group.values() else "gap"


class Homographs(FieldConvention):
    key, right = "numbering/homographs", "right"

    def reads(self, field: Field) -> bool:
        return _holds_numbers(self.dialect, field)

    def survey(self, blocks: Sequence[Block]) -> None:
        self._table = self.context.index.table(_numbered_entries, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._table.owners(self._table.changed["key"])

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        """A detail is the number of each entry that has the headword, by its owner."""
        rows, own = _numbers_in(block, column)
        groups, repeats = defaultdict[int, dict[int, int]](dict), defaultdict[int, set[int]](set)
        places, others = self._table.join(own["key"], "number", "word")
        is_same = (others["word"] == own["word"][places]) & (others["number"] == own["number"][places])
        for row, owner, number, is_repeat in zip(
            *(each.tolist() for each in (rows[places], others["owner"], others["number"], is_same)),
            strict=True,
        ):
            groups[row][owner] = number
            if is_repeat:
                repeats[row].add(owner)
        found = []
        for row, number in dict(zip(rows.tolist(), own["number"].tolist(), strict=True)).items():
            outcome = _outcome(number, groups[row], repeats[row])
            owners = repeats[row] if outcome == "repeat" else groups[row]
            found.append((outcome, row, {each: groups[row][each] for each in owners}))
        return cases_of(found)

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence(f"number/homograph/{habit.outcome}", rarity=rarity(habit.support, habit.count, 5))

    def word(self, case: Case) -> Finding | None:
        headword, number, outcome = composed(case.headword), readings(case.text)[0].value, case.habit.outcome
        group: dict[int, int] = case.detail
        before = max((each for each in group.values() if each <= number - (outcome == "gap")), default=0)
        twin = min(
            (owner for owner in group if group[owner] == before), key=self.context.index.place, default=None
        )
        own = f"{quoted(headword)} has the homograph number {number}"
        reason = {
            "repeat": f"Another {own} too.",
            "alone": f"{own}, but no other such entry has one.",
            "gap": f"{own}, but no such entry has {number - 1}.",
        }[outcome]
        reason += f" {case.habit.support:,} other homographs are numbered in order."
        finding = case.report(reason, f"homographs in {case.field.key}")
        if twin is not None and outcome != "alone":
            finding.twin = self.context.index.twin(twin, finding.entry)
        return None if outcome == "repeat" and twin == finding.entry.owner else finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        words = f"Entries with the same headword are numbered from 1 in {habit.field}."
        return habit.guideline("homographs", words) if self.is_held(habit, "gap") else None
