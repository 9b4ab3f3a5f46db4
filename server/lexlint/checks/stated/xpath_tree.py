"""XPath 1.0 as a tree, so that a rule can be vetted, costed and rewritten before anything runs it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

Type = Literal["nodes", "string", "number", "boolean"]


class Signature(NamedTuple):
    result: Type
    # The last holds for any further arguments.
    parameters: tuple[Type, ...]
    fewest: int
    most: int


def _takes(result: Type, *parameters: Type, optional: int = 0) -> Signature:
    return Signature(result, parameters, len(parameters) - optional, len(parameters))


# All that a rule may call. None of them reaches outside the entry.
FUNCTIONS = {
    "boolean": _takes("boolean", "boolean"),
    "ceiling": _takes("number", "number"),
    "concat": Signature("string", ("string",), 2, 100),
    "contains": _takes("boolean", "string", "string"),
    "count": _takes("number", "nodes"),
    "current": _takes("nodes"),
    "false": _takes("boolean"),
    "floor": _takes("number", "number"),
    "lang": _takes("boolean", "string"),
    "last": _takes("number"),
    "local-name": _takes("string", "nodes", optional=1),
    "matches": _takes("boolean", "string", "string", "string", optional=1),
    "name": _takes("string", "nodes", optional=1),
    "normalize-space": _takes("string", "string", optional=1),
    "not": _takes("boolean", "boolean"),
    "number": _takes("number", "number", optional=1),
    "position": _takes("number"),
    "round": _takes("number", "number"),
    "starts-with": _takes("boolean", "string", "string"),
    "string": _takes("string", "string", optional=1),
    "string-length": _takes("number", "string", optional=1),
    "substring": _takes("string", "string", "number", "number", optional=1),
    "substring-after": _takes("string", "string", "string"),
    "substring-before": _takes("string", "string", "string"),
    "sum": _takes("number", "nodes"),
    "translate": _takes("string", "string", "string", "string"),
    "true": _takes("boolean"),
}
UPWARD = ("parent", "ancestor", "ancestor-or-self")
SIDEWAYS = ("following-sibling", "preceding-sibling")
DOWNWARD = ("descendant", "descendant-or-self")
AXES = ("self", "child", "attribute", *DOWNWARD, *UPWARD, *SIDEWAYS)
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True, eq=False)
class Constant:
    value: str
    type: Type


@dataclass(frozen=True, eq=False)
class Call:
    name: str
    arguments: tuple[Expression, ...]

    @property
    def type(self) -> Type:
        return FUNCTIONS[self.name].result

    @property
    def typed_arguments(self) -> Iterator[tuple[Expression, Type]]:
        wanted = FUNCTIONS[self.name].parameters
        return ((each, wanted[min(n, len(wanted) - 1)]) for n, each in enumerate(self.arguments))


@dataclass(frozen=True, eq=False)
class Operation:
    """`or`, `and` and `|` have any number of operands."""

    sign: str
    operands: tuple[Expression, ...]

    @property
    def type(self) -> Type:
        if self.sign == "|":
            return "nodes"
        return "boolean" if self.sign in ("or", "and", *COMPARISONS) else "number"


@dataclass(frozen=True)
class Step:
    axis: str
    # A name with no prefix but `xml`, or one of `*`, `node()` and `text()`.
    test: str
    predicates: tuple[Expression, ...] = ()

    @property
    def name(self) -> str:
        """Of the element that it looks for, if it looks for one by name."""
        return "" if self.axis == "attribute" or self.test[-1] in "*)" else self.test


@dataclass(frozen=True, eq=False)
class Path:
    steps: tuple[Step, ...]
    # What the steps start from, and the predicates on that, as in `(a | b)[1]/c`.
    start: Expression | None = None
    predicates: tuple[Expression, ...] = ()
    type: Type = "nodes"


Expression = Constant | Call | Operation | Path
# The steps that `.` and `//` stand for.
HERE, ANY_DEPTH = Step("self", "node()"), Step("descendant-or-self", "node()")


def parts_of(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Call(_, parts) | Operation(_, parts):
            return parts
        case Path(steps, start, predicates):
            return (
                *filter(None, [start]),
                *predicates,
                *(each for step in steps for each in step.predicates),
            )
    return ()


def calls(expression: Expression, *names: str) -> bool:
    is_one = isinstance(expression, Call) and expression.name in names
    return is_one or any(calls(part, *names) for part in parts_of(expression))


def choices_of(pattern: Expression) -> list[Path]:
    """The paths that `|` joins."""
    is_union = isinstance(pattern, Operation) and pattern.sign == "|"
    return [each for each in (parts_of(pattern) if is_union else [pattern]) if isinstance(each, Path)]
