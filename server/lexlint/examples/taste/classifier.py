"""A trained filter: weights as data, how they score sentences, and how they are stored."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from lexlint import storage
from lexlint.arrays import Floats
from lexlint.errors import LexlintError
from lexlint.examples.rules.assessment import Assessment
from lexlint.examples.rules.rule_set import Rules, Share
from lexlint.examples.taste import sentence_traits
from lexlint.examples.taste.kernels import KERNELS, Counts

VERSION = 3  # The earlier ones differ only in knowing fewer kinds of rule.
_MODEL_OR_EMPTY = re.compile(rb'\s*(\Z|{\s*"version":\s*\d+,\s*"lang":[^,]*,\s*"accepted")')
Kernel = Literal["lemmas", "tags", "trees", "letters"]
Weight = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
PART = np.dtype([("key", "<u8"), ("scale", "<f4"), ("weight", "<f4")])


class KernelWeights(msgspec.Struct, frozen=True):
    parts: bytes  # Records of `PART`, by rising key.
    unlisted_scale: Annotated[float, msgspec.Meta(ge=1, le=100)]

    def __post_init__(self) -> None:
        parts = np.frombuffer(self.parts, PART)
        if not np.all(np.isfinite(parts["weight"]) & np.isfinite(parts["scale"]) & (parts["scale"] >= 1)):
            raise ValueError("a weight is damaged")

    def margins(self, counts: Counts) -> Floats:
        parts = np.frombuffer(self.parts, PART)
        if not len(parts):
            return np.zeros(counts.matrix.height)
        nearest = parts[np.minimum(np.searchsorted(parts["key"], counts.keys), len(parts) - 1)]
        listed = nearest["key"] == counts.keys
        vectors = counts.matrix.unit_rows(np.where(listed, nearest["scale"], self.unlisted_scale))
        return vectors.times(nearest["weight"] * listed)


class TraitWeights(msgspec.Struct, frozen=True):
    means: list[Weight]
    spreads: list[Annotated[float, msgspec.Meta(ge=0.01)]]
    weights: list[Weight]


class WorkingPoint(msgspec.Struct, frozen=True):
    """What keeping the sentences from this score up gave, on decisions that the SVM had not seen."""

    score: Share
    precision: Share
    recall: Share


class Classifier(msgspec.Struct, frozen=True):
    """The log odds of acceptance are `offset`, plus the weighted rule score, plus the SVM's margin."""

    kernels: dict[Kernel, KernelWeights]
    traits: TraitWeights | None
    rule_weight: Weight
    offset: Weight
    working_points: list[WorkingPoint]

    def evidence(self, assessment: Assessment) -> dict[str, Floats]:
        """What each kernel, and the traits with the rule score, adds to the log odds."""
        parts: dict[str, Floats] = {"traits": self.rule_weight * assessment.scores}
        if self.traits:
            means, spreads, weights = map(np.array, msgspec.structs.astuple(self.traits))
            parts["traits"] += (
                sentence_traits.expanded(sentence_traits.traits(assessment), means, spreads) @ weights
            )
        for name, kernel in self.kernels.items():
            parts[name] = kernel.margins(KERNELS[name](assessment.batch))
        return parts

    def threshold(self, precision: float | None) -> float:
        """The lowest score that gave this precision. With none asked for, even odds."""
        if precision is None:
            return 0.5
        reached = [point.score for point in self.working_points if point.precision >= precision]
        if not reached:
            best = math.floor(100 * max((point.precision for point in self.working_points), default=0))
            raise LexlintError(
                f"This model reached a precision of {best / 100:.2f} at best, not {precision:g}. "
                "Ask for less, or train it on more decisions."
            )
        return min(reached)


class Versioned(msgspec.Struct, frozen=True):
    version: int


class Model(Versioned, frozen=True):
    """`parsed` scores tagged sentences, if the decisions were tagged; `plain` scores all others."""

    lang: str
    accepted: int
    rejected: int
    rules: Rules
    waived: list[str]  # Hard rules that this editor's accepted sentences break.
    plain: Classifier
    parsed: Classifier | None

    def __post_init__(self) -> None:
        count = sentence_traits.trait_count(len(self.rules.rules))
        for classifier in (self.plain, self.parsed):
            if classifier and classifier.traits:
                sizes = list(map(len, msgspec.structs.astuple(classifier.traits)))
                if sizes != [count, count, count * sentence_traits.EXPANSION]:
                    raise ValueError("its weights do not fit its rules")


def probability(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def save_model(model: Model, path: Path, made_from: Iterable[Path] = ()) -> None:
    """Replaces only a model, so that a slip in the name costs no decisions and no dictionary."""
    if path.is_file() and not _MODEL_OR_EMPTY.match(storage.read_bytes(path)):
        raise LexlintError(f"{path}: is no example model, so it is kept. Name another file, or delete it.")
    storage.write_atomically(path, msgspec.json.encode(model) + b"\n", made_from)


def load_model(path: Path) -> Model:
    data = storage.read_bytes(path)
    try:
        if msgspec.json.decode(data, type=Versioned).version not in range(1, VERSION + 1):
            raise ValueError(f"this lexlint reads versions up to {VERSION}")
        return msgspec.json.decode(data, type=Model)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise LexlintError(
            f"{path}: not a usable example model ({error}). Make it again with `lexlint examples train`."
        ) from error
