"""A dictionary that is being edited. Typing re-examines what it touches and never changes the model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import FRAME, Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import analysis, ranking
from lexlint.engine.checking import LOWEST_SCORE, Examination, Options
from lexlint.engine.decisions import Decisions
from lexlint.facts.block import Block
from lexlint.facts.model import Model
from lexlint.findings import Finding
from lexlint.workers import Progress, silent

_BATCH = 2000
# For each document, the serials of some of its entries.
Touched = dict[Document, set[int]]


class LiveDictionary:
    """After any edits and a `refresh`, the findings are those of a cold check with the same model.

    It may be built on one thread and then used on another, but never on two at once.
    """

    def __init__(
        self, dictionary: Dictionary, progress: Progress = silent, model: Model | None = None
    ) -> None:
        self.dictionary = dictionary
        self.examination = examination = Examination(dictionary, Options(), progress, model)
        self.context = examination.context
        self._has_contents = analysis.needs_contents(examination.checks)
        # By owner, and before decisions, so that a decision takes effect with no new examination.
        self._candidates: dict[int, list[Finding]] = {}
        self._listed: dict[Document, dict[int, list[Finding]]] = defaultdict(dict)
        self._by_pattern: dict[str, set[Finding]] = defaultdict(set)
        self._sorted_patterns: dict[str, list[Finding]] = {}
        self._keep(examination.candidates(progress))
        self._before: dict[int, Entry | None] = {}
        self._after: dict[int, Entry] = {}
        self._edited: dict[Document, bool] = {}
        # Counts the edits.
        self.revision = 0
        self.context.index.update([], [], [])  # Sorts the index now, and not at the first keystroke.

    def replace(self, document: Document, start: int, end: int, text: bytes) -> None:
        """Edits the text at once. The findings follow at the next `refresh`."""
        self.revision += 1
        change = document.replace(start, end, text)
        for entry in change.before:
            self._before.setdefault(entry.owner, entry)
            self._after.pop(entry.owner, None)
        for entry in change.after:
            self._before.setdefault(entry.owner, None)
            self._after[entry.owner] = entry
        touches_unread = change.touched_frame or any(
            entry.is_broken for entry in change.before + change.after
        )
        self._edited[document] = self._edited.get(document, False) or touches_unread

    def set_text(self, document: Document, text: bytes) -> None:
        if edit := difference(document.data, text):
            self.replace(document, *edit)

    def refresh(self) -> Touched:
        """Brings the findings up to date. Returns the entries that were examined again."""
        before, after, edited = self._before, self._after, self._edited
        if not edited:
            return {}
        self._before, self._after, self._edited = {}, {}, {}
        blocks, others = self._blocks(after.values()), list[Entry]()
        if self._has_contents:
            old = self._blocks(entry for entry in before.values() if entry)
            affected = self.context.index.update(old, blocks, [each for each in edited if edited[each]])
            affected |= self.examination.analysis.follow(old, blocks)
            others = [self.context.index.entry(owner) for owner in sorted(affected - before.keys())]
        frames = [Entry(document, FRAME, b"") for document in edited]
        for owner in [*before, *(entry.owner for entry in frames + others)]:
            self._forget(owner)
        if others:  # A block costs about as much for one entry as for ten.
            blocks = self._blocks([*after.values(), *others])
        found = self.examination.analysis.examine(blocks) + self.examination.analysis.examine_frames(edited)
        touched: Touched = defaultdict(set)
        for entry in [*frames, *after.values()]:
            touched[entry.document].add(entry.serial)
        for document, serials in touched.items() if self.examination.reports_syntax else ():
            found += analysis.syntax_findings(document, serials)
        self._keep(found)
        for entry in others:
            touched[entry.document].add(entry.serial)
        return touched

    def follow(self, decisions: Decisions) -> bool:
        """Judges anew. False if that is not enough: a confirmed mistake may score under the floor."""
        old, self.examination.decisions = self.examination.decisions, decisions
        patterns = {decision.pattern for decision in set(old) ^ set(decisions)}
        concerned = [
            each for each in self._candidates.values() if any(patterns & {f.pattern, f.variant} for f in each)
        ]
        for candidates in concerned:
            self._forget(candidates[0].entry.owner)
            self._keep(candidates)
        return self.context.floor <= LOWEST_SCORE or all(each.verdict != "mistake" for each in decisions)

    def by_entry(self, document: Document) -> dict[int, list[Finding]]:
        """The findings of each entry that has any, by serial."""
        return self._listed[document]

    def findings_in(self, document: Document) -> list[Finding]:
        return [finding for found in self._listed[document].values() for finding in found]

    def alike(self, pattern: str) -> list[Finding]:
        """Worst first."""
        if pattern not in self._by_pattern:
            return []
        if pattern not in self._sorted_patterns:
            self._sorted_patterns[pattern] = sorted(
                self._by_pattern[pattern], key=lambda each: (-each.score, each.entry.owner, each.start)
            )
        return self._sorted_patterns[pattern]

    def patterns(self) -> list[list[Finding]]:
        """The findings of each pattern, with the patterns ranked. Only the first of each has its priority."""
        worst = (self.alike(pattern)[0] for pattern in self._by_pattern)
        return [self.alike(each.pattern) for each in ranking.rank(worst, self.examination.decisions)]

    def _keep(self, candidates: Sequence[Finding]) -> None:
        for finding in candidates:
            self._candidates.setdefault(finding.entry.owner, []).append(finding)
        for finding in ranking.judge(candidates, self.examination.decisions, self.examination.threshold):
            self._listed[finding.entry.document].setdefault(finding.entry.serial, []).append(finding)
            self._by_pattern[finding.pattern].add(finding)
            self._sorted_patterns.pop(finding.pattern, None)

    def _forget(self, owner: int) -> None:
        if candidates := self._candidates.pop(owner, None):
            entry = candidates[0].entry
            for finding in self._listed[entry.document].pop(entry.serial, ()):
                self._by_pattern[finding.pattern].remove(finding)
                self._sorted_patterns.pop(finding.pattern, None)
                if not self._by_pattern[finding.pattern]:
                    del self._by_pattern[finding.pattern]

    def _blocks(self, entries: Iterable[Entry]) -> list[Block]:
        by_document: dict[Document, list[Entry]] = defaultdict(list)
        for entry in entries:
            if not entry.is_broken and not entry.document.is_deleted(entry.data):
                by_document[entry.document].append(entry)
        return [
            Block(each[first : first + _BATCH], self._has_contents)
            for each in by_document.values()
            for first in range(0, len(each), _BATCH)
        ]


def difference(old: bytes | bytearray, new: bytes | bytearray) -> tuple[int, int, bytes] | None:
    """One edit, from the first byte that differs to the last."""
    if old == new:
        return None
    these, those = np.frombuffer(old, np.uint8), np.frombuffer(new, np.uint8)
    head = _common_start(these, those)
    tail = _common_start(these[head:][::-1], those[head:][::-1])
    return head, len(old) - tail, bytes(new[head : len(new) - tail])


def _common_start(one: np.ndarray, other: np.ndarray) -> int:
    size = min(len(one), len(other))
    differs = one[:size] != other[:size]
    return int(differs.argmax()) if differs.any() else size
