"""Findings of real dictionaries beside their labels. The labels name places and hold no dictionary text."""

import csv
import gc
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexlint import scoring
from lexlint.dictionary.opening import open_dictionaries
from lexlint.engine.checking import LOWEST_SCORE, Examination, Options
from lexlint.findings import Finding

LABELS = Path(__file__).with_name("labels")
COLUMNS = ["dictionary", "file", "line", "column", "check", "real", "source", "signal", "features"]


class Place(NamedTuple):
    dictionary: str
    file: str
    line: int
    column: int
    check: str

    @classmethod
    def of(cls, dictionary: Path, finding: Finding) -> "Place":
        return cls(name_of(dictionary), finding.entry.document.path.name, *finding.position(), finding.check)

    @property
    def card(self) -> str:
        return f"{zlib.crc32(repr(tuple(self)).encode()):08x}"[:7]


class Label(NamedTuple):
    place: Place
    is_real: bool
    # `model` for a model-labelled finding, `editors` for a correction in the dictionary's history,
    # and `planted` for a fault that a script put there.
    source: str
    signal: str
    features: dict[str, float]

    @classmethod
    def of(cls, dictionary: Path, finding: Finding, is_real: bool, source: str) -> "Label":
        evidence = finding.evidence
        features = {name: round(float(value), 3) for name, value in evidence.features.items() if value}
        return cls(Place.of(dictionary, finding), is_real, source, evidence.signal, features)

    def row(self) -> list[object]:
        features = json.dumps(self.features, separators=(",", ":")).replace('"', "")[1:-1]
        return [*self.place, int(self.is_real), self.source, self.signal, features]


def name_of(dictionary: Path) -> str:
    """Versions and parts of one dictionary share a name, so that they are left out of a fit together."""
    stem = dictionary.name.partition(".")[0]
    if stem.startswith(("wn-", "oewn", "wordnet")):
        return "wordnet"
    return "-".join(stem.split("-")[:2]) if dictionary.is_file() and "lsj" not in stem else stem[:3]


def examined(path: Path, select: Iterable[str], lowest: float = LOWEST_SCORE) -> Examination:
    gc.collect()
    gc.set_threshold(500_000)
    examination = Examination(open_dictionaries([path])[0], Options(select=list(select)))
    examination.threshold = examination.context.floor = min(examination.context.floor, lowest)
    return examination


def read(path: Path) -> Iterator[Label]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            place = Place(row["dictionary"], row["file"], int(row["line"]), int(row["column"]), row["check"])
            pairs = (pair.split(":") for pair in row["features"].split(",") if pair)
            features = {name: float(value) for name, value in pairs}
            yield Label(place, row["real"] == "1", row["source"], row["signal"], features)


def stored(area: str) -> list[Label]:
    path = LABELS / f"{area}.tsv"
    return list(read(path)) if path.exists() else []


def write(path: Path, labels: Iterable[Label]) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [label.row() for label in sorted(labels, key=lambda label: label.place)]
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])


def add(labels: Iterable[Label]) -> None:
    """Each goes to the file of its signal's area, in place of an earlier label of its place."""
    by_area: dict[str, list[Label]] = {}
    for label in labels:
        by_area.setdefault(scoring.area_of(label.signal), []).append(label)
    for area, new in by_area.items():
        write(LABELS / f"{area}.tsv", {label.place: label for label in [*stored(area), *new]}.values())
