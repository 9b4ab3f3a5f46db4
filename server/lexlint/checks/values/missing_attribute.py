"""An attribute that nearly all such elements have is missing or empty.

    <SynsetRelation relType="" target="y12"/>

This covers ids, references and values. Attributes that say what kind of thing an element is, such as
`type`, are left to `wrong-attribute`.

Fix: if the element has another attribute whose name is a slip for this one, rename that.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.slips import is_slip
from lexlint.findings import Finding, Fix
from lexlint.kinds.conventions import CASES, counts_evidence
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Check, Rule
from lexlint.scoring import Evidence
from lexlint.xml.edits import Edit
from lexlint.xml.markup import local
from lexlint.xml.tokens import name_of, start_tag


def _holders(block: Block) -> dict[str, Ints]:
    """For each attribute, the nodes in which it has a value."""
    parts: dict[str, list[Ints]] = defaultdict(list)
    for column in block.columns:
        if column.field.attribute and column.field.purpose != "bookkeeping":
            parts[column.field.attribute].append(column.nodes[column.is_filled])
    return {name: np.concatenate(nodes) for name, nodes in parts.items()}


class _Attributes(Rule):
    """By parent and token, it counts all elements under "", and those with an attribute under its name."""

    key = "missing-attribute"

    def learn(self, block: Block) -> Counts:
        counts, size, places = Counts(), len(block.tokens), block.places()
        for name, nodes in {"": np.arange(len(places)), **_holders(block)}.items():
            sizes = np.bincount(places[nodes])
            for place in sizes.nonzero()[0].tolist():
                parent, token = (block.tokens[number] for number in divmod(place, size))
                counts.add((CASES, parent, token), {name: int(sizes[place])})
        return counts

    @cached_property
    def _expected(self) -> list[tuple[str, str, str, Evidence]]:
        expected = []
        for (parent, token), norm in self.norms(CASES).items():
            for name, having in norm.items():
                lacking, purpose = norm[""] - having, self.dialect.purpose_of([parent, token], name)
                if name and purpose != "bookkeeping" and having > 10 * lacking:
                    is_link = local(name) in {*self.dialect.ids, *self.dialect.references}
                    evidence = counts_evidence(
                        "convention/attribute",
                        lacking,
                        having,
                        link=is_link,
                        purpose=bool(purpose),
                        optional=0 if is_link or purpose else math.log(max(lacking, 1)),
                    ).or_ask(f"{start_tag(token)} have no @{name}, where {having:,} others have one")
                    expected.append((parent, token, name, evidence))
        return expected

    def find(self, block: Block) -> Iterator[Finding]:
        holders, places = _holders(block), block.places()
        numbers = {token: number for number, token in enumerate(block.tokens)}
        for parent, token, name, evidence in self._expected:
            if self.is_wanted(evidence) and parent in numbers and token in numbers:
                norm = self.norm(CASES, parent, token)
                lacks = places == numbers[parent] * len(numbers) + numbers[token]
                lacks[holders.get(name, [])] = False
                reason = (
                    f"This {start_tag(token)} has no @{name}. {norm[name]:,} others have one. Fill it in."
                )
                for entry, start, end in map(block.start_tag, lacks.nonzero()[0].tolist()):
                    if (node := entry.root.at(start)).get(name) == "" and self._may_be_empty(token, name):
                        continue
                    # Such as another kind of pointer, which takes the place of the usual one.
                    others = (each.name for each in node.attributes if not is_slip(each.name, name))
                    own = evidence.plus(instead=any(0 < norm[each] * 10 < norm[name] for each in others))
                    fixes = partial(_fixes, entry, start, name)
                    finding = Finding(entry, start, end, own, f"{name} of {token}", reason, fixes)
                    finding.is_absence, finding.rests_on_counts = True, not evidence.features["link"]
                    yield finding

    def _may_be_empty(self, token: str, name: str) -> bool:
        """The format names the empty value as one of the attribute's own."""
        demands = self.dialect.links.demands
        return any(
            (each.record, each.attribute) == (name_of(token), name) and "" in each.unless for each in demands
        )


def _fixes(entry: Entry, start: int, name: str) -> Iterator[Fix]:
    for found in entry.root.at(start).attributes:
        if is_slip(found.name, name):
            edit = Edit(found.start, found.start + len(found.name.encode()), name)
            yield Fix(f"Rename {found.name} to {name}", (edit,), is_sure=True)


CHECK = Check("missing-attribute", "value", __doc__, (_Attributes,))
