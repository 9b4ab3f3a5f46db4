"""`lexlint compare`."""

from pathlib import Path

import click

from lexlint.cli.options import (
    model_option,
    selection_options,
    text_or_json,
    version_arguments,
    write_json,
)
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Options
from lexlint.findings import described
from lexlint.report import comparison_report
from lexlint.review.comparison import compare
from lexlint.review.records import record_of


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
    with progress_bar() as progress:
        versions = open_one([before], progress), open_one([after], progress)
        result = compare(
            *versions, Options(select, ignore, model=model), progress, with_old_fixes=form == "json"
        )
    if form == "json":
        records = {
            name: described(record_of, found) for name, found in comparison_report.parts_of(result).items()
        }
        write_json({"version": 1, "notes": result.notes, **records})
    else:
        click.echo(comparison_report.render(result, unfolded), nl=False)
    for note in result.notes:
        click.echo(f"note: {note}", err=True)
    raise click.exceptions.Exit(1 if result.new else 0)
