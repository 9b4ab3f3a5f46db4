"""The relations that order a dictionary's concepts, and the kind of rule that finds faults in that order."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lexlint.arrays import Bools, hash_of, mix
from lexlint.checks.links.graph import Edges, Graph
from lexlint.checks.links.reverses import ReverseRule
from lexlint.facts.block import Block
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.facts.tables import Rows
from lexlint.formats.link_markup import LinkMarkup
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.workers import Memo

# The name under which all the types that lead to a more general concept are one relation.
UPWARD = "#upward"


def order_of(relation: str, markup: LinkMarkup) -> str:
    return UPWARD if relation in markup.upward else relation


def _steps(block: Block) -> Rows:
    """A row for each link that may be part of an order. Its key is its source."""
    links, markup = links_of(block), block.dialect.links
    declared = markup.upward | markup.acyclic
    chosen = links.where(lambda kind: kind.type in declared or (kind.type and not markup.references))
    chosen &= ~links.is_text & links.lead_away
    orders = links.labelled(lambda kind: order_of(kind.type, markup))
    rows = {"key": links.sources, "owner": links.owners, "target": links.targets, "order": orders}
    return {name: column[chosen] for name, column in rows.items()}


class Hierarchy:
    """An order is worked out again as a whole when one of its links changes. That is seldom, and quick."""

    def __init__(self, context: Context) -> None:
        self._index, self._graphs = context.index, Memo()
        self._followed: Rows | None = None

    def surveyed(self, blocks: Sequence[Block]) -> Self:
        self._table = self._index.table(_steps, blocks)
        return self

    def graph(self, order: int) -> Graph:
        """Of the order whose name has this hash."""

        def build() -> Graph:
            rows = self._table.all()
            return Graph(rows["key"][rows["order"] == order], rows["target"][rows["order"] == order])

        return self._graphs.get(order, build)

    def follow(self) -> set[int]:
        """Several rules call this after one edit. The first is told what has changed."""
        changed, sources = self._table.changed, set[int]()
        if changed is self._followed or not len(changed["key"]):
            return set()
        self._followed = changed
        for order in filter(self._graphs.__contains__, set(changed["order"].tolist())):
            old = self.graph(order)
            self._graphs.forget(order)
            new = self.graph(order)
            for before, after in ((old.circles, new.circles), (old.short_cuts, new.short_cuts)):
                sources |= {source for (source, _), _ in before.items() ^ after.items()}
            sources |= {top for top, _ in old.tops.items() ^ new.tops.items()}
        return self._index.ids.owners(np.array(sorted(sources), np.uint64))


class OrderRule(ReverseRule):
    """A subclass says which types the format demands it of, picks the faulty links, and words."""

    signal = ""

    def is_declared(self, kind: LinkKind) -> bool:
        raise NotImplementedError

    def faults(self, graph: Graph) -> Edges:
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._hierarchy = self.context.shared(Hierarchy).surveyed(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._hierarchy.follow()

    def _is_learned(self, kind: LinkKind) -> bool:
        """Whether another type mostly answers it, as parts do wholes. Of the two types, one will do."""
        if self.markup.references:
            return False
        reverse, (kept, broken) = self.reverse(kind), super().tally(kind)
        is_covered = reverse in map(hash_of, self.markup.upward)
        return kept > broken and reverse > hash_of(kind.type) and not is_covered

    def _faults_of(self, kind: LinkKind) -> Edges:
        return self.faults(self._hierarchy.graph(hash_of(order_of(kind.type, self.markup))))

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        is_faulty = np.zeros(len(links), bool)
        for label, kind in enumerate(links.kinds):
            if self.weigh(kind, self.tally(kind)) and (faults := self._faults_of(kind)):
                ends = mix(*np.array(list(faults), np.uint64).T)
                is_faulty |= (links.kind == label) & np.isin(mix(links.sources, links.targets), ends)
        return ~is_faulty, is_faulty

    def tally(self, kind: LinkKind) -> Tally:
        return Tally(self.norm("all")[kind.key], 0)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence | None:
        if kind.is_text:
            return None
        if self.is_declared(kind):
            return Evidence(f"demanded/{self.signal}")
        return Evidence(self.signal) if self._is_learned(kind) else None

    def size(self, case: Case) -> int:
        links = links_of(case.block)
        return self._faults_of(case.kind)[int(links.sources[case.number]), int(links.targets[case.number])]
