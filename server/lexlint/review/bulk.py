"""Which fixes are made without being looked at one by one. The command line and the editor both ask here."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from lexlint.dictionary.appearance import alters_what_is_verbatim, looks_the_same
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.round_trip import doubles_a_language, survives_import
from lexlint.engine.verdicts import Decisions
from lexlint.findings import Finding, Fix, no_fixes
from lexlint.scoring import probability
from lexlint.xml import edits

NEARLY_CERTAIN = 0.95


class Trust(Enum):
    """What the user has asked for. Each includes those before it."""

    # Fixes that no reader could see.
    SAFE = 1
    # Sure fixes of nearly certain findings, and the best fix of what has been decided to be a mistake.
    CERTAIN = 2
    # The user vouches for the pattern, so every sure fix in it.
    PATTERN = 3


class Left(Enum):
    """Why a finding's fix is not made in bulk."""

    TO_LOOK_AT = 1
    # The file is an export, and an import would not replace the old text.
    AT_THE_SOURCE = 2


@dataclass(frozen=True)
class Policy:
    trust: Trust
    decisions: Decisions
    # A fix that the user has seen and accepted for its pattern. It vouches for the same change elsewhere.
    accepted: tuple[Finding, Fix] | None = None

    def choose(self, finding: Finding) -> Fix | Left | None:
        """None if the finding has no fix."""
        if finding.propose is no_fixes:
            return None
        fix = self._like_accepted(finding, *self.accepted) if self.accepted else self._trusted(finding)
        if not isinstance(fix, Fix):
            return fix
        if fix.needs_input or fix.needs_a_look:
            return Left.TO_LOOK_AT
        return fix if survives_import(finding.entry, fix.edits) else Left.AT_THE_SOURCE

    def _trusted(self, finding: Finding) -> Fix | Left | None:
        is_confirmed = self.trust is not Trust.SAFE and self.decisions.verdict(finding) == "mistake"
        is_right = self.trust is Trust.PATTERN or (
            self.trust is Trust.CERTAIN and probability(finding.score) >= NEARLY_CERTAIN
        )

        def is_trusted(fix: Fix) -> bool:
            return fix.is_safe or is_confirmed or (fix.is_sure and is_right)

        # Working a fix out costs much, and trying it on its entry more. No change of structure is safe.
        if finding.family == "structure" and not is_confirmed and not is_right:
            return Left.TO_LOOK_AT
        proposed = next(iter(finding.propose()), None)
        if proposed is None:
            return None
        # If the best fix cannot be made, the second best is no stand-in for it.
        best = next(iter(finding.fixes), None) if is_trusted(proposed) else None
        if not (best and best.title == proposed.title and is_trusted(best)):
            return Left.TO_LOOK_AT
        is_wording = finding.family in ("text", "value") and not finding.entry.is_broken and not best.is_safe
        if is_wording and any(alters_what_is_verbatim(finding.entry, edit) for edit in best.edits):
            return Left.TO_LOOK_AT
        return best

    def _like_accepted(self, finding: Finding, seen: Finding, accepted: Fix) -> Fix | Left | None:
        same = next((fix for fix in finding.fixes if fix.title == accepted.title), None)
        if same and (finding is seen or _subject(finding) == _subject(seen)):
            return same
        # Whoever has passed over the best fix does not want it elsewhere either.
        return self._trusted(finding) if accepted is seen.fixes[0] else Left.TO_LOOK_AT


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

    def offer(self, finding: Finding, choice: Fix | Left | None) -> None:
        """Takes what a policy has chosen."""
        if isinstance(choice, Fix) and self.admits(finding, choice):
            self.add(finding, choice)
        elif choice:
            self.left[choice if isinstance(choice, Left) else Left.TO_LOOK_AT] += 1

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
        if not all(end <= first or last <= start for first, last in reaches):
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


def _reach(finding: Finding, fix: Fix) -> tuple[int, int]:
    return min(finding.start, fix.edits[0].start), max(finding.end, fix.edits[-1].end) + 1
