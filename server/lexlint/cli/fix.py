"""`lexlint fix`."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import click

from lexlint.cli.fix_dialogue import ask, tell
from lexlint.cli.options import model_option, paths_argument, selection_options
from lexlint.cli.progress import progress_bar
from lexlint.dictionary import saving
from lexlint.dictionary.opening import open_dictionaries
from lexlint.dictionary.round_trip import exporter_of
from lexlint.engine import catalogue
from lexlint.engine.checking import Options
from lexlint.engine.verdicts import Decision, Decisions
from lexlint.findings import Finding, Fix
from lexlint.formats.archive import is_archive
from lexlint.report import diff_report
from lexlint.review.bulk import Left, Policy, Trust, has_pattern
from lexlint.review.fixing import Revision
from lexlint.wording import counted

_MOST_PATTERNS = 15


@dataclass(frozen=True)
class _Request:
    """What the options ask for in one dictionary."""

    select: Sequence[str]
    ignore: Sequence[str]
    patterns: Sequence[str]
    confirmed: bool
    decisions: Decisions

    def wants(self, finding: Finding) -> bool:
        return (not self.patterns or has_pattern(finding, self.patterns)) and (
            not self.confirmed or self.decisions.verdict(finding) == "mistake"
        )

    def choose(self, finding: Finding) -> Fix | Left | None:
        if not self.wants(finding):
            return None
        return Policy(self._trust(finding.check), self.decisions).choose(finding)

    def corrections(self) -> list[Decision]:
        """The decisions whose approved text is asked for."""
        checks = {check.name for check in catalogue.selected(self.select, self.ignore)}
        return [
            each
            for each in self.decisions
            if each.approval and each.approval.passage and self._trust(each.check) is not Trust.SAFE
            if (not self.patterns or each.pattern in self.patterns)
            and (each.check in checks or not (self.select or each.check in self.ignore))
        ]

    def _trust(self, check: str) -> Trust:
        if self.patterns:
            return Trust.PATTERN
        if check in self.select:
            return Trust.CERTAIN
        return Trust.CONFIRMED if self.confirmed else Trust.SAFE


@click.command("fix")
@paths_argument
@click.option("--write", is_flag=True, help="Change the files. Without it, the changes are only shown.")
@selection_options
@click.option(
    "--pattern",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="Make the fixes of this pattern that leave no choice and change no word. May be repeated.",
)
@click.option("--confirmed", is_flag=True, help="Write what reviewers have approved.")
@click.option("--interactive", "-i", is_flag=True, help="Ask about each fix, and write those you accept.")
@model_option
def command(
    paths: tuple[Path, ...],
    write: bool,
    select: list[str],
    ignore: list[str],
    patterns: tuple[str, ...],
    confirmed: bool,
    interactive: bool,
    model: Path | None,
) -> None:
    """Show or write fixes.

    By default, only fixes that no reader could see are made. Naming a check with --select adds those
    that are nearly certain. A pattern is one mistake, however often it was made; this command lists their
    names. No word is changed unless someone has approved that: in a report, a sheet or with --interactive.
    """
    options, now = Options(select, ignore, model=model), datetime.now(UTC)
    with progress_bar() as progress:
        dictionaries = open_dictionaries(paths, progress)
        revisions = [Revision(each, options, now, progress) for each in dictionaries]
    requests = {each: _Request(select, ignore, patterns, confirmed, each.decisions) for each in revisions}
    for revision in revisions:
        revision.vouched = patterns
    for pattern in sorted(set(patterns)):
        if not any(has_pattern(finding, [pattern]) for each in revisions for finding in each.findings):
            tell(f"note: no finding has the pattern “{pattern}”.")
    if interactive:
        for path in sorted({finding.entry.document.path for each in revisions for finding in each.findings}):
            saving.require_writable(path)
        ask({revision: request.wants for revision, request in requests.items()})
    else:
        for revision, request in requests.items():
            revision.settle(request.choose, request.corrections())
    changes = [change for revision in revisions for change in revision.changes()]
    if write or interactive:
        saving.write(changes)
    else:
        for change in changes:
            name = os.fsencode(change.path.as_posix())
            _show([b"--- %b\n" % name, b"+++ %b\n" % name, *diff_report.hunks(change.old, change.new)])
    for revision in revisions:
        program = exporter_of(revision.dictionary.documents[0])
        title = f"To be corrected in {program}, as an import would not replace the old text"
        _list_places(title, revision, Left.AT_THE_SOURCE)
        _list_places("Approved but not made, as the place or its fix has changed", revision, Left.CHANGED)
        _list_places(
            "Approved, but the file's encoding or layout has no room for it", revision, Left.UNWRITABLE
        )
    _summarise(revisions, len(changes), write or interactive, bool(patterns))
    for dictionary in (revision.dictionary for revision in revisions if revision.applied):
        if is_archive(dictionary.documents[0].path):
            tell(f"note: {dictionary.name} has to be unpacked before it can be fixed.")
        if program := exporter_of(dictionary.documents[0]):
            tell(
                f"note: {dictionary.name} is an export for {program}. The fixes reach {program} only if you "
                "import the file there and let it overwrite conflicting data. Back up the project first."
            )


def _list_places(title: str, revision: Revision, reason: Left) -> None:
    left = [finding for finding, why in revision.left.items() if why is reason]
    if left:
        tell(f"{title} ({len(left):,}):")
    for finding in sorted(left, key=lambda each: (each.entry.headword.casefold(), each.entry.start)):
        decision = revision.decisions.ruling(finding)
        approved = f"{decision.approval.title}." if decision and decision.approval else ""
        tell(f"  {finding.entry.headword}: {approved or finding.reason}")


def _show(lines: list[bytes]) -> None:
    if sys.stdout.isatty():
        click.echo("\n".join(map(diff_report.coloured, lines)))
    else:
        sys.stdout.buffer.writelines(lines)
        sys.stdout.flush()


def _summarise(revisions: list[Revision], files: int, is_written: bool, has_patterns: bool) -> None:
    applied = sum((revision.applied for revision in revisions), Counter[str]())
    what = f"{counted(applied.total(), 'fix', 'fixes')} in {counted(files, 'file')}"
    if files:
        _list(f"Wrote {what}" if is_written else f"Nothing was changed. --write makes {what}", applied)
    else:
        tell("Nothing to fix in bulk." if any(revision.left for revision in revisions) else "Nothing to fix.")
    withheld = sum((revision.withheld for revision in revisions), Counter[str]())
    _list("Not made, as they would cause another mistake", withheld)
    for revision in revisions:
        if count := list(revision.left.values()).count(Left.AT_THE_SOURCE):
            tell(f"{count:,} to be corrected in {exporter_of(revision.dictionary.documents[0])}: see above.")
    left = Counter(
        finding.pattern for each in revisions for finding, why in each.left.items() if why is Left.TO_LOOK_AT
    )
    _list(f"{counted(left.total(), 'finding is', 'findings are')} left to be looked at", left)
    if left:
        tell("Go through them with --interactive, or approve their corrections in a report or a sheet.")
    if left and not has_patterns:
        tell('If a pattern is all mistakes, --pattern "PATTERN" makes its sure fixes that change no word.')


def _list(title: str, patterns: Counter[str]) -> None:
    if patterns:
        tell(f"{title}:")
    for pattern, count in patterns.most_common(_MOST_PATTERNS):
        tell(f"{count:>7,}  {pattern}")
    if len(patterns) > _MOST_PATTERNS:
        tell(f"{'':>7}  and {counted(len(patterns) - _MOST_PATTERNS, 'more pattern')}")
