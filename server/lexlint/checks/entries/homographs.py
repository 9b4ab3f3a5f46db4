"""The numbers of the entries that have one headword."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexlint.checks.entries.mining import Miner, columns_of, habit, is_listed, rarity, values_at
from lexlint.checks.entries.ordinals import readings
from lexlint.checks.entries.scopes import headwords_of
from lexlint.checks.entries.sense_numbers import may_be_numbers, numbered_nodes
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.findings import Finding
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_HIGHEST = 30
# By the field's key and the headword, each entry's number.
_Groups = dict[tuple[str, str], dict[int, int]]


class _Numbered(NamedTuple):
    group: tuple[str, str]
    owner: int
    number: int
    column: Column
    row: int


def _numbered(block: Block) -> Iterator[_Numbered]:
    for column in columns_of(block):
        field = column.field
        is_of_record = field.purpose == "number" or name_of(field.path[-1]) in block.dialect.records
        if is_of_record and may_be_numbers(block.dialect, field):
            rows = (
                (block.parent[numbered_nodes(block, column)] < 0) & (np.diff(column.bounds) <= 5)
            ).nonzero()[0]
            entries = block.entries_at(column.nodes[rows]).tolist()
            for row, entry, value in zip(rows.tolist(), entries, values_at(column, rows), strict=True):
                number = readings(value)[0].value if readings(value) else 0
                if 0 < number <= _HIGHEST and (headword := headwords_of(block).text(entry)):
                    group = field.key, unicodedata.normalize("NFC", headword)
                    yield _Numbered(group, int(block.owners[entry]), number, column, row)


def _grouped(blocks: Sequence[Block]) -> _Groups:
    groups: _Groups = defaultdict(dict)
    for block in blocks:
        for each in _numbered(block):
            groups[each.group][each.owner] = each.number
    return groups


def _outcome(number: int, numbers: list[int]) -> str:
    if numbers.count(number) > 1:
        return "repeat"
    if len(numbers) == 1:
        return "alone"
    return "right" if number == 1 or number - 1 in numbers else "gap"


class Homographs(Miner):
    key = "numbering/homographs"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._groups = _grouped(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        before, after, affected = _grouped(old), _grouped(new), set[int]()
        for name in before.keys() | after.keys():
            group = self._groups[name]
            for owner in before[name]:
                del group[owner]
            group |= after[name]
            # A finding shows another of the group beside it, so any edit of one concerns all.
            affected.update(group)
        return affected

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        return Counter(
            habit("numbers", key, _outcome(number, list(group.values())))
            for (key, _), group in _grouped(blocks).items()
            for number in group.values()
        )

    def _evidence(self, key: str, outcome: str) -> Evidence | None:
        counts = self.row("numbers", key)
        if outcome == "right" or 2 * counts["right"] <= counts.total():
            return None
        return Evidence(
            f"number/homograph/{outcome}", rarity=min(rarity(counts["right"], counts[outcome]), 5)
        )

    def find(self, block: Block) -> Iterator[Finding]:
        for (key, headword), owner, number, column, row in _numbered(block) if self.table("numbers") else ():
            group = self._groups[key, headword]
            outcome = _outcome(number, list(group.values()))
            evidence = self._evidence(key, outcome)
            if not evidence or not self.is_wanted(evidence):
                continue
            nearest = max((each for each in group.values() if each <= number - (outcome == "gap")), default=0)
            alike = (self.context.index.entry(other) for other in group if group[other] == nearest)
            twin = min(alike, key=lambda entry: (entry.document.path, entry.start), default=None)
            if outcome == "repeat" and twin and twin.owner == owner:
                continue
            own = f"{quoted(headword)} has the homograph number {number}"
            reason = {
                "repeat": f"Another {quoted(headword)} has the homograph number {number} too.",
                "alone": f"{own}, but no other such entry has one.",
                "gap": f"{own}, but no such entry has {number - 1}.",
            }[outcome]
            right = self.row("numbers", key)["right"]
            spot = Spot(
                0, len(column.value(row)), f"{reason} {right:,} other homographs are numbered in order."
            )
            finding = finding_at(block, column, row, spot, evidence, f"homographs in {key}")
            finding.twin = twin if outcome != "alone" else None
            yield finding

    def guidelines(self) -> Iterator[Guideline]:
        for (key,), counts in self.table("numbers").items():
            field, evidence = self.fields.get(key), self._evidence(key, "gap")
            if field and evidence and is_listed(evidence):
                words = f"Entries with the same headword are numbered from 1 in {field}."
                yield Guideline(
                    guideline_name(field, "homographs"),
                    words,
                    counts["right"],
                    counts.total() - counts["right"],
                )
