"""The tree-aware language model: which child comes next, given the nodes above and before it.

A cost is the negative natural logarithm of a probability.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import chain, pairwise, takewhile

from lexlint.checks.structure.backoff import Backoff
from lexlint.checks.structure.needs import KEY, LACKS, Needs
from lexlint.facts.events import END, TEXT, TOP, Event, Step
from lexlint.facts.slips import is_slip
from lexlint.facts.usage import StructureCounts, Usage
from lexlint.formats.dialect import Dialect, Purpose
from lexlint.kinds.rule import Context
from lexlint.xml.tokens import attributes_of, language_of, name_of

# About 1 in 150; and in running text, where nearly anything may come next, 1 in 13,000.
_SURPRISING, _SURPRISING_IN_PROSE = 5.0, 9.5
# Text is given a wide allowance for the sake of prose. An element that never holds any gets none.
_NEVER_TEXT = 3.0
# About 1 in 60. Where more lack a child than that, they may be a kind of entry of their own.
RARE_GAP = 4.1
_MANY_LANGUAGES = 10
MEANINGS = {"translation", "definition"}


def _child_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous = name_of(event.parent), name_of(event.previous)
    return event[:3], event[1:3], (parent, previous), parent, ()


def _text_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous, child = map(name_of, event[1:4])
    return event[:4], (parent, previous, child), (parent, previous[0] == "#", child == END), parent


@lru_cache(maxsize=1 << 14)
def is_misspelt(found: str, meant: str) -> bool:
    """Whether the tokens differ by one slip, in the name or in one value."""
    old, new = ({"": name_of(token), **dict(attributes_of(token))} for token in (found, meant))
    differing = [key for key in old if old[key] != new.get(key)]
    if old.keys() != new.keys() or len(differing) != 1:
        return False
    ours, theirs = old[differing[0]], new[differing[0]]
    # Nearly any three letters are the code of some language.
    is_another_language = ours == language_of(found) and len(ours) == len(theirs) == 3
    return is_slip(ours, theirs) and not (is_another_language and ours.lower() != theirs.lower())


class _Costs(dict[Step, float]):
    def __init__(self, compute: Callable[[Event], float]) -> None:
        self._compute = compute

    def __missing__(self, event: Step) -> float:
        if len(self) > 200_000:
            self.clear()
        self[event] = cost = self._compute(Event(*event))
        return cost


class StructureModel(Usage):
    def __init__(self, counts: StructureCounts, needs: Needs, dialect: Dialect) -> None:
        super().__init__(counts)
        self.needs, self._dialect = needs, dialect
        self._purposes: dict[tuple[str, str, int], Purpose | None] = {}
        children = ((_child_contexts(event), event.child, count) for event, count in counts.events)
        texts = ((_text_contexts(event), event.after_text, count) for event, count in counts.events)
        self._children = Backoff(children, base=1 / (len(self.tokens) + 2), novelty=2.0)
        self._texts = Backoff(texts, base=0.5, novelty=10.0)
        self.costs = _Costs(self._cost)
        self._misspellings: dict[tuple[str, str], list[str]] = {}
        self._wrappers: dict[tuple[str, str], list[tuple[str, ...]]] = {}
        languages = {(name_of(token), language_of(token)) for token in self.tokens}
        counts_by_name = Counter(name for name, _ in languages)
        self._polyglots = {name for name, count in counts_by_name.items() if count > _MANY_LANGUAGES}
        self._elements = self.names.total()
        self._rare_tokens = sum(count <= 3 for count in self.tokens.values())
        self._values = Counter[tuple[str, str | None]]()
        for token, count in self.tokens.items():
            for key, value in attributes_of(token):
                self._values.update({(key, value): count, (key, None): count})

    def _cost(self, event: Event) -> float:
        if event.previous == LACKS:
            having, lacking = self.needs.having(event.parent, event.child)
            return math.log(having / max(lacking - 0.5, 0.5))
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
        """By the counts alone."""
        cost = self.costs[step]
        if step[2] == LACKS:
            return cost >= RARE_GAP or self.is_essential(step[1], self.token_named(step[1], step[3]))
        if cost < _SURPRISING:
            return False
        _, parent, _, child, after_text = step
        if not after_text and self._only_names_a_language(step):
            return False
        here = self.pairs[parent, child]
        if after_text and here > 1 and self.pairs[parent, TEXT] * 2 > self.holders[parent]:
            return cost >= _SURPRISING_IN_PROSE
        # An element that is rare everywhere, and at home here, surprises only by being rare.
        is_at_home = 2 < here == self.holders[child]
        return cost >= _SURPRISING + (max(self.name_rarity(name_of(child)) - 4, 0) if is_at_home else 0)

    def _only_names_a_language(self, step: Step) -> bool:
        """Whether the step is usual but for a language, where any may be named, as for a loan word."""
        parent, previous, child = map(name_of, step[1:4])
        is_open = any(language_of(token) and name_of(token) in self._polyglots for token in step[2:4])
        return is_open and self.name_steps[parent, previous, child] >= 3

    def token_named(self, parent: str, name: str) -> str:
        """The parent's commonest child of this name."""
        return next((each for each in self.usual_children(parent) if name_of(each) == name), name)

    def says(self, parent: str, child: str, depth: int = 3) -> Purpose | None:
        """What the child is for, or else what the children that it nearly always has are for."""
        if (parent, child, depth) not in self._purposes:
            dialect, path = self._dialect, [parent, child]
            own = (dialect.purpose_of(path, key) for key in ("", *sorted(dialect.texts)))
            inner = (
                self.says(child, self.token_named(child, name), depth - 1)
                for name in self.needs.of(child)
                if depth
            )
            found = next(filter(None, chain(own, inner)), None)
            self._purposes[parent, child, depth] = "definition" if name_of(child) in dialect.senses else found
        return self._purposes[parent, child, depth]

    def is_essential(self, parent: str, child: str) -> bool:
        """Whether the child is a headword or a meaning, or the very words of a variant or an example."""
        purpose = self.says(parent, child)
        if purpose in ("form", "example"):
            return self.says(TOP, child) != purpose
        return purpose == "headword" or purpose in MEANINGS

    def wrappers(self, parent: str, child: str) -> list[tuple[str, ...]]:
        """The likeliest elements, and pairs of one inside another, to stand between the two."""
        if (parent, child) not in self._wrappers:

            def likelihood(path: tuple[str, ...]) -> float:
                links = pairwise((parent, *path, child))
                return math.prod((self.pairs[link] + 0.1) / (self.holders[link[0]] + 1) for link in links)

            usual, here = self.usual_children(parent), self.pairs[parent, child]
            single = [(token,) for token in usual if self.holds(token, child)]
            double = [
                (outer, inner)
                for outer in (usual if here * 20 < self.entries else ())
                for inner in self.usual_children(outer)
                if self.pairs[inner, child] > 20 * here
            ]
            self._wrappers[parent, child] = [
                *nlargest(6, single, likelihood),
                *nlargest(3, double, likelihood),
            ]
        return self._wrappers[parent, child]

    def is_for_text(self, token: str) -> bool:
        """Whether text is at home in it, and not there by a slip made several times."""
        return self.pairs[token, TEXT] * 10 > self.holders[token]

    def misspelling(self, parent: str, token: str) -> list[str]:
        """The far commoner children of the parent whose name or one value the token misses by a slip."""
        if (parent, token) not in self._misspellings:
            least = 10 * self.tokens[token] if token != END else math.inf
            usual = takewhile(lambda pair: pair[1] > least / 10, self.usual_children(parent).items())
            self._misspellings[parent, token] = [
                other for other, _ in usual if self.tokens[other] > least and is_misspelt(token, other)
            ]
        return self._misspellings[parent, token]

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
    return StructureModel(
        context.model.counts, Needs(context.model.habits.get(KEY, {})), context.dictionary.dialect
    )
