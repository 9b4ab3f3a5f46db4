"""The rules that load something large. They follow the edits on a thread of their own, a step behind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from lexlint.engine.analysis import Analysis
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.workers import Progress

Edited = tuple[Sequence[Block], Sequence[Block]]


@dataclass
class Round:
    """What one spell of work has found."""

    examined: set[int]
    findings: list[Finding]
    # The owners of other entries that must now be examined again.
    affected: set[int]


class SlowRules:
    """Only the work that `next_round` gives runs on another thread, and one round at a time."""

    def __init__(self, quick: Analysis, blocks: Sequence[Block]) -> None:
        self._quick, self._whole = quick, blocks
        self._analysis: Analysis | None = None
        self._edits: list[Edited] = []
        self._waiting: set[int] = set()
        # The entries that have changed or gone since the running round began.
        self._outdated: set[int] = set()
        self._is_running = False
        self.has_seen_all = False

    @property
    def is_behind(self) -> bool:
        return not self.has_seen_all or self._is_running or bool(self._edits or self._waiting)

    def note(self, edit: Edited, changed: Iterable[int], affected: Iterable[int]) -> None:
        self._edits.append(edit)
        self._outdated.update(changed)
        self._waiting.update(changed, affected)

    def next_round(self, blocks_of: Callable[[set[int]], list[Block]]) -> Callable[[Progress], Round]:
        self._is_running = True
        if not self.has_seen_all:
            return self._examine_all
        edits, owners = self._edits, self._waiting
        self._edits, self._waiting, self._outdated = [], set(), set()
        return partial(self._follow, edits, owners, blocks_of(owners))

    def end(self, done: Round) -> Round:
        """What still holds of it."""
        self._is_running, self.has_seen_all = False, True
        self._waiting |= done.affected - done.examined
        findings = [each for each in done.findings if each.entry.owner not in self._outdated]
        return Round(done.examined - self._outdated, findings, set())

    def notes(self) -> list[str]:
        return self._analysis.notes() if self._analysis and self.has_seen_all else []

    def _examine_all(self, progress: Progress) -> Round:
        blocks, self._whole = self._whole, []
        self._analysis = self._quick.slow_part(blocks, progress)
        return Round(set(), self._analysis.examine(blocks, progress), set())

    def _follow(
        self, edits: list[Edited], owners: set[int], blocks: list[Block], progress: Progress
    ) -> Round:
        assert self._analysis
        affected = {owner for edit in edits for owner in self._analysis.follow(*edit)}
        return Round(owners, self._analysis.examine(blocks, progress), affected)
