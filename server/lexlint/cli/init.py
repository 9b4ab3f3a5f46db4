"""`lexlint init`."""

import json
from pathlib import Path

import click

from lexlint import storage
from lexlint.cli.options import FILE
from lexlint.dictionary.guessed import guessed_table
from lexlint.dictionary.opening import open_dictionaries
from lexlint.dictionary.settings import SETTINGS_FILE, VERSION
from lexlint.errors import LexlintError

_MEANINGS = {
    "roots": "The outermost element of each file.",
    "records": "The element of an entry.",
    "senses": "The element of a sense.",
    "forms": "The element around the forms of the word.",
    "headword": "The way from an entry to its headword.",
    "texts": "Attributes that hold words, and not labels.",
    "references": "Attributes that hold the id of another element.",
}


@click.command("init")
@click.argument("path", type=FILE, default=".")
def command(path: Path) -> None:
    """Write what lexlint takes a dictionary's elements to be into a lexlint.toml, for you to correct."""
    dictionaries = open_dictionaries([path])
    guessed = [each for each in dictionaries if each.dialect.is_guessed]
    if not guessed:
        click.echo(f"{dictionaries[0].name} needs no settings: its format is known. Nothing was written.")
        return
    if other := next((each for each in guessed if each.dialect != guessed[0].dialect), None):
        raise LexlintError(
            f"{guessed[0].name} and {other.name} have different formats. Give each a folder of its own."
        )
    settings, first = guessed[0].settings, guessed[0].documents[0]
    target = settings.folder / SETTINGS_FILE
    table = guessed_table(first.path, bytes(first.data)) or {}
    lines = ["", "# Guessed from the dictionary: correct what is wrong.", "[format]"]
    for key, meaning in _MEANINGS.items():
        lines.append(f"{'' if key in table else '# '}{key} = {_listed(table.get(key, []))}  # {meaning}")
    lines += ["", "# What the fields hold.", "[format.purposes]"]
    lines += [f"{purpose} = {_listed(paths)}" for purpose, paths in table.get("purposes", {}).items()]
    with storage.locked(target):
        old = storage.read_bytes(target) if settings.is_written else f"version = {VERSION}\n".encode()
        added = ("\r\n" if b"\r\n" in old else "\n").join([*lines, ""])
        storage.write_atomically(target, old + added.encode())
    click.echo("\n".join([f"Wrote this to {target}:", *lines]))


def _listed(names: list[str]) -> str:
    return json.dumps(names, ensure_ascii=False)
