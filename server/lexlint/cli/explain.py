"""`lexlint explain`."""

import click

from lexlint.engine import catalogue
from lexlint.findings import FAMILIES


@click.command("explain")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Say what a check looks for. Given a family, or nothing, list the checks."""
    name = name and name.lower()
    if name and name not in FAMILIES:
        check = catalogue.check_named(name)
        click.echo(f"{click.style(check.name, bold=True)} ({check.family})\n\n{check.page}")
        return
    for family in [name] if name else FAMILIES:
        click.secho(family, bold=True)
        for check in catalogue.selected([family]):
            click.echo(f"  {check.name:21} {check.summary}")
