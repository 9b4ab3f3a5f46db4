"""What has changed between two versions of a dictionary, as text."""

from collections.abc import Iterator

from click import style

from lexlint.findings import Finding, by_pattern
from lexlint.report import text_report
from lexlint.report.findings_in_words import pattern_in_words
from lexlint.review.comparison import Comparison
from lexlint.wording import counted, printable

_MOST_PATTERNS = 20
_MOST_HEADWORDS = 4


def parts_of(result: Comparison) -> dict[str, list[Finding]]:
    return {"fixed": result.fixed, "lapsed": result.lapsed, "open": result.open, "new": result.new}


def summary(result: Comparison) -> str:
    parts = parts_of(result).items()
    return ", ".join(f"{len(found):,} {name}" for name, found in parts if found or name != "lapsed") + "."


def render(result: Comparison, unfolded: bool) -> str:
    """With ANSI colours, which the caller strips where they are not wanted."""
    lines = [
        *_list("Fixed", result.fixed, result, unfolded),
        *_list("Lapsed (no longer reported, though not corrected)", result.lapsed, result, unfolded),
        *_list("Open", result.open, result, unfolded),
    ]
    if result.new:
        lines += [style("New", bold=True), *text_report.items(result.new, result.names, unfolded)]
    return "\n".join([*lines, style(summary(result), bold=True), ""])


def _list(title: str, findings: list[Finding], result: Comparison, unfolded: bool) -> Iterator[str]:
    if not findings:
        return
    yield style(title, bold=True)
    groups = by_pattern(findings)
    shown = groups if unfolded else groups[:_MOST_PATTERNS]
    for group in shown:
        named = group if unfolded else group[:_MOST_HEADWORDS]
        headwords = [
            result.names[each.entry.document.number].of(each.entry) or f"line {each.position()[0]}"
            for each in named
        ]
        listed = ", ".join([*headwords, "…"] if len(named) < len(group) else headwords)
        pattern = pattern_in_words(group[0].entry.document.dialect, group[0].pattern, group[0].reason)
        yield printable(f"{len(group):>7,}  {pattern}  ({listed})")
    if len(shown) < len(groups):
        yield f"{'':>7}  and {counted(len(groups) - len(shown), 'more pattern')}; --all lists them"
    yield ""
