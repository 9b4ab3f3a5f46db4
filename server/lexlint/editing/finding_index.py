"""The findings of a dictionary that is being edited, by entry and by pattern."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lexlint.dictionary.document import Document
from lexlint.engine import questions, ranking
from lexlint.engine.verdicts import Decisions
from lexlint.findings import Finding


class FindingIndex:
    def __init__(self, decisions: Decisions, threshold: float) -> None:
        self.decisions, self._threshold = decisions, threshold
        # By owner, and before decisions, so that a decision takes effect with no new examination.
        self._quick: dict[int, list[Finding]] = {}
        self._slow: dict[int, list[Finding]] = {}
        self._listed: dict[Document, dict[int, list[Finding]]] = defaultdict(dict)
        self._counts = Counter[Document]()
        self._by_pattern: dict[str, set[Finding]] = defaultdict(set)
        self._sorted_patterns: dict[str, list[Finding]] = {}
        # What is or may be asked about: by owner, by pattern, and the patterns in which that has changed.
        self._open_in: dict[int, list[Finding]] = {}
        self._open: dict[str, set[Finding]] = defaultdict(set)
        self._unsettled: set[str] = set()
        self._floods: set[str] = set()

    def put(
        self, owners: Iterable[int], candidates: Iterable[Finding], is_slow: bool = False
    ) -> set[Document]:
        """They take the place of what the quick rules, or the slow ones, had found in these entries.

        Returns the documents that had or have any.
        """
        held, found = self._slow if is_slow else self._quick, defaultdict[int, list[Finding]](list)
        for finding in candidates:
            found[finding.entry.owner].append(finding)
        documents = set()
        for owner in [*found, *(each for each in owners if each in held and each not in found)]:
            self._unlist(owner)
            documents.add((held.pop(owner, None) or found[owner])[0].entry.document)
            if owner in found:
                held[owner] = found[owner]
            self._list(owner)
        return documents | self._settle_floods()

    def forget(self, owners: Iterable[int]) -> None:
        for owner in owners:
            self._unlist(owner)
            self._quick.pop(owner, None)
            self._slow.pop(owner, None)

    def judge_by(self, decisions: Decisions) -> None:
        patterns = {decision.pattern for decision in set(self.decisions) ^ set(decisions)}
        self.decisions = decisions
        for owner in self._owners_with(patterns):
            self._unlist(owner)
            self._list(owner)
        self._settle_floods()

    def asked(self) -> list[Finding]:
        """The places of all questions."""
        return [each for alike in self._open.values() for each in alike if self._is_asked(each)]

    def hidden(self, owner: int | None = None) -> list[Finding]:
        """Those that would be listed but for a decision: of one entry, or of all."""
        owners = self._owners_with({each.pattern for each in self.decisions}) if owner is None else [owner]
        candidates = (finding for each in owners for finding in self._candidates(each))
        undecided = ranking.judge(candidates, Decisions(), self._threshold)
        return [each for each in undecided if self.decisions.verdict(each) == "intended"]

    def by_entry(self, document: Document) -> dict[int, list[Finding]]:
        """The findings of each entry that has any, by serial."""
        return self._listed[document]

    def findings_in(self, document: Document) -> list[Finding]:
        return [finding for found in self._listed[document].values() for finding in found]

    def count_in(self, document: Document) -> int:
        return self._counts[document]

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
        return [self.alike(each.pattern) for each in ranking.rank(worst, self.decisions)]

    def _candidates(self, owner: int) -> list[Finding]:
        return self._quick.get(owner, []) + self._slow.get(owner, [])

    def _owners_with(self, patterns: set[str]) -> list[int]:
        held = [*self._quick.items(), *self._slow.items()] if patterns else []
        return sorted(
            {owner for owner, found in held for each in found if {each.pattern, each.variant} & patterns}
        )

    def _list(self, owner: int) -> None:
        if candidates := self._candidates(owner):
            for finding in ranking.judge(candidates, self.decisions, self._threshold):
                if questions.is_open(finding, self.decisions, self._threshold):
                    self._open_in.setdefault(owner, []).append(finding)
                    self._open[finding.pattern].add(finding)
                    self._unsettled.add(finding.pattern)
                    if self._is_asked(finding):
                        continue
                self._listed[finding.entry.document].setdefault(finding.entry.serial, []).append(finding)
                self._counts[finding.entry.document] += 1
                self._by_pattern[finding.pattern].add(finding)
                self._sorted_patterns.pop(finding.pattern, None)

    def _is_asked(self, open_one: Finding) -> bool:
        return open_one.score < self._threshold or open_one.pattern in self._floods

    def _settle_floods(self) -> set[Document]:
        """Lists anew the patterns that have become floods or ceased to be. Returns their documents."""
        floods = {each for each in self._unsettled if questions.is_flood(self._open[each], self._threshold)}
        turned = floods ^ (self._floods & self._unsettled)
        self._floods ^= turned
        entries = [finding.entry for pattern in turned for finding in self._open[pattern]]
        for owner in {entry.owner for entry in entries}:
            self._unlist(owner)
            self._list(owner)
        self._unsettled.clear()
        return {entry.document for entry in entries}

    def _unlist(self, owner: int) -> None:
        for finding in self._open_in.pop(owner, ()):
            self._open[finding.pattern].remove(finding)
            self._unsettled.add(finding.pattern)
        if candidates := self._candidates(owner):
            entry = candidates[0].entry
            for finding in self._listed[entry.document].pop(entry.serial, ()):
                self._counts[entry.document] -= 1
                self._by_pattern[finding.pattern].remove(finding)
                self._sorted_patterns.pop(finding.pattern, None)
                if not self._by_pattern[finding.pattern]:
                    del self._by_pattern[finding.pattern]
