"""Adds rules to lexlint.toml and takes them out. All else in it stays byte for byte."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from lexlint import storage
from lexlint.checks.stated.rule_tables import MOST_RULES, Scope, Written, landmarks_by_rule
from lexlint.errors import LexlintError

_CONTROLS = r"\0-\x1f\x7f"


def pin(rules: Sequence[Written], path: Path) -> list[Written]:
    """Returns those that were not there yet."""
    with storage.locked(path):
        old = _text_of(path)
        stated = [scope_of(table) for table in _settings_in(old, path)["rule"]]
        new = [rule for rule in rules if not any(map(rule.clashes_with, stated))]
        if len(stated) + len(new) > MOST_RULES:
            raise LexlintError(f"{path}: it would have more than {MOST_RULES} rules. Nothing was changed.")
        if new:
            gap = "" if not old else "\n" if old.endswith("\n") else "\n\n"
            text = old + (gap + "\n".join(map(_table, new))).replace("\n", _line_end(old))
            _settings_in(text, path)
            storage.write_atomically(path, text.encode())
    return new


def unpin(is_unwanted: Callable[[Scope], bool], path: Path) -> list[Scope]:
    """Returns those that were taken out."""
    with storage.locked(path):
        text = _text_of(path)
        settings = _settings_in(text, path)
        scopes, tables = [scope_of(table) for table in settings["rule"]], landmarks_by_rule(text)
        unwanted = [number for number, scope in enumerate(scopes) if is_unwanted(scope)]
        for number in reversed(unwanted):
            del settings["rule"][number]
            if len(tables) == len(scopes):
                text = _without(tables[number], text)
        if _settings_in(text, path) != settings:
            raise _not_plain(path, "its rules are written in another way")
        if unwanted:
            storage.write_atomically(path, text.encode())
    return [scopes[number] for number in unwanted]


def scope_of(table: dict[str, Any]) -> Scope:
    """Of a rule that may be faulty, so that it can still be taken out."""
    try:
        return msgspec.convert(table, Scope)
    except msgspec.ValidationError:
        return Scope(name=str(table.get("name", "")))


def _without(table: list[re.Match[str]], text: str) -> str:
    """Comments stay, also those that stand among its keys."""
    last = max(each.end() for each in table if not each["comment"])
    before, after = text[: table[0].start()], text[last:].partition("\n")[2]
    end, line_end = len(text) - len(after), _line_end(text)
    comments = "".join(each[0] + line_end for each in table if each["comment"] and each.start() < end)
    if not comments and before.endswith(2 * line_end) and not after.partition("\n")[0].strip():
        before = before.removesuffix(line_end)
    elif not comments and not before:
        after = after.removeprefix(line_end)
    return before + comments + after


def _text_of(path: Path) -> str:
    return storage.read_bytes(path).decode() if path.exists() else ""


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _settings_in(text: str, path: Path) -> dict[str, Any]:
    try:
        return {"rule": []} | tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise _not_plain(path, str(error)) from None


def _not_plain(path: Path, reason: str) -> LexlintError:
    return LexlintError(
        f"{path}: it cannot be edited: {reason}. "
        "Its own rules must each begin with the line [[rule]]. Nothing was changed."
    )


def _table(rule: Written) -> str:
    keys = {"name": rule.name, "message": rule.message, "context": rule.context, "assert": rule.assertion}
    lines = [f"{key} = {_string(value)}" for key, value in (keys | {"format": rule.format}).items() if value]
    if rule.files:
        lines.append(f"files = [{', '.join(map(_string, rule.files))}]")
    return "\n".join(["[[rule]]", *lines, ""])


def _string(text: str) -> str:
    """JSON's escapes are TOML's, but for DEL. Where none are needed, XPath is easier to read without."""
    if re.search(r'["\\]', text) and not re.search(f"[{_CONTROLS}]|'''", text):
        return f"'''{text}'''"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
