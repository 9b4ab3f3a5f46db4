"""Adds rules to the end of lexlint.toml. What is there stays byte for byte."""

import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from lexlint import storage
from lexlint.checks.stated.reading import MOST_RULES, Written
from lexlint.errors import LexlintError

_CONTROLS = r"\0-\x1f\x7f"


def pin(rules: Sequence[Written], path: Path) -> list[Written]:
    """Returns those that were not there yet."""
    with storage.locked(path):
        old = storage.read_bytes(path) if path.exists() else b""
        stated = _rules_in(old, path)
        taken = [(each.get("name"), each.get("format")) for each in stated]
        new = [rule for rule in rules if not any(rule.clashes_with(*each) for each in taken)]
        if len(stated) + len(new) > MOST_RULES:
            raise LexlintError(f"{path}: it would have more than {MOST_RULES} rules. Nothing was changed.")
        if new:
            text = (
                "\n" * (bool(old) and not old.endswith(b"\n"))
                + "\n" * bool(old)
                + "\n".join(map(_table, new))
            )
            data = old + text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode()
            _rules_in(data, path)
            storage.write_atomically(path, data)
    return new


def _rules_in(data: bytes, path: Path) -> list[dict[str, object]]:
    try:
        return list(tomllib.loads(data.decode("utf-8-sig")).get("rule", []))
    except ValueError as error:
        raise LexlintError(
            f"{path}: no rule can be added to it: {error}. "
            "Its own rules must each begin with the line [[rule]]. Nothing was changed."
        ) from None


def _table(rule: Written) -> str:
    keys = {"name": rule.name, "message": rule.message, "context": rule.context, "assert": rule.assertion}
    keys["format"] = rule.format
    return "[[rule]]\n" + "".join(f"{key} = {_string(value)}\n" for key, value in keys.items() if value)


def _string(text: str) -> str:
    """JSON's escapes are TOML's, but for DEL. Where none are needed, XPath is easier to read without."""
    if re.search(r'["\\]', text) and not re.search(f"[{_CONTROLS}]|'''", text):
        return f"'''{text}'''"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
