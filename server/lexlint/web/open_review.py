"""One dictionary under review. Checks run in `catch_up`; requests, on other threads, only ask for them."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from threading import Event, RLock

from lexlint.dictionary.files import files_in
from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary, open_one
from lexlint.editing.stamps import Stamps, stamp
from lexlint.engine import models, verdicts
from lexlint.engine.checking import PLOT_DEPTH, Options, Report, check_dictionaries
from lexlint.errors import LexlintError
from lexlint.report import html_report
from lexlint.report.findings_in_words import pattern_in_words
from lexlint.report.outcome import Outcome
from lexlint.report.page_data import PageData
from lexlint.report.sending import SentPaths
from lexlint.review import importing
from lexlint.review.history import History, Listed, Since
from lexlint.review.sheets import Row
from lexlint.workers import Progress

# So many entries are described before the page opens, and then between two requests.
_AT_FIRST, _AT_A_TIME = 50, 10


@dataclass(frozen=True)
class Checked:
    report: Report
    page: bytes
    data: PageData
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
        data = PageData(report, SentPaths(report, None))
        data.describe_next(_AT_FIRST)
        # To record the list takes every entry's tree, so it waits for the details if it has no news to give.
        is_recorded = data.is_whole or history.has_earlier
        since = self._since(report, history) if is_recorded else None
        page = html_report.render(report, report.unlisted, served=data)
        with self.lock:
            self.checked, self.stage = Checked(report, page, data, since, brought), ""
            self.checks += 1
        while self.checked and not data.is_whole:
            time.sleep(0.001)  # Or a request might never get the lock.
            with self.lock:
                data.describe_next(_AT_A_TIME)
        if not is_recorded:
            self._since(report, history)
        self._has_listed = True

    def _since(self, report: Report, history: History) -> Since | None:
        names, dialect = EntryNames(self.dictionary.documents), self.dictionary.dialect
        # The places of a question can be corrected before any check has listed them as findings.
        places = [*report.findings, *(place for each in report.questions for place in each.places)]
        reasons = {each.pattern: each.reason for each in places}
        titles = {pattern: pattern_in_words(dialect, pattern, reason) for pattern, reason in reasons.items()}
        name_of = cache(names.of)
        listed = [Listed(name_of(each.entry), titles[each.pattern], each.variant) for each in places]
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
