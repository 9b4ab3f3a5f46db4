"""A whole check of a dictionary, from its files to its ranked findings."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path
from typing import Literal

from lexlint import limits
from lexlint.checks.paper import unlikely_tags
from lexlint.checks.spelling import misspelt_word
from lexlint.checks.stated import stated_rule, unmet_demand
from lexlint.checks.stated.readiness import Measure, measures
from lexlint.checks.values.syntax_error import problems
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary, open_dictionaries
from lexlint.dictionary.settings import Settings
from lexlint.engine import analysis, catalogue, models, questions, ranking, verdicts
from lexlint.engine.questions import MOST_QUESTIONS, Question
from lexlint.engine.store import StoredModel, is_stored_model
from lexlint.engine.verdicts import Decisions
from lexlint.engine.word_table import Word, other_words
from lexlint.errors import LexlintError
from lexlint.facts.block import Block, blocks_of_entries, read_blocks
from lexlint.facts.index import Index
from lexlint.facts.learned import Model
from lexlint.facts.witnesses import Witnesses
from lexlint.findings import Finding
from lexlint.formats.tags_in_words import in_words
from lexlint.kinds.rule import Check, Context
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.wording import counted, quoted
from lexlint.workers import Progress, silent
from lexlint.xml.markup import escape
from lexlint.xml.tokens import name_of

Method = Literal["tree", "logprob", "ppw", "ppwet"]
# Nothing that scores less is ever listed, whatever is asked for.
LOWEST_SCORE = 0.0
# How far under the threshold a plot of the scores goes. Lower down, the places are many and tell nothing.
PLOT_DEPTH = 3.0
# Of one dictionary's other words. Each place costs a report as much as a finding does.
_WORD_PLACES = 3000


@dataclass(frozen=True)
class Options:
    """What is left out comes from the settings."""

    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    top: int | None = None
    method: Method = "tree"
    order: int = 2
    model: Path | None = None
    with_slow: bool = True
    require: Sequence[str] = ()
    # Also to find what scores up to so much under the threshold, without listing it.
    depth: float = 0.0
    # Also to gather the words that no list knows and that are no findings.
    with_words: bool = False


@dataclass
class Report:
    dictionaries: list[Dictionary]
    findings: list[Finding]
    # What the user should know that is not a finding.
    notes: list[str] = field(default_factory=list)
    # Those of the notes that only tell how the work was done.
    details: list[str] = field(default_factory=list)
    # How complete each dictionary is, by its name.
    readiness: dict[str, list[Measure]] = field(default_factory=dict)
    # The scores of what was found and is not listed.
    unlisted: list[float] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # As sure as findings, but in a flood or at the place of a surer one. A change nearby may bring them out.
    held_back: list[Finding] = field(default_factory=list)
    other_words: list[Word] = field(default_factory=list)

    @property
    def paths(self) -> list[Path]:
        return [path for dictionary in self.dictionaries for path in dictionary.paths]


class Examination:
    """A dictionary read into blocks, with the model and all else that its checks look at."""

    def __init__(
        self,
        dictionary: Dictionary,
        options: Options,
        progress: Progress = silent,
        model: Model | None = None,
    ) -> None:
        self.dictionary, self.options = dictionary, options
        settings = dictionary.settings
        self.checks = _chosen_checks(options, settings)
        self.decisions: Decisions = verdicts.held_by(dictionary)
        self.model_path = options.model or models.path_for(dictionary)
        self.stored: StoredModel | None = None
        if (
            model is None
            and self.model_path
            and (options.method == "tree" or is_stored_model(self.model_path))
        ):
            self.stored = models.load_for(dictionary, self.model_path)
            model = self.stored.model
        self._with_contents = any(check.family not in ("syntax", "structure") for check in self.checks)
        self.blocks: list[Block] = blocks_of(dictionary, self._with_contents, progress)
        self._listed_from = LOWEST_SCORE if options.top is not None else settings.threshold
        self.threshold = min(self._listed_from, max(self._listed_from - options.depth, LOWEST_SCORE))
        is_confirmed = any(decision.verdict == "mistake" for decision in self.decisions)
        index = Index(dictionary.documents, self.blocks if self._with_contents else [])
        self.context = Context(
            dictionary,
            model or analysis.blank_model(dictionary, self.blocks),
            index,
            dictionary.ranges() if any(check.family == "value" for check in self.checks) else {},
            Witnesses(self.blocks),
            floor=min(LOWEST_SCORE, self.threshold) if is_confirmed else self.threshold,
        )
        self.analysis = analysis.Analysis(self.context, self.checks, options.with_slow)
        self.analysis.prepare(self.blocks, self.blocks, progress)

    def candidates(self, progress: Progress = silent) -> list[Finding]:
        """Before thresholds and decisions."""
        whole = {document: {FRAME, *document.problems} for document in self.dictionary.documents}
        return self.candidates_in(self.blocks, whole, progress)

    def candidates_in(
        self, blocks: Sequence[Block], serials: Mapping[Document, Set[int]], progress: Progress = silent
    ) -> list[Finding]:
        """With what no block holds: the syntax errors of these entries, and the frames among them."""
        with_structure = self.options.method == "tree"
        found = self.analysis.examine(blocks, progress, with_structure) if blocks else []
        found += self.analysis.examine_frames(each for each in serials if FRAME in serials[each])
        for document in serials if self.reports_syntax else ():
            found += catalogue.check_named("syntax-error").sign(problems(document, sorted(serials[document])))
        return found

    def blocks_for(self, entries: Iterable[Entry]) -> list[Block]:
        return blocks_of_entries(entries, self._with_contents)

    def follow(
        self, before: Iterable[Entry], after: Iterable[Entry], documents: Sequence[Document]
    ) -> tuple[list[Block], list[Block], set[int]]:
        """Takes in an edit. Gives the blocks before and after it, and the owners of the entries it affects.

        `documents` are those whose frame or broken entries were touched.
        """
        if not self._with_contents:
            return [], self.blocks_for(after), set()
        old, new = self.blocks_for(before), self.blocks_for(after)
        return old, new, self.context.index.update(old, new, documents) | self.analysis.follow(old, new)

    @property
    def reports_syntax(self) -> bool:
        return any(check.family == "syntax" for check in self.checks)

    def findings(self, progress: Progress = silent) -> list[Finding]:
        """The places of questions are among them."""
        return self.chosen(self.candidates(progress))

    def chosen(self, candidates: Iterable[Finding]) -> list[Finding]:
        found = ranking.judge(candidates, self.decisions, self.threshold)
        options, paper = self.options, unlikely_tags.CHECK
        if options.method != "tree" and paper in self.checks:
            tiers = models.tier_models(self.blocks, self.stored or self.model_path, options.order)
            ranked = paper.sign(unlikely_tags.rank(self.blocks, tiers, options.method, options.top))
            found += islice(
                (each for each in ranked if self.decisions.verdict(each) != "intended"), options.top
            )
        return ranking.rank(found, self.decisions)

    def is_listed(self, finding: Finding) -> bool:
        """Whether it would be found with no `depth`, and is not in doubt."""
        is_above = finding.score >= self._listed_from or not (self.options.depth or finding.evidence.question)
        return is_above or self.decisions.keeps_listed(finding)

    def asked_in(self, judged: Iterable[Finding]) -> set[Finding]:
        """Whoever asks for the top places gets those in doubt among them, but still no flood."""
        threshold = self.dictionary.settings.threshold
        judged = (each for each in judged if self.options.top is None or each.score >= threshold)
        return questions.asked_in(judged, self.decisions, threshold)

    def questions(self, progress: Progress = silent) -> list[Question]:
        """Those past the most that are shown too."""
        return questions.ranked(self.dictionary, self.asked_in(self.findings(progress)))

    def other_words(self, found: Iterable[Finding], blocks: Iterable[Block]) -> list[Word]:
        if misspelt_word.CHECK not in self.checks:
            return []
        listed = [each for each in found if self.is_listed(each)]
        words = other_words(listed, blocks, self.context, self.decisions)
        return [Word(places) for word in words if (places := self.analysis.published(word.places))]

    def readiness(self) -> list[Measure]:
        """Nothing if just some other checks were asked for."""
        is_wanted = any(check.name == unmet_demand.CHECK.name for check in self.checks)
        return measures(self.dictionary.dialect, self.blocks) if is_wanted else []

    def notes(self) -> list[str]:
        notes, name = [*self.dictionary.unread_parts], self.dictionary.name
        if assumptions := self.dictionary.documents[0].assumptions:
            notes.append(f"{name}: {assumptions}")
        if publication := self.dictionary.settings.publication:
            written = re.compile(re.escape(escape(publication.strip(), '"').encode()), re.IGNORECASE)
            if any(written.search(each.data) for each in self.dictionary.documents):
                notes.append(f"{name}: what is not published in {quoted(publication)} was left out.")
            elif self.dictionary.dialect.unpublished:
                notes.append(f"{name}: nothing was left out, as no entry names {quoted(publication)}.")
        if self.context.model.is_too_small:
            notes.append(
                f"{name}: too small to learn from (entries: {self.context.model.counts.entries}, "
                f"needed: {ENOUGH_ENTRIES}). It was checked only for what is wrong in any dictionary. "
                "With --model it can borrow the model of a larger dictionary."
            )
        if self.model_path and not self.options.model and models.is_retrained(self.model_path):
            notes.append(f"{name}: judged by {self.model_path.name}, which was retrained in an editor.")
        elif not self.options.model and (unused := models.left_behind(self.dictionary)):
            own = models.retrained_path(self.dictionary).name
            notes.append(f"{name}: {unused[0].name} was not used. If it is this dictionary's, call it {own}.")
        if not self.reports_syntax and any(document.problems for document in self.dictionary.documents):
            notes.append(f"{name}: entries with syntax errors were left out. `--select syntax` lists them.")
        return notes + self._worded(self.analysis.notes()) + self.details()

    def details(self) -> list[str]:
        return self._worded(self.analysis.details())

    def _worded(self, notes: list[str]) -> list[str]:
        return [f"{self.dictionary.name}: {in_words(self.dictionary.dialect, note)}" for note in notes]


def _chosen_checks(options: Options, settings: Settings) -> list[Check]:
    """Stating a rule or a requirement selects its check. Naming `unmet-demand` alone requires everything."""
    unmet, named = unmet_demand.CHECK, list(options.select or settings.select)
    required = options.require or settings.require
    if not required and unmet.name in named:
        required = [unmet_demand.ALL]
    if named and (options.require or (settings.require and not options.select)):
        named.append(unmet.name)
    if named and settings.rule and not options.select:
        named.append(stated_rule.CHECK.name)
    ignored = [*options.ignore, *(name for name in settings.ignore if name not in options.select)]
    checks = catalogue.selected(named, ignored)
    return [unmet_demand.requiring(required) if each is unmet and required else each for each in checks]


def blocks_of(dictionary: Dictionary, with_contents: bool, progress: Progress = silent) -> list[Block]:
    blocks = read_blocks(dictionary.parts(), with_contents, progress)
    tokens = {token for block in blocks for token in block.tokens}
    if len(tokens) > limits.TOKENS:
        name = Counter(name_of(token) for token in sorted(tokens) if token[0] != "#").most_common(1)[0][0]
        raise LexlintError(
            f"{dictionary.name}: past a limit. There are more than {limits.TOKENS:,} different tags, "
            f"such as those of <{name}>. If one of their attributes holds free text, "
            "leave it out of `in-token` under [format] in lexlint.toml."
        )
    return blocks


def index_of(dictionary: Dictionary) -> Index:
    return Index(dictionary.documents, blocks_of(dictionary, with_contents=True))


def check_dictionaries(
    dictionaries: list[Dictionary], options: Options, progress: Progress = silent
) -> Report:
    report = Report(dictionaries, [])
    for dictionary in dictionaries:
        examination = Examination(dictionary, options, progress)
        candidates = examination.candidates(progress)
        asked = examination.asked_in(found := examination.chosen(candidates))
        shown, threshold = set(found) - asked, dictionary.settings.threshold
        report.held_back += (
            each
            for each in candidates
            if each not in shown
            and each.family != "syntax"
            and each.score >= threshold
            and examination.decisions.verdict(each) != "intended"
        )
        for finding in (each for each in found if each not in asked):
            if examination.is_listed(finding):
                report.findings.append(finding)
            else:
                report.unlisted.append(finding.score)
        report.notes += examination.notes()
        report.details += examination.details()
        in_order = questions.ranked(dictionary, asked)
        report.questions += in_order[:MOST_QUESTIONS]
        if waiting := in_order[MOST_QUESTIONS:]:
            more = counted(len(waiting), "more question waits", "more questions wait")
            report.notes.append(f"{dictionary.name}: {more} until some of these are answered.")
        if options.with_words:
            words = examination.other_words(found, examination.blocks)
            count = bisect([*accumulate(len(each.places) for each in words)], _WORD_PLACES) + 1
            report.other_words += words[:count]
            if rest := words[count:]:
                more = counted(
                    len(rest), "more word that no list knows waits", "more words that no list knows wait"
                )
                report.notes.append(f"{dictionary.name}: {more} until some of these are decided.")
        if measured := examination.readiness():
            report.readiness[dictionary.name] = measured
    report.findings.sort(key=lambda finding: -finding.priority)
    if options.top is not None:
        report.unlisted += (finding.score for finding in report.findings[options.top :])
        del report.findings[options.top :]
    return report


def check_paths(paths: Sequence[Path], options: Options, progress: Progress = silent) -> Report:
    catalogue.require_known([*options.select, *options.ignore])
    return check_dictionaries(open_dictionaries(paths, progress), options, progress)
