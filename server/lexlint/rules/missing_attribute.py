"""An attribute that nearly all such elements have is missing or empty.

    <SynsetRelation relType="hypernym" target=""/>

This covers ids, references and values. Attributes that are part of the tag's identity, such as
`type`, belong to `wrong-attribute`.

Fix: if the element has another attribute whose name is a slip for this one, rename that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.index import Index
from lexlint.findings import Finding, Fix
from lexlint.rules.traits import score_by_rate
from lexlint.slips import is_slip
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import start_tag


def _holders(block: Block) -> dict[str, Ints]:
    """For each attribute, the nodes in which it has a value."""
    parts: dict[str, list[Ints]] = defaultdict(list)
    for column in block.columns:
        if column.field.attribute:
            parts[column.field.attribute].append(column.nodes[column.is_filled])
    return {name: np.concatenate(nodes) for name, nodes in parts.items()}


def _places(block: Block) -> Ints:
    """For each node, its parent's token and its own as one number."""
    size = len(block.tokens)
    or_top: Ints = np.concatenate([block.token, [size - 1]])
    return or_top.take(block.parent) * size + block.token


def learn(block: Block, index: Index) -> Counter[str]:
    counts, size = Counter[str](), len(block.tokens)
    holders, places = _holders(block), _places(block)
    for name, chosen in [("", places), *((name, places[nodes]) for name, nodes in holders.items())]:
        tally = np.bincount(chosen)
        for place in tally.nonzero()[0].tolist():
            counts[f"{block.tokens[place // size]} {block.tokens[place % size]} {name}"] = int(tally[place])
    return counts


def _expected(habits: Mapping[str, int], floor: float) -> list[tuple[list[str], int, float]]:
    """Each parent, token and attribute whose absence would count, with how many have it and the score."""
    rows = ((key.split(" "), having) for key, having in sorted(habits.items()) if not key.endswith(" "))
    scored = (
        (names, having, score_by_rate(habits[f"{names[0]} {names[1]} "] - having, having, 0.006, 3.5))
        for names, having in rows
    )
    return [row for row in scored if row[2] >= floor]


def find(block: Block, context: Context) -> Iterator[Finding]:
    expected = context.remember(__name__, partial(_expected, context.habits(__name__), (context.floor - 0.7)))
    if not expected:
        return
    holders, places = _holders(block), _places(block)
    numbers = {token: number for number, token in enumerate(block.tokens)}
    for (parent, token, name), having, score in expected:
        if parent in numbers and token in numbers:
            lacks = places == numbers[parent] * len(numbers) + numbers[token]
            lacks[holders.get(name, [])] = False
            for node in lacks.nonzero()[0].tolist():
                entry, start, end = block.start_tag(node)
                reason = f"This {start_tag(token)} has no {name}, or an empty one. {having:,} others have it."
                fixes = partial(_fixes, entry, start, name)
                yield Finding(entry, start, end, score, f"{name} of {token}", reason, fixes, is_absence=True)


def _fixes(entry: Entry, start: int, name: str) -> Iterator[Fix]:
    for found in entry.root.at(start).attributes:
        if is_slip(found.name, name):
            edit = Edit(found.start, found.start + len(found.name.encode()), name)
            yield Fix(f"Rename {found.name} to {name}", (edit,))
