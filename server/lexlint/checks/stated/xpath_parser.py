"""Reads a rule's XPath. What could reach outside the entry is refused here, with the reason."""

import re
from difflib import get_close_matches
from functools import cache
from math import prod

import regex
from lxml import etree

from lexlint.checks.stated.xpath_tree import (
    ANY_DEPTH,
    AXES,
    FUNCTIONS,
    Call,
    Constant,
    Expression,
    Operation,
    Path,
    Step,
    calls,
    choices_of,
    parts_of,
)
from lexlint.wording import counted, quoted

MOST_CHARACTERS, MOST_NESTING = 4_000, 40
# A regular expression's counted repeats are written out when it is compiled.
_MOST_REPEATS = 100_000
_NAME = r"[\p{L}_][\w.\-·]*"
_TOKEN = regex.compile(
    rf"""'[^']*'|"[^"]*"|[0-9]+(?:\.[0-9]*)?|\.[0-9]+|{_NAME}(?::{_NAME})?|::|//|\.\.|[!<>]=|\S"""
)
# From the loosest to the tightest.
_LEVELS = (("or",), ("and",), ("=", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "div", "mod"))
_ONE_ENTRY = "A rule sees one entry at a time"
_TOO_DEEP = f"it is nested more than {MOST_NESTING} deep. Split it into several rules."


class BadExpression(ValueError):
    pass


def parse_assertion(text: str) -> Expression:
    return _Parser(text, is_context=False).whole()


def parse_context(text: str) -> Expression:
    """As in Schematron, a pattern: it fits an element at any depth."""
    pattern = _Parser(text, is_context=True).whole()
    choices = choices_of(pattern)
    is_whole = choices == [pattern] or len(choices) == len(parts_of(pattern))
    if not choices or not is_whole or calls(pattern, "current") or not all(map(_is_pattern, choices)):
        raise BadExpression(
            "it must be a path down to an element, such as sense/gloss or sense[@n]. "
            "Attributes, texts and other axes go in brackets, or in `assert`."
        )
    return pattern


def _is_pattern(path: Path) -> bool:
    return not path.start and all(
        step is ANY_DEPTH or (step.axis == "child" and not step.test.endswith(")")) for step in path.steps
    )


@cache
def regular_expression(pattern: str, flags: str = "") -> regex.Pattern[str]:
    if set(flags) - set("imsx"):
        raise BadExpression("the flags of matches() are i, m, s and x.")
    counts = re.findall(r"{[\s\d,]*?(\d+)[\s,]*}", pattern)
    if prod(max(int(count), 1) for count in counts) > _MOST_REPEATS:
        raise BadExpression(f"the counts in {quoted(pattern)} multiply to more than {_MOST_REPEATS:,}.")
    try:
        return regex.compile(f"(?{flags}){pattern}" if flags else pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise BadExpression(f"{quoted(pattern)} is not a regular expression: {error}.") from None


class _Parser:
    def __init__(self, text: str, is_context: bool) -> None:
        if len(text) > MOST_CHARACTERS:
            raise BadExpression(
                f"it is longer than {MOST_CHARACTERS:,} characters. Split it into several rules."
            )
        if re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", text):
            raise BadExpression("it holds a control character. In TOML, a backslash needs 'single quotes'.")
        self._text, self._is_context = text, is_context
        self._tokens, self._at, self._depth = list(_TOKEN.finditer(text)), 0, 0

    def whole(self) -> Expression:
        expression = self._expression()
        if self._peek():
            raise self._unexpected("an operator")
        level = [expression]
        for _ in range(MOST_NESTING):
            level = [part for each in level for part in parts_of(each)]
        if level:
            raise BadExpression(_TOO_DEEP)
        return expression

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead][0] if self._at + ahead < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        token = self._peek()
        self._at += token in wanted
        return token if token in wanted else ""

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise self._unexpected(quoted(token))

    def _unexpected(self, wanted: str) -> BadExpression:
        if not self._peek():
            return BadExpression(f"it ends where {wanted} is needed.")
        rest = quoted(self._text[self._tokens[self._at].start() :], 30)
        if self._peek() in "'\"":
            return BadExpression(f"the quotation mark at {rest} is not closed.")
        return BadExpression(f"{wanted} is needed at {rest}.")

    def _expression(self) -> Expression:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise BadExpression(_TOO_DEEP)
        expression = self._operation(0)
        self._depth -= 1
        return expression

    def _operation(self, level: int) -> Expression:
        if level == len(_LEVELS):
            return self._signed()
        operands = [self._operation(level + 1)]
        while sign := self._take(*_LEVELS[level]):
            operands.append(self._operation(level + 1))
            if sign not in ("or", "and"):
                operands = [Operation(sign, tuple(operands))]
        return Operation(_LEVELS[level][0], tuple(operands)) if operands[1:] else operands[0]

    def _signed(self) -> Expression:
        signs = 0
        while self._take("-"):
            signs += 1
        choices = [self._path()]
        while self._take("|"):
            choices.append(self._path())
        value = Operation("|", tuple(_nodes(each, "|") for each in choices)) if choices[1:] else choices[0]
        return Operation("-" if signs % 2 else "+", (Constant("0", "number"), value)) if signs else value

    def _path(self) -> Expression:
        if self._is_context and self._depth == 1:
            self._at += self._peek() == "." and self._peek(1) == "//"
            self._take("//")
        if self._peek() in ("/", "//"):
            raise BadExpression(
                f"a path may not begin with {self._peek()}. {_ONE_ENTRY}: write .//name for what is inside "
                "the context, or climb to the entry with ancestor::."
            )
        if (start := self._primary()) is None:
            return Path((self._step(), *self._further_steps()))
        predicates, steps = self._predicates(), self._further_steps()
        return Path(steps, _nodes(start, "/ or ["), predicates) if predicates or steps else start

    def _primary(self) -> Expression | None:
        token = self._peek()
        if token == "$":
            raise BadExpression("there are no variables. current() is the element that the context found.")
        if self._take("("):
            inner = self._expression()
            self._expect(")")
            return inner
        is_text = len(token) > 1 and token[0] in "'\""
        if is_text or re.match(r"\.?[0-9]", token):
            self._at += 1
            return Constant(token[1:-1], "string") if is_text else Constant(token, "number")
        if self._peek(1) == "(" and regex.match(_NAME, token) and token not in ("node", "text"):
            return self._call(token)
        return None

    def _call(self, name: str) -> Call:
        if name not in FUNCTIONS:
            if name in ("document", "doc", "unparsed-text", "collection", "id", "key"):
                raise BadExpression(f"{name}() is not allowed. {_ONE_ENTRY}, and reads no file.")
            close = get_close_matches(name, FUNCTIONS, 1, 0.8)
            hint = f"Did you mean {close[0]}()?" if close else f"There are: {', '.join(FUNCTIONS)}."
            raise BadExpression(f"there is no function {name}(). {hint}")
        self._at += 2
        arguments = [] if self._peek() == ")" else [self._expression()]
        while self._take(","):
            arguments.append(self._expression())
        self._expect(")")
        call, (_, _, fewest, most) = Call(name, tuple(arguments)), FUNCTIONS[name]
        if not fewest <= len(arguments) <= most:
            number = counted(most, "argument") if fewest == most else f"{fewest} to {most} arguments"
            raise BadExpression(f"{name}() takes {number}, not {len(arguments)}.")
        for argument in (each for each, wanted in call.typed_arguments if wanted == "nodes"):
            _nodes(argument, f"{name}()")
        if name == "matches":
            texts = [each.value for each in arguments[1:] if isinstance(each, Constant)]
            if len(texts) < len(arguments) - 1:
                raise BadExpression("the pattern of matches() must be written out, in quotation marks.")
            regular_expression(*texts)
        return call

    def _further_steps(self) -> tuple[Step, ...]:
        steps: list[Step] = []
        while slashes := self._take("/", "//"):
            steps += [ANY_DEPTH, self._step()] if slashes == "//" else [self._step()]
        return tuple(steps)

    def _step(self) -> Step:
        if dots := self._take(".", ".."):
            return Step("self" if dots == "." else "parent", "node()", self._predicates())
        axis = "attribute" if self._take("@") else "child"
        if self._peek(1) == "::":
            axis, self._at = self._peek(), self._at + 2
            if axis not in AXES:
                raise BadExpression(f"{axis}:: cannot be used. {_ONE_ENTRY}, by the axes {', '.join(AXES)}.")
        test = self._peek()
        if test != "*" and not regex.match(_NAME, test):
            raise self._unexpected("a name")
        self._at += 1
        if test in ("node", "text") and self._take("("):
            self._expect(")")
            test += "()"
        test = test if test.startswith("xml:") else test.rpartition(":")[2]
        try:
            etree.XPath(test)
        except etree.XPathSyntaxError:  # It knows fewer letters than XML does.
            raise BadExpression(f"XPath cannot spell {quoted(test)}. Write *[name()='{test}'].") from None
        return Step(axis, test, self._predicates())

    def _predicates(self) -> tuple[Expression, ...]:
        predicates = []
        while self._take("["):
            predicates.append(self._expression())
            self._expect("]")
        return tuple(predicates)


def _nodes(expression: Expression, user: str) -> Expression:
    if expression.type != "nodes":
        raise BadExpression(f"{user} needs a path, and is given a {expression.type}.")
    return expression
