"""`lexlint fix --interactive`: asks about one finding after another."""

from collections.abc import Callable, Mapping

import click

from lexlint.dictionary.document import FRAME
from lexlint.dictionary.round_trip import survives_import
from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision
from lexlint.findings import Finding, Fix, by_pattern
from lexlint.report import diff_report, text_report
from lexlint.review.bulk import Batch, Left, Policy, Trust
from lexlint.review.fixing import Revision
from lexlint.wording import printable
from lexlint.xml import edits

_KEYS = (
    "y: apply, n: skip, a: apply here and wherever this pattern leaves no doubt, s: skip the pattern, "
    "i: intended, q: finish"
)


def tell(text: str) -> None:
    click.echo(printable(text), err=True)


def ask(wanted: Mapping[Revision, Callable[[Finding], bool]]) -> None:
    """Applies, in memory, what the user accepts of the findings that are wanted in each dictionary."""
    click.echo(_KEYS)
    for revision, wants in wanted.items():
        batch = Batch()
        goes_on = all(
            _ask_about(group, batch, revision) for group in by_pattern(filter(wants, revision.findings))
        )
        revision.apply(batch)
        if not goes_on:
            return


def _ask_about(group: list[Finding], batch: Batch, revision: Revision) -> bool:
    """Goes through one pattern. Returns whether to go on to the next."""
    waiting = group[::-1]
    while waiting:
        finding = waiting.pop()
        fixes = finding.fixes
        if not fixes:
            continue
        if not survives_import(finding.entry, fixes[0].edits):
            revision.left[finding] = Left.AT_THE_SOURCE
            continue
        fixes = [fix for fix in fixes if survives_import(finding.entry, fix.edits)]
        if not all(batch.admits(finding, fix) for fix in fixes):
            tell(f"Line {finding.position()[0]} is left for another run: it overlaps an accepted fix.")
            continue
        answer = _answer(
            finding, fixes, f"{len(group) - len(waiting)} of {len(group)} in this pattern. Apply?"
        )
        if answer in ("s", "q"):
            return answer == "s"
        if answer == "i":
            verdicts.update(revision.dictionary.settings.decisions_path, [Decision.on(finding, "intended")])
        elif answer != "n":
            batch.add(finding, fixes[int(answer) - 1 if answer.isdigit() else 0])
        if answer == "a":
            waiting = _apply_alike(
                waiting, batch, Policy(Trust.PATTERN, revision.decisions, (finding, fixes[0]))
            )
    return True


def _apply_alike(findings: list[Finding], batch: Batch, policy: Policy) -> list[Finding]:
    """Returns those that have still to be asked about."""
    rest = []
    for finding in findings:
        if isinstance(fix := policy.choose(finding), Fix) and batch.admits(finding, fix):
            batch.add(finding, fix)
        else:
            rest.append(finding)
    if rest:
        click.echo(f"Applied to {len(findings) - len(rest):,} more. {len(rest):,} to be looked at.")
    return rest


def _answer(finding: Finding, fixes: list[Fix], question: str) -> str:
    click.echo("\n" + "\n".join(text_report.source_lines(finding)))
    entry = finding.entry
    data = bytes(entry.document.data) if entry.serial == FRAME else entry.data
    margin = b" " * min(finding.position(0)[1] - 1, 16)
    for choice, fix in enumerate(fixes, 1):
        remark = (
            " (to be filled in)" * fix.needs_input + " (a reader would see the change)" * fix.needs_a_look
        )
        click.secho(f"{choice}. {printable(fix.title)}{remark}", bold=True)
        old, new = (margin + text + b"\n" for text in (data, edits.apply(data, fix.edits)))
        for line in diff_report.hunks(old, new, context=2):
            click.echo(diff_report.coloured(b"..." if line.startswith(b"@") else line))
    keys = [*"yn", *("" if fixes[0].needs_input else "a"), *"siq", *map(str, range(2, len(fixes) + 1))]
    answer: str = click.prompt(question, type=click.Choice(keys, case_sensitive=False), default="n")
    return answer
