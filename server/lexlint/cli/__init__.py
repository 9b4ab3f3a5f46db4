"""The `lexlint` command. Each subcommand is a module here that exposes `command`."""

import errno
import gc
import importlib
import io
import os
import sys
import warnings

import click

from lexlint.errors import LexlintError
from lexlint.workers import at_full_speed

# The summaries stand here so that `--help` imports no subcommand.
COMMANDS = {
    "review": "Go through the findings in the browser, and write the corrections.",
    "check": "Find probable mistakes in dictionaries.",
    "fix": "Show or write fixes.",
    "decisions": "Import, list and withdraw decisions on findings.",
    "compare": "Tell what was fixed, is open and is new between two versions.",
    "rules": "Write a dictionary's style guide; pin and export its rules.",
    "inventory": "Describe a dictionary's fields, values and entry shapes.",
    "evaluate": "Measure the rankings against a dictionary's own corrections.",
    "train": "Store a dictionary's model.",
    "init": "Write down the guessed format of a dictionary, to be corrected.",
    "explain": "Say what a check looks for.",
    "serve": "Run the language server for an editor.",
    "examples": "Rank, find and learn good example sentences.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"lexlint.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LexlintError as error:
            message = str(error)
        except BrokenPipeError:
            raise  # The reader has seen enough, and click ends quietly.
        except OSError as error:
            if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:  # A closed pipe there.
                raise BrokenPipeError(errno.EPIPE, error.strerror) from error
            message = f"{error.filename or 'The output cannot be written'}: {error.strerror or error}."
            # What is still buffered would fail again at exit.
            sys.stdout = io.StringIO()
        except MemoryError:
            message = "There is not enough memory. Close other programs, or name fewer files."
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(130)  # Not click's 1, which means findings.
        click.echo(f"error: {message}", err=True)
        ctx.exit(2)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexlint")
def lexlint() -> None:
    """A proofreader for dictionaries (LIFT, TEI, LMF, Toolbox)."""


def main(arguments: list[str] | None = None) -> None:
    # Starting a BLAS thread pool costs more than any product of matrices here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not sys.warnoptions:  # A newer library's notices are for developers, and the tests show them.
        warnings.simplefilter("ignore", FutureWarning)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with at_full_speed():
        try:
            lexlint(arguments, prog_name="lexlint")
        finally:
            gc.freeze()  # To take everything apart before the process ends would add a tenth to the time.
