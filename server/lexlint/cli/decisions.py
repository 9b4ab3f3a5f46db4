"""`lexlint decisions`: import, list and withdraw what editors have said of findings."""

from collections import defaultdict
from functools import cache
from hashlib import sha256
from pathlib import Path

import click
import msgspec

from lexlint.cli.options import FILE, text_or_json, write_json
from lexlint.dictionary.settings import DECISIONS_FILE, project_folder
from lexlint.engine import decisions
from lexlint.engine.decisions import Decision
from lexlint.errors import LexlintError
from lexlint.report import csv_report
from lexlint.wording import counted, printable, quoted

_dictionary_option = click.option(
    "--dictionary", "-d", type=FILE, help="The dictionary's file or folder, if the decisions are not found."
)


@click.group("decisions")
def command() -> None:
    """Import, list and withdraw decisions on findings."""


@command.command("import")
@click.argument("sheets", nargs=-1, required=True, type=FILE, metavar="CSV...")
@_dictionary_option
def import_sheets(sheets: tuple[Path, ...], dictionary: Path | None) -> None:
    """Store the decisions written in reports from `check --format csv`.

    Where two reports disagree, the one named last holds.
    """
    store_of = cache(_store_of)
    stores: dict[Path, dict[decisions.Place, Decision]] = defaultdict(dict)
    for sheet in sheets:
        for row in csv_report.read_decisions(sheet):
            if dictionary is None and not Path(row.file).is_file():
                raise LexlintError(
                    f"{sheet}:{row.line}: the dictionary {quoted(row.file, 200)} is not found from here. "
                    "Name it with --dictionary. Nothing was imported."
                )
            stores[store_of(dictionary or Path(row.file))][row.decision.place] = row.decision
    earlier = {store: {each.place: each.verdict for each in decisions.load(store)} for store in stores}
    for store, imported in stores.items():
        decisions.update(store, imported.values())
        new = sum(place not in earlier[store] for place in imported)
        changed = sum(
            earlier[store].get(place, each.verdict) != each.verdict for place, each in imported.items()
        )
        click.echo(
            f"Stored {counted(len(imported), 'decision')} in {store}: {new:,} new, {changed:,} changed."
        )
    if not stores:
        click.echo("No decisions were found. Write intended or mistake in the decision column.")


@command.command("list")
@_dictionary_option
@text_or_json
def list_decisions(dictionary: Path | None, form: str) -> None:
    """List the decisions, each with the id by which it can be withdrawn."""
    store = _store_of(dictionary or Path())
    stored = sorted(decisions.load(store), key=lambda each: (each.pattern, each.headword))
    if form == "json":
        rows = [{"id": _id_of(each), **msgspec.structs.asdict(each)} for each in stored]
        write_json({"version": 1, "decisions": rows})
        return
    click.echo("".join(f"{_line(each)}\n" for each in stored), nl=False)
    click.echo(f"{counted(len(stored), 'decision')} in {store}.")


@command.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--pattern", "patterns", multiple=True, help="Withdraw every decision on this pattern.")
@click.option("--headword", "headwords", multiple=True, help="Withdraw every decision on this headword.")
@_dictionary_option
def withdraw(
    ids: tuple[str, ...], patterns: tuple[str, ...], headwords: tuple[str, ...], dictionary: Path | None
) -> None:
    """Withdraw decisions, so that their findings are judged afresh."""
    if not (ids or patterns or headwords):
        raise click.UsageError("Give an id from `lexlint decisions list`, --pattern or --headword.")
    store = _store_of(dictionary or Path())
    stored, chosen = decisions.load(store), dict[decisions.Place, Decision]()
    for kind, names in (("id", ids), ("pattern", patterns), ("headword", headwords)):
        for name in names:
            found = [
                each for each in stored if name == (_id_of(each) if kind == "id" else getattr(each, kind))
            ]
            if not found or not name:
                raise LexlintError(f"{store}: no decision has the {kind} “{name}”. Nothing was withdrawn.")
            chosen |= {each.place: each for each in found}
    decisions.update(store, withdraw=chosen)
    click.echo("".join(f"{_line(each)}\n" for each in chosen.values()), nl=False)
    click.echo(f"Withdrew {counted(len(chosen), 'decision')} from {store}.")


def _store_of(dictionary: Path) -> Path:
    """A project's first decisions go in the current folder, where they hold for every export below it."""
    if not dictionary.exists():
        raise LexlintError(f"{dictionary}: there is no such file or folder.")
    folder = (dictionary if dictionary.is_dir() else dictionary.parent).resolve()
    fresh = Path.cwd() if folder.is_relative_to(Path.cwd()) else folder
    return (project_folder(folder) or fresh) / DECISIONS_FILE


def _id_of(decision: Decision) -> str:
    return sha256(msgspec.json.encode(decision.place)).hexdigest()[:8]


def _line(decision: Decision) -> str:
    where = "everywhere" if decision.entry is None else f"in “{decision.headword or decision.entry}”"
    subject = f" at {quoted(decision.subject)}" if decision.subject else ""
    return printable(f"{_id_of(decision)}  {decision.verdict:<8}  {decision.pattern}  ({where}{subject})")
