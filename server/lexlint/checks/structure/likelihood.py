"""The tree-aware language model: which child comes next, given the nodes above and before it.

A cost is the negative natural logarithm of a probability.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import chain, pairwise, takewhile

from rapidfuzz.distance import OSA

from lexlint.checks.structure.backoff import Backoff
from lexlint.checks.structure.needs import KEY, LACKS, Needs
from lexlint.facts.events import END, TEXT, TOP, Event, Step
from lexlint.facts.slips import is_slip
from lexlint.facts.usage import Usage
from lexlint.formats.dialect import Purpose
from lexlint.kinds.rule import Context
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, name_of

# About 1 in 150; and in running text, where nearly anything may come next, 1 in 13,000.
_SURPRISING, _SURPRISING_IN_PROSE = 5.0, 9.5
# Text is given a wide allowance for the sake of prose. An element that never holds any gets none.
_NEVER_TEXT = 3.0
# About 1 in 60. Where more lack a child than that, they may be a kind of entry of their own.
RARE_GAP = 4.1
_MANY_LANGUAGES = A_FEW = 10
MEANINGS = {"translation", "definition"}


def _child_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous = name_of(event.parent), name_of(event.previous)
    return event[:3], event[1:3], (parent, previous), parent, ()


def _text_contexts(event: Event) -> Sequence[Hashable]:
    parent, previous, child = map(name_of, event[1:4])
    return event[:4], (parent, previous, child), (parent, previous[0] == "#", child == END), parent


@lru_cache(maxsize=1 << 14)
def differences(found: str, meant: str) -> Mapping[str, tuple[str | None, str | None]]:
    """The attributes in which two tokens differ, with the value in each. The name is one, with no key."""
    old, new = ({"": name_of(token), **dict(attributes_of(token))} for token in (found, meant))
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


@lru_cache(maxsize=1 << 14)
def is_misspelt(found: str, meant: str) -> bool:
    """Whether the tokens differ by one slip, in the name or in one value."""
    (ours, theirs), *more = differences(found, meant).values() or [(None, None)]
    if more or ours is None or theirs is None:
        return False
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
    def __init__(self, context: Context) -> None:
        super().__init__(counts := context.model.counts)
        self.needs, self.dialect = Needs(context.model.habits.get(KEY, {})), context.dictionary.dialect
        self.documents = context.dictionary.documents
        children = ((_child_contexts(event), event.child, count) for event, count in counts.events)
        texts = ((_text_contexts(event), event.after_text, count) for event, count in counts.events)
        self._children = Backoff(children, base=1 / (len(self.tokens) + 2), novelty=2.0)
        self._texts = Backoff(texts, base=0.5, novelty=10.0)
        self.costs = _Costs(self._cost)
        self.says, self.wrappers = cache(self._says), cache(self._wrappers)
        self.known_names = self.dialect.vocabulary()
        self.misspelling = cache(self._misspelling)
        languages = {(name_of(token), language_of(token)) for token in self.tokens}
        counts_by_name = Counter(name for name, _ in languages)
        self._polyglots = {name for name, count in counts_by_name.items() if count > _MANY_LANGUAGES}
        self._names_following = defaultdict[tuple[str, str], Counter[str]](Counter)
        for (parent, previous, child), count in self.name_steps.items():
            self._names_following[parent, previous][child] = count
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
        has_no_text = not self.holds(event.parent, TEXT) and self.names[name_of(event.parent)] >= 20
        return cost + _NEVER_TEXT if event.after_text and has_no_text else cost

    def is_surprising(self, step: Step) -> bool:
        """By the counts alone."""
        cost, (_, parent, previous, child, after_text) = self.costs[step], step
        if previous == LACKS:
            return cost >= RARE_GAP or self.is_essential(parent, self.token_named(parent, child))
        if cost < _SURPRISING:
            return False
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

    def is_established(self, parent: str, child: str) -> bool:
        """Whether more than a few entries have it there."""
        return self.pairs[parent, child] > A_FEW

    def stands_in_for(self, parent: str, child: str, usual: str) -> bool:
        """Whether several entries give their meaning with the child instead, as by a definition."""
        are_meanings = {self.says(parent, child), self.says(parent, usual)} <= MEANINGS
        return are_meanings and self.is_established(parent, child)

    def is_foreseen(self, step: Step) -> bool:
        """Whether one name nearly always comes at this point, as the headword comes first even in prose."""
        following = self._names_following[name_of(step[1]), name_of(step[2])]
        return max(following.values(), default=0) >= max(0.97 * following.total(), 50)

    def token_named(self, parent: str, name: str) -> str:
        """The parent's commonest child of this name."""
        return next((each for each in self.usual_children(parent) if name_of(each) == name), name)

    def insertion_cost(self, step: Step, token: str) -> float:
        """What it costs more to have an element with the token before the step's child."""
        above, parent, previous, child, after_text = step
        into, out_of = (above, parent, previous, token, False), (above, parent, token, child, after_text)
        return self.costs[into] + self.costs[out_of] - self.costs[step]

    def _says(self, parent: str, child: str, depth: int = 3) -> Purpose | None:
        """What the child is for, or else what the children that it nearly always has are for."""
        if name_of(child) in self.dialect.senses:
            return "definition"
        own = (self.dialect.purpose_of([parent, child], key) for key in ("", *sorted(self.dialect.texts)))
        needed = self.needs.of(child) if depth else []
        inner = (self.says(child, self.token_named(child, name), depth - 1) for name in needed)
        return next(filter(None, chain(own, inner)), None)

    def is_essential(self, parent: str, child: str) -> bool:
        """Whether the child is a headword or a meaning, or the very words of a variant or an example."""
        purpose = self.says(parent, child)
        if purpose in ("form", "example"):
            return self.says(TOP, child) != purpose
        return purpose == "headword" or purpose in MEANINGS

    def _wrappers(self, parent: str, child: str) -> list[tuple[str, ...]]:
        """The likeliest elements, and pairs of one inside another, to stand between the two."""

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
        return [*nlargest(6, single, likelihood), *nlargest(3, double, likelihood)]

    def is_for_text(self, token: str) -> bool:
        """Whether text is at home in it, and not there by a slip made several times."""
        return self.pairs[token, TEXT] * 10 > self.holders[token]

    def _misspelling(self, parent: str, token: str) -> list[str]:
        """The far commoner children of the parent whose name or one value the token misses by a slip."""
        least = 10 * self.tokens[token] if token != END else math.inf
        usual = takewhile(lambda pair: pair[1] > least / 10, self.usual_children(parent).items())
        return [other for other, _ in usual if self.tokens[other] > least and self._is_near(token, other)]

    def _is_near(self, token: str, other: str) -> bool:
        """Markers are short, so one that is unknown is a slip for any that it nearly is."""
        if self.dialect.implied and token not in self.known_names:
            return token.startswith(other) or OSA.distance(token.lower(), other.lower()) <= 1
        return is_misspelt(token, other)

    def is_clerical(self, attribute: str) -> bool:
        return local(attribute) in self.dialect.ids or local(attribute) in self.dialect.bookkeeping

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
