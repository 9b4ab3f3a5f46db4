"""`lexlint check`."""

import os
import shlex
import subprocess
from pathlib import Path

import click

from lexlint.cli.options import (
    FILE,
    paths_argument,
    refuse_to_overwrite,
    require_option,
    selection_options,
    write_output,
)
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_dictionaries
from lexlint.dictionary.tracked import tracked_files
from lexlint.engine.checking import PLOT_DEPTH, Method, Options, Report, check_dictionaries
from lexlint.report import text_report
from lexlint.review import baseline
from lexlint.review.records import names_in
from lexlint.wording import counted

_FORMS = ["text", "json", "sarif", "csv", "words", "html"]
_MOST_PATHS_SHOWN = 3


@click.command("check")
@paths_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMS),
    help="The form of the report. words is a sheet of words. [default: by the name of --output, or text]",
)
@click.option("--output", "-o", type=FILE, help="Write the report to this file.")
@selection_options
@require_option
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="List the N most suspicious places, even doubtful ones.",
)
@click.option("--all", "unfolded", is_flag=True, help="In text, show every place of a repeated mistake.")
@click.option(
    "--details", is_flag=True, help="Also tell how complete the entries are, and the language of each field."
)
@click.option(
    "--separator", type=click.Choice([",", ";"]), default=",", help="In CSV, the sign between cells."
)
@click.option("--tracked", is_flag=True, help="In folders, leave out the files that git does not track.")
@click.option("--baseline", "known_path", type=FILE, help="Leave out the findings stored in this file.")
@click.option("--write-baseline", type=FILE, help="Store the findings in this file, in place of a report.")
@click.option(
    "--method",
    type=click.Choice(["tree", "logprob", "ppw", "ppwet"]),
    default="tree",
    help="How structure is judged: tree (the default), or a ranking of Rodrigues et al. (2011).",
)
@click.option("--order", type=click.IntRange(1, 6), default=2, help="The n-gram order of those rankings.")
@click.option(
    "--model", type=FILE, help="Use a model from `lexlint train`, or an ARPA or binary n-gram model."
)
def command(
    paths: tuple[Path, ...],
    form: str | None,
    output: Path | None,
    select: list[str],
    ignore: list[str],
    require: list[str],
    top: int | None,
    unfolded: bool,
    details: bool,
    separator: str,
    tracked: bool,
    known_path: Path | None,
    write_baseline: Path | None,
    method: Method,
    order: int,
    model: Path | None,
) -> None:
    """Find probable mistakes in dictionary files and folders.

    Exits 0 with no findings, 1 with findings, and 2 if the job could not be done.
    """
    if write_baseline and (form or output or known_path):
        raise click.UsageError("--write-baseline does not go with --format, --output or --baseline.")
    ending = output.suffix[1:].lower() if output else ""
    form = form or (ending if ending in _FORMS else "text")
    known = baseline.load(known_path) if known_path else None
    depth = PLOT_DEPTH if form == "html" and method == "tree" else 0.0
    with_words = form in ("html", "words")
    options = Options(
        select, ignore, top, method, order, model, require=require, depth=depth, with_words=with_words
    )
    unfolded = unfolded or bool(top)
    with progress_bar() as progress:
        dictionaries = open_dictionaries(paths, progress, tracked_files() if tracked else None)
        if target := output or write_baseline:
            refuse_to_overwrite(target, dictionaries)
        report = check_dictionaries(dictionaries, options, progress)
    if known is not None:
        report = baseline.only_new(report, known)
    if form == "sarif":
        from lexlint.report import sarif_report

        report = sarif_report.within_limit(report)
    if write_baseline:
        click.echo(f"Wrote {counted(baseline.save(report, write_baseline), 'finding')} to {write_baseline}.")
        report.findings = [finding for finding in report.findings if finding.family == "syntax"]
        if report.findings:
            click.echo("Syntax errors are not stored. Mend them, and write the baseline again.\n")
            click.echo(
                "\n".join(text_report.items(report.findings, names_in(dictionaries), unfolded)), nl=False
            )
    elif form == "text" and not output:
        quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
        review = quoted(["lexlint", "review", *map(str, paths)]) if len(paths) <= _MOST_PATHS_SHOWN else ""
        click.echo(text_report.render(report, unfolded, details, review), nl=False)
    else:
        unlisted = report.unlisted if depth else None
        write_output(_rendered(report, form, unfolded, separator, unlisted, output), output, report.paths)
        if output:
            click.echo(f"Wrote {counted(len(report.findings), 'finding')} to {output}.", err=True)
    for note in report.notes:
        # With no findings, how far the check reached is the news.
        if details or not report.findings or note not in report.details:
            click.echo(f"note: {note}", err=True)
    raise click.exceptions.Exit(1 if report.findings else 0)


def _rendered(
    report: Report,
    form: str,
    unfolded: bool,
    separator: str,
    unlisted: list[float] | None,
    output: Path | None,
) -> bytes:
    from lexlint.report import csv_report, json_report, sarif_report, word_sheet

    match form:
        case "json":
            return json_report.render(report)
        case "csv":
            return csv_report.render(report, separator, output)
        case "words":
            return word_sheet.render(report, separator, output)
        case "sarif":
            return sarif_report.render(report)
        case "html":
            from lexlint.report import html_report

            return html_report.render(report, unlisted, output)
    return click.unstyle(text_report.render(report, unfolded, with_details=True)).encode()
