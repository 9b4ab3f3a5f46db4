"""`lexlint review`."""

import sys
import webbrowser
from pathlib import Path
from threading import Thread

import click

from lexlint.cli.options import FILE, model_option, require_option, selection_options
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.files import SUFFIXES
from lexlint.dictionary.opening import open_dictionaries
from lexlint.dictionary.settings import SETTINGS_FILE
from lexlint.engine.checking import Options
from lexlint.errors import LexlintError
from lexlint.web.open_review import OpenReview
from lexlint.web.server import serve


@click.command("review")
@click.argument("paths", nargs=-1, type=FILE, metavar="[PATH]...")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@selection_options
@require_option
@model_option
def command(
    paths: tuple[Path, ...],
    no_browser: bool,
    select: list[str],
    ignore: list[str],
    require: list[str],
    model: Path | None,
) -> None:
    """Go through a dictionary's findings in the browser, and write the corrections from there.

    Without PATH, Windows asks for a file, and other systems take the current folder. It stops when the
    page is closed.
    """
    paths = paths or (_unnamed(may_ask=not no_browser),)
    options = Options(select, ignore, model=model, require=require)
    with progress_bar() as progress:
        review = OpenReview(paths, open_dictionaries(paths, progress), options)

    def announce(address: str, once: str) -> None:
        click.echo(f"The review is at {address}")
        click.echo("Leave this window open while you work. lexlint stops when you close the page.", err=True)
        if not no_browser:  # Some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=[once], daemon=True).start()

    serve(review, announce)
    click.echo("The page is no longer in use, so lexlint has stopped.", err=True)


def _unnamed(may_ask: bool) -> Path:
    suffixes = sorted({*SUFFIXES, ".zip"})
    if sys.platform == "win32" and may_ask:
        from lexlint.cli.file_dialog import ask_for_file

        if chosen := ask_for_file("Choose a dictionary or an export to review", suffixes):
            return chosen
    elif any(each.suffix.lower() in suffixes or each.name == SETTINGS_FILE for each in Path().iterdir()):
        return Path()
    raise LexlintError(
        "No dictionary was named. Drop its file on the launcher, or name it: lexlint review marsh.lift. "
        "From FLEx, export the lexicon as LIFT first."
    )
