"""`lexlint compare`."""

from pathlib import Path

import click

from lexlint.cli.options import (
    collect_garbage_seldom,
    model_option,
    selection_options,
    text_or_json,
    version_arguments,
    write_json,
)
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_one
from lexlint.engine import catalogue
from lexlint.engine.checking import Options
from lexlint.findings import Finding, by_pattern
from lexlint.report import text_report
from lexlint.review.comparison import compare
from lexlint.review.records import record_of
from lexlint.wording import counted, printable

_MOST_PATTERNS = 20
_MOST_HEADWORDS = 4


@click.command("compare")
@version_arguments
@selection_options
@model_option
@click.option("--all", "unfolded", is_flag=True, help="In text, list every pattern and headword.")
@text_or_json
def command(
    before: Path,
    after: Path,
    select: list[str],
    ignore: list[str],
    model: Path | None,
    unfolded: bool,
    form: str,
) -> None:
    """Tell what was fixed, what is open and what is new between two versions of a dictionary.

    Exits 1 if there are new findings.
    """
    catalogue.require_known([*select, *ignore])
    collect_garbage_seldom()
    with progress_bar() as progress:
        versions = open_one([before], progress), open_one([after], progress)
        result = compare(*versions, Options(select, ignore, model=model), progress)
    parts = {"fixed": result.fixed, "lapsed": result.lapsed, "open": result.open, "new": result.new}
    if form == "json":
        records = {name: list(map(record_of, findings)) for name, findings in parts.items()}
        write_json({"version": 1, "notes": result.notes, **records})
    else:
        _list("Fixed", result.fixed, unfolded)
        _list("Lapsed (no longer reported, though not corrected)", result.lapsed, unfolded)
        _list("Open", result.open, unfolded)
        if result.new:
            click.secho("New", bold=True)
            click.echo("\n".join(text_report.items(result.new, unfolded)))
        counts = (
            f"{len(findings):,} {name}" for name, findings in parts.items() if findings or name != "lapsed"
        )
        click.secho(f"{', '.join(counts)}.", bold=True)
    for note in result.notes:
        click.echo(f"note: {note}", err=True)
    raise click.exceptions.Exit(1 if result.new else 0)


def _list(title: str, findings: list[Finding], unfolded: bool) -> None:
    if not findings:
        return
    click.secho(title, bold=True)
    groups = by_pattern(findings)
    shown = groups if unfolded else groups[:_MOST_PATTERNS]
    for group in shown:
        named = group if unfolded else group[:_MOST_HEADWORDS]
        headwords = [each.entry.headword or f"line {each.position()[0]}" for each in named]
        listed = ", ".join(headwords + ["…"] * (len(named) < len(group)))
        click.echo(printable(f"{len(group):>7,}  {group[0].pattern}  ({listed})"))
    if len(shown) < len(groups):
        click.echo(f"{'':>7}  and {counted(len(groups) - len(shown), 'more pattern')}; --all lists them")
    click.echo()
