"""`lexlint rules`."""

from pathlib import Path

import click
import msgspec

from lexlint.checks.stated import schematron
from lexlint.cli.options import (
    FILE,
    paths_argument,
    refuse_to_overwrite,
    write_output,
)
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_one
from lexlint.engine.guide import Guide, guide_of, stated_lines
from lexlint.errors import LexlintError
from lexlint.report import guide_report, pins
from lexlint.wording import counted

_FORMS = {".json": "json", ".sch": "schematron"}


@click.command("rules")
@paths_argument
@click.option(
    "--pin", "names", multiple=True, metavar="NAME", help="Add this rule to lexlint.toml. May be repeated."
)
@click.option("--everywhere", is_flag=True, help="Pin for all the project's dictionaries of this format.")
@click.option(
    "--unpin", "unwanted", multiple=True, metavar="NAME", help="Take this rule out of lexlint.toml."
)
@click.option("--all", "unfolded", is_flag=True, help="In text, list every rule of each field.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", *_FORMS.values()]),
    help="[default: json or schematron if --output ends in .json or .sch, else text]",
)
@click.option("--learned", is_flag=True, help="In Schematron, add the learned rules to the stated ones.")
@click.option("--output", "-o", type=FILE, help="Write to this file.")
def command(
    paths: tuple[Path, ...],
    names: tuple[str, ...],
    everywhere: bool,
    unwanted: tuple[str, ...],
    unfolded: bool,
    form: str | None,
    learned: bool,
    output: Path | None,
) -> None:
    """Write the style guide that a dictionary follows, pin its rules, or export them as Schematron."""
    if sum(map(bool, [names, unwanted, form or output])) > 1:
        raise click.UsageError("--pin and --unpin go neither together nor with --format or --output.")
    if everywhere and not names:
        raise click.UsageError("--everywhere goes with --pin.")
    form = form or _FORMS.get(output.suffix.lower() if output else "", "text")
    with progress_bar() as progress:
        dictionary = open_one(paths, progress)
        if output:
            refuse_to_overwrite(output, [dictionary])
        if unwanted:
            guide, said = Guide(dictionary, [], []), pins.unpin(dictionary, _bare(unwanted))
        elif form == "schematron" and not learned:
            guide, said = Guide(dictionary, stated_lines(dictionary), []), ""
        else:
            guide = guide_of(dictionary, progress)
            said = pins.pin(guide, _bare(names), everywhere, progress) if names else ""
    if names or unwanted:
        click.echo(said)
    elif form == "text" and not output:
        click.echo(guide_report.render(guide, unfolded), nl=False)
    else:
        data, count = _rendered(guide, form, unfolded)
        write_output(data, output, dictionary.paths)
        if output:
            click.echo(f"Wrote {counted(count, 'rule')} to {output}.", err=True)
    for note in guide.notes:
        click.echo(f"note: {note}", err=True)


def _bare(names: tuple[str, ...]) -> list[str]:
    """The guide shows them in brackets."""
    return [name[1:-1] if name.startswith("[") and name.endswith("]") else name for name in names]


def _rendered(guide: Guide, form: str, unfolded: bool) -> tuple[bytes, int]:
    """With the number of rules in it."""
    if form == "schematron":
        if not (rules := guide_report.rules_of(guide)):
            name = guide.dictionary.name
            raise LexlintError(f"{name}: no rule is stated for it. Pin some, or add --learned.")
        return schematron.schema(rules, guide.dictionary.documents), len(rules)
    if form == "json":
        data = {"version": 1, "notes": guide.notes, "rules": guide_report.rows_of(guide)}
        return msgspec.json.encode(data) + b"\n", len(guide.lines)
    return click.unstyle(guide_report.render(guide, unfolded)).encode(errors="replace"), len(guide.lines)
