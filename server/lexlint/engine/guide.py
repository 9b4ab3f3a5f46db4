"""The style guide that a dictionary follows, with the team's own rules.

A convention about one entry is counted by running its XPath, so that pinning it flags just the
exceptions that the guide has shown.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from lexlint.checks.stated import stated_rule, suggestions
from lexlint.checks.stated.rule_tables import Stated, Written, learned_rule
from lexlint.checks.stated.running import Outcome
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import catalogue
from lexlint.engine.analysis import Analysis, learned_afresh
from lexlint.engine.checking import blocks_of
from lexlint.facts.block import Block
from lexlint.kinds.rule import Guideline
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.wording import counted
from lexlint.workers import Progress, each, silent

# A convention is broken in no more than this share of its places.
_MOST_EXCEPTIONS = 0.02


@dataclass
class Tally:
    """How a rule fares in a dictionary."""

    tested: int = 0
    # An entry for each exception, and how many entries the rule is too costly for.
    exceptions: list[Entry] = field(default_factory=list)
    unchecked: int = 0


@dataclass
class Line:
    guideline: Guideline
    # Without one it can be read but not pinned: it spans entries, or XPath cannot say it.
    rule: Stated | None = None
    is_stated: bool = False
    tally: Tally = field(default_factory=Tally)


@dataclass
class Guide:
    dictionary: Dictionary
    lines: list[Line]
    notes: list[str]


def stated_lines(dictionary: Dictionary) -> list[Line]:
    return [
        Line(Guideline(each.name, each.message, 0, 0, each.context, each.assertion), rule, is_stated=True)
        for rule, _ in stated_rule.rules_of(dictionary)
        for each in [rule.written]
    ]


def guide_of(dictionary: Dictionary, progress: Progress = silent) -> Guide:
    """It is always learned from the dictionary in hand, whatever model the checks use."""
    stated, blocks = stated_lines(dictionary), blocks_of(dictionary, True, progress)
    checks = catalogue.selected(ignore=[*dictionary.settings.ignore, "structure", stated_rule.CHECK.name])
    analysis = learned_afresh(dictionary, checks, blocks, blocks, progress, with_slow=False)
    is_small = analysis.context.model.is_too_small
    # A pinned rule is known by its name or, if that has changed, by its test.
    names = {line.guideline.name for line in stated}
    tests = {(line.guideline.context, line.guideline.assertion) for line in stated}
    learned = [
        _line(each)
        for each in _named_apart(() if is_small else _guidelines(analysis))
        if each.name not in names and (each.context, each.assertion) not in tests
    ]
    runnable = [(line, line.rule) for line in [*stated, *learned] if line.rule]
    tallies = _count([rule for _, rule in runnable], dictionary, blocks, progress)
    for (line, _), tally in zip(runnable, tallies, strict=True):
        line.tally = tally
    lines = list(filter(None, map(_borne_out, [*stated, *learned])))
    notes = [f"too small to learn from (needed: {ENOUGH_ENTRIES} entries)."] if is_small else []
    if broken := sum(len(document.problems) for document in dictionary.documents):
        notes.append(f"{counted(broken, 'part')} with a syntax error left out. `lexlint check` says where.")
    return Guide(dictionary, _without_repeats(lines), [f"{dictionary.name}: {note}" for note in notes])


def _guidelines(analysis: Analysis) -> Iterable[Guideline]:
    yield from suggestions.suggested(analysis.context)
    for _, rule in analysis.rules:
        yield from rule.guidelines()


def _named_apart(guidelines: Iterable[Guideline]) -> Iterable[Guideline]:
    seen = Counter[str]()
    for guideline in guidelines:
        seen[guideline.name] += 1
        number = seen[guideline.name]
        yield replace(guideline, name=f"{guideline.name}.{number}") if number > 1 else guideline


def _line(guideline: Guideline) -> Line:
    written = Written(
        name=guideline.name, message=guideline.words, context=guideline.context, assertion=guideline.assertion
    )
    return Line(guideline, learned_rule(written) if guideline.context else None)


def count_exceptions(rules: Sequence[Stated], dictionary: Dictionary, progress: Progress) -> Counter[str]:
    """By the name of the rule."""
    tallies = _count(rules, dictionary, blocks_of(dictionary, True, progress), progress)
    return Counter(
        {rule.written.name: len(each.exceptions) for rule, each in zip(rules, tallies, strict=True)}
    )


def _count(
    rules: Sequence[Stated], dictionary: Dictionary, blocks: Sequence[Block], progress: Progress
) -> list[Tally]:
    documents = [stated_rule.documents_under(rule.written, dictionary) for rule in rules]

    def run(block: Block) -> list[Outcome]:
        batch, among = stated_rule.batch_of(block), partial(stated_rule.entries_in, block)
        return [rule.test.run(batch, among(numbers)) for rule, numbers in zip(rules, documents, strict=True)]

    tallies = [Tally() for _ in rules]
    for block, outcomes in zip(blocks, each(run, blocks, "Counting", progress), strict=True):
        for tally, outcome in zip(tallies, outcomes, strict=True):
            tally.tested += outcome.tested
            tally.exceptions += (block.entry(number) for number, _ in outcome.failures)
            tally.unchecked += len(outcome.unchecked)
    return tallies


def _borne_out(line: Line) -> Line | None:
    """A check may spare what XPath cannot tell from a mistake. Its convention then stands in words alone."""
    own, tally, broken = line.guideline, line.tally, len(line.tally.exceptions)
    is_supported = tally.tested - broken >= min(ENOUGH_ENTRIES, own.support or ENOUGH_ENTRIES)
    is_kept = broken <= max(_MOST_EXCEPTIONS * tally.tested, own.exceptions)
    if line.is_stated or (is_supported and is_kept and not tally.unchecked):
        return replace(line, guideline=replace(own, support=tally.tested - broken, exceptions=broken))
    return Line(replace(own, context="", assertion="")) if own.support else None


def _without_repeats(lines: list[Line]) -> list[Line]:
    first: dict[int | str, Line] = {}
    for number, line in enumerate(lines):
        first.setdefault(number if line.is_stated else line.guideline.words, line)
    return list(first.values())
