"""One dictionary under review. Checks run in `catch_up`; requests, on other threads, only ask for them."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, islice
from pathlib import Path
from threading import Event, RLock

from lexlint.dictionary.files import files_in
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary, open_one
from lexlint.editing.stamps import Stamps, stamp
from lexlint.engine import models, verdicts
from lexlint.engine.checking import PLOT_DEPTH, Options, Report, check_dictionaries
from lexlint.engine.word_table import is_of_a_word
from lexlint.errors import LexlintError
from lexlint.report import html_report
from lexlint.report.findings_in_words import pattern_in_words
from lexlint.report.outcome import Outcome
from lexlint.review import importing
from lexlint.review.history import History, Listed, Since
from lexlint.review.sheets import Row
from lexlint.workers import Progress

# Listing more takes over half a second, so the first are shown meanwhile.
_QUICKLY_LISTED, _FIRST_LISTED = 700, 100


@dataclass(frozen=True)
class Checked:
    report: Report
    page: bytes
    # Until then the page has only the first findings.
    is_whole: bool
    since: Since | None
    # How many decisions came along from an earlier export.
    brought: int


class OpenReview:
    def __init__(self, paths: Sequence[Path], found: list[Dictionary], options: Options) -> None:
        """Of several dictionaries that were `found` at the paths, one has to be chosen."""
        self.choices, self.dictionary, self._options = found if found[1:] else [], found[0], options
        # Where each file is a dictionary, a corrected copy beside it is another.
        self._paths = self.dictionary.paths if self.dictionary.dialect.one_file else paths
        self._unchecked = None if self.choices else self.dictionary
        self.lock, self.is_needed = RLock(), Event()
        self.checked: Checked | None = None
        # What the last check or outcome failed with; the work in hand, and how far it is.
        self.problem, self.stage, self.share = "", "Opening", 0.0
        # How many checks have ended, and how often decisions have been stored.
        self.checks = self.saves = 0
        # By id, the decisions since the page was made. None for one that was taken back.
        self.answers: dict[str, verdicts.Decision | None] = {}
        # With the `state` for which it was worked out.
        self._outcome: tuple[str, Outcome] | None = None
        self.other_work: list[Callable[[Progress], None]] = []
        self._wants_outcome = self._has_listed = False
        self._history: History | None = None
        # The files as they were when they were checked, and at the last look.
        self._read: object = None
        self._seen: object = None
        self._decided: object = None

    @property
    def state(self) -> str:
        return f"{self.checks}-{self.saves}"

    @property
    def remembered(self) -> dict[str, str]:
        return self._history.remembered if self._history else {}

    @property
    def _asked(self) -> Options:
        """The options, with what was required on the page."""
        required = [*self._options.require, *self.remembered.get("require", "").split()]
        return replace(self._options, require=required)

    def remember(self, values: dict[str, str]) -> None:
        if values and self._history:
            self._history.remember(values)

    def choose(self, number: int) -> None:
        with self.lock:
            if number < len(self.choices):
                self.dictionary = self.choices[number]
                self._paths, self.choices = self.dictionary.paths, []
                self.is_needed.set()

    def check_again(self) -> None:
        with self.lock:
            self._read = self.checked = None
            self.is_needed.set()

    def store(self, rows: list[Row]) -> None:
        with self.lock:
            is_ours = self._decided == self._stamps().decisions
            importing.store_rows(self.dictionary.decision_files, rows, self.dictionary.paths)
            self.answers |= {row.decision.id: None if row.is_withdrawn else row.decision for row in rows}
            self.saves += 1
            if is_ours:
                self._decided = self._stamps().decisions

    def outcome(self) -> Outcome | None:
        """None until it has been worked out for the files and decisions as they are."""
        with self.lock:
            if self._outcome and self._outcome[0] == self.state and self._is_current():
                return self._outcome[1]
            self._wants_outcome = not self.problem
            self.is_needed.set()
            return None

    def catch_up(self) -> None:
        if self.choices:
            return
        try:
            # A file that is still being written differs from one look to the next.
            self._seen, earlier = self._files(), self._seen
            if not self._is_current() and (self._read is None or self._seen == earlier):
                self._check()
            if self._wants_outcome and self._is_current() and not self.problem:
                state, dictionary = self.state, open_one(self._paths, self._progress)
                self._outcome = state, Outcome.of(dictionary, self._asked, self._progress)
                self._wants_outcome = False
            for work in self.other_work if self.checked else ():
                work(self._progress)
        except (LexlintError, OSError) as error:
            self.problem, self._wants_outcome = str(error), False
            self.checks += 1
        self.stage = ""

    def _check(self) -> None:
        with self.lock:
            self._read, self._decided = self._files(), self._stamps().decisions
            self.checked, self._outcome, self.problem, self.stage = None, None, "", "Opening"
        gc.collect()
        dictionary, self._unchecked = self._unchecked or open_one(self._paths, self._progress), None
        history = History(dictionary)
        brought = history.bring_decisions()
        with self.lock:
            if dictionary.paths != self.dictionary.paths or dictionary.settings != self.dictionary.settings:
                self.dictionary = dictionary
                self._read = self._files()
            self.dictionary, self.answers, self._history = dictionary, {}, history
            self._decided = self._stamps().decisions
        options = replace(self._asked, depth=PLOT_DEPTH, with_words=True)
        report = check_dictionaries([dictionary], options, self._progress)
        self._progress("Making the list", 1.0)
        places = sum(len(each.places) for each in report.questions) + len(report.other_words)
        if not self._has_listed and len(report.findings) + places > _QUICKLY_LISTED:
            # A decision on a word is for all its places, so words wait for the whole list.
            others = list(islice(filterfalse(is_of_a_word, report.findings), _FIRST_LISTED))
            first = replace(report, findings=others, questions=[], other_words=[])
            self._show(report, first, None, brought)
        self._show(report, report, self._since(report, history), brought)
        self._has_listed = True

    def _show(self, report: Report, listed: Report, since: Since | None, brought: int) -> None:
        page = html_report.render(listed, report.unlisted, is_working=True)
        with self.lock:
            self.checked = Checked(report, page, listed is report, since, brought)
            self.checks += 1

    def _since(self, report: Report, history: History) -> Since | None:
        names, dialect = EntryNames(self.dictionary.documents), self.dictionary.dialect
        # The places of a question can be corrected before any check has listed them as findings.
        places = [*report.findings, *(place for each in report.questions for place in each.places)]
        listed = [
            Listed(names.of(each.entry), pattern_in_words(dialect, each.pattern, each.reason), each.variant)
            for each in places
        ]
        asked = self._asked, self.dictionary.settings
        scope = repr([(list(each.select), list(each.ignore), list(each.require)) for each in asked])
        try:
            since = history.add(replace(report, findings=places), listed, scope, is_a_step=self._has_listed)
        except LexlintError as error:
            report.notes.append(f"The next review cannot be compared with this one. {error}")
            return None
        return since and replace(since, new=since.new.intersection(range(len(report.findings))))

    def _progress(self, stage: str, share: float) -> None:
        self.stage, self.share = stage, share

    def _is_current(self) -> bool:
        with self.lock:
            return self._read == self._files() and self._decided == self._stamps().decisions

    def _stamps(self) -> Stamps:
        return Stamps.of(self.dictionary, models.retrained_path(self.dictionary))

    def _files(self) -> object:
        stamps, settings = self._stamps(), self.dictionary.settings
        inner = (path for each in self._paths if each.is_dir() for path in files_in(each, settings))
        return stamps.model, stamps.ranges, list(map(stamp, [*self.dictionary.paths, *inner]))
