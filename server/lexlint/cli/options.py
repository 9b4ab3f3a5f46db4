"""Arguments and output that several commands share."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from lexlint import storage
from lexlint.dictionary.settings import DECISIONS_FILE, SETTINGS_FILE
from lexlint.errors import LexlintError

F = TypeVar("F", bound=Callable[..., Any])

# A line of decisions, on findings or on example sentences.
_DECISION = re.compile(rb'(?m)^{.*"(?:verdict":\s*"(?:intended|mistake)"|good":\s*(?:true|false))')

FILE = click.Path(path_type=Path, readable=False)
paths_argument = click.argument("paths", nargs=-1, required=True, type=FILE, metavar="PATH...")
model_option = click.option("--model", type=FILE, help="Use a model from `lexlint train`.")
text_or_json = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="json is for programs."
)


def version_arguments(command: F) -> F:
    return click.argument("before", type=FILE)(click.argument("after", type=FILE)(command))


def _names(context: click.Context, parameter: click.Parameter, values: Iterable[str]) -> list[str]:
    return [name.strip().lower() for value in values for name in value.split(",") if name.strip()]


def selection_options(command: F) -> F:
    for name, words in (("--ignore", "Leave out"), ("--select", "Run only")):
        text = f"{words} these checks or families; `lexlint explain` lists them."
        command = click.option(name, multiple=True, metavar="NAME,...", callback=_names, help=text)(command)
    return command


def refuse_to_overwrite(output: Path | None, inputs: Iterable[Path]) -> None:
    """A slip in --output must not cost a dictionary, or decisions."""
    from lexlint import formats
    from lexlint.xml.encoding import head_of

    if output is None or not output.is_file():
        return
    text = head_of(output, 100_000)
    if (
        output.name in (DECISIONS_FILE, SETTINGS_FILE)
        or output.suffix.lower() in (".lift-ranges", ".zip")
        or _DECISION.search(text)
    ):
        raise LexlintError(
            f"{output}: this is part of the project, and is not overwritten. Name another file."
        )
    if formats.detect(text, formats.built_in()) or any(
        output.samefile(path) for path in inputs if path.exists()
    ):
        raise LexlintError(f"{output}: this is a dictionary, and is not overwritten. Name another file.")


def write_json(value: object) -> None:
    write_output(msgspec.json.encode(value) + b"\n", None)


def write_output(data: bytes, output: Path | None) -> None:
    if output is None:
        click.echo(data, nl=False)
    elif storage.is_special(output):  # Such as /dev/null or /dev/stdout.
        output.write_bytes(data)
    else:
        storage.write_atomically(output, data)
