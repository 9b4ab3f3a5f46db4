"""A report for the terminal: each pattern once, and the first few with their source line and fix."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping

from click import style

from lexlint.dictionary.naming import EntryNames
from lexlint.engine.checking import Report
from lexlint.engine.questions import Question
from lexlint.findings import Finding, by_pattern
from lexlint.report.findings_in_words import mistake_in_words, question_in_words
from lexlint.review.records import files_of, names_in
from lexlint.wording import counted, printable

# So many patterns are shown in full, so many more get a line each, and the rest are counted by check.
IN_FULL, IN_SHORT = 6, 15
# Of those lines, one check gets no more: a hundred misspelt words are a hundred patterns.
_OF_ONE_CHECK = 3
_OTHER_PLACES, _WITH_EXAMPLES = 4, 3
_CONTEXT = 50


def render(report: Report, unfolded: bool = False, with_details: bool = False, review: str = "") -> str:
    """With ANSI colours, which the caller strips where they are not wanted.

    `review` is the command that opens these findings in the browser.
    """
    files = files_of(report)
    entries = counted(sum(file.entries for file in files), "entry", "entries")
    scope = f"{entries} in {counted(len(files), 'file')}"
    if report.questions:
        scope = f"{counted(len(report.questions), 'question')}; {scope}"
    patterns = counted(len({finding.pattern for finding in report.findings}), "pattern")
    found = f"{counted(len(report.findings), 'finding')} in {patterns}" if report.findings else "No findings"
    total = style(f"{found}; {scope}.", bold=bool(report.findings))
    advice = [f"To go through these and correct them, run: {style(printable(review), bold=True)}", ""]
    return "\n".join(
        [
            *(advice if review and (report.findings or report.questions) else ()),
            *items(report.findings, names_in(report.dictionaries), unfolded),
            *_questions(report.questions, unfolded),
            # A dictionary with no findings may still be far from ready.
            *(_readiness(report) if with_details or not report.findings else ()),
            total,
            "",
        ]
    )


def _questions(questions: list[Question], unfolded: bool) -> Iterator[str]:
    if not questions:
        return
    yield style("Questions: each of these may be a mistake or a convention", bold=True)
    for number, question in enumerate(questions):
        yield f"{style(question.id, 'cyan', bold=True)}  {printable(question_in_words(question, questions))}"
        examples = question.examples if number < _WITH_EXAMPLES else []
        for place in question.places if unfolded else examples:
            line = place.position()[0]
            before, marked, after = _excerpt(place, line)
            where = style(printable(f"{place.entry.document.path.name}:{line}"), "blue")
            yield f"{'':10}{where}  {before}{style(marked, underline=True)}{after}"
    yield "Answer with `lexlint decisions answer ID mistake -d DICTIONARY`, or with `intended` for `mistake`."
    yield ""


def _readiness(report: Report) -> Iterator[str]:
    for name, measures in report.readiness.items():
        title = style(f"How complete {printable(name)} is", bold=True)
        yield f"{title} (--require NAME lists what is lacking)"
        counts = [f"{each.met:,} of {each.total:,}" for each in measures]
        for each, count in zip(measures, counts, strict=True):
            said = printable(f"{each.words} ({each.name})")
            yield f"{each.percent:>6}%  {count:>{max(map(len, counts))}}  {said}"
        yield ""


def items(findings: list[Finding], names: Mapping[int, EntryNames], unfolded: bool) -> Iterator[str]:
    groups = [[finding] for finding in findings] if unfolded else by_pattern(findings)
    for group in groups if unfolded else groups[:IN_FULL]:
        yield from source_lines(group[0])
        yield from _notes(group, names)
    if not unfolded and len(groups) > IN_FULL:
        yield from _further(groups[IN_FULL:])


def _further(groups: list[list[Finding]]) -> Iterator[str]:
    yield style("Further patterns, each with its count and first place", bold=True)
    lines, unshown = Counter[str](), list[list[Finding]]()
    for group in groups:
        first = group[0]
        if lines.total() >= IN_SHORT or lines[first.check] >= _OF_ONE_CHECK:
            unshown.append(group)
            continue
        lines[first.check] += 1
        what = mistake_in_words(first.entry.document.dialect, first.pattern, first.reason)
        place = f"({first.entry.document.path.name}:{first.position()[0]})"
        yield f"{len(group):>7,}  {style(first.check, 'yellow')} {printable(f'{what} {place}')}"
    if rest := Counter(finding.check for group in unshown for finding in group):
        checks = ", ".join(f"{check} {count:,}" for check, count in rest.most_common())
        yield f"{rest.total():>7,}  in {counted(len(unshown), 'more pattern')}: {checks}"
    yield ""
    yield "--select CHECK shows one check, --all every finding, and --details how complete the entries are."
    yield ""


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


def _notes(group: list[Finding], names: Mapping[int, EntryNames]) -> Iterator[str]:
    finding = group[0]
    path, note = finding.entry.document.path, _margin(finding, "=")
    if name := names[finding.entry.document.number].at(finding.entry, finding.start):
        yield f"{note} entry: {printable(name)}"
    if finding.fixes:
        yield f"{note} fix: {printable(finding.fixes[0].title)}"
    for label, other in (("other", finding.twin), ("normal", finding.normal)):
        if other:
            yield f"{note} {label}: {printable(f'{other.document.path}:{other.line}')}"
    if others := group[1:]:
        lines = ((each.entry.document.path, each.position()[0]) for each in others[:_OTHER_PLACES])
        places = [f"line {line}" if file == path else f"{file}:{line}" for file, line in lines]
        listed = ", ".join([*places, "…"] if len(others) > _OTHER_PLACES else places)
        yield f"{note} {len(others):,} more like it: {printable(listed)}"
    yield ""


def _excerpt(finding: Finding, line: int) -> tuple[str, str, str]:
    document, base = finding.entry.document, finding.entry.start
    first, last = document.text_lines.span(line - 1)
    places = document.lines.positions([base + finding.start, base + finding.end], "utf-8")
    start, end = (document.text_lines.offset(*place, "utf-8") for place in places)
    end = max(min(end, last), start)
    spans = (max(first, start - 400), start), (start, min(end, start + 400)), (end, min(last, end + 400))
    before, marked, after = (printable(document.text[a:b].decode(errors="replace")) for a, b in spans)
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
