"""Which of a file's findings get a squiggle. Editors draw only so many."""

from collections import Counter
from itertools import islice

from lexlint.dictionary.document import Document
from lexlint.editing.finding_index import FindingIndex
from lexlint.engine import ranking
from lexlint.findings import Finding

# VS Code draws no more.
MOST = 500
BEST = 300
# Choosing takes a pass over all findings, so it is done again only when this few of the chosen are left.
_TOO_FEW = 270
_RECENT_ENTRIES = 100


class Underlines:
    """All findings, or the best and those of the entries visited last. Typing does not reshuffle them."""

    def __init__(self) -> None:
        self._chosen: set[tuple[int, str, int]] = set()
        self._recent: dict[int, None] = {}
        self.shown: set[Finding] = set()

    def touch(self, serials: set[int]) -> None:
        if len(serials) > _RECENT_ENTRIES:
            self.choose_anew()
        recent = dict.fromkeys([*sorted(serials), *self._recent])
        self._recent = dict.fromkeys(islice(recent, _RECENT_ENTRIES))

    def choose_anew(self) -> None:
        self._chosen = set()

    def choose(self, index: FindingIndex, document: Document) -> list[Finding]:
        """If some are left out, there is room for a notice of that."""
        is_whole = index.count_in(document) <= MOST
        chosen = index.findings_in(document) if is_whole else self._best(index, document)
        self.shown = set(chosen)
        return chosen

    def _best(self, index: FindingIndex, document: Document) -> list[Finding]:
        by_entry = index.by_entry(document)
        serials = {serial for serial, *_ in self._chosen}
        best = [each for serial in serials for each in by_entry.get(serial, ()) if _key(each) in self._chosen]
        if len(best) < _TOO_FEW:
            best = _in_turns(ranking.rank(index.findings_in(document), index.decisions))[:BEST]
            self._chosen = set(map(_key, best))
        recent = (each for serial in self._recent for each in by_entry.get(serial, ()))
        return list(dict.fromkeys([*islice(recent, MOST - 1 - BEST), *best]))[: MOST - 1]


def _key(finding: Finding) -> tuple[int, str, int]:
    return finding.entry.serial, finding.pattern, finding.start


def _in_turns(ranked: list[Finding]) -> list[Finding]:
    """The worst of every pattern, then the second worst of every pattern, and so on."""
    seen, turns = Counter[str](), dict[Finding, int]()
    for finding in ranked:
        turns[finding] = seen[finding.pattern]
        seen[finding.pattern] += 1
    return sorted(ranked, key=turns.__getitem__)
