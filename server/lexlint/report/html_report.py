"""A report as one HTML file that needs no network, in which findings are reviewed."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from lexlint.engine.catalogue import check_named
from lexlint.engine.checking import Report
from lexlint.formats.tags_in_words import in_words
from lexlint.report import plot
from lexlint.report.findings_in_words import check_in_words
from lexlint.report.page_data import PageData
from lexlint.report.sending import SentPaths
from lexlint.review.records import files_of
from lexlint.scoring import EVEN_ODDS
from lexlint.wording import counted

# The page's modules, each after those that it imports. They are joined into one, so no two may share a name.
_SCRIPTS = (
    "working",
    "dom",
    "data",
    "records",
    "decisions",
    "entry",
    "correcting",
    "context",
    "bulk",
    "card",
    "twins",
    "words",
    "questions",
    "views",
    "filters",
    "list",
    "print",
    "report",
)
# Where `lexlint review` puts in what changes while the page is served.
WORKING_SLOT = b"<!--working-->"
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)
# A last sentence of advice for the terminal, which the reader of a page does not have.
_COMMAND = re.compile(r"(?<=\.) [^.“”]*(?:`lexlint |[ `]--[a-z]|lexlint\[)[^.“”]*\.$")
# From each probability up, what the page calls a finding.
_LIKELIHOODS = {
    0.97: "Almost certainly a mistake",
    0.85: "Very likely a mistake",
    0.6: "Likely a mistake",
    0.3: "Possibly a mistake",
}
_FAMILIES = {
    "syntax": "Damage to the file",
    "structure": "Missing or misplaced fields",
    "value": "Labels and values",
    "text": "Spelling and punctuation",
    "reference": "Links and repeats",
}


def render(
    report: Report, unlisted: list[float] | None, output: Path | None = None, served: PageData | None = None
) -> bytes:
    """`unlisted` has the scores of the places left out, or is None for a ranking that has no threshold."""
    data = served or PageData(report, SentPaths(report, output))
    checks = Counter(finding.check for finding in report.findings)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    html = environment.from_string(_source("report.html")).render(
        is_working=bool(served),
        report=report,
        names=[Path(dictionary.name).name for dictionary in report.dictionaries],
        entries=sum(file.entries for file in files_of(report)),
        notes=[_note(report, data.paths, note) for note in report.notes],
        readiness=[(Path(name).name, measures) for name, measures in report.readiness.items()],
        required={each.pattern for each in report.findings if each.is_demanded},
        checks=[(check_named(name), count) for name, count in checks.most_common()],
        families=_FAMILIES,
        # The paper's rankings have scores that are no odds.
        likelihoods=[] if unlisted is None else [(_score(p), words) for p, words in _LIKELIHOODS.items()],
        plot=plot.plot_of(report, unlisted),
        bars=plot.BARS,
        counted=counted,
        check_in_words=check_in_words,
        style=style(),
        script=script_of(_SCRIPTS),
        data=data.as_json(with_details=not served).replace("<", "\\u003c"),
    )
    return html.encode(errors="replace")


def style() -> str:
    return _source("report.css")


def script_of(modules: Iterable[str]) -> str:
    return _MODULE_SYNTAX.sub("", "\n".join(_source(f"{name}.js") for name in modules))


def _source(name: str) -> str:
    return (files(__package__) / "page" / name).read_text("utf-8")


def _score(probability: float) -> float:
    return round(EVEN_ODDS + math.log(probability / (1 - probability)), 2)


def _note(report: Report, paths: SentPaths, note: str) -> str:
    for dictionary in report.dictionaries:
        if note.startswith(prefix := f"{dictionary.name}: "):
            said = in_words(dictionary.dialect, note.removeprefix(prefix))
            name = Path(dictionary.name).name
            note = f"{name}: {said}" if len(report.dictionaries) > 1 else said[:1].upper() + said[1:]
    return paths.without_folders(_COMMAND.sub("", note))
