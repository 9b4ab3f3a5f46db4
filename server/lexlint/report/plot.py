"""How many places have each score, for the HTML report."""

import math
from collections import Counter
from dataclasses import dataclass

from lexlint.engine.checking import PLOT_DEPTH, Report

BARS = 40


@dataclass
class Plot:
    low: float
    step: float
    listed: Counter[int]
    unlisted: Counter[int]
    thresholds: list[float]

    def height(self, count: int) -> float:
        """From 0 to 1 on a logarithmic scale, on which a single place still shows."""
        return math.log1p(count) / math.log1p(max((self.listed + self.unlisted).values()))


def plot_of(report: Report, unlisted: list[float] | None) -> Plot | None:
    listed = [finding.score for finding in report.findings if finding.family != "syntax"]
    thresholds = [] if unlisted is None else sorted({each.settings.threshold for each in report.dictionaries})
    scores = [*listed, *(unlisted or ())]
    if not scores:
        return None
    low: float = math.floor(min(scores + [each - PLOT_DEPTH for each in thresholds]))
    step = 2.0 ** math.ceil(math.log2((max(scores + thresholds) - low + 1) / BARS))
    if thresholds:
        low -= (low - thresholds[0]) % step  # No bar stands on both sides of the threshold.
    above, below = (
        Counter(min(int((score - low) / step), BARS - 1) for score in each)
        for each in (listed, unlisted or ())
    )
    return Plot(low, step, above, below, thresholds)
