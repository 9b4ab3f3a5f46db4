"""`lexlint train`."""

from pathlib import Path

import click

from lexlint import storage
from lexlint.checks.paper.tiers import estimate
from lexlint.cli.options import FILE, paths_argument, refuse_to_overwrite
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import open_one
from lexlint.engine import store
from lexlint.engine.training import train


@click.command("train")
@paths_argument
@click.option(
    "--output", "-o", type=FILE, required=True, help=f"The file to write, such as NAME{store.SUFFIX}."
)
@click.option("--reviewed", is_flag=True, help="Learn only from entries that are marked as reviewed.")
@click.option(
    "--rounds",
    type=click.IntRange(1),
    default=1,
    help="Train up to N times, each time without the entries that the last model suspects.",
)
@click.option(
    "--arpa",
    type=FILE,
    help="Also write n-gram models of the tags of entries, senses and forms into this folder.",
)
@click.option("--order", type=click.IntRange(1, 6), default=2, help="The order of the ARPA files.")
def command(
    paths: tuple[Path, ...], output: Path, reviewed: bool, rounds: int, arpa: Path | None, order: int
) -> None:
    """Store a model, which is what is usual in a dictionary, for `check --model`."""
    with progress_bar() as progress:
        dictionary = open_one(paths, progress)
        refuse_to_overwrite(output, [dictionary], is_model=True)
        training = train(dictionary, reviewed, rounds, progress)
    stored = training.stored
    exports = _ngram_files(stored, arpa, order) if arpa else {}
    for path in exports:
        refuse_to_overwrite(path, [dictionary], is_model=True)
    for number, count in enumerate(training.left_out, 2):
        click.echo(f"Round {number}: {count:,} more left out.")
    store.save(stored, output, dictionary.paths)
    click.echo(f"Wrote {output}, trained on {stored.trained_on}.")
    for path, text in exports.items():
        storage.make_folder(path.parent)
        storage.write_atomically(path, text.encode(), dictionary.paths)
        if path.suffix == ".arpa":
            click.echo(f"Wrote {path}, of order {order}, and its sentences as {path.stem}.txt.")


def _ngram_files(stored: store.StoredModel, folder: Path, order: int) -> dict[Path, str]:
    files = {}
    for tier, model in estimate(stored.tiers, order).items():
        files[folder / f"{tier}.arpa"] = model.arpa()
        files[folder / f"{tier}.txt"] = "".join(
            f"{text}\n" * count for text, count in stored.sentences[tier].items()
        )
    return files
