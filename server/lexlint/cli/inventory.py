"""`lexlint inventory`."""

from collections.abc import Iterator
from pathlib import Path

import click

from lexlint.cli.options import paths_argument, text_or_json, write_json
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_dictionaries
from lexlint.formats.tags_in_words import without_tags
from lexlint.ngrams import MAX_ORDER
from lexlint.report.text_tables import Cell, table
from lexlint.review.inventory import Field, Inventory, WritingSystem, inventory_of
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import start_tag

_MOST_VALUES = 8
_MOST_LETTERS = 80


@click.command("inventory")
@paths_argument
@click.option(
    "--shapes", type=click.IntRange(0), default=10, help="How many of the commonest shapes to list."
)
@click.option("--all", "unfolded", is_flag=True, help="In text, list every value and every letter.")
@text_or_json
def command(paths: tuple[Path, ...], shapes: int, unfolded: bool, form: str) -> None:
    """Describe a dictionary's real structure: elements, fields, value sets, letters and entry shapes."""
    with progress_bar() as progress:
        dictionaries = open_dictionaries(paths, progress)
        inventories = [inventory_of(each, shapes, progress) for each in dictionaries]
    if form == "json":
        write_json({"version": 1, "dictionaries": inventories})
    else:
        pairs = zip(dictionaries, inventories, strict=True)
        parts = (without_tags(each.dialect, part) for each, own in pairs for part in _parts(own, unfolded))
        click.echo("\n".join(parts), nl=False)


def _parts(inventory: Inventory, unfolded: bool) -> Iterator[str]:
    entries = counted(inventory.entries, "entry", "entries")
    shapes = counted(inventory.distinct_shapes, "shape")
    unreadable = f" Left out for syntax errors: {inventory.unreadable:,}." if inventory.unreadable else ""
    yield f"{inventory.name}: {inventory.format}, {entries} in {shapes}.{unreadable}\n"

    tree = [
        (e.count, e.entries, "  " * (len(e.path) - 1) + start_tag(e.path[-1])) for e in inventory.elements
    ]
    yield table(["count", "entries", "element"], tree)

    fields: list[list[Cell]] = []
    for field in inventory.fields:
        fields.append([field.count, field.distinct, field.role, field.name + _values(field, unfolded)])
    yield table(["count", "distinct", "role", "field, and its values if they are a closed set"], fields)

    systems = [
        (sum(each.letters.values()), len(each.letters), f"{each.name}: {_letters(each, unfolded)}")
        for each in inventory.writing_systems
    ]
    yield table(["letters", "distinct", "writing system, and how often it has each letter"], systems)

    rows = [(each.entries, f"{each.outline}, as in {quoted(each.example)}") for each in inventory.shapes]
    yield table(["entries", "shape"], rows)

    orders = [f"{order}-grams" for order in range(1, MAX_ORDER + 1)]
    tiers: list[list[Cell]] = [[each.name, each.trees, each.tokens, *each.ngrams] for each in inventory.tiers]
    yield table(["tier", "trees", "tokens", *orders], tiers)


def _letters(system: WritingSystem, unfolded: bool) -> str:
    """The rarest are the likeliest slips, so those in the middle are left out."""
    letters = [
        f"{char if char.isalpha() else '◌' + char} {count:,}" for char, count in system.letters.items()
    ]
    if len(letters) > _MOST_LETTERS and not unfolded:
        letters[_MOST_LETTERS // 2 : -_MOST_LETTERS // 2] = ["…"]
    return ", ".join(letters)


def _values(field: Field, unfolded: bool) -> str:
    values = [f"{quoted(value)} {count:,}" for value, count in field.values.items()]
    if len(values) > _MOST_VALUES and not unfolded:
        values[_MOST_VALUES:] = ["…"]
    return f": {', '.join(values)}" if values else ""
