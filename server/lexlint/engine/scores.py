"""A check that also looks under the threshold."""

from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import LOWEST_SCORE, Examination, Options, Report
from lexlint.findings import Finding
from lexlint.workers import Progress, silent

# How far under the threshold a plot of the scores goes. Lower down, the places are many and tell nothing.
PLOT_DEPTH = 3.0


def lower_threshold(examination: Examination, to: float) -> None:
    examination.threshold = min(examination.threshold, to)
    examination.context.floor = min(examination.context.floor, to)


def is_listed(finding: Finding, examination: Examination) -> bool:
    """Whether a plain check would list it."""
    threshold = examination.dictionary.settings.threshold
    return finding.score >= threshold or examination.decisions.verdict(finding) == "mistake"


def check_with_scores(
    dictionaries: list[Dictionary], options: Options, progress: Progress = silent
) -> tuple[Report, list[float]]:
    """The report of the tree method, and the scores of the places that it leaves out."""
    report, found = Report(dictionaries, []), list[tuple[Finding, bool]]()
    for dictionary in dictionaries:
        examination = Examination(dictionary, options, progress)
        lower_threshold(examination, max(dictionary.settings.threshold - PLOT_DEPTH, LOWEST_SCORE))
        found += ((finding, is_listed(finding, examination)) for finding in examination.findings(progress))
        report.summarise(examination)
    found.sort(key=lambda pair: -pair[0].priority)
    unlisted = []
    for rank, (finding, listed) in enumerate(found):
        if listed if options.top is None else rank < options.top:
            report.findings.append(finding)
        else:
            unlisted.append(finding.score)
    return report, unlisted
