"""A report for the terminal: one item for each pattern, with its source line and its fix."""

import unicodedata
from collections.abc import Iterator

from click import style

from lexlint.engine.checking import Report
from lexlint.findings import Finding, by_pattern
from lexlint.review.records import files_of
from lexlint.wording import counted, printable

# Past so many patterns the rest are only counted.
MOST_PATTERNS = 50
_OTHER_PLACES = 4
_CONTEXT = 50


def render(report: Report, unfolded: bool = False) -> str:
    """With ANSI colours, which the caller strips where they are not wanted."""
    files = files_of(report)
    entries = counted(sum(file.entries for file in files), "entry", "entries")
    scope = f"{entries} in {counted(len(files), 'file')}"
    if not report.findings:
        return f"No findings; {scope}.\n"
    patterns = counted(len({finding.pattern for finding in report.findings}), "pattern")
    total = style(f"{counted(len(report.findings), 'finding')} in {patterns}; {scope}.", bold=True)
    return "\n".join([*items(report.findings, unfolded), total, ""])


def items(findings: list[Finding], unfolded: bool) -> Iterator[str]:
    groups = [[finding] for finding in findings] if unfolded else by_pattern(findings)
    shown = groups if unfolded else groups[:MOST_PATTERNS]
    for group in shown:
        yield from source_lines(group[0])
        yield from _notes(group)
    if len(shown) < len(groups):
        yield f"The first {len(shown)} patterns are shown. --all lists every finding."


def source_lines(finding: Finding) -> Iterator[str]:
    """The place and the reason, over the marked line of the file."""
    line, column = finding.position()
    colour = "red" if finding.family == "syntax" else "yellow"
    place = style(printable(f"{finding.entry.document.path}:{line}:{column}:"), bold=True)
    yield f"{place} {style(finding.check, colour, bold=True)} {printable(finding.message)}"
    before, marked, after = _excerpt(finding, line)
    yield f"{style(f'{line} |', 'blue')} {before}{marked}{after}"
    underline = " " * _width(before) + style("^" * max(_width(marked), 1), colour)
    yield f"{_margin(finding, '|')} {underline}"


def _margin(finding: Finding, sign: str) -> str:
    return style(f"{' ' * len(str(finding.position()[0]))} {sign}", "blue")


def _notes(group: list[Finding]) -> Iterator[str]:
    finding = group[0]
    path, note = finding.entry.document.path, _margin(finding, "=")
    if finding.entry.headword:
        yield f"{note} entry: {printable(finding.entry.headword)}"
    if finding.fixes:
        yield f"{note} fix: {printable(finding.fixes[0].title)}"
    if finding.normal:
        yield f"{note} normal: {printable(f'{finding.normal.document.path}:{finding.normal.line}')}"
    if others := group[1:]:
        lines = ((each.entry.document.path, each.position()[0]) for each in others[:_OTHER_PLACES])
        places = [f"line {line}" if file == path else f"{file}:{line}" for file, line in lines]
        listed = ", ".join(places + ["…"] * (len(others) > _OTHER_PLACES))
        yield f"{note} {len(others):,} more like it: {printable(listed)}"
    yield ""


def _excerpt(finding: Finding, line: int) -> tuple[str, str, str]:
    document, base = finding.entry.document, finding.entry.start
    first, last = document.lines.span(line - 1)
    start, end = base + finding.start, max(min(base + finding.end, last), base + finding.start)
    spans = (max(first, start - 400), start), (start, min(end, start + 400)), (end, min(last, end + 400))
    before, marked, after = (printable(document.data[a:b].decode(errors="replace")) for a, b in spans)
    before = before.lstrip()
    if len(marked) > _CONTEXT + 20:
        marked, after = marked[: _CONTEXT + 20], "…"
    return (
        before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:],
        marked,
        after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…",
    )


def _width(text: str) -> int:
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
