"""The `[[rule]]` tables of lexlint.toml. Each is vetted, and tried on its examples, before it is used."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from lexlint import storage
from lexlint.checks.stated import cost
from lexlint.checks.stated.batches import Batch
from lexlint.checks.stated.lacks import needs_of
from lexlint.checks.stated.running import Outcome, Test
from lexlint.checks.stated.xpath_parser import parse_assertion, parse_context
from lexlint.checks.stated.xpath_tree import Expression
from lexlint.dictionary.settings import SETTINGS_FILE, Settings
from lexlint.errors import LexlintError
from lexlint.wording import quoted
from lexlint.xml import markup
from lexlint.xml.syntax import Surroundings

MOST_RULES = 500
_KEYS = "name", "context", "assert", "message", "good", "bad", "files", "format"
# Strings and comments are among them, so that what looks like a header or a key in one is passed over.
_LANDMARK = re.compile(
    r"""(?:^|(?<=\A\ufeff))[ \t]*(?:\[\[?(?P<table>[\w\-. \t"']+)]]?|["']?(?P<key>[\w-]+)["']?[ \t]*=)"""
    r"""|"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(?P<comment>#[^\r\n]*)|]""",
    re.MULTILINE | re.DOTALL,
)
# A rule that is too costly for this would leave most of a dictionary unchecked.
_ORDINARY_BYTES = 2_000
_ORDINARY = cost.Size(
    120, 6, 15, 3, lambda name: cost.Extent(*((5, 300, 1_000) if name else (120, 2_000, 8_000)))
)


class Scope(msgspec.Struct, frozen=True, kw_only=True):
    """What tells a rule from the others."""

    name: str
    # Patterns for the files in which it holds. Without any, it holds in all.
    files: list[str] = []
    # The name of the dialect in which it holds. Without one, it holds in all.
    format: str = ""

    def clashes_with(self, other: "Scope") -> bool:
        """Whether a file plainly comes under two rules of one name."""
        return (
            self.name == other.name
            and (self.format == other.format or not self.format or not other.format)
            and (not self.files or not other.files or not set(self.files).isdisjoint(other.files))
        )


class Written(Scope, frozen=True, kw_only=True, rename={"assertion": "assert"}):
    message: str
    context: str
    assertion: str
    good: list[str] | str = []
    bad: list[str] | str = []


@dataclass(frozen=True)
class Stated:
    written: Written
    test: Test

    @cached_property
    def _needs(self) -> dict[Test, str]:
        return {Test(self.test.context, need): words for need, words in needs_of(self.test.assertion).items()}

    def lacks(self, batch: Batch, outcome: Outcome) -> Iterator[list[str]]:
        """For each failure, in tags, what its element lacks, if that can be said."""
        needs = self._needs if outcome.failures else {}
        # What is the only need is lacking, which spares a run.
        failing = {test: set((test.run(batch) if len(needs) > 1 else outcome).failures) for test in needs}
        return ([needs[test] for test in needs if place in failing[test]] for place in outcome.failures)


class _Fault(Exception):
    """The key at which a rule is wrong, and why."""


def stated_rules(settings: Settings) -> list[Stated]:
    rules: list[Stated] = []
    formats = sorted({dialect.name for dialect in settings.dialects})
    for number, table in enumerate(settings.rule):
        try:
            if number == MOST_RULES:
                raise _Fault("", f"there are more than {MOST_RULES} rules.")
            rule = _vetted(table)
            if any(rule.written.clashes_with(each.written) for each in rules):
                raise _Fault("name", "an earlier rule has the same name. Give each its own.")
            if rule.written.format not in ("", *formats):
                raise _Fault("format", f"`format` must be one of {', '.join(formats)}.")
            rules.append(rule)
        except _Fault as fault:
            (key, reason), path = fault.args, settings.folder / SETTINGS_FILE
            line = _line_of(storage.read_bytes(path).decode("utf-8-sig", "replace"), number, key)
            name = quoted(table["name"]) if isinstance(table.get("name"), str) else number + 1
            raise LexlintError(f"{path}:{line}: rule {name}: {reason}") from None
    return rules


def _vetted(table: dict[str, Any]) -> Stated:
    for key in table:
        if key not in _KEYS:
            raise _Fault(
                key,
                f"a rule has no `{key}`, only {', '.join(_KEYS)}. Other settings go above the rules.",
            )
    for key in _KEYS[:4]:
        if not isinstance(table.get(key), str) or not table[key].strip():
            raise _Fault(key, f"it needs `{key}`, as a text in quotation marks.")
    try:
        written = msgspec.convert(table, Written)
    except msgspec.ValidationError as error:
        key = next(each for each in _KEYS if f"$.{each}" in str(error))
        wanted = "a text in quotation marks" if key == "format" else "a list of texts"
        raise _Fault(key, f"`{key}` must be {wanted}.") from None
    context = _parsed(parse_context, written.context, "context")
    test = Test(context, _parsed(parse_assertion, written.assertion, "assert"))
    if cost.work(context, test.assertion, _ORDINARY) > cost.allowance(_ORDINARY_BYTES):
        raise _Fault(
            "assert",
            "it is too costly, even for a small entry. Name the elements that it looks for, "
            "and put fewer searches (//, ancestor::) inside the brackets of others.",
        )
    for key, examples in (("good", written.good), ("bad", written.bad)):
        for example in [examples] if isinstance(examples, str) else examples:
            if problem := _problem_with(test, example, should_pass=key == "good"):
                raise _Fault(key, f"the {key} example {quoted(' '.join(example.split()), 70)} {problem}")
    return Stated(written, test)


def learned_rule(written: Written) -> Stated | None:
    """None for a convention that is past the limits of a stated rule."""
    try:
        return _vetted(msgspec.to_builtins(written))
    except _Fault:
        return None


def _parsed(parse: Callable[[str], Expression], text: str, key: str) -> Expression:
    try:
        return parse(text)
    except ValueError as error:
        raise _Fault(key, f"in `{key}`, {error}") from None


def _problem_with(test: Test, example: str, should_pass: bool) -> str:
    text = example.encode()
    prefixes = frozenset(re.findall(rb"[<\s]([a-zA-Z][\w.-]*):[\w.-]+[\s=/>]", text)) - {b"xml", b"xmlns"}
    surroundings = Surroundings(b'<!DOCTYPE _ SYSTEM "unread">', prefixes)
    if problem := surroundings.first_problem(text):
        return f"is not well-formed XML: {problem.message}"
    if not markup.TAG.search(markup.mask(text, frozenset())):
        return "has no element. Write it as XML, with the element that the context names."
    outcome = test.run(Batch([b"<example.>%b</example.>" % text], surroundings))
    if outcome.unchecked:
        return "is too costly to check."
    if should_pass:
        return "breaks the rule." if outcome.failures else ""
    if not outcome.tested:
        return "holds nothing that the context names."
    return "" if outcome.failures else "keeps the rule."


def landmarks_by_rule(text: str) -> list[list[re.Match[str]]]:
    """The header, keys, values and comments of each `[[rule]]`. tomllib tells no places."""
    tables: list[list[re.Match[str]]] = []
    for found in _LANDMARK.finditer(text):
        if found["table"]:
            tables.append([found])
        elif tables:
            tables[-1].append(found)
    return [each for each in tables if each[0]["table"].strip(" \t\"'") == "rule"]


def _line_of(text: str, number: int, key: str) -> int:
    """Of a key in the rule with this number, or else of the rule."""
    if tables := landmarks_by_rule(text)[number:]:
        found = [each for each in tables[0] if each["key"] == key] or tables[0]
    else:  # They are written as one list.
        found = [each for each in _LANDMARK.finditer(text) if each["key"] == "rule"]
    return text.count("\n", 0, found[0].start() if found else 0) + 1
