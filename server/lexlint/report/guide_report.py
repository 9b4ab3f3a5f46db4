"""The style guide in a reader's words: as text, as data, and as the rules to pin or export."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import msgspec
from click import style

from lexlint.checks.stated.rule_tables import Stated
from lexlint.dictionary.naming import spelling_of
from lexlint.dictionary.settings import SETTINGS_FILE
from lexlint.engine.guide import Guide, Line
from lexlint.errors import LexlintError
from lexlint.formats.names import field_name
from lexlint.formats.tags_in_words import in_words, tokens_in
from lexlint.review.records import path_text
from lexlint.wording import counted, printable, quoted
from lexlint.xml.tokens import name_of

_STATED, _GENERAL = f"Stated in {SETTINGS_FILE}", "The whole dictionary"
_MOST_OF_A_FIELD, _SHOWN_EXCEPTIONS = 5, 3
# A field that has fewer values than this share of the entries is left for --all.
_RARE = 0.1


class Place(msgspec.Struct):
    path: str
    line: int
    headword: str


class Row(msgspec.Struct):
    name: str
    field: str
    words: str
    support: int
    exceptions: int
    stated: bool
    # Both are empty for a rule that cannot be pinned.
    context: str
    assertion: str = msgspec.field(name="assert")
    # The entries that have an exception, if it can be pinned, and how many were too large to check.
    entries: list[Place] = []
    unchecked: int = 0


def rows_of(guide: Guide) -> list[Row]:
    """By field, and within one first those that have exceptions."""

    def place(row: Row) -> tuple[bool, bool, str, bool, int]:
        return not row.stated, row.field != _GENERAL, row.field.casefold(), not row.exceptions, -row.support

    return sorted((_row(guide, line) for line in guide.lines), key=place)


def _row(guide: Guide, line: Line) -> Row:
    rule, dialect = line.guideline, guide.dictionary.dialect
    entries = {entry.owner: entry for entry in line.tally.exceptions}.values()
    places = [Place(path_text(each.document.path), each.line, spelling_of(each)) for each in entries]
    heading, words = _STATED, " ".join(rule.words.split())
    if not line.is_stated:
        # The first run of tags that the words name.
        tokens = tokens_in(words[: words.find("> ") + 1] or words)
        named = [each for each in tokens if name_of(each) not in dialect.carriers] or tokens
        heading = field_name(dialect, tuple(named)).partition(" (")[0] if named else _GENERAL
        words = _sentence(guide, words)
    counts = rule.support, rule.exceptions
    return Row(
        rule.name,
        heading,
        words,
        *counts,
        line.is_stated,
        rule.context,
        rule.assertion,
        places,
        line.tally.unchecked,
    )


def _sentence(guide: Guide, words: str) -> str:
    words = in_words(guide.dictionary.dialect, words)
    return words[:1].upper() + words[1:]


def render(guide: Guide, unfolded: bool) -> str:
    """With ANSI colours, which the caller strips where they are not wanted."""
    by_field: dict[str, list[Row]] = {}
    for row in rows_of(guide):
        by_field.setdefault(row.field, []).append(row)
    lines = [style(f"The style guide of {printable(guide.dictionary.name)}", bold=True)]
    fewest, rare = _RARE * sum(map(len, guide.dictionary.documents)), []
    for heading, rows in by_field.items():
        is_whole = unfolded or heading == _STATED
        if not is_whole and heading != _GENERAL and all(row.support < fewest for row in rows):
            rare.append(heading)
            continue
        shown = rows if is_whole or len(rows) <= _MOST_OF_A_FIELD + 1 else rows[:_MOST_OF_A_FIELD]
        lines += ["", style(printable(heading), bold=True), *(line for row in shown for line in _lines(row))]
        if shown is not rows:
            lines.append(f"  … and {len(rows) - len(shown)} more, which --all shows.")
    if rare:
        lines += ["", printable(f"--all also shows the rarer fields: {', '.join(rare)}.")]
    can_pin = any(line.rule and not line.is_stated for line in guide.lines)
    how = " One with a [name] can be made binding with --pin NAME." if can_pin else ""
    return "\n".join([*lines, "", f"{counted(len(guide.lines), 'rule')}.{how}", ""])


def _lines(row: Row) -> Iterator[str]:
    yield f"  {printable(row.words)}"
    facts = f"kept {row.support:,} times" if row.support != 1 else "kept once"
    if row.exceptions:
        shown = [quoted(each.headword, 25) for each in row.entries[:_SHOWN_EXCEPTIONS]]
        if len(row.entries) > len(shown):
            shown.append("…")
        facts += f"; {counted(row.exceptions, 'exception')}" + (f" ({', '.join(shown)})" if shown else "")
    if row.unchecked:
        facts += f"; {counted(row.unchecked, 'entry', 'entries')} too large to check"
    if row.context:
        facts += f"  [{printable(row.name)}]"
    yield style(f"      {facts}", dim=True)


def rules_of(guide: Guide, names: Sequence[str] | None = None) -> list[Stated]:
    """Those that are named, or else all that have XPath, with their messages in a reader's words."""
    lines = {line.guideline.name: line for line in guide.lines}
    for name in names or ():
        if name not in lines:
            close = get_close_matches(name, [each for each in lines if lines[each].rule], 1)
            hint = f"Did you mean {close[0]}?" if close else "`lexlint rules --all` lists them."
            raise LexlintError(f"{guide.dictionary.name}: its guide has no rule called {name!r}. {hint}")
        if not lines[name].rule:
            raise LexlintError(f"{name} cannot be pinned: it cannot be tested by XPath in one entry.")
    rules = []
    for line in guide.lines if names is None else [lines[name] for name in dict.fromkeys(names)]:
        if rule := line.rule:
            words = rule.written.message if line.is_stated else _sentence(guide, rule.written.message)
            rules.append(Stated(msgspec.structs.replace(rule.written, message=words), rule.test))
    return rules
