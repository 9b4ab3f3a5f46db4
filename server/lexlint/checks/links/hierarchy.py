"""The relations that order a dictionary's concepts, and what is wrong with that order."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Hashes, hash_texts, mix
from lexlint.checks.links.answers import ANSWERS, usual_answers
from lexlint.checks.links.graph import Graph
from lexlint.checks.links.links import LinkKind, Links, links_of
from lexlint.facts.block import Block
from lexlint.facts.tables import Rows
from lexlint.formats.dialect import Dialect
from lexlint.kinds.rule import Context

# The name under which all the types that lead to a more general concept are one relation.
UPWARD = "#upward"


def order_of(relation: str, dialect: Dialect) -> str:
    return UPWARD if relation in dialect.links.upward else relation


def _steps(block: Block) -> Rows:
    """A row for each link that may be part of an order. Its key is its source."""
    links, markup = links_of(block), block.dialect.links
    declared = markup.upward | markup.acyclic
    chosen = links.where(lambda kind: kind.type in declared or (kind.type and not markup.references))
    chosen &= ~links.is_text & ~links.is_empty & (links.sources != 0) & (links.sources != links.targets)
    orders = links.labelled(lambda kind: order_of(kind.type, block.dialect))
    return {
        "key": links.sources[chosen],
        "owner": links.owners[chosen],
        "target": links.targets[chosen],
        "order": orders[chosen],
    }


class Faults(NamedTuple):
    """Of one order. Links are named by the hashes of their source and target."""

    circles: dict[tuple[int, int], int]
    short_cuts: dict[tuple[int, int], int]
    tops: dict[int, float]


class Hierarchy:
    """An order is worked out again as a whole when one of its links changes. That is seldom, and quick."""

    def __init__(self, context: Context) -> None:
        self._context, self._lock = context, Lock()
        self._faults: dict[str, Faults] = {}
        self._followed: Rows | None = None

    def survey(self, blocks: Sequence[Block]) -> None:
        self._table = self._context.index.table(_steps, blocks)

    def faults(self, order: str) -> Faults:
        with self._lock:
            if order not in self._faults:
                rows = self._table.all()
                chosen = rows["order"] == hash_texts([order])[0]
                graph = Graph(rows["key"][chosen], rows["target"][chosen])
                self._faults[order] = Faults(
                    _named(graph, graph.circles()), _named(graph, graph.short_cuts()), graph.tops()
                )
            return self._faults[order]

    def follow(self) -> set[int]:
        """Several rules call this after one edit. The first is told what has changed."""
        changed, sources = self._table.changed, set[int]()
        if changed is self._followed or not len(changed["key"]):
            return set()
        self._followed = changed
        for order in [order for order in self._faults if hash_texts([order])[0] in changed["order"]]:
            old, new = self._faults.pop(order), self.faults(order)
            links = (old.circles.items() ^ new.circles.items()) | (
                old.short_cuts.items() ^ new.short_cuts.items()
            )
            sources |= {source for (source, _), _ in links}
            sources |= {top for top, _ in old.tops.items() ^ new.tops.items()} if order == UPWARD else set()
        return self._context.index.ids.owners(np.array(sorted(sources), np.uint64))

    def is_learned(self, kind: LinkKind) -> bool:
        """Whether links of the kind are nearly all answered by another type, as parts are by wholes.

        Of the two types, one will do.
        """
        habits = self._context.model.habits.get(ANSWERS, {})
        answer = usual_answers(habits).get(kind.key, 0)
        declared = self._context.dictionary.dialect.links
        is_covered = declared.references or answer in hash_texts(sorted(declared.upward)).tolist()
        is_usual = habits.get(f"{kind.key}\t{answer}", 0) * 2 > habits.get(f"all\t{kind.key}", 0)
        return is_usual and not is_covered and answer > int(hash_texts([kind.type])[0])


def _named(graph: Graph, edges: dict[int, int]) -> dict[tuple[int, int], int]:
    return {
        (int(graph.names[graph.sources[edge]]), int(graph.names[graph.targets[edge]])): size
        for edge, size in edges.items()
    }


def are_among(links: Links, faulty: dict[tuple[int, int], int]) -> Bools:
    if not faulty:
        return np.zeros(len(links), bool)
    ends: Hashes = np.array(list(faulty), np.uint64)
    return np.isin(mix(links.sources, links.targets), mix(ends[:, 0], ends[:, 1]))
