"""Which findings are listed, and in what order."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from lexlint.engine.verdicts import Decisions
from lexlint.findings import Finding
from lexlint.scoring import THRESHOLD
from lexlint.xml import edits

# Before so many decisions, they say too little about an editor to reorder anything.
ENOUGH_DECISIONS = 10
# In points of score: a step of harm, and the price of being one more pattern of the same check.
_HARM, _CROWDING = 1.5, 0.7
# Past this score (98%) a finding is as good as certain, so that its harm decides its place.
_CERTAIN = 9.0
# Puts what is listed by default before what only `--top` or a lower threshold shows.
_LISTED = 100.0


def judge(findings: Iterable[Finding], decisions: Decisions, threshold: float) -> list[Finding]:
    """Those over the threshold, in doubt or called a mistake; one for each place. Entries are independent."""
    by_entry: dict[int, list[tuple[Finding, bool]]] = defaultdict(list)
    demanded = []
    for finding in findings:
        verdict = None if finding.family == "syntax" else decisions.verdict(finding)
        is_intended = verdict == "intended"
        if finding.is_demanded:
            if not is_intended:
                demanded.append(finding)
        elif (
            is_intended
            or finding.evidence.reaches(threshold)
            or (verdict and decisions.keeps_listed(finding))
        ):
            by_entry[finding.entry.owner].append((finding, is_intended))
    return demanded + [
        each for judged in by_entry.values() for each in _one_for_each_place(judged, threshold)
    ]


def _one_for_each_place(judged: list[tuple[Finding, bool]], threshold: float) -> list[Finding]:
    """Several checks may see one mistake. The surest speaks for it, unless the place was called intended."""
    if len(judged) == 1:
        return [finding for finding, is_intended in judged if not is_intended]
    size = max(len(judged[0][0].entry.data), *(finding.end for finding, _ in judged)) + 1
    is_inside_a_whole, is_in_reach, is_taken = bytearray(size), bytearray(size), bytearray(size)
    for finding, is_intended in judged:
        if finding.score >= max(threshold, THRESHOLD) and not is_intended:
            _mark(is_in_reach, finding.reach.start, finding.reach.stop)
            if finding.is_whole:
                end = finding.entry.root.at(finding.start).end if finding.start else size
                _mark(is_inside_a_whole, finding.start + 1, end)
    intended = {finding.start for finding, is_intended in judged if is_intended}
    kept = []
    for finding, _ in sorted(judged, key=lambda pair: (-pair[0].score, pair[0].start, pair[0].pattern)):
        start, end = finding.start, max(finding.end, finding.start + 1)
        is_explained = is_inside_a_whole[start] or (finding.is_absence and is_in_reach[start])
        if not is_explained and start not in intended and is_taken.find(1, start, end) < 0:
            _mark(is_taken, start, end)
            kept.append(finding)
    declined = [finding for finding, is_intended in judged if is_intended]
    return [each for each in kept if not any(_want_the_same(each, other) for other in declined)]


def _want_the_same(one: Finding, other: Finding) -> bool:
    if one.check == other.check or one.entry.is_broken:
        return False
    ones, others = ({edits.apply(one.entry.data, fix.edits) for fix in each.fixes} for each in (one, other))
    return not ones.isdisjoint(others)


def _mark(flags: bytearray, start: int, end: int) -> None:
    flags[start:end] = b"\1" * (end - start)


def rank(findings: Iterable[Finding], decisions: Decisions) -> list[Finding]:
    """Sets each finding's priority and sorts by it.

    What would do more harm comes sooner, and so does what the editor has mostly called a mistake.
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
        finding.priority = round(_urgency(finding) + shifts[finding.pattern], 4)
    findings.sort(key=lambda f: (-f.priority, f.entry.document.number, f.entry.start, f.start, f.pattern))
    return findings


def _urgency(finding: Finding) -> float:
    if finding.family == "syntax":
        return 10 * _LISTED  # It hides its whole entry from every other check.
    if finding.score < THRESHOLD:
        return finding.score
    beyond = max(finding.score - _CERTAIN, 0)
    return _LISTED + finding.score - 0.9 * beyond + _HARM * (finding.harm or 0)
