"""The file that Save in the HTML report gives. report/page/decisions.js writes it."""

import re
from pathlib import Path

import msgspec

from lexlint import json_lines
from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.review.sheets import Row

# Version 1 had no anchors, approvals or decisions for one dictionary.
FORMAT, VERSION = "lexlint-review", 2


class _Item(Decision, frozen=True, forbid_unknown_fields=True, kw_only=True):
    file: str
    version: int = verdicts.VERSION


class _Saved(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    decisions: list[_Item]
    # Taken back in the report. Each names its verdict, so that it cannot undo a colleague's other one.
    withdrawn: list[_Item]


def read(path: Path, text: str) -> list[Row]:
    try:
        table = msgspec.json.decode(text, type=dict)
        if table.get("format") != FORMAT:
            raise LexlintError(f"{path}:1: this is not the file that Save in lexlint's HTML report gives.")
        if isinstance(table.get("version"), int) and not 1 <= table["version"] <= VERSION:
            raise LexlintError(f"{path}:1: version {table['version']} is not known here. Upgrade lexlint.")
        saved = msgspec.convert(table, _Saved)
    except json_lines.DECODE_ERRORS as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = f":{len(text.encode()[: int(byte[1]) + 1].splitlines())}" if byte else ""
        raise LexlintError(
            f"{path}{line}: not a whole file of saved decisions ({str(error).replace('`$.', '`')}). "
            "Press Save in the report again. Nothing was imported."
        ) from None
    return [
        Row(str(path), item.file, _decision(item), is_withdrawn)
        for items, is_withdrawn in ((saved.withdrawn, True), (saved.decisions, False))
        for item in items
    ]


def _decision(item: _Item) -> Decision:
    fields = msgspec.structs.asdict(item)
    del fields["file"]
    return Decision(**fields)
