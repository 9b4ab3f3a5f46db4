"""The tree-aware language model: which child comes next, given the nodes above and before it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

import msgspec
import numpy as np

from lexlint.arrays import distinct
from lexlint.document.tokens import attributes_of, name_of
from lexlint.reading.block import END, START, TOP, Block, Event, Kind

TEXT = "#text"
T = TypeVar("T", bound=Hashable)

# The share of a context below which a repeated event may be one slip made several times.
_SLIP_RATE = 0.005
_DAMPING = 0.3
_NEVER_TEXT = 3.0
# Costs: about 1 in 150; and in running text, where nearly anything may come next, 1 in 13,000.
_SURPRISING, _SURPRISING_IN_PROSE = 5.0, 9.5
# How much weight each known outcome of a context sets aside for unknown ones.
_CHILD_NOVELTY, _TEXT_NOVELTY = 2.0, 10.0


class StructureCounts(msgspec.Struct):
    """Events and pairs count once for each entry that has them; kinds count every element."""

    entries: int
    events: list[tuple[Event, int]]
    # A parent and a child, which may be TEXT.
    pairs: list[tuple[str, str, int]]
    kinds: list[tuple[Kind, int]]

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "StructureCounts":
        events, pairs, kinds = Counter[Event](), Counter[tuple[str, str]](), Counter[Kind]()
        for block in blocks:
            holders = defaultdict(list)
            for number, event in enumerate(block.events):
                entries = block.entries_with(number)
                events[event] += len(entries)
                if event.child != END:
                    holders[event.parent, event.child].append(entries)
                if event.after_text:
                    holders[event.parent, TEXT].append(entries)
            for pair, parts in holders.items():
                pairs[pair] += len(distinct(np.concatenate(parts)) if len(parts) > 1 else parts[0])
            for kind, count in zip(block.kinds, block.kind_counts, strict=True):
                kinds[kind] += count
        listed = [(*pair, count) for pair, count in sorted(pairs.items())]
        return cls(sum(map(len, blocks)), sorted(events.items()), listed, sorted(kinds.items()))


class _Backoff(Generic[T]):
    """Witten-Bell interpolation over ever shorter contexts.

    Every count is taken less one, so that no entry vouches for itself. A shorter context gets only
    a root of a longer one's count: it should tell what is varied, not what is frequent.
    """

    def __init__(
        self, seen: Iterable[tuple[Sequence[Hashable], T, int]], base: float, novelty: float
    ) -> None:
        self._base, self._novelty = base, novelty
        self._counts: dict[Hashable, dict[T, float]] = defaultdict(lambda: defaultdict(float))
        rows: dict[tuple[tuple[Hashable, ...], T], float] = defaultdict(float)
        for contexts, outcome, count in seen:
            rows[tuple(contexts), outcome] += count
        sizes = Counter[Hashable]()
        for (contexts, _), weight in rows.items():
            sizes[contexts] += int(weight)
        rows = {key: _vouched(count - 1, sizes[key[0]]) for key, count in rows.items() if count > 1}
        while rows:
            shorter: dict[tuple[tuple[Hashable, ...], T], float] = defaultdict(float)
            for (contexts, outcome), weight in rows.items():
                self._counts[len(contexts), contexts[0]][outcome] += weight
                if len(contexts) > 1:
                    shorter[contexts[1:], outcome] += weight**_DAMPING
            rows = shorter
        self._totals = {context: sum(counts.values()) for context, counts in self._counts.items()}

    def probability(self, contexts: Sequence[Hashable], outcome: T) -> float:
        probability = self._base
        for context in enumerate(reversed(contexts), 1):
            if context in self._totals:
                counts = self._counts[context]
                escape = self._novelty * len(counts)
                probability = (counts.get(outcome, 0) + escape * probability) / (
                    self._totals[context] + escape
                )
        return probability


def _vouched(others: float, size: int) -> float:
    """A few cases among thousands may all be the same slip, so they count for less than they number."""
    doubt = max(_SLIP_RATE * size, min(2 * _SLIP_RATE * size, 2))
    return others / (1 + (doubt / others) ** 2)


def _child_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous = name_of(event.parent), name_of(event.previous)
    return event[:3], event[1:3], (parent, previous), parent, ()


def _text_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous, child = map(name_of, event[1:4])
    return event[:4], (parent, previous, child), (parent, previous[0] == "#", child == END), parent


class _Costs(dict[tuple[str, str, str, str, bool], float]):
    def __init__(self, compute: Callable[[Event], float]) -> None:
        self._compute = compute

    def __missing__(self, event: tuple[str, str, str, str, bool]) -> float:
        if len(self) > 200_000:
            self.clear()
        self[event] = cost = self._compute(Event(*event))
        return cost


class StructureModel:
    def __init__(self, counts: StructureCounts) -> None:
        self.entries = counts.entries
        self.events = dict(counts.events)
        self.pairs = Counter({(parent, child): count for parent, child, count in counts.pairs})
        self.tokens, self.names = Counter[str](), Counter[str]()
        self._kinds = Counter[tuple[str, tuple[str, ...]]]()
        for kind, count in counts.kinds:
            self.tokens[kind.token] += count
            self.names[name_of(kind.token)] += count
            self._kinds[name_of(kind.token), kind.attributes] += count
        self._children = _Backoff(
            ((_child_contexts(event), event.child, count) for event, count in counts.events),
            base=1 / (len(self.tokens) + 2),
            novelty=_CHILD_NOVELTY,
        )
        self._texts = _Backoff(
            ((_text_contexts(event), event.after_text, count) for event, count in counts.events),
            0.5,
            _TEXT_NOVELTY,
        )
        # The negative logarithm of each event's probability.
        self.costs = _Costs(self._cost)
        self._orders: dict[str, list[str]] = {}

    def _cost(self, event: Event) -> float:
        child = self._children.probability(_child_contexts(event), event.child)
        cost = -math.log(child * self._texts.probability(_text_contexts(event), event.after_text))
        # The allowance for new text is made for prose, not for an element that never holds any.
        return cost + (
            _NEVER_TEXT
            if event.after_text
            and not self.holds(event.parent, TEXT)
            and self.names[name_of(event.parent)] >= 20
            else 0
        )

    def is_surprising(self, step: tuple[str, str, str, str, bool]) -> bool:
        """Whether the step is worth a search for repairs, which costs far more than all else."""
        cost = self.costs[step]
        if cost < _SURPRISING:
            return step[0] == TOP and self.starts_over(step)
        _, parent, _, child, after_text = step
        here = self.pairs[parent, child]
        if after_text and here > 1 and self.pairs[parent, TEXT] * 2 > self._holders[parent]:
            return cost >= _SURPRISING_IN_PROSE
        # An element that is rare everywhere, and at home here, surprises only by being rare.
        is_at_home = 2 < here == self._holders[child]
        return cost >= _SURPRISING + (max(self.name_rarity(name_of(child)) - 4, 0) if is_at_home else 0)

    def attributes_cost(self, name: str, attributes: tuple[str, ...]) -> float:
        """How unlike the element these attribute names are."""
        others = max(self._kinds[name, attributes] - 1, 0)
        return -math.log((others + 0.5) / (self.names[name] + 1))

    def needed_attributes(self, name: str) -> list[str]:
        """Those outside the token that nearly every element of this name has."""
        having = Counter[str]()
        for (other, attributes), count in self._kinds.items():
            having.update(dict.fromkeys(attributes if other == name else (), count))
        return sorted(key for key, count in having.items() if count >= 0.9 * self.names[name])

    def name_rarity(self, name: str) -> float:
        """A slip seldom produces a name that the dictionary hardly uses."""
        return -math.log((self.names[name] + 0.5) / (self._elements + 1))

    def token_rarity(self, token: str) -> float:
        rarity = -math.log((self.tokens[token] + 0.5) / (self._elements + 1))
        # The fewer one-off elements a dictionary has, the less likely one more is to be meant.
        return (
            min(rarity, 3 + 2.5 * math.log(1 + self._rare_tokens))
            if self.names[name_of(token)] <= 1
            else rarity
        )

    @cached_property
    def _rare_tokens(self) -> int:
        return sum(count <= 3 for count in self.tokens.values())

    def value_rarity(self, key: str, value: str) -> float:
        return -math.log((self._values[key, value] + 0.5) / (self._values[key, None] + 1))

    def usual_children(self, parent: str) -> dict[str, int]:
        """The tokens, and TEXT, that elements of this name hold in several entries; commonest first."""
        return self._usual.get(name_of(parent), {})

    def holds(self, parent: str, child: str) -> bool:
        return (name_of(parent), name_of(child)) in self._name_pairs

    def following(self, grandparent: str, parent: str, previous: str) -> Counter[str]:
        """What other entries have at this place, with counts."""
        return self._following.get((grandparent, parent, previous)) or self._following.get(
            (parent, previous), Counter()
        )

    def always_holds(self, parent: str, child: str) -> bool:
        """Whether the child is in nearly every entry that has the parent."""
        return self.pairs[parent, child] >= 0.98 * self._holders[parent]

    @cached_property
    def _holders(self) -> Counter[str]:
        """For each token, the most entries that have it in any one parent."""
        return Counter({child: count for (_, child), count in reversed(self.pairs.most_common())})

    def comes_in_runs(self, parent: str, child: str) -> bool:
        """Whether the parent often has several of the child in a row, as a sense has translations."""
        return self._following.get((parent, child), Counter())[child] * 10 > self.pairs[parent, child]

    def starts_over(self, step: tuple[str, str, str, str, bool]) -> bool:
        """Whether what nearly always opens an entry comes, as it seldom does, in the middle of one."""
        above, parent, previous, child, _ = step
        if above != TOP or previous == START or name_of(previous) == name_of(child):
            return False
        opening, here = (self.following(above, parent, before)[child] for before in (START, previous))
        return opening >= 0.9 * self.pairs[TOP, parent] and here <= 0.05 * opening

    def usual_order(self, parent: str) -> list[str]:
        """The parent's children, arranged so that most steps between them go forward."""
        if parent not in self._orders:
            left, order = set(self.usual_children(parent)), list[str]()
            steps = {token: self._following.get((parent, token), Counter()) for token in left}
            while left:
                into = {token: sum(steps[other][token] for other in left - {token}) for token in left}
                order.append(min(left, key=lambda token: (into[token] / (steps[token].total() + 1), token)))
                left.remove(order[-1])
            self._orders[parent] = order
        return self._orders[parent]

    @cached_property
    def _elements(self) -> int:
        return self.names.total()

    @cached_property
    def _values(self) -> Counter[tuple[str, str | None]]:
        values = Counter[tuple[str, str | None]]()
        for token, count in self.tokens.items():
            for key, value in attributes_of(token):
                values.update({(key, value): count, (key, None): count})
        return values

    @cached_property
    def _usual(self) -> dict[str, dict[str, int]]:
        usual: dict[str, Counter[str]] = defaultdict(Counter)
        for (parent, child), count in self.pairs.items():
            usual[name_of(parent)][child] += count
        return {
            name: {child: n for child, n in held.most_common(60) if n >= 3} for name, held in usual.items()
        }

    @cached_property
    def _name_pairs(self) -> set[tuple[str, str]]:
        return {(parent, name_of(child)) for parent, children in self._usual.items() for child in children}

    @cached_property
    def _following(self) -> dict[tuple[str, ...], Counter[str]]:
        following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for event, count in self.events.items():
            following[event[:3]][event.child] += count
            following[event[1:3]][event.child] += count
        return dict(following)
