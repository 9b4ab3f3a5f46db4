"""Adds labels of real structural mistakes, of which published dictionaries have too few.

    label_structure.py corrected BEFORE AFTER    findings that the editors' corrections took away
    label_structure.py planted DICTIONARY...     findings of a few planted faults in each dictionary

Planting anew replaces the labels of earlier planting.
"""

import argparse
import random
from pathlib import Path

import labelled
from labelled import Label
from planted_structure import FAULTS, best_findings, plant

from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Options
from lexlint.review.comparison import compare

_EACH = 12


def corrected(before: Path, after: Path) -> list[Label]:
    fixed = compare(open_one([before]), open_one([after]), Options(select=["structure"], top=10**6)).fixed
    known = {label.place for label in labelled.stored("structure")}
    # Another correction in its entry may take away a finding that is no more than a remote doubt.
    labels = [Label.of(before, finding, True, "editors") for finding in fixed if finding.score >= 3]
    return [label for label in labels if label.place not in known][:_EACH]


def planted(path: Path) -> list[Label]:
    text, faults = plant(path, list(FAULTS), seed=0)
    found = best_findings(path, text)
    chosen = random.Random(0).sample(sorted(faults), min(_EACH, len(faults)))
    return [Label.of(path, found[number], True, "planted") for number in chosen if number in found]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", choices=["corrected", "planted"])
    parser.add_argument("paths", nargs="+", type=Path)
    args = parser.parse_args()
    if args.source == "corrected":
        labelled.add(corrected(*args.paths))
    else:
        kept = [label for label in labelled.stored("structure") if label.source != "planted"]
        new = [label for path in args.paths for label in planted(path)]
        labelled.write(labelled.LABELS / "structure.tsv", kept + new)
