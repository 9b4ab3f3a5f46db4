"""How a dictionary uses its tags, in plain counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import msgspec
import numpy as np

from lexlint.arrays import distinct
from lexlint.facts.block import Block, Kind
from lexlint.facts.events import END, START, TEXT, TOP, Event, Step
from lexlint.xml.tokens import name_of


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
            for event, entries in block.events.items():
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


class Usage:
    def __init__(self, counts: StructureCounts) -> None:
        self.entries = counts.entries
        self.events = dict(counts.events)
        self.pairs = Counter({(parent, child): count for parent, child, count in counts.pairs})
        self.tokens, self.names = Counter[str](), Counter[str]()
        self.kinds = Counter[tuple[str, tuple[str, ...]]]()
        for kind, count in counts.kinds:
            self.tokens[kind.token] += count
            self.names[name_of(kind.token)] += count
            self.kinds[name_of(kind.token), kind.attributes] += count
        self._orders: dict[str, list[str]] = {}

    def usual_children(self, parent: str) -> dict[str, int]:
        """The tokens, and TEXT, that elements of this name hold in several entries; commonest first."""
        return self._usual.get(name_of(parent), {})

    def holds(self, parent: str, child: str) -> bool:
        return (name_of(parent), name_of(child)) in self._name_pairs

    def has_seen(self, step: Step) -> bool:
        """Whether any entry has an element of this name right after one of that, in such a parent."""
        return step[1] == TOP or tuple(map(name_of, step[1:4])) in self.name_steps

    def always_holds(self, parent: str, child: str) -> bool:
        """Whether the child is in nearly every entry that has the parent."""
        return self.pairs[parent, child] >= 0.98 * self.holders[parent]

    def following(self, grandparent: str, parent: str, previous: str) -> Counter[str]:
        """What other entries have at this place, with counts."""
        return self._following.get((grandparent, parent, previous)) or self._following.get(
            (parent, previous), Counter()
        )

    def starts_over(self, step: Step) -> bool:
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

    def needed_attributes(self, name: str) -> list[str]:
        """Those outside the token that nearly every element of this name has."""
        return sorted(key for key, count in self._attributes(name).items() if count >= 0.9 * self.names[name])

    def usual_attributes(self, name: str) -> list[str]:
        """Those outside the token that more than a few elements of this name have."""
        return sorted(
            key for key, count in self._attributes(name).items() if count >= 0.05 * self.names[name]
        )

    def home_of(self, token: str) -> tuple[int, str]:
        """The parent in which most entries have the token, and how many do."""
        return self._homes.get(token, (0, TOP))

    def _attributes(self, name: str) -> Counter[str]:
        having = Counter[str]()
        for (other, attributes), count in self.kinds.items():
            having.update(dict.fromkeys(attributes if other == name else (), count))
        return having

    @cached_property
    def holders(self) -> Counter[str]:
        """For each token, the most entries that have it in any one parent."""
        return Counter({child: count for (_, child), count in reversed(self.pairs.most_common())})

    @cached_property
    def _homes(self) -> dict[str, tuple[int, str]]:
        return {child: (count, parent) for (parent, child), count in reversed(self.pairs.most_common())}

    @cached_property
    def _usual(self) -> dict[str, dict[str, int]]:
        usual: dict[str, Counter[str]] = defaultdict(Counter)
        for (parent, child), count in self.pairs.items():
            usual[name_of(parent)][child] += count
        return {
            name: {child: n for child, n in held.most_common(60) if n >= 3} for name, held in usual.items()
        }

    @cached_property
    def name_steps(self) -> Counter[tuple[str, ...]]:
        """By the names of parent, previous child and child."""
        steps = Counter[tuple[str, ...]]()
        for event, count in self.events.items():
            steps[tuple(map(name_of, event[1:4]))] += count
        return steps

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
