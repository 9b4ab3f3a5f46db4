"""Which findings are listed, and in what order."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from lexlint.engine.decisions import Decisions
from lexlint.findings import Finding

# Before so many decisions, they say too little about an editor to reorder anything.
ENOUGH_DECISIONS = 10
_CROWDING = 1.5


def judge(findings: Iterable[Finding], decisions: Decisions, threshold: float) -> list[Finding]:
    """Those at or above the threshold, or called a mistake; one for each place. Entries are independent."""
    by_entry: dict[int, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_entry[finding.entry.owner].append(finding)
    return [
        finding
        for candidates in by_entry.values()
        for finding in _one_for_each_place(candidates, threshold)
        if (verdict := None if finding.family == "syntax" else decisions.verdict(finding)) != "intended"
        and (finding.score >= threshold or verdict == "mistake")
    ]


def _one_for_each_place(findings: list[Finding], threshold: float) -> list[Finding]:
    """Several checks may see one mistake. The surest of them speaks for it."""
    if len(findings) == 1:
        return findings
    size = len(findings[0].entry.data) + 1
    is_inside_a_whole, is_in_reach = np.zeros(size, bool), np.zeros(size, bool)
    for finding in (each for each in findings if each.score >= threshold):
        is_in_reach[finding.reach.start : finding.reach.stop] = True
        if finding.is_whole:
            end = finding.entry.root.at(finding.start).end if finding.start else size
            is_inside_a_whole[finding.start + 1 : end] = True
    kept: dict[int, Finding] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.score, finding.start, finding.pattern)):
        if not is_inside_a_whole[finding.start] and not (finding.is_absence and is_in_reach[finding.start]):
            kept.setdefault(finding.node_start, finding)
    return list(kept.values())


def rank(findings: Iterable[Finding], decisions: Decisions) -> list[Finding]:
    """Sets each finding's priority and sorts by it.

    Each further pattern of one check counts for a little less, so that no check fills the screen.
    """
    findings = list(findings)
    best: dict[str, Finding] = {}
    for finding in findings:
        if finding.pattern not in best or finding.score > best[finding.pattern].score:
            best[finding.pattern] = finding
    tally = decisions.tally() if len(decisions) >= ENOUGH_DECISIONS else Counter()
    seen, shifts = Counter[str](), dict[str, float]()
    for finding in sorted(best.values(), key=lambda finding: (-finding.score, finding.pattern)):
        seen[finding.check] += finding.family not in ("syntax", "structure")
        taste = sum(
            math.log((tally[name, "mistake"] + 1) / (tally[name, "intended"] + 1))
            for name in (finding.check, finding.pattern)
        )
        shifts[finding.pattern] = 2 * taste - _CROWDING * math.log(max(seen[finding.check], 1))
    for finding in findings:
        finding.priority = round(finding.score + shifts[finding.pattern], 4)
    findings.sort(key=lambda f: (-f.priority, f.entry.document.number, f.entry.start, f.start, f.pattern))
    return findings
