"""Ranked examples, and the example filter's evaluation, as text for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from lexlint.examples import Evaluation, Example
from lexlint.examples.ranking.cross_validation import PAPER_RECALL
from lexlint.wording import printable


def rankings(ranked: Sequence[Example]) -> Iterator[str]:
    """A paragraph for each headword."""
    for headword, group in groupby(ranked, lambda example: example.name):
        lines = [click.style(printable(headword), bold=True)] if headword else []
        for example in group:
            sentence, (start, end) = example.sentence, example.span or (0, 0)
            text = printable(sentence.text)
            text = text[:start] + click.style(text[start:end], underline=True) + text[end:]
            sense = "" if example.sense is None else f"sense {example.sense_number}"
            about = ", ".join(
                filter(None, (sense, sentence.source or sentence.file, sentence.genre, sentence.date))
            )
            mark = click.style("keep", fg="green") if example.keep else "    "
            if example.last_resort:
                mark = click.style("weak", fg="yellow")
            lines.append(
                f"  {mark} {example.score:.2f}  {text}" + (f"  [{printable(about)}]" if about else "")
            )
            lines += [f"{'':13}‘{printable(each)}’" for each in sentence.translations.values()]
            lines += [click.style(f"{'':13}{printable(reason)}", dim=True) for reason in example.reasons]
        yield "\n".join(lines) + "\n\n"


def tables(evaluation: Evaluation) -> Iterator[str]:
    yield (
        f"{evaluation.decisions:,} decisions on {evaluation.headwords:,} headwords; "
        f"{evaluation.accepted / evaluation.decisions:.1%} were accepted."
    )
    if not evaluation.tagged:
        yield (
            "They are not tagged: words stand in for lemmas, rough classes for tags, and there are no trees."
        )
    tables = {
        "Precision (P) and recall (R)": {
            "good P": "good_precision",
            "good R": "good_recall",
            "bad P": "bad_precision",
            "bad R": "bad_recall",
            "accuracy": "accuracy",
            f"P at R {PAPER_RECALL}": "precision_at_paper_recall",
        },
        "Confusion matrix": {
            name.replace("_", " "): name for name in ("good_kept", "good_dropped", "bad_kept", "bad_dropped")
        },
        "Headwords that keep": {
            "an example": "headwords_with_example",
            "a good one": "headwords_with_good_example",
        },
    }
    for title, columns in tables.items():
        yield click.style(f"\n{title:30}" + "  ".join(columns), bold=True)
        for result in evaluation.results:
            values = {label: getattr(result, name) for label, name in columns.items()}
            cells = [
                f"{v:{len(label)}{'.2f' if isinstance(v, float) else ','}}" for label, v in values.items()
            ]
            yield f"{result.method:30}" + "  ".join(cells)
