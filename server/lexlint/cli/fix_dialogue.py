"""`lexlint fix --interactive`: asks about one finding after another."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import click

from lexlint.dictionary.document import FRAME
from lexlint.dictionary.round_trip import exporter_of, survives_import
from lexlint.engine import verdicts
from lexlint.engine.approvals import Approval, Excerpt, excerpt_of
from lexlint.engine.verdicts import Decision
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix, by_pattern
from lexlint.report import diff_report, text_report
from lexlint.review.bulk import Batch, Left, Policy, Trust
from lexlint.review.fixing import Revision
from lexlint.wording import printable

_KEYS = (
    "y: apply, n: skip, t: type the right text, a: apply here and where this pattern has the same change "
    "or a sure one that changes no word, s: skip the pattern, i: intended here, w: the word is right in this "
    "dictionary, q: finish"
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
        # Whoever is asked has seen the change, so it may stand beside another in the same field.
        fixes = [replace(each, is_approved=True) for each in revision.decisions.fixes_for(finding)]
        if revision.decisions.verdict(finding) == "intended" or not (fixes or _is_typable(finding)):
            continue
        if fixes and not survives_import(finding.entry, fixes[0].edits):
            revision.left[finding] = Left.AT_THE_SOURCE
            continue
        fixes = [fix for fix in fixes if survives_import(finding.entry, fix.edits)]
        if fixes and not batch.admits(finding, fixes[0]):
            tell(f"Line {finding.position()[0]} is left for another run: it overlaps an accepted fix.")
            continue
        answer, fix = _answer(
            finding, fixes, batch, f"{len(group) - len(waiting)} of {len(group)} in this pattern."
        )
        if answer in ("s", "q"):
            return answer == "s"
        if answer in ("i", "w"):
            _call_intended(finding, revision, is_of_word=answer == "w")
        if fix:
            batch.add(finding, fix)
        if fix and answer == "a":
            waiting = _apply_alike(waiting, batch, Policy(Trust.PATTERN, revision.decisions, (finding, fix)))
    return True


def _is_typable(finding: Finding) -> bool:
    """Of the findings without a fix, only those about wording are worth a question."""
    return finding.family in ("text", "value") and excerpt_of(finding) is not None


def _call_intended(finding: Finding, revision: Revision, is_of_word: bool) -> None:
    dictionary, store = revision.dictionary, revision.dictionary.settings.decisions_path
    decision = Decision.word_is_right(finding, dictionary) if is_of_word else Decision.on(finding, "intended")
    verdicts.update(store, [decision], made_from=dictionary.paths)
    revision.decisions = verdicts.held_by(dictionary)
    tell(f"Intended {decision.reach(store)}.")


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


def _answer(finding: Finding, fixes: list[Fix], batch: Batch, position: str) -> tuple[str, Fix | None]:
    """The key that was pressed, and the fix that it approves. It asks until the batch has room for that."""
    _show(finding, fixes)
    excerpt = excerpt_of(finding)
    offered = {"y": fixes, "n": True, "t": excerpt, "a": fixes and not fixes[0].needs_input, "s": True}
    offered |= {"i": finding.family != "syntax", "w": finding.variant_title, "q": True}
    keys = [key for key, is_offered in offered.items() if is_offered] + list(
        map(str, range(2, len(fixes) + 1))
    )
    question = f"{position} {'Apply?' if fixes else 'There is no fix.'}"
    while True:
        answer: str = click.prompt(question, type=click.Choice(keys, case_sensitive=False), default="n")
        if answer == "t" and excerpt:
            fix = _typed(finding, excerpt)
        elif answer in ("y", "a") or answer.isdigit():
            fix = fixes[int(answer) - 1 if answer.isdigit() else 0]
        else:
            return answer, None
        if fix and not survives_import(finding.entry, fix.edits):
            tell(f"This has to be corrected in {exporter_of(finding.entry.document)}.")
        elif fix and not batch.admits(finding, fix):
            tell("That overlaps a fix that you have accepted.")
        elif fix:
            return answer, fix


def _typed(finding: Finding, excerpt: Excerpt) -> Fix | None:
    text = click.prompt(f"In place of “{printable(excerpt.passage.found)}”", default="", show_default=False)
    try:
        return Approval.typed(finding, text).fix_for(finding) if text else None
    except LexlintError as error:
        tell(str(error))
        return None


def _show(finding: Finding, fixes: list[Fix]) -> None:
    click.echo("\n" + "\n".join(text_report.source_lines(finding)))
    entry = finding.entry
    data = bytes(entry.document.data) if entry.serial == FRAME else entry.data
    margin = b" " * min(finding.position(0)[1] - 1, 16)
    for choice, fix in enumerate(fixes, 1):
        remark = " (to be filled in)" if fix.needs_input else ""
        remark += " (a reader would see the change)" if fix.needs_a_look else ""
        click.secho(f"{choice}. {printable(fix.title)}{remark}", bold=True)
        versions = (entry.document.text_after(data, made) for made in ((), entry.as_written(fix.edits)))
        old, new = (margin + text + b"\n" for text in versions)
        for line in diff_report.hunks(old, new, context=2):
            click.echo(diff_report.coloured(b"..." if line.startswith(b"@") else line))
