"""Patterns that may be either mistakes or a convention. Each is asked about once, and is no finding."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from lexlint.dictionary.opening import Dictionary
from lexlint.engine.verdicts import Decision, Decisions, Verdict, name_of
from lexlint.findings import FLOOD, Finding, by_pattern
from lexlint.formats.tags_in_words import name_at, without_tags
from lexlint.scoring import probability
from lexlint.wording import quoted

# Of one dictionary. The others wait until these are answered.
MOST_QUESTIONS = 15
_EXAMPLES = 3
# Fewer places, with only weak counts against them, are no habit to ask about.
_FEWEST = 5
_FIRST_SENTENCE = re.compile(r"(?:“[^”]*”|<[^<>]*>|[^“<])*?\.(?= |\Z)")


@dataclass
class Question:
    dictionary: Dictionary
    # Surest first.
    places: list[Finding]
    # Another question has the same words, so this one names its first place too.
    has_namesake: bool = False

    @property
    def pattern(self) -> str:
        return self.places[0].pattern

    @property
    def check(self) -> str:
        return self.places[0].check

    @property
    def id(self) -> str:
        """That of its answer too, by which it can be withdrawn."""
        return self.answer("mistake").id[:8]

    @property
    def message(self) -> str:
        first, where = self.places[0], ""
        if self.has_namesake and first.tokens:
            where = (
                f" See {name_at(self.dictionary.dialect, first.tokens)} in {quoted(first.entry.headword)}."
            )
        return f"{self.statement}{where} Is that intended?"

    @property
    def statement(self) -> str:
        return without_tags(self.dictionary.dialect, self._words())

    def _words(self) -> str:
        first, count = self.places[0], len(self.places)
        if count > 1 and (words := first.evidence.question or first.of_many):
            return f"{count:,} {words}."
        # What follows it takes the place for a mistake.
        sentence = found[0] if (found := _FIRST_SENTENCE.match(first.reason)) else first.reason
        return f"{f'{count:,} places are like this one: ' if count > 1 else ''}{sentence}"

    @property
    def examples(self) -> list[Finding]:
        """From all over the list, as neighbours are often alike."""
        return self.places[:: math.ceil(len(self.places) / _EXAMPLES)]

    def answer(self, verdict: Verdict) -> Decision:
        return Decision.wide(self.pattern, verdict, name_of(self.dictionary))


def is_open(finding: Finding, decisions: Decisions, threshold: float) -> bool:
    """Whether it is in doubt, or would be in a flood, and nobody has decided on it."""
    may_be_asked = finding.rests_on_counts if finding.score >= threshold else finding.evidence.is_doubtful
    return bool(may_be_asked) and not finding.is_demanded and decisions.verdict(finding) is None


def is_flood(open_ones: Iterable[Finding], threshold: float) -> bool:
    """They are of one pattern."""
    return any(islice((each for each in open_ones if each.score >= threshold), FLOOD - 1, None))


def asked_in(judged: Iterable[Finding], decisions: Decisions, threshold: float) -> set[Finding]:
    open_ones = [finding for finding in judged if is_open(finding, decisions, threshold)]
    floods = {alike[0].pattern for alike in by_pattern(open_ones) if is_flood(alike, threshold)}
    return {each for each in open_ones if each.score < threshold or each.pattern in floods}


def ranked(dictionary: Dictionary, asked: Iterable[Finding]) -> list[Question]:
    """The most worth asking first. Each further question of one check counts for less."""
    places = sorted(
        asked, key=lambda f: (-f.score, f.entry.document.number, f.entry.start, f.start, f.pattern)
    )
    habits = (alike for alike in by_pattern(places) if len(alike) >= _FEWEST or not alike[0].rests_on_counts)
    questions = sorted((Question(dictionary, alike) for alike in habits), key=_worth, reverse=True)
    seen, worth = Counter[str](), dict[str, float]()
    titles = {each.pattern: each.statement.lstrip("0123456789,") for each in questions}
    uses = Counter(titles.values())
    for question in questions:
        question.has_namesake = uses[titles[question.pattern]] > 1
        seen[question.check] += 1
        worth[question.pattern] = _worth(question) / math.sqrt(seen[question.check])
    return sorted(questions, key=lambda question: -worth[question.pattern])


def _worth(question: Question) -> float:
    """It grows with the places that one answer settles, but a hundred are not worth ten times ten."""
    middle = question.places[len(question.places) // 2]
    return probability(middle.score + (middle.harm or 0)) * math.log1p(len(question.places))
