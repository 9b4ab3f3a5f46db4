"""What the rules about the order of concepts have in common."""

from collections.abc import Sequence

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks.links.hierarchy import Faults, Hierarchy, are_among, order_of
from lexlint.checks.links.link_rule import Case, Tally
from lexlint.checks.links.links import LinkKind, Links
from lexlint.checks.links.one_way_relation import Answering
from lexlint.facts.block import Block


class OrderRule(Answering):
    def is_declared(self, kind: LinkKind) -> bool:
        raise NotImplementedError

    def faulty(self, faults: Faults) -> dict[tuple[int, int], int]:
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._hierarchy, self._judged = self.context.shared(Hierarchy), dict[LinkKind, bool]()
        self._hierarchy.survey(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._hierarchy.follow()

    def is_ordering(self, kind: LinkKind) -> bool:
        if kind not in self._judged:
            self._judged[kind] = self.is_declared(kind) or self._hierarchy.is_learned(kind)
        return self._judged[kind] and not kind.is_text

    def _faulty_of(self, kind: LinkKind) -> dict[tuple[int, int], int]:
        return self.faulty(self._hierarchy.faults(order_of(kind.type, self.context.dictionary.dialect)))

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        is_faulty = np.zeros(len(links), bool)
        for label, kind in enumerate(links.kinds):
            if self.is_ordering(kind):
                is_faulty |= (links.kind == label) & are_among(links, self._faulty_of(kind))
        return ~is_faulty, is_faulty

    def tally(self, kind: LinkKind) -> Tally:
        return Tally(self.habits[f"all\t{kind.key}"], 0)

    def size(self, case: Case) -> int:
        return self._faulty_of(case.kind)[
            int(case.links.sources[case.number]), int(case.links.targets[case.number])
        ]
