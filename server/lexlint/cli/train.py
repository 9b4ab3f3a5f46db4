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
    refuse_to_overwrite(output, paths)
    with progress_bar() as progress:
        training = train(open_one(paths, progress), reviewed, rounds, progress)
    for number, count in enumerate(training.left_out, 2):
        click.echo(f"Round {number}: {count:,} more left out.")
    store.save(training.stored, output)
    click.echo(f"Wrote {output}, trained on {training.stored.trained_on}.")
    if arpa:
        storage.make_folder(arpa)
        for tier, model in estimate(training.stored.tiers, order).items():
            lines = (f"{text}\n" * count for text, count in training.stored.sentences[tier].items())
            storage.write_atomically(arpa / f"{tier}.arpa", model.arpa().encode())
            storage.write_atomically(arpa / f"{tier}.txt", "".join(lines).encode())
            click.echo(f"Wrote {arpa / tier}.arpa, of order {order}, and its sentences as {tier}.txt.")
