"""`lexlint init`."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lexlint import storage
from lexlint.cli.options import FILE
from lexlint.dictionary.guessed import GuessedDialect
from lexlint.dictionary.opening import open_dictionaries
from lexlint.dictionary.settings import SETTINGS_FILE, VERSION, Settings
from lexlint.dictionary.toolbox_document import ToolboxDocument
from lexlint.errors import LexlintError
from lexlint.toolbox.scheme import Scheme

_MEANINGS = {
    "roots": "The outermost element of each file.",
    "records": "The element of an entry.",
    "senses": "The element of a sense.",
    "forms": "The element around the forms of the word.",
    "headword": "The way from an entry to its headword.",
    "texts": "Attributes that hold words, and not labels.",
    "references": "Attributes that hold the id of another element.",
}
# Their defaults suit most dictionaries, so they are written only where the guess differs.
_SELDOM_NEEDED = {
    "in-token": "Attributes that make an element another kind of thing, or name its language.",
    "bookkeeping": "Attributes that hold numbers, keys or dates.",
}


@click.command("init")
@click.argument("path", type=FILE, default=".")
def command(path: Path) -> None:
    """Write what lexlint takes a dictionary's fields to be into a lexlint.toml, for you to correct."""
    dictionaries = open_dictionaries([path])
    guessed = [each for each in dictionaries if each.documents[0].assumptions or not each.dialect.has_tags]
    if not guessed:
        click.echo(f"{dictionaries[0].name} needs no settings: its format is known. Nothing was written.")
        return
    if other := next((each for each in guessed if each.dialect != guessed[0].dialect), None):
        raise LexlintError(
            f"{guessed[0].name} and {other.name} have different formats. Give each a folder of its own."
        )
    settings, first = guessed[0].settings, guessed[0].documents[0]
    target = settings.folder / SETTINGS_FILE
    lines = ["", "# Guessed from the dictionary: correct what is wrong."]
    if isinstance(first, ToolboxDocument):
        lines += _markers(first.scheme, settings)
    elif isinstance(first.dialect, GuessedDialect):
        lines += _elements(first.dialect.table)
    with storage.locked(target):
        old = storage.read_bytes(target) if settings.is_written else f"version = {VERSION}\n".encode()
        added = ("\r\n" if b"\r\n" in old else "\n").join([*lines, ""])
        try:
            tomllib.loads(old.decode("utf-8-sig") + added)
        except tomllib.TOMLDecodeError as error:
            raise LexlintError(f"{target}: {error}. Nothing was written. Delete that empty table.") from None
        storage.write_atomically(target, old + added.encode())
    click.echo("\n".join([f"Wrote this to {target}:", *lines]))


def _elements(table: dict[str, Any]) -> Iterator[str]:
    yield "[format]"
    for key, meaning in (_MEANINGS | {k: v for k, v in _SELDOM_NEEDED.items() if k in table}).items():
        yield f"{'' if key in table else '# '}{key} = {_listed(table.get(key, []))}  # {meaning}"
    yield from ["", "# What the fields hold.", "[format.purposes]"]
    yield from (f"{purpose} = {_listed(paths)}" for purpose, paths in table.get("purposes", {}).items())


def _markers(scheme: Scheme, settings: Settings) -> Iterator[str]:
    if settings.toolbox.markers or settings.toolbox.levels:
        raise LexlintError(f"{settings.folder / SETTINGS_FILE} already names markers. Nothing was written.")
    yield from [
        "# The MDF marker whose job each does, such as ge, de, xv, xe, cf or nt.",
        "[toolbox.markers]",
    ]
    yield from (f"{_listed(each)} = {_listed(scheme.roles[each])}" for each in scheme.guessed())
    yield from [
        "",
        "# Where each belongs: entry, sense, example, record or any.",
        "[toolbox.levels]",
    ]
    yield from (f"{_listed(each)} = {_listed(scheme.levels[each])}" for each in scheme.common)


def _listed(names: list[str] | str) -> str:
    return json.dumps(names, ensure_ascii=False)
