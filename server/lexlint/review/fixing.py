"""Applies fixes to a dictionary's text in memory. Only what they change is examined again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.saving import Revised
from lexlint.engine import ranking
from lexlint.engine.checking import Examination, Options
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.facts.usage import Usage
from lexlint.findings import Finding, Fix
from lexlint.review.approved_text import corrections_due
from lexlint.review.bulk import Batch, Left, has_pattern
from lexlint.workers import Progress, silent
from lexlint.xml import edits, markup

_MOST_ROUNDS = 25

Chooser = Callable[[Finding], Fix | Left | None]


@dataclass(eq=False)
class _Rewrite:
    """An entry or a stretch outside the entries, its new text, and where that stands in the file."""

    entry: Entry
    data: bytes
    start: int
    fixed: list[tuple[Finding, Fix]]
    is_safe: bool
    # The patterns that it had before, listed or not.
    known: set[str]
    is_approved: bool = False

    def entries(self) -> Iterator[Entry]:
        document = self.entry.document
        first, last = document.spans[:, 0].searchsorted([self.start, self.start + len(self.data)]).tolist()
        return (Entry.at(document, index) for index in range(first, last))


class Revision:
    """Changes the dictionary's documents as it goes. The model stays that of the text as it was read."""

    def __init__(
        self, dictionary: Dictionary, options: Options, now: datetime, progress: Progress = silent
    ) -> None:
        self.dictionary, self._now = dictionary, now
        self._examination = examination = Examination(dictionary, options, progress)
        # Until they are edited, the documents share these.
        self._originals = [bytes(document.text) for document in dictionary.documents]
        self.decisions = examination.decisions
        self._candidates: dict[int, list[Finding]] = {}
        self._keep(examination.candidates(progress))
        # By pattern: the fixes made, and those left out because they would cause another mistake.
        self.applied, self.withheld = Counter[str](), Counter[str]()
        self.made: list[tuple[Finding, Fix]] = []
        # The findings that `settle` has left, each with the reason.
        self.left: dict[Finding, Left] = {}
        # Patterns that the user calls mistakes, which answers their questions for this run.
        self.vouched: Sequence[str] = ()
        # Those whose approval `settle` has carried out.
        self._spent = set[Decision]()

    @property
    def findings(self) -> list[Finding]:
        return self._listed(self._candidates)

    def changes(self) -> list[Revised]:
        pairs = zip(self.dictionary.documents, self._originals, strict=True)
        changed = ((each, old) for each, old in pairs if old != each.text)
        return [Revised(each.path, each.encoding, old, each.text) for each, old in changed]

    @property
    def usage(self) -> Usage:
        return self._examination.context.model.usage

    def rewrite(self, changes: Iterable[tuple[Entry, list[edits.Edit]]]) -> None:
        """Makes edits that mend no finding."""
        rewrites = [
            _Rewrite(entry, self._edited(entry, made), entry.start, [], False, set())
            for entry, made in changes
        ]
        rewrites.sort(key=lambda rewrite: rewrite.start)
        self._splice(rewrites, {each: (each.entry.data, each.data) for each in rewrites})

    def settle(self, choose: Chooser, corrections: Iterable[Decision] = ()) -> None:
        """Fixes until nothing is left to fix, since one mistake can hide another.

        The text that `corrections` approve is written even where nothing is found any more.
        """
        chosen, unwritten = cache(choose), set(corrections)
        barred = set[int]()
        for _ in range(_MOST_ROUNDS):
            batch, findings = Batch(), self._listed(self._candidates.keys() - barred)
            offers = [(self._approving(each, chosen(each)), each, chosen(each)) for each in findings]
            unlisted = unwritten - {decision for decision, _, _ in offers}
            offers += corrections_due(self.dictionary, self.decisions, unlisted)
            offers = [
                each for each in offers if each[0] not in self._spent and each[1].entry.owner not in barred
            ]
            # An approval lapses once its place is edited, and a correction can follow text that is moved.
            offers.sort(key=lambda offer: (offer[0] is None, offer[1].family != "structure"))
            for decision, finding, choice in offers:
                if batch.offer(finding, choice) and decision:
                    self._spent.add(decision)
            if not batch:
                self.left = {each: why for _, each, why in offers if isinstance(why, Left)}
                return
            unwritten -= self._spent
            barred |= self.apply(batch, chosen)
        pattern = next(iter(batch.fixes.values()))[0][0].pattern
        raise LexlintError(
            f"{self.dictionary.name}: the fixes of “{pattern}” keep calling for more. "
            "Nothing was changed. Leave that check out, or go through it with --interactive."
        )

    def _approving(self, finding: Finding, choice: Fix | Left | None) -> Decision | None:
        """The decision whose approval the choice carries out, or cannot."""
        if choice in (None, Left.TO_LOOK_AT) or (isinstance(choice, Fix) and not choice.is_approved):
            return None
        decision = self.decisions.ruling(finding)
        return decision if decision and decision.approval else None

    def apply(self, batch: Batch, choose: Chooser = lambda _: None) -> set[int]:
        """Takes back the fixes that do harm. Returns the owners of the entries that it has restored."""
        rewrites = [each for fixes in batch.fixes.values() for each in self._rewrites(fixes)]
        rewrites.sort(key=lambda rewrite: rewrite.start)
        problems = {document: len(document.problems) for document in self.dictionary.documents}
        self._splice(rewrites, {each: (each.entry.data, each.data) for each in rewrites})
        culprits = {
            *self._cutting_a_reference(rewrites),
            *(each for each in rewrites if self._calls_for_more(each, choose)),
            # As when an entry that is the root is split.
            *(each for each in rewrites if len(each.entry.document.problems) > problems[each.entry.document]),
        }
        self._splice(rewrites, {each: (each.data, each.entry.data) for each in culprits})
        for each in rewrites:
            (self.withheld if each in culprits else self.applied).update(
                finding.pattern for finding, _ in each.fixed
            )
            self.made += () if each in culprits else each.fixed
            each.data = each.entry.data if each in culprits else each.data
        return {entry.owner for each in culprits for entry in (each.entry, *each.entries())}

    def _rewrites(self, fixes: list[tuple[Finding, Fix]]) -> Iterator[_Rewrite]:
        entry = fixes[0][0].entry
        if entry.serial == FRAME:
            for finding, fix in fixes:
                start = fix.edits[0].start
                old = Entry(
                    entry.document, FRAME, bytes(entry.document.data[start : fix.edits[-1].end]), True
                )
                new = edits.apply(old.data, [edit.moved(-start) for edit in fix.edits])
                yield _Rewrite(old, new, start, [(finding, fix)], fix.is_safe, set())
            return
        yield _Rewrite(
            entry,
            self._edited(entry, [edit for _, fix in fixes for edit in fix.edits]),
            entry.start,
            fixes,
            all(fix.is_safe for _, fix in fixes),
            {finding.pattern for finding in self._candidates.get(entry.owner, ())},
            any(fix.is_approved for _, fix in fixes),
        )

    def _edited(self, entry: Entry, made: list[edits.Edit]) -> bytes:
        data = entry.document.rewritten(entry.data, made)
        if data.strip() and not entry.document.surroundings.first_problem(data):
            data = edits.apply(data, Entry(entry.document, entry.serial, data).stamp(self._now))
        return data

    def _splice(self, rewrites: list[_Rewrite], texts: Mapping[_Rewrite, tuple[bytes, bytes]]) -> None:
        """Gives some of the rewrites their second text for their first, and moves the starts of all."""
        splices, growth = defaultdict[Document, list[tuple[int, int, bytes]]](list), Counter[Document]()
        for each in rewrites:
            document, start = each.entry.document, each.start
            each.start += growth[document]
            if each in texts:
                old, new = texts[each]
                splices[document].append((start, start + len(old), new))
                growth[document] += len(new) - len(old)
        if splices and (examination := self._examination).blocks:
            examination.context.index.outlive(examination.blocks)
            examination.blocks = []
        changes = {document: document.replace_all(own) for document, own in splices.items()}
        if changes:
            before = [Entry(document, *each) for document in changes for each in changes[document].before]
            after = [Entry(document, *each) for document in changes for each in changes[document].after]
            self._examine_again(before, after, [*splices])

    def _examine_again(self, before: list[Entry], after: list[Entry], documents: list[Document]) -> None:
        examination = self._examination
        _, blocks, affected = examination.follow(before, after, documents)
        affected -= {entry.owner for entry in before + after}
        others = list(examination.context.index.existing(sorted(affected)))
        for entry in [*before, *others, *map(Entry.frame_of, documents)]:
            self._candidates.pop(entry.owner, None)
        serials = {document: {FRAME} for document in documents}
        for entry in after:
            serials[entry.document].add(entry.serial)
        self._keep(examination.candidates_in(blocks + examination.blocks_for(others), serials))

    def _keep(self, candidates: Iterable[Finding]) -> None:
        for finding in candidates:
            self._candidates.setdefault(finding.entry.owner, []).append(finding)

    def _judged(self, owners: Iterable[int]) -> list[Finding]:
        candidates = (finding for owner in owners for finding in self._candidates.get(owner, ()))
        return ranking.judge(candidates, self.decisions, self._examination.threshold)

    def _listed(self, owners: Iterable[int]) -> list[Finding]:
        judged = self._judged(owners)
        asked = {each for each in self._examination.asked_in(judged) if not has_pattern(each, self.vouched)}
        return ranking.rank((each for each in judged if each not in asked), self.decisions)

    def _calls_for_more(self, rewrite: _Rewrite, choose: Chooser) -> bool:
        """Whether a new mistake would be fixed in its turn, or the next run would use an approval again."""
        if rewrite.is_safe or rewrite.entry.is_broken:
            return False
        found = self._judged(entry.owner for entry in rewrite.entries())
        if rewrite.is_approved:
            fixable = (each for each in found if isinstance(choose(each), Fix))
            return any(self._approving(each, choose(each)) in self._spent for each in fixable)
        return any(each.pattern not in rewrite.known and isinstance(choose(each), Fix) for each in found)

    def _cutting_a_reference(self, rewrites: list[_Rewrite]) -> list[_Rewrite]:
        """Read from the text, so that it holds whichever checks are selected."""
        dialect, documents = self.dictionary.dialect, self.dictionary.documents
        ids = frozenset(dialect.ids)
        lost = {
            each: set(_values(each.entry.data, ids)) - set(_values(each.data, ids))
            for each in rewrites
            if not each.is_safe
        }
        gone = set[bytes]().union(*lost.values())
        for document in documents if gone else ():
            gone.difference_update(_values(document.data, ids))
        prefix = dialect.reference_prefix.encode()
        cut = gone.intersection(
            name.removeprefix(prefix)
            for document in (documents if gone else ())
            for value in _values(document.data, dialect.references)
            for name in (value, *value.split())
        )
        return [each for each, names in lost.items() if names & cut]


def _values(data: bytes | bytearray, names: frozenset[str]) -> Iterator[bytes]:
    return (bytes(data[start:end]) for start, end in markup.values_named(data, names) if start < end)
