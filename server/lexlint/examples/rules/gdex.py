"""Sketch Engine GDEX configurations. The formula is walked node by node; Python never runs it."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import regex

from lexlint.errors import LexlintError
from lexlint.examples.files.sentence_files import read_settings_text
from lexlint.examples.matching.batch import Batch
from lexlint.examples.text import language
from lexlint.facts.folding import composed

_MAX_NODES = 5_000
_MAX_DEPTH = 100
_PATTERN_SECONDS = 1
_SUFFIXES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "j", "ADV": "a", "PRON": "d"}
_TAGGED_NAMES = {"tags", "uposs", "lemposs"}
_SENTENCE_NAMES = {"length", "kw_start", "kw_end", "words", "lcs", "lemmas", "lemma_lcs", *_TAGGED_NAMES}

_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_LOOPS = (ast.ListComp, ast.GeneratorExp)
_SYNTAX = (
    *(*_ARITHMETIC, *_COMPARISONS, *_LOOPS, ast.comprehension, ast.Constant, ast.Name, ast.expr_context),
    *(ast.BinOp, ast.UnaryOp, ast.Not, ast.BoolOp, ast.boolop, ast.Compare, ast.IfExp, ast.Call),
    *(ast.Subscript, ast.Slice, ast.List, ast.Tuple),
)


class Formula(msgspec.Struct, frozen=True):
    text: str
    variables: dict[str, str] = {}
    file: str = "GDEX"

    def __post_init__(self) -> None:
        _check(_parse(self.text), _SENTENCE_NAMES | set(self.variables))


class Verdict(NamedTuple):
    score: float
    reasons: list[str]


def read_formula(path: Path) -> Formula:
    import yaml

    try:
        # The base loader builds only text, lists and maps, and leaves a pattern such as `no` as it is.
        settings = yaml.load(read_settings_text(path), yaml.BaseLoader)
        if not isinstance(settings, dict) or "formula" not in settings:
            raise ValueError("it has no `formula`")
        fields = {"text": settings["formula"], "variables": settings.get("variables") or {}}
        return msgspec.convert(fields | {"file": str(path)}, Formula)
    except (yaml.YAMLError, ValueError, msgspec.ValidationError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise LexlintError(f"{path}: not a usable GDEX configuration: {cause}") from error


def judge(formula: Formula, batch: Batch) -> list[Verdict]:
    tree = _parse(formula.text)
    variables = {name: _number_or_text(value) for name, value in formula.variables.items()}
    needs_tags = any(isinstance(node, ast.Name) and node.id in _TAGGED_NAMES for node in ast.walk(tree))
    verdicts = []
    for row, sentence in enumerate(batch.sentences):
        run = _Run(batch, row, variables)
        if needs_tags and not sentence.parse:
            run.reasons.append("It is not tagged, so the formula saw no tags.")
        try:
            score = _number(run.value(tree)) if batch.tokens[row] else 0
        except (ArithmeticError, IndexError, ValueError) as error:
            # Such as words[3] in a sentence of two words: the fault is this sentence's alone.
            score, run.reasons = 0, [f"The formula has no value for it: {error}."]
        except (TypeError, AttributeError, regex.error, TimeoutError, RecursionError) as error:
            raise LexlintError(f"{formula.file}: the formula fails on {sentence.text!r}: {error}.") from error
        verdicts.append(Verdict(min(score, 1) if score > 0 else 0, list(dict.fromkeys(run.reasons))))
    return verdicts


def _parse(text: str) -> ast.expr:
    try:
        tree = ast.parse(f"({text}\n)", mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"line {error.lineno} of the formula: {error.msg}") from error
    except (MemoryError, RecursionError) as error:
        raise ValueError("the formula is nested too deeply") from error
    if sum(1 for _ in ast.walk(tree)) > _MAX_NODES:
        raise ValueError(f"the formula has more than {_MAX_NODES:,} parts")
    return tree


def _check(node: ast.AST, names: set[str], depth: int = 0, in_loop: bool = False) -> None:
    if depth > _MAX_DEPTH:
        raise ValueError(f"the formula is nested more than {_MAX_DEPTH} deep")
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(name) if name not in names:
            raise ValueError(f"unknown name `{name}`")
        case ast.Call(ast.Name(name)):
            if name not in _PLAIN_FUNCTIONS and name not in _CLASSIFIERS:
                raise ValueError(f"unknown function `{name}`")
            children = children[1:]
        case ast.ListComp(_, [ast.comprehension(ast.Name(name))]) | ast.GeneratorExp(
            _, [ast.comprehension(ast.Name(name))]
        ) if not in_loop:
            names, in_loop = names | {name}, True
        case _ if isinstance(node, (*_LOOPS, ast.Call)) or not isinstance(node, _SYNTAX):
            raise ValueError(f"`{ast.unparse(node)[:60] or type(node).__name__}` is not allowed in a formula")
    for child in children:
        _check(child, names, depth + 1, in_loop)


def _number_or_text(value: str) -> float | str:
    return float(value) if regex.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value) else value


def _number(value: object) -> float:
    # Floats alone, so that no product or power can fill the memory.
    if not isinstance(value, int | float):
        raise TypeError(f"{str(value)[:40]!r} is not a number")
    return float(value)


def _position(value: object) -> int | None:
    return None if value is None else int(_number(value))


@lru_cache(100_000)
def _matches(token: str, pattern: str) -> bool:
    return bool(regex.search(pattern, token, timeout=_PATTERN_SECONDS))


def _matching(tokens: Sequence[str] | str, pattern: str) -> list[str]:
    return [token for token in ([tokens] if isinstance(tokens, str) else tokens) if _matches(token, pattern)]


def _spread(values: tuple[Any, ...]) -> Sequence[Any]:
    return values[0] if len(values) == 1 and isinstance(values[0], tuple) else values


_PLAIN_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "all": lambda *values: all(_spread(values)),
    "any": lambda *values: any(_spread(values)),
    "count_matches": lambda tokens, pattern: len(_matching(tokens, pattern)),
    "float": float,
    "int": int,
    "len": len,
    "match": _matches,
    "max": max,
    "min": min,
    "sum": lambda values: sum(map(_number, values)),
}
_CLASSIFIERS = {
    *("blacklist", "greylist", "is_whole_sentence", "optimal_interval", "word_frequency"),
    *("keyword_position", "keyword_repetition"),
}


class _Run:
    """The formula's value for one sentence, and what lowered it."""

    def __init__(self, batch: Batch, row: int, variables: dict[str, float | str]) -> None:
        sentence, match = batch.sentences[row], batch.matches[row]
        words = tuple(map(composed, batch.tokens[row]))
        parse, blank = sentence.parse, ("",) * len(words)
        lemmas = parse.lemmas if parse and any(parse.lemmas) else words
        universal = parse.tags if parse else blank
        self.text, self.lang = sentence.text, batch.lang
        self.reasons: list[str] = []
        self.names: dict[str, Any] = {
            "length": len(words),
            "kw_start": match.tokens[0] if match else 0,
            "kw_end": match.tokens[-1] + 1 if match else 0,
            "words": words,
            "lcs": tuple(map(str.lower, words)),
            "lemmas": lemmas,
            "lemma_lcs": tuple(map(str.lower, lemmas)),
            "tags": parse.native_tags if parse and any(parse.native_tags) else universal,
            "uposs": universal,
            "lemposs": tuple(f"{w}-{_SUFFIXES.get(t, 'x')}" for w, t in zip(lemmas, universal, strict=True)),
            **variables,
        }

    def value(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Name(name):
                return self.names[name]
            case ast.Constant(constant):
                return constant
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments)
            case ast.BinOp(left, op, right):
                return _ARITHMETIC[type(op)](_number(self.value(left)), _number(self.value(right)))
            case ast.UnaryOp(ast.Not(), operand):
                return not self.value(operand)
            case ast.UnaryOp(sign, operand):
                return _ARITHMETIC[type(sign)](_number(self.value(operand)))
            case ast.BoolOp(junction, operands):
                for operand in operands:
                    if bool(result := self.value(operand)) == isinstance(junction, ast.Or):
                        break
                return result
            case ast.Compare(first, comparisons, others):
                values = [self.value(operand) for operand in (first, *others)]
                return all(_COMPARISONS[type(op)](*values[i : i + 2]) for i, op in enumerate(comparisons))
            case ast.IfExp(test, body, otherwise):
                return self.value(body if self.value(test) else otherwise)
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                return self.value(items)[slice(*(_position(self.value(n)) for n in (lower, upper, step)))]
            case ast.Subscript(items, index):
                return self.value(items)[_position(self.value(index))]
            case ast.List(elements) | ast.Tuple(elements):
                return tuple(map(self.value, elements))
            case ast.ListComp(element, [loop]) | ast.GeneratorExp(element, [loop]):
                return self._loop(element, loop)
        return None

    def _loop(self, element: ast.expr, loop: ast.comprehension) -> tuple[Any, ...]:
        name, outer = ast.unparse(loop.target), self.names
        self.names = {name: ""} | outer
        results = []
        for item in self.value(loop.iter):
            self.names[name] = item
            if all(map(self.value, loop.ifs)):
                results.append(self.value(element))
        self.names = outer
        return tuple(results)

    def _call(self, name: str, arguments: list[ast.expr]) -> Any:
        values = []
        for argument in arguments:
            explained = len(self.reasons)
            values.append(self.value(argument))
            if name == "all" and not values[-1] and len(self.reasons) == explained:
                self.reasons.append(f"Fails the test {ast.unparse(argument)}.")
        if name in ("blacklist", "greylist") and len(values) > 1 and (found := _matching(*values[:2])):
            label = arguments[1].id if isinstance(arguments[1], ast.Name) else "a pattern"
            self.reasons.append(f"On the {name} ({label}): {' '.join(f'‘{word}’' for word in found[:5])}.")
        return (getattr(self, name) if name in _CLASSIFIERS else _PLAIN_FUNCTIONS[name])(*values)

    def blacklist(self, tokens: Sequence[str], pattern: str) -> float:
        return not _matching(tokens, pattern)

    def greylist(self, tokens: Sequence[str], pattern: str, penalty: float) -> float:
        return max(0, 1 - _number(penalty) * len(_matching(tokens, pattern)))

    def is_whole_sentence(self) -> bool:
        whole = bool(language.has_end_mark(self.text)) and not language.starts_in_lower_case(self.text)
        if not whole:
            self.reasons.append("It is not a whole sentence.")
        return whole

    def optimal_interval(self, *arguments: float) -> float:
        if len(arguments) != 3:
            raise TypeError("optimal_interval takes a value, a low and a high")
        value, low, high = map(_number, arguments)
        if low <= value <= high:
            return 1
        self.reasons.append(f"{value:g} is outside the best range, {low:g} to {high:g}.")
        return max(0, 2 * value / low - 1 if value < low else 2 - value / high)

    def word_frequency(self, word: str, corpus_size: float = 1e6) -> float:
        if not language.frequencies(self.lang):
            raise TypeError(f"word_frequency has no list of words for the language {self.lang!r}")
        # The lists hold no marks or numbers, which are common in any corpus.
        share = language.frequency_lookup(self.lang)(word) if any(map(str.isalpha, word)) else 0.01
        return share * _number(corpus_size)

    def keyword_position(self) -> float:
        return _number(self.names["kw_start"]) / max(1, _number(self.names["length"]) - 1)

    def keyword_repetition(self, tokens: Sequence[str] = ()) -> int:
        tokens = tokens or self.names["lemma_lcs"]
        return sum(token == tokens[self.names["kw_start"]] for token in tokens)
