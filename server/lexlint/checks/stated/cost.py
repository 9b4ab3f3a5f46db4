"""An upper bound on the work of a rule in an entry. libxml2 cannot be interrupted, so it is asked first.

The bound follows the nodes at which each part of an expression is evaluated, over the whole entry. It
keeps both how many evaluations there are and how often one node can be among them: a step down from
every sense visits each node only a few times, however many senses there are.
"""

from collections.abc import Callable
from typing import NamedTuple

from lexlint.checks.stated.xpath_tree import (
    COMPARISONS,
    DOWNWARD,
    SIDEWAYS,
    Call,
    Constant,
    Expression,
    Operation,
    Path,
    Step,
    choices_of,
)

# Work is counted in bytes handled, each about a nanosecond. An operation and a visit to a node cost more.
_OPERATION, _VISIT = 60, 5
# What a rule may spend on an entry: so much for each of its bytes, and so much in all.
WORK_PER_BYTE, MOST_WORK = 50_000, 1_000_000_000
# Each byte of one argument may be compared with each of the next.
_SEARCHING = ("contains", "substring-before", "substring-after", "translate")


class Extent(NamedTuple):
    """Of some nodes of an entry: their number, and the most and all bytes that they hold."""

    number: float
    longest: float
    total: float


class Size(NamedTuple):
    # Texts and attributes are nodes too.
    nodes: float
    depth: float
    children: float
    attributes: float
    # Of the elements with a name; of all attributes for `@`, and of all nodes for no name.
    extent: Callable[[str], Extent]


class _Flow(NamedTuple):
    """The nodes that an expression gives, over all its evaluations."""

    number: float
    # How often one node may be among them, and how many one evaluation may give.
    repeats: float
    at_once: float
    extent: Extent

    @property
    def text(self) -> "_Text":
        longest = self.extent.longest
        return _Text(min(self.number * longest, self.repeats * self.extent.total), longest)


class _Text(NamedTuple):
    total: float
    longest: float


def allowance(size_in_bytes: float) -> float:
    return min(WORK_PER_BYTE * size_in_bytes, MOST_WORK)


def work(context: Expression, assertion: Expression, size: Size) -> float:
    meter = _Meter(size)
    for path in choices_of(context):
        extent = size.extent("")
        found = meter.nodes(path, _Flow(size.nodes, 1, 1, extent))
        meter.current = found._replace(number=min(found.number, found.extent.number), repeats=1, at_once=1)
        meter.value(assertion, meter.current)
    return meter.work


def rough_work(context: Expression, assertion: Expression, measures: tuple[int, ...]) -> float:
    """No less than `work`, from the four numbers of an entry's `Size` and its bytes."""
    nodes, depth, children, attributes, size = measures
    extent = Extent(nodes, size, size * (depth + 1))
    return work(context, assertion, Size(nodes, depth, children, attributes, lambda name: extent))


class _Meter:
    def __init__(self, size: Size) -> None:
        self.size, self.work = size, 0.0
        self.current = _Flow(0, 0, 0, Extent(0, 0, 0))

    def value(self, expression: Expression, at: _Flow, as_text: bool = False) -> _Text:
        """Adds the work of evaluating it at each of these nodes."""
        self.work += _OPERATION * at.number
        text = _Text(30 * at.number, 30)
        match expression:
            case _ if expression.type == "nodes":
                found = self.nodes(expression, at)
                text = found.text if as_text else _Text(0, 0)
            case Constant(value):
                text = _Text(len(value.encode()) * at.number, len(value.encode()))
            case Call():
                given = self._call(expression, at)
                text = given if expression.type == "string" else text
            case Operation(sign, (one, other)) if sign in COMPARISONS:
                (these, many), (those, others) = self._compared(one, at), self._compared(other, at)
                self.work += these.total * others + those.total * many + _VISIT * at.number * many * others
            case Operation(_, operands):
                for operand in operands:
                    self.value(operand, at, expression.type == "number")
        self.work += text.total
        return text

    def _compared(self, operand: Expression, at: _Flow) -> tuple[_Text, float]:
        if operand.type != "nodes":
            return self.value(operand, at), 1
        found = self.nodes(operand, at)
        return found.text, found.at_once

    def _call(self, call: Call, at: _Flow) -> _Text:
        texts = [
            self.value(each, at, call.name not in ("not", "boolean", "count")) for each in call.arguments
        ]
        if not texts and call.name not in ("position", "last", "true", "false"):
            texts = [at.text]
        if call.name in _SEARCHING:
            self.work += texts[0].total * (texts[1].longest + texts[-1].longest * (call.name == "translate"))
        total, longest = sum(each.total for each in texts), sum(each.longest for each in texts)
        self.work += total * (len(texts) if call.name == "concat" else _VISIT)
        if call.name == "translate" and texts[2].longest:  # A character of one byte may become one of four.
            return _Text(4 * texts[0].total, 4 * texts[0].longest)
        return _Text(total, longest) if call.name == "concat" or not texts else texts[0]

    def nodes(self, expression: Expression, at: _Flow) -> _Flow:
        if isinstance(expression, Operation):
            flows = [self.nodes(each, at) for each in expression.operands]
            number, repeats, at_once = map(sum, zip(*(flow[:3] for flow in flows), strict=True))
            self.work += number * at_once
            counts, longests, totals = zip(*(flow.extent for flow in flows), strict=True)
            return _Flow(number, repeats, at_once, Extent(sum(counts), max(longests), sum(totals)))
        if not isinstance(expression, Path):
            return _Flow(at.number, at.number, 1, self.current.extent)
        flow = self.nodes(expression.start, at) if expression.start else at._replace(at_once=1)
        flow = self._filtered(flow, expression.predicates, at.number, 1)
        for step in expression.steps:
            flow = self._step(step, flow, at.number)
        if flow.at_once > 1:  # Putting two nodes in order may walk along their siblings.
            self.work += flow.number * (self.size.children + self.size.depth)
        return flow

    def _step(self, step: Step, at: _Flow, evaluations: float) -> _Flow:
        size = self.size
        # How many nodes the axis has from one node, and from how many it leads to the same one.
        reach, sources = {
            "self": (1, 1),
            "child": (size.children, 1),
            "attribute": (size.attributes, 1),
            "parent": (1, size.children + size.attributes),
            **dict.fromkeys(DOWNWARD, (size.nodes, size.depth)),
            **dict.fromkeys(SIDEWAYS, (size.children, size.children)),
        }.get(step.axis, (size.depth, size.nodes))
        is_same = step.axis == "self" and not step.name
        extent = at.extent if is_same else size.extent("@" if step.axis == "attribute" else step.name)
        repeats = min(at.repeats * sources, at.number)
        self.work += _OPERATION * at.number + _VISIT * min(at.number * reach, repeats * size.nodes)
        number = min(at.number * reach, repeats * extent.number)
        flow = _Flow(number, repeats, min(at.at_once * reach, extent.number), extent)
        flow = self._filtered(flow, step.predicates, at.number, at.at_once)
        if at.at_once > 1 and sources > 1:  # Each node is looked for among those found before it.
            self.work += flow.number * flow.at_once
        return flow._replace(
            number=min(flow.number, evaluations * flow.at_once), repeats=min(repeats, evaluations)
        )

    def _filtered(
        self, flow: _Flow, predicates: tuple[Expression, ...], lists: float, lists_at_once: float
    ) -> _Flow:
        for predicate in predicates:
            self.value(predicate, flow)
            if isinstance(predicate, Constant) and predicate.type == "number":
                flow = flow._replace(number=min(flow.number, lists), at_once=min(flow.at_once, lists_at_once))
        return flow
