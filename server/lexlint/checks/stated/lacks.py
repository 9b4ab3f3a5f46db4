"""Says what an element lacks, where the rule that it breaks asks for nothing but children and attributes."""

from lexlint.checks.stated.xpath_tree import (
    ANY_DEPTH,
    HERE,
    Call,
    Constant,
    Expression,
    Operation,
    Path,
    Step,
)
from lexlint.xml.tokens import make_token, start_tag


def needs_of(assertion: Expression) -> dict[Expression, str]:
    """The parts that `and` joins, each with what it asks for, in tags. None if any is of another form."""
    needs = {need: list(map(_in_tags, _joined(need, "or", "|"))) for need in _joined(assertion, "and")}
    is_plain = all(map(all, needs.values()))
    return {need: " or ".join(choices) for need, choices in needs.items()} if is_plain else {}


def _joined(expression: Expression, *signs: str) -> list[Expression]:
    if isinstance(expression, Operation) and expression.sign in signs:
        return [part for operand in expression.operands for part in _joined(operand, *signs)]
    return [expression]


def _in_tags(path: Expression) -> str:
    """Empty unless it goes down by names, and tests only values of attributes and that there is text."""
    if not isinstance(path, Path) or path.start:
        return ""
    words, ending = "", ""
    for step in (each for each in path.steps if each not in (HERE, ANY_DEPTH)):
        values = []
        for predicate in step.predicates:
            match predicate:
                case Call("normalize-space", () | (Path((Step("self", "node()", ()),), None),)):
                    ending = " that is filled in"
                case Operation("=", (Path((Step("attribute", name, ()),), None), Constant(value, "string"))):
                    values.append((name, value))
                case _:
                    return ""
        if step.axis == "child" and step.name:
            words += start_tag(make_token(step.name, values))
        elif step.axis == "attribute" and step.test != "*":
            words = f'{words[:-1]} {step.test}="…">' if words else f"@{step.test}"
        else:
            return ""
    return words and words + ending
