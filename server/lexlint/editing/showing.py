"""Which of a file's findings get a squiggle. Editors draw only so many."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from lexlint.dictionary.document import Document
from lexlint.editing.live import LiveDictionary
from lexlint.engine import ranking
from lexlint.findings import Finding

BEST = 200
# Choosing takes a pass over all findings, so it is done again only when this few of the chosen are left.
_TOO_FEW = 180
_RECENT_ENTRIES = 100
_MOST = 480


class Showing:
    """The best findings, and those of the entries that were edited last. Typing does not reshuffle them."""

    def __init__(self) -> None:
        self._chosen: set[tuple[int, str]] = set()
        self._recent: dict[int, None] = {}

    def touch(self, serials: Iterable[int]) -> None:
        recent = dict.fromkeys([*sorted(serials), *self._recent])
        self._recent = dict.fromkeys(islice(recent, _RECENT_ENTRIES))

    def reconsider(self) -> None:
        self._chosen = set()

    def findings(self, live: LiveDictionary, document: Document) -> list[Finding]:
        by_entry = live.by_entry(document)
        best = [
            f for serial, pattern in self._chosen for f in by_entry.get(serial, ()) if f.pattern == pattern
        ]
        if len(best) < _TOO_FEW:
            best = _in_turns(ranking.rank(live.findings_in(document), live.examination.decisions))[:BEST]
            self._chosen = {(each.entry.serial, each.pattern) for each in best}
        recent = (each for serial in self._recent for each in by_entry.get(serial, ()))
        return list(dict.fromkeys([*islice(recent, _MOST - BEST), *best]))[:_MOST]


def _in_turns(ranked: list[Finding]) -> list[Finding]:
    """The worst of every pattern, then the second worst of every pattern, and so on."""
    seen, turns = Counter[str](), dict[Finding, int]()
    for finding in ranked:
        turns[finding] = seen[finding.pattern]
        seen[finding.pattern] += 1
    return sorted(ranked, key=turns.__getitem__)
