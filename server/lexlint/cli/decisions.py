"""`lexlint decisions`: import, answer, list and withdraw what editors have said of findings."""

from pathlib import Path

import click
import msgspec

from lexlint.cli.options import FILE, text_or_json, write_json
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_dictionaries
from lexlint.engine import verdicts
from lexlint.engine.checking import Examination, Options
from lexlint.engine.verdicts import Decision, Verdict
from lexlint.errors import LexlintError
from lexlint.review.importing import import_decisions, store_of, stores_of, summary
from lexlint.wording import counted, printable, quoted

_dictionary_option = click.option(
    "--dictionary", "-d", type=FILE, help="The dictionary's file or folder, if the decisions are not found."
)


@click.group("decisions")
def command() -> None:
    """Import, list and withdraw decisions on findings, and answer questions."""


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@_dictionary_option
def import_files(files: tuple[Path, ...], dictionary: Path | None) -> None:
    """Store the decisions saved from an HTML report, or written in a CSV report.

    Where two files disagree, the one named last holds.
    """
    click.echo(summary(import_decisions(files, Path.cwd(), dictionary)))


@command.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.argument("verdict", type=click.Choice(["mistake", "intended"]))
@_dictionary_option
def answer(ids: tuple[str, ...], verdict: Verdict, dictionary: Path | None) -> None:
    """Answer questions of `lexlint check`. A mistake's places become findings; intended ones are silenced."""
    with progress_bar() as progress:
        dictionaries = open_dictionaries([dictionary or Path()], progress)
        asked = {q.id: q for each in dictionaries for q in Examination(each, Options()).questions(progress)}
    if unknown := [name for name in ids if name not in asked]:
        raise LexlintError(
            f"no open question has the id {quoted(unknown[0])}. Nothing was stored. "
            "`lexlint check` lists the questions, and `lexlint decisions list` the answers."
        )
    for question in (asked[name] for name in dict.fromkeys(ids)):
        paths = question.dictionary.paths
        verdicts.update(store_of(paths[0], Path.cwd()), [question.answer(verdict)], made_from=paths)
        places = counted(len(question.places), "place is", "places are")
        outcome = "listed from now on" if verdict == "mistake" else "left alone, with any more like them"
        click.echo(printable(f"{places} {outcome}: {question.pattern}"))
        if verdict == "mistake" and any(place.fixes for place in question.examples):
            click.echo("`lexlint fix -i --pattern PATTERN` shows the correction, and can make it in bulk.")
    click.echo("`lexlint decisions withdraw ID` takes an answer back.")


@command.command("list")
@_dictionary_option
@text_or_json
def list_decisions(dictionary: Path | None, form: str) -> None:
    """List the decisions, each with the id by which it can be withdrawn."""
    stores = stores_of(dictionary or Path(), Path.cwd())
    stored = sorted(verdicts.load(*stores), key=lambda each: (each.pattern, each.headword))
    if form == "json":
        rows = [{"id": _id_of(each), **msgspec.structs.asdict(each)} for each in stored]
        write_json({"version": 1, "decisions": rows})
        return
    click.echo("".join(f"{_line(each, stores)}\n" for each in stored), nl=False)
    click.echo(f"{counted(len(stored), 'decision')} in {_named(stores)}.")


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
    stores = stores_of(dictionary or Path(), Path.cwd())
    stored, chosen = verdicts.load(*stores), dict[verdicts.Place, Decision]()
    for kind, names in (("id", ids), ("pattern", patterns), ("headword", headwords)):
        for name in names:
            found = [
                each for each in stored if name == (_id_of(each) if kind == "id" else getattr(each, kind))
            ]
            if not found or not name:
                raise LexlintError(
                    f"{stores[-1]}: no decision has the {kind} “{name}”. Nothing was withdrawn."
                )
            chosen |= {each.place: each for each in found}
    for store in filter(Path.exists, stores):
        verdicts.update(store, withdraw=chosen)
    click.echo("".join(f"{_line(each, stores)}\n" for each in chosen.values()), nl=False)
    click.echo(f"Withdrew {counted(len(chosen), 'decision')} from {_named(stores)}.")


def _named(stores: list[Path]) -> str:
    return " and ".join(map(str, [store for store in stores if store.exists()] or stores))


def _id_of(decision: Decision) -> str:
    return decision.id[:8]


def _line(decision: Decision, stores: list[Path]) -> str:
    subject = f" at {quoted(decision.subject)}" if decision.subject else ""
    approved = f"  {decision.approval.title}" if decision.approval else ""
    where = decision.reach(stores[-1]) + subject
    return printable(f"{_id_of(decision)}  {decision.verdict:<8}  {decision.pattern}  ({where}){approved}")
