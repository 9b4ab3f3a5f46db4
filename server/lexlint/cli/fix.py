"""`lexlint fix`."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

import click

from lexlint.cli.options import collect_garbage_seldom, model_option, paths_argument, selection_options
from lexlint.cli.progress import progress_bar
from lexlint.dictionary.opening import Dictionary, open_dictionaries
from lexlint.engine import catalogue, decisions
from lexlint.engine.checking import Options
from lexlint.engine.decisions import Decision
from lexlint.findings import Finding, Fix, by_pattern
from lexlint.report import diff_report, text_report
from lexlint.review import fixing
from lexlint.review.fixing import Batch, Chooser, Revision
from lexlint.wording import counted, printable
from lexlint.xml import edits

_MOST_PATTERNS = 15
_KEYS = "y: apply, n: skip, a: apply to all of this pattern, s: skip the pattern, i: intended, q: finish"


@click.command("fix")
@paths_argument
@click.option("--write", is_flag=True, help="Change the files. Without it, a diff is shown.")
@selection_options
@click.option("--pattern", "patterns", multiple=True, help="Fix only this pattern. May be repeated.")
@click.option("--confirmed", is_flag=True, help="Fix only what has been decided to be a mistake.")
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

    By default, only fixes that cannot change the meaning are made. The others are guesses from what
    is usual: name their check with --select or their pattern with --pattern, or use --interactive.
    """
    catalogue.require_known([*select, *ignore])
    options, now = Options(select, ignore, model=model), datetime.now(UTC)
    collect_garbage_seldom()
    with progress_bar() as progress:
        revisions = [
            Revision(each, each, options, now, progress) for each in open_dictionaries(paths, progress)
        ]
        present = {finding.pattern for revision in revisions for finding in revision.findings}
        if not interactive:
            revisions = [
                each.settled(_chooser(each.original, select, patterns, confirmed)) for each in revisions
            ]
    for pattern in sorted(set(patterns) - present):
        _tell(f"note: no finding has the pattern “{pattern}”.")
    if interactive:
        revisions = _ask(revisions, patterns, confirmed)
    changes = [change for revision in revisions for change in revision.changes()]
    if write or interactive:
        fixing.write(changes)
    else:
        for old, new in changes:
            name = os.fsencode(old.path.as_posix())
            _show([b"--- %b\n" % name, b"+++ %b\n" % name, *diff_report.hunks(old.data, new.data)])
    _summarise(revisions, len(changes), write or interactive)
    if not interactive:
        left = Counter(
            finding.pattern + " (--interactive only)" * finding.fixes[0].needs_input
            for revision in revisions
            for finding in revision.findings
            if finding.fixes and finding.pattern not in revision.withheld
        )
        _list("Left for --select CHECK, --pattern PATTERN or --interactive", left)
    for old, _ in changes:
        if b"FLEx" in old.data[:1000] and old.dialect.name == "lift":
            _tell(
                f"note: {old.path} is an export from FLEx, and the next export will overwrite it. Make "
                "these corrections in FLEx, or import the fixed file there and let it overwrite "
                "conflicting data. An import merges: what a fix removes has to be removed in FLEx."
            )


def _wanted(dictionary: Dictionary, patterns: Sequence[str], confirmed: bool) -> Callable[[Finding], bool]:
    decided = decisions.load(dictionary.settings.decisions_path)
    return lambda finding: (
        (not patterns or finding.pattern in patterns)
        and (not confirmed or decided.verdict(finding) == "mistake")
    )


def _chooser(dictionary: Dictionary, select: list[str], patterns: Sequence[str], confirmed: bool) -> Chooser:
    is_wanted = _wanted(dictionary, patterns, confirmed)

    def choose(finding: Finding) -> Fix | None:
        # If the best fix cannot be made, the second best is no stand-in for it.
        best = finding.fixes[0] if is_wanted(finding) and finding.fixes else None
        is_named = bool(patterns) or confirmed or finding.check in select
        return best if best and not best.needs_input and (best.is_safe or is_named) else None

    return choose


def _ask(revisions: list[Revision], patterns: Sequence[str], confirmed: bool) -> list[Revision]:
    click.echo(_KEYS)
    batches = [Batch() for _ in revisions]
    for revision, batch in zip(revisions, batches, strict=True):
        is_wanted = _wanted(revision.original, patterns, confirmed)
        wanted = (finding for finding in revision.findings if finding.fixes and is_wanted(finding))
        if not all(_ask_about(group, batch, revision.original) for group in by_pattern(wanted)):
            break
    return [revision.with_fixes(batch) for revision, batch in zip(revisions, batches, strict=True)]


def _ask_about(group: list[Finding], batch: Batch, dictionary: Dictionary) -> bool:
    """Goes through one pattern. Returns whether to go on to the next."""
    answer = ""
    for number, finding in enumerate(group, 1):
        fixes, entry = finding.fixes, finding.entry
        if not all(batch.admits(finding, fix) for fix in fixes):
            _tell(f"Line {finding.position()[0]} is left for another run: it overlaps an accepted fix.")
            continue
        if answer != "a":
            click.echo("\n" + "\n".join(text_report.source_lines(finding)))
            for choice, fix in enumerate(fixes, 1):
                click.secho(
                    f"{choice}. {printable(fix.title)}{' (to be filled in)' * fix.needs_input}", bold=True
                )
                margin = b" " * min(finding.position(0)[1] - 1, 16)
                old, new = (
                    margin + text + b"\n" for text in (entry.data, edits.apply(entry.data, fix.edits))
                )
                for line in diff_report.hunks(old, new, context=2):
                    click.echo(diff_report.coloured(b"..." if line.startswith(b"@") else line))
            keys = [
                *"yn",
                *("" if fixes[0].needs_input else "a"),
                *"siq",
                *map(str, range(2, len(fixes) + 1)),
            ]
            prompt = f"{number} of {len(group)} in this pattern. Apply?"
            answer = click.prompt(prompt, type=click.Choice(keys, case_sensitive=False), default="n")
        if answer in ("s", "q"):
            break
        if answer == "i":
            decisions.update(dictionary.settings.decisions_path, [Decision.on(finding, "intended")])
        elif answer == "y" or answer.isdigit() or (answer == "a" and not fixes[0].needs_input):
            batch.add(finding, fixes[int(answer) - 1 if answer.isdigit() else 0])
    return answer != "q"


def _show(lines: list[bytes]) -> None:
    if sys.stdout.isatty():
        click.echo("\n".join(map(diff_report.coloured, lines)))
    else:
        sys.stdout.buffer.writelines(lines)
        sys.stdout.flush()


def _summarise(revisions: list[Revision], files: int, is_written: bool) -> None:
    applied = sum((revision.applied for revision in revisions), Counter[str]())
    what = f"{counted(applied.total(), 'fix', 'fixes')} in {counted(files, 'file')}"
    if files:
        _list(f"Wrote {what}" if is_written else f"Nothing was changed. --write makes {what}", applied)
    else:
        _tell("Nothing to fix.")
    withheld = sum((revision.withheld for revision in revisions), Counter[str]())
    _list("Not made, as they would cause another mistake", withheld)


def _list(title: str, patterns: Counter[str]) -> None:
    if patterns:
        _tell(f"{title}:")
    for pattern, count in patterns.most_common(_MOST_PATTERNS):
        _tell(f"{count:>7,}  {pattern}")
    if len(patterns) > _MOST_PATTERNS:
        _tell(f"{'':>7}  and {counted(len(patterns) - _MOST_PATTERNS, 'more pattern')}")


def _tell(text: str) -> None:
    click.echo(printable(text), err=True)
