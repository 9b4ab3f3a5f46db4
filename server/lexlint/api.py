"""lexlint for scripts and notebooks. Every failure is a `LexlintError`, and nothing is written.

from lexlint import api

for finding in api.check("dictionary.lift").findings:
    print(finding.headword, finding.message)
"""

from codecs import BOM_UTF8
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import get_args

import msgspec

from lexlint import json_lines, storage
from lexlint.engine.checking import Method, Options, check_paths
from lexlint.errors import LexlintError
from lexlint.ngrams import MAX_ORDER
from lexlint.review import baseline as baselines
from lexlint.review.records import (
    Edit,
    File,
    Finding,
    Fix,
    NormalEntry,
    Place,
    Position,
    Question,
    Range,
    Results,
    results_of,
)
from lexlint.workers import at_full_speed

__all__ = [
    "Edit",
    "File",
    "Finding",
    "Fix",
    "LexlintError",
    "NormalEntry",
    "Place",
    "Position",
    "Question",
    "Range",
    "RankedExample",
    "Results",
    "check",
    "rank_examples",
    "read_report",
]

AnyPath = str | PathLike[str]


class RankedExample(msgspec.Struct, frozen=True):
    headword: str
    text: str
    score: float
    keep: bool
    reasons: list[str]
    # The headword is `text[start:end]`.
    span: tuple[int, int] | None
    # It is not good enough to keep, but it is the best that its headword has.
    last_resort: bool = False


def check(
    path: AnyPath,
    *more: AnyPath,
    select: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    top: int | None = None,
    method: Method = "tree",
    order: int = 2,
    model: AnyPath | None = None,
    baseline: AnyPath | None = None,
    require: str | Iterable[str] = (),
) -> Results:
    """Checks files and folders as `lexlint check` does, with the project's settings and decisions."""
    if method not in get_args(Method):
        raise LexlintError(f"method must be one of {', '.join(get_args(Method))}.")
    if not 1 <= order <= MAX_ORDER or (top is not None and top < 1):
        raise LexlintError(f"order must be from 1 to {MAX_ORDER}, and top at least 1.")
    known = baselines.load(Path(baseline)) if baseline else None
    stored = Path(model) if model else None
    options = Options(_listed(select), _listed(ignore), top, method, order, stored, require=_listed(require))
    with at_full_speed():
        report = check_paths([Path(each) for each in (path, *more)], options)
        return results_of(report if known is None else baselines.only_new(report, known))


def read_report(path: AnyPath) -> Results:
    """Reads what `lexlint check --format json` has written."""
    try:
        return msgspec.json.decode(storage.read_bytes(Path(path)).removeprefix(BOM_UTF8), type=Results)
    except json_lines.DECODE_ERRORS as error:
        raise LexlintError(f"{path}: not a JSON report of `lexlint check` ({error}).") from None


def rank_examples(
    sentences: Iterable[str] | AnyPath,
    headword: str = "",
    *,
    variants: str | Iterable[str] = (),
    lang: str | None = None,
    model: AnyPath | None = None,
    best: int | None = None,
) -> list[RankedExample]:
    """Ranks sentences, or those in a file, as `lexlint examples rank` does: best first for each headword."""
    from lexlint import examples
    from lexlint.examples.text.guessing import language_of

    if isinstance(sentences, str | PathLike):
        read = examples.read_sentences(Path(sentences))
    else:
        read = [examples.Sentence(text) for text in sentences]
    lang = lang or (None if model else language_of([sentence.text for sentence in read]))
    ranker = examples.Ranker(lang, model=examples.load_model(Path(model)) if model else None, best=best)
    ranked = ranker.rank(read, examples.Headword(headword, tuple(_listed(variants))) if headword else None)
    return [msgspec.convert(example.to_json(), RankedExample) for example in ranked]


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
