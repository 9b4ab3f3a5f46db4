"""An attribute that nearly all such elements have is missing or empty.

    <SynsetRelation relType="" target="y12"/>

This covers ids, references and values. Attributes that say what kind of thing an element is, such as
`type`, are left to `wrong-attribute`.

Fix: if the element has another attribute whose name is a slip for this one, rename that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.slips import is_slip
from lexlint.findings import Finding, Fix
from lexlint.kinds.conventions import counts_evidence
from lexlint.kinds.rule import Check, Rule
from lexlint.scoring import Evidence
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.tokens import start_tag


def _holders(block: Block) -> dict[str, Ints]:
    """For each attribute, the nodes in which it has a value."""
    parts: dict[str, list[Ints]] = defaultdict(list)
    for column in block.columns:
        if column.field.attribute and column.field.purpose != "bookkeeping":
            parts[column.field.attribute].append(column.nodes[column.is_filled])
    return {name: np.concatenate(nodes) for name, nodes in parts.items()}


class _Attributes(Rule):
    """Counts each parent and token, alone and with each attribute."""

    key = "missing-attribute"

    def learn(self, block: Block) -> Counter[str]:
        counts, size, places = Counter[str](), len(block.tokens), block.places()
        for name, chosen in [
            ("", places),
            *((name, places[nodes]) for name, nodes in _holders(block).items()),
        ]:
            tally = np.bincount(chosen)
            for place in tally.nonzero()[0].tolist():
                counts[f"{block.tokens[place // size]} {block.tokens[place % size]} {name}"] = int(
                    tally[place]
                )
        return counts

    @cached_property
    def _expected(self) -> list[tuple[str, str, str, int, Evidence]]:
        expected, dialect = [], self.context.dictionary.dialect
        for key, having in sorted(self.habits.items()):
            parent, token, name = key.split(" ")
            lacking, purpose = (
                self.habits[f"{parent} {token} "] - having,
                dialect.purpose_of([parent, token], name),
            )
            if name and purpose != "bookkeeping" and having > 10 * lacking:
                is_link = local(name) in {*dialect.ids, *dialect.references}
                evidence = counts_evidence(
                    "convention/attribute", lacking, having, link=is_link, purpose=bool(purpose)
                )
                expected.append((parent, token, name, having, evidence))
        return expected

    def find(self, block: Block) -> Iterator[Finding]:
        expected = [row for row in self._expected if row[-1].score >= self.context.floor]
        holders, places = (_holders(block), block.places()) if expected else ({}, block.parent)
        numbers = {token: number for number, token in enumerate(block.tokens)}
        for parent, token, name, having, evidence in expected:
            if parent in numbers and token in numbers:
                lacks = places == numbers[parent] * len(numbers) + numbers[token]
                lacks[holders.get(name, [])] = False
                reason = f"This {start_tag(token)} has no {name}. {having:,} others have one. Fill it in."
                for node in lacks.nonzero()[0].tolist():
                    entry, start, end = block.start_tag(node)
                    fixes = partial(_fixes, entry, start, name)
                    # Such as another kind of pointer, which takes the place of the usual one.
                    others = (
                        each.name for each in entry.root.at(start).attributes if not is_slip(each.name, name)
                    )
                    instead = any(
                        0 < self.habits[f"{parent} {token} {each}"] * 10 < having for each in others
                    )
                    yield Finding(
                        entry,
                        start,
                        end,
                        evidence.plus(instead=instead),
                        f"{name} of {token}",
                        reason,
                        fixes,
                        is_absence=True,
                    )


def _fixes(entry: Entry, start: int, name: str) -> Iterator[Fix]:
    for found in entry.root.at(start).attributes:
        if is_slip(found.name, name):
            edit = Edit(found.start, found.start + len(found.name.encode()), name)
            yield Fix(f"Rename {found.name} to {name}", (edit,), is_sure=True)


CHECK = Check("missing-attribute", "value", __doc__, (_Attributes,))
