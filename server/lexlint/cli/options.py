"""Arguments and output that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from lexlint import storage
from lexlint.dictionary.opening import Dictionary

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
paths_argument = click.argument("paths", nargs=-1, required=True, type=FILE, metavar="PATH...")
model_option = click.option("--model", type=FILE, help="Use a model from `lexlint train`.")
text_or_json = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="json is for programs."
)


def version_arguments(command: F) -> F:
    return click.argument("before", type=FILE)(click.argument("after", type=FILE)(command))


def _names(_context: click.Context, _parameter: click.Parameter, values: Iterable[str]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _checks(context: click.Context, parameter: click.Parameter, values: Iterable[str]) -> list[str]:
    from lexlint.engine import catalogue

    names = _names(context, parameter, map(str.lower, values))
    catalogue.require_known(names)
    return names


require_option = click.option(
    "--require",
    multiple=True,
    metavar="NAME,...",
    callback=_names,
    help="Also list each entry or sense that lacks these, such as part-of-speech, example or all.",
)


def selection_options(command: F) -> F:
    for name, words in (("--ignore", "Leave out"), ("--select", "Run only")):
        text = f"{words} these checks or families; `lexlint explain` lists them."
        command = click.option(name, multiple=True, metavar="NAME,...", callback=_checks, help=text)(command)
    return command


def refuse_to_overwrite(output: Path, dictionaries: Sequence[Dictionary], is_model: bool = False) -> None:
    """Spares the dictionaries' files, and every other file that the command line names."""
    from lexlint.engine import models, outputs
    from lexlint.review.importing import refuse_to_replace_a_review

    given = click.get_current_context().params
    values = chain.from_iterable(each if isinstance(each, tuple) else [each] for each in given.values())
    named = [each for each in values if isinstance(each, Path) and each is not output]
    if model := given.get("model"):
        named += models.files_at(model)
    outputs.require_harmless(output, dictionaries, named, is_model)
    refuse_to_replace_a_review(output)


def write_json(value: object) -> None:
    write_output(msgspec.json.encode(value) + b"\n", None)


def write_output(data: bytes, output: Path | None, made_from: Iterable[Path] = ()) -> None:
    if output is None:
        click.echo(data, nl=False)
    elif storage.is_special(output):  # Such as /dev/null or /dev/stdout.
        output.write_bytes(data)
    else:
        storage.write_atomically(output, data, made_from)
