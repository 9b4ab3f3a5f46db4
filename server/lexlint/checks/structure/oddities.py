"""What the counts say of an odd step before any repair is tried, and so the most that it can score."""

import math
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from lexlint.checks.structure.backoff import SLIP_RATE
from lexlint.checks.structure.likelihood import A_FEW, MEANINGS, RARE_GAP, StructureModel
from lexlint.checks.structure.needs import LACKS
from lexlint.facts.events import END, START, TEXT, TOP, Event, Step
from lexlint.kinds.rule import Context
from lexlint.scoring import EVEN_ODDS, Evidence, weights_of
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, name_of

RepairKind = Literal[
    "move", "relocate", "order", "insert", "unwrap", "join", "surplus", "rename", "attribute", "split"
]
# A step is the dictionary's own if so many entries have it.
_ESTABLISHED = 3
# Counts and costs beyond these tell no more.
_MOST_SURPRISE, _LARGE_COUNT, WIDE_MARGIN = 14.0, 6.0, 4.0
_MOST_GAIN = 22.0
# The logarithm of a number of usual steps past which a parent may hold nearly anything in any order.
_ANYTHING_GOES = 4.5
# The cost of a step that 1 in 20 take.
_STILL_USUAL = 3.0
# In a file without tags, such a field begins a group.
_LEADING = ("part-of-speech", "number", "example")
# A sign that is not here may be borne out by any kind of repair.
_BORNE_OUT_BY = {
    "misspelt": {"rename", "attribute"},
    "bare": {"attribute"},
    "constant": {"insert"},
    "wordless": {"surplus"},
    "restart": {"split"},
    "unwrapped": {"move"},
}


@dataclass(frozen=True)
class Oddity:
    step: Event
    # Of the step and its parent in the whole dictionary.
    features: dict[str, float]
    # Evidence from beyond the count. Each counts only if the repair bears it out.
    signs: list[str]
    most_gain: float

    def evidence(self, kind: RepairKind, borne_out: Container[str], gain: float, **doubts: float) -> Evidence:
        """`doubts` can only lower the score."""
        signs = {name: 1.0 for name in self.signs if name in borne_out}
        return Evidence(f"repair/{kind}", **self.features, **signs, gain=min(gain, self.most_gain), **doubts)


class Oddities:
    def __init__(self, context: Context) -> None:
        self.model = model = context.shared(StructureModel)
        self.of = lru_cache(200_000)(self._measured)
        self._weights = {kind: weights_of(f"repair/{kind}") for kind in get_args(RepairKind)}
        self._senses, self._known_names = model.dialect.senses, model.known_names
        self._tiers = self._senses | model.dialect.records
        self._sharing = Counter[tuple[str, str, str, bool]]()
        for event, count in model.events.items():
            self._sharing[event[1:]] += count
        # By the parent's name: kinds of step, and how often an element comes with and without text before it.
        self._variety, self._one_offs = Counter[str](), Counter[str]()
        self._children = Counter[tuple[str, bool]]()
        for (parent, _, child, after_text), count in self._sharing.items():
            self._variety[name_of(parent)] += count >= _ESTABLISHED
            self._one_offs[name_of(parent)] += count == 1
            if child != END and count >= _ESTABLISHED:
                self._children[name_of(parent), after_text] += count

    def prose(self, parent: str) -> float:
        """How far the parent is running text: from 0, to 1 where half its children come after text."""
        amid_text, bare = (self._children[name_of(parent), after_text] for after_text in (True, False))
        return min(2 * amid_text / (amid_text + bare + 1), 1.0)

    def _measured(self, step: Step) -> tuple[Oddity | None, float]:
        """The oddity, if the step is one, and the score that the best of repairs could give it."""
        model, (above, parent, previous, child, after_text) = self.model, step
        is_surprising, signs = model.is_surprising(step), self._signs(step)
        if not is_surprising and not signs - {"lack", "essential", "wordless"}:
            return None, -math.inf
        if "essential" in signs and self._is_unfinished(step):
            return None, -math.inf
        # However free the order of running text is, it may need a child, and have fixed points.
        is_free = previous != LACKS and not model.is_foreseen(step)
        surprise, prose = min(model.costs[step], _MOST_SURPRISE), self.prose(parent)
        if previous == LACKS:
            sharing, usual_parts = model.needs.having(parent, child)[1], 0.0
            may_be_a_kind = child in self._senses or "essential" not in signs
            marks = {"common_gap": max(RARE_GAP - surprise, 0.0) if may_be_a_kind else 0.0}
        else:
            parts = {previous, child, TEXT if after_text else END} - {START, END}
            least = min((model.pairs[parent, part] for part in parts), default=1)
            sharing, usual_parts = self._sharing[step[1:]], min(math.log(max(least, 1)) / _LARGE_COUNT, 1)
            marks = self._marks(step)
        if implied := model.dialect.implied:
            is_stray = child != END and name_of(child) not in self._known_names
            marks["unguarded" if is_stray else "untagged"] = is_stray or not model.misspelling(parent, child)
            leads = any(model.dialect.purpose_of([each]) in _LEADING for each in (previous, child))
            marks["in_example"] = model.dialect.purpose_of([child]) == "example-translation"
            marks["among_fields"] = implied.isdisjoint((previous, child)) and not leads
        varieties = [math.log1p(self._variety[name_of(each)]) for each in (parent, above)]
        features = {name: float(value) for name, value in marks.items() if value} | {
            "others": math.log(max(sharing, 1)),
            "alone": 1 / max(sharing, 1),
            "size": math.log(max(model.entries if parent == TOP else model.names[name_of(parent)], 100)) - 7,
            "amid_prose": self.prose(above),
            "usual_parts": usual_parts,
            "prose": prose,
            "usual_parts_in_prose": prose * usual_parts * is_free,
            "variety": varieties[0] - 2,
            "anything_goes": max(*(each - _ANYTHING_GOES for each in varieties), 0.0) * is_free,
            "one_offs": math.log1p(self._one_offs[name_of(parent)]),
        }
        # A slip makes a few odd steps. What is gained beyond those is gained on ordinary ones, of
        # which running text has many.
        most_gain = min((surprise - 2) * (2.5 - 1.25 * prose * is_free), _MOST_GAIN)
        # Nor does it count for much to undo an order that many entries have, of parts that are at home.
        at_home = usual_parts * (1 - features.get("commoner_elsewhere", 0.0))
        most_gain *= 1 - at_home * min(features["others"] / 4, 1)
        most_gain = max(most_gain, _STILL_USUAL)
        oddity = Oddity(Event(*step), features, sorted(signs), most_gain)
        return oddity, self._ceiling(oddity)

    def _signs(self, step: Step) -> set[str]:
        model, (_, parent, previous, child, _) = self.model, step
        is_in_fields = self.prose(parent) < 0.5
        if previous == LACKS:
            tokens = (model.token_named(parent, name) for name in model.needs.of(parent))
            essential = [name_of(token) for token in tokens if model.is_essential(parent, token)]
            if child not in essential or not (is_in_fields or model.costs[step] > RARE_GAP):
                return {"lack"}
            is_alone = essential == [child] and name_of(parent) not in self._tiers
            return {"lack", "essential", "sole_content"} if is_alone else {"lack", "essential"}
        is_new = self._sharing[step[1:]] < _ESTABLISHED
        skipped = self._skipped(step) if is_in_fields and model.is_surprising(step) else ""
        signs = {
            "misspelt": bool(model.misspelling(parent, child)),
            "bare": child != END and self._is_bare(parent, child),
            # In running text a headword may be named anywhere.
            "restart": (is_in_fields or name_of(previous) in self._senses) and model.starts_over(step),
            "unwrapped": is_in_fields and self._is_unwrapped(parent, child),
            "essential": bool(skipped) and model.is_essential(parent, skipped),
            # Only the entry's text can bear this one out.
            "wordless": child != END and model.names[name_of(child)] < _ESTABLISHED,
            "constant": is_new and bool(skipped) and model.always_holds(parent, skipped),
        }
        return {name for name, holds in signs.items() if holds}

    def _is_unfinished(self, step: Step) -> bool:
        """Whether it is one of many entries or senses without a meaning.

        Only their contents tell a gap from a cross-reference, so those are for `incomplete-entry`.
        """
        model, (_, parent, previous, child, _) = self.model, step
        if name_of(parent) not in self._tiers:
            return False
        lacking = model.token_named(parent, child) if previous == LACKS else self._skipped(step)
        having, without = model.needs.having(parent, name_of(lacking))
        is_needed = name_of(lacking) in model.needs.of(parent)
        is_meaning = model.says(parent, lacking) in MEANINGS
        are_many = without > max(A_FEW, SLIP_RATE * having)
        return is_needed and is_meaning and are_many and child in (END, name_of(lacking))

    def _marks(self, step: Step) -> dict[str, float]:
        model, (_, parent, _, child, after_text) = self.model, step
        is_scarce = child != END and model.names[name_of(child)] < _ESTABLISHED
        most = min(model.home_of(child)[0], 400 * max(model.pairs[parent, child], 1))
        names = {name_of(each) for each in (child, *model.following(parent, child, START))}
        names.update(local(key) for key in (model.usual_attributes(name_of(child)) if is_scarce else ()))
        is_known = not names.isdisjoint(self._known_names)
        is_empty = step[2:] == (START, END, False)
        # It may mean something by its attributes alone, as the mark of a loan word does.
        is_a_mark = attributes_of(parent) and not model.needs.of(parent)
        return {
            "empty_parent": is_empty and not is_a_mark,
            "loose_text": after_text and not model.is_for_text(parent),
            "unknown": is_scarce and not is_known,
            "scarce": is_scarce and is_known,
            "commoner_elsewhere": math.log(max(most / max(model.pairs[parent, child], 1), 1)) / _LARGE_COUNT,
            "needed_elsewhere": child != END and self._is_needed_elsewhere(parent, child),
        }

    def _skipped(self, step: Step) -> str:
        """What mostly comes here, if the child would be usual after it."""
        model, (above, parent, previous, child, after_text) = self.model, step
        following = model.following(above, parent, previous)
        expected = max(following, key=following.__getitem__, default=END)
        is_enough = model.costs[above, parent, expected, child, after_text] < model.costs[step] - _STILL_USUAL
        return expected if is_enough and expected != END else ""

    def _is_bare(self, parent: str, child: str) -> bool:
        """Whether the child lacks an attribute that all but a few of its name have here."""
        model = self.model
        usual = model.token_named(parent, name_of(child))
        is_rare = model.pairs[parent, child] * 100 < model.pairs[parent, usual]
        return is_rare and set(attributes_of(child)) < set(attributes_of(usual))

    def _is_unwrapped(self, parent: str, child: str) -> bool:
        """Whether the parent nearly always has an element that nearly always has the child."""
        model = self.model
        wrappers = (
            model.token_named(parent, name) for name in model.needs.of(parent) if name != name_of(parent)
        )
        return any(
            name_of(child) in model.needs.of(wrapper)
            and model.pairs[parent, child] * 5 < model.pairs[wrapper, child]
            for wrapper in wrappers
        )

    def _is_needed_elsewhere(self, parent: str, child: str) -> bool:
        """Whether the child is a stranger here, and the word or meaning that another parent needs."""
        most, home = self.model.home_of(child)
        return (
            self.model.pairs[parent, child] * 50 < most
            and name_of(child) not in (name_of(parent), *self.model.needs.of(parent))
            and name_of(child) in self.model.needs.of(home)
            and self.model.is_essential(home, child)
        )

    def _ceiling(self, oddity: Oddity) -> float:
        known = [("bias", 1.0), ("gain", oddity.most_gain), *oddity.features.items()]
        bearers = (
            _BORNE_OUT_BY
            if oddity.step.previous == LACKS
            else _BORNE_OUT_BY | {"essential": {"insert", "order"}}
        )
        return EVEN_ODDS + max(
            sum([weights.get(name, 0.0) * value for name, value in known])
            + sum([max(weights[name], 0.0) for name in oddity.signs if kind in bearers.get(name, {kind})])
            for kind, weights in self._weights.items()
        )
