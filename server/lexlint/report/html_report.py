"""A report as one HTML file that needs no network."""

import math
import zlib
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import msgspec
from jinja2 import Environment, StrictUndefined

from lexlint.dictionary.entry import Entry
from lexlint.engine.catalogue import check_named
from lexlint.engine.checking import Report
from lexlint.engine.scores import PLOT_DEPTH
from lexlint.report.entry_view import Mark, Part, mark_of, source_of, view_of
from lexlint.review.records import files_of, path_text
from lexlint.wording import counted

# Entries are packed so many at a time, and the page unpacks only those that it shows.
_PACK = 100
_BARS = 40


class _Row(msgspec.Struct, array_like=True, gc=False):
    """The page reads these by position. Numbers stand for texts, and for entries, that recur."""

    headword: str
    pattern: int
    reason: int
    fix: int
    path: int
    line: int
    score: float
    entry: int
    mark: Mark
    normal: tuple[int, str] | None


@dataclass
class _Plot:
    low: float
    step: float
    listed: Counter[int]
    unlisted: Counter[int]
    thresholds: list[float]

    def height(self, count: int) -> float:
        """From 0 to 1 on a logarithmic scale, on which a single place still shows."""
        return math.log1p(count) / math.log1p(max((self.listed + self.unlisted).values()))


def render(report: Report, unlisted: list[float] | None) -> bytes:
    """`unlisted` has the scores of the places left out, or is None for a ranking that has no threshold."""
    texts: dict[str, int] = {}
    views: list[Part] = []
    numbers: dict[int, int] = {}

    def text(value: str) -> int:
        return texts.setdefault(value, len(texts))

    def view(entry: Entry) -> int:
        if entry.owner not in numbers:
            numbers[entry.owner] = len(views)
            views.append(view_of(entry))
        return numbers[entry.owner]

    rows = []
    for finding in report.findings:
        entry, normal = finding.entry, finding.normal
        if entry.is_broken:
            source, mark = source_of(finding)
            number = len(views)
            views.append(source)
        else:
            number, mark = view(entry), mark_of(finding)
        fix = finding.fixes[0].title if finding.fixes else ""
        words = map(text, (finding.pattern, finding.reason, fix, path_text(entry.document.path)))
        pattern, reason, title, path = words
        beside = (view(normal), normal.headword) if normal and not normal.is_broken else None
        line, score = finding.position()[0], round(finding.score, 1)
        rows.append(_Row(entry.headword, pattern, reason, title, path, line, score, number, mark, beside))

    packs = (msgspec.json.encode(views[start : start + _PACK]) for start in range(0, len(views), _PACK))
    data = {"texts": list(texts), "rows": rows, "packSize": _PACK}
    data["packs"] = [b64encode(zlib.compress(pack, 3)).decode() for pack in packs]
    checks = Counter(finding.check for finding in report.findings)
    page = files(__package__) / "page"
    template, style, script = ((page / f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    html = environment.from_string(template).render(
        title=", ".join(Path(dictionary.name).name for dictionary in report.dictionaries),
        files=files_of(report),
        report=report,
        checks=[(check_named(name), count) for name, count in checks.most_common()],
        plot=_plot(report, unlisted),
        bars=_BARS,
        counted=counted,
        style=style,
        script=script,
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )
    return html.encode(errors="replace")


def _plot(report: Report, unlisted: list[float] | None) -> _Plot | None:
    listed = [finding.score for finding in report.findings if finding.family != "syntax"]
    thresholds = [] if unlisted is None else sorted({each.settings.threshold for each in report.dictionaries})
    scores = [*listed, *(unlisted or ())]
    if not scores:
        return None
    low: float = math.floor(min(scores + [each - PLOT_DEPTH for each in thresholds]))
    step = 2.0 ** math.ceil(math.log2((max(scores + thresholds) - low + 1) / _BARS))
    if thresholds:
        low -= (low - thresholds[0]) % step  # No bar stands on both sides of the threshold.
    above, below = (
        Counter(min(int((score - low) / step), _BARS - 1) for score in each)
        for each in (listed, unlisted or ())
    )
    return _Plot(low, step, above, below, thresholds)
