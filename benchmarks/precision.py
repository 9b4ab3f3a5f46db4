"""Measures what share of the default list is real, and whether its probabilities are true.

    precision.py draw DECK.json DICTIONARY... [--seed N] [--select NAME,...]
                                                             prints cards, shuffled and with no score
    precision.py tally DECK.json ANSWERS.txt...              a line for each card: its id, then y or n

Of each dictionary it takes the first 20 patterns, 20 patterns at random, and a few findings from under
the threshold. A pattern is represented by one of its findings, at random. The labels are kept apart from
those that the weights are fitted on.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path
from statistics import mean

import labelled
from fit_scores import print_calibration
from labelled import Place
from sample_findings import answers, card

from lexlint.findings import by_pattern
from lexlint.scoring import THRESHOLD, probability

_PATTERNS, _UNDER, _LOWEST = 20, 6, 3.0


def draw(deck: Path, paths: list[Path], seed: int, select: list[str]) -> None:
    rows = []
    for path in paths:
        rng, found = random.Random(f"{seed} {path.name}"), labelled.examined(path, select, _LOWEST).findings()
        listed, under = (
            by_pattern(f for f in found if (f.score >= THRESHOLD) == side) for side in (True, False)
        )
        at_random = set(rng.sample(range(len(listed)), min(len(listed), _PATTERNS)))
        chosen = [
            (group, {"top": rank < _PATTERNS, "random": rank in at_random})
            for rank, group in enumerate(listed)
            if rank < _PATTERNS or rank in at_random
        ]
        chosen += [(group, {}) for group in rng.sample(under, min(len(under), _UNDER))]
        for group, samples in rng.sample(chosen, len(chosen)):
            finding = rng.choice(group)
            place = Place.of(path, finding)
            print(card(place, finding, len(group)))
            rows.append(
                {"card": place.card, "name": path.name, "check": finding.check, "score": finding.score}
                | samples
            )
    deck.write_text(json.dumps(rows), "utf-8")


def tally(deck: Path, answered: dict[str, bool]) -> None:
    rows = [row | {"real": answered[row["card"]]} for row in json.loads(deck.read_text("utf-8"))]
    shares: dict[str, list[float]] = {"top": [], "random": []}
    print(f"{'dictionary':28} first 20  at random")
    for name in dict.fromkeys(row["name"] for row in rows):
        cells = []
        for sample, kept in shares.items():
            if real := [row["real"] for row in rows if row["name"] == name and row.get(sample)]:
                kept.append(mean(real))
                cells.append(f"{sum(real):5}/{len(real):<3}")
        print(f"{name:28}", *cells)
    print(f"{'mean':28}", *(f"{mean(kept):9.2f}" for kept in shares.values()))
    wrong = Counter(row["check"] for row in rows if "top" in row and not row["real"])
    print("\nfalse alarms:", ", ".join(f"{check} {count}" for check, count in wrong.most_common()))
    print_calibration([(probability(row["score"]), row["real"]) for row in rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["draw", "tally"])
    parser.add_argument("deck", type=Path)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--select", type=lambda text: text.split(","), default=[])
    args = parser.parse_args()
    if args.action == "draw":
        draw(args.deck, args.paths, args.seed, args.select)
    else:
        tally(args.deck, {name: real for path in args.paths for name, real in answers(path).items()})
