"""A report as one HTML file that needs no network, in which findings are reviewed."""

import math
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from lexlint.engine.catalogue import check_named
from lexlint.engine.checking import Report
from lexlint.formats.words import in_words
from lexlint.report import plot
from lexlint.report.page_data import PageData
from lexlint.report.sending import SentPaths
from lexlint.report.words import check_in_words
from lexlint.review.records import files_of
from lexlint.scoring import EVEN_ODDS
from lexlint.wording import counted

# The page's modules, each after those that it imports. They are joined into one, so no two may share a name.
_SCRIPTS = (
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
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)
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


def render(report: Report, unlisted: list[float] | None, output: Path | None = None) -> bytes:
    """`unlisted` has the scores of the places left out, or is None for a ranking that has no threshold."""
    paths, page = SentPaths(report, output), files(__package__) / "page"
    script = "\n".join((page / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    checks = Counter(finding.check for finding in report.findings)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    html = environment.from_string((page / "report.html").read_text("utf-8")).render(
        report=report,
        names=[Path(dictionary.name).name for dictionary in report.dictionaries],
        entries=sum(file.entries for file in files_of(report)),
        notes=[_note(report, paths, note) for note in report.notes],
        readiness=[(Path(name).name, measures) for name, measures in report.readiness.items()],
        checks=[(check_named(name), count) for name, count in checks.most_common()],
        families=_FAMILIES,
        # The paper's rankings have scores that are no odds.
        likelihoods=[] if unlisted is None else [(_score(p), words) for p, words in _LIKELIHOODS.items()],
        plot=plot.plot_of(report, unlisted),
        bars=plot.BARS,
        counted=counted,
        check_in_words=check_in_words,
        style=(page / "report.css").read_text("utf-8"),
        script=_MODULE_SYNTAX.sub("", script),
        data=PageData(report, paths).as_json().replace("<", "\\u003c"),
    )
    return html.encode(errors="replace")


def _score(probability: float) -> float:
    return round(EVEN_ODDS + math.log(probability / (1 - probability)), 2)


def _note(report: Report, paths: SentPaths, note: str) -> str:
    for dictionary in report.dictionaries:
        if note.startswith(prefix := f"{dictionary.name}: "):
            said = in_words(dictionary.dialect, note.removeprefix(prefix))
            name = Path(dictionary.name).name
            note = f"{name}: {said}" if len(report.dictionaries) > 1 else said[:1].upper() + said[1:]
    return paths.without_folders(note)
