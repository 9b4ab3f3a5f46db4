"""The one gate for fixes that are not looked at one by one. The command line and the editor both ask here.

None of them changes a word, unless someone has approved that replacement.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from lexlint.dictionary.appearance import alters_what_is_verbatim, looks_the_same
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.round_trip import doubles_a_language, survives_import
from lexlint.engine.changes import words_changed
from lexlint.engine.verdicts import Decision, Decisions
from lexlint.findings import Finding, Fix, no_fixes
from lexlint.formats.tags_in_words import without_tags
from lexlint.scoring import probability
from lexlint.xml import edits

NEARLY_CERTAIN = 0.95


class Trust(Enum):
    """What the user has asked for. Each includes those before it."""

    # Fixes that no reader could see.
    SAFE = 1
    # What has been approved, and the sure fixes of places that have been called mistakes.
    CONFIRMED = 2
    # The sure fixes of nearly certain findings.
    CERTAIN = 3
    # The user vouches for the pattern, so every sure fix in it.
    PATTERN = 4


class Left(Enum):
    """Why a finding's fix is not made in bulk."""

    TO_LOOK_AT = 1
    # The file is an export, and an import would not replace the old text.
    AT_THE_SOURCE = 2
    # A fix was approved, but the place no longer reads as it did.
    CHANGED = 3
    # The file cannot take the approved text, as when its encoding lacks a letter.
    UNWRITABLE = 4


@dataclass(frozen=True)
class Policy:
    trust: Trust
    decisions: Decisions
    # A fix that the user has seen and accepted for its pattern. It approves the same change elsewhere.
    accepted: tuple[Finding, Fix] | None = None

    def choose(self, finding: Finding) -> Fix | Left | None:
        """None if the finding has no fix."""
        if self.accepted and finding is self.accepted[0] and not self.accepted[1].needs_input:
            return if_importable(finding, self.accepted[1])
        decision = None if self.trust is Trust.SAFE else self.decisions.ruling(finding)
        if decision and decision.approval:
            return _approved(finding, decision)
        if finding.propose is no_fixes:
            return None
        # A decision on a pattern also holds for places that nobody has seen, so it vouches for no fix.
        is_confirmed = decision is not None and decision.verdict == "mistake" and decision.entry is not None
        fix = self._like_accepted(finding, *self.accepted) if self.accepted else None
        choice = fix or self._trusted(finding, is_confirmed)
        if not isinstance(choice, Fix):
            return choice
        if choice.needs_input or choice.needs_a_look or not self._keeps_to_approved_words(finding, choice):
            return Left.TO_LOOK_AT
        return if_importable(finding, choice)

    def _keeps_to_approved_words(self, finding: Finding, fix: Fix) -> bool:
        if fix.is_safe or not (changed := words_changed(finding.entry, fix.edits)):
            return True
        if self.accepted is None:
            return False
        seen, accepted = self.accepted
        return changed == words_changed(seen.entry, accepted.edits)

    def _trusted(self, finding: Finding, is_confirmed: bool) -> Fix | Left | None:
        is_certain = self.trust is Trust.CERTAIN and probability(finding.score) >= NEARLY_CERTAIN
        is_right = is_confirmed or is_certain or self.trust is Trust.PATTERN

        def is_trusted(fix: Fix) -> bool:
            return fix.is_safe or (fix.is_sure and is_right)

        # Working a fix out costs much, and trying it on its entry more. No change of structure is safe.
        if finding.family == "structure" and not is_right:
            return Left.TO_LOOK_AT
        proposed = next(iter(finding.propose()), None)
        if proposed is None:
            return None
        # If the best fix cannot be made, the second best is no stand-in for it.
        best = next(iter(finding.fixes), None) if is_trusted(proposed) else None
        title = without_tags(finding.entry.document.dialect, proposed.title)
        if not (best and best.title == title and is_trusted(best)):
            return Left.TO_LOOK_AT
        is_wording = finding.family in ("text", "value") and not finding.entry.is_broken and not best.is_safe
        if is_wording and any(alters_what_is_verbatim(finding.entry, edit) for edit in best.edits):
            return Left.TO_LOOK_AT
        return best

    def _like_accepted(self, finding: Finding, seen: Finding, accepted: Fix) -> Fix | Left | None:
        """None if the finding is to be judged by itself."""
        same = next((fix for fix in finding.fixes if fix.title == accepted.title), None)
        if same and (_subject(finding) == _subject(seen) or self._are_answered_alike(finding, seen)):
            return same
        # Whoever has passed over the best fix does not want it elsewhere either.
        return None if accepted.edits in (best.edits for best in seen.fixes[:1]) else Left.TO_LOOK_AT

    def _are_answered_alike(self, one: Finding, other: Finding) -> bool:
        """Once a whole pattern is called a mistake, the same marked text will do, whatever is around it."""
        marked = {each.entry.data[each.start : each.end] for each in (one, other)}
        return len(marked) == 1 and not one.entry.is_broken and self.decisions.verdict(one) == "mistake"


def _approved(finding: Finding, decision: Decision) -> Fix | Left:
    if fix := decision.approved_fix(finding):
        # An empty field corrects nothing until someone fills it in.
        return Left.TO_LOOK_AT if fix.needs_input else if_importable(finding, fix)
    # What is left where it has been written is another mistake, such as the same slip further on.
    if decision.is_written_at(finding):
        return Left.TO_LOOK_AT
    is_text = decision.approval is not None and decision.approval.passage is not None
    return Left.UNWRITABLE if is_text and decision.reads_as_it_did(finding) else Left.CHANGED


def if_importable(finding: Finding, fix: Fix) -> Fix | Left:
    return fix if survives_import(finding.entry, fix.edits) else Left.AT_THE_SOURCE


def _subject(finding: Finding) -> object:
    """What the rightness of a fix depends on: the tags for a change of structure, and else the words."""
    entry = finding.entry
    if entry.is_broken:
        return finding
    if finding.family == "structure":
        return [fix.title for fix in finding.fixes]
    node = entry.root.at(finding.start)
    marked = entry.data[finding.start : finding.end]
    is_a_word = finding.start >= node.content_start and any(map(str.isalpha, marked.decode(errors="ignore")))
    return marked, None if is_a_word else entry.text_of(node)


def has_pattern(finding: Finding, patterns: Iterable[str]) -> bool:
    return any(pattern in (finding.pattern, finding.variant or None) for pattern in patterns)


class Batch:
    """Fixes that can be applied together, by the owner of their entry."""

    def __init__(self) -> None:
        self.fixes: dict[int, list[tuple[Finding, Fix]]] = defaultdict(list)
        self.left = Counter[Left]()
        self._is_of_frame: dict[Document, bool] = {}

    def __len__(self) -> int:
        return sum(map(len, self.fixes.values()))

    def offer(self, finding: Finding, choice: Fix | Left | None) -> bool:
        """Takes what a policy has chosen. Returns whether that has added a fix."""
        if isinstance(choice, Fix) and self.admits(finding, choice):
            self.add(finding, choice)
            return True
        if choice:
            self.left[choice if isinstance(choice, Left) else Left.TO_LOOK_AT] += 1
        return False

    def admits(self, finding: Finding, fix: Fix) -> bool:
        """Each fix was worked out without the others, so two may do together what neither does alone."""
        entry = finding.entry
        # A fix outside the entries may reach into them, so a file gets the one kind or the other.
        if not fix.edits or self._is_of_frame.get(entry.document, entry.serial == FRAME) != (
            entry.serial == FRAME
        ):
            return False
        others = self.fixes.get(entry.owner)
        if not others:
            return True
        start, end = _reach(finding, fix)
        reaches = [_reach(*other) for other in others]
        for (_, other), (first, last) in zip(others, reaches, strict=True):
            if start < last and first < end and not _are_approved_apart(fix, other):
                return False
        if entry.serial == FRAME:
            return True
        made = edits.joined([*fix.edits, *(edit for _, other in others for edit in other.edits)])
        if entry.document.surroundings.first_problem(edits.apply(entry.data, made)):
            return False
        # Two spaces with only tags between them: either may go, but not both.
        touching = [
            edit
            for (_, other), (first, last) in zip(others, reaches, strict=True)
            if other.is_safe and not entry.text(min(end, last) - 1, max(start, first)).strip()
            for edit in other.edits
        ]
        if fix.is_safe and touching and not looks_the_same(entry, edits.joined([*fix.edits, *touching])):
            return False
        return not doubles_a_language(entry, made)

    def add(self, finding: Finding, fix: Fix) -> None:
        self.fixes[finding.entry.owner].append((finding, fix))
        self._is_of_frame[finding.entry.document] = finding.entry.serial == FRAME


def _are_approved_apart(one: Fix, other: Fix) -> bool:
    """After either, the other's place would no longer read as it did. So they are made together."""
    pairs = (sorted([a[:2], b[:2]]) for a in one.edits for b in other.edits)
    # They may touch, unless nothing tells which goes first.
    are_apart = all(first[1] <= second[0] and first != second for first, second in pairs)
    return one.is_approved and other.is_approved and are_apart


def _reach(finding: Finding, fix: Fix) -> tuple[int, int]:
    return min(finding.start, fix.edits[0].start), max(finding.end, fix.edits[-1].end) + 1
