"""Writes a rule's XPath out again, for the tree in which it is to run."""

from collections.abc import Callable
from dataclasses import dataclass

from lexlint.checks.stated.xpath_tree import (
    COMPARISONS,
    HERE,
    SIDEWAYS,
    UPWARD,
    Call,
    Constant,
    Expression,
    Operation,
    Path,
    Step,
    Type,
    calls,
)


def is_positional(step: Step) -> bool:
    return any(each.type == "number" or calls(each, "position", "last") for each in step.predicates)


def literal(text: str) -> str:
    """Only XPath 2.0 can have both kinds of quotation mark in one."""
    return '"{}"'.format(text.replace('"', '""')) if "'" in text else f"'{text}'"


@dataclass(frozen=True)
class Writer:
    # The attributes that the dictionary writes with a prefix, which a rule may leave out.
    prefixed: frozenset[str]
    # Predicates that keep a step inside the entry.
    upward: str
    # Whether an element of this name can only be an entry or in one, so that a step up to it needs none.
    is_inner: Callable[[str], bool]
    sideways: str = ""
    # For elements, with its colon.
    prefix: str = ""
    current: str = "current()"
    # XPath 2.0 refuses the conversions that 1.0 makes by itself.
    spells_out_conversions: bool = False
    # Writes a text.
    literal: Callable[[str], str] = literal
    # Turns a pattern, and its flags if it has any, into those that are to be written.
    regular_expression: Callable[..., tuple[str, ...]] = lambda *given: given

    def write(self, expression: Expression) -> str:
        match expression:
            case Constant(value, "string"):
                return self.literal(value)
            case Constant(value):
                return value
            case Call("current"):
                return self.current
            case Call("matches", (text, *rest)):
                given = self.regular_expression(*(each.value for each in rest if isinstance(each, Constant)))
                return f"matches({', '.join([self._converted(text, 'string'), *map(self.literal, given)])})"
            case Call("name" | "local-name", arguments):
                return f"local-name({''.join(f'({self.write(each)})[1]' for each in arguments)})"
            case Call(name):
                return f"{name}({', '.join(self._as(*each) for each in expression.typed_arguments)})"
            case Operation(sign, operands):
                return f" {sign} ".join(self._operand(each, expression) for each in operands)
            case Path(steps, start, predicates):
                head = [f"({self.write(start)}){self._predicates(predicates)}"] if start else []
                return "/".join(head + self._steps(steps))

    def _steps(self, steps: tuple[Step, ...]) -> list[str]:
        """`//name` is much quicker as one step."""
        written: list[str] = []
        for step in steps:
            is_deep = written[-1:] == ["descendant-or-self::node()"]
            if is_deep and step.axis == "child" and not is_positional(step):
                written[-1] = self.step(Step("descendant", step.test, step.predicates))
            else:
                written.append(self.step(step))
        return written

    def pattern(self, path: Path) -> str:
        """A context, in the short form that XSLT demands."""
        return "/".join(self.step(step) if step.axis == "child" else "" for step in path.steps)

    def step(self, step: Step) -> str:
        test, predicates = step.test, self._predicates(step.predicates)
        if step.axis == "attribute":
            return (f"@*[local-name()='{test}']" if test in self.prefixed else f"@{test}") + predicates
        if step == HERE:
            return "."
        may_leave = step.axis in UPWARD and not self.is_inner(step.name)
        guard = self.upward if may_leave else self.sideways if step.axis in SIDEWAYS else ""
        name = self.prefix + test if step.name and ":" not in test else test
        return f"{'' if step.axis == 'child' else f'{step.axis}::'}{name}{guard}{predicates}"

    def _predicates(self, predicates: tuple[Expression, ...]) -> str:
        return "".join(f"[{self.write(each)}]" for each in predicates)

    def _as(self, expression: Expression, wanted: Type) -> str:
        is_needed = self.spells_out_conversions and wanted in ("string", "number")
        return self._converted(expression, wanted) if is_needed else self.write(expression)

    def _converted(self, expression: Expression, wanted: Type) -> str:
        written = self.write(expression)
        if expression.type == wanted:
            return written
        return f"{wanted}(({written})[1])" if expression.type == "nodes" else f"{wanted}({written})"

    def _operand(self, operand: Expression, operation: Operation) -> str:
        written, types = self._as(operand, operation.type), {each.type for each in operation.operands}
        if self.spells_out_conversions and operation.sign in COMPARISONS:
            is_equality = operation.sign in ("=", "!=")
            if is_equality and "boolean" in types:
                return f"boolean({written})"
            if operand.type != "number" and ("number" in types or not is_equality):
                return f"({written})/number()" if operand.type == "nodes" else f"number({written})"
        return f"({written})" if isinstance(operand, Operation) else written
