"""The doubtful words of a dictionary, each once with all its places."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lexlint.checks.spelling.unknown_words import unknown_words
from lexlint.engine.verdicts import Decisions
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Context


@dataclass
class Word:
    # The likeliest first. They share a `variant`, by which the word can be called right.
    places: list[Finding]

    @property
    def text(self) -> str:
        first = self.places[0]
        return first.entry.text(first.start, first.end)

    @property
    def replacements(self) -> list[str]:
        """Best first, and in the case of the first place. Each other place has its own among its fixes."""
        return [fix.edits[0].text for fix in self.places[0].fixes]

    @property
    def has_best(self) -> bool:
        """Whether the first replacement is well ahead of the others."""
        return any(fix.is_sure for fix in self.places[0].fixes)


def cased_like(word: str, seen: str, text: str) -> str:
    """The text that was approved for the word as it was `seen`, for a place that has it in another case."""
    if word == seen:
        return text
    if word.isupper():
        return text.upper()
    has_own_capital = text[0].isupper() and not seen[0].isupper()
    return (text[0].upper() if word[0].isupper() or has_own_capital else text[0].lower()) + text[1:]


def is_of_a_word(finding: Finding) -> bool:
    return finding.check in ("misspelt-word", "glued-words", "broken-word") and bool(finding.variant_title)


def likely_slips(findings: Iterable[Finding]) -> list[Word]:
    """Of one dictionary's findings, those about a word. The likeliest come first."""
    by_word: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(filter(is_of_a_word, findings), key=lambda finding: -finding.score):
        by_word[finding.variant].append(finding)
    return [*map(Word, by_word.values())]


def other_words(
    findings: Iterable[Finding], blocks: Iterable[Block], context: Context, decisions: Decisions
) -> list[Word]:
    """The places of words that no list knows, less the findings and what was called right."""
    taken = {
        (each.entry.owner, at) for each in filter(is_of_a_word, findings) for at in (each.start, each.end)
    }
    others = []
    for block in blocks:
        others += [
            each
            for each in unknown_words(block, context)
            if taken.isdisjoint([(each.entry.owner, each.start), (each.entry.owner, each.end)])
            and decisions.verdict(each) != "intended"
        ]
        block.forget_all()
    return likely_slips(others)
