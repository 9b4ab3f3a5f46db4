"""A dictionary that is being edited. Typing re-examines what it touches and never changes the model."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy

import numpy as np

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry, owners_of
from lexlint.dictionary.opening import Dictionary
from lexlint.editing.finding_index import FindingIndex
from lexlint.editing.slow_rules import Round, SlowRules
from lexlint.engine import questions
from lexlint.engine.checking import LOWEST_SCORE, Examination, Options
from lexlint.engine.questions import MOST_QUESTIONS, Question
from lexlint.engine.verdicts import Decisions
from lexlint.facts.block import Block
from lexlint.facts.learned import Model
from lexlint.limits import FILE_BYTES
from lexlint.workers import Progress, silent

# For each document, the serials of some of its entries.
Touched = dict[Document, set[int]]


class LiveDictionary(FindingIndex):
    """After any edits and a `refresh`, the findings are those of a cold check with the same model.

    It may be built on one thread and then used on another, but never on two at once. If the options leave
    the slow rules out, their findings come in with each `slow_round`. A gradual one has only learned
    when it is built, and has every entry still to examine.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        progress: Progress = silent,
        model: Model | None = None,
        options: Options | None = None,
        is_gradual: bool = False,
    ) -> None:
        self.dictionary = dictionary
        self.examination = examination = Examination(dictionary, options or Options(), progress, model)
        super().__init__(examination.decisions, examination.threshold)
        self.context = examination.context
        self.context.index.outlive(examination.blocks)  # Now, and not at the first keystroke.
        self._before: dict[int, Entry | None] = {}
        self._after: dict[int, Entry] = {}
        self._edited: dict[Document, bool] = {}
        # The owners of the entries that are still to be examined. The last is the most urgent.
        self._waiting: dict[int, None] = {}
        if is_gradual:
            self._leave_all_to_refresh()
        else:
            self.put((), examination.candidates(progress))
        # Counts the edits.
        self.revision = 0
        as_read = {document.number: _snapshot(document) for document in dictionary.documents}
        for block in examination.blocks:
            block.as_read = as_read
        is_complete = examination.analysis.is_complete
        self.slow = None if is_complete else SlowRules(examination.analysis, examination.blocks)

    def _leave_all_to_refresh(self) -> None:
        for document in reversed(self.dictionary.documents):
            self._waiting |= dict.fromkeys(owners_of(document, np.arange(len(document)))[::-1].tolist())
            self._edited[document] = False  # What lies outside its entries is examined too.

    def replace(self, document: Document, start: int, end: int, text: bytes) -> None:
        """Edits the text at once. The findings follow at the next `refresh`."""
        self.revision += 1
        change = document.replace(start, end, text)
        for entry in (Entry(document, *each) for each in change.before):
            self._before.setdefault(entry.owner, entry)
            self._after.pop(entry.owner, None)
        for entry in (Entry(document, *each) for each in change.after):
            self._before.setdefault(entry.owner, None)
            self._after[entry.owner] = entry
        touches_unread = change.touched_frame or any(
            entry.is_broken for entry in change.before + change.after
        )
        self._edited[document] = self._edited.get(document, False) or touches_unread

    @property
    def is_behind(self) -> bool:
        return bool(self._edited or self._waiting)

    def refresh(self, most_bytes: int = FILE_BYTES) -> Touched:
        """Examines entries up to about this size, those edited last first. Returns which they were."""
        frames = [Entry.frame_of(document) for document in self._edited]
        edited, blocks = self._follow_edits() if frames else (set(), [])
        entries: list[Entry] = []
        while self._waiting and most_bytes > 0:
            for entry in self.context.index.existing([self._waiting.popitem()[0]]):
                entries.append(entry)
                most_bytes -= len(entry.data)
        owners = {entry.owner for entry in entries}
        if owners != edited:  # A block costs about as much for one entry as for ten.
            blocks = self.examination.blocks_for(entries)
        touched: Touched = defaultdict(set)
        for entry in [*frames, *entries]:
            touched[entry.document].add(entry.serial)
        found = self.examination.candidates_in(blocks, touched)
        for document in self.put([*owners, *(frame.owner for frame in frames)], found):
            touched.setdefault(document, set())
        return touched

    def _follow_edits(self) -> tuple[set[int], list[Block]]:
        """Brings the surveys up to date. Returns the owners of the edited entries, and their blocks."""
        before, after, edited = self._before, self._after, self._edited
        self._before, self._after, self._edited = {}, {}, {}
        unread = [document for document in edited if edited[document]]
        old, new, affected = self.examination.follow(filter(None, before.values()), after.values(), unread)
        if self.slow and before.keys() | affected:
            self.slow.note((old, new), before.keys(), affected)
        self.forget(before)
        for owner in [*sorted(affected - before.keys(), reverse=True), *reversed(after)]:
            self._waiting.pop(owner, None)
            self._waiting[owner] = None
        return set(after), new

    def slow_round(self) -> Callable[[Progress], Round]:
        """Work for another thread, whose result goes to `take`. Call it right after a `refresh`."""
        assert self.slow
        blocks_for, index = self.examination.blocks_for, self.context.index
        return self.slow.next_round(lambda owners: blocks_for(index.existing(sorted(owners))))

    def take(self, done: Round) -> set[Document]:
        """Call it right after a `refresh` too. Returns the documents whose findings have changed."""
        assert self.slow
        valid = self.slow.end(done)
        return self.put(valid.examined, valid.findings, is_slow=True)

    def follow(self, decisions: Decisions) -> bool:
        """Judges anew. False if that is not enough: a confirmed mistake may score under the floor."""
        self.examination.decisions = decisions
        self.judge_by(decisions)
        return self.context.floor <= LOWEST_SCORE or all(each.verdict != "mistake" for each in decisions)

    def questions(self) -> list[Question]:
        return questions.ranked(self.dictionary, self.asked())[:MOST_QUESTIONS]


def _snapshot(document: Document) -> Document:
    """It shares the text as it was read, which the first edit copies."""
    frozen = copy(document)
    frozen.data, frozen.spans, frozen.problems = bytes(document.data), document.spans.copy(), {}
    return frozen
