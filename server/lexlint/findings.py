"""What a check reports. Offsets count from the start of the finding's entry."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, TypeVar, get_args

from lexlint.dictionary.appearance import looks_the_same
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import spelling_of
from lexlint.dictionary.publications import left_out_of
from lexlint.dictionary.round_trip import doubles_a_language
from lexlint.formats.tags_in_words import tokens_to, without_tags
from lexlint.scoring import Evidence
from lexlint.xml import edits
from lexlint.xml.edits import Edit

T = TypeVar("T")
_TREES_AT_ONCE = 300
# So many findings of one pattern, with only counts against them, may well be a convention of their own.
FLOOD = 30

Family = Literal["syntax", "structure", "value", "text", "reference"]
FAMILIES: tuple[Family, ...] = get_args(Family)


class Harm(IntEnum):
    """What a mistake costs a reader, if it is one. It moves a finding in the list, and not its score."""

    COSMETIC = -1
    ORDINARY = 0
    # A word cannot be found, or a meaning is lost.
    GRAVE = 1


@dataclass(frozen=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    # No reader could see the difference. The claim is tried before the fix is offered.
    is_safe: bool = False
    # It writes an empty element, which someone has to fill in.
    needs_input: bool = False
    # If the finding is right, so is this fix: it is no guess among several.
    is_sure: bool = False
    # It was proposed as safe, and here a reader would see it. It is never made in bulk.
    needs_a_look: bool = False
    # Someone has approved this very change at this place.
    is_approved: bool = False

    @property
    def is_best(self) -> bool:
        """As a finding's first fix, it can be offered without its rivals."""
        return (self.is_sure or self.is_safe) and not self.needs_input


def no_fixes() -> Iterable[Fix]:
    return ()


@dataclass(slots=True, eq=False)
class Finding:
    entry: Entry
    start: int
    end: int
    evidence: Evidence
    # The same for every finding of the same mistake. It holds no counts, since decisions name it.
    pattern: str
    reason: str
    # Fixes cost more than findings, and most are never asked for.
    propose: Callable[[], Iterable[Fix]] = no_fixes
    normal: Entry | None = None
    # The finding is about the whole element, so that others inside it add nothing.
    is_whole: bool = False
    # The stretch that a structural repair would rearrange.
    reach: range = range(0)
    # The finding says that something is not there, which may only be because it is misplaced.
    is_absence: bool = False
    # The team has asked for it, so it is listed whatever else is found at its place.
    is_demanded: bool = False
    # Where a pattern gathers variants of one mistake, the narrower key. A decision may name either.
    variant: str = ""
    # If users may call the variant intended wherever it stands, the words for that.
    variant_title: str = ""
    # The entry that this one repeats or contradicts, to be shown beside it.
    twin: Entry | None = None
    harm: Harm | None = None
    rests_on_counts: bool | None = None
    # The words that follow the count of a flood, if its evidence has no question.
    of_many: str = ""
    check: str = ""
    family: Family = "structure"
    # The log odds that an editor would correct this, plus 5.
    score: float = field(init=False)
    # Decides the order, and is never shown: the score in view of harm, other findings and decisions.
    priority: float = 0.0
    _fixes: list[Fix] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.score = self.evidence.score

    @property
    def message(self) -> str:
        reason = without_tags(self.entry.document.dialect, self.reason)
        if self.family != "structure" or self.normal is None or not self.normal.headword:
            return reason
        return f"{reason} Compare the entry “{spelling_of(self.normal)}”."

    @property
    def tokens(self) -> tuple[str, ...]:
        """From the entry down to the element that it is about."""
        return () if self.entry.is_broken else tokens_to(self.entry.root.at(self.start))

    @property
    def left_out_of(self) -> set[str]:
        """The publications that will not show it. An entry that they leave out is no twin in them."""
        return {*left_out_of(self.entry, self.start), *(left_out_of(self.twin, 0) if self.twin else ())}

    @property
    def tier(self) -> str:
        nodes = () if self.entry.is_broken else self.entry.root.at(self.start).upward()
        tiers = (self.entry.document.dialect.tier_of(each.name, is_record=not each.parent) for each in nodes)
        return next(filter(None, tiers), "entry")

    @property
    def fixes(self) -> list[Fix]:
        """Best first. None breaks a well-formed entry, and one that says it is safe is."""
        if self._fixes is None:
            dialect = self.entry.document.dialect
            fixes = (
                replace(fix, title=without_tags(dialect, fix.title), edits=edits.joined(fix.edits))
                for fix in self.propose()
            )
            self._fixes = [self._vetted(fix) for fix in fixes if self.entry.is_broken or self._is_sound(fix)]
        return self._fixes

    def _is_sound(self, fix: Fix) -> bool:
        is_writable = not fix.edits or (self.entry.can_take(fix.edits) and self.entry.as_written(fix.edits))
        return bool(is_writable) and not doubles_a_language(self.entry, fix.edits)

    def _vetted(self, fix: Fix) -> Fix:
        if fix.is_safe and not looks_the_same(self.entry, fix.edits):
            return replace(fix, is_safe=False, is_sure=False, needs_a_look=True)
        return fix

    def position(self, offset: int | None = None) -> tuple[int, int]:
        """The line and column, from 1 and in code points, of the start or of another offset."""
        line, column = self.entry.document.lines.position(
            self.entry.start + (self.start if offset is None else offset)
        )
        return line + 1, column + 1


def described(describe: Callable[[Finding], T], findings: Sequence[Finding]) -> list[T]:
    """Like `map`. It goes entry by entry, so that the text is read in its order and few trees are held."""
    results, ordered = dict[Finding, T](), sorted(findings, key=lambda finding: finding.entry.owner)
    for first in range(0, len(ordered), _TREES_AT_ONCE):
        if first:
            gc.collect(0)  # A tree's nodes point at each other, so only the collector frees them.
        batch = ordered[first : first + _TREES_AT_ONCE]
        results |= {finding: describe(finding) for finding in batch}
        for finding in batch:
            finding.entry.forget_tree()
    return [results[finding] for finding in findings]


def by_pattern(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Folds ranked findings, keeping their order."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.pattern, []).append(finding)
    return list(groups.values())
