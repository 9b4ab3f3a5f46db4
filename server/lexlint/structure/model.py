"""The tree-aware language model: which child comes next, given the nodes above and before it.

A cost is the negative natural logarithm of a probability.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from lexlint.checks import Context
from lexlint.facts.events import END, TEXT, TOP, Event, Step
from lexlint.facts.usage import StructureCounts, Usage
from lexlint.structure.backoff import Backoff
from lexlint.xml.tokens import attributes_of, name_of

# About 1 in 150; and in running text, where nearly anything may come next, 1 in 13,000.
_SURPRISING, _SURPRISING_IN_PROSE = 5.0, 9.5
# Text is given a wide allowance for the sake of prose. An element that never holds any gets none.
_NEVER_TEXT = 3.0


def _child_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous = name_of(event.parent), name_of(event.previous)
    return event[:3], event[1:3], (parent, previous), parent, ()


def _text_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous, child = map(name_of, event[1:4])
    return event[:4], (parent, previous, child), (parent, previous[0] == "#", child == END), parent


class _Costs(dict[Step, float]):
    def __init__(self, compute: Callable[[Event], float]) -> None:
        self._compute = compute

    def __missing__(self, event: Step) -> float:
        if len(self) > 200_000:
            self.clear()
        self[event] = cost = self._compute(Event(*event))
        return cost


class StructureModel(Usage):
    def __init__(self, counts: StructureCounts) -> None:
        super().__init__(counts)
        children = ((_child_contexts(event), event.child, count) for event, count in counts.events)
        texts = ((_text_contexts(event), event.after_text, count) for event, count in counts.events)
        self._children = Backoff(children, base=1 / (len(self.tokens) + 2), novelty=2.0)
        self._texts = Backoff(texts, base=0.5, novelty=10.0)
        self.costs = _Costs(self._cost)
        self._elements = self.names.total()
        self._rare_tokens = sum(count <= 3 for count in self.tokens.values())
        self._values = Counter[tuple[str, str | None]]()
        for token, count in self.tokens.items():
            for key, value in attributes_of(token):
                self._values.update({(key, value): count, (key, None): count})

    def _cost(self, event: Event) -> float:
        child = self._children.probability(_child_contexts(event), event.child)
        cost = -math.log(child * self._texts.probability(_text_contexts(event), event.after_text))
        if (
            event.after_text
            and not self.holds(event.parent, TEXT)
            and self.names[name_of(event.parent)] >= 20
        ):
            cost += _NEVER_TEXT
        return cost

    def is_surprising(self, step: Step) -> bool:
        """Whether the step is worth a search for repairs, which costs far more than all else."""
        cost = self.costs[step]
        if cost < _SURPRISING:
            return step[0] == TOP and self.starts_over(step)
        _, parent, _, child, after_text = step
        here = self.pairs[parent, child]
        if after_text and here > 1 and self.pairs[parent, TEXT] * 2 > self.holders[parent]:
            return cost >= _SURPRISING_IN_PROSE
        # An element that is rare everywhere, and at home here, surprises only by being rare.
        is_at_home = 2 < here == self.holders[child]
        return cost >= _SURPRISING + (max(self.name_rarity(name_of(child)) - 4, 0) if is_at_home else 0)

    def attributes_cost(self, name: str, attributes: tuple[str, ...]) -> float:
        """How unlike the element these attribute names are."""
        others = max(self.kinds[name, attributes] - 1, 0)
        return -math.log((others + 0.5) / (self.names[name] + 1))

    def name_rarity(self, name: str) -> float:
        """A slip seldom produces a name that the dictionary hardly uses."""
        return -math.log((self.names[name] + 0.5) / (self._elements + 1))

    def token_rarity(self, token: str) -> float:
        rarity = -math.log((self.tokens[token] + 0.5) / (self._elements + 1))
        if self.names[name_of(token)] > 1:
            return rarity
        # The fewer one-off elements a dictionary has, the less likely one more is to be meant.
        return min(rarity, 3 + 2.5 * math.log(1 + self._rare_tokens))

    def value_rarity(self, key: str, value: str) -> float:
        return -math.log((self._values[key, value] + 0.5) / (self._values[key, None] + 1))


def structure_model(context: Context) -> StructureModel:
    return StructureModel(context.model.counts)
