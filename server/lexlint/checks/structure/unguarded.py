"""What a schema would stop, in a file that has none, and what no single repair may mend."""

import math
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.structure.phrases import in_entries, others_have, shown
from lexlint.facts.block import Block
from lexlint.facts.events import TOP
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Rule
from lexlint.scoring import Evidence

_REPEATABLE = ("form", "link", "translation", "label", "note", "file")
# The fields that mean something else in another place.
_BOUND = ("headword", "number", "pronunciation", "example-translation")
# It stays under the score of a repair, which has a fix to offer.
_RARE_ENOUGH = 5.0


class UnknownName(Rule):
    """It is hardly used, and nothing describes it."""

    key = "unknown-name"

    def find(self, block: Block) -> Iterator[Finding]:
        usage = self.context.model.usage
        names = {*block.tokens} - self.dialect.vocabulary() if self.dialect.implied else ()
        for name in sorted(each for each in names if each[0] != "#" and "[" not in each):
            count = max(usage.names[name], 1)
            evidence = Evidence("unknown-name", others=math.log(count), size=math.log(usage.entries) - 7)
            advice = "Unless that is meant, give it the marker that others have for this, or delete it."
            reason = f"{others_have(count).capitalize()} {shown(name)}. {advice}"
            for node in block.named([name]).nonzero()[0].tolist() if self.is_wanted(evidence) else ():
                yield Finding(*block.start_tag(node), evidence, f"unknown {name}", reason)


def _fields(block: Block) -> tuple[Ints, Ints]:
    """The first and the second field of each name in each parent, as nodes."""
    (nodes,) = (~block.named(block.dialect.implied | block.dialect.marks)).nonzero()
    keys = block.parent[nodes].astype(np.int64) * len(block.tokens) + block.token[nodes]
    _, firsts = np.unique(keys, return_index=True)
    _, seconds = np.unique(np.delete(keys, firsts), return_index=True)
    return nodes[firsts], np.delete(nodes, firsts)[seconds]


class SecondField(Rule):
    """Most parents have one, and hardly any has two: what stands between them has lost its own start."""

    key = "second-field"

    def learn(self, block: Block) -> Counts:
        counts = Counts()
        for label, nodes in zip(("one", "two"), _fields(block), strict=True) if self.dialect.implied else ():
            for place, count in zip(*np.unique(block.places()[nodes], return_counts=True), strict=True):
                parent, name = (block.tokens[each] for each in divmod(int(place), len(block.tokens)))
                counts.add((parent, name), {label: int(count)})
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for node in _fields(block)[1].tolist() if self.dialect.implied else ():
            parent, name = block.token_of(block.parent[node]), block.token_of(node)
            one, two = self.norm(parent, name)["one"], max(self.norm(parent, name)["two"], 1)
            evidence = Evidence("second-field", rarity=rarity(one, two, math.inf))
            is_usual = 2 * one > self.context.model.usage.names[parent]
            if is_usual and self.dialect.purpose_of([name]) not in _REPEATABLE and self.is_wanted(evidence):
                reason = (
                    f"This {shown(parent)} has a second {shown(name)}, as only {two:,} of {one:,} do. "
                    "Check that no line is lost above it, and that its marker is right."
                )
                finding = Finding(*block.start_tag(node), evidence, f"second {name} in {parent}", reason)
                finding.rests_on_counts = True
                finding.of_many = f"times a {shown(parent)} has a second {shown(name)}"
                yield finding


class FarFromHome(Rule):
    """Nearly all of its name stand in another parent, and perhaps too far away for a repair to reach."""

    key = "far-from-home"

    def find(self, block: Block) -> Iterator[Finding]:
        usage, places = self.context.model.usage, block.places() if self.dialect.implied else np.zeros(0, int)
        for place in np.unique(places).tolist():
            parent, name = (block.tokens[each] for each in divmod(place, len(block.tokens)))
            here, (most, home) = usage.pairs[parent, name], usage.home_of(name)
            evidence = Evidence("far-from-home", rarity=rarity(most, here, _RARE_ENOUGH))
            is_stranger = parent not in (home, TOP) and self.dialect.purpose_of([name]) in _BOUND
            if is_stranger and self.is_wanted(evidence):
                reason = (
                    f"{others_have(here).capitalize()} {shown(name)} directly in {shown(parent)}. "
                    f"In {in_entries(most)} it is in {shown(home)}. Move it there."
                )
                for node in (places == place).nonzero()[0].tolist():
                    yield Finding(
                        *block.start_tag(node), evidence, f"{name} in {parent}, not in {home}", reason
                    )
