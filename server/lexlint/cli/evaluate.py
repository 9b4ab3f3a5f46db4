"""`lexlint evaluate`."""

from pathlib import Path

import click

from lexlint.cli.options import text_or_json, version_arguments, write_json
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_one
from lexlint.evaluation.experiment import evaluate
from lexlint.ngrams import MAX_ORDER
from lexlint.report.text_tables import Cell, table
from lexlint.wording import counted


@click.command("evaluate")
@version_arguments
@click.option(
    "--truth",
    type=click.Choice(["tags", "content"]),
    default="tags",
    help="What counts as a correction: a change of tags (the default), or of any content.",
)
@click.option(
    "--order",
    "orders",
    type=click.IntRange(1, MAX_ORDER),
    multiple=True,
    help="Try only this n-gram order. May be repeated.",
)
@click.option("--missed", is_flag=True, help="In text, list the changed entries that `check` does not name.")
@text_or_json
def command(before: Path, after: Path, truth: str, orders: tuple[int, ...], missed: bool, form: str) -> None:
    """Measure how many of the corrections between BEFORE and AFTER lexlint would have pointed at."""
    with progress_bar() as progress:
        versions = open_one([before], progress), open_one([after], progress)
        result = evaluate(
            *versions, sorted(set(orders or range(1, MAX_ORDER + 1))), truth == "content", progress
        )
    for version, fate in zip(versions, ("are left out", "count as changed"), strict=True):
        if any(document.problems for document in version.documents):
            click.echo(f"note: {version.name}: entries with syntax errors {fate}.", err=True)
    if form == "json":
        write_json(result)
        return
    if not result.found and not result.missed:
        hint = " --truth content also counts changes of text." if truth == "tags" else ""
        click.echo(f"No tree was changed.{hint}")
        return
    for tier in result.tiers:
        click.secho(f"{tier.name.upper()}: {tier.changed:,} of {tier.trees:,} changed", bold=True)
        rows: list[list[Cell]] = [[row.ranking, row.order, *row.precision, row.mean] for row in tier.rows]
        header = ["ranking", "order", *(f"P@{rank}" for rank in result.ranks), "mean"]
        click.echo(table(header, rows) if tier.changed else "")
    if missed and result.missed:
        places = [(each.score, f"{each.path}:{each.line}", each.headword) for each in result.missed]
        click.echo(table(["score", "missed", "headword"], places))
    changed = counted(result.found + len(result.missed), "changed entry", "changed entries")
    click.echo(
        f"The default list names {result.found:,} of the {changed}, and {result.listed:,} entries in all."
    )
